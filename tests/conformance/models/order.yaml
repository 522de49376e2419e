title: Order
type: object
required: [id, lines, payment]
properties:
  id: {type: string, minLength: 2, maxLength: 8}
  status: {type: string, enum: [open, paid, shipped]}
  note: {type: string}
  lines: {type: array, minItems: 1, items: {$ref: "#/$defs/Line"}}
  payment: {oneOf: [{$ref: "#/$defs/Card"}, {$ref: "#/$defs/Cash"}]}
  created_at: {type: string, format: date-time}
  shipped_at: {type: string, format: date-time}
x-invariants:
  - id: shipped-after-created
    rule: "!has(self.shipped_at) || !has(self.created_at) || self.shipped_at >= self.created_at"
    message: an order ships after it is created
$defs:
  Line:
    type: object
    required: [quantity]
    properties:
      quantity: {type: integer, minimum: 1, maximum: 99}
  Card:
    type: object
    required: [method, last4]
    properties:
      method: {const: card}
      last4: {type: string, pattern: "^[0-9]{4}$"}
  Cash:
    type: object
    required: [method]
    properties:
      method: {const: cash}
