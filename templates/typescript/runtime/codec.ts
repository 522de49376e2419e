import { decodeBy, type Judge } from "./decoding.js";
import { Findings, MAX_ERRORS } from "./findings.js";
import type { Fit } from "./fitting.js";
import { jsonSchemaOf, type JsonSchemaSource } from "./json-schema.js";
import { refusalOfStandIns, refuseRoundedIds, sameTypes, withTrustedNumbers } from "./parsed.js";
import type { Check } from "./report.js";
import { issuesOf, type StandardProps } from "./standard.js";
import { MAX_BYTES, parse } from "./text.js";
import { type JsonValue, ValidationError, type Violation } from "./values.js";
import { type Holdings, write } from "./writer.js";

// @helper DecodeOptions
export interface DecodeOptions {
  /** Give absent members the schema's defaults. */
  readonly defaults?: boolean;
  /** The limit on the document's size in UTF-8. Default: 64 MiB. */
  readonly maxBytes?: number;
  /** How many errors a refusal gathers, causes counted. Default: 100. */
  readonly maxErrors?: number;
}

// @helper Codec
/** Decodes, encodes and validates one type. It is a Standard Schema too. */
export interface Codec<T> {
  /** The model of a JSON document, or a ValidationError with its faults. */
  decode(text: string | Uint8Array, options?: DecodeOptions): T;
  /** JSON text, without the writeOnly members of a response. It does not validate, but refuses what JSON cannot hold. */
  encode(value: T): string;
  /** As `decode`, from parsed JSON, which is left as it is. It refuses a number that may have been rounded. */
  fromValue(value: unknown, options?: DecodeOptions): T;
  /** As `encode`, to plain JSON values. A bigint or a Decimal stands where `fromValue` would not trust a number. */
  toValue(value: T): JsonValue;
  /** What is wrong with a model built in code; nothing if it is valid. */
  validate(value: T): readonly Violation[];
  /** Whether the value is a valid model as it stands, with a bigint or a decimal wherever one is due. */
  is(value: unknown): value is T;
  readonly "~standard": StandardProps<T>;
}

// @helper codec
/** The arguments after `schema` are those of a Judge. */
export function codec<T>(schema: JsonSchemaSource, check: Check, fit?: Fit, always = false, holdings: Holdings = {}): Codec<T> {
  const judge: Judge = [check, fit, always, holdings];
  function readValue(value: unknown, role: "parsed" | "model" | "form", options?: DecodeOptions): T {
    const [maxBytes, maxErrors] = [options?.maxBytes ?? Infinity, options?.maxErrors ?? MAX_ERRORS];
    const listsMembers = role === "form";
    const unwritable = new Findings(maxErrors, listsMembers);
    const text = write(value, holdings, unwritable);
    if (unwritable.found.length > 0) throw refusalOfStandIns(unwritable, check, parse(text, maxBytes, holdings.decimals).value);
    // A model's doubles are what they are, where a parser's may have been rounded.
    const vet = role === "model" ? undefined : refuseRoundedIds;
    return decodeBy(judge, text, options?.defaults, maxBytes, maxErrors, { value, listsMembers, vet }) as T;
  }
  function attempt(value: unknown, role: "model" | "form", options?: DecodeOptions): { value: T } | ValidationError {
    try {
      return { value: readValue(value, role, options) };
    } catch (error) {
      if (error instanceof ValidationError) return error;
      throw error;
    }
  }
  function encode(model: T): string {
    if (!holdings.withhold) return write(model, holdings);
    try {
      return write(holdings.withhold(model), holdings);
    } catch (error) {
      write(model, holdings); // If the model holds itself, or what JSON cannot, this says where.
      throw error;
    }
  }
  return {
    decode: (text, options) => decodeBy(judge, text, options?.defaults, options?.maxBytes ?? MAX_BYTES, options?.maxErrors ?? MAX_ERRORS) as T,
    encode,
    fromValue: (value, options) => readValue(value, "parsed", options),
    toValue(model) {
      const { value, wide } = parse(encode(model), Infinity);
      return (wide || holdings.decimals ? withTrustedNumbers(value, model) : value) as JsonValue;
    },
    validate(value) {
      const result = attempt(value, "model");
      return result instanceof ValidationError ? result.errors : [];
    },
    is(value): value is T {
      const result = attempt(value, "model");
      return !(result instanceof ValidationError) && sameTypes(result.value, value);
    },
    "~standard": {
      version: 1,
      vendor: "samewise",
      validate(value) {
        const result = attempt(value, "form", { maxErrors: Infinity });
        return result instanceof ValidationError ? { issues: issuesOf(result, value) } : result;
      },
      jsonSchema: {
        input: ({ target }) => jsonSchemaOf(schema, target, false),
        output: ({ target }) => jsonSchemaOf(schema, target, holdings.withhold !== undefined),
      },
    },
  };
}
