# What freight's API lacks: every kind of credential and body, webhooks, and awkward names.
openapi: 3.2.0
info: {title: Kiosk, version: '1'}
paths:
  /keys:
    get:
      operationId: new
      deprecated: true
      description: "Ends */ a comment. <b>[link]</b>\n```\nnot code\n```"
      security: [{login: [], key: []}, {session: [read]}]
      responses: {'204': {description: Welcome.}}
  /notes/{type}/{body}/{self}:
    put:
      operationId: match
      parameters:
        - {name: type, in: path, required: true, schema: {type: string}}
        - {name: body, in: path, required: true, schema: {type: array, items: {type: integer}}}
        - {name: self, in: path, required: true, schema: {type: boolean}}
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Client'}}
          text/plain: {schema: {type: string}}
          image/*: {}
      responses:
        '200':
          description: What came.
          content:
            application/json: {schema: {$ref: '#/components/schemas/Result'}}
            application/vnd.kiosk+json: {schema: {$ref: '#/components/schemas/Result'}}
        '202': {description: Nothing came.}
        '303': {description: Elsewhere., headers: {Location: {schema: {type: string}}}}
        4XX: {description: Refused., content: {text/plain: {schema: {type: string}}}}
  /albums:
    post:
      operationId: clone
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                fields: {type: string, format: binary, maxLength: 2}
                photos: {type: array, items: {type: string, format: binary}}
      responses:
        '200': {description: The files., content: {application/octet-stream: {}}}
  /doubles:
    post:
      operationId: double
      requestBody:
        required: true
        content: {application/jsonl: {itemSchema: {type: integer}}}
      responses:
        '200':
          description: Twice each.
          content: {application/json-seq: {itemSchema: {type: integer, maximum: 10}}}
  /later:
    get: {operationId: later, responses: {'204': {description: Some day.}}}
  /stock/{count}:
    get:
      operationId: stock
      parameters: [{name: count, in: path, required: true, schema: {type: integer}}]
      responses: {default: {description: Any., content: {text/plain: {schema: {type: string}}}}}
webhooks:
  sold:
    post:
      operationId: sold
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Client'}}}
      responses: {'204': {description: Noted.}}
components:
  securitySchemes:
    login: {type: http, scheme: basic}
    key: {type: apiKey, in: header, name: X-Key}
    session: {type: apiKey, in: cookie, name: sid}
  schemas:
    Client: {type: object, required: [name], properties: {name: {type: string}}}
    Result: {type: object, required: [got], properties: {got: {type: string}}}
