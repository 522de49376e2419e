# Synthetic documents, model-labelled from the AsyncAPI 2.6 and 3.x specifications. events.py says
# what a case holds.

names of 2.x messages:
  document:
    asyncapi: 2.6.0
    channels:
      depot/moves:
        publish:
          message:
            oneOf:
              - $ref: "#/components/messages/In"
              - {messageId: byId, name: ignored, payload: {const: 2}}
              - {name: byName, payload: {const: 3}}
              - {payload: {const: 4}}
              - {payload: {const: 5}, traits: [{name: byTrait}]}
        subscribe:
          message: {payload: {const: 6}}
    components:
      messages:
        In: {messageId: notThis, payload: {const: 1}}
  types:
    channel depot/moves In: In
    channel depot/moves byId: ById
    channel depot/moves byName: ByName
    channel depot/moves publish 3: DepotMovesPublish3
    channel depot/moves byTrait: ByTrait
    channel depot/moves subscribe 0: DepotMovesSubscribePayload
    channel depot/moves: DepotMovesPayload
  valid: {channel depot/moves: [1, 2, 3, 4, 5, 6], channel depot/moves publish 3: [4]}
  invalid: {channel depot/moves: [7], channel depot/moves In: [2]}
  uses:
    depot/moves:
      - [publish, receive, [In, byId, byName, publish 3, byTrait]]
      - [subscribe, send, [subscribe 0]]

nested oneOf, and one message in both verbs:
  parser: false
  document:
    asyncapi: 2.3.0
    channels:
      bay:
        $ref: "#/components/channels/shared"
        subscribe:
          traits: [{operationId: tell}]
          message: {$ref: "#/components/messages/A"}
    components:
      channels:
        shared:
          publish:
            message: {oneOf: [{$ref: "#/components/messages/Both"}, {$ref: "#/components/messages/A"}]}
      messages:
        Both: {oneOf: [{$ref: "#/components/messages/A"}, {$ref: "#/components/messages/Both"}, {name: A, payload: {type: integer}}]}
        A: {payload: {type: string}}
  valid: {channel bay: [x, 1], channel bay A (2): [1]}
  invalid: {channel bay: [null], channel bay A: [1]}
  uses:
    bay: [[publish, receive, [A, A (2)]], [tell, send, [A]]]

two keys for one 2.x message:
  document:
    asyncapi: 2.6.0
    channels:
      bay:
        publish: {message: {$ref: "#/components/messages/Order"}}
        subscribe: {message: {$ref: "#/components/messages/Echo"}}
    components:
      messages:
        Order: {payload: {type: integer}}
        Echo: {$ref: "#/components/messages/Order"}
  valid: {channel bay Order: [1], channel bay Echo: [1], channel bay: [1]}
  invalid: {channel bay Echo: [x]}
  uses:
    bay: [[publish, receive, [Order]], [subscribe, send, [Echo]]]

payloads that overlap:
  document:
    asyncapi: 3.0.0
    channels:
      notes:
        messages:
          Short: {payload: {type: object, properties: {a: {type: string}}}}
          Long: {payload: {type: object, properties: {a: {type: string}, b: {type: integer}}}}
          Same: {payload: {$ref: "#/channels/notes/messages/Long/payload"}}
          Ping: {}
  types: {channel notes Short: Short, channel notes Long: Long, channel notes Same: Same, channel notes: NotesPayload}
  valid: {channel notes: [{}, {a: x}, {a: x, b: 1}, {b: x}]}
  invalid: {channel notes: [{a: 1}, 1]}

operations and replies:
  document:
    asyncapi: 3.1.0
    channels:
      asks:
        address: asks.{region}
        parameters: {region: {$ref: "#/components/parameters/region"}}
        messages: {Ask: {payload: {type: string}}, Nudge: {payload: {type: boolean}}}
      answers: {$ref: "#/components/channels/answers"}
      quiet: {}
    operations:
      all: {action: send, channel: {$ref: "#/channels/asks"}}
      none: {action: receive, channel: {$ref: "#/channels/asks"}, messages: []}
      one: {$ref: "#/components/operations/one"}
    components:
      parameters: {region: {enum: [eu, us], default: eu}}
      channels:
        answers: {address: null, messages: {Answer: {payload: {type: integer}}}}
      operations:
        one:
          action: receive
          channel: {$ref: "#/channels/asks"}
          messages: [{$ref: "#/channels/asks/messages/Ask"}]
          reply: {$ref: "#/components/replies/answer"}
      replies:
        answer:
          address: {location: "$message.header#/replyTo"}
          channel: {$ref: "#/channels/answers"}
  types:
    channel asks Ask: Ask
    channel asks Nudge: Nudge
    channel asks: AsksPayload
    channel answers Answer: Answer
    channel answers: Answer
  valid: {channel asks: [x, true], channel answers: [1]}
  invalid: {channel asks: [1]}
  uses:
    asks: [[all, send, [Ask, Nudge]], [none, receive, []], [one, receive, [Ask]]]
    answers: [[one, send, [Answer]]]
    quiet: []

