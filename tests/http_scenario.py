"""The project whose clients and servers tests/http/README.md describes."""

import shutil
import sys
from pathlib import Path

from ruamel.yaml import YAML

from toolkit import FREIGHT, ROOT, samewise

HERE = ROOT / "tests" / "http"
DATA = HERE / "data"


def _merged(target, patch):
    if not (isinstance(target, dict) and isinstance(patch, dict)):
        return patch
    return target | {key: _merged(target.get(key), value) for key, value in patch.items()}


def write_project(folder, language):
    """Copies freight to `folder`, applies the overlay, and generates one language."""
    shutil.copytree(FREIGHT, folder, dirs_exist_ok=True)
    api, config = folder / "api" / "openapi.yaml", folder / "samewise.toml"
    yaml = YAML(typ="safe")
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(_merged(yaml.load(api), yaml.load(HERE / "overlay.yaml")), api)
    text = config.read_text().replace('java.serializer = "jackson"\n', "")
    schema = 'schema = "api/openapi.yaml"\n'
    config.write_text(text.replace(schema, f'{schema}http = ["client", "server"]\n'))
    done = samewise("generate", "--lang", language, cwd=folder)
    assert done.status == 0, done.out + done.err
    return folder


if __name__ == "__main__":
    write_project(Path(sys.argv[1]).resolve(), sys.argv[2])
