# For each field that `diff` compares, an edit within that field that breaks a peer. The documents
# are synthetic, and the answers model-labelled. Edits are written as in changes.yaml, below the
# place that has the object's name, or that follows "at".

common:
  - &record {type: object, required: [a], properties: {a: {type: string}}}
  - &variables {region: {default: eu, enum: [eu, us]}, stage: {default: live}}
  - &flow {authorizationUrl: "https://id.example/a", tokenUrl: "https://id.example/t", refreshUrl: "https://id.example/r"}
  - &schemes
    key: {type: httpApiKey, in: header, name: X-Key}
    http: {type: http, scheme: bearer}
    oauth: {type: oauth2, flows: {authorizationCode: *flow}}
    connect: {type: openIdConnect, openIdConnectUrl: "https://id.example"}
  - &message
    payload: *record
    headers: *record
    correlationId: {location: "$message.header#/a"}
    bindings: {amqp: {contentEncoding: gzip}}
  - &places
    AsyncAPI: ""
    Server: servers.main
    Server Variable: servers.main.variables.region
    Security Scheme: components.securitySchemes.key
    OAuth Flow: components.securitySchemes.oauth.flows.authorizationCode
  - &edits
    Server Variable: {enum: [eu]}
    Server Variable at Server.variables.stage: {default: test}
    Correlation Id: {location: "$message.payload#/a"}
    Security Scheme: {type: X509, in: query, name: X-Other}
    Security Scheme at components.securitySchemes.http: {scheme: basic}
    Security Scheme at components.securitySchemes.oauth: {flows: {password: *flow}}
    Security Scheme at components.securitySchemes.connect: {openIdConnectUrl: "https://other.example"}
    OAuth Flow: {authorizationUrl: "https://other.example", tokenUrl: "https://other.example", refreshUrl: "https://other.example"}
  - &ofDocument {defaultContentType: application/xml, servers: null, channels: {}, components.securitySchemes.key.in: query}
  - &ofServer {protocol: amqps, protocolVersion: "1.0", variables.region.enum: [eu], bindings: {kafka: {schemaRegistryUrl: "https://registry.example"}}}
  - &ofMessage
    payload.required: null
    headers.required: null
    contentType: application/xml
    correlationId: null
    bindings.amqp.contentEncoding: br
    traits: [{contentType: application/xml}]
  - &queued {amqp: {is: queue}}
  - &routed {amqp: {cc: [other]}}

"3":
  places:
    <<: *places
    Channel: channels.moves
    Parameter: channels.moves.parameters.site
    Message: channels.moves.messages.In
    Correlation Id: channels.moves.messages.In.correlationId
    Operation: operations.go
    Reply: operations.go.reply
    Reply Address: operations.go.reply.address
  document:
    asyncapi: 3.1.0
    info: {title: t, version: "1"}
    defaultContentType: application/json
    servers:
      main:
        host: "{region}.{stage}.example"
        protocol: amqp
        protocolVersion: 0.9.1
        variables: *variables
        security:
          - &key {$ref: "#/components/securitySchemes/key"}
          - {$ref: "#/components/securitySchemes/http"}
          - {$ref: "#/components/securitySchemes/oauth"}
          - {$ref: "#/components/securitySchemes/connect"}
      spare: {host: spare.example, protocol: amqp}
    channels:
      moves:
        address: depot.{site}
        parameters: {site: {enum: [north, south], default: north, location: "$message.payload#/a"}}
        messages: {In: *message}
      acks: {address: null, messages: {Ack: {payload: *record}}}
      asks: {address: depot.asks, messages: {Ask: {payload: *record}}}
    operations:
      go:
        action: send
        channel: {$ref: "#/channels/moves"}
        reply: {channel: {$ref: "#/channels/acks"}, address: {location: "$message.header#/a"}}
      take: {action: receive, channel: {$ref: "#/channels/asks"}}
    components: {securitySchemes: *schemes}
  edits:
    <<: *edits
    AsyncAPI: {defaultContentType: application/xml, servers: null, channels.asks.address: other, operations: null, components.securitySchemes.key.in: query}
    Server: {<<: *ofServer, host: other.example, pathname: /v2, security: [*key]}
    Channel: {address: other, parameters.site.enum: [north], messages.Out: {payload: {type: string}}, servers: [{$ref: "#/servers/spare"}], bindings: *queued}
    Parameter: {enum: [north], default: south, location: null}
    Message: *ofMessage
    Operation: {action: receive, channel: {$ref: "#/channels/asks"}, reply: null, security: [*key], bindings: *routed, traits: [{security: [*key]}]}
    Operation at operations.take: {messages: []}
    Reply: {channel: {$ref: "#/channels/asks"}, address: null, messages: []}
    Reply Address: {location: "$message.payload#/a"}
    Security Scheme at components.securitySchemes.oauth: {flows: {password: *flow}, scopes: [write]}

"2":
  places:
    <<: *places
    Channel: channels.depot/{site}
    Parameter: channels.depot/{site}.parameters.site
    Message: channels.depot/{site}.subscribe.message
    Correlation Id: channels.depot/{site}.subscribe.message.correlationId
    Operation: channels.depot/{site}.subscribe
  document:
    asyncapi: 2.6.0
    info: {title: t, version: "1"}
    defaultContentType: application/json
    servers:
      main:
        url: "{region}.{stage}.example"
        protocol: amqp
        protocolVersion: 0.9.1
        variables: *variables
        security: [{key: []}, {http: []}, {oauth: []}, {connect: []}]
      spare: {url: spare.example, protocol: amqp}
    channels:
      depot/{site}:
        parameters: {site: {schema: {type: string}, location: "$message.payload#/a"}}
        subscribe: {message: *message}
      asks: {publish: {message: {oneOf: [{payload: *record}, {payload: {type: string}}]}}}
    components: {securitySchemes: *schemes}
  edits:
    <<: *edits
    AsyncAPI: *ofDocument
    Server: {<<: *ofServer, url: other.example, security: [{key: []}]}
    Channel: {parameters.site.schema.maxLength: 3, subscribe: null, servers: [spare], bindings: *queued}
    Channel at channels.asks: {publish: null}
    Parameter: {schema: {type: integer}, location: null}
    Message: {<<: *ofMessage, schemaFormat: application/vnd.apache.avro;version=1.9.0}
    Message at channels.asks.publish.message: {oneOf: [{payload: *record}]}
    Operation: {message: {payload: {type: string}}, security: [{key: []}], bindings: *routed, traits: [{security: [{key: []}]}]}
