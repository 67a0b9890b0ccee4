"""Results in, documents out."""

import inspect
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TypeAlias, TypedDict, Unpack

from statreport.analyses import analysis
from statreport.core.document import Chapter, Document, Part
from statreport.core.edit import Edit
from statreport.core.errors import NotComputableError, StatreportError
from statreport.core.ids import settle_ids
from statreport.core.language import _, joined, speaking
from statreport.core.options import with_hint
from statreport.core.report_options import ReportOptions
from statreport.core.result import Result
from statreport.formats import FigureFormat
from statreport.formats.saving import Writer, check_target, format_of, made_for_now, read_by, save_all

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Content: TypeAlias = Result | Part
PathLike: TypeAlias = str | os.PathLike[str]
Language: TypeAlias = Literal["en", "cs", "pl"]


class ReportKeywords(TypedDict, total=False):
    """`ReportOptions` for type checkers and editors, which can't take keywords from a model after `*contents`."""

    language: Language
    detail: Literal["standard", "brief", "full"]
    explain: bool
    title: str | None
    author: str | None
    course: str | None
    institution: str | None
    date: str | None
    logo: PathLike | None
    aim: str | None
    omit: Sequence[str]
    paper: Literal["a4", "letter"]
    pdf_engine: Literal["weasyprint", "plutoprint"]
    pdf_a: bool
    templates: PathLike | None


class Report:
    """Results, and comments between them, as one document. The other keywords are the report options.

    `edits` holds an `Edit` for the key of each piece that is reworded, hidden or followed by your own text.
    """

    def __init__(self, *contents: Content, edits: Mapping[str, Edit] = {}, **options: Unpack[ReportKeywords]) -> None:
        parts = [analysis(item.analysis).chapter(item) if isinstance(item, Result) else item for item in contents]
        if not all(isinstance(part, Part) for part in parts) or not any(isinstance(part, Chapter) for part in parts):
            raise StatreportError(_("A report needs at least one result, such as that of statreport.pca(data)."))
        if not isinstance(edits, Mapping) or not all(isinstance(edit, Edit) for edit in edits.values()):
            raise StatreportError(_("Give each edit under its key, as statreport.Edit(text=...)."), "edits")
        self.contents = contents
        self.options = ReportOptions(**dict[str, Any](options))
        ids, omitted = settle_ids([(part.kind, part.id) for part in parts], self.options.omit)
        parts = [replace(part, id=settled) for part, settled in zip(parts, ids, strict=True)]
        chapters = {place: part for place, part in enumerate(parts) if isinstance(part, Chapter)}
        results = [chapter.result for chapter in chapters.values()]
        for at, (place, chapter) in enumerate(chapters.items()):
            parts[place] = replace(chapter, result=chapter.result.among(results[:at], results[at + 1 :]), _tables={})
        self.document = Document(parts, self.options, omitted, {str(key): edit for key, edit in edits.items()})
        origins = [chapter.result.dataset.origin.path for chapter in self.document.chapters]
        self.inputs = [*filter(None, origins), *read_by(self.options)]  # never overwritten

    @property
    def results(self) -> dict[str, Result]:
        """The results by their steps' ids, which by default are the names of the analyses."""
        return {chapter.id: chapter.result for chapter in self.document.chapters}

    @property
    def notes(self) -> list[str]:
        """What was left out, filled in or sampled."""
        with speaking(self.options.language):
            return list(dict.fromkeys(str(note) for note in [*self.document.notes, *self.document.remarks]))

    def save(self, *paths: PathLike) -> None:
        """Write the report; each suffix picks a format. Either all files are written or none is."""
        self.write_files({Path(path): self.writer(format_of(Path(path))) for path in paths})

    def save_figures(self, folder: PathLike, format: FigureFormat = "svg") -> list[Path]:
        """Write each of the report's figures as a file, all or none. The folder is made if need be."""
        writers = self.figure_writers(Path(folder), format)
        with made_for_now(Path(folder)):
            self.write_files(writers)
        return list(writers)

    def figure_writers(self, folder: Path, form: FigureFormat) -> dict[Path, Writer]:
        from statreport.formats.figures import writers

        with speaking(self.options.language):
            return writers(self.document, folder, form)

    def writer(self, form: str) -> Writer:
        """A function that writes the report to a binary file, in a format named in `formats.SUFFIXES`."""
        return partial(self._write, form)

    def write_files(self, writers: dict[Path, Writer]) -> None:
        for path in writers:
            check_target(path, self.inputs)
        with speaking(self.options.language):
            save_all(writers)

    def html(self) -> str:
        from statreport.formats.html import render

        with speaking(self.options.language):
            return render(self.document).html

    def _write(self, form: str, file: BinaryIO) -> None:
        with speaking(self.options.language):
            import_module(f"statreport.formats.{form}").write(self.document, file)

    def __repr__(self) -> str:
        return f"<statreport.Report of {', '.join(self.results)}>"

    def _repr_html_(self) -> str:
        """In a frame, so that the report's styles and the notebook's stay apart."""
        frame = 'sandbox="allow-scripts" allow="clipboard-write" style="width:100%;height:42em;border:1px solid #ccc"'
        # Without a base of its own, a link to a section would load the notebook into the frame.
        page = self.html().replace("<head>", '<head><base href="about:srcdoc">', 1)
        return f'<iframe title="statreport" {frame} srcdoc="{escape(page)}"></iframe>'


# For `help` and notebooks, which look at the running program.
Report.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        inspect.Parameter("contents", inspect.Parameter.VAR_POSITIONAL),
        inspect.Parameter("edits", inspect.Parameter.KEYWORD_ONLY, default={}),
        *(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field.default)
            for name, field in ReportOptions.model_fields.items()
        ),
    ]
)


class Summary(str):
    """Text that shows itself without quotes at a prompt and in a notebook."""

    def __repr__(self) -> str:
        return str(self)


def summary(subject: Result | Report, language: Language | None = None) -> Summary:
    """The R-style text of a result or of a whole report."""
    from statreport.formats import text

    report = subject if isinstance(subject, Report) else Report(subject)
    with speaking(ReportOptions(language=language or report.options.language).language):
        return Summary(text.render(report.document, with_notes=True))


def plot(result: Result, name: str | None = None, number: int = 1, language: Language = "en") -> "Figure":
    """One of a result's figures, by default its main one. `number` picks from a series, such as several planes."""
    from statreport.formats.voice import Voice
    from statreport.plots.drawing import draw

    chapter = Report(result, language=language).document.chapters[0]
    figures = chapter.presentation.figures
    name = name or figures.KEY_FIGURES[0]
    with speaking(language):
        if name not in figures.FIGURES:
            known = _("The figures are: {names}.", names=", ".join(figures.FIGURES))
            unknown = with_hint(_("There is no figure '{name}'.", name=name), name, figures.FIGURES)
            raise StatreportError(joined([unknown, known]))
        charts = chapter.charts(name)
        if not 1 <= number <= len(charts):
            message = _(
                "This result has {count} of the figure '{name}', not {number}.",
                name=name,
                number=number,
                count=len(charts),
            )
            raise NotComputableError(message)
        return draw(Voice(chapter.naming).chart(charts[number - 1]))
