"""Puts the programs beside the generated packages."""

import shutil
import sys
from pathlib import Path


def build(project):
    folder = project / "generated" / "python"
    names = ("freight_server.py", "freight_client.py")
    return [[sys.executable, shutil.copy(Path(__file__).with_name(x), folder)] for x in names]
