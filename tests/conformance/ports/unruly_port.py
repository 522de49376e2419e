"""A port for the schema `true` that misbehaves as each document tells it to.

Its arguments are what it says that it reports.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"], "valid": True, "text": request.get("text")}
    order, _, argument = str(json.loads(request.get("text", "0"))).partition(" ")
    if request["op"] == "hello":
        reply = {"id": 0, "protocol": 1, "name": "unruly", "reports": sys.argv[1:]}
    elif order == "crash":
        sys.exit("the last words")
    elif order == "hang":
        if argument:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path(f"{argument}.new").write_text(str(child.pid))
            Path(f"{argument}.new").rename(argument)
        time.sleep(600)
    elif order == "flood":
        sys.stderr.write("noise\n" * 1_000_000)
    elif order == "junk":
        print("debug: \x1b[31mhere")
    elif order == "stray":
        reply["id"] += 1
    elif order == "vague":
        del reply["valid"]
    elif order == "decline":
        reply = {"id": request["id"], "unsupported": "not today"}
    elif order == "refuse":
        reply = {"id": request["id"], "valid": False, "errors": []}
    print(json.dumps(reply), flush=True)
