"""The classes of change that `diff` tells apart, in the order that it lists them."""

from enum import StrEnum

from samewise.support.identifiers import word_set


class ChangeClass(StrEnum):
    """What a change does to documents, or to programs."""

    REFUSES = "refuses"
    DECISION = "decision"
    UNPROVEN = "unproven"
    ADMITS = "admits"
    API = "api"
    SAFE = "safe"


BREAKING = (ChangeClass.REFUSES, ChangeClass.DECISION, ChangeClass.UNPROVEN)

_BY_KEYWORD = word_set(
    "type enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength "
    "maxLength pattern format minItems maxItems uniqueItems contains minProperties maxProperties "
    "required dependencies dependentRequired propertyNames unevaluatedItems unevaluatedProperties "
    "anyOf oneOf not if schema width precision invariant"
)
IDS = word_set(
    "value-forbidden value-allowed invariant-renamed decision-case-changed decision-output-changed "
    "decision-rewritten decision-added decision-removed signature-changed type-added type-removed "
    "type-renamed type-retyped codec-removed member-added member-removed member-renamed "
    "member-retyped member-required default-changed extras-retyped constant-added constant-removed "
    "constant-renamed contract-added contract-removed package-renamed equivalent operation-added "
    "operation-removed status-added status-removed media-type-removed header-optional "
    "body-required body-optional parameter-renamed parameter-removed parameter-moved "
    "parameter-restyled header-required header-restyled media-type-added encoding-changed "
    "xml-changed security-changed server-removed callback-moved key-renamed content-changed "
    "not-compared channel-added channel-removed channel-renamed address-changed action-changed "
    "parameter-narrowed parameter-widened message-added message-removed message-renamed "
    "content-type-changed correlation-id-changed reply-added reply-removed reply-moved "
    "binding-changed"
) | {f"{keyword}-{way}" for keyword in _BY_KEYWORD for way in ("narrowed", "widened")}
"""Every change's id is one of these."""
