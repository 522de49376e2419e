"""A port that answers as the oracle does, for any schema files on its command line."""

import base64
import json
import sys
from pathlib import Path

from samewise.build.contract_names import contract_name
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Refused
from samewise.schema.settings import ContractSpec
from samewise.support.recursion import deep


@deep
def main():
    specs = [ContractSpec(contract_name(Path(name)), (Path(name),)) for name in sys.argv[1:]]
    oracles = {spec.name: Oracle.of(spec) for spec in specs}
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            reply = {"protocol": 1, "name": "oracle", "reports": ["text", "errors", "decision"]}
        else:
            given = request.get("text")
            document = base64.b64decode(request["base64"]) if given is None else given.encode()
            answer = getattr(oracles[request["contract"]].expect(document), request["op"])
            reply = {"valid": not isinstance(answer, Refused)}
            if isinstance(answer, Refused):
                reply["errors"] = [{"path": p, "keyword": k} for p, k in answer.errors]
            elif isinstance(answer, Accepted):
                reply["text"] = text.write(answer.output)
            else:
                reply["decision"] = answer.decision
        print(text.write({"id": request["id"], **reply}), flush=True)


main()
