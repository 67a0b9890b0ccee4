"""One job, from the form to a file, inside a worker process."""

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from statreport import analyses
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _, joined, speaking
from statreport.core.memory import RAN_OUT
from statreport.core.progress import listening
from statreport.exploration import OF_CATEGORIES, ExplorationOptions
from statreport.formats.environment import built_in_pages
from statreport.formats.saving import save_all
from statreport.preparation.pipeline import Preparation
from statreport.recipe import Step
from statreport.web import preview
from statreport.web.data_view import OFFERED_CASES, table_event
from statreport.web.downloads import DOWNLOADS
from statreport.web.faults import sound_values, wrong_fields
from statreport.web.job import PREVIEW, REFIT, TABLE, Event, Job
from statreport.web.memory import RememberingRunner
from statreport.web.refitting import refit
from statreport.web.wording import for_page

_SECONDS_BETWEEN_PROGRESS = 0.1


def warm_up() -> None:
    """Load what the first preview needs while the user is still looking for a file."""
    for module in ("plots.export", *(f"analyses.{name}.compute" for name in analyses.NAMES)):
        import_module(f"statreport.{module}")
    for template in ("web/table.html", "web/frame.html"):
        built_in_pages().get_template(template)


class JobRunner:
    def __init__(self, send: Callable[[Event], None]) -> None:
        self._send = send
        self._runner = RememberingRunner("")
        self._quiet_until = 0.0
        self._table: Event = {}  # of this job

    def do(self, job: Job) -> None:
        self._send({"kind": "started"})
        if self._runner.source != job.data:
            self._runner = RememberingRunner(job.data)
        self._runner.refusals.clear()
        self._table = {}
        with speaking(job.language), listening(lambda task, done: self._progress(task, done, job.language)):
            try:
                outcome = self._make(job)
            except StatreportError as error:
                outcome = {"kind": "refused", **self._problem(job, error), "others": self._other_problems(job, error)}
            except MemoryError:
                outcome = {"kind": "refused", "message": str(RAN_OUT)}
            except BrokenPipeError:
                raise
            except Exception:
                traceback.print_exc()
                message = _("This is a fault in statreport, not in your data. Its window has the details to report.")
                outcome = {"kind": "refused", "message": str(message)}
        self._send(outcome)

    def _progress(self, task: Text, done: float, language: str) -> None:
        if done >= 1:  # or a finished task would stand there during the next, which may report nothing
            task, done = self._runner.stage, 0
        if done == 0 or time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
            with speaking(language):  # the report may be in another
                self._send({"kind": "progress", "text": str(task), "done": float(done)})

    def _make(self, job: Job) -> Event:
        if job.product == REFIT:
            return refit(job.work, job.data, job.work.earlier or job.work, job.earlier_data or job.data)
        if job.product in (PREVIEW, TABLE):
            self._show_table(job)
        if job.product == TABLE:
            return {"kind": "done"}
        recipe, download = job.recipe(), DOWNLOADS.get(job.product)
        if download and download.of_recipe:
            save_all({job.target: partial(download.of_recipe, recipe)})
            return {"kind": "done"}
        report = self._runner.report(recipe)
        done: Event = {"kind": "done", "doubts": [self._problem(job, error) for error in self._runner.refusals]}
        if download and download.of_report:
            save_all({job.target: partial(download.of_report, report)})
            return done | {"remarks": for_page(joined(report.document.remarks))}
        return done | preview.write(report.document, recipe, job.target)

    def _show_table(self, job: Job) -> None:
        """As the first analysis reads it. A refusal comes again from the report, unless that can do without."""
        work = job.work.model_copy(update={"shared": sound_values(job.work.shared, DataOptions, [])})
        options: DataOptions = work.data_options()
        with suppress(StatreportError, StopIteration):
            first = next(step.analysis for step in work.steps if step.analysis)
            options = Step(first).model.model_construct(**options.changed())  # its own options may be wrong
            options = work.step(work.places[0]).checked(options)
        read_as = self._read(options)
        if isinstance(read_as, StatreportError) and isinstance(options, ExplorationOptions):
            with suppress(StatreportError):  # the exploration turns to the categories of a table without numbers
                described = options.share_of(OF_CATEGORIES[0])
                if isinstance(categories := self._read(described), Dataset) and not categories.p:
                    options, read_as = described, categories
        self._table = table_event(job.data, options, read_as, job.work.first_row)
        self._send(self._table)

    def _read(self, options: DataOptions) -> Dataset | StatreportError:
        try:
            return self._runner.dataset(Preparation.of(options.model_copy(update={"transform": "none"})))
        except StatreportError as error:
            return error

    def _other_problems(self, job: Job, first: StatreportError) -> list[Event]:
        cases = self._table.get("cases", ())
        errors = wrong_fields(job.work, self._table.get("columns", ()), cases if len(cases) < OFFERED_CASES else ())

        def is_first(error: StatreportError) -> bool:  # a shared option is refused in the first step that meets it
            return error.option == first.option and error.step in (None, first.step)

        return [self._problem(job, error) for error in errors if not is_first(error)]

    def _problem(self, job: Job, error: StatreportError) -> Event:
        place = None if error.step is None else job.work.places[error.step]
        name = "" if place is None else str(job.work.steps[place].analysis)
        model = Step(name).model if name in analyses.NAMES else DataOptions
        return {"message": for_page(error.message, model), "option": error.option, "step": place}
