"""The author's own words. Apart from `document`, so that a recipe loads without pandas."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Comment:
    """Markdown to print between two analyses."""

    kind: ClassVar[str] = "comment"

    markdown: str
    id: str = ""
