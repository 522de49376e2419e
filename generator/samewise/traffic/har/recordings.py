"""Judges each exchange of some recordings, and counts all that belongs to something else."""

import shlex
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Request, lines_of
from samewise.oracle.text import printable
from samewise.support.causes import counted
from samewise.support.errors import SamewiseError
from samewise.support.garbage_collection import rare_collections
from samewise.support.recursion import deep
from samewise.traffic.api import ROOT, Api
from samewise.traffic.findings import Finding, Sighting, TrafficReport
from samewise.traffic.har import bodies
from samewise.traffic.har.credentials import Credentials
from samewise.traffic.har.entries import Entry, read_entries
from samewise.traffic.har.hosts import Hosts, chosen_hosts, declared_hosts, likeliest_hosts
from samewise.traffic.judging import Judgement, folded_path, judge_request, judge_response
from samewise.traffic.secrets import is_marked, is_sensitive, looks_secret
from samewise.traffic.tally import Tally

_MOST_HOSTS_NAMED = 5
_LONGEST_PATH_SHOWN = 200
_REDIRECTS = (301, 302, 303, 307, 308)


@deep
@rare_collections()
def judge_recordings(api: Api, files: Sequence[Path], servers: Sequence[str] = ()) -> TrafficReport:
    """`servers` replace the document's. It is an error if no exchange belongs to the API."""
    run, chosen = _Run(api), chosen_hosts(api, servers)
    for file in files:
        run.add_file(file, chosen)
    return run.report(", ".join(map(str, files)))


