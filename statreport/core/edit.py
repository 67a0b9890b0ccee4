"""The author's changes to what the analyses print. Apart from `document`, so that a recipe loads without pandas."""

from dataclasses import fields
from typing import Any

from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import _


@frozen
class Edit:
    """A change to one piece of a report, which is named by its key."""

    text: str = ""  # in place of a paragraph, a heading, a table's title or a figure's caption
    original: str = ""  # what `text` replaced, by which a change of the results is noticed
    after: str = ""  # printed after the piece, even if that is hidden
    hidden: bool = False

    def __post_init__(self) -> None:
        for name in ("text", "original", "after"):
            if not isinstance(getattr(self, name), str):
                raise StatreportError(_("The value of '{name}' must be a text in quotes.", name=name), name)
        if not isinstance(self.hidden, bool):
            raise StatreportError(_("The value of '{name}' must be true or false.", name="hidden"), "hidden")

    def changed(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name))}
