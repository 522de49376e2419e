# Changes to event APIs. The documents are synthetic, and the answers model-labelled.
#
# A case starts from one of the `documents`, which is "3" unless it says `of`. `both` edits the two
# versions, and `old` and `new` one each. An edit is a path, with dots between its steps, and a new
# value; null takes the field away. A path may start with one of the document's `places`. `breaks`
# has the id of every breaking change, and `tells` some ids that do not break.

schemas:
  - &text {type: string}
  - &count {type: integer}
  - &In {type: object, required: [kind, bay], properties: {kind: {const: in}, bay: *count}}
  - &Out {type: object, required: [kind], properties: {kind: {const: out}, truck: *text}}
  - &Lost {type: object, required: [kind], properties: {kind: {const: lost}}}
  - &A {type: object, required: [a], properties: {a: *text}}
  - &B {type: object, required: [b], properties: {b: *count}}
  - &C {type: object, required: [c], properties: {c: *count}}
  - &traced {type: object, required: [trace], properties: {trace: *text}}
  - &avro {schemaFormat: application/vnd.apache.avro;version=1.9.0, schema: {type: record, name: In, fields: []}}
  - &moves {$ref: "#/channels/moves"}
  - &acks {$ref: "#/channels/acks"}
  - &toIn {$ref: "#/channels/moves/messages/In"}
  - &toOut {$ref: "#/channels/moves/messages/Out"}

documents:
  "3":
    places:
      moves: channels.moves
      In: channels.moves.messages.In
      Out: channels.moves.messages.Out
      Lost: channels.moves.messages.Lost
      bay: channels.moves.messages.In.payload.properties.bay
      go: operations.go
      main: servers.main
    document:
      asyncapi: 3.0.0
      info: {title: t, version: "1"}
      servers: {main: {host: "broker.example:9092", protocol: kafka}}
      channels: {moves: {address: depot.moves, messages: {In: {payload: *In}, Out: {payload: *Out}}}}
      operations: {go: {action: send, channel: *moves}}
  "2":
    places:
      moves: channels.depot/{site}
      site: channels.depot/{site}.parameters.site.schema
      list: channels.depot/{site}.subscribe.message.oneOf
    document:
      asyncapi: 2.6.0
      info: {title: t, version: "1"}
      servers: {main: {url: "kafka://broker.example:9092", protocol: kafka, security: [{login: []}]}}
      channels:
        depot/{site}:
          parameters: {site: {schema: {type: string, enum: [north, south]}}}
          subscribe: {message: {oneOf: [{payload: *A}, {payload: *B}]}}
      components: {securitySchemes: {login: {type: scramSha256}}}

edits:
  - &receives {go.action: receive}
  - &idle {operations: null}
  - &untagged {In.payload: *A, Out.payload: *B}
  - &sited {moves.address: "depot.{site}.{gate}", moves.parameters: {site: {enum: [north, south], default: north}, gate: {}}}
  - &acked {channels.acks: {address: depot.acks, messages: {Ack: {payload: *A}}}}
  - &joined
    channels.more: {address: depot.moves, messages: {Lost: {payload: *Lost}}}
    operations.more: {action: send, channel: {$ref: "#/channels/more"}}
  - &inheriting
    moves.messages: {Van: {payload: {$ref: "#/components/schemas/Van"}}, Ship: {payload: {$ref: "#/components/schemas/Ship"}}}
    components:
      schemas:
        Move: {type: object, discriminator: by, required: [by], properties: {by: *text}}
        Van: &Van {allOf: [{$ref: "#/components/schemas/Move"}, *A]}
        Ship: {allOf: [{$ref: "#/components/schemas/Move"}, *B]}
  - &trucked {components.schemas.Truck: *Van, moves.messages.Truck: {payload: {$ref: "#/components/schemas/Truck"}}}
  - &library {channels: null, operations: null, components: {messages: {M: {payload: *A}}, schemas: {S: *A}}}
  - &replied {go.reply: {channel: *acks}}
  - &headed
    In: {payload: *A, headers: {type: object, required: [is], properties: {is: {const: in}}}}
    Out: {payload: *A, headers: {type: object, required: [is], properties: {is: {const: out}}}}
  - &merged
    moves.messages: {Move: {payload: {type: object, required: [kind], properties: {kind: {enum: [in, out]}, bay: *count}}}}
  - &apart
    In.payload: {type: object, required: [kind], properties: {kind: {const: in}, bay: *count}}
    Out.payload: {type: object, required: [kind], properties: {kind: {const: out}, bay: *count}}
  - &converted
    asyncapi: 3.0.0
    servers.main: {host: "broker.example:9092", protocol: kafka, security: [{type: scramSha256}]}
    channels: {moves: {address: "depot/{site}", parameters: {site: {enum: [north, south]}}, messages: {Second: {payload: *B}, First: {payload: *A}}}}
    operations: {go: {action: send, channel: *moves}}

