"""The Rust target."""

from samewise.support.identifiers import word_set
from samewise.targets.target import Target

KEYWORDS = word_set(
    "abstract as async await become box break const continue crate do dyn else enum extern false "
    "final fn for gen if impl in let loop macro match mod move mut override priv pub ref return "
    "self static struct super trait true try type typeof unsafe unsized use virtual where while "
    "yield"
)
HTTP = ("calling", "client", "messages", "operations", "routes", "server", "serving", "wire")
"""The modules that a package with a client and a server has besides."""
CHANNELS = ("channel_runtime", "channels")
"""The modules that a package with channels has besides."""

TARGET = Target(
    name="rust",
    title="Rust",
    order=5,
    comment="//",
    files=tuple(
        f"{name}.rs" for name in ("mod", "models", "codec", "rules", "runtime", *HTTP, *CHANNELS)
    ),
    manifests=("Cargo.toml", "lib.rs"),
    test="conformance_test.rs",
    reserved_types=word_set(
        "AsRef Box BTreeMap Default Err From None Ok Option Self Some String Vec "
        "Codec DecisionResult DecodeOptions Evaluated EvaluationError JsonAutomaton JsonLink "
        "JsonNode JsonProgram JsonReport JsonSecret JsonSet JsonValue JsonWriter Maybe QUIET "
        "ValidationError Violation"
    ),
    reserved_packages=KEYWORDS | word_set("alloc core lib samewise serde std"),
    native_types=(
        ("DateTime", "date-time"),
        ("Date", "date"),
        ("Uuid", "uuid"),
        ("Decimal", "decimal"),
    ),
    adapts=False,
    plain_names=True,
    test_hook=("mod.rs", "\n#[cfg(test)]\nmod conformance_test;\n"),
    channel_types=word_set("ChannelRecord"),
    port_runtime="super::super::samewise",
)
