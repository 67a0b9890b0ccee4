"""The ids of a report's steps. Every key of a section, paragraph, table or figure begins with one."""

import re
from collections.abc import Sequence
from itertools import count

from statreport.core.errors import StatreportError
from statreport.core.language import _

FRAME_PARTS = ("findings", "contents", "aim", "data", "conclusion", "methods", "references")


def check_id(given: str, taken: Sequence[str] = ()) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,29}", given):
        message = _("The id '{id}' must be up to 30 small letters a-z, digits, - or _, the first a letter.", id=given)
        raise StatreportError(message, "id")
    if given in (*FRAME_PARTS, *taken):
        raise StatreportError(_("The id '{id}' is taken. Give this step another.", id=given), "id")


def settle_ids(steps: Sequence[tuple[str, str]], omit: Sequence[str]) -> tuple[list[str], list[str]]:
    """Ids for steps, each given as its kind and its own id or "", and the omissions as they read with those ids.

    A step without an id takes the first free one of pca, pca2, ... An omission that begins with pca covers every PCA,
    except that where one step has that very id, it spares those with other ids of their own.
    """
    ids, omitted = [given for _kind, given in steps], list(omit)
    for place, (kind, given) in enumerate(steps):
        if not given:
            ids[place] = next(free for n in count(1) if (free := kind + str(n) * (n > 1)) not in ids)
        if not given or (kind, kind) not in steps:
            omitted += [ids[place] + key.removeprefix(kind) for key in omit if key.partition(".")[0] == kind]
        check_id(ids[place], ids[:place])
    return ids, list(dict.fromkeys(omitted))
