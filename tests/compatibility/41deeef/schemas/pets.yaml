openapi: 3.0.3
info: {title: Synthetic pet shop, version: "1"}
paths:
  /pets:
    post:
      operationId: addPet
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Pet"}
      responses:
        "201":
          description: Added
          content:
            application/json:
              schema: {type: object, properties: {id: {type: integer}}}
components:
  schemas:
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator: {propertyName: kind}
    Animal:
      type: object
      required: [kind, id]
      discriminator: {propertyName: kind}
      properties:
        kind: {type: string}
        id: {type: string, format: uuid, readOnly: true}
        born: {type: string, format: date-time, nullable: true}
    Cat:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - type: object
          properties:
            lives: {type: integer, enum: [0, 9], x-enum-varnames: [NONE, ALL]}
    Dog:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - type: object
          properties:
            tricks:
              type: array
              items: {type: object, properties: {name: {type: string}}}
