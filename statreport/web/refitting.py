"""Another file or sheet under the same choices: which of them still apply. The other end is static/other-data.js."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from statreport.core.data_options import DataOptions, ReadingOptions, RoleOptions
from statreport.core.dataset import select
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, joined, listed
from statreport.core.options import Option, Options, join_list
from statreport.preparation.pipeline import Preparation
from statreport.recipe import Step
from statreport.web.faults import sound_values
from statreport.web.job import Event
from statreport.web.raw_table import Reading, case_names, guessed_roles, read, sound_steps
from statreport.web.wording import for_page
from statreport.web.work import Values, Work, items_of, untyped

_DETECTED = ("encoding", "separator", "decimal")
_SHAPING = ("sheet", "range", "header", "transpose", "pivot")  # each decides which columns there are
_OF_ONE_TABLE = (*ReadingOptions.model_fields, "transpose", "pivot", "missing_codes", "answers")


@frozen
class _Names:
    reading: Reading
    columns: Sequence[str] = ()
    cases: Sequence[str] = ()


def _options(shared: Values) -> DataOptions:
    return DataOptions(**untyped(sound_values(shared, DataOptions, []), DataOptions))


def _names(path: Path, shared: Values, *, whole: bool = False) -> _Names:
    options = _options(shared)
    reading = read(path, ReadingOptions.picked_from(dict(options)), sound_steps(options), whole=whole)
    if reading.table is None:
        return _Names(reading)
    columns = reading.table.heading.names
    naming = DataOptions(labels=options.labels if str(options.labels) in (*columns, "none") else None)
    cases = case_names(reading.table, guessed_roles(reading.table, naming)) if whole else ()
    return _Names(reading, columns, columns if options.input != "data" else cases)


@dataclass
class _Fitting:
    path: Path
    shared: Values
    old: _Names
    changes: list[Event] = field(default_factory=list)
    cleared: list[Text] = field(default_factory=list)

    def put(self, option: Option, value: str, lost: Sequence[str], step: str = "") -> None:
        self.changes.append({"step": step, "option": option.name, "value": value})
        if not step:
            self.shared = _without(self.shared, option.name) | ({option.name: value} if value else {})
        if lost:
            self.cleared.append(Message("{field} ({lost})", {"field": option.help.label, "lost": listed(lost, 5)}))

    def clear(self, name: str) -> None:
        for each in _with_its_own(name):
            if each in self.shared:
                option, value = DataOptions.declared()[each], str(self.shared[each])
                shown = option.help.choices.get(value, _("Yes") if value.lower() == "true" else value)
                self.put(option, "", [str(_("No") if value == "false" else shown)])

    def likeness(self, shared: Values) -> int:
        """How many of the old columns are found with these options; -1 if no table is."""
        new = _names(self.path, _without(shared, "compute"))
        return -1 if new.reading.failure else len(set(new.columns) & set(self.old.columns))

    def fit_reading(self, old_path: Path) -> None:
        """A correction of the reader's guess stays only while the reader makes the same guess."""
        if given := [name for name in _DETECTED if name in self.shared and old_path != self.path]:
            tables = (_names(path, {}).reading.table for path in (old_path, self.path))
            before, now = (table and table.origin for table in tables)
            for name in given:
                if getattr(before, name, None) != getattr(now, name, None):
                    self.clear(name)
        shaping = [name for name in _SHAPING if name in self.shared and (name != "sheet" or old_path != self.path)]
        for name in shaping:
            if self.likeness(_without(self.shared, *_with_its_own(name))) > self.likeness(self.shared):
                self.clear(name)

    def fit_formulas(self) -> None:
        if lines := str(self.shared.get("compute", "")).splitlines():
            kept: list[str] = []
            for line in lines:
                kept += [line] * self._can_run({"compute": "\n".join([*kept, line]), "where": ""})
            if kept != lines:
                self.put(DataOptions.declared()["compute"], "\n".join(kept), [x for x in lines if x not in kept])
        if "where" in self.shared and not self._can_run({}):
            self.clear("where")

    def _can_run(self, formulas: Values) -> bool:
        try:
            options = _options(self.shared | formulas)
            steps = Preparation.of(options).table_steps
        except StatreportError:
            return False
        return not read(self.path, ReadingOptions.picked_from(dict(options)), steps).failure

    def fit_names(self, typed: Values, model: type[Options], new: _Names, is_related: bool, step: str = "") -> None:
        renamed = _options(self.shared).rename
        aliases = [name for original, name in renamed.items() if original in new.columns]
        for name, value in typed.items():
            option = model.declared().get(name)
            source = option and option.picks and option.picks.source
            if option is None or source not in ("columns", "cases") or str(value).lower() == "none":
                continue
            before, now = (self.old.cases, new.cases) if source == "cases" else (self.old.columns, new.columns)
            present = {*now, *(aliases if source == "columns" else ())}
            # Cases without names are known only by their places, which hold if no row has come or gone.
            if source == "cases" and not (is_related and len(before) == len(now)):
                present -= {each for place, each in enumerate(now, 1) if each == str(place)}
            items = items_of(value, option)
            meant = {item: _meant(item, before) for item in items}
            if all(set(names) <= present and _meant(item, now) == names for item, names in meant.items()):
                continue
            kept = [(each, items[item]) for item, names in meant.items() for each in names if each in present]
            lost = [each for names in meant.values() for each in names if each not in present]
            texts = [f"{each}={paired}" if option.kind == "pairs" else each for each, paired in kept]
            self.put(option, join_list(texts) if option.kind in ("list", "pairs") else "".join(texts), lost, step)


