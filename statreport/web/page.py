"""The page itself, in the current language."""

from statreport.core.data_options import PreparingOptions, ReadingOptions, RoleOptions
from statreport.core.language import LANGUAGES, Message, _, current_code
from statreport.core.option_groups import SHARED_GROUPS
from statreport.core.report_options import ReportOptions
from statreport.formats.environment import built_in_pages
from statreport.web.downloads import DOWNLOADS
from statreport.web.examples import examples
from statreport.web.forms import fields, step_forms
from statreport.web.tabs import LARGEST_LOGO, LARGEST_UPLOAD, MEGABYTE

_TITLE_PAGE = ("title", "author", "course", "institution", "date", "logo")


def render_page() -> str:
    report = fields(ReportOptions)
    sections = [
        ("shared", SHARED_GROUPS[RoleOptions], fields(RoleOptions)),
        ("shared", SHARED_GROUPS[PreparingOptions], fields(PreparingOptions)),
        ("report", _("Title page"), [field for field in report if field.option.name in _TITLE_PAGE]),
        ("report", SHARED_GROUPS[ReportOptions], [field for field in report if field.option.name not in _TITLE_PAGE]),
    ]
    limits = {"data": LARGEST_UPLOAD, "logo": LARGEST_LOGO}
    return (
        built_in_pages()
        .get_template("web/page.html")
        .render(
            language=current_code(),
            languages=LANGUAGES,
            examples=examples(),
            downloads=list(DOWNLOADS.items()),
            steps=step_forms(),
            sections=sections,
            reading=(SHARED_GROUPS[ReadingOptions], fields(ReadingOptions)),
            limits={slot: {"bytes": size, "refusal": str(too_large(size))} for slot, size in limits.items()},
        )
    )


def too_large(limit: int) -> Message:
    return _("The file is too large: the page takes at most {limit} MB here.", limit=limit // MEGABYTE)
