import { Findings, MAX_ERRORS } from "./findings.js";
import type { Fit, Fitting } from "./fitting.js";
import { jsonSchemaOf, type JsonSchemaSource } from "./json-schema.js";
import { addBesideStandIns, type Given, refuseRoundedIds, sameTypes, withTrustedNumbers } from "./parsed.js";
import { type Check, forget, Report } from "./report.js";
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
/** `always` says that every document needs fitting, for its bigints, invariants or `holdings`. */
export function codec<T>(schema: JsonSchemaSource, check: Check, fit?: Fit, always = false, holdings: Holdings = {}): Codec<T> {
  function stages(text: string | Uint8Array, given: Given | undefined, maxBytes: number, maxErrors: number, defaults: boolean): unknown {
    const { value, wide, spellings } = parse(text, maxBytes, holdings.decimals);
    const unwritable = given?.unwritable.found.length ? given.unwritable : undefined;
    if (!defaults && (unwritable || !check(value))) {
      const findings = new Findings(maxErrors, given?.unwritable.listsMembers);
      check(value, new Report(findings));
      if (unwritable) addBesideStandIns(unwritable, findings);
      throw (unwritable ?? findings).refusal();
    }
    if (!(wide || always || defaults)) return value;
    const fitting: Fitting = { steps: [], holder: undefined, spellings, source: given?.value, maxErrors, defaults };
    const model = fit ? fit(value, fitting) : value;
    if (defaults) return model;
    if (wide && given && !given.isModel) refuseRoundedIds(model, given.value, fitting);
    const flaws = fitting.wide ?? fitting.broken;
    if (flaws) throw flaws.refusal();
    return model;
  }
  function read(text: string | Uint8Array, options?: DecodeOptions, given?: Given): T {
    try {
      // Invariants judge the document as it was written, so defaults take a second pass.
      const model = stages(text, given, options?.maxBytes ?? MAX_BYTES, options?.maxErrors ?? MAX_ERRORS, false);
      return (options?.defaults ? stages(text, undefined, Infinity, MAX_ERRORS, true) : model) as T;
    } finally {
      forget();
    }
  }
  function readValue(value: unknown, role: "parsed" | "model" | "form", options?: DecodeOptions): T {
    const unwritable = new Findings(options?.maxErrors ?? MAX_ERRORS, role === "form");
    const given = { value, unwritable, isModel: role === "model" };
    return read(write(value, holdings, unwritable), { maxBytes: Infinity, ...options }, given);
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
    decode: (text, options) => read(text, options),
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
