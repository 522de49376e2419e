# Written cases for depot.yaml and names.yaml. They are model-labelled.
#
# A record has a `value`, and may have a `key` and `headers`. It is refused with `errors`, or is a
# `message` that is written back as it came, but for what `back` says. `tolerant` replaces the
# result for a tolerant reader. In a text, \xNN is that byte, and all else is ASCII.
records:
  depot moves:
    - {value: &out '{"kind":"out","truck":"t"}', message: Out}
    - {value: "\xef\xbb\xbf {\"truck\": \"t\",\r\n\"\\u006bind\": \"\\u006fut\"}\n", message: Out, back: {value: *out}}
    - {value: '{"kind":"in","truck":"t","kind":"out"}', message: Out, back: {value: *out}}
    - {value: '{"x":{"kind":"in"},"y":"\",\"kind\":\"in","kind":"out","truck":"t"}', message: Out}
    - {value: '{"kind":"out"}', errors: [/payload required]}
    - {value: '{"kind":"lost"}', errors: [/payload/kind enum], tolerant: {message: Unknown, tag: lost}}
    - value: '{ "kind": "lost", "n": 1.50 }'
      key: "\xff"
      headers: [[a, "\xff"], [a, b]]
      errors: [/payload/kind enum]
      tolerant: {message: Unknown, tag: lost}
    - {value: '{"kind":"lost","n":NaN}', errors: [/payload syntax]}
    - {value: '{"kind":"lost",}', errors: [/payload syntax]}
    - {value: '{"kind":"\ud800"}', errors: [/payload syntax]}
    - {value: "{\"kind\":\"\xff\"}", errors: [/payload syntax]}
    - {value: '{"kind":"out"', errors: [" oneOf", /payload syntax]}
    - {value: "", errors: [" oneOf", /payload syntax]}
    - {value: "null", errors: [" oneOf", /payload type]}
    - {value: '{"truck":"t"}', errors: [" oneOf", /payload required]}
    # Keys and tombstones
    - {value: *out, key: "9007199254740993", message: Out}
    - {value: *out, key: "7.0", message: Out, back: {key: "7"}}
    - {value: *out, key: "0", errors: [/key minimum]}
    - {value: *out, key: "07", errors: [/key type]}
    - {value: *out, key: " 7", errors: [/key type]}
    - {value: *out, key: "7 ", errors: [/key type]}
    - {value: *out, key: "", errors: [/key type]}
    - {value: *out, key: "\xff", errors: [/key syntax]}
    - {value: null, key: "7e0", headers: [[a, b]], message: Tombstone, back: {key: "7"}}
    - {value: null, key: seven, errors: [/key type]}
    - {value: null, message: Tombstone}
    # Headers
    - {value: &in '{"kind":"in","bay":1}', headers: [&one [attempt, "1"]], message: In, content_type: application/json}
    - {value: *in, errors: [/headers required]}
    - {value: *in, headers: [[Attempt, "1"]], errors: [/headers required]}
    - {value: *in, headers: [[attempt, null]], errors: [/headers required]}
    - {value: *in, headers: [*one, [attempt, null]], message: In, back: {headers: [*one]}}
    - {value: *in, headers: [[attempt, "1.0"]], message: In, back: {headers: [*one]}}
    - {value: *in, headers: [[attempt, "0"]], errors: [/headers/attempt minimum]}
    - {value: *in, headers: [[attempt, '"1"']], errors: [/headers/attempt type]}
    - {value: *in, headers: [[attempt, '1,"urgent":true']], errors: [/headers/attempt type]}
    - {value: *in, headers: [[attempt, "\xff"]], errors: [/headers/attempt syntax]}
    - {value: *in, headers: [[attempt, x], *one], message: In}
    - {value: *in, headers: [*one, [urgent, "false"], [fee, "1.50"], [version, "1.0"]], message: In}
    - {value: *in, headers: [*one, [urgent, "True"]], errors: [/headers/urgent type]}
    - {value: *in, headers: [*one, [note, "null"]], message: In}
    - {value: *in, headers: [*one, [note, ""]], message: In}
    - {value: *in, headers: [*one, [note, "\xef\xbb\xbf\"\\\n\x00\xf0\x9f\x98\x80<"]], message: In}
    - {value: *in, headers: [*one, [hops, ' ["a,]", "b"] ']], message: In, back: {headers: [*one, [hops, '["a,]","b"]']]}}
    - {value: *in, headers: [*one, [hops, '[],"urgent":[]']], errors: [/headers/hops type]}
    - {value: *in, headers: [*one, [hops, a]], errors: [/headers/hops type]}
    - {value: *in, headers: [*one, [a/b, abc]], errors: [/headers/a~1b maxLength]}
    - {value: *in, headers: [[span, "\x00\xff"], [via, a], *one, [via, "1.0"]], message: In}
    - {value: *out, headers: [[z, "\xff"], [a, "1"], [z, ""]], message: Out}
  depot orders:
    - {value: &order '{"id":"a"}', headers: [&placed [ce_type, placed]], key: *order, message: Placed}
    - {value: *order, headers: [*placed], key: a, errors: [/key type]}
    - {value: *order, headers: [&paid [ce_type, paid]], key: "\xff", message: Paid}
    - {value: *order, headers: [*placed, *paid], message: Paid}
    - {value: "{}", headers: [*paid], errors: [/payload required]}
    - {value: *order, errors: [" oneOf", /headers required]}
    - {value: "<a/>", headers: [[ce_type, lost]], errors: [/headers/ce_type enum], tolerant: {message: Unknown, tag: lost}}
    - {value: "", headers: [&ping [ce_type, ping]], message: Ping}
    - {value: null, headers: [*ping], message: Ping, back: {value: ""}}
    - {value: null, headers: [*paid], key: "\xff", message: Tombstone}
  depot sensors:
    - {value: '{"degrees":1}', message: Heat}
    - {value: '{"percent":1}', message: Damp}
    - {value: '{"degrees":1,"percent":1}', message: Heat}
    - {value: '{"degrees":"hot"}', message: Damp}
    - {value: "{}", message: Heat}
    - {value: '{"degrees":1}', headers: [[trace, t]], message: Traced}
    - {value: "[]", errors: [" oneOf", /payload type]}
    - {value: null, errors: [" oneOf", /payload syntax]}
  depot mixed:
    - {value: '{"type":"job","id":1}', message: Job}
    - {value: '{"type":"job"}', errors: [/payload required]}
    - {value: "\x00\x00\x00\x00\x07\xff", message: Packed, content_type: application/avro}
  depot counts:
    - {value: "12", message: Count}
    - {value: "-1", errors: [/payload minimum]}
    - {value: twelve, errors: [/payload type]}
  depot pets:
    - {value: '{"species":"Dog","lives":1}', message: Dog}
    - {value: '{"species":"Cat"}', message: Cat}
    - {value: '{"species":"Puppy","tricks":1}', message: Puppy}
    - {value: '{"species":"Dog","weeks":1}', message: Dog}
    - {value: '{"species":"Eel"}', errors: [/payload/species enum], tolerant: {message: Unknown, tag: Eel}}
  names kennel:
    - {value: '{"species":"Dog","lives":1}', message: Dog}
    - {value: "null", message: Beat}
    - {value: '{"species":"Eel"}', errors: [/payload/species enum]}
  depot codes:
    - {value: '{"op":1}', message: Hello}
    - {value: '{"op":2.0}', message: Bye, back: {value: '{"op":2}'}}
    - {value: '{"op":3}', errors: [" oneOf", /payload/op enum]}
  depot anything:
    - {value: "\xff", key: "", headers: [[a, b]], message: Any}
    - {value: "", message: Any}
    - {value: null, key: k, message: Tombstone}
  "names q\"\\u0041 */ ${x} `\\":
    - value: &quoted '{"\"/type":"\"\\ \u00e9\ud83d\ude00"}'
      headers: [["x\"\\ é", "1"], [__proto__, p]]
      message: AB
      content_type: "application/json; q=\"\\u0041\""
    - {value: *quoted, headers: [["x\"\\ é", one]], errors: ["/headers/x\"\\ é type"]}
    - {value: '{"\"/type":"other"}', errors: ['/payload/"~1type enum']}

