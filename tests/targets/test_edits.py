"""A model that is edited in code is written as what it now holds, or refused at the fault."""

import json
import random
from dataclasses import dataclass

import pytest

import samewise
from toolkit import run_program, write_json

SCHEMA = {
    "title": "Ticket",
    "type": "object",
    "properties": {
        "paid": {"type": "boolean"},
        "note": {"type": ["string", "null"]},
        "seat": {"anyOf": [{"type": "string"}, {"type": "integer"}]},
        "pair": {"type": "array", "prefixItems": [{"type": "string"}, {"type": "integer"}]},
        "fees": {"type": "object", "additionalProperties": {"type": "number"}},
        "at": {"type": "string", "format": "date-time"},
        "on": {"type": "string", "format": "date"},
        "id": {"type": "string", "format": "uuid"},
    },
    "if": {"required": ["paid"], "properties": {"paid": {"const": True}}},
    "then": {"properties": {"amount": {"type": "number"}}},
}
STARTS = {
    "paid": [False],
    "amount": ["tbd", 3.5],
    "note": [None, "n"],
    "seat": ["a", 7],
    "pair": [[], ["a", 1, None]],
    "fees": [{}, {"a": 0.5}],
    "at": ["2016-12-31t18:59:60.123456789-05:00", "2026-03-01T10:00:00.50+00:00"],
    "on": ["0000-02-29", "2026-03-01"],
    "id": ["6FF15865-03B9-46A1-B980-11A243AD7B4A"],
    "other": [[1, {"b": None}]],
}
GONE = object()


@dataclass
class Refused:
    path: str
    keyword: str = "type"


# The member, what it must become, and the edit in Python, Go and TypeScript where it can be made.
EDITS = [
    ("amount", 12.5, "m.amount = 12.5", "m.Amount = it.Ptr(12.5)", "m.amount = 12.5"),
    ("note", None, "m.note = None", "m.Note = it.Some[*string](nil)", "m.note = null"),
    ("note", GONE, "m.note = it.UNSET", "m.Note = it.Maybe[*string]{}", "delete m.note"),
    ("note", "x", "m.note = 'x'", 'm.Note = it.Some(it.Ptr("x"))', "m.note = 'x'"),
    ("note", Refused("/note"), None, 'm.Note = it.Maybe[*string]{Value: it.Ptr("x")}', None),
    ("seat", 4, "m.seat = 4", "m.Seat = &it.StringOrInt{Int: it.Ptr[int64](4)}", "m.seat = 4"),
    ("seat", Refused("/seat"), "m.seat = {1}", "m.Seat = &both", "m.seat = new Set() as never"),
    (
        "pair",
        ["b"],
        "m.pair = ('b',)",
        'm.Pair = &it.TicketPair{Item0: it.Ptr("b")}',
        "m.pair = ['b']",
    ),
    ("pair", Refused("/pair/0"), None, "m.Pair = &gap", "m.pair = [, 1] as never"),
    ("fees", Refused("/fees"), "m.fees = {1: 1.0, '1': 2.0}", None, None),
    (
        "fees",
        Refused("/fees/a", "syntax"),
        "m.fees = {'a': float('nan')}",
        'm.Fees = map[string]float64{"a": math.NaN()}',
        "m.fees = { a: NaN }",
    ),
    ("other", "AQI=", None, "m.Extras = with(m.Extras, []byte{1, 2})", None),
    (
        "other",
        Refused("/other/1"),
        "m.extras['other'] = [0, print]",
        "m.Extras = with(m.Extras, []any{0, make(chan int)})",
        "Object.assign(m, { other: [0, Symbol()] })",
    ),
]
NATIVE_EDITS = [
    (
        "at",
        "2027-01-02T03:04:05.006Z",
        "m.at = datetime(2027, 1, 2, 3, 4, 5, 6000, UTC)",
        "m.At = &it.DateTime{Time: time.Date(2027, 1, 2, 3, 4, 5, 6e6, time.UTC)}",
        "m.at = new Date(Date.UTC(2027, 0, 2, 3, 4, 5, 6))",
    ),
    (
        "at",
        "1970-01-01T00:00:00.001Z",
        "m.at = (m.at or EPOCH).replace(1970, 1, 1, 0, 0, 0, 1000, UTC)",
        "m.At = cmp.Or(m.At, &it.DateTime{}); m.At.Time = time.UnixMilli(1).UTC()",
        "(m.at ??= new Date()).setTime(1)",
    ),
    ("at", Refused("/at"), "m.at = datetime(2027, 1, 2)", None, "m.at = new Date(NaN)"),
    (
        "on",
        "2027-01-02",
        "m.on = date(2027, 1, 2)",
        "m.On = &it.Date{2027, 1, 2}",
        "m.on = '2027-01-02'",
    ),
]
PROGRAMS = {
    "python": (
        "main.py",
        """import it
from datetime import UTC, date, datetime
EPOCH = datetime.fromtimestamp(0, UTC)
def show(m):
    try:
        print(it.encode(m))
    except it.ValidationError as error:
        print(f'["{error.errors[0].path}", "{error.errors[0].keyword}"]')
STEPS""",
        "m = it.decode({}); {}; show(m)",
    ),
    "go": (
        "main.go",
        """package main
import ("cmp"; "errors"; "fmt"; "math"; "time"; "port/it")
var _, _, _ = cmp.Or(0), math.Pi, time.UTC
var both = it.StringOrInt{String: it.Ptr("a"), Int: it.Ptr[int64](1)}
var gap = it.TicketPair{Item1: it.Ptr[int64](1)}
func with(extras map[string]any, other any) map[string]any {
    found := map[string]any{}
    for key, value := range extras { found[key] = value }
    found["other"] = other
    return found
}
func show(m it.Ticket) {
    var refusal *it.ValidationError
    if text, err := it.Encode(m); errors.As(err, &refusal) {
        fmt.Printf("[%q, %q]\\n", refusal.Errors[0].Path, refusal.Errors[0].Keyword)
    } else { fmt.Println(string(text)) }
}
func main() { var m it.Ticket
STEPS
}""",
        "m, _ = it.Decode([]byte({})); {}; show(m)",
    ),
    "typescript": (
        "main.ts",
        """import * as it from "./it/index.js";
declare const console: { log(text: string): void };
function show(m: it.Ticket): void {
  try { console.log(it.encode(m)); } catch (error) {
    const [first] = (error as it.ValidationError).errors;
    console.log(JSON.stringify([first.path, first.keyword]));
  }
}
let m: it.Ticket;
STEPS""",
        "m = it.decode({}); {}; show(m);",
    ),
}


