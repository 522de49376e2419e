# Synthetic documents, model-labelled from the specifications of AsyncAPI, OpenAPI and JSON Schema.

draft 7, with no direction:
  settings: {edition: 2}
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            name: M
            payload:
              required: [id, secret]
              properties:
                id: {type: integer, readOnly: true, exclusiveMinimum: 0}
                secret: {type: string, writeOnly: true}
                n: {type: integer, nullable: true}
              if: {required: [n]}
              then: {required: [why]}
  valid: {channel a M: [{id: 1, secret: x}, 7]}
  invalid: {channel a M: [{id: 1}, {secret: x}, {id: 0, secret: x}, {id: 1, secret: x, n: 1}, {id: 1, secret: x, n: null, why: 1}]}
  warnings: ["`nullable` means nothing in draft 7"]

a discriminator on a parent:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      any: {messages: {Pet: {payload: {$ref: "#/components/schemas/Pet"}}}}
      each:
        messages:
          Cat: {payload: {$ref: "#/components/schemas/Cat"}}
          Dog: {payload: {$ref: "#/components/schemas/Dog"}}
          Beat: {payload: {type: object, required: [at]}}
    components:
      schemas:
        Pet: {type: object, discriminator: kind, required: [kind], properties: {kind: {type: string}}}
        Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}
        Dog:
          schemaFormat: application/vnd.aai.asyncapi+json;version=3.0.0
          schema: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {pack: {minimum: 0}}}]}
        StickInsect: {allOf: [{$ref: "#/components/schemas/Pet"}, {required: [hue], properties: {kind: {const: Bug}}}]}
  valid:
    channel any: [{kind: Cat, lives: 9}, {kind: Dog, lives: x}, {kind: Bug, hue: 1}, {kind: Newt}]
    channel each: [{kind: Cat, pack: -1}, {kind: Dog, pack: 1}, {at: 1}]
  invalid:
    channel any: [{kind: Cat, lives: x}, {kind: Dog, pack: -1}, {kind: Bug}]
    channel each: [{kind: Dog, pack: -1}, {kind: Cat, lives: x}, {kind: Newt}]

a discriminator on a choice:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            name: M
            payload:
              discriminator: kind
              oneOf: [{$ref: "#/components/schemas/In"}, {$ref: "#/components/schemas/Out"}]
    components:
      schemas:
        In: {type: object, required: [kind], properties: {kind: {type: string}, n: {type: integer}}}
        Out: {type: object, required: [kind], properties: {kind: {const: out}}}
  valid: {channel a: [{kind: In}, {kind: out}]}
  invalid: {channel a: [{kind: In, n: x}, {kind: Out}]}

a format reaches what its schema refers to:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            oneOf:
              - {name: Open, schemaFormat: "application/vnd.oai.openapi+yaml;version=3.0.0", payload: {$ref: "#/components/schemas/Outer"}}
              - {name: Plain, payload: {$ref: "#/components/schemas/Shared"}}
    components:
      schemas:
        Outer:
          type: object
          properties:
            own: {type: integer, nullable: true, minimum: 0, exclusiveMinimum: true}
            shared: {$ref: "#/components/schemas/Shared"}
            far: {$ref: far.yaml}
        Shared: {type: object, properties: {n: {$ref: "#/components/schemas/Count"}}}
        Count: {type: integer, nullable: true}
  files: {far.yaml: {type: string, nullable: true}}
  valid: {channel a Open: [{own: null, far: null, shared: {n: null}}], Outer: [{own: null}]}
  invalid: {channel a Open: [{own: 0}, {shared: {n: x}}], channel a Plain: [{n: null}], Count: [null]}
  warnings: ["`nullable` means nothing in draft 7"]

multi-format schemas:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      a:
        messages:
          Whole: {payload: {$ref: "#/components/schemas/Pair"}}
          Inner: {payload: {$ref: "#/components/schemas/Pair/schema"}}
          Bare: {payload: {schema: {type: integer}}}
          Old: {payload: {schemaFormat: "application/schema+json;version=draft-04", schema: {maximum: 1, exclusiveMaximum: true}}}
          Stated: {payload: {$schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{type: string}]}}
          Member: {payload: {type: object, properties: {schema: {type: integer}, schemaFormat: {type: string}}}}
    components:
      schemas:
        Pair:
          schemaFormat: application/schema+json;version=draft-2020-12
          schema: {type: array, prefixItems: [{type: integer}, {type: string}], items: false}
  valid: {Pair: [[1, a]], channel a Bare: [1], channel a Old: [0], channel a Member: [{schema: 1}]}
  invalid:
    Pair: [[a]]
    channel a Whole: [[1, a, 2]]
    channel a Inner: [[a]]
    channel a Bare: [a]
    channel a Old: [1]
    channel a Stated: [[1]]
    channel a Member: [{schema: a}]

