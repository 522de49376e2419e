# What freight's API lacks: webhooks, every kind of credential, and bodies of several types.
openapi: 3.1.0
info: {title: Office, version: 1.0.0}
paths:
  /notes/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getNote
      security: [{login: []}, {key: [], session: []}]
      responses:
        '200':
          description: The note.
          content:
            application/json: {schema: {$ref: '#/components/schemas/Note'}}
            application/vnd.note+json: {schema: {$ref: '#/components/schemas/Note'}}
            image/png: {}
        '302': {description: Elsewhere.}
        4XX: {description: Refused.}
    put:
      operationId: putNote
      security: [{oauth: [write]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Note'}}
          image/png: {}
      responses: {'204': {description: Stored.}}
    delete:
      operationId: delete
      responses: {'204': {description: Gone.}}
webhooks:
  noted:
    post:
      operationId: noted
      parameters: [{name: attempt, in: query, schema: {type: integer}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Note'}}}}
      responses: {'204': {description: Seen.}}
components:
  securitySchemes:
    login: {type: http, scheme: basic}
    key: {type: apiKey, in: header, name: X-Key}
    session: {type: apiKey, in: cookie, name: sid}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {write: Write.}}}}
  schemas:
    Note: {type: object, required: [text], properties: {text: {type: string, maxLength: 5}}}
