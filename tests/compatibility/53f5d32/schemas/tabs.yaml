openapi: 3.1.0
info: {title: Synthetic bar tabs, version: "1"}
paths:
  /tabs:
    post:
      operationId: openTab
      requestBody:
        content:
          application/json: {schema: {$ref: "#/components/schemas/Tab"}}
      responses:
        "204": {description: Opened}
components:
  schemas:
    Tab:
      type: object
      required: [total, state]
      properties:
        total: {$ref: money.json}
        state: {enum: [open, shut]}
