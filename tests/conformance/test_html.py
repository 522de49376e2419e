"""Opens the HTML report in a real browser."""

import html
import json
import os
import re
import subprocess

MARKUP = '<img src=x onerror="document.title=1"></td><script>document.title=2</script>'
# Runs after the page has loaded, and leaves what a reader would see where --dump-dom shows it.
PROBE = """<script>addEventListener("load", () => {
  const rows = () => [...document.querySelectorAll("#matrix tbody tr")]
    .filter((row) => row.checkVisibility()).map((row) => row.innerText);
  const filtered = rows();
  document.querySelector("#only-failures").click();
  document.querySelector("#matrix td a").click();
  document.body.textContent = JSON.stringify({
    title: document.title, filtered, all: rows(),
    target: document.querySelector(":target").innerText,
    foreign: document.querySelectorAll("img, script, [src], link:not([href^='data:'])").length - 1,
  });
});</script>"""


def test_the_page_shows_failures_and_keeps_markup_as_text(program, cli, saved, port_flag, tmp_path):
    browser = program("chromium", "chromium-browser", "google-chrome")
    tests = [
        {"description": "plain", "data": "fine", "valid": True},
        {"description": MARKUP, "data": f"refuse {MARKUP}", "valid": True},
    ]
    suite = saved("s.json", [{"description": MARKUP, "schema": True, "tests": tests}])
    done = cli("conform", "--suite", suite, "--format=html", port_flag("unruly", "text"))
    page = tmp_path / "report.html"
    page.write_text(done.out + PROBE, encoding="utf-8")
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    command = [browser, *flags, "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert (seen["title"], seen["foreign"]) == ("Does not conform · samewise", 0)
    assert seen["filtered"] == [f"{MARKUP}\tfailed"]
    assert seen["all"] == ["plain\tpassed", f"{MARKUP}\tfailed"]
    assert "refused a valid document" in seen["target"]
    assert json.dumps(f"refuse {MARKUP}") in seen["target"]
