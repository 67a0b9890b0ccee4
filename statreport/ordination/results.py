"""What the results of the analyses that draw a map have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from statreport.core.arrays import Floats
from statreport.core.language import Message, Text, _
from statreport.core.result import Result
from statreport.core.table import component_keys, eigenvalue_frame
from statreport.ordination.dimensions import MapOptions
from statreport.ordination.maps import axis_titles
from statreport.ordination.patterns import READ_DIMENSIONS, Reading


@dataclass(frozen=True, eq=False, repr=False)
class Map(Result):
    options: MapOptions
    spectrum: Floats  # every non-zero eigenvalue
    count: int  # of the kept dimensions

    @property
    def names(self) -> list[Text]:
        return self.options.dimension_names(self.count)

    @property
    def planes(self) -> list[tuple[int, int]]:
        return self.options.drawn_planes(self.count)

    @property
    def axes(self) -> list[Text]:
        return axis_titles(self.names, self.eigenvalues["percent"])

    @property
    def notes(self) -> tuple[Message, ...]:
        is_short = self.count < self.options.dimensions
        return (_("These data have only one dimension, so the map is a line."),) if is_short else ()

    @cached_property
    def eigenvalues(self) -> pd.DataFrame:
        """Percentages are of the sum of their sizes, so the negative ones of `mds` count against the map."""
        return eigenvalue_frame(self.spectrum, np.abs(self.spectrum).sum())

    @property
    def shown_percent(self) -> float:
        return float(self.eigenvalues["cumulative_percent"].iloc[self.count - 1])


class InterpretedMap(Map):
    """Each of its dimensions is judged."""

    def reading(self, index: int) -> Reading:
        raise NotImplementedError

    def needs_more_dimensions(self) -> bool:
        raise NotImplementedError

    @cached_property
    def readings(self) -> list[Reading]:
        return [self.reading(index) for index in range(min(self.count, READ_DIMENSIONS))]

    @property
    def map_verdict(self) -> Literal["complete", "sufficient", "incomplete"]:
        if self.count == len(self.spectrum):
            return "complete"
        return "incomplete" if self.needs_more_dimensions() else "sufficient"

    @property
    def verdicts(self) -> dict[str, str]:
        return {"map": self.map_verdict, **dict(zip(component_keys(self.count), self.readings, strict=False))}
