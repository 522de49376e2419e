"""Pairs the media types of two bodies, and queues the schemas of each pair for comparison."""

from samewise.diff import schemas
from samewise.diff.compatibility import Both
from samewise.diff.http import styles
from samewise.diff.http.exchange import Exchange
from samewise.diff.http.parts import compare_parts
from samewise.diff.schemas import Schema
from samewise.ir.checks import Kind
from samewise.ir.media_types import MediaType
from samewise.ir.operations import Body, Media, Operation, Service


def compare_bodies(exchange: Exchange, bodies: Both[Body]) -> None:
    """For each media type of either version, compares the most specific ones that cover it."""
    before, after = bodies.old.media, bodies.new.media
    pairs: dict[tuple[str, str], Both[Media]] = {}
    for media in (*before, *after):
        if (old := _covering(media, before)) and (new := _covering(media, after)):
            pairs[old.type, new.type] = Both(old, new)
    for media in before:
        # A client that reads a range is content with any type in it, and one that writes is not.
        is_read = not exchange.old_writes and any(media.type == old for old, _ in pairs)
        if not (is_read or _covering(media, after)):
            what = exchange.statuses.old if exchange.statuses else "request"
            exchange.note("media-type-removed", media.schema, f"{what} is no longer {media.type}")
    if before and exchange.statuses is None and not exchange.old_writes:
        # The receiver of a webhook has no way to ask for a type that it knows.
        for media in (media for media in after if not _covering(media, before)):
            exchange.note("media-type-added", media.schema, f"request may be {media.type}")
    for pair in pairs.values():
        _compare_media(exchange, pair)


def _covering(media: Media, among: tuple[Media, ...]) -> Media | None:
    covers = (each for each in among if each.parsed.covers(media.parsed))
    return max(covers, key=lambda m: (m.type == media.type, m.parsed.specificity), default=None)


def _compare_media(exchange: Exchange, media: Both[Media]) -> None:
    versions, statuses = exchange.gathered.versions, exchange.statuses
    before, after = (statuses.old, statuses.new) if statuses else (None, None)
    _, old = _schema(versions.old.contract.service, exchange.was, before, media.old)
    entry, new = _schema(versions.new.contract.service, exchange.now, after, media.new)
    name, whole = entry or exchange.name(f"{exchange.label} {media.new.type}"), Both(old, new)
    parsed = max(media.old.parsed, media.new.parsed, key=lambda each: each.specificity)
    items = None
    if media.old.item_schema or media.new.item_schema:
        items = exchange.values(_compare_streams(exchange, name, media, whole))
    else:
        exchange.compare(name, _as_sent(exchange, media, whole, parsed), is_xml=parsed.is_xml)
    if media.old.parsed.has_parts and media.new.parsed.has_parts:
        compare_parts(exchange, media, exchange.values(whole), items)


def _schema(
    service: Service, operation: Operation, status: str | None, media: Media
) -> tuple[str | None, Schema]:
    """The schema of the whole body, with the name of its entry if it has one."""
    if entry := service.entries.get((operation, status, media.type)):
        return entry, schemas.of_entry(entry)
    if not media.fields:
        return None, schemas.written_at(media.schema, "response" if status else "request")
    members = {field.name: schemas.written_at(field.schema, "request") for field in media.fields}
    required = (field.name for field in media.fields if field.required)
    return None, schemas.record(members, required, operation.place.get("parameters"))


def _as_sent(
    exchange: Exchange, media: Both[Media], whole: Both[Schema], parsed: MediaType
) -> Both[Schema]:
    """The body's schemas, made strings if one is a string and the other allows anything.

    From OpenAPI 3.1 on, the schema of text or a file need not say that it is a string.
    """
    values = exchange.values(whole)
    kinds = {styles.kinds_of(values.old), styles.kinds_of(values.new)}
    is_structured = parsed.has_parts or (parsed.is_json and parsed.essence != "*/*")
    if is_structured or kinds != {Kind.STRING, ~Kind.NULL}:
        return whole
    return Both(
        schemas.as_string(whole.old, media.old.schema),
        schemas.as_string(whole.new, media.new.schema),
    )


def _compare_streams(
    exchange: Exchange, name: str, media: Both[Media], whole: Both[Schema]
) -> Both[Schema]:
    """Queues a stream's schemas for comparison, and returns those of its items."""
    values = exchange.values(whole)
    wholes, items, has_whole = [], [], False
    for own, schema, value in (
        (media.old, whole.old, values.old),
        (media.new, whole.new, values.new),
    ):
        anything = schemas.made({}, own.schema)
        item = schemas.written_at(own.item_schema, exchange.direction) if own.item_schema else None
        # Before 3.2, a stream's `schema` was the only place to describe its items.
        is_of_items = item is None and Kind.ARRAY not in styles.kinds_of(value)
        wholes.append(anything if is_of_items else schema)
        items.append(schema if is_of_items else item or anything)
        has_whole |= own.schema.value is not None and not is_of_items
    if has_whole:
        old = schemas.stream(wholes[0], items[0], media.old.schema)
        exchange.compare(name, Both(old, schemas.stream(wholes[1], items[1], media.new.schema)))
    else:
        exchange.compare(f"{name} item", Both(*items))
    return Both(*items)
