"""How objects and numbers are put inside a sentence."""

from math import floor, log10

from statreport.clustering.partition import Partition
from statreport.core.arrays import Integers
from statreport.core.language import Message, Text, _, listed, ngettext

TEST_NAMES = {"kruskal_wallis": _("Kruskal–Wallis test"), "chi2": _("χ² test"), "fisher": _("Fisher's exact test")}
_NAMED = 6


def called(result: Partition, rows: Integers, opening: bool = False) -> Text:
    """A bare row number would read as a count, so it gets the word "case". `opening` starts a sentence."""
    names = listed(result.objects.named(rows[: _NAMED + 1]), _NAMED, len(rows))
    if result.objects.names.dtype.kind != "i":
        return names
    if opening:
        return ngettext("Case {names}", "Cases {names}", len(rows), names=names)
    return ngettext("case {names}", "cases {names}", len(rows), names=names)


def contrasted(first: float, second: float) -> list[Message]:
    """Two numbers with the decimals that show three digits of their difference."""
    decimals = max(2 - floor(log10(abs(first - second) or 1)), 0)
    return [Message(f"{{mean:.{decimals}f}}", {"mean": mean}) for mean in (first, second)]
