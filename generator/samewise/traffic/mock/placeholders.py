"""Makes a small, well-formed body of bytes for a media type that the contract says no more of."""

import gzip
import struct
import zlib

from samewise.ir.media_types import OCTETS, MediaType

_TEXT = b"synthetic data\n"


def _png() -> bytes:
    """One grey pixel."""
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\x00\xcc"),
        b"IEND",
    )
    framed = (struct.pack(">I", len(x) - 4) + x + struct.pack(">I", zlib.crc32(x)) for x in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _pdf() -> bytes:
    """One blank page."""
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<<>>>>",
    )
    text, table = "%PDF-1.4\n", "xref\n0 4\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    return f"{text}{table}trailer\n<</Size 4/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n".encode()


KNOWN_TYPES = {
    OCTETS: _TEXT,
    "application/json": b"{}",
    "text/plain": _TEXT,
    "application/xml": b"<synthetic/>\n",
    "application/pdf": _pdf(),
    "application/zip": b"PK\x05\x06" + bytes(18),
    "application/gzip": gzip.compress(_TEXT, mtime=0),
    "image/png": _png(),
    "image/svg+xml": b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>\n',
}


def placeholder(content_type: str, *, is_string: bool) -> bytes:
    """A line of text stands in for an unknown type. `is_string` is what the schema says of it."""
    parsed = MediaType.parse(content_type)
    if parsed.is_json:
        return b'"synthetic data"' if is_string else KNOWN_TYPES["application/json"]
    usual = KNOWN_TYPES["application/xml"] if parsed.is_xml else _TEXT
    return KNOWN_TYPES.get(parsed.essence, usual)
