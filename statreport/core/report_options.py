"""The options of a report as a whole."""

from pathlib import Path
from typing import Annotated, Literal

from statreport.core.language import LANGUAGES, _
from statreport.core.options import Help, Names, Options, Picks


class TitlePageOptions(Options):
    title: Annotated[str | None, Help(_("Title"), _("The title of the report."))] = None
    author: Annotated[str | None, Help(_("Author"), _("The author's name."))] = None
    course: Annotated[str | None, Help(_("Course"), _("The course, printed on a title page."))] = None
    institution: Annotated[
        str | None, Help(_("Institution"), _("The school or institute, printed on a title page."))
    ] = None
    date: Annotated[str | None, Help(_("Date"), _("The date, printed as it is typed."))] = None
    logo: Annotated[
        Path | None, Picks("pictures"), Help(_("Logo"), _("A PNG or JPEG picture for the title page."), "FILE")
    ] = None


class ReportOptions(TitlePageOptions):
    language: Annotated[
        Literal["en", "cs", "pl"],
        Help(
            _("Language"),
            _("The language of the report."),
            choices={code: language.name for code, language in LANGUAGES.items()},
        ),
    ] = "en"
    detail: Annotated[
        Literal["standard", "brief", "full"],
        Help(
            _("Detail"),
            _("How much is printed: the usual tables, a few pages, or everything."),
            choices={"standard": _("Standard"), "brief": _("Brief"), "full": _("Full")},
        ),
    ] = "standard"
    explain: Annotated[
        bool, Help(_("Explain the steps"), _("Add each step's formula, with one value worked out from the data."))
    ] = False
    aim: Annotated[
        str | None,
        Help(_("Aim"), _("The question that the report is to answer, printed as its first section."), "TEXT"),
    ] = None
    omit: Annotated[
        Names,
        Picks("parts"),
        Help(
            _("Omitted parts"),
            _("Sections, tables or figures to leave out, such as pca.cases."),
            hint=_("Press 'Select…' and tick the sections to leave out."),
        ),
    ] = ()
    paper: Annotated[
        Literal["a4", "letter"], Help(_("Paper"), _("The size of the paper."), choices={"a4": "A4", "letter": "Letter"})
    ] = "a4"
    pdf_engine: Annotated[
        Literal["weasyprint", "plutoprint"],
        Help(
            _("PDF engine"),
            _("The library that lays out the PDF."),
            choices={"weasyprint": "WeasyPrint", "plutoprint": "PlutoPrint"},
        ),
    ] = "weasyprint"
    pdf_a: Annotated[bool, Help(_("PDF/A"), _("Write PDF/A, the form that archives ask for."))] = False
    templates: Annotated[
        Path | None, Help(_("Templates"), _("A folder of templates or CSS that override the built-in ones."), "FOLDER")
    ] = None
