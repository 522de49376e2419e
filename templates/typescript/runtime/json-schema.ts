import { isObject } from "./values.js";

// @helper JsonSchemaSource
/** Gives a type's name, its JSON Schema 2020-12 as text, and the sources of the types that it refers to. */
export type JsonSchemaSource = () => [name: string, json: string, ...references: JsonSchemaSource[]];

// @helper JsonSchema
export type JsonSchema = { [keyword: string]: unknown };

// @helper jsonSchemaOf
/** A schema that stands alone. It throws if the target is unknown, or cannot say what the schema does. */
export function jsonSchemaOf(source: JsonSchemaSource, target: string, isWithheld: boolean): JsonSchema {
  const types = new Map<unknown, JsonSchema>();
  const sources = new Set([source]);
  for (const each of sources) {
    const [name, json, ...references] = each();
    types.set(`#/$defs/${name}`, JSON.parse(json) as JsonSchema);
    for (const reference of references) sources.add(reference);
  }
  if (isWithheld) dropWriteOnly(types);
  let root: unknown = `#/$defs/${source()[0]}`;
  // Tools that take an object's schema look for its `type` at the top.
  while (Object.keys(types.get(root) ?? {}).join() === "$ref") root = types.get(root)?.["$ref"];
  if (target === "openapi-3.0") return inlined(types, [root], { copies: 0 });
  if (target === "draft-2020-12") {
    return { $schema: "https://json-schema.org/draft/2020-12/schema", ...withDefinitions(types, root, "$defs") };
  }
  if (target !== "draft-07") throw new Error(`the target ${target} is not supported; use draft-2020-12, draft-07 or openapi-3.0`);
  return { $schema: "http://json-schema.org/draft-07/schema#", ...withDefinitions(types, root, "definitions", toDraft07) };
}

// @helper SchemasByRef
type SchemasByRef = Map<unknown, JsonSchema>;

// @helper subschemas
/** The schema and every schema within it, the innermost first. */
function subschemas(schema: unknown): JsonSchema[] {
  if (!isObject(schema)) return [];
  const inner = Object.entries(schema).flatMap(([keyword, value]): unknown[] => {
    if (/^(properties|patternProperties|dependentSchemas|allOf|anyOf|oneOf|prefixItems)$/.test(keyword)) return Object.values(value as object);
    return /^(additionalProperties|unevaluated.*|propertyNames|items|contains|not|if|then|else)$/.test(keyword) ? [value] : [];
  });
  return [...inner.flatMap(subschemas), schema];
}

// @helper dropWriteOnly
function dropWriteOnly(types: SchemasByRef): void {
  const isWriteOnly = (schema: unknown): boolean =>
    isObject(schema) && (schema["writeOnly"] === true || [types.get(schema["$ref"]), schema["allOf"]].flat().some(isWriteOnly));
  for (const { properties } of [...types.values()].flatMap(subschemas)) {
    if (isObject(properties)) for (const key of Object.keys(properties)) if (isWriteOnly(properties[key])) delete properties[key];
  }
}

// @helper withDefinitions
/** The root's schema, with those that it refers to under `home`. */
function withDefinitions(types: SchemasByRef, root: unknown, home: string, convert?: (schema: JsonSchema) => void): JsonSchema {
  const nameOf = (ref: unknown): string => String(ref).slice("#/$defs/".length);
  const refs = new Set([root]);
  for (const each of refs) {
    for (const schema of subschemas(types.get(each))) {
      const ref = schema["$ref"];
      if (ref) {
        refs.add(ref);
        schema["$ref"] = ref === root ? "#" : `#/${home}/${nameOf(ref)}`;
      }
      convert?.(schema);
    }
  }
  const definitions = [...refs].slice(1).map((ref) => [nameOf(ref), types.get(ref)] as const);
  return { ...types.get(root), ...(definitions.length > 0 && { [home]: Object.fromEntries(definitions) }) };
}

