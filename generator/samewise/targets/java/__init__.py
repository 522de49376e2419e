"""The Java target."""

from samewise.support.identifiers import word_set
from samewise.targets.target import Option, Target

PREFIX, SERIALIZER = "java.prefix", "java.serializer"
KEYWORDS = word_set(
    "abstract assert boolean break byte case catch char class const continue default do double "
    "else enum extends false final finally float for goto if implements import instanceof int "
    "interface long native new null package private protected public return short static "
    "strictfp super switch synchronized this throw throws transient true try void volatile while"
)
_STEP = rf"(?!(?:{'|'.join(sorted(KEYWORDS))})\b)[a-z][a-z0-9_]*"
HTTP_CORE = word_set(
    "BasicCredential BinaryContent ItemStream RawResponse WireBodies WireCredentials WireFaults "
    "WireHeaders WireItems WireJson WireMediaType WireMessage WireMultipart WirePair WirePaths "
    "WirePlace WireReader WireRequest WireResponses WireTables WireText WireWriter"
)
HTTP_CLIENT = word_set(
    "ApiException ClientOptions ClientTransport StatusException TransportException "
    "UnexpectedResponseException WireCall WireClient WireDownload WireExchange WireItemIterator"
)
HTTP_SERVER = word_set("ApiHandler ServerExchange WireJdkExchange WireOperation WireServer")
HTTP_RUNTIME = HTTP_CORE | HTTP_CLIENT | HTTP_SERVER
"""The classes in templates/java/runtime that only clients and servers need."""
CHANNEL_RUNTIME = word_set(
    "ChannelHeader ChannelReader ChannelRecord ChannelTable ChannelText ChannelWriter"
)
"""The classes in templates/java/runtime that each package with channels has a copy of."""

TARGET = Target(
    name="java",
    title="Java",
    order=4,
    comment="//",
    files=("Codec.java", "package-info.java"),
    manifests=("pom.xml",),
    test="ConformanceTest.java",
    reserved_types=word_set(
        "ArrayList Arrays BigDecimal BigInteger Boolean Builder Collections Deprecated Double "
        "HashMap IllegalArgumentException Instant LinkedHashMap List Long Map Object Objects "
        "Optional Override Predicate String StringJoiner Supplier SuppressWarnings "
        "Codec CodecModule ConformanceTest DecisionResult DecodeOptions EvaluationException "
        "JsonArithmetic JsonCodec JsonDecimals JsonDoubles JsonEquality JsonPatterns JsonReport "
        "JsonRules JsonScanner JsonSupport JsonTape JsonTimes JsonValue JsonWriter Maybe "
        "JacksonCodec JacksonReader JacksonTypes JacksonWriter ValidationException Violation "
        "Aux Con Nul Prn"  # Windows gives no file these names.
    ),
    reserved_packages=KEYWORDS | {"java", "samewise"},
    native_types=(
        ("DateTime", "date-time"),
        ("LocalDate", "date"),
        ("Uuid", "uuid"),
        ("Bytes", "byte"),
    ),
    options=(
        Option(
            "prefix",
            ("",),
            "Give the Java package that holds the contracts' own, such as com.acme.contracts.",
            rf"(?!java\b){_STEP}(\.{_STEP})*",
        ),
        Option("serializer", ("none", "jackson", "jackson3"), "Bind the types to Jackson 2 or 3."),
    ),
    type_files=".java",
    # A union's nested records, and the classes that the codec is spread over.
    reserved_pattern=r"Of[A-Z][A-Za-z0-9]*|(?i:Codec(Checks|Constants|Entries|Readers|Rules|Types|Writers)\d*)",
    plain_names=True,
    http_types=HTTP_RUNTIME
    | word_set(
        "ApiClient ApiCredentials ApiServer AsyncApiClient AsyncWebhookClient PartialApiServer "
        "PartialWebhookServer WebhookClient WebhookServer WirePort"
    ),
    channel_types=CHANNEL_RUNTIME | {"Bytes"},
    port_runtime="samewise",
)
