# Names that collide with each other, and with what a Python package declares.
openapi: 3.2.0
info: {title: Odd, version: "1"}
security: [{"2fa": [], str: []}, {basic: []}, {crumb: []}, {}]
paths:
  /a/{id}/{self}:
    post:
      operationId: list
      deprecated: true
      description: 'He said """ \ and \N{x} "'
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, description: "two\nlines"}
        - {name: self, in: path, required: true, schema: {type: string}}
        - {name: id, in: query, schema: {type: [string, "null"]}}
        - {name: id, in: header, schema: {type: string, const: x}, required: true}
        - {name: reply, in: query, schema: {type: string, format: date}}
        - {name: body, in: query, schema: {type: array, items: {type: string}}}
        - {name: models, in: cookie, schema: {type: string}}
        - {name: options, in: query, schema: {}}
        - {name: file, in: query, schema: {type: string, format: byte}}
      requestBody:
        content:
          application/json: {schema: {type: [object, "null"], properties: {a: {type: string}}}}
          multipart/form-data:
            schema:
              properties:
                file: {type: string, format: binary}
                body: {type: array, items: {type: string, format: binary}}
                class: {type: string, format: binary}
              type: object
          application/pdf: {}
          application/jsonl: {itemSchema: {type: integer}}
      responses:
        "200":
          description: '"'
          headers: {X-Rate: {schema: {type: integer}}}
          content:
            application/json: {schema: {type: string, format: date-time}}
            text/csv: {schema: {type: string}}
            image/png: {}
            text/event-stream: {}
        "202": {description: ""}
        4XX: {description: Bad, content: {application/jsonl: {itemSchema: {const: x}}}}
        "500": {description: Worse}
  /b:
    get:
      operationId: datetime
      parameters:
        - {name: q, in: querystring, content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {a: {type: integer}}}}}}
      responses: {default: {description: x, content: {application/json: {schema: {type: string, format: date-time}}}}}
    put:
      operationId: listReply
      parameters:
        - {name: q, in: querystring, content: {application/json: {schema: {type: array, items: {type: integer}}}}}
      responses: {"204": {description: x}}
    post: {operationId: api, responses: {"404": {description: x}}}
    delete: {operationId: text}
    patch: {operationId: import, requestBody: {required: true, content: {application/json: {}}}}
    head: {operationId: transport, responses: {"404": {description: x}, "200": {description: x, content: {application/json: {}}}}}
webhooks:
  paid:
    post:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Client"}}}}
      responses: {"200": {description: x}}
components:
  schemas:
    Client: {type: object, properties: {datetime: {type: string, format: date-time}, bytes: {type: string, format: byte}, UUID: {type: string, format: uuid}}}
    Options: {type: object}
    File: {type: object}
  securitySchemes:
    2fa: {type: apiKey, in: header, name: X-Code}
    str: {type: apiKey, in: query, name: k}
    basic: {type: http, scheme: basic}
    crumb: {type: apiKey, in: cookie, name: crumb}
