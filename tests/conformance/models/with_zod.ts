import { z } from "zod";

import { inOrder, isId, Status } from "./shared";

const Line = z.looseObject({ quantity: z.number().int().min(1).max(99) });
const Card = z.looseObject({ method: z.literal("card"), last4: z.string().regex(/^[0-9]{4}$/) });
const Cash = z.looseObject({ method: z.literal("cash") });

export const Order = z
  .looseObject({
    id: z.string().refine(isId),
    status: z.enum(Status).optional(),
    note: z.string().optional(),
    lines: z.array(Line).min(1),
    payment: z.discriminatedUnion("method", [Card, Cash]),
    created_at: z.string().optional(),
    shipped_at: z.string().optional(),
  })
  .refine(inOrder);
