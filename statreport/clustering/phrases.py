"""How objects are named inside a sentence. A bare row number would read as a count, so it gets the word "case"."""

from statreport.clustering.partition import Partition
from statreport.core.arrays import Integers
from statreport.core.language import Text, listed, ngettext

_NAMED = 6


def called(result: Partition, rows: Integers, opening: bool = False) -> Text:
    """`opening` is for the start of a sentence."""
    names = listed(result.objects.named(rows[: _NAMED + 1]), _NAMED, len(rows))
    if result.objects.names.dtype.kind != "i":
        return names
    if opening:
        return ngettext("Case {names}", "Cases {names}", len(rows), names=names)
    return ngettext("case {names}", "cases {names}", len(rows), names=names)
