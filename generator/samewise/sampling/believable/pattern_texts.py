"""Makes readable strings for a pattern: words where it takes words, and reserved hosts."""

import re
import string
from collections.abc import Iterator

from samewise.regex import tree
from samewise.sampling.believable.scene import Scene
from samewise.sampling.patterns import Maker, members_of, tree_of

_DRAWS = 12
_HOST = re.compile(r"(?<=://)[^/:?#\s]*|(?<=\w@)[\w.-]+$|^[\w.-]+\.[a-zA-Z]{2,}$")
_RESERVED = ("example.com", "example.org", "example.net", "www.example.com", "host.example")
_IPV4 = re.compile(r"(?<![\d.])\d{1,3}(\.\d{1,3}){3}(?![\d.])")
_LETTERS = frozenset(string.ascii_lowercase)


class _ReadableMaker(Maker):
    """Fills each run of one class of characters with a word, or else with plain characters."""

    def __init__(self, scene: Scene, slack: int, most: int) -> None:
        super().__init__(scene.random, slack)
        self._scene, self._most = scene, most

    def make(self, term: tree.Term) -> str:
        match term:
            case tree.Chars():
                return self._run(term, 1)
            case tree.Repeat(tree.Chars() as chars, least, most) if most is None or most > 1:
                return self._filled(chars, least, least + 10_000 if most is None else most)
        return super().make(term)

    def _filled(self, chars: tree.Chars, least: int, most: int) -> str:
        members, usual = members_of(chars.ranges)
        if not members[0].strip() or not members[0].isalnum():
            return self._run(chars, least)
        longest = max(least, min(most, self._most, least + (9 if usual > 10 else 4)))
        size = self._scene.random.randint(min(max(least, 3 if usual > 10 else 1), longest), longest)
        more = max(min(self._slack, most - size), 0)
        self._slack -= more
        if _LETTERS.issubset(members) and (usual == 26 or len(members) > usual) and not more:
            word = str(self._scene.fake.word()).lower()
            if least <= len(word) <= min(most, self._most):
                return word
        run = self._run(chars, size + more)
        return f"1{run[1:]}" if run[:1] == "0" and least < most and "1" in members else run

    def _run(self, chars: tree.Chars, size: int) -> str:
        members, usual = members_of(chars.ranges)
        return "".join(self._scene.random.choices(members[: min(usual, 36)], k=min(size, 20_000)))


def matching(scene: Scene, pattern: str, least: int, most: int) -> Iterator[str]:
    """Strings that are likely to match, and to have a length in this range."""
    term = tree_of(pattern)
    edges = {each.kind for each in tree.walk(term) if isinstance(each, tree.Edge)}
    slack = 0
    for draw in range(_DRAWS):
        # A lookahead may ask for the rarer characters, which only the plain maker writes.
        is_plain = draw > _DRAWS // 2
        room = max(most >> draw, 1) if most < 40 else most
        maker = Maker(scene.random, slack) if is_plain else _ReadableMaker(scene, slack, room)
        made = maker.make(term)
        slack = max(slack + least - len(made), 0)
        word = str(scene.fake.word()).ljust(least - len(made), "s")
        longer = [word + made] if "start" not in edges else []
        longer = [made + word] if "end" not in edges else longer
        is_part = len(made) < max(least, 2) or not (made[0] + made[-1]).isalnum()
        for text in (*longer, made) if is_part else (made, *longer):
            yield from _with_reserved_host(scene, pattern, text)
    if any(isinstance(each, tree.Look) for each in tree.walk(term)):
        yield from (password(scene, size) for size in (max(least, 12), max(least, 8), 16))


def password(scene: Scene, size: int) -> str:
    """A password with a character of each kind that a policy asks for."""
    kinds = (string.ascii_uppercase, string.ascii_lowercase, string.digits, "!@#$%")
    rest = scene.random.choices(string.ascii_letters + string.digits, k=max(size - 4, 0))
    return "".join([*map(scene.random.choice, kinds), *rest])


def _with_reserved_host(scene: Scene, pattern: str, text: str) -> Iterator[str]:
    """The text with each reserved host in place of one that chance spelled, and then as it is."""
    if _IPV4.search(text):
        yield _IPV4.sub(f"192.0.2.{scene.random.randint(1, 254)}", text)
    elif found := _HOST.search(text):
        host, spelled = found[0], pattern.replace("\\", "")
        is_bare = host == text and not re.search(r"\.(com|org|net|io)$", host)
        is_file = is_bare and host.rpartition(".")[2] in spelled
        if not (is_file or (host and host in spelled)):
            hosts = (*_RESERVED, f"{host.partition('.')[0]}.example.com")
            yield from (text[: found.start()] + each + text[found.end() :] for each in hosts)
    yield text
