// Prints, for each file, the document as @asyncapi/parser has it: references followed and traits
// merged. A schema is cut off below the depth that the first argument gives, since it may be circular.
const { Parser, fromFile } = require("@asyncapi/parser");

const [depth, ...files] = process.argv.slice(2);

function cut(value, left) {
  if (value === null || typeof value !== "object") return value;
  if (left === 0) return null;
  if (Array.isArray(value)) return value.map((item) => cut(item, left - 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cut(item, left - 1)]));
}

function message(model) {
  const unwrapped = (json) => (json?.schemaFormat ? json.schema : json);
  const schema = (part) => cut(unwrapped(part?.json()) ?? null, Number(depth));
  return {
    content_type: model.contentType() ?? "",
    correlation_id: model.correlationId()?.location() ?? "",
    payload: schema(model.payload()),
    headers: schema(model.headers()),
  };
}

function channel(model) {
  const operations = model.operations().all();
  return {
    address: model.address() ?? null,
    messages: model.messages().all().map(message),
    operations: operations.map((each) => [each.action(), each.messages().all().map(message)]),
  };
}

(async () => {
  // The corpus has documents with faults, which are read all the same.
  const options = { parseSchemas: false, validateOptions: { allowedSeverity: { error: true } } };
  const parser = new Parser({ ruleset: { core: false, recommended: false } });
  for (const file of files) {
    const { document } = await fromFile(parser, file).parse(options);
    const channels = document?.channels().all() ?? null;
    console.log(JSON.stringify(channels && channels.map((each) => [each.id(), channel(each)])));
  }
})();
