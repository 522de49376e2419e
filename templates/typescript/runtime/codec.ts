import { Decimal, kindOf } from "./decimal.js";
import { Findings, MAX_ERRORS } from "./findings.js";
import type { Fit, Fitting } from "./fitting.js";
import { type Check, forget, Report } from "./report.js";
import { MAX_BYTES, parse } from "./text.js";
import { type Holder, isObject, type JsonValue, rootCauses, ValidationError, type Violation } from "./values.js";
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
  /** As `decode`, from parsed JSON, which is copied and left as it is. */
  fromValue(value: unknown, options?: DecodeOptions): T;
  /** As `encode`, to plain JSON values. A decimal becomes a number where that is exact and below 2^53. */
  toValue(value: T): JsonValue;
  /** What is wrong with a model built in code; nothing if it is valid. */
  validate(value: T): readonly Violation[];
  /** Whether the value is a valid model as it stands, with a bigint or a decimal wherever one is due. */
  is(value: unknown): value is T;
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "samewise";
    readonly validate: (
      value: unknown,
    ) => { value: T; issues?: undefined } | { issues: { message: string; path: string[] }[] };
    readonly types?: { readonly input: T; readonly output: T };
  };
}

// @helper sameTypes
function sameTypes(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || a === null) return typeof a === typeof b;
  if (!Array.isArray(a) && Object.getPrototypeOf(a) !== Object.prototype) return kindOf(a) === kindOf(b);
  return Object.entries(a).every(([key, inner]) => sameTypes(inner, (b as Holder)[key]));
}

// @helper withLargeDecimals
/** Puts back each decimal that became a number past 2^53, which `fromValue` would not trust. */
function withLargeDecimals(v: unknown, model: unknown): unknown {
  if (typeof v === "number") return Math.abs(v) >= 2 ** 53 && model instanceof Decimal ? model : v;
  if (!isObject(v) && !Array.isArray(v)) return v;
  for (const [key, inner] of Object.entries(v)) (v as Holder)[key] = withLargeDecimals(inner, (model as Holder)[key]);
  return v;
}

// @helper codec
/** `always` says that every document needs fitting, for its bigints, invariants or `holdings`. */
export function codec<T>(check: Check, fit?: Fit, always = false, holdings: Holdings = {}): Codec<T> {
  function stages(text: string | Uint8Array, source: unknown, maxBytes: number, maxErrors: number, defaults: boolean): unknown {
    const { value, wide, spellings } = parse(text, maxBytes, holdings.decimals);
    if (!defaults && !check(value)) {
      const findings = new Findings(maxErrors);
      check(value, new Report(findings));
      throw findings.refusal();
    }
    if (!fit || !(wide || always || defaults)) return value;
    const fitting: Fitting = { steps: [], holder: undefined, spellings, source, maxErrors, defaults };
    const model = fit(value, fitting);
    const flaws = fitting.wide ?? fitting.broken;
    if (flaws && !defaults) throw flaws.refusal();
    return model;
  }
  function read(text: string | Uint8Array, options?: DecodeOptions, source?: unknown): T {
    try {
      // Invariants judge the document as it was written, so defaults take a second pass.
      const model = stages(text, source, options?.maxBytes ?? MAX_BYTES, options?.maxErrors ?? MAX_ERRORS, false);
      return (options?.defaults ? stages(text, source, Infinity, MAX_ERRORS, true) : model) as T;
    } finally {
      forget();
    }
  }
  function withheld(model: T): unknown {
    try {
      return holdings.withhold ? holdings.withhold(model) : model;
    } catch (error) {
      write(model, holdings); // If the model holds itself, or what JSON cannot, this says where.
      throw error;
    }
  }
  function fromValue(value: unknown, options?: DecodeOptions): T {
    return read(write(value, holdings), { maxBytes: Infinity, ...options }, value);
  }
  function attempt(value: unknown): { value: T } | ValidationError {
    try {
      return { value: fromValue(value) };
    } catch (error) {
      if (error instanceof ValidationError) return error;
      throw error;
    }
  }
  return {
    decode: (text, options) => read(text, options),
    encode: (model) => write(withheld(model), holdings),
    fromValue,
    toValue(model) {
      const { value, wide } = parse(write(withheld(model), holdings), Infinity);
      return (wide ? withLargeDecimals(value, model) : value) as JsonValue;
    },
    validate(value) {
      const result = attempt(value);
      return result instanceof ValidationError ? result.errors : [];
    },
    is(value): value is T {
      const result = attempt(value);
      return !(result instanceof ValidationError) && sameTypes(result.value, value);
    },
    "~standard": {
      version: 1,
      vendor: "samewise",
      validate(value) {
        const result = attempt(value);
        if (!(result instanceof ValidationError)) return result;
        const steps = (path: string): string[] =>
          path.split("/").slice(1).map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
        return { issues: rootCauses(result.errors).map(({ message, path }) => ({ message, path: steps(path) })) };
      },
    },
  };
}
