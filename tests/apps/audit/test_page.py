"""The HTML report, in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from toolkit import ROOT, samewise

MARKUP = "<img src=x onerror=alert(1)>$\\x$"
PROBE = """<script>addEventListener("load", () => {
  document.body.textContent = JSON.stringify({
    images: [...document.images].map((i) => i.src.startsWith("data:") && i.naturalWidth > 0),
    text: document.querySelector("#signal").innerText,
    current: document.querySelector("[aria-current] td").innerText,
  });
});</script>"""


def test_the_plots_load_and_markup_stays_text(log, tmp_path):
    browser = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if browser is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("install chromium")
    path = log((ROOT / "examples" / "cascade.csv").read_text().replace("confidence", MARKUP))
    page = tmp_path / "report.html"
    assert samewise("audit", path, "--signal", MARKUP, "--out", page).status == 0
    # The page's own policy forbids every script, the probe included.
    text, policies = re.subn(
        r"<meta http-equiv[^>]*default-src 'none'[^>]*>", "", page.read_text("utf-8")
    )
    assert policies == 1
    page.write_text(text + PROBE, "utf-8")
    command = [browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
    command += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert seen["images"] == [True] * 4
    assert f"{MARKUP} has 7 levels" in seen["text"]
    assert seen["current"] == "0.8"


@pytest.mark.parametrize(
    "text",
    [
        '{"answer": "a"}',
        '{"answer": "a", "confidence": 1, "cheap_correct": 1, "strong_correct": 0}',
        '{"answer": "a", "confidence": 0, "cheap_correct": 0, "unanswerable": 1, "escalated": 1}',
    ],
)
def test_a_log_of_one_row_still_has_a_page(text):
    done = samewise(
        "audit", "-", "--replay", "--miss-cost=2", "--cost-ratio=9", "--format=html", stdin=text
    )
    assert " of 1 request (" in done.out
