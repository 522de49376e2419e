# For each field that `diff` compares, an edit within that field that breaks a client. The documents
# are synthetic, and the answers model-labelled. An edit is a path, with dots between its steps, and
# a new value; null takes the field away. A path may start with one of the `places`.

"3":
  places:
    OpenAPI: ""
    Path Item: paths./jars
    Operation: paths./jars.post
    Parameter: paths./jars.post.parameters.0
    Request Body: paths./jars.post.requestBody
    Media Type: paths./jars.post.requestBody.content.multipart/form-data
    Encoding: paths./jars.post.requestBody.content.multipart/form-data.encoding.file
    Field: paths./jars.post.requestBody.content.application/x-www-form-urlencoded.encoding.tags
    Stream: paths./jars.post.requestBody.content.multipart/mixed
    Response: paths./jars.post.responses.200
    Header: paths./jars.post.responses.200.headers.Point
    Schema: components.schemas.Jar
    XML: components.schemas.Jar.properties.lids.xml
    Server: servers.0
    Server Variable: servers.0.variables.region
    Components: components
    Reference: paths./jars.post.parameters.2
    Security Scheme: components.securitySchemes.key
    OAuth Flows: components.securitySchemes.oauth.flows
    OAuth Flow: components.securitySchemes.oauth.flows.authorizationCode
  document:
    openapi: 3.2.0
    info: {title: t, version: "1"}
    servers:
      - url: https://{region}.example/{base}
        variables: {region: {default: eu, enum: [eu, us]}, base: {default: v1}}
    security: [{key: []}, {http: []}, {oauth: []}, {connect: []}]
    webhooks: {sealed: {post: {}}}
    paths:
      /lids: {$ref: "#/components/pathItems/Lids"}
      /jars:
        parameters: [{name: shared, in: query, schema: {type: string}}]
        get: {}
        put: {}
        delete: {}
        options: {}
        head: {}
        patch: {}
        trace: {}
        query: {requestBody: {$ref: "#/components/requestBodies/Ask"}}
        additionalOperations: {COPY: {}}
        post:
          parameters:
            - {name: tags, in: query, allowEmptyValue: true, schema: &list {type: array, items: {type: string}}}
            - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
            - {$ref: "#/components/parameters/Limit"}
          requestBody:
            content:
              application/x-www-form-urlencoded:
                schema: {properties: {tags: *list}}
                encoding: {tags: {style: form}}
              multipart/form-data:
                schema: {properties: {file: {}}}
                encoding: {file: {contentType: multipart/mixed}}
              multipart/mixed: {itemSchema: {type: string}}
          responses:
            "200":
              headers:
                Point: {required: true, schema: {type: object}}
                Shape: {content: {application/json: {schema: {type: object}}}}
                Left: {$ref: "#/components/headers/Left"}
              content: {application/xml: {schema: {$ref: "#/components/schemas/Jar"}}}
            default: {$ref: "#/components/responses/Error"}
          callbacks: {done: {$ref: "#/components/callbacks/Done"}}
    components:
      schemas:
        Jar: {type: object, properties: {lids: {type: array, items: {type: string}, xml: {wrapped: true}}}}
        Cat: {type: object}
        Dog: {type: object, required: [bark]}
        Pet:
          oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
          discriminator:
            propertyName: kind
            mapping: {cat: "#/components/schemas/Cat"}
            defaultMapping: "#/components/schemas/Cat"
      responses: {Error: {content: {text/plain: {$ref: "#/components/mediaTypes/Words"}}}}
      mediaTypes: {Words: {schema: {type: string}}}
      parameters:
        Limit: {name: limit, in: query, schema: {type: integer}}
        Page: {name: page, in: query, schema: {type: integer}}
      requestBodies: {Ask: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}}
      headers: {Left: {schema: {type: integer}}}
      callbacks: {Done: {"{$url}": {post: {}}}}
      pathItems: {Lids: {get: {}}, Other: {put: {}}}
      securitySchemes:
        key: {type: apiKey, in: header, name: Key}
        http: {type: http, scheme: bearer}
        connect: {type: openIdConnect, openIdConnectUrl: /a}
        oauth:
          type: oauth2
          oauth2MetadataUrl: /a
          flows:
            implicit: {authorizationUrl: /a, scopes: {}}
            password: {tokenUrl: /t, scopes: {}}
            clientCredentials: {tokenUrl: /t, scopes: {}}
            authorizationCode: {authorizationUrl: /a, tokenUrl: /t, refreshUrl: /r, scopes: {}}
            deviceAuthorization: {deviceAuthorizationUrl: /d, tokenUrl: /t, scopes: {}}
  edits:
    OpenAPI: {servers: null, paths./lids: null, webhooks: null, components.headers.Left.schema: {}, security: [{key: []}]}
    Server: {url: /b}
    Server Variable: {enum: [eu]}
    Server Variable at servers.0.variables.base: {default: v2}
    Server at servers.0: {variables.region.enum: [eu]}
    Components:
      schemas.Jar.type: string
      responses.Error.content: null
      mediaTypes.Words.schema.type: integer
      parameters.Limit.required: true
      requestBodies.Ask.required: true
      headers.Left.schema.type: string
      callbacks.Done.{$url}: null
      pathItems.Lids.get: null
      securitySchemes.key.name: Other
    Path Item:
      {get: null, put: null, post: null, delete: null, options: null, head: null, patch: null, trace: null,
       query: null, additionalOperations: null, parameters: null, servers: [{url: /b}]}
    Path Item at paths./lids: {$ref: "#/components/pathItems/Other"}
    Operation:
      {parameters: null, requestBody: null, responses.201: {}, callbacks: null, security: [{key: []}], servers: [{url: /b}]}
    Reference: {$ref: "#/components/parameters/Page"}
    Parameter:
      {name: labels, in: cookie, required: true, schema.maxItems: 1, allowEmptyValue: null,
       style: pipeDelimited, explode: false, allowReserved: true}
    Parameter at paths./jars.post.parameters.1: {content: {application/xml: {schema: {type: object}}}}
    Request Body: {content.multipart/mixed: null, required: true}
    Media Type: {schema.required: [file], encoding.file.contentType: image/png}
    Media Type at Stream:
      {itemSchema.maxLength: 1, prefixEncoding: [{contentType: text/csv}], itemEncoding: {contentType: text/csv}}
    Encoding:
      contentType: image/png
      headers: {Id: {required: true, schema: {type: string}}}
      encoding: {inner: {contentType: image/png}}
      prefixEncoding: [{contentType: image/png}]
      itemEncoding: {contentType: image/png}
    Encoding at Field: {style: pipeDelimited, explode: false, allowReserved: true}
    Responses at paths./jars.post.responses: {default: {}}
    Response: {headers: null, content: null}
    Header: {required: false, schema.type: string, style: label, explode: true}
    Header at Response.headers.Shape: {content: {application/xml: {schema: {type: object}}}}
    Discriminator at components.schemas.Pet.discriminator:
      {propertyName: sort, mapping: {pup: "#/components/schemas/Dog"}, defaultMapping: null}
    XML: {name: tops, namespace: "urn:a", prefix: a, attribute: true, wrapped: false, nodeType: none}
    Security Scheme: {type: mutualTLS, name: Other, in: query}
    Security Scheme at components.securitySchemes.http: {scheme: basic}
    Security Scheme at components.securitySchemes.connect: {openIdConnectUrl: /b}
    Security Scheme at components.securitySchemes.oauth: {flows.implicit: null, oauth2MetadataUrl: /b}
    OAuth Flows: {implicit: null, password: null, clientCredentials: null, authorizationCode: null, deviceAuthorization: null}
    OAuth Flow: {authorizationUrl: /b, tokenUrl: /b, refreshUrl: /b}
    OAuth Flow at OAuth Flows.deviceAuthorization: {deviceAuthorizationUrl: /b}

