"""What a package with channels holds under each setting, and what generating says of it."""

import json
import re
import sys
from pathlib import Path

import pytest

from toolkit import LANGUAGES, succeed

DEPOT = (Path(__file__).parent / "depot.yaml").read_text()


def events(**messages):
    channels = {"moves": {"address": "moves", "messages": messages}}
    return {"asyncapi": "3.0.0", "info": {"title": "t", "version": "1"}, "channels": channels}


def of_channels(files):
    return "".join(text for name, text in files.items() if re.search("[cC]hannel|Message", name))


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_only_leaves_out_channels_messages_and_their_helpers(generated, language):
    whole = of_channels(generated(DEPOT, language, "it.yaml"))
    part = of_channels(generated(DEPOT, language, "it.yaml", only=("channel codes Hello",)))
    assert "Hello" in part
    for text in ("Bye", "Sensors", "must not be empty"):
        assert text in whole
        assert text not in part


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_schema_has_no_channel_files(generated, language):
    files = generated({"title": "ChannelRecord", "properties": {"a": {"type": "string"}}}, language)
    assert not any(re.search("channel|ChannelT", name) for name in files)
    assert "ChannelRecord_" not in "".join(files.values())


def test_messages_that_nothing_tells_apart_are_named(cli, saved):
    message = {"payload": {"type": "object", "properties": {"id": {"type": "string"}}}}
    other = {"payload": {"type": "object", "properties": {"id": {"type": "integer"}}}}
    path = saved("it.json", events(Made=message, Other=other, Gone=message))
    done = cli("generate", path, "--lang=python", "--verbose")
    assert done.status == 0
    assert "1 message is decoded as an earlier one" in done.err
    assert "channel moves Gone is decoded as Made" in done.err
    assert "Decoding gives Made" in Path("generated/python/it/channels.py").read_text()


def test_a_message_that_only_leaves_out_is_not_taken_for_its_sibling(cli):
    Path("depot.yaml").write_text(DEPOT)
    flags = "--lang=python", "--reader=tolerant", "--only=channel pets Cat"
    assert cli("generate", "depot.yaml", *flags).status == 0
    program = (
        """from depot.channels import Pets; print(Pets.decode([], b'{"species":"Dog"}').tag)"""
    )
    assert succeed(sys.executable, "-S", "-c", program, cwd="generated/python") == "Dog\n"


def test_a_vendored_package_has_its_descriptors(cli):
    Path("depot.yaml").write_text(DEPOT)
    done = cli("vendor", "depot.yaml", "--lang=python", "--to=lib", "--only=channel counts")
    assert done.status == 0, done.err
    program = "from depot.channels import Counts; print(Counts.decode(None, b'7').payload + 1)"
    assert json.loads(succeed(sys.executable, "-S", "-c", program, cwd="lib")) == 8
