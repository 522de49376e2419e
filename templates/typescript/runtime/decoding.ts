import { Findings, MAX_ERRORS } from "./findings.js";
import type { Fit, Fitting } from "./fitting.js";
import { type Check, forget, Report } from "./report.js";
import { parse } from "./text.js";
import type { Holdings } from "./writer.js";

// @helper Judge
/**
 * The parts of a codec that decode. They are apart from it so that a bundler can drop the rest.
 * `always` says that every document needs fitting, for its bigints, invariants or `holdings`.
 */
export type Judge = readonly [check: Check, fit?: Fit | undefined, always?: boolean, holdings?: Holdings];

// @helper Given
/** A value that came in place of text. It is written as JSON, and that is read. */
export interface Given {
  readonly value: unknown;
  readonly listsMembers: boolean;
  /** Adds the flaws of a model that has wide numbers, which only the given value shows. */
  readonly vet: ((model: unknown, given: unknown, f: Fitting) => void) | undefined;
}

// @helper decodeBy
/** The model of a document, or a ValidationError from the first stage that refuses it. */
export function decodeBy(
  judge: Judge,
  text: string | Uint8Array,
  defaults = false,
  maxBytes: number = Infinity,
  maxErrors: number = MAX_ERRORS,
  given?: Given,
): unknown {
  const { 0: check, 1: fit, 2: always, 3: holdings } = judge; // An array pattern would run an iterator.
  forget(text.length);
  try {
    // Invariants judge the document as it was written, so defaults take a second pass.
    for (let fills = false; ; fills = true) {
      const { value, wide, spellings } = parse(text, maxBytes, holdings?.decimals, always);
      if (!fills && !check(value)) {
        const findings = new Findings(maxErrors, given?.listsMembers);
        check(value, new Report(findings));
        throw findings.refusal();
      }
      if (!(wide || always || defaults)) return value;
      const thorough = wide || fills;
      const fitting: Fitting = { steps: [], holder: undefined, spellings, source: given?.value, maxErrors, defaults: fills, thorough };
      const model = fit && (thorough || always) ? fit(value, fitting) : value;
      if (fills) return model;
      if (wide) given?.vet?.(model, given.value, fitting);
      const flaws = fitting.wide ?? fitting.broken;
      if (flaws) throw flaws.refusal();
      if (!(defaults && fit)) return model;
      given = undefined;
    }
  } finally {
    forget();
  }
}
