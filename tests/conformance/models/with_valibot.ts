import * as v from "valibot";

import { inOrder, isId, Status } from "./shared.js";

const Line = v.object({ quantity: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(99)) });
const Card = v.object({ method: v.literal("card"), last4: v.pipe(v.string(), v.regex(/^[0-9]{4}$/)) });
const Cash = v.object({ method: v.literal("cash") });

export const Order = v.pipe(
  v.object({
    id: v.pipe(v.string(), v.check(isId)),
    status: v.optional(v.enum(Status)),
    note: v.optional(v.string()),
    lines: v.pipe(v.array(Line), v.minLength(1)),
    payment: v.variant("method", [Card, Cash]),
    created_at: v.optional(v.string()),
    shipped_at: v.optional(v.string()),
  }),
  v.check((order) => inOrder(order)),
);