def without_repeats(pairs):
    assert len(dict(pairs)) == len(pairs), pairs
    members = dict(pairs)
    if str(members.get("at")).endswith("000Z"):  # Python's usual form has six decimals.
        members["at"] = members["at"].removesuffix("000Z") + "Z"
    return members


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("language", PROGRAMS)
def test_random_edits(tmp_path, language, edition):
    chance, column = random.Random(edition), 2 + [*PROGRAMS].index(language)
    edits = [edit for edit in EDITS + NATIVE_EDITS * (edition - 1) if edit[column]]
    sound = [edit for edit in edits if not isinstance(edit[1], Refused)]
    file, program, step = PROGRAMS[language]
    steps, wanted = [], []
    for last in edits * 8:
        start = {key: chance.choice(some) for key, some in STARTS.items() if chance.random() < 0.7}
        made = [*chance.sample(sound, chance.randrange(3)), last]
        steps.append(step.format(json.dumps(json.dumps(start)), "; ".join(e[column] for e in made)))
        members = start | {edit[0]: edit[1] for edit in made}
        document = {key: value for key, value in members.items() if value is not GONE}
        wanted.append([*vars(last[1]).values()] if isinstance(last[1], Refused) else document)
    schema, settings = write_json(tmp_path / "it.json", SCHEMA), samewise.Settings(edition=edition)
    samewise.generate(schema, languages=[language], settings=settings, out=tmp_path)
    (tmp_path / file).write_text(program.replace("STEPS", "\n".join(steps)))
    lines = run_program(language, tmp_path / file, tmp_path / language).splitlines()
    assert [json.loads(line, object_pairs_hook=without_repeats) for line in lines] == wanted


def test_an_inline_go_type_is_read_by_encoding_json(tmp_path):
    samewise.generate(write_json(tmp_path / "it.json", SCHEMA), languages=["go"], out=tmp_path)
    (tmp_path / "main.go").write_text("""package main
import ("encoding/json"; "fmt"; "port/it")
func main() {
    var seat it.StringOrInt
    fmt.Println(json.Unmarshal([]byte("4"), &seat), *seat.Int)
    fmt.Println(json.Unmarshal([]byte("true"), &seat) != nil)
}""")
    assert run_program("go", tmp_path / "main.go", tmp_path / "go") == "<nil> 4\ntrue\n"
