// Stands in for the types of the client, and of Node.
declare const console: { log(...parts: unknown[]): void };
declare class Buffer extends Uint8Array {
  static from(data: unknown): Buffer;
}

declare module "kafkajs" {
  interface KafkaMessage {
    key: Buffer | null;
    value: Buffer | null;
    headers?: { [key: string]: Buffer | string | (Buffer | string)[] | undefined };
  }
  interface Producer {
    send(record: { topic: string; messages: KafkaMessage[] }): Promise<unknown>;
  }
}
