# An API whose names are those of Java and of the runtime, and whose operations are the rarer kinds.
openapi: 3.2.0
info: {title: Odd, version: "1"}
paths:
  /things/{class}/{params}:
    get:
      operationId: wait
      summary: 'Ends a comment */ and has \u0022, <b>, @return and {@code'
      deprecated: true
      security: [{basic: []}, {key: [read], session: []}, {}]
      parameters:
        - {name: class, in: path, required: true, schema: {type: string}}
        - {name: params, in: path, required: true, schema: {type: integer}}
        - {name: theme, in: cookie, schema: {type: string, default: dark}}
      responses:
        '200':
          description: Either.
          content:
            application/json: {schema: {$ref: '#/components/schemas/Route'}}
            application/vnd.odd+json: {schema: {$ref: '#/components/schemas/Route'}}
            text/csv: {schema: {type: string}}
        '409': {description: '', content: {application/json: {schema: {$ref: '#/components/schemas/Exception'}}}}
        5XX: {description: '', content: {application/json: {schema: {$ref: '#/components/schemas/Status409'}}}}
  /notes:
    post:
      operationId: handler
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Thread'}}
          image/*: {}
          application/jsonl: {itemSchema: {type: integer}}
      responses:
        2XX: {description: '', content: {application/json: {schema: {type: integer}}}}
  /scans:
    post:
      operationId: async
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              required: [credentials]
              properties:
                credentials: {type: string, format: binary}
                pages: {type: array, items: {type: string, format: binary}}
      responses:
        '302': {description: '', headers: {Location: {required: true, schema: {type: string}}}}
  /later:
    get: {operationId: later, responses: {'204': {description: ''}}}
  /ticks:
    get:
      operationId: ticks
      responses: {'200': {description: '', content: {application/jsonl: {itemSchema: {type: integer}}}}}
webhooks:
  paid:
    post:
      operationId: paid
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Route'}}}}
      responses: {'204': {description: ''}}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    key: {type: apiKey, in: header, name: X-Key}
    session: {type: apiKey, in: cookie, name: sid}
  schemas:
    Route: {type: object, required: [name], properties: {name: {type: string}}}
    Exception: {type: object, properties: {why: {type: string}}}
    Thread: {type: object, properties: {title: {type: string}}}
    Status409: {type: object, properties: {code: {type: integer}}}
    ApiClient: {type: object, properties: {id: {type: string}}}
    LaterReply: {type: object, properties: {id: {type: string}}}
    AutoCloseable: {type: object, properties: {id: {type: string}}}
    Character: {type: object, properties: {id: {type: string}}}
    Class: {type: object, properties: {id: {type: string}}}
    CompletableFuture: {type: object, properties: {id: {type: string}}}
    Duration: {type: object, properties: {id: {type: string}}}
    Enum: {type: object, properties: {id: {type: string}}}
    Error: {type: object, properties: {id: {type: string}}}
    Field: {type: object, properties: {id: {type: string}}}
    Integer: {type: object, properties: {id: {type: string}}}
    Iterable: {type: object, properties: {id: {type: string}}}
    Record: {type: object, properties: {id: {type: string}}}
    Runnable: {type: object, properties: {id: {type: string}}}
    System: {type: object, properties: {id: {type: string}}}
    Void: {type: object, properties: {id: {type: string}}}