"2":
  places:
    OpenAPI: ""
    Path Item: paths./jars
    Operation: paths./jars.post
    Parameter: paths./jars.post.parameters.0
    Items: paths./jars.post.parameters.0.items
    Response: responses.Jar
    Header: responses.Jar.headers.Lids
    Schema: definitions.Jar
    XML: definitions.Jar.properties.lids.xml
    Security Scheme: securityDefinitions.key
  document:
    swagger: "2.0"
    info: {title: t, version: "1"}
    host: x.example
    basePath: /v1
    schemes: [https]
    consumes: [application/json]
    produces: [application/xml]
    security: [{key: []}, {oauth: []}]
    x-items: {Lids: {get: {}}, Other: {put: {}}}
    paths:
      /lids: {$ref: "#/x-items/Lids"}
      /jars:
        parameters: [{$ref: "#/parameters/Limit"}]
        get: {}
        put: {}
        delete: {}
        options: {}
        head: {}
        patch: {}
        post:
          parameters:
            - {name: grid, in: query, allowEmptyValue: true, type: array, items: {type: array, items: {type: string}}}
            - {name: jar, in: body, schema: {type: object}}
          responses: {"200": {$ref: "#/responses/Jar"}}
    parameters:
      Limit: {name: limit, in: query, type: integer}
      Page: {name: page, in: query, type: integer}
    responses:
      Jar:
        description: ""
        schema: {$ref: "#/definitions/Jar"}
        headers: {Lids: {type: array, items: {type: string}}}
    definitions:
      Jar: {type: object, properties: {lids: {type: array, items: {type: string}, xml: {wrapped: true}}}}
    securityDefinitions:
      key: {type: apiKey, in: header, name: Key}
      oauth: {type: oauth2, flow: accessCode, authorizationUrl: /a, tokenUrl: /t, scopes: {}}
  edits:
    OpenAPI:
      {host: y.example, basePath: /v2, schemes: [http], consumes: [text/xml], produces: [text/xml], paths./lids: null,
       definitions.Jar.type: string, parameters.Limit.required: true, responses.Jar.schema: null,
       security: [{key: []}], securityDefinitions.key.name: Other}
    Path Item: {get: null, put: null, post: null, delete: null, options: null, head: null, patch: null, parameters: null}
    Path Item at paths./lids: {$ref: "#/x-items/Other"}
    Reference at Path Item.parameters.0: {$ref: "#/parameters/Page"}
    Operation:
      {consumes: [text/xml], produces: [text/xml], parameters: null, responses.201: {description: ""},
       schemes: [http], security: [{key: []}]}
    Parameter: {name: rows, in: header, required: true, allowEmptyValue: null, collectionFormat: multi}
    Parameter at Operation.parameters.1: {schema.required: [a]}
    Items: {collectionFormat: pipes}
    Response: {schema: null, headers.Lids.items.type: integer}
    Header: {collectionFormat: tsv}
    XML: {name: tops, namespace: "urn:a", prefix: a, attribute: true, wrapped: false}
    Security Scheme: {type: basic, name: Other, in: query}
    Security Scheme at securityDefinitions.oauth: {flow: implicit, authorizationUrl: /b, tokenUrl: /b}
