# Three operations in the manner of examples/freight, in terms that both generators take. Synthetic.
openapi: 3.0.3
info: {title: Pay, version: "1"}
security: [{bearer: []}]
paths:
  /accounts/{account_id}/payments:
    parameters: [{$ref: '#/components/parameters/AccountId'}]
    get:
      operationId: listPayments
      parameters:
        - {name: limit, in: query, schema: {type: integer, format: int32, minimum: 1, maximum: 100, default: 25}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: status, in: query, explode: false, schema: {type: array, items: {$ref: '#/components/schemas/Status'}}}
      responses:
        '200': {description: A page., content: {application/json: {schema: {$ref: '#/components/schemas/Page'}}}}
    post:
      operationId: createPayment
      parameters:
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string, format: uuid}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Draft'}}}
      responses:
        '201':
          description: Created.
          headers: {Location: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}
  /accounts/{account_id}/payments/{payment_id}:
    parameters:
      - {$ref: '#/components/parameters/AccountId'}
      - {name: payment_id, in: path, required: true, schema: {type: integer, format: int64, minimum: 1}}
    get:
      operationId: getPayment
      parameters:
        - {name: include_test, in: query, schema: {type: boolean, default: false}}
        - {name: locale, in: query, schema: {type: string, maxLength: 10}}
      responses:
        '200': {description: The payment., content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  parameters:
    AccountId: {name: account_id, in: path, required: true, schema: {type: integer, format: int64, minimum: 1}}
  schemas:
    Status: {type: string, enum: [pending, authorized, captured, failed]}
    Money:
      type: object
      required: [amount, currency]
      properties:
        amount: {type: string, pattern: '^-?\d{1,15}(\.\d{1,4})?$'}
        currency: {type: string, enum: [USD, EUR, GBP, NOK]}
    Card:
      type: object
      required: [token, last4]
      properties:
        token: {type: string, pattern: '^tok_[a-z0-9]+$'}
        last4: {type: string, pattern: '^\d{4}$'}
    Draft:
      type: object
      required: [amount, card]
      properties:
        amount: {$ref: '#/components/schemas/Money'}
        card: {$ref: '#/components/schemas/Card'}
        capture_mode: {type: string, enum: [automatic, manual], default: automatic}
        description: {type: string, maxLength: 200}
        metadata: {type: object, additionalProperties: {type: string}, maxProperties: 20}
    Payment:
      type: object
      required: [id, status, amount, card, created_at]
      properties:
        id: {type: integer, format: int64}
        status: {$ref: '#/components/schemas/Status'}
        amount: {$ref: '#/components/schemas/Money'}
        card: {$ref: '#/components/schemas/Card'}
        description: {type: string, maxLength: 200}
        created_at: {type: string, format: date-time}
    Page:
      type: object
      required: [data]
      properties:
        next_cursor: {type: string}
        data: {type: array, items: {$ref: '#/components/schemas/Payment'}}