def _with_its_own(name: str) -> list[str]:
    """An option, and those that mean nothing without it."""
    return [name, "pivot_values"] if name == "pivot" else [name]


def _without(values: Values, *names: str) -> Values:
    return {name: value for name, value in values.items() if name not in names}


def _meant(item: str, names: Sequence[str]) -> list[str]:
    """A position or a range stands for the names that are there."""
    try:
        return [names[at] for at in select([item], [names], "")] if item[:1].isdecimal() else [item]
    except StatreportError:
        return [item]


def refit(work: Work, path: Path, earlier: Work, earlier_path: Path) -> Event:
    models = {step.id: Step(step.analysis).model for step in work.steps if step.analysis}
    parts = [(step.options, models[step.id]) for step in work.steps if step.analysis] + [(work.shared, DataOptions)]
    picks = [getattr(model.declared().get(name), "picks", None) for typed, model in parts for name in typed]
    names_cases = any(each and each.source == "cases" for each in picks)
    old = _names(earlier_path, earlier.shared, whole=names_cases)
    fitting = _Fitting(path, work.shared, old)
    fitting.fit_reading(earlier_path)
    is_related = 2 * fitting.likeness(fitting.shared) >= max(len(old.columns), 1)
    if not is_related:
        for name in _OF_ONE_TABLE:
            if name != "sheet" or path != earlier_path:
                fitting.clear(name)
    start = _names(path, _without(fitting.shared, "compute")).reading
    if start.table is None and start.failure and not _is_matrix(path, fitting.shared):
        return {"kind": "done", "unread": for_page(start.failure.message)}
    fitting.fit_formulas()
    new = _names(path, fitting.shared, whole=names_cases)
    roles = {name: value for name, value in fitting.shared.items() if name in (*RoleOptions.model_fields, "counts")}
    fitting.fit_names(roles, DataOptions, new, is_related)
    for step in work.steps:
        if step.analysis:
            fitting.fit_names(step.options, models[step.id], new, is_related, step.id)
    said = [_("What no longer applies was cleared: {options}.", options=joined(fitting.cleared, "; "))]
    said = said if fitting.cleared else [_("All your choices were kept.")]
    if "range" in fitting.shared:
        said.append(_("Check that the range {range} still covers the whole table.", range=fitting.shared["range"]))
    return {"kind": "done", "changes": fitting.changes, "said": for_page(joined(said))}


def _is_matrix(path: Path, shared: Values) -> bool:
    """A triangle of distances is no table of cases."""
    options = _options(shared)
    reading = DataOptions(**ReadingOptions.picked_from(dict(options)).changed())
    try:
        return options.input != "data" and Preparation.of(reading).whole(path).n > 0
    except StatreportError:
        return False
