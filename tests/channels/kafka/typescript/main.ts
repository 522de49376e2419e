/// <reference path="./kafkajs.d.ts" />
import { handle, publish } from "./events.js";
import { PaymentsChannel, type PaymentsMessage, ValidationError } from "./pay/index.js";

const payload = { type: "captured", id: "p1", cents: 250 } as const;
await publish({
  async send({ topic, messages }) {
    for (const message of messages) {
      console.log(topic, String(message.key));
      handle(message);
    }
  },
}, payload);
handle({ key: null, value: Buffer.from('{"type":"refunded"}') });
const refused: PaymentsMessage[] = [
  { name: "Captured", payload: { ...payload, cents: 0 }, headers: {} },
  { name: "Captured", payload, headers: {}, otherHeaders: [["attempt", Buffer.from("two")]] },
  { name: "Unknown", tag: "refunded", payload: Buffer.from('{"type":"captured"}') },
];
for (const message of refused) {
  try {
    PaymentsChannel.encode(message);
  } catch (error) {
    if (error instanceof ValidationError) console.log(`${error.errors[0]?.path}:${error.errors[0]?.keyword}`);
  }
}
