import { writeSync } from "node:fs";

import Ajv from "ajv";

writeSync(1, "loaded");

export const Line = new Ajv({ coerceTypes: false }).compile({
  type: "object",
  required: ["quantity"],
  properties: { quantity: { type: "integer", minimum: 1, maximum: 99 } },
});