schemas in an OpenAPI document, and back:
  parser: false
  document:
    asyncapi: 3.0.0
    channels: {a: {messages: {M: {payload: {$ref: "api.yaml#/components/schemas/Order"}}}}}
    components: {schemas: {Line: {type: object, if: {required: [a]}, then: {required: [b]}}}}
  files:
    api.yaml:
      openapi: 3.0.3
      components:
        schemas:
          Order:
            type: object
            required: [id]
            properties:
              id: {type: integer, readOnly: true}
              note: {type: string, nullable: true}
              line: {$ref: "it.yaml#/components/schemas/Line"}
  types: {Line: Line, channel a M: Order, channel a: Order}
  valid: {channel a M: [{id: 1, note: null, line: {a: 1, b: 1}}]}
  invalid: {channel a M: [{}, {id: 1, line: {a: 1}}]}

identifiers:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a: {publish: {message: {name: M, payload: {$id: M, properties: {a: {$ref: "#/components/schemas/A"}, b: {$ref: "urn:b"}}}}}}
    components:
      schemas:
        A:
          $id: https://example.com/a
          definitions: {own: {type: integer}}
          properties: {own: {$ref: "#/definitions/own"}, b: {$ref: "#/components/schemas/B"}}
        B: {$id: "urn:b", type: string}
  valid: {channel a M: [{a: {own: 1, b: x}, b: x}]}
  invalid: {channel a M: [{a: {own: x}}, {a: {b: 1}}, {b: 1}]}

references where no schema stands:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            name: M
            payload:
              type: object
              additionalProperties: false
              properties:
                $ref: "base.yaml#/Base"
                level: {enum: {$ref: "base.yaml#/levels"}}
                inner: {properties: {$ref: "base.yaml#/Base/properties"}}
                count: {type: int}
  files: {base.yaml: {Base: {type: object, properties: {a/b: {type: string}}}, levels: [1, 2]}}
  valid: {channel a M: [{a/b: x, level: 1, inner: {a/b: x}, count: 1}]}
  invalid: {channel a M: [{a/b: 1}, {level: 3}, {inner: {a/b: 1}}, {count: 1.5}, {other: 1}]}
  warnings: [read as what it leads to, read as what it leads to, read as what it leads to, is not a JSON type]

Avro, Protobuf and RAML in 3.x:
  parser: false
  document:
    asyncapi: 3.0.0
    channels:
      a:
        messages:
          Inline: {payload: {$ref: "#/components/schemas/Person"}, headers: {type: object}}
          Remote: {payload: {schemaFormat: "application/vnd.apache.avro;version=1.9.0", schema: {$ref: "https://example.com/a"}}}
          Lost: {payload: {schemaFormat: "application/raml+yaml;version=1.0", schema: {$ref: gone.raml}}}
          File: {payload: {schemaFormat: "application/vnd.google.protobuf;version=3", schema: {$ref: point.proto}}}
          Unstated: {payload: {$ref: person.avsc}}
          Json: {payload: {type: integer}, bindings: {kafka: {key: {$ref: person.avsc}}}}
          Xml: {contentType: application/xml, payload: {type: string}}
    components:
      schemas:
        Person: {schemaFormat: "application/vnd.apache.avro;version=1.9.0", schema: {type: string}}
  files:
    point.proto: "message Point { int32 x = 1; }\n"
    person.avsc: {type: record, name: Person, fields: [{name: age, type: long}]}
  types: {channel a Inline headers: InlineHeaders, channel a Json: Json, channel a Xml: Xml, channel a: APayload}
  warnings:
    - 6 messages have a schema in Avro or RAML or Protobuf
    - 1 message is not sent as JSON
    - 1 named schema is in Avro

Avro in 2.x:
  parser: false
  document:
    asyncapi: 2.6.0
    channels:
      a:
        publish:
          message:
            name: M
            traits: [{schemaFormat: "application/vnd.apache.avro;version=1.9.0"}]
            payload: {$ref: "#/components/schemas/Person"}
            bindings: {kafka: {key: {type: long}}}
    components:
      schemas:
        Person: {type: record, name: Person, fields: [{name: age, type: {$ref: "#/components/schemas/Age"}}]}
        Age: {type: bytes}
        Id: {type: string}
  types: {Id: Id}
  warnings: [1 message has a schema in Avro, 2 named schemas are in Avro]

a tolerant reader of a child and its own child:
  parser: false
  settings: {reader: tolerant}
  document:
    asyncapi: 3.0.0
    channels:
      pets:
        messages:
          Cat: {payload: {$ref: "#/components/schemas/Cat"}}
          Dog: {payload: {$ref: "#/components/schemas/Dog"}}
          Puppy: {payload: {$ref: "#/components/schemas/Puppy"}}
    components:
      schemas:
        Pet: {type: object, discriminator: kind, required: [kind], properties: {kind: {type: string}}}
        Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}
        Dog: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {pack: {minimum: 0}}}]}
        Puppy: {allOf: [{$ref: "#/components/schemas/Dog"}, {required: [weeks]}]}
  valid: {channel pets: [{kind: Eel, lives: x}, {kind: Dog, lives: x}, {kind: Puppy, weeks: 1}]}
  invalid: {channel pets: [{kind: Dog, pack: -1}, {kind: Puppy}, {kind: Cat, lives: x}]}
