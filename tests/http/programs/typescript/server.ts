// The server that tests/http/README.md describes.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import * as api from "./freightpay/index.js";
import { listener } from "./listener.mjs";

const read = <T>(codec: api.Codec<T>, name: string): T => codec.decode(readFileSync(`${process.argv[2]}/${name}.json`));
const payment = read(api.PaymentCodec, "payment");
const problem = read(api.ProblemCodec, "problem");
const entry = read(api.LedgerEntryCodec, "entry");
const shipment = read(api.ShipmentCodec, "shipment");

/** Prints what a handler got. The last three are JSON text. */
function note(op: string, credential: string, params = "null", body = "null", file = "null"): void {
  console.log(`{"op":"${op}","credential":${JSON.stringify(credential)},"params":${params},"body":${body},"file":${file}}`);
}

async function* scans(first: number, count: number, pause: number): AsyncGenerator<api.WatchShipmentEvent> {
  try {
    for (let number = first; number < first + count; number++) {
      yield { event: "scan", id: String(number), data: { number, place: "Tromsø" } };
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  } finally {
    console.log(JSON.stringify({ ended: first }));
  }
}

const handlers: api.HttpHandlers = {
  listPayments(params, { credentials }) {
    note("listPayments", credentials.bearer, api.ListPaymentsParamsCodec.encode(params));
    return { status: 200, body: read(api.PaymentPageCodec, "payment-page") };
  },
  createPayment({ body, ...params }, { credentials }) {
    note("createPayment", credentials.bearer, api.CreatePaymentParamsCodec.encode(params), api.PaymentRequestCodec.encode(body));
    return { status: 201, header: { Location: "/payments/9007199254740993" }, body: payment };
  },
  getPayment(params, { credentials }) {
    note("getPayment", credentials.bearer, api.GetPaymentParamsCodec.encode(params));
    const id = params.path.payment_id;
    if (id === 404n) return { status: 404, body: problem };
    if (id === 500n) throw new Error("hunter2");
    return { status: 200, body: id === 600n ? { ...payment, description: "hunter2".repeat(40) } : payment };
  },
  updatePayment({ body, ...params }, { credentials }) {
    note("updatePayment", credentials.bearer, api.UpdatePaymentParamsCodec.encode(params), api.PaymentPatchCodec.encode(body));
    return { status: 200, body: payment };
  },
  createRefund({ body, ...params }, { credentials }) {
    note("createRefund", credentials.bearer, api.CreateRefundParamsCodec.encode(params), api.RefundRequestCodec.encode(body));
    const id = params.path.payment_id;
    // The cast lets through statuses that the type would refuse, for the server to catch.
    return id < 1000n ? { status: Number(id) as 400, body: problem } : { status: 201, body: read(api.RefundCodec, "refund") };
  },
  listEntries(params, { credentials }) {
    note("listEntries", credentials.bearer, api.ListEntriesParamsCodec.encode(params));
    return { status: 200, body: read(api.EntryPageCodec, "entry-page") };
  },
  postEntry({ body, ...params }, { credentials }) {
    note("postEntry", credentials.bearer, api.PostEntryParamsCodec.encode(params), api.LedgerEntryRequestCodec.encode(body));
    return { status: 201, body: entry };
  },
  exportEntries(params, { credentials }) {
    note("exportEntries", credentials.exportKey, api.ExportEntriesParamsCodec.encode(params));
    return { status: 200, body: [entry, entry] };
  },
  createShipment({ body }, { credentials }) {
    note("createShipment", credentials.bearer, undefined, api.ShipmentRequestCodec.encode(body));
    return { status: 201, body: shipment };
  },
  getShipment(params, { credentials }) {
    note("getShipment", credentials.bearer, api.GetShipmentParamsCodec.encode(params));
    return { status: 200, body: shipment };
  },
  cancelShipment(params, { credentials }) {
    note("cancelShipment", credentials.bearer, api.CancelShipmentParamsCodec.encode(params));
    return { status: 204 };
  },
  uploadDocument({ body: { file, ...fields }, ...params }, { credentials }) {
    const hex = Array.from(file.bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const upload = JSON.stringify({ filename: file.filename, content_type: file.contentType, hex });
    note("uploadDocument", credentials.bearer, api.UploadDocumentParamsCodec.encode(params), api.UploadDocumentFieldsCodec.encode(fields), upload);
    return { status: 204 };
  },
  watchShipment(params, { credentials }) {
    note("watchShipment", credentials.bearer, api.WatchShipmentParamsCodec.encode(params));
    const { first, count, pause_ms } = params.query;
    return { status: 200, body: scans(first, count, pause_ms) };
  },
};

const server = createServer(listener(api.httpServer(handlers)));
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
