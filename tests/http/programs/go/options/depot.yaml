# What freight's API lacks: other credentials and bodies, webhooks, and names that Go's own could clash with.
openapi: 3.2.0
info: {title: Depot, version: "1"}
paths:
  /crates/{type}/{ctx}:
    get:
      operationId: getCrate
      description: "Its ``name'' is */ odd.\n+build ignore"
      deprecated: true
      security: [{basic: [], tenant: []}, {oauth: [crates.read]}, {session: []}, {key: []}]
      parameters:
        - {name: type, in: path, required: true, schema: {type: string}}
        - {name: ctx, in: path, required: true, schema: {type: integer}}
      responses:
        '200':
          description: The crate.
          content:
            application/json: {schema: {$ref: '#/components/schemas/GetCrate200'}}
            application/vnd.crate+json: {schema: {$ref: '#/components/schemas/GetCrate200'}}
            text/csv: {schema: {type: string}}
        '429':
          description: Slow down.
          headers: {Retry-After: {required: true, schema: {type: integer}}}
  /notes:
    post:
      operationId: http
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/APIClient'}}
          application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/APIClient'}}
          image/*: {schema: {type: string, format: binary}}
      responses:
        '200': {description: What came., content: {text/plain: {schema: {type: string}}}}
  /moves:
    post:
      operationId: marshalJSON
      requestBody: {content: {application/jsonl: {itemSchema: {type: integer}}}}
      responses:
        '200': {description: Their sums., content: {application/json-seq: {itemSchema: {type: integer}}}}
webhooks:
  moved:
    post:
      operationId: moved
      parameters: [{name: bay, in: query, required: true, schema: {type: integer}}]
      responses: {'204': {description: Seen.}}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    tenant: {type: apiKey, in: header, name: X-Tenant-Key}
    session: {type: apiKey, in: cookie, name: sid}
    key: {type: apiKey, in: query, name: key}
    oauth:
      type: oauth2
      flows: {clientCredentials: {tokenUrl: 'https://depot.example/token', scopes: {crates.read: Read.}}}
  schemas:
    APIClient: {type: object, required: [text], properties: {text: {type: string}}}
    GetCrate200:
      type: object
      required: [label, size]
      properties:
        label: {type: string}
        size: {$ref: '#/components/schemas/Size'}
    Size:
      type: object
      required: [net, gross]
      properties: {net: {type: integer}, gross: {type: integer}}
      x-invariants: [{id: tare, rule: self.net <= self.gross, message: net is over gross}]
