"""The calls that find a text's encoding and separator. A helper process may make them, so nothing heavy is imported."""

import sys
from collections.abc import Sequence


def encoding_of(sample: bytes, candidates: Sequence[str]) -> str | None:
    import chardet

    return chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=candidates)["encoding"]


def dialect_of(sample: str, separators: str) -> tuple[str | None, str | None] | None:
    """The separator and the quotation mark."""
    # Its import looks for punctuation among all 1.1 million code points, for 0.1 s. The first 65,536 will do.
    last, sys.maxunicode = sys.maxunicode, 0xFFFF
    try:
        from clevercsv import Sniffer
    finally:
        sys.maxunicode = last
    found = Sniffer().sniff(sample, delimiters=list(separators))
    return None if found is None else (found.delimiter, found.quotechar)


def unpack_models() -> None:
    """chardet does so at its first call, for 0.1 s, most of it outside Python."""
    encoding_of("žluť".encode(), ["utf-8"])


def warm_up() -> None:
    unpack_models()
    dialect_of("a,b", ",")
