# Synthetic. Each channel shows one way to tell messages apart, or to make an address.
asyncapi: 3.0.0
info: {title: Depot, version: "1"}
servers:
  kafka: {host: kafka.example, protocol: kafka}
  mqtt: {host: mqtt.example, protocol: secure-mqtt}
  amqp: {host: amqp.example, protocol: amqp}
  ws: {host: ws.example, protocol: wss}
channels:
  moves:
    address: depot.{region}.moves.{version}
    servers: &kafka [{$ref: "#/servers/kafka"}]
    parameters: {region: {}, version: {enum: [v1, v2.1], default: v1}}
    messages:
      In:
        contentType: application/json
        bindings: {kafka: {key: {type: integer, format: int64, minimum: 1}}}
        headers:
          type: object
          required: [attempt]
          properties:
            attempt: {type: integer, minimum: 1}
            urgent: {type: boolean}
            fee: {type: number, format: decimal}
            version: {const: "1.0"}
            note: {description: It names no type.}
            hops: {type: array, items: {type: string}}
            a/b: {type: string, maxLength: 2}
        payload:
          type: object
          required: [kind, bay]
          properties: {kind: {const: in}, bay: {type: integer}}
      Out:
        bindings: {kafka: {key: {type: integer, format: int64, minimum: 1}}}
        payload:
          type: object
          required: [kind, truck]
          properties: {kind: {const: out}, truck: {type: string}}
  orders:
    address: ignored
    servers: *kafka
    bindings: {kafka: {topic: depot-orders}}
    messages:
      Placed:
        bindings: {kafka: {key: {type: object, required: [id], properties: {id: {type: string}}}}}
        headers: {type: object, required: [ce_type], properties: {ce_type: {const: placed}}}
        payload: {$ref: "#/components/schemas/Order"}
      Paid:
        headers: {type: object, required: [ce_type], properties: {ce_type: {const: paid}}}
        payload: {$ref: "#/components/schemas/Order"}
      Ping:
        headers: {type: object, required: [ce_type], properties: {ce_type: {const: ping}}}
  sensors:
    address: "{site}/sensors/{row}-{id}"
    servers: [{$ref: "#/servers/mqtt"}]
    parameters: {site: {}, row: {}, id: {}}
    messages:
      Heat: {payload: {type: object, properties: {degrees: {type: number}}}}
      Damp: {payload: {type: object, properties: {percent: {type: integer}}}}
      Traced:
        headers: {type: object, properties: {trace: {type: string}}}
        payload: {type: object, properties: {degrees: {type: number}}}
  mixed:
    address: jobs.{queue}
    servers: [{$ref: "#/servers/amqp"}]
    parameters: {queue: {}}
    messages:
      Packed:
        contentType: application/avro
        payload:
          schemaFormat: application/vnd.apache.avro;version=1.9.0
          schema: {type: record, name: Packed, fields: [{name: id, type: long}]}
      Job:
        payload:
          type: object
          required: [type, id]
          properties: {type: {const: job}, id: {type: integer}}
  counts:
    address: /rooms/{room}/counts
    servers: &ws [{$ref: "#/servers/ws"}]
    parameters: {room: {}}
    messages:
      Count: {contentType: text/plain; charset=utf-8, payload: {type: integer, minimum: 0}}
  pets:
    address: null
    servers: *ws
    messages:
      Cat: {payload: {$ref: "#/components/schemas/Cat"}}
      Dog: {payload: {$ref: "#/components/schemas/Dog"}}
      Puppy: {payload: {$ref: "#/components/schemas/Puppy"}}
  codes:
    address: codes
    servers: *ws
    messages:
      Hello: {payload: {type: object, required: [op], properties: {op: {const: 1}}}}
      Bye: {payload: {type: object, required: [op], properties: {op: {enum: [2]}}}}
  anything: {address: anything, servers: *kafka}
components:
  schemas:
    Order: {type: object, required: [id], properties: {id: {type: string}}}
    Pet:
      type: object
      discriminator: species
      required: [species]
      properties: {species: {type: string}}
    Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {tricks: {type: integer}}}]}
    Puppy: {allOf: [{$ref: "#/components/schemas/Dog"}, {properties: {weeks: {type: integer}}}]}
