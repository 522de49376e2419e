// The client that tests/http/README.md describes.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import * as api from "./freightpay/index.js";

const ID = "3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b";
const read = <T>(codec: api.Codec<T>, name: string): T => codec.decode(readFileSync(`${process.argv[2]}/${name}.json`));

/** The members of what is printed, each as JSON text. */
type Outcome = { [member: string]: string };

const bodyOf = <T>(codec: api.Codec<T>, body: T): Outcome => ({ body: codec.encode(body) });

async function itemsOf<T>(codec: api.Codec<T>, stream: AsyncIterable<T>, client: api.HttpClient, most = Infinity): Promise<Outcome> {
  const items: string[] = [];
  let failure: Outcome = {};
  try {
    for await (const item of stream) if (items.push(codec.encode(item)) === most) break;
  } catch (error) {
    failure = failureOf(error, client);
  }
  return { items: `[${items.join()}]`, ...failure };
}

async function call(client: api.HttpClient, operation: string, n: bigint): Promise<Outcome> {
  const [payment, account, shipment] = [{ payment_id: n }, { account_id: n }, { shipment_id: ID } as const];
  switch (operation) {
    case "listPayments": {
      // A Date that is made with `new` would be written with its milliseconds.
      const { created } = api.ListPaymentsParamsCodec.fromValue({ query: { created: { gte: "2026-01-01T00:00:00Z" } } }).query ?? {};
      const page = await api.listPayments(client, { query: { limit: Number(n), cursor: "a b+c/é&=", status: ["pending", "failed"], created } });
      return bodyOf(api.PaymentPageResponseCodec, page);
    }
    case "createPayment": {
      const reply = await api.createPaymentReply(client, { header: { "Idempotency-Key": ID }, body: read(api.PaymentRequestCodec, "new-payment") });
      return { ...bodyOf(api.PaymentResponseCodec, reply.body), location: JSON.stringify(reply.header.Location) };
    }
    case "getPayment":
      return bodyOf(api.PaymentResponseCodec, await api.getPayment(client, { path: payment }));
    case "updatePayment":
      return bodyOf(api.PaymentResponseCodec, await api.updatePayment(client, { path: payment, body: read(api.PaymentPatchCodec, "payment-patch") }));
    case "createRefund":
      return bodyOf(api.RefundCodec, await api.createRefund(client, { path: payment, body: read(api.RefundCodec, "refund") }));
    case "listEntries":
      return bodyOf(api.EntryPageCodec, await api.listEntries(client, { path: account, query: { ids: [1n, 9007199254740993n], min_amount: 0.5 } }));
    case "postEntry":
      return bodyOf(api.LedgerEntryCodec, await api.postEntry(client, { path: account, body: read(api.LedgerEntryCodec, "entry") }));
    case "exportEntries":
      return itemsOf(api.LedgerEntryCodec, await api.exportEntries(client, { path: account }), client);
    case "createShipment":
      return bodyOf(api.ShipmentCodec, await api.createShipment(client, { body: read(api.ShipmentCodec, "shipment") }));
    case "getShipment":
      return bodyOf(api.ShipmentCodec, await api.getShipment(client, { path: shipment }));
    case "cancelShipment":
      await api.cancelShipment(client, { path: shipment });
      return {};
    case "uploadDocument": {
      const file = { bytes: Uint8Array.from({ length: 256 }, (_, byte) => byte), filename: "bill é.pdf", contentType: "application/pdf" };
      await api.uploadDocument(client, { path: shipment, body: { title: 'Tromsø "bill"', file } });
      return {};
    }
    case "watchShipment":
      return itemsOf(api.WatchShipmentEventCodec, await api.watchShipment(client, { path: shipment, query: { first: Number(n) } }), client, 5);
    default:
      throw new Error(`unknown operation ${operation}`);
  }
}

function failureOf(error: unknown, client: api.HttpClient): Outcome {
  const text = [String(error), inspect(error), JSON.stringify(error), inspect(client), JSON.stringify(client)].join("\n");
  const outcome = (members: object): Outcome => Object.fromEntries(Object.entries({ ...members, text }).map(([key, it]) => [key, JSON.stringify(it)]));
  const listed = (errors: readonly api.Violation[]): string[][] => errors.map(({ path, keyword }) => [path, keyword]);
  if (api.isGetPaymentFailure(error) || api.isCreateRefundFailure(error) || api.isCancelShipmentFailure(error) || api.isCreatePaymentFailure(error)) {
    return { ...outcome({ error: "declared", status: error.status }), ...bodyOf(api.ProblemCodec, error.body) };
  }
  if (error instanceof api.HttpFailure) {
    return { ...outcome({ error: "declared", status: error.status }), ...bodyOf(api.ProblemCodec, api.ProblemCodec.fromValue(error.body)) };
  }
  if (error instanceof api.UnexpectedResponseError) {
    return outcome({ error: "unexpected", status: error.status, raw: new TextDecoder().decode(error.raw.bytes), violations: listed(error.errors) });
  }
  return outcome(error instanceof api.ValidationError ? { error: "invalid", violations: listed(error.errors) } : { error: "other" });
}

for await (const line of createInterface({ input: process.stdin })) {
  const [operation, baseUrl, n, timeoutMs, maxBytes] = line.split(" ");
  const client = new api.HttpClient({
    baseUrl,
    credentials: { bearer: "tok-s3cret", exportKey: async () => "key/s3cret" },
    headers: { "X-Tenant": "acme" },
    timeoutMs: Number(timeoutMs) || undefined,
    maxBytes: Number(maxBytes) || undefined,
  });
  const outcome = await call(client, operation, BigInt(n)).catch((error) => failureOf(error, client));
  console.log(`{${Object.entries(outcome).map(([key, json]) => `"${key}":${json}`).join()}}`);
}
