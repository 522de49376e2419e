# A synthetic API that has one operation for each way in which the mock answers.
openapi: 3.2.0
info: {title: Shop, version: "1"}
servers: [{url: "https://shop.example/{version}", variables: {version: {default: v1}}}]
paths:
  /jars:
    post:
      security: [{key: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Jar"}}}}
      responses:
        "202": {description: ""}
        "201":
          description: ""
          headers:
            Location: {required: true, schema: {type: string}}
            X-Request-Id: {schema: {type: string}}
            X-Left: {required: true, schema: {type: integer, minimum: 3, maximum: 3}}
            X-Plan: {schema: {type: string}, example: gold}
            Content-Length: {schema: {type: integer}}
            Content-Encoding: {schema: {type: string}}
            Access-Control-Allow-Origin: {required: true, schema: {const: "*"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Jar"}}}
        4XX: {$ref: "#/components/responses/Problem"}
  /jars/{jar_id}:
    parameters: [{name: jar_id, in: path, required: true, schema: {type: string}}]
    get:
      responses:
        "200": {description: "", content: {application/json: {schema: {$ref: "#/components/schemas/Jar"}}}}
        "404": {$ref: "#/components/responses/Problem"}
    head:
      responses:
        "200": {description: "", content: {application/json: {schema: {$ref: "#/components/schemas/Jar"}}}}
    delete:
      parameters: [{name: Prefer, in: header, schema: {enum: [respond-async]}}]
      responses:
        "204": {description: "", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /wrapped/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses:
        default:
          description: ""
          content:
            application/json:
              schema: {type: object, required: [data], properties: {data: {$ref: "#/components/schemas/Jar"}}}
  /lids:
    get:
      responses:
        "200":
          description: ""
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Lid"}
              examples:
                broken: {value: {size: -1}}
                small: {value: {size: 1001, pin: "1234"}}
                "large, and; \"odd\"": {$ref: "#/components/examples/Large"}
                as text: {value: '{"size": 1003}'}
                elsewhere: {externalValue: lid.json}
        "410":
          description: ""
          content: {application/json: {examples: {gone: {value: {why: sold}}}}}
  /labels:
    get:
      responses:
        2XX:
          description: ""
          content:
            application/json: {schema: {$ref: "#/components/schemas/Label"}}
            text/csv: {schema: {type: string}, example: "name\nfigé\n"}
            application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/Label"}}
            image/*: {}
  /moved:
    get:
      responses:
        "404": {description: ""}
        "302": {description: "", headers: {Location: {required: true, schema: {type: string}, example: /lids}}}
  /busy:
    get:
      responses:
        "202":
          description: ""
          headers: {Location: {schema: {type: string}}, Retry-After: {schema: {type: string}}}
  /feed:
    get:
      responses:
        "200":
          description: ""
          content:
            application/jsonl: {itemSchema: {$ref: "#/components/schemas/Lid"}}
            text/event-stream: {itemSchema: {$ref: "#/components/schemas/Lid"}, example: "data: {\"size\": 7}\n"}
  /invitations/{token}:
    get:
      parameters: [{name: token, in: path, required: true, schema: {type: string}}]
      responses: {"204": {description: ""}}
  /ticks:
    get: {responses: {"200": {description: "", content: {text/event-stream: {}}}}}
  /packed:
    get:
      responses:
        "200":
          description: ""
          headers: {Content-Encoding: {required: true, schema: {const: gzip}}}
          content: {text/plain: {example: packed}}
  /legacy:
    get:
      responses:
        "200": {description: "", content: {application/xml: {schema: {$ref: "#/components/schemas/Lid"}}}}
  /anything:
    get: {responses: {"200": {description: "", content: {application/json: {}}}}}
  /nothing:
    get:
      responses:
        "200": {description: "", content: {application/json: {schema: {type: integer, minimum: 2, maximum: 1}}}}
components:
  securitySchemes: {key: {type: apiKey, in: query, name: key}}
  examples: {Large: {value: {size: 1002}}}
  responses:
    Problem:
      description: ""
      content:
        application/problem+json:
          schema: {type: object, required: [status], properties: {status: {type: integer}}}
  schemas:
    Lid:
      type: object
      required: [size]
      properties: {size: {type: integer, minimum: 1}, pin: {type: string, writeOnly: true}}
    Label: {type: object, required: [name], properties: {name: {type: string}}, examples: [{name: fig jam}]}
    Jar:
      type: object
      required: [id, name, grams, secret, lid]
      properties:
        id: {type: integer, minimum: 1, readOnly: true}
        name: {type: string}
        grams: {type: number, format: decimal}
        secret: {type: string, writeOnly: true}
        lid:
          allOf:
            - $ref: "#/components/schemas/Lid"
            - {required: [serial], properties: {serial: {const: L1, readOnly: true}}}
