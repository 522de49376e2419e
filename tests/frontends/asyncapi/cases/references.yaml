# Synthetic documents in the layouts that real ones have, model-labelled.

pointers that pass through references:
  document:
    asyncapi: 3.0.0
    channels:
      moves: {$ref: moves.yaml}
      stops: {$ref: "#/components/channels/stops"}
    operations:
      go: {action: send, channel: {$ref: "#/channels/moves"}, messages: [{$ref: "#/channels/moves/messages/In"}]}
      halt: {action: receive, channel: {$ref: "#/channels/stops"}, messages: [{$ref: "#/channels/stops/messages/Stop"}]}
    components:
      channels:
        stops: {messages: {Stop: {payload: {$ref: "#/channels/moves/messages/In/payload/properties/bay"}}}}
  files:
    moves.yaml: {address: depot.moves, messages: {In: {$ref: in.yaml}, Out: {payload: {type: string}}}}
    in.yaml: {payload: {type: object, properties: {bay: {type: integer, minimum: 1}}}}
  valid: {channel moves In: [{bay: 1}], channel stops Stop: [1]}
  invalid: {channel moves In: [{bay: 0}], channel stops Stop: [0, {}]}
  uses:
    moves: [[go, send, [In]]]
    stops: [[halt, receive, [Stop]]]

tables in files of their own:
  parser: false
  document:
    asyncapi: 3.0.0
    servers: {$ref: servers.yaml}
    channels: {$ref: channels.yaml}
    operations: {$ref: operations.yaml}
    components: {$ref: components.yaml}
  files:
    servers.yaml: {local: {host: localhost, protocol: kafka}}
    channels.yaml: {moves: {messages: {$ref: "components.yaml#/messages"}}, x-owner: depot}
    operations.yaml: {go: {action: send, channel: {$ref: "channels.yaml#/moves"}}}
    components.yaml:
      messages: {In: {payload: {$ref: "#/schemas/Load"}}}
      schemas: {Load: {type: object, required: [kg]}, Spare: {type: string, minLength: 1}}
  valid: {Load: [{kg: 1}], channel moves In: [{kg: 1}], Spare: [x]}
  invalid: {Load: [{}], channel moves: [{}], Spare: [""]}
  uses:
    moves: [[go, send, [In]]]

texts that are references, numbers or wrong:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a:
        description: {$ref: about.md}
        publish:
          operationId: 7
          description: {$ref: gone.md}
          tags: [billing]
          message: {name: 100, summary: [x], payload: {type: integer}}
  files: {about.md: "# Moves: all of them: [\n"}
  valid: {channel a 100: [1]}
  uses:
    a: [["7", receive, ["100"]]]

members that have no effect:
  parser: false
  document:
    asyncapi: 2.6.0
    topics: {old: {}}
    channels:
      a: {subcribe: {message: {payload: {type: string}}}, owner: depot}
      b: {publish: {payload: {type: string}}}
      c: {publish: {message: {$ref: "#/components/schemas/Load"}}}
      d: {publish: {message: {name: M, payload: {$ref: "#/components/messages/Inner"}, headers: {trace: {type: string}}}}}
      e:
        publish:
          message: {$ref: "#/components/messages/Inner"}
    components:
      schemas: {Load: {type: object, properties: {kg: {type: integer}}}}
      messages:
        Inner: {payload: {type: string}, correlationId: trace, bindings: {kafka: {key: orderId}}}
  types: {Load: Load, channel d M: M, channel d M headers: MHeaders, channel d: M, channel e Inner: Inner, channel e: Inner}
  warnings:
    - if this is a message, refer to its `payload`
    - "`trace` is no keyword, so the schema under it is not enforced"
    - "correlationId: this must be an object"
    - "`topics` is not read"
    - did you mean `subscribe`?
    - "`payload` is not read: no operation has it in AsyncAPI 2.6"
    - "`properties` is not read: no message has it"
    - the key gets no type

names that tools write:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      trucks:
        publish:
          message:
            name: com.acme.fleet.Truck
            schemaFormat: application/json
            payload: {$ref: "#/components/schemas/com.acme.fleet.Truck"}
            bindings: {kafka: {key: {type: string}}}
      "{queue}":
        parameters: {queue: {schema: {type: string, pattern: ^amq}}}
        publish: {operationId: ask, message: {payload: {type: integer}}}
        subscribe: {message: {payload: {$id: Answer, type: string}}}
    components:
      schemas:
        com.acme.fleet.Truck: {type: object, properties: {axles: {type: integer}}}
        com.acme.v1.Bay: {type: integer}
        com.acme.v2.Bay: {type: string}
  types:
    com.acme.fleet.Truck: Truck
    com.acme.v1.Bay: ComAcmeV1Bay
    com.acme.v2.Bay: ComAcmeV2Bay
    channel trucks com.acme.fleet.Truck: Truck
    channel trucks com.acme.fleet.Truck key: TruckKey
    channel trucks: Truck
    channel {queue} publish 0: AskPayload
    channel {queue} subscribe 0: Answer
    channel {queue} parameter queue: QueueParameter
    channel {queue}: QueuePayload
  invalid: {channel trucks: [{axles: x}]}

a message and a schema in files of their own:
  document:
    asyncapi: 3.0.0
    channels: {a: {messages: {Joined: {$ref: joined.yaml}, Left: {payload: {$ref: user.yaml}}}}}
    components: {schemas: {User: {$ref: user.yaml}}}
  files:
    joined.yaml:
      payload: {type: object, required: [role], properties: {role: {$ref: "#/definitions/Role"}}}
      definitions: {Role: {enum: [driver]}}
    user.yaml: {type: object, required: [id], properties: {id: {type: integer}}}
  types: {User: User, channel a Joined: Joined, channel a Left: User, channel a: APayload}
  valid: {channel a: [{role: driver}, {id: 1}]}
  invalid: {channel a: [{role: cook}], channel a Left: [{}]}

copies in place of an operation's references:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      a: &channel {address: a, messages: {M: {payload: {type: string}}, N: &message {payload: {type: integer}}}}
    operations: {go: {action: send, channel: *channel, messages: [*message]}}
  uses:
    a: [[go, send, [N]]]
