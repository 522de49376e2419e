// A program that was written against the output of commit 53f5d32.
import * as money from "./money/index.js";
import * as tabs from "./tabs/index.js";

declare const console: { log(...parts: unknown[]): void };

const tab: tabs.Tab = tabs.TabCodec.decode('{"total":{"cents":5},"state":"open","table":7}');
const total: money.Money = tab.total;
console.log(tabs.TabCodec.encode({ ...tab, total, state: tabs.TabStateValues[0] }));
try {
  money.decode('{"cents":-1}');
} catch (refusal) {
  if (refusal instanceof money.ValidationError) {
    console.log(refusal.errors[0]?.path, refusal.errors[0]?.keyword);
  }
}
