import type { Fault } from "./findings.js";
import type { JsonSchema } from "./json-schema.js";
import { type Holder, rootCauses, type ValidationError } from "./values.js";

// @helper StandardProps
/** Version 1.1 of Standard Schema, with its JSON Schema. */
export interface StandardProps<T> {
  readonly version: 1;
  readonly vendor: "samewise";
  /** As `fromValue`, with each error at its own field. */
  readonly validate: (value: unknown) => { value: T; issues?: undefined } | { issues: StandardIssue[] };
  /** The target is draft-2020-12, draft-07 or openapi-3.0. A response's output has no writeOnly members. */
  readonly jsonSchema: {
    readonly input: (options: { readonly target: string }) => JsonSchema;
    readonly output: (options: { readonly target: string }) => JsonSchema;
  };
  readonly types?: { readonly input: T; readonly output: T };
}

// @helper StandardIssue
export interface StandardIssue {
  message: string;
  /** Keys, and the indexes of items. */
  path: (string | number)[];
}

// @helper stepsOf
/** Only the value can say whether a step of a JSON Pointer is a key or an index. */
function stepsOf(path: string, value: unknown): (string | number)[] {
  return path.split("/").slice(1).map((token) => {
    const step = Array.isArray(value) ? Number(token) : token.replaceAll("~1", "/").replaceAll("~0", "~");
    value = (value as Holder | undefined)?.[step];
    return step;
  });
}

// @helper issuesOf
/** A union's error gives way to its causes, and an object's to the members that it is about. */
export function issuesOf(refused: ValidationError, value: unknown): StandardIssue[] {
  const issues = rootCauses(refused.errors).flatMap(({ path, message, members }: Fault) => {
    const steps = stepsOf(path, value);
    return members?.keys.map((key) => ({ message: members.message, path: [...steps, key] })) ?? { message, path: steps };
  });
  if (refused.truncated) issues.push({ message: "has more errors than are listed", path: [] });
  return [...new Map(issues.map((issue) => [JSON.stringify(issue), issue])).values()];
}
