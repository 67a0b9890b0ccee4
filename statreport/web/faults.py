"""Every wrong field at once. Making a report stops at the first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from statreport.core.data_options import DataOptions
from statreport.core.dataset import select
from statreport.core.errors import StatreportError, in_step
from statreport.core.options import Options
from statreport.core.report_options import ReportOptions
from statreport.recipe import Step
from statreport.web.work import Values, Work, items_of, untyped


def wrong_fields(work: Work, columns: Sequence[str], cases: Sequence[str]) -> list[StatreportError]:
    """As far as can be told without computing. Names are checked only against a list that is known."""
    errors: list[StatreportError] = []
    shared = sound_values(work.shared, DataOptions, errors)
    known = {"columns": [*columns, *DataOptions(**untyped(shared, DataOptions)).rename.values()] * bool(columns)}
    known["cases"] = list(cases)
    errors += _unknown_names(shared, DataOptions, known)
    sound_values(work.report, ReportOptions, errors)
    for index, place in enumerate(work.places):
        step = work.steps[place]
        with in_step(index), suppress(StatreportError):
            model = Step(str(step.analysis)).model
            errors += _unknown_names(sound_values(step.options, model, errors, shared), model, known)
    return errors


def sound_values(
    typed: Values, model: type[Options], errors: list[StatreportError], base: Values | None = None
) -> Values:
    """Those that the model takes beside `base`. Why it refuses the others is added to `errors`."""
    sound = dict(typed)
    while sound:
        try:
            model(**untyped((base or {}) | sound, model))
            break
        except StatreportError as error:
            if error.option not in sound:  # one is lacking, or two contradict each other; the report itself will say so
                return {}
            errors.append(error)
            del sound[error.option]
    return sound


def _unknown_names(typed: Values, model: type[Options], known: dict[str, list[str]]) -> Iterator[StatreportError]:
    for name, value in typed.items():
        option = model.declared()[name]
        if option.picks and (names := known.get(option.picks.source)):
            try:
                given = [item for item in items_of(value, option) if item.lower() != "none"]
                select(given, [names], name, cases=option.picks.source == "cases")
            except StatreportError as error:
                yield error
