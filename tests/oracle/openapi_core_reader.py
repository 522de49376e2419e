"""Prints the call that openapi-core reads from each request. Usage: LIBRARY_FOLDER INPUT_FILE."""

import json
import sys
from pathlib import Path


def main(library, file):
    sys.path.insert(0, library)
    from openapi_core import OpenAPI
    from openapi_core.contrib.werkzeug import WerkzeugOpenAPIRequest
    from werkzeug.test import EnvironBuilder

    given = json.loads(Path(file).read_bytes())
    api, calls = OpenAPI.from_dict(given["api"]), []
    for sent in given["requests"]:
        headers = [tuple(header) for header in sent["headers"]]
        body = sent["body"].encode()
        built = EnvironBuilder(sent["target"], method=sent["method"], headers=headers, data=body)
        read = api.unmarshal_request(WerkzeugOpenAPIRequest(built.get_request()))
        parts = {
            **vars(read.parameters),
            "body": read.body,
            "errors": [repr(error.__cause__ or error) for error in read.errors],
        }
        calls.append({name: part for name, part in parts.items() if part})
    print(json.dumps(calls))


main(*sys.argv[1:])