# The values of an address's parameters, in order, with null for a default.
addresses:
  depot moves:
    - {values: [eu-west_1, null], address: depot.eu-west_1.moves.v1}
    - {values: [eu, v2.1], address: depot.eu.moves.v2.1}
    - {values: [eu, v3], errors: [/version enum]}
    - {values: [eu.secret, v1], errors: [/region address]}
    - {values: ["", v1], errors: [/region address]}
    - {values: ["*", v1], errors: [/region address]}
    - {values: ["eu\n", v1], errors: [/region address]}
  depot orders:
    - {values: [], address: depot-orders}
  depot sensors:
    - {values: [Zürich 1.2, a, b-c], address: Zürich 1.2/sensors/a-b-c}
    - {values: ["{id}", a, b], address: "{id}/sensors/a-b"}
    - {values: [a/b, a, b], errors: [/site address]}
    - {values: [$SYS, a, b], errors: [/site address]}
    - {values: [a, a-b, c], errors: [/row address]}
    - {values: [a, a, "+"], errors: [/id address]}
    - {values: [a, a, "#"], errors: [/id address]}
  depot mixed:
    - {values: [a/b], address: jobs.a/b}
    - {values: [a.b], errors: [/queue address]}
    - {values: ["#"], errors: [/queue address]}
  depot counts:
    - {values: [a.b], address: /rooms/a.b/counts}
    - {values: [..], errors: [/room address]}
    - {values: ["a?b"], errors: [/room address]}
    - {values: ["%2e%2e"], errors: [/room address]}
  "names bays/{number}/{string}/{type}/{1st}/{rt}/{codec}/{number}":
    - {values: ["7", null, a, b, c, d], address: bays/7/main/a/b/c/d/7}
    - {values: ["0", null, a, b, c, d], errors: [/number minimum]}
    - {values: [x, null, a, b, c, d], errors: [/number type]}
    - {values: ["7", A, a, b, c, d], errors: [/string pattern]}