// @helper inlined
/** The last type of the trail for OpenAPI 3.0, whose schemas have no place for definitions. */
function inlined(types: SchemasByRef, trail: unknown[], made: { copies: number }): JsonSchema {
  // Types that each use the next one twice would double the schema at every step.
  if (++made.copies > 10_000) throw new Error("openapi-3.0 would repeat types too often; use draft-2020-12");
  const copy = JSON.parse(JSON.stringify(types.get(trail.at(-1)))) as JsonSchema;
  for (const schema of subschemas(copy)) {
    const ref = takeKeyword(schema, "$ref");
    toOpenApi30(schema);
    if (trail.includes(ref)) throw new Error("openapi-3.0 cannot express a type that holds itself");
    if (ref) addKeywords(schema, inlined(types, [...trail, ref], made), Object.keys(schema).length > 0);
  }
  return copy;
}

// @helper takeKeyword
function takeKeyword(schema: JsonSchema, keyword: string): unknown {
  const value = schema[keyword];
  delete schema[keyword];
  return value;
}

// @helper addKeywords
/** They go under `allOf` if they must stand apart, or if the schema has one of them already. */
function addKeywords(schema: JsonSchema, more: JsonSchema, isApart = Object.keys(more).some((keyword) => keyword in schema)): void {
  Object.assign(schema, isApart ? { allOf: [more, schema["allOf"] ?? []].flat() } : more);
}

// @helper refuseKeywords
function refuseKeywords(schema: JsonSchema, target: string, unknown: RegExp): void {
  const keyword = Object.keys(schema).find((each) => unknown.test(each));
  if (keyword) throw new Error(`${target} cannot express ${keyword}; use draft-2020-12`);
}

// @helper toDraft07
function toDraft07(schema: JsonSchema): void {
  if (schema["minContains"] === 1) delete schema["minContains"];
  refuseKeywords(schema, "draft-07", /^(unevaluated|minContains|maxContains)/);
  if (schema["prefixItems"]) {
    if ("items" in schema) schema["additionalItems"] = schema["items"];
    schema["items"] = takeKeyword(schema, "prefixItems");
  }
  for (const keyword of ["dependentRequired", "dependentSchemas"]) {
    if (keyword in schema) addKeywords(schema, { dependencies: takeKeyword(schema, keyword) });
  }
  // Draft 7 ignores whatever stands beside a reference.
  if (schema["$ref"] && Object.keys(schema).length > 1) addKeywords(schema, { $ref: takeKeyword(schema, "$ref") }, true);
}

// @helper toOpenApi30
function toOpenApi30(schema: JsonSchema): void {
  refuseKeywords(schema, "openapi-3.0", /^(unevaluated|dependent|contains|if|prefixItems|patternProperties|propertyNames)/);
  if ("const" in schema) addKeywords(schema, { enum: [takeKeyword(schema, "const")] });
  for (const [keyword, bound] of [["exclusiveMinimum", "minimum"], ["exclusiveMaximum", "maximum"]] as const) {
    if (keyword in schema) addKeywords(schema, { [bound]: takeKeyword(schema, keyword), [keyword]: true });
  }
  const examples = takeKeyword(schema, "examples");
  if (Array.isArray(examples) && examples.length > 0) schema["example"] ??= examples[0];
  if (takeKeyword(schema, "contentEncoding")) schema["format"] ??= "byte";
  if (schema["items"] === false) schema["items"] = { not: {} };
  if (!schema["type"]) return;
  const types = [takeKeyword(schema, "type")].flat();
  const nullable = types.includes("null") && { nullable: true };
  const options = types.filter((type) => type !== "null").map((type) => ({ type, ...nullable }));
  // Null has no type of its own, and every array needs `items`.
  if (options.length === 0) addKeywords(schema, { type: "string", ...nullable, enum: [null] });
  else if (options.length === 1) Object.assign(schema, options[0], types.includes("array") && { items: schema["items"] ?? {} });
  else addKeywords(schema, { anyOf: options.map((option) => (option.type === "array" ? { ...option, items: {} } : option)) });
}
