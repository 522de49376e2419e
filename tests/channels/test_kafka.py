"""Runs the manual's consumers and producers, with stand-ins for the clients and a runtime each."""

import re
import shutil
from pathlib import Path

import pytest

from toolkit import LANGUAGES, ROOT, run_program

pytestmark = pytest.mark.slow
PROGRAMS = Path(__file__).parent / "kafka"
TITLED = re.compile(r'(?ms)^```\w+ title="(.+?)"\n(.*?)^```')


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_event_is_published_and_consumed_and_bad_ones_are_not_sent(cli, tmp_path, language):
    folder = shutil.copytree(PROGRAMS / language, tmp_path / language)
    for file, text in TITLED.findall((ROOT / "docs" / "channels.md").read_text("utf-8")):
        if file == "pay.yaml" or file.startswith(f"{language}/"):
            # Java's programs are compiled from the folders below the main one.
            Path(file.replace("java/", "java/kafka/")).write_text(text)
    flags = "--edition=2", "--reader=tolerant", f"--lang={language}", "--out=."
    assert cli("generate", "pay.yaml", *flags).status == 0
    (main,) = (PROGRAMS / language).glob("[mM]ain.*")
    assert run_program(language, main, folder).splitlines() == [
        "pay.eu.payments p1",
        "captured 250",
        "skipped refunded",
        "/payload/cents:minimum",
        "/headers/attempt:type",
        ":oneOf",
    ]
