"""The author's own words. Apart from `document`, so that a recipe loads without pandas."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Comment:
    """Markdown to print between two analyses."""

    markdown: str