cases:
  # Directions
  what is sent narrows: {new: {bay.minimum: 1}, tells: minimum-narrowed}
  what is sent widens: {old: {bay.minimum: 1}, breaks: minimum-widened}
  what is received narrows: {both: *receives, new: {bay.minimum: 1}, breaks: minimum-narrowed}
  what is received widens: {both: *receives, old: {bay.minimum: 1}, tells: minimum-widened}
  with no operation it goes both ways: {both: *idle, old: {bay.minimum: 1}, new: {bay.maximum: 9}, breaks: minimum-widened maximum-narrowed}
  so does a message in none: {both: {go.messages: [*toOut]}, new: {bay.minimum: 1}, breaks: minimum-narrowed}
  each message goes its own way:
    both: {go.messages: [*toIn], operations.take: {action: receive, channel: *moves, messages: [*toOut]}}
    old: {Out.payload.properties.truck.maxLength: 2}
    new: {bay.minimum: 1}
  backward is added to what is sent: {old: {bay.minimum: 1}, new: {bay.maximum: 9}, flags: --compat=backward, breaks: minimum-widened maximum-narrowed}
  forward is added to what is received: {both: *receives, old: {bay.minimum: 1}, flags: --compat=forward, breaks: minimum-widened}
  forward adds nothing to what is sent: {new: {bay.minimum: 1}, flags: --compat=forward}
  none takes nothing away: {old: {bay.minimum: 1}, flags: --compat=none, breaks: minimum-widened}
  the reply to what is received is sent:
    both: {<<: [*receives, *acked, *replied]}
    old: {channels.acks.messages.Ack.payload.properties.a.maxLength: 2}
    new: {channels.acks.messages.Ack.payload.properties.a.minLength: 1}
    breaks: maxLength-widened
  the reply to what is sent is received:
    both: {<<: [*acked, *replied]}
    old: {channels.acks.messages.Ack.payload.properties.a.maxLength: 2}
    new: {channels.acks.messages.Ack.payload.properties.a.minLength: 1}
    breaks: minLength-narrowed
  an optional member comes: {new: {In.payload.properties.note: *text}, flags: --compat=full, tells: member-added}
  an optional member is renamed: {new: {Out.payload.properties: {kind: {const: out}, lorry: *text}}, breaks: key-renamed}
  a default changes: {old: {Out.payload.properties.truck.default: a}, new: {Out.payload.properties.truck.default: b}, breaks: default-changed}
  a description changes: {new: {In.description: Words.}, tells: equivalent}

  # Channels and addresses
  a channel comes: {new: *acked, flags: --compat=full, tells: channel-added}
  a channel goes: {old: *acked, breaks: channel-removed}
  the last channel goes: {new: {channels: {}, operations: null}, breaks: channel-removed}
  the address changes, and the payload: {old: {bay.minimum: 1}, new: {moves.address: other}, breaks: address-changed minimum-widened}
  the address becomes unknown: {new: {moves.address: null}, breaks: address-changed}
  the key changes: {both: *idle, new: {channels: {trips: {address: depot.moves, messages: {In: {payload: *In}, Out: {payload: *Out}}}}}, tells: channel-renamed}
  two keys change places:
    both: *idle
    old: {channels: {x: {address: a, messages: {M: {payload: *A}}}, y: {address: b, messages: {M: {payload: *B}}}}}
    new: {channels: {y: {address: a, messages: {M: {payload: *A}}}, x: {address: b, messages: {M: {payload: *B}}}}}
    tells: channel-renamed
  a shared address is paired by key:
    both: {<<: *idle, main.protocol: wss}
    old: {channels: {x: {address: /, messages: {M: {payload: *A}}}, y: {address: /, messages: {M: {payload: *B}}}}}
    new: {channels: {y: {address: /, messages: {M: {payload: *B}}}, z: {address: /, messages: {M: {payload: *A}}}}}
    breaks: channel-removed
  a null address is paired by key:
    both: {moves.address: null, channels.other: {messages: {M: {payload: *A}}}}
    old: {bay.minimum: 1}
    breaks: minimum-widened
  a channel is split at one address:
    both: *idle
    new: {channels: {x: {address: depot.moves, messages: {In: {payload: *In}}}, y: {address: depot.moves, messages: {Out: {payload: *Out}}}}}
  and one part is not on every server:
    both: {<<: *idle, servers.edge: {host: edge.example, protocol: kafka}}
    new: {channels: {x: {address: depot.moves, messages: {In: {payload: *In}}}, y: {address: depot.moves, servers: [{$ref: "#/servers/main"}], messages: {Out: {payload: *Out}}}}}
    breaks: server-removed
  a new channel sends to an old topic: {new: *joined, breaks: message-added, tells: channel-added}
  whose consumers are tolerant: {new: *joined, flags: --reader=tolerant, tells: channel-added message-added}
  a new channel shares only a socket: {both: {main.protocol: wss}, new: *joined, tells: channel-added}
  a new channel has that topic on another broker:
    both: {servers.edge: {host: edge.example, protocol: kafka}, moves.servers: [{$ref: "#/servers/main"}]}
    new: {<<: *joined, channels.more.servers: [{$ref: "#/servers/edge"}]}
    tells: channel-added
  a received message gets a channel of its own on the topic:
    both: *receives
    old: {Lost: {payload: *Lost}}
    new: {<<: *joined, operations.more.action: receive}
    tells: channel-added
  a topic moves the channel: {new: {moves.bindings: {kafka: {topic: other}}}, breaks: address-changed}
  a topic keeps the channel in place: {new: {moves.address: other, moves.bindings: {kafka: {topic: depot.moves}}}}
  but not on another protocol:
    both: {servers.edge: {host: edge.example, protocol: mqtt}, moves.bindings: {kafka: {topic: t}}}
    new: {moves.address: other}
    breaks: address-changed
  a parameter is renamed:
    both: *sited
    new: {moves.address: "depot.{site}.{door}", moves.parameters.gate: null, moves.parameters.door: {}}
    tells: parameter-renamed
  two parameters change places: {both: *sited, new: {moves.address: "depot.{gate}.{site}"}, breaks: parameter-moved}
  a parameter loses a value: {both: *sited, new: {moves.parameters.site.enum: [north]}, breaks: parameter-narrowed}
  a parameter gets a list: {both: *sited, new: {moves.parameters.gate.enum: [a]}, breaks: parameter-narrowed}
  a parameter gains a value: {both: *sited, new: {moves.parameters.site.enum: [north, south, east]}, tells: parameter-widened}
  a parameter's default changes: {both: *sited, new: {moves.parameters.site.default: south}, breaks: default-changed}
  a parameter comes from elsewhere:
    both: *sited
    old: {moves.parameters.gate.location: "$message.payload#/bay"}
    new: {moves.parameters.gate.location: "$message.payload#/truck"}
    breaks: parameter-moved
  a parameter's schema narrows: {of: "2", old: {site: {type: integer}}, new: {site: {type: integer, minimum: 1}}, breaks: minimum-narrowed}
  a parameter gets a pattern that its values have: {of: "2", new: {site: {type: string, pattern: th$}}}

  # Messages
  a new message is sent: {new: {Lost: {payload: *Lost}}, breaks: message-added}
  a tolerant reader keeps it: {new: {Lost: {payload: *Lost}}, flags: --reader=tolerant, tells: message-added}
  and a second one: {old: {Out: null}, flags: --reader=tolerant, tells: message-added}
  which a strict reader refuses: {old: {Out: null}, breaks: message-added}
  but not one without a tag: {both: *untagged, new: {Lost: {payload: *C}}, flags: --reader=tolerant, breaks: message-added}
  a new message passes for an old one: {both: *untagged, new: {Lost: {payload: {allOf: [*A, *C]}}}, tells: message-added}
  a new message has no payload: {new: {Lost: {}}, breaks: message-added}
  only its headers tell a new message: {both: *headed, old: {Out: null}, breaks: message-added}
  a tolerant reader keeps it by that header:
    both: *headed
    new: &lostByHeader {Lost: {payload: *B, headers: {type: object, required: [is], properties: {is: {const: lost}}}}}
    flags: --reader=tolerant
    tells: message-added
  but not if the header may be left out:
    both: *headed
    new: {<<: *lostByHeader, Lost.headers.required: null}
    flags: --reader=tolerant
    breaks: message-added
  nor if the header names an old message:
    both: *headed
    new: {<<: *lostByHeader, Lost.headers.properties.is.const: in}
    flags: --reader=tolerant
    breaks: message-added
  nor if the payload's tag names one:
    both: {<<: *headed, In.payload: *In, Out.payload: *Out}
    new: {<<: *lostByHeader, Lost.payload: *In}
    flags: --reader=tolerant
    breaks: message-added
  only its content type tells a new message:
    both: {defaultContentType: application/json}
    new: {Lost: {payload: *In, contentType: application/cbor}}
    breaks: message-added
  a channel gets its first message: {old: {moves.messages: null}, tells: message-added}
  a new message is received: {both: *receives, new: {Lost: {payload: *Lost}}, tells: message-added}
  and replayed to old code: {both: *receives, new: {Lost: {payload: *Lost}}, flags: --compat=full, breaks: message-added}
  a sent message goes: {new: {Out: null}, tells: message-removed}
  and is replayed to new code: {new: {Out: null}, flags: --compat=backward --reader=tolerant, breaks: message-removed}
  a received message goes: {both: *receives, new: {Out: null}, breaks: message-removed}
  every received message goes: {both: *receives, new: {moves.messages: null}, breaks: message-removed message-removed}
  only its headers told a lost message: {both: {<<: [*headed, *receives]}, new: {Out: null}, breaks: message-removed}
  a message is renamed: {both: *idle, new: {Out: null, Lost: {payload: *Out}}, tells: message-renamed}
  it widens too: {old: {bay.minimum: 1}, new: {In: null, Lost: {payload: *In}}, breaks: minimum-widened}
  a message changes its tag: {new: {Out.payload.properties.kind.const: gone}, flags: --reader=tolerant, breaks: const-widened}
  tagged payloads change places: {both: *idle, new: {In.payload: *Out, Out.payload: *In}, tells: message-renamed}
  untagged payloads change places: {both: *idle, old: *untagged, new: {In.payload: *B, Out.payload: *A}, tells: message-renamed}
  payloads change places under their headers:
    both: *headed
    old: {Out.payload: *B}
    new: {In.payload: *B}
    breaks: required-widened required-widened
  a loose neighbour hides no change:
    both: {<<: *untagged, Lost: {payload: {type: object}}}
    new: {In.payload.properties.a: *count}
    breaks: type-widened
  two messages become one: {both: *idle, old: *apart, new: *merged}
  one message becomes two: {both: *idle, old: *merged, new: *apart}
  and one of those is narrower: {both: *receives, old: *merged, new: {<<: *apart, Out.payload.required: [kind, bay]}, breaks: required-narrowed}
  a union becomes messages: {both: *idle, old: {moves.messages: {M: {payload: {anyOf: [*A, *B]}}}}, new: *untagged}
  a branch moves to another message:
    both: *idle
    old: {In.payload: {oneOf: [*In, *Lost]}}
    new: {Out.payload: {oneOf: [*Out, *Lost]}}
  a discriminator's new child is sent: {both: *inheriting, new: *trucked, breaks: message-added}
  a tolerant reader keeps the child: {both: *inheriting, new: *trucked, flags: --reader=tolerant, tells: message-added}
  a child is renamed, and so is its tag:
    both: *inheriting
    new: &renamedChild {components.schemas.Van: null, components.schemas.Truck: *Van, moves.messages.Van.payload: {$ref: "#/components/schemas/Truck"}}
    breaks: enum-widened
  a lone child is renamed: {both: {<<: *inheriting, moves.messages.Ship: null}, new: *renamedChild, breaks: enum-widened}
  a child gets a tag of its own:
    both: *inheriting
    new: {moves.messages.Van.payload: {allOf: [*A, {required: [by], properties: {by: {const: van}}}]}}
    breaks: enum-widened
  a received child goes that is like another: {both: {<<: [*inheriting, *receives]}, old: *trucked, breaks: message-removed}
  a sent message gets a payload: {old: {In: {}}}
  a received message gets a payload: {both: *receives, old: {In: {}}, breaks: type-narrowed required-narrowed required-narrowed}
  a sent message loses its payload: {old: {In.payload: *text}, new: {In: {}}, breaks: type-widened}

  # Headers, keys and the rest of a message
  optional headers come: {both: *idle, new: {In.headers: {type: object, properties: {trace: *text}}}}
  optional headers go: {both: *idle, old: {In.headers: {type: object, properties: {trace: *text}}}}
  a required header is sent: {new: {In.headers: *traced}}
  a required header is received: {both: *receives, new: {In.headers: *traced}, breaks: required-narrowed}
  a required header is no longer sent: {old: {In.headers: *traced}, breaks: required-widened}
  a trait's header changes:
    both: {In.traits: [{headers: *traced}]}
    new: {In.traits.0.headers.properties.trace: *count}
    breaks: type-widened
  a key changes type: {old: {In.bindings: {kafka: {key: *text}}}, new: {In.bindings: {kafka: {key: *count}}}, breaks: type-widened}
  a key is no longer sent: {old: {In.bindings: {kafka: {key: *text}}}, breaks: type-widened}
  a key is now sent: {new: {In.bindings: {kafka: {key: *text}}}}
  a key is now expected: {both: *receives, new: {In.bindings: {kafka: {key: *text}}}, breaks: type-narrowed}
  the content type changes: {both: {defaultContentType: application/json}, new: {In.contentType: application/cbor}, breaks: content-type-changed}
  the default content type changes:
    both: {In.contentType: application/json}
    old: {defaultContentType: application/json}
    new: {defaultContentType: application/xml}
    breaks: content-type-changed
  the content type is respelled: {old: {In.contentType: application/json}, new: {In.contentType: Application/JSON; charset=utf-8}, tells: equivalent}
  JSON is now stated: {new: {defaultContentType: application/json}, tells: content-type-changed}
  another type is now stated: {new: {In.contentType: application/cbor}, breaks: content-type-changed}
  the correlation id moves:
    old: {In.correlationId: {location: "$message.header#/id"}}
    new: {In.correlationId: {location: "$message.payload#/bay"}}
    breaks: correlation-id-changed
  a correlation id is now stated: {new: {In.correlationId: {location: "$message.payload#/bay"}}, tells: correlation-id-changed}
  Avro stays: {both: {In.payload: *avro}, new: {In.description: Words.}, tells: equivalent}
  Avro changes: {both: {In.payload: *avro}, new: {In.payload.schema.fields: [{name: bay, type: int}]}, breaks: not-compared}
  JSON Schema becomes Avro: {new: {In.payload: *avro}, breaks: not-compared}
  a new message is Avro: {new: {Lost: {payload: *avro}}, breaks: message-added}
  a new message may be taken for one in Avro: {both: {In.payload: *avro}, new: {Lost: {payload: *Lost}}, breaks: message-added}
  the headers of an Avro message are compared: {both: {In.payload: *avro}, old: {In.headers: *traced}, breaks: required-widened}

  # Operations and replies
  an operation is renamed: {new: {operations: {run: {action: send, channel: *moves}}}, tells: equivalent}
  an operation is split: {new: {operations: {a: {action: send, channel: *moves, messages: [*toIn]}, b: {action: send, channel: *moves, messages: [*toOut]}}}, tells: equivalent}
  an operation goes: {new: *idle, breaks: operation-removed}
  an operation comes: {old: *idle, tells: operation-added}
  the action is reversed: {new: *receives, breaks: action-changed}
  an operation receives less: {both: *receives, new: {go.messages: [*toIn]}, breaks: message-removed}
  an operation receives nothing: {both: *receives, new: {go.messages: []}, breaks: message-removed message-removed}
  an operation sends less: {new: {go.messages: [*toIn]}, tells: message-removed}
  an operation sends nothing: {new: {go.messages: []}, tells: message-removed}
  one of two that send goes with its message:
    both: {go.messages: [*toIn]}
    old: {operations.more: {action: send, channel: *moves, messages: [*toOut]}}
    new: {Out: null}
    tells: message-removed
  one of two that receive goes:
    both: {<<: *receives, go.messages: [*toIn]}
    old: {operations.more: {action: receive, channel: *moves, messages: [*toOut]}}
    breaks: message-removed
  an operation sends what others did: {old: {go.messages: [*toIn]}, tells: message-added}
  an operation sends what was only received:
    both: {operations.take: {action: receive, channel: *moves, messages: [*toOut]}}
    old: {go.messages: [*toIn]}
    breaks: message-added
  a reply goes: {both: {<<: [*receives, *acked]}, old: *replied, breaks: reply-removed}
  a reply is given: {both: {<<: [*receives, *acked]}, new: *replied, tells: reply-added}
  a reply is awaited: {both: *acked, new: *replied, breaks: reply-added}
  a reply that was received is now stated:
    both: {<<: *acked, operations.take: {action: receive, channel: *acks}}
    new: *replied
    tells: reply-added
  a reply moves to another channel: {both: *acked, old: *replied, new: {go.reply: {channel: *moves}}, breaks: reply-moved}
  a reply's address moves:
    old: {go.reply: {address: {location: "$message.header#/replyTo"}}}
    new: {go.reply: {address: {location: "$message.header#/answerTo"}}}
    breaks: reply-moved

  # Servers, security and bindings
  a server is renamed: {new: {servers: {other: {host: "Broker.example:9092", protocol: kafka}}}, tells: equivalent}
  a server moves: {new: {main.host: "other.example:9092"}, breaks: server-removed}
  a server changes protocol: {new: {main.protocol: kafka-secure}, breaks: server-removed}
  a server gets a path: {new: {main.pathname: /v2}, breaks: server-removed}
  a server's variable loses a value:
    both: {main.host: "{stage}.example", main.variables: {stage: {default: a, enum: [a, b]}}}
    new: {main.variables.stage.enum: [a]}
    breaks: server-removed
  a list of hosts grows: {new: {main.host: "broker.example:9092,spare.example:9092"}, tells: equivalent}
  every server goes: {new: {servers: null}, breaks: server-removed}
  a first server comes: {old: {servers: null}, tells: equivalent}
  a channel leaves a server:
    both: {servers.edge: {host: edge.example, protocol: kafka}}
    new: {moves.servers: [{$ref: "#/servers/main"}]}
    breaks: server-removed
  the protocol's version changes: {old: {main.protocolVersion: "3.1"}, new: {main.protocolVersion: "5"}, breaks: not-compared}
  a server needs credentials: {new: {main.security: [{type: scramSha256}]}, breaks: security-changed}
  a server takes other credentials too: {old: {main.security: [{type: plain}]}, new: {main.security: [{type: plain}, {type: X509}]}, tells: security-changed}
  an API key moves: {old: {main.security: [{type: apiKey, in: user}]}, new: {main.security: [{type: apiKey, in: password}]}, breaks: security-changed}
  an operation needs another scope:
    both: {go.security: [{type: openIdConnect, openIdConnectUrl: "https://id.example", scopes: [read]}]}
    new: {go.security.0.scopes: [read, write]}
    breaks: security-changed
  a scheme changes under its name: {of: "2", new: {components.securitySchemes.login.type: plain}, breaks: security-changed}
  a server cannot be read: {new: {main.security: [{$ref: "#/nothing"}]}, breaks: not-compared security-changed}
  an exchange is renamed: {old: {moves.bindings: {amqp: {exchange: {name: a}}}}, new: {moves.bindings: {amqp: {exchange: {name: b}}}}, breaks: binding-changed}
  a routing key becomes a queue: {new: {moves.bindings: {amqp: {is: queue}}}, breaks: binding-changed}
  a default is now stated: {new: {moves.bindings: {amqp: {is: routingKey, bindingVersion: 0.3.0}}}, tells: equivalent}
  a topic gets more replicas: {new: {moves.bindings: {kafka: {replicas: 3}}}, tells: binding-changed}
  a topic gets more partitions: {old: {moves.bindings: {kafka: {partitions: 3}}}, new: {moves.bindings: {kafka: {partitions: 6}}}, breaks: not-compared}
  a topic keeps messages for longer:
    old: {moves.bindings: {kafka: {topicConfiguration: {retention.ms: 60, retention.bytes: 60}}}}
    new: {moves.bindings: {kafka: {topicConfiguration: {retention.ms: 61, retention.bytes: -1}}}}
    tells: binding-changed
  a topic drops messages sooner:
    old: {moves.bindings: {kafka: {topicConfiguration: {retention.ms: 60, retention.bytes: -1}}}}
    new: {moves.bindings: {kafka: {topicConfiguration: {retention.ms: 59, retention.bytes: 60}}}}
    breaks: not-compared not-compared
  a topic is named on an operation: {new: {go.bindings: {kafka: {topic: other}}}, breaks: not-compared}
  a trait's quality of service changes: {both: {go.traits: [{bindings: {mqtt: {qos: 1}}}]}, new: {go.traits.0.bindings.mqtt.qos: 0}, breaks: not-compared}
  a message's binding changes: {old: {In.bindings: {amqp: {contentEncoding: gzip}}}, new: {In.bindings: {amqp: {contentEncoding: br}}}, breaks: binding-changed}
  a server's binding changes: {new: {main.bindings: {kafka: {schemaRegistryUrl: "https://registry.example"}}}, breaks: not-compared}
  a binding's schema is described: {both: {moves.bindings: {ws: {query: *A}}}, new: {moves.bindings.ws.query.description: Words.}, tells: equivalent}
  a binding's schema gains a member called description:
    both: {moves.bindings: {ws: {query: *A}}}
    new: {moves.bindings.ws.query.properties.description: *text}
    breaks: not-compared

  # Documents with no channels
  a library's schema changes: {both: *library, new: {components.schemas.S.properties.a.minLength: 1}, breaks: minLength-narrowed}
  a library's message changes: {both: *library, new: {components.messages.M.payload: *B}, flags: --compat=full, breaks: not-compared}
  a library's message goes: {both: *library, new: {components.messages.M: null}, breaks: not-compared}
  a library's Avro schema changes: {both: {<<: *library, components.schemas.V: *avro}, new: {components.schemas.V.schema.name: Out}, breaks: not-compared}
  a library's correlation id moves:
    both: {<<: *library, components.correlationIds: {id: {location: $message.header#/a}}}
    new: {components.correlationIds.id.location: $message.header#/b}
    breaks: not-compared
  a library's message uses a schema that widens:
    both: {<<: *library, components.messages.M.payload: {$ref: "#/components/schemas/S"}}
    new: {components.schemas.S.required: null}
    flags: --compat=backward
  a library's message takes another schema:
    both: {<<: *library, components.schemas.T: *B, components.messages.M.payload: {$ref: "#/components/schemas/S"}}
    new: {components.messages.M.payload.$ref: "#/components/schemas/T"}
    breaks: not-compared
  a misplaced payload changes: {both: {go.payload: *A}, new: {go.payload: *B}, breaks: not-compared}
  a misplaced payload stays: {both: {go.payload: *A}, new: {go.summary: Words.}, tells: equivalent}
  a library gains a message and a summary:
    both: *library
    new: {components.messages.N: {payload: *B}, components.messages.M.summary: Words.}
    tells: equivalent

  # Version 2
  subscribe is what the application sends: {of: "2", new: {list.0.payload.required: null}, breaks: required-widened}
  unnamed messages change places: {of: "2", new: {list: [{payload: *B}, {payload: *A}]}, flags: --compat=full}
  an unnamed message comes first: {of: "2", new: {list: [{payload: *C}, {payload: *A}, {payload: *B}]}, breaks: message-added}
  an OAuth flow of 2.0 has another token URL:
    of: "2"
    both: &oauth {asyncapi: 2.0.0, components.securitySchemes.login: {type: oauth2, flows: {clientCredentials: &flow {tokenUrl: "https://id.example", scopes: {}}}}}
    new: {components.securitySchemes.login.flows.clientCredentials.tokenUrl: "https://other.example"}
    breaks: security-changed
  and another flow is offered too: {of: "2", both: *oauth, new: {components.securitySchemes.login.flows.password: *flow}}
  a key is an address: {of: "2", new: {channels: {other: {subscribe: {message: {payload: *A}}}}}, breaks: channel-removed}
  a faithful conversion: {of: "2", new: *converted, flags: --compat=full, tells: channel-renamed message-renamed}
  a conversion that misreads the verb: {of: "2", new: {<<: *converted, operations: {go: {action: receive, channel: *moves}}}, breaks: action-changed}
