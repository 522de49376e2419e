"""Compares protocol bindings field by field. A field whose meaning is not known is `unproven`."""

from collections.abc import Hashable, Iterator
from typing import Any

from samewise.diff.changes import Change, noted
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.nodes import Place
from samewise.support.identifiers import word_set

_ROUTING = word_set(
    "amqp.is amqp.exchange.name amqp.exchange.type amqp.exchange.vhost amqp.queue.name "
    "amqp.queue.vhost amqp.contentEncoding amqp.messageType anypointmq.destination "
    "anypointmq.destinationType googlepubsub.topic googlepubsub.schemaSettings.encoding "
    "http.method ibmmq.destinationType ibmmq.queue.objectName ibmmq.topic.objectName "
    "ibmmq.topic.string jms.destination jms.destinationType kafka.schemaIdLocation "
    "kafka.schemaIdPayloadEncoding pulsar.namespace pulsar.persistence pulsar.tenant sns.name "
    "solace.msgVpn sqs.queue.name ws.method"
)
"""They say where a message goes or how it is framed, so peers with two values never meet."""
_PRIVATE = word_set(
    "amqp.ack googlepubsub.labels http.type jms.clientID kafka.clientId kafka.groupId "
    "kafka.replicas kafka.schemaRegistryVendor mqtt.cleanSession mqtt.clientId mqtt.keepAlive "
    "nats.queue pulsar.geo-replication sns.tags solace.clientName sqs.queue.tags"
)
"""They concern only the application itself, or those who run the broker."""
_RETENTIONS = word_set(
    "kafka.topicConfiguration.retention.ms kafka.topicConfiguration.retention.bytes "
    "kafka.topicConfiguration.delete.retention.ms"
)
"""They say how long a topic keeps its messages. With -1 there is no limit."""
_GROUPS = word_set(
    "amqp.exchange amqp.queue googlepubsub.schemaSettings ibmmq.queue ibmmq.topic "
    "kafka.topicConfiguration sqs.queue"
)
"""Objects whose members are fields of their own."""
_DEFAULTS = {
    "amqp.is": "routingKey",
    "amqp.exchange.vhost": "/",
    "amqp.queue.vhost": "/",
    "anypointmq.destinationType": "queue",
    "ibmmq.destinationType": "topic",
    "jms.destinationType": "queue",
}
_PROSE = word_set("description summary title example examples externalDocs")


def binding_changes(both: Both[Place], holder: str = "", *, besides: str = "") -> Iterator[Change]:
    """A change for each field that differs. Its message has no subject yet.

    `holder` says whose bindings they are, unless they are the channel's own. `besides` names a
    field that the caller compares.
    """
    before, after = dict(_fields(both.old)), dict(_fields(both.new))
    whose = f" of {holder}" if holder else ""
    for name in before | after:
        old, new = (
            fields[name].value if name in fields else _DEFAULTS.get(name)
            for fields in (before, after)
        )
        if name == besides or without_prose(old) == without_prose(new):
            continue
        place = after.get(name) or before[name]
        was, now = ("nothing" if each is None else brief(each, 80) for each in (old, new))
        words = f"changes the binding `{name}`{whose} from {was} to {now}"
        if name in _PRIVATE or (name in _RETENTIONS and _keeps_longer(old, new)):
            yield noted("binding-changed", place, words, ChangeClass.SAFE)
        elif name in _ROUTING and None not in (old, new):
            yield noted("binding-changed", place, words)
        else:
            words += ", and what that does is not compared"
            yield noted("not-compared", place, words, ChangeClass.UNPROVEN)


def _keeps_longer(old: object, new: object) -> bool:
    return new == -1 or (isinstance(old, int) and isinstance(new, int) and 0 <= old < new)


def _fields(place: Place, name: str = "") -> Iterator[tuple[str, Place]]:
    """Each field below the place, with a name such as `amqp.queue.name`."""
    if isinstance(place.value, dict) and ("." not in name or name in _GROUPS):
        for key in place.value:
            if not (key.startswith("x-") or key in ("bindingVersion", "description")):
                yield from _fields(place.get(key), f"{name}.{key}" if name else key)
    elif place.value is not None:
        yield name, place


def without_prose(value: Any, key: str = "") -> Hashable:
    """The value without its prose, as many a field holds a schema. `key` is what it lies under."""
    if key in ("const", "enum", "default") or not isinstance(value, dict | list):
        return identity(value)
    if isinstance(value, list):
        return tuple(map(without_prose, value))
    if key in ("properties", "patternProperties"):
        return frozenset((name, without_prose(inner)) for name, inner in value.items())
    return frozenset((k, without_prose(inner, k)) for k, inner in value.items() if k not in _PROSE)
