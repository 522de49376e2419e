# A JSON merge patch that adds an upload and two streams to examples/freight's API.
openapi: 3.2.0
paths:
  /shipments/{shipment_id}/documents:
    parameters: [{name: shipment_id, in: path, required: true, schema: {type: string, format: uuid}}]
    post:
      operationId: uploadDocument
      tags: [shipments]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [title, file]
              properties:
                title: {type: string}
                pages: {type: integer, format: int32, minimum: 1, default: 1}
                file: {type: string, format: binary}
            encoding: {file: {contentType: 'application/pdf, image/png'}}
      responses:
        '204': {description: Stored.}
  /shipments/{shipment_id}/events:
    parameters: [{name: shipment_id, in: path, required: true, schema: {type: string, format: uuid}}]
    get:
      operationId: watchShipment
      tags: [shipments]
      parameters:
        - {name: first, in: query, schema: {type: integer, format: int32, default: 1}}
        - {name: count, in: query, schema: {type: integer, format: int32, default: 3}}
        - {name: pause_ms, in: query, schema: {type: integer, format: int32, default: 0}}
      responses:
        '200':
          description: Each scan, as it happens.
          content: {text/event-stream: {itemSchema: {$ref: '#/components/schemas/ScanEvent'}}}
  /accounts/{account_id}/export:
    parameters: [{name: account_id, in: path, required: true, schema: {type: integer, format: int64, minimum: 1}}]
    get:
      operationId: exportEntries
      tags: [ledger]
      security: [{exportKey: []}]
      responses:
        '200':
          description: Every entry.
          content: {application/jsonl: {itemSchema: {$ref: '#/components/schemas/LedgerEntry'}}}
components:
  securitySchemes:
    exportKey: {type: apiKey, in: query, name: api_key}
  schemas:
    Scan:
      type: object
      required: [number, place]
      properties:
        number: {type: integer, format: int32, minimum: 1, maximum: 1000000}
        place: {type: string}
    ScanEvent:
      type: object
      required: [data]
      properties:
        event: {type: string}
        id: {type: string}
        data:
          type: string
          contentMediaType: application/json
          contentSchema: {$ref: '#/components/schemas/Scan'}
