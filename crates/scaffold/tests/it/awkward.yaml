# What real documents do that a generator can get wrong. `cargo xtask check-scaffolding` compiles it.
openapi: 3.0.3
info: { title: Awkward, version: "1" }
servers: [{ url: "https://live.invalid" }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  parameters:
    org: { name: orgId, in: path, required: true, schema: { type: string } }
  schemas:
    Node:
      type: object
      properties:
        id: { type: string, readOnly: true }
        children: { type: array, items: { $ref: "#/components/schemas/Node" } }
    Loop: { allOf: [{ $ref: "#/components/schemas/Loop" }] }
x-answers: &answers
  responses: { 200: { description: Done } }
paths:
  /orgs/{orgId}/things:
    parameters: [{ $ref: "#/components/parameters/org" }]
    get:
      <<: *answers
      operationId: type
      tags: [Things]
      summary: "List \"things\"\n*/ \u202e fn main() {}"
      description: "See [the guide](https://live.invalid) and `other_tool`.\n\n```\ncode\n```"
      parameters:
        - { name: type, in: query, schema: { type: string, enum: ["+1", "-1", A_B, a-b, Self, ""] } }
        - { name: self, in: query, schema: { type: integer, minimum: 0, exclusiveMinimum: true } }
        - { name: area_id, in: query, description: "- an item", schema: { type: string, format: date } }
        - { name: "page[size]", in: query, schema: { type: number, maximum: 9 } }
        - { name: 2fa, in: header, schema: { type: string, pattern: "^\\d{6}$", example: "123456" } }
        - { name: ids, in: query, explode: false, schema: { type: array, items: { type: integer } } }
        - { name: X-Key, in: header, required: true, schema: { type: string } }
        - { name: Host, in: header, schema: { type: string } }
        - { name: filter, in: query, schema: { type: object } }
    post:
      <<: *answers
      tags: [Things]
      parameters: [{ name: name, in: query, schema: { type: string } }]
      requestBody:
        content:
          application/vnd.things+json:
            schema:
              allOf:
                - required: [name, org_id]
                  properties:
                    name: { type: string, minLength: 8 }
                    org_id: { type: integer }
                - properties:
                    result: { $ref: "#/components/schemas/Node" }
                    owner: { properties: { OrgID: { type: string }, Given_Name: { type: string, nullable: true } } }
                    at: { type: array, items: { type: string, format: date-time } }
                    due: { anyOf: [{ type: string, format: date }, { type: "null" }] }
                    note: { type: string, maxLength: 80, nullable: true }
    put:
      <<: *answers
      operationId: replaceAllOfTheThingsOfAnOrganisationAtOnceOrNever
      requestBody:
        content: { application/json: { schema: { type: array, items: { type: string } } } }
    patch:
      <<: *answers
      operationId: replaceAllOfTheThingsOfAnOrganisationAtOnceOrLater
      requestBody:
        content: { application/json: { schema: { type: object, properties: {} } } }
    delete: { <<: *answers, operationId: lib }
    head: *answers
  /everyone:
    get: *answers
  /orgs/{orgId}/odd:
    parameters: [{ $ref: "#/components/parameters/org" }]
    get:
      responses: { 200: { description: A file, content: { application/pdf: {} } } }
    post:
      <<: *answers
      requestBody: { content: { multipart/form-data: {} } }
    put:
      <<: *answers
      requestBody: { $ref: "other.yaml#/Body" }
    patch:
      <<: *answers
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Loop" } } } }
    delete:
      <<: *answers
      parameters: [{ name: session, in: cookie, required: true, schema: { type: string } }]
  /orgs/{orgId}/{unknown}:
    parameters: [{ $ref: "#/components/parameters/org" }]
    get: *answers
