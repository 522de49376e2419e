"""The Go target."""

from samewise.support.identifiers import word_set
from samewise.targets.target import Target

TARGET = Target(
    name="go",
    title="Go",
    order=2,
    comment="//",
    files=(
        *("models.go", "codec.go", "rules.go", "runtime.go"),
        *("operations.go", "routes.go", "wire.go"),
        *("client.go", "client_runtime.go", "server.go", "server_runtime.go"),
        *("channels.go", "channel_runtime.go"),
    ),
    manifests=("go.mod",),
    test="conformance_test.go",
    reserved_types=word_set(
        "Codec Decide DecodeInput EncodeOutput DecisionResult Decode DecodeOption Encode "
        "EvaluationError JSONValue Maybe NewDecimal ParseDecimal Ptr Some Validate "
        "ValidationError Violation WithDefaults WithMaxBytes WithMaxErrors"
    ),
    http_types=word_set(
        "APIClient APICredentials APIServer AuthAttempt AuthRequirement BasicCredentials "
        "CallOption ClientOptions ErrForbidden ErrNotImplemented ErrUnauthorized HTTPFile "
        "HTTPProblem HTTPRequestOf HandlerOptions ItemStream NewAPIClient NewAPIHandler "
        "NewWebhookClient NewWebhookHandler RawResponse RawResponseOf StatusError "
        "UnexpectedResponseError UnimplementedAPIServer UnimplementedWebhookServer WebhookClient "
        "WebhookServer WithContentType WithRawResponse WithRequestHeader"
    ),
    channel_types=word_set("ChannelHeader ChannelRecord ConvertHeaders HeadersFromMap"),
    reserved_packages=word_set(
        "break case chan const continue default defer else fallthrough for func go goto if "
        "import interface map package range return select struct switch type var main internal "
        "vendor testdata documentation"
    ),
    native_types=(
        ("DateTime", "date-time"),
        ("Date", "date"),
        ("UUID", "uuid"),
        ("Decimal", "decimal"),
    ),
    default=True,
)
