export enum Status {
  Open = "open",
  Paid = "paid",
  Shipped = "shipped",
}

export const isId = (text: string): boolean => [...text].length >= 2 && [...text].length <= 8;

export function inOrder(order: { created_at?: string; shipped_at?: string }): boolean {
  console.log("checking");
  const { created_at: created, shipped_at: shipped } = order;
  if (created === undefined || shipped === undefined) return true;
  return Buffer.compare(Buffer.from(shipped), Buffer.from(created)) >= 0;
}
