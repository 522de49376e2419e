"""The TypeScript target."""

from samewise.support.identifiers import word_set
from samewise.targets.target import Target

TARGET = Target(
    name="typescript",
    title="TypeScript",
    order=3,
    comment="//",
    files=(
        *("index.ts", "models.ts", "codec.ts", "rules.ts", "json-schemas.ts", "runtime.ts"),
        *("routes.ts", "client.ts", "server.ts", "http-runtime.ts"),
        *("channels.ts", "channel-runtime.ts"),
    ),
    manifests=("package.json", "tsconfig.json", "index.ts"),
    test="conformance.test.mjs",
    reserved_types=word_set(
        "Codec DecisionResult DecodeOptions EvaluationError JsonDecimal JsonValue NonArray "
        "NonObject ValidationError Violation"
    ),
    reserved_packages=word_set(
        "break case catch class const continue debugger default delete do else enum export "
        "extends false finally for function if import in instanceof new null return super "
        "switch this throw true try typeof var void while with"
    ),
    http_types=word_set(
        "HttpCallOptions HttpClient HttpClientOptions HttpContext HttpFailure HttpHandlers "
        "HttpProblem HttpServerOptions HttpUpload UnexpectedResponseError WebhookClient "
        "WebhookClientOptions WebhookHandlers WebhookServerOptions"
    ),
    channel_types=word_set("ChannelHeaders ChannelRecord"),
    native_types=(("DateString", "date"), ("UuidString", "uuid")),
    default=True,
)
