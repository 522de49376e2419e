"""Spells media types for a sender to write, and for a receiver to match."""

import re

from samewise.ir.media_types import OCTETS, MediaType, is_token


def pattern_of(media_type: MediaType) -> str:
    """The type as `Media.accepts` has it."""
    return "*" if media_type.essence.count("*") > 1 else media_type.essence


def written_type(media_type: MediaType, usual: str = OCTETS) -> str:
    """A Content-Type for the type or range. All that we write is UTF-8, whatever it says."""
    essence = media_type.essence
    if "*" in essence:
        is_covered = MediaType(essence).covers(MediaType(usual))
        essence = usual if is_covered else essence.replace("*", "unknown")
    if not all(map(is_token, essence.split("/"))):
        essence = re.sub(r"[^!-~]", "", essence) or usual
    stated = [
        pair for pair in sorted(media_type.parameters) if pair[0] not in ("charset", "boundary")
    ]
    safe = (pair for pair in stated if re.fullmatch(r"[ !#-\[\]-~]*", "".join(pair)))
    quoted = (f"{k}={v}" if is_token(v) else f'{k}="{v}"' for k, v in safe)
    return "; ".join([essence, *quoted])
