// The little of Node.js that the programs use, so that they need no package of typings.

declare const process: { argv: string[]; stdin: unknown };

declare module "node:fs" {
  export function readFileSync(path: string): Uint8Array;
}

declare module "node:http" {
  export function createServer(listener: unknown): { listen(port: number, host: string, then: () => void): void; address(): { port: number } };
}

declare module "node:readline" {
  export function createInterface(options: { input: unknown }): AsyncIterable<string>;
}

declare module "node:util" {
  export function inspect(value: unknown): string;
}

declare module "*listener.mjs" {
  export function listener(app: (request: Request) => Promise<Response>): unknown;
}
