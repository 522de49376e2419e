# Synthetic documents, model-labelled from RFC 7386 and the AsyncAPI specifications.

in 2.x the last trait wins:
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            name: M
            contentType: application/xml
            payload: {type: object, properties: {n: {type: integer}}}
            headers:
              type: object
              required: [own]
              properties: {own: {type: string}, both: {type: string, maxLength: 1}}
            traits:
              - headers: {type: object, required: [first], properties: {both: {maxLength: 2}}}
              - $ref: "#/components/messageTraits/last"
    components:
      messageTraits:
        last:
          contentType: application/json
          headers: {type: object, required: [both], properties: {both: {minLength: 2}}}
          bindings: {kafka: {key: {type: string, minLength: 1}}}
  types: {channel a M: M, channel a M headers: MHeaders, channel a M key: LastKey, channel a: M}
  valid: {channel a M headers: [{both: ab}], channel a M key: [k]}
  invalid:
    channel a M headers: [{own: x, first: 1}, {both: a}, {both: abc}, {both: 12}, {both: ab, own: 1}]
    channel a M key: [""]

null removes:
  parser: false
  document:
    asyncapi: 2.0.0
    channels:
      a:
        publish:
          message:
            name: M
            headers: {type: object, required: [x], additionalProperties: false, properties: {x: {type: string}, y: {type: string, maxLength: 1}}}
            traits:
              - [{headers: {required: null, properties: {x: null, y: {maxLength: null}}}}, {}]
      b:
        publish:
          message: {name: N, headers: {type: object}, traits: [{headers: null}]}
  types: {channel a M headers: MHeaders}
  valid: {channel a M headers: [{}, {y: long}]}
  invalid: {channel a M headers: [{x: a}, {y: 1}]}

references in other files are followed before they are merged:
  document:
    asyncapi: 3.0.0
    channels:
      a:
        messages:
          M:
            headers: {$ref: "#/components/schemas/Own"}
            traits: [{$ref: "parts/traits.yaml#/traced"}]
            bindings: {kafka: {key: {maxLength: 2}}}
          N:
            traits: [{$ref: "parts/traits.yaml#/traced"}]
          O:
            headers: {$ref: "#/components/schemas/Own"}
            traits: [{$ref: "parts/traits.yaml#/traced"}]
    components:
      schemas:
        Own: {type: object, properties: {trace: {maxLength: 3}, hop: {$ref: "#/components/schemas/Hop"}}}
        Hop: {type: integer}
  files:
    parts/traits.yaml:
      traced:
        headers: {$ref: "#/tracing"}
        bindings: {$ref: "#/keyed"}
      keyed: {kafka: {key: {type: string}}}
      tracing:
        type: object
        required: [trace]
        properties: {trace: {$ref: "id.json"}, level: {$ref: "#/level"}}
      level: {type: string, enum: [low, high]}
    parts/id.json: {$schema: "http://json-schema.org/draft-07/schema#", type: string, minLength: 2}
  types:
    Hop: Hop
    Own: Own
    channel a M headers: MHeaders
    channel a M key: MKey
    channel a N headers: Tracing
    channel a N key: KeyedKey
    channel a O headers: MHeaders
    channel a O key: KeyedKey
  valid:
    channel a M headers: [{trace: ab, hop: 1, level: low}]
    channel a N headers: [{trace: abcd, hop: x}]
    channel a M key: [ab]
  invalid:
    channel a M headers: [{}, {trace: a}, {trace: abcd}, {trace: 12}, {trace: ab, hop: x}, {trace: ab, level: x}]
    channel a M key: [abc, 1]
    Own: [{trace: abcd}]

layers that refer to themselves, and lists that replace:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      a:
        messages:
          M:
            headers: {$ref: "#/components/schemas/A"}
            traits: [{headers: {$ref: "#/components/schemas/B"}}]
    components:
      schemas:
        A: {type: object, properties: {next: {$ref: "#/components/schemas/A"}, v: {anyOf: [{type: integer}]}}}
        B: {type: object, properties: {next: {$ref: "#/components/schemas/B"}, v: {anyOf: [{type: string}, {type: boolean}]}, b: {type: string}}}
  valid: {channel a M headers: [{next: {next: {v: 1, b: x}}}]}
  invalid: {channel a M headers: [{next: {next: {v: true}}}, {next: {b: 1}}]}

layers in a format of their own:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      a:
        messages:
          M:
            headers:
              schemaFormat: application/vnd.oai.openapi;version=3.0.0
              schema: {type: object, properties: {n: {nullable: true, allOf: [{type: integer}]}}}
            traits:
              - headers: {type: object, required: [n], properties: {n: {minimum: 1}}}
  valid: {channel a M headers: [{n: null}, {n: 1}]}
  invalid: {channel a M headers: [{}, {n: 0}, {n: x}]}
