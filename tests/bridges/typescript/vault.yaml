openapi: 3.1.0
info: {title: Vault, version: '1'}
paths:
  /vaults:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Vault'}}}}
      responses:
        '201': {description: '', content: {application/json: {schema: {$ref: '#/components/schemas/Vault'}}}}
components:
  schemas:
    Pin: {type: string, writeOnly: true}
    Lock: {type: object, additionalProperties: false, properties: {pin: {$ref: '#/components/schemas/Pin'}}}
    Login:
      type: object
      required: [user]
      properties: {user: {type: string, minLength: 1}, code: {type: string, writeOnly: true}, fee: {type: number, format: decimal}}
    Coupon: {type: object, required: [shop], properties: {shop: {type: string}, code: {type: string}}}
    Vault:
      type: object
      properties:
        key: {type: integer, writeOnly: true}
        lock: {anyOf: [{$ref: '#/components/schemas/Lock'}, {type: 'null'}]}
        locks: {type: object, additionalProperties: {$ref: '#/components/schemas/Lock'}}
        pair: {type: array, prefixItems: [{type: string}, {$ref: '#/components/schemas/Lock'}], items: {$ref: '#/components/schemas/Login'}}
        proofs: {type: array, items: {oneOf: [{$ref: '#/components/schemas/Login'}, {$ref: '#/components/schemas/Coupon'}]}}
        inner: {$ref: '#/components/schemas/Vault'}
        slot: {type: string}
        slots: {type: object, additionalProperties: {type: integer}}
      x-invariants: [{id: free, rule: "!has(self.slot) || self.slots[self.slot] == 0", message: must be free}]
