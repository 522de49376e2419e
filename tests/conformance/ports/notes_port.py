"""A hand-written client and server of the notes API, with the mistake that its argument names."""

import json
import sys
from urllib.parse import parse_qs, quote, quote_plus, unquote

MISTAKE = sys.argv[1]
BY_TITLE, NEWEST = "GET /notes/{title}", "GET /notes/newest"


def send(entry, call):
    target = "/notes/newest"
    if entry == BY_TITLE:
        title = call["path"]["title"]
        slash = "/" if MISTAKE == "slash" else ""
        target = f"/notes/{quote_plus(title) if MISTAKE == 'plus' else quote(title, slash)}"
    tags = [quote(tag, "") for tag in call.get("query", {}).get("tags", ())]
    if tags:
        target += "?tags=" + ("," if MISTAKE == "explode" else "&tags=").join(tags)
    return {"valid": True, "http": {"method": "GET", "target": target, "headers": []}}


def receive(http):
    path, _, query = http["target"].partition("?")
    segments = (unquote(path) if MISTAKE == "decoding" else path).split("/")
    if segments[:2] != ["", "notes"] or len(segments) != 3:
        return {"valid": False, "status": 404}
    if http["method"] != "GET":
        return {"valid": False, "status": 404 if MISTAKE == "method" else 405}
    title = segments[2] if MISTAKE == "decoding" else unquote(segments[2])
    if title == "newest" and MISTAKE != "template":
        return {"valid": True, "entry": NEWEST, "text": "{}"}
    call = {"path": {"title": title}}
    if tags := parse_qs(query).get("tags"):
        call["query"] = {"tags": tags}
    return {"valid": True, "entry": BY_TITLE, "text": json.dumps(call)}


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reports = [] if MISTAKE == "silent" else ["http"]
        reply = {"protocol": 1, "name": "notes", "reports": reports}
    elif MISTAKE == "garbled":
        reply = {"valid": True, "http": {"target": 1}}
    elif request["op"] == "send":
        reply = send(request["entry"], json.loads(request["text"]))
    else:
        reply = receive(request["http"])
    print(json.dumps({"id": request["id"], **reply}), flush=True)
