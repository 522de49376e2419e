// Compiles only if a codec has the types that the specification and react-hook-form ask for.
import { standardSchemaResolver } from "@hookform/resolvers/standard-schema";
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Resolver } from "react-hook-form";
import { type Payment, type PaymentRequest, PaymentRequestCodec, PaymentResponseCodec } from "./contracts/freight/index.js";
import { type Vault, VaultResponseCodec } from "./contracts/vault/index.js";

export const standard: StandardSchemaV1<PaymentRequest> & StandardJSONSchemaV1<PaymentRequest> = PaymentRequestCodec;
export const resolver: Resolver<PaymentRequest, unknown, PaymentRequest> = standardSchemaResolver(PaymentRequestCodec);
export const answer = (payment: Payment): string => PaymentResponseCodec.encode(payment);
export const answerVault = (vault: Vault): string => VaultResponseCodec.encode(vault);

// @ts-expect-error A response has no card code.
export const code = (sent: StandardSchemaV1.InferOutput<typeof PaymentResponseCodec>): unknown => sent.method.type === "card" && sent.method.cvc;
