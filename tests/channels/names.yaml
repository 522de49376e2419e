# Synthetic. Its names are those of the runtimes and the languages, and its texts look like code.
asyncapi: 2.6.0
info: {title: Names, version: "1"}
channels:
  "bays/{number}/{string}/{type}/{1st}/{rt}/{codec}/{number}":
    parameters:
      number: {schema: {type: integer, minimum: 1}, description: "*/ {@link \\u000a \"\"\" ]"}
      string: {schema: {type: string, pattern: "^[a-z]+$", default: main}}
    subscribe:
      message:
        oneOf:
          - {name: Tombstone, payload: {$ref: "#/components/schemas/ChannelRecord"}}
          - {name: unknown, payload: {$ref: "#/components/schemas/ChannelHeader"}}
          - {name: Message, payload: {$ref: "#/components/schemas/Result"}}
          - {name: self, payload: {$ref: "#/components/schemas/Bytes"}}
          - {name: SELF, payload: {type: string, format: uuid}}
          - {name: 支払い, payload: {type: array, items: {type: string, format: date}}}
          - {name: None, payload: {type: [number, "null"], format: decimal}}
          - {name: "9", payload: {}}
  "q\"\\u0041 */ ${x} `\\":
    description: "*/ \\u000a \"\"\" <b> [link] @deprecated\n\n    indented()\n```\nfence"
    publish:
      message:
        name: "a\"b\\ */"
        description: "*/ \\u000a \"\"\" {{ x }}"
        contentType: "application/json; q=\"\\u0041\""
        headers:
          type: object
          properties:
            "x\"\\ é": {type: integer}
            __proto__: {type: string}
        payload:
          type: object
          required: ["\"/type"]
          properties: {"\"/type": {const: "\"\\ é😀"}}
  orders:
    publish: {message: {name: Orders, payload: {$ref: "#/components/schemas/OrdersMessage"}}}
  Orders:
    publish: {message: {name: Orders, payload: {$ref: "#/components/schemas/OrdersChannel"}}}
  record:
    publish:
      message:
        bindings: {kafka: {key: {type: [string, "null"], format: uuid}}}
        headers: {type: object, additionalProperties: {type: integer}}
        payload: {$ref: "#/components/schemas/Header"}
  channel:
    publish: {message: {name: Table, payload: {$ref: "#/components/schemas/Comparator"}}}
  kennel:
    publish:
      message:
        oneOf:
          - {name: Cat, payload: {$ref: "#/components/schemas/Cat"}}
          - {name: Dog, payload: {$ref: "#/components/schemas/Dog"}}
          - {name: Beat, payload: {type: "null"}}
components:
  schemas:
    Pet:
      type: object
      discriminator: species
      required: [species]
      properties: {species: {type: string}}
    Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: "#/components/schemas/Pet"}]}
    ChannelRecord: {type: object, required: [a], properties: {a: {type: string}}}
    ChannelHeader: {type: object, required: [b], properties: {b: {type: string}}}
    Result: {type: object, required: [c], properties: {c: {type: string}}}
    Bytes: {type: object, required: [d], properties: {d: {type: string}}}
    OrdersMessage: {type: object, deprecated: true, properties: {e: {type: string}}}
    OrdersChannel: {type: object, properties: {f: {type: string}}}
    Header: {type: object, properties: {g: {type: string}}}
    Comparator: {type: string, enum: [h]}
    OfOrders: {type: string, enum: [i]}
    Class: {type: string, enum: [j]}
    Function: {type: string, enum: [k]}
    Uint8Array: {type: string, enum: [l]}
    IntoIterator: {type: string, enum: [m]}
    AsRef: {type: string, enum: [n]}
    Traits: {type: string, enum: [o]}
