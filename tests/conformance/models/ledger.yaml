title: Entry
type: object
properties:
  id: {type: integer, format: int64}
  amount: {type: number, format: decimal}
  rate: {type: number}
