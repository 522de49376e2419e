"""Makes a type's name from a schema's title."""

from samewise.support.identifiers import exported, pascal, words

MAX_NAME = 80
_MAX_TITLE_WORDS = 3
_TITLE_FILLER = {"the", "a", "an", "json", "schema", "for"}


def name_from_title(title: object) -> str | None:
    """The title as a name, unless it is a sentence."""
    if not isinstance(title, str) or not any(character.isalpha() for character in title):
        return None
    if " " in title.strip():
        kept = [word for word in title.split() if word.lower() not in _TITLE_FILLER]
        if not 0 < len(kept) <= _MAX_TITLE_WORDS:
            return None
        title = " ".join(kept)
    return exported(pascal(title)) if len("".join(words(title))) <= MAX_NAME else None
