title: Vault
type: object
properties:
  pin: {$ref: '#/$defs/Pin'}
  pins: {type: array, items: {$ref: '#/$defs/Pin'}}
  key: {$ref: '#/$defs/Key'}
  seed: {$ref: '#/$defs/Seed'}
  colour: {$ref: '#/$defs/Colour'}
  guesses: {type: object, propertyNames: {$ref: '#/$defs/Colour'}, additionalProperties: {type: integer}}
  tokens: {$ref: '#/$defs/Tokens'}
  name: {type: string}
  rate: {type: number, format: decimal}
  id: {type: integer, format: int64}
  blob: {type: string, format: byte}
  unit: {$ref: '#/$defs/Unit'}
  seat: {$ref: '#/$defs/Seat'}
  lock: {type: [object, 'null'], properties: {turns: {type: integer}}}
$defs:
  Pin: {type: string, format: password, pattern: '^\d{4}$'}
  Key: {type: [string, integer], writeOnly: true}
  Seed: {type: object, writeOnly: true, properties: {words: {type: string}}}
  Colour: {type: string, enum: [teal, plum], writeOnly: true}
  Tokens:
    type: object
    properties: {owner: {type: string}}
    additionalProperties: {type: string, format: password}
  Unit: {type: string, enum: [m, M, per/hour]}
  Seat: {type: [string, integer]}
