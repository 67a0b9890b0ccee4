from collections.abc import Mapping, Sequence
from typing import Annotated

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _, joined
from statreport.core.options import CommaList, CommaPairs, Help, Picks, PositiveByName, Selection, nearest, one_of

METHOD_NAMES: dict[str, Text] = {
    "hellwig": _("Hellwig's method"),
    "sums": _("Standardized sums"),
    "ranks": _("Rank sums"),
    "unitarized": _("Zero unitarization"),
    "topsis": "TOPSIS",
}


class RankOptions(DataOptions):
    destimulants: Annotated[
        Selection,
        Picks("columns", fits="directions"),
        Help(
            _("Destimulants"),
            _("The variables whose low values are the better ones, or none."),
            hint=_("Press 'Select…' and say of each variable whether its high or its low values are the better ones."),
            words={"none": _("No destimulants")},
        ),
    ] = ()
    nominants: Annotated[
        Mapping[str, float],
        CommaPairs,
        Picks("columns", fits="variables"),
        Help(_("Nominants"), _("The variables that are best at a certain value, each with that value."), "A=5"),
    ] = {}
    weights: Annotated[
        PositiveByName,
        Picks("columns", fits="variables"),
        Help(_("Weights"), _("How much these variables count; the others count 1."), "A=2"),
    ] = {}
    screen: Annotated[
        bool, Help(_("Screen the variables"), _("Leave out those that vary little or repeat another."))
    ] = False
    methods: Annotated[
        Sequence[str],
        CommaList,
        Help(
            _("Methods"),
            _("Any of hellwig, sums, ranks, unitarized and topsis; by default all. The first gives the main ranking."),
            example="hellwig,topsis",
            choices=METHOD_NAMES,
            hint=_("By default all. The first that you tick gives the main ranking."),
        ),
    ] = ()

    def check(self) -> None:
        super().check()
        for name in (name for name in self.methods if name not in METHOD_NAMES):
            hint = nearest(name, METHOD_NAMES, "methods") or one_of(METHOD_NAMES, "methods")
            raise StatreportError(joined([_("There is no method '{name}'.", name=name), hint]), "methods")
        if self.nominants and self.transform == "rank":
            raise StatreportError(_("A nominant's best value has no rank. Leave out {--transform}."), "transform")
