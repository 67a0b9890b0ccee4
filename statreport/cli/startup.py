"""The command's helpers and the loading of its libraries, which is most of a small report's time."""

import importlib.util
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from statreport import formats
from statreport.core import memory, sniffing
from statreport.core.cleanup import cleaning_up
from statreport.core.handoff import Helper, Kind, current_helpers, hand_off, helped_by, new_process, new_thread
from statreport.core.process import Process, ProcessDiedError
from statreport.plots.painter import Painter

_TEXT_SUFFIXES = {".csv", ".tsv", ".txt", ".dat"}
_LABELLED_SUFFIXES = {".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt"}
_RARE_IN_NUMPY = ("f2py", "testing", "ctypeslib", "polynomial", "fft")


@contextmanager
def helpers(names: Iterable[str | Path], *, draws: bool = False) -> Iterator[None]:
    """The processes that files of these names will need start at once, even before the arguments are parsed."""
    suffixes = {os.path.splitext(name)[1].lower() for name in names}  # noqa: PTH122 - any text
    forms = set(map(formats.SUFFIXES.get, suffixes))
    chosen: dict[Kind, Helper] = dict(current_helpers())
    with cleaning_up() as cleanup:
        if not memory.is_scarce():
            chosen["background"] = new_thread
            if (draws or forms & formats.WITH_PICTURES) and "drawing" not in chosen:
                painter = Painter()
                cleanup.callback(painter.close)
                chosen["drawing"] = chosen["typesetting"] = painter.submit
            if suffixes & _TEXT_SUFFIXES and not chosen.keys() & {"sniffing", "drawing"}:  # only on a free core
                sniffer = Process(sniffing.warm_up)
                cleanup.callback(sniffer.close)
                chosen["sniffing"] = lambda task: partial(_there_or_here, sniffer, task)
            if suffixes & _LABELLED_SUFFIXES and chosen["risky"] is new_process:
                reader = Process(_load_pyreadstat)
                cleanup.callback(reader.close)
                chosen["risky"] = lambda task: partial(reader.call, task)
        with helped_by(chosen):
            yield


def load_libraries(data: Path) -> None:
    if data.suffix.lower() in _TEXT_SUFFIXES and "sniffing" not in current_helpers():
        hand_off("background", sniffing.unpack_models)
    import numpy

    # SciPy touches every name in numpy. These modules are then loaded only if they are used.
    for name in _RARE_IN_NUMPY:
        if f"numpy.{name}" not in sys.modules and (spec := importlib.util.find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)


def _load_pyreadstat() -> None:
    for name in ("pandas", "pyreadstat"):
        importlib.import_module(name)


def _there_or_here(process: Process, task: Callable[[], object]) -> object:
    try:
        return process.call(task)
    except ProcessDiedError:
        return task()
