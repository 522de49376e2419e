"""Statuses, media types, bodies and callbacks. The expected answers are model-labelled."""

import pytest

from api_builders import (
    COUNT,
    EMPTY,
    FORM,
    JAR,
    JSON,
    LIST,
    MULTIPART,
    SHORT,
    TEXT,
    api,
    assert_breaks,
    body,
    diff,
    gives,
    hook,
    record,
    sends,
    swagger,
)

XML, LINES, EVENTS = "application/xml", "application/jsonl", "text/event-stream"
FILE = {"type": "string", "format": "binary"}
WORD, NUMBER = body(TEXT), body(COUNT)
REMOVED, ENCODING = "media-type-removed", "encoding-changed"


def content(*pairs):
    listed = zip(pairs[::2], pairs[1::2], strict=True)
    return EMPTY | {"content": {media: {"schema": schema} for media, schema in listed}}


def takes(*pairs, make=api):
    return make(requestBody=content(*pairs))


def offers(*pairs):
    return gives(_200=content(*pairs))


def streams(media=LINES, **fields):
    return gives(_200=EMPTY | {"content": {media: fields}})


def form(member, media=MULTIPART, **encoding):
    fields = {"schema": record(a=member), "encoding": {"a": encoding} if encoding else {}}
    return api(requestBody={"content": {media: fields}})


def form_data(consumes=(), **field):
    return swagger(consumes=[*consumes], parameters=[{"name": "a", "in": "formData", **field}])


def event(data):
    inner = TEXT | {"contentMediaType": JSON, "contentSchema": data}
    return streams(EVENTS, itemSchema=record("data", data=inner))


def xml(media=XML, **members):
    return api(jar=record(**members), responses={"200": body(JAR, media)})


def named(name):
    reference = {"$ref": f"#/components/schemas/{name}"}
    top = {"components": {"schemas": {name: record(a=TEXT)}}}
    return api(top=top, responses={"200": body(reference, XML)})


def calling(name="done", url="{$request.query.to}", schema=TEXT):
    return api(callbacks={name: {url: {"post": {"requestBody": body(schema)}}}})


def sharing(*paths):
    callback = {"{$url}": {"post": {"responses": {"204": EMPTY}}}}
    document = api(top={"components": {"callbacks": {"done": callback}}})
    reference = {"callbacks": {"done": {"$ref": "#/components/callbacks/done"}}}
    return document | {"paths": {p: {"get": reference if p in paths else {}} for p in ("/a", "/b")}}


def answered(*statuses):
    return hook(responses=dict.fromkeys(statuses, EMPTY))


