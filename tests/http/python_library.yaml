openapi: 3.2.0
info: {title: Library, version: "1"}
security: [{member: [borrow]}, {desk: [], branch: []}, {visitor: []}]
paths:
  /books/{title}:
    parameters: [{name: title, in: path, required: true, allowReserved: true, schema: {type: string}}]
    get:
      operationId: getBook
      responses:
        "200":
          description: The book.
          headers: {X-Copies: {schema: {type: integer}}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Book"}}
            application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/Book"}}
        4XX: {description: Refused., content: {application/json: {schema: {type: object}}}}
    put:
      operationId: putBook
      requestBody:
        content:
          application/json: {schema: {$ref: "#/components/schemas/Book"}}
          multipart/form-data:
            schema:
              type: object
              properties: {scans: {type: array, items: {type: string, format: binary}}}
          image/*: {}
      responses: {"204": {description: Stored.}}
    delete:
      operationId: dropBook
      responses: {"204": {description: Gone.}}
  /loans:
    get:
      operationId: watchLoans
      security: []
      responses:
        "200":
          description: Each loan's number.
          content: {application/json-seq: {itemSchema: {type: integer}}}
webhooks:
  returned:
    post:
      operationId: returned
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}}
      responses: {"204": {description: Noted.}}
components:
  schemas:
    Book:
      type: object
      required: [id, title]
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string, maxLength: 20}
  securitySchemes:
    member: {type: http, scheme: basic}
    desk: {type: apiKey, in: header, name: X-Desk}
    branch: {type: apiKey, in: query, name: branch}
    visitor: {type: apiKey, in: cookie, name: pass}
