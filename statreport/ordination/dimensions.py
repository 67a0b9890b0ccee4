"""How many dimensions a map has, what they are called and which way they point. It imports nothing heavy."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Setting, Text, _, ngettext
from statreport.core.options import Block, CommaList, Count, Help, NamesInOrder, Selection
from statreport.ordination.planes import Planes, chosen_planes

USUAL_DIMENSIONS = 2
MAP_HEIGHT = 230.0  # two maps and their captions share a page
Positions: TypeAlias = Annotated[Sequence[Count], CommaList]


class AxisOptions(DataOptions):
    flip: Annotated[
        Positions, Help(_("Reversed axes"), _("The factors or dimensions whose signs are reversed."), example="1,2")
    ] = ()
    component_names: Annotated[
        NamesInOrder, Help(_("Names of the axes"), _("Your own names for the factors or dimensions, in order."), "A,B")
    ] = ()
    planes: Planes = ()

    def check_axes(self, count: int) -> None:
        """Refuse what points past the last axis, before any long work."""
        for option, last in (("flip", max(self.flip, default=0)), ("component_names", len(self.component_names))):
            if last > count:
                message = _(
                    "The option {option} reaches axis {number}, but the solution has only {count}.",
                    option=Setting(option),
                    number=last,
                    count=count,
                )
                raise StatreportError(message, option)
        self.drawn_planes(count)

    def drawn_planes(self, count: int) -> list[tuple[int, int]]:
        return chosen_planes(self.planes, count, count)

    def flips(self, count: int) -> list[float]:
        return [-1.0 if number in self.flip else 1.0 for number in range(1, count + 1)]


class MapOptions(AxisOptions):
    dimensions: Annotated[Count, Help(_("Dimensions"), _("How many dimensions to keep."), "K")] = USUAL_DIMENSIONS

    def kept(self, available: int) -> int:
        """The usual number gives way to data that have fewer; a larger one was asked for, and is refused."""
        if self.dimensions > max(available, USUAL_DIMENSIONS):
            message = ngettext(
                "These data have only {n} dimension. Give {--dimensions} of at most {n}.",
                "These data have only {n} dimensions. Give {--dimensions} of at most {n}.",
                available,
            )
            raise StatreportError(message, "dimensions")
        count = min(self.dimensions, available)
        self.check_axes(count)
        return count

    def dimension_names(self, count: int) -> list[Text]:
        return [
            _("Dimension {number} ({name})", number=index + 1, name=self.component_names[index])
            if index < len(self.component_names) and self.component_names[index]
            else _("Dimension {number}", number=index + 1)
            for index in range(count)
        ]


class CaseMapOptions(MapOptions):
    supplementary: Annotated[
        Selection,
        Block(),
        Help(_("Supplementary variables"), _("Columns to show on the map without shaping it."), "A,B"),
    ] = ()