PAIRS = {
    "a success status comes": (gives(_200=WORD), gives(_200=WORD, _202=WORD), "status-added"),
    "a success range comes": (gives(_200=WORD), gives(_200=WORD, _2XX=WORD), "status-added"),
    "a range is split": (gives(_2XX=WORD), gives(_200=WORD, _201=WORD), None),
    "a status leaves its range": (gives(_4XX=WORD), gives(_4XX=WORD, _404=NUMBER), "type-widened"),
    "a range leaves the default": (gives(default=WORD), gives(_4xx=NUMBER), "type-widened"),
    "the range outranks the default": (
        gives(_4XX=WORD, default=NUMBER),
        gives(_404=WORD, _4XX=WORD, default=NUMBER),
        None,
    ),
    "a status falls to the default": (
        gives(_404=WORD, default=NUMBER),
        gives(default=NUMBER),
        "type-widened",
    ),
    "a lone default becomes a 200": (gives(default=WORD), gives(_200=WORD), None),
    "a 200 becomes the default": (gives(_200=WORD), gives(default=WORD), None),
    "a default comes": (gives(_200=WORD), gives(_200=WORD, default=NUMBER), None),
    "a response loses its body": (gives(_200=WORD), gives(_200=EMPTY), REMOVED),
    "a response gains a body": (gives(_200=EMPTY), gives(_200=WORD), None),
    "a response type comes": (offers(JSON, TEXT), offers(XML, COUNT, JSON, TEXT), None),
    "a response range narrows": (offers("*/*", TEXT), offers(JSON, TEXT), None),
    "a response type leaves its range": (
        offers("text/*", SHORT),
        offers("text/*", SHORT, "text/csv", TEXT),
        "maxLength-widened",
    ),
    "a request range narrows": (takes("image/*", FILE), takes("image/png", FILE), REMOVED),
    "a request type widens": (takes("image/png", FILE), takes("image/*", FILE), None),
    "a request type leaves its range": (
        takes("*/*", TEXT),
        takes("*/*", TEXT, JSON, SHORT),
        "maxLength-narrowed",
    ),
    "a charset is spelled out": (
        takes(JSON, TEXT),
        takes("Application/JSON;charset=UTF-8", TEXT),
        None,
    ),
    "a request needs a version": (takes(JSON, TEXT), takes(f"{JSON}; v=2", TEXT), REMOVED),
    "a version is respelled": (takes(f"{JSON};v=2", TEXT), takes(f'{JSON}; V="2"', TEXT), None),
    "a response's version changes": (
        offers(f"{JSON};v=1", TEXT),
        offers(f"{JSON};v=2", TEXT),
        REMOVED,
    ),
    "versions change places": (
        offers(f"{JSON};v=1", TEXT, f"{JSON};v=2", COUNT),
        offers(f"{JSON};v=2", COUNT, f"{JSON};v=1", TEXT),
        None,
    ),
    "text narrows": (takes("text/plain", TEXT), takes("text/plain", SHORT), "maxLength-narrowed"),
    "a file loses its schema": (offers("image/png", FILE), streams("image/png"), None),
    "items narrow": (streams(itemSchema=TEXT), streams(itemSchema=SHORT), None),
    "items lose their schema": (streams(itemSchema=TEXT), streams(), "type-widened"),
    "an array becomes items": (streams(schema=LIST), streams(itemSchema=TEXT), None),
    "an array becomes other items": (
        streams(schema=LIST),
        streams(itemSchema=COUNT),
        "type-widened",
    ),
    "a schema of items is moved": (
        streams(schema=record(a=TEXT)),
        streams(itemSchema=record(a=TEXT)),
        None,
    ),
    "an item's member is renamed": (
        streams(itemSchema=record(a=TEXT)),
        streams(itemSchema=record(b=TEXT)),
        "key-renamed",
    ),
    "an event's data gains a member": (event(record(a=TEXT)), event(record(a=TEXT, b=COUNT)), None),
    "an event's data changes": (event(record(a=TEXT)), event(record(a=COUNT)), "type-widened"),
    "a form's default changes": (
        form(COUNT | {"default": 1}),
        form(COUNT | {"default": 2}),
        "default-changed",
    ),
    "a part's default type is spelled out": (
        form(record(b=TEXT)),
        form(record(b=TEXT), contentType=JSON),
        None,
    ),
    "a part takes more types": (
        form(FILE, contentType="image/png"),
        form(FILE, contentType="text/csv, image/*"),
        None,
    ),
    "a file must be an image": (form(FILE), form(FILE, contentType="image/png"), ENCODING),
    "a field becomes a file": (form(TEXT), form(FILE), ENCODING),
    "a list field is exploded outright": (form(LIST, FORM), form(LIST, FORM, explode=True), None),
    "a scalar field is not exploded": (form(TEXT, FORM), form(TEXT, FORM, explode=False), None),
    "an object field becomes deep": (
        form(record(b=TEXT), FORM),
        form(record(b=TEXT), FORM, style="deepObject"),
        ENCODING,
    ),
    "formData is converted": (form_data(type="string"), form(TEXT, FORM), None),
    "a file is converted": (form_data([JSON], type="file"), form(FILE), None),
    "a file is converted to 3.1": (
        form_data(type="file"),
        form({"contentMediaType": "image/png"}),
        None,
    ),
    "a csv field is converted": (form_data(**LIST), form(LIST, FORM, explode=False), None),
    "a csv field is converted wrongly": (form_data(**LIST), form(LIST, FORM), ENCODING),
    "an element's name is spelled out": (xml(a=TEXT), xml(a=TEXT | {"xml": {"name": "a"}}), None),
    "attribute is spelled anew": (
        xml(a=TEXT | {"xml": {"attribute": True}}),
        xml(a=TEXT | {"xml": {"nodeType": "attribute"}}),
        None,
    ),
    "an unwrapped list is named": (xml(a=LIST), xml(a=LIST | {"xml": {"name": "b"}}), None),
    "its items are named": (
        xml(a=LIST),
        xml(a=LIST | {"items": TEXT | {"xml": {"name": "b"}}}),
        "xml-changed",
    ),
    "xml changes in a JSON body": (
        xml(JSON, a=TEXT),
        xml(JSON, a=TEXT | {"xml": {"name": "b"}}),
        None,
    ),
    "the root element's component is renamed": (named("Pot"), named("Pan"), "xml-changed"),
    "a callback is renamed": (calling(), calling("ended"), None),
    "a callback's URL changes": (calling(), calling(url="{$request.query.b}"), "callback-moved"),
    "a callback's payload narrows": (calling(), calling(schema=SHORT), None),
    "a callback's payload widens": (calling(schema=SHORT), calling(), "maxLength-widened"),
    "a shared callback leaves one operation": (
        sharing("/a", "/b"),
        sharing("/a"),
        "operation-removed",
    ),
    "a webhook may come in another type": (
        takes(JSON, TEXT, make=hook),
        takes(JSON, TEXT, XML, TEXT, make=hook),
        "media-type-added",
    ),
    "a webhook takes another answer": (answered("200"), answered("200", "202"), None),
    "a webhook takes fewer answers": (answered("2XX"), answered("200"), "status-removed"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRS)
def test_pair(cli, name):
    assert_breaks(cli, *PAIRS[name])


def test_a_tolerant_reader_is_tolerant_of_streams_and_headers(cli):
    def version(*values):
        items = {"content": {LINES: {"itemSchema": record(a={"enum": values})}}}
        return gives(_200=EMPTY | items | {"headers": {"Lid": {"schema": {"enum": values}}}})

    assert_breaks(cli, version("a"), version("a", "b"), "enum-widened enum-widened")
    assert_breaks(cli, version("a"), version("a", "b"), None, "--reader=tolerant")
    assert_breaks(
        cli, version("a"), version("a", 1), "type-widened type-widened", "--reader=tolerant"
    )


@pytest.mark.parametrize(
    "faulty",
    [
        lambda word: sends({"$ref": f"#/{word}"}, media=XML),
        lambda word: gives(_200=EMPTY | {"headers": {"Lid": {"schema": {"type": word}}}}),
        lambda word: gives(_200=EMPTY | {"headers": {"Lid": {"$ref": f"{word}.json"}}}),
        lambda word: api(security=word),
        lambda word: api(servers=[word]),
        lambda word: form(TEXT, headers=word),
    ],
)
def test_what_cannot_be_read_stops_nothing_and_is_unproven_if_it_changes(cli, faulty):
    assert diff(cli, faulty("this"), faulty("this")).changes == []
    done = diff(cli, faulty("this"), faulty("that"))
    assert done.status == 1
    assert [(each["class"], each["id"]) for each in done.changes] == [("unproven", "not-compared")]
    generated = cli("generate", "v1.json", "--lang=go")
    assert (generated.status, "this" in generated.err) == (0, False)
