"""The author's own words. Apart from `document`, so that a recipe loads without pandas."""

from typing import ClassVar

from statreport.core.frozen import frozen


@frozen
class Comment:
    """Text to print between two analyses: Markdown, or with `as_typed` text whose lines and signs stay as they are."""

    kind: ClassVar[str] = "comment"

    markdown: str
    id: str = ""
    as_typed: bool = False