an operation that names what no channel lists:
  parser: false
  document:
    asyncapi: 3.0.0
    operations:
      go:
        action: send
        channel: {$ref: "#/components/channels/hidden"}
        messages: [{$ref: "#/components/messages/Stray"}]
        reply: {messages: [{$ref: "#/components/channels/hidden/messages/Back"}]}
    components:
      channels:
        hidden: {messages: {Back: {payload: {type: integer}}}}
        unused: {}
      messages: {Stray: {payload: {type: string}}, Spare: {payload: {type: string}}}
  valid: {channel hidden Stray: [x], channel hidden: [x, 1]}
  uses:
    hidden: [[go, send, [Stray]], [go, receive, [Back]]]
  warnings:
    - 1 message is on no channel
    - 1 channel is only in `components`
    - not one of the messages of the channel 'hidden'

names that collide:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a b: {publish: {message: {name: c, payload: {const: 1}}}}
      a:
        publish:
          message:
            oneOf:
              - {name: b, payload: {const: 2}, headers: {type: object}, bindings: {kafka: {key: {const: 3}}}}
              - {name: b key, payload: {const: 4}}
      "{id}/{kind}/{free}":
        parameters:
          id: {schema: {type: integer, minimum: 1}}
          kind: {schema: {$ref: "#/components/schemas/Kind"}}
        publish: {message: {name: parameter id, payload: {const: 5}}}
    components:
      schemas: {Kind: {type: string, enum: [x, y], default: x}}
  valid:
    channel a b: [1]
    channel a b (2): [2]
    channel a b headers: [{}]
    channel a b key: [4]
    channel a b key (2): [3]
    channel {id}/{kind}/{free} parameter id: [5]
    channel {id}/{kind}/{free} parameter id (2): [1]
  invalid: {"channel {id}/{kind}/{free} parameter id (2)": [0, "1"]}

one message on several channels, and one key on several messages:
  document:
    asyncapi: 3.0.0
    channels:
      north: {messages: {a: {$ref: "#/components/messages/truckLeft"}, changed: {payload: {type: object, properties: {n: {type: integer}}}}}}
      south: {messages: {b: {$ref: "#/components/messages/truckLeft"}, changed: {payload: {type: object, properties: {s: {type: integer}}}}}}
      east: {messages: {subscribe.message: {payload: {type: object, properties: {e: {type: integer}}}}}}
      west: {messages: {Load: {payload: {type: object, properties: {w: {type: integer}}}}}}
    components:
      messages: {truckLeft: {payload: {type: object, properties: {t: {type: integer}}}}}
      schemas: {Load: {type: string}}
  types:
    Load: Load
    channel north a: TruckLeft
    channel north changed: NorthChanged
    channel north: NorthPayload
    channel south b: TruckLeft
    channel south changed: SouthChanged
    channel south: SouthPayload
    channel east subscribe.message: EastPayload
    channel east: EastPayload
    channel west Load: LoadPayload
    channel west: LoadPayload

a tolerant reader of CloudEvents:
  settings: {reader: tolerant}
  document:
    asyncapi: 3.0.0
    channels:
      two: {messages: {In: {$ref: "#/components/messages/In"}, Out: {$ref: "#/components/messages/Out"}}}
      one: {messages: {In: {$ref: "#/components/messages/In"}}}
      untagged: {messages: {Plain: {payload: {$ref: "#/components/schemas/Envelope"}}}}
    components:
      messages:
        In:
          payload:
            allOf:
              - $ref: "#/components/schemas/Envelope"
              - {properties: {type: {const: in}, data: {type: integer}}}
        Out:
          payload:
            allOf:
              - $ref: "#/components/schemas/Envelope"
              - {properties: {type: {const: out}, data: {type: string}}}
      schemas:
        Envelope:
          type: object
          required: [specversion, type]
          properties: {specversion: {const: "1.0"}, type: {type: string}}
  valid:
    channel two: [{specversion: "1.0", type: in, data: 1}, {specversion: "1.0", type: later, data: []}]
    channel one: [{specversion: "1.0", type: in, data: 1}, {specversion: "1.0", type: out, data: x}]
  invalid:
    channel two: [{specversion: "1.0", type: in, data: x}, {specversion: "1.0"}]
    channel one: [{specversion: "1.0", type: in, data: x}, {specversion: "2.0", type: in}]
    channel one In: [{specversion: "1.0", type: out}]
    channel untagged: [{specversion: "2.0", type: in}]