class _Run:
    """The state of one run. Only one file is in memory at a time."""

    def __init__(self, api: Api) -> None:
        self._api, self._tally, self._credentials = api, Tally(api), Credentials(api)
        self._foreign = Counter[str]()
        self._suggestions: dict[str, None] = {}
        """The URLs of other hosts that got requests which look like the API's."""

    def add_file(self, file: Path, chosen: Hosts) -> None:
        entries = read_entries(file)
        hosts = chosen or self._hosts(file, entries)
        foreign = [entry for entry in entries if entry.origin not in hosts]
        likely = likeliest_hosts(self._api, foreign, [*self._api.bases, ROOT])
        for entry in entries:
            self._credentials.add_entry(entry)
            if entry.origin is None:
                self._tally.leave_out("a URL that is not HTTP's, such as data:, blob: or wss:")
            elif entry.origin not in hosts:
                self._foreign[str(entry.origin)] += 1
                if entry.origin in likely and not entry.is_for_a_page:
                    self._suggestions[f"{entry.url.scheme}://{entry.origin}"] = None
            elif (head := self._api.under(hosts[entry.origin], entry.head)) is None:
                self._tally.leave_out("a path on the API's host that is outside its server's URL")
            elif reason := entry.reason_to_pass_over or self._reason_to_excuse(entry, head):
                self._tally.leave_out(reason)
            else:
                self._add_exchange(file, entry, head)

    def _hosts(self, file: Path, entries: list[Entry]) -> Hosts:
        """The hosts that the document names, or else the one that its relative servers fit."""
        if named := declared_hosts(self._api, entries):
            relative = [base for base in self._api.bases if base.host is None]
            return {origin: [*bases, *relative] for origin, bases in named.items()}
        found = likeliest_hosts(self._api, entries, [b for b in self._api.bases if b.host is None])
        for origin in found:
            self._tally.note(f"In {file}, {origin} was taken for the API's host, by its paths.")
        return found

    def _reason_to_excuse(self, entry: Entry, head: Request) -> str:
        """Why an exchange that may not fit the contract is no departure from it."""
        if entry.is_for_a_page and not self._api.routes(head):
            return "a page, image, script or style on the API's host"
        if entry.status in _REDIRECTS:
            for location in lines_of(entry.response_headers, "location"):
                with suppress(ValueError):
                    there, here = urlsplit(urljoin(entry.url.geturl(), location)), entry.url
                    is_same = there.hostname == here.hostname and there.query == here.query
                    if (
                        is_same
                        and there != here
                        and there.path.rstrip("/") == here.path.rstrip("/")
                    ):
                        return "a redirect that only changes the scheme or a final slash"
        return ""

    def _add_exchange(self, file: Path, entry: Entry, head: Request) -> None:
        request, unknown = entry.request(head.target)
        asked = judge_request(self._api, request, unknown)
        self._credentials.add_judgement(asked)
        findings, operation = dict(asked.findings), asked.operation
        label = f"{file}, entry {entry.number}"
        if operation is None:
            line = f"{head.method} {folded_path(entry.head.target)}"
            self._tally.add(None, entry.status, Sighting(label, line), findings, asked.unjudged)
            return
        endpoint = self._api.endpoints[operation]
        answered = self._judge_response(endpoint, entry, is_invalid=bool(findings))
        self._credentials.add_judgement(answered)
        if findings and 200 <= entry.status < 300:
            sentence = "An invalid request was accepted, and should be refused with a 4xx"
            findings[Finding(operation, "accepted-invalid", entry.status, sentence=sentence)] = ""
        lacks = [reason for reason in unknown.values() if reason == bodies.FILES]
        is_named = _names_status(endpoint, entry.status)
        self._tally.add(
            operation,
            entry.status if is_named or entry.status != 304 else None,
            Sighting(label, _request_line(endpoint, entry)),
            findings | dict(answered.findings),
            (*asked.unjudged, *lacks, *answered.unjudged),
            reaches=not asked.findings and (entry.status < 300 or is_named),
        )

    def _judge_response(self, endpoint: Endpoint, entry: Entry, *, is_invalid: bool) -> Judgement:
        """Any 4xx is a right answer to an invalid request. If it is declared, it is judged too."""
        if entry.status == 304 and not _names_status(endpoint, 304):
            return Judgement(endpoint.name, {}, unjudged=("a 304 stands for a cached response",))
        if is_invalid and 400 <= entry.status < 500 and not endpoint.reply_for(entry.status):
            return Judgement(endpoint.name, {})
        return judge_response(self._api, endpoint.name, *entry.response())

    def report(self, subject: str) -> TrafficReport:
        named = self._foreign.most_common(_MOST_HOSTS_NAMED)
        for host, count in named:
            self._tally.leave_out(f"another host: {host}", count)
        if others := len(self._foreign) - len(named):
            rest = self._foreign.total() - sum(count for _, count in named)
            self._tally.leave_out(counted(others, "further host"), rest)
        flags = [f"--server {shlex.quote(url)}" for url in self._suggestions][:_MOST_HOSTS_NAMED]
        if flags:
            self._tally.note(f"Other hosts got paths like the API's. Try {' '.join(flags)}")
        for note in self._api.notes():
            self._tally.note(note)
        report = self._credentials.scrubbed(self._tally.report(subject, "validate"))
        if not report.judged:
            raise _nothing_judged(report, self._credentials.hide(" ".join(flags)))
        return report


def _nothing_judged(report: TrafficReport, flags: str) -> SamewiseError:
    reasons = "".join(f"\n  {count:,} left out: {printable(why)}" for why, count in report.left_out)
    cause = f"no exchange could be judged{reasons or ', since none is recorded'}"
    advice = printable(flags) or "--server URL"
    fix = f"if the API was not served where its `servers` say, pass {advice}"
    return SamewiseError(cause, file=report.subject, fix=fix if reasons else None)


def _names_status(endpoint: Endpoint, status: int) -> bool:
    """Whether the operation declares the status or its range, and not only `default`."""
    return any(a.status in (str(status), f"{status // 100}XX") for a in endpoint.exchange.answers)


def _request_line(endpoint: Endpoint, entry: Entry) -> str:
    """The method and the path. A query is never shown, nor a path that may hold a secret."""
    path = entry.head.target.partition("?")[0]
    fields = endpoint.fields["path"]
    has_secret = any(is_sensitive(f.name) or any(map(is_marked, f.types.sites)) for f in fields)
    has_secret |= looks_secret(unquote(path))
    is_shown = not has_secret and len(path) <= _LONGEST_PATH_SHOWN and ";" not in path
    return f"{endpoint.method} {path if is_shown else endpoint.exchange.path}"
