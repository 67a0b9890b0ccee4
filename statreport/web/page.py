"""The page itself, in the current language."""

from dataclasses import replace

from statreport.core.data_options import PreparingOptions, ReadingOptions, RoleOptions
from statreport.core.language import LANGUAGES, _, current_code
from statreport.core.option_groups import SHARED_GROUPS
from statreport.core.report_options import ReportOptions, TitlePageOptions
from statreport.formats.environment import built_in_pages
from statreport.recipe import EXPLORE, Step
from statreport.web.downloads import DOWNLOADS
from statreport.web.examples import TITLES, examples
from statreport.web.forms import fields, step_forms
from statreport.web.keeping import LARGEST_LOGO, LARGEST_UPLOAD, too_large


def render_page() -> str:
    report = ReportOptions.declared()
    report["language"] = replace(report["language"], default=current_code())
    title_page = [report.pop(name) for name in TitlePageOptions.model_fields]
    sections = [
        ("shared", SHARED_GROUPS[RoleOptions], fields(RoleOptions.declared().values())),
        ("shared", SHARED_GROUPS[PreparingOptions], fields(PreparingOptions.declared().values())),
        ("report", _("Title page"), fields(title_page)),
        ("report", SHARED_GROUPS[ReportOptions], fields(report.values())),
    ]
    limits = {"data": LARGEST_UPLOAD, "logo": LARGEST_LOGO}
    template = built_in_pages().get_template("web/page.html")
    return template.render(
        language=current_code(),
        languages=LANGUAGES,
        examples={name: TITLES.get(path.stem, path.stem) for name, path in examples().items()},
        downloads=list(DOWNLOADS.items()),
        steps=step_forms(),
        explored=list(Step(EXPLORE).ids),
        sections=sections,
        reading=(SHARED_GROUPS[ReadingOptions], fields(ReadingOptions.declared().values())),
        limits={slot: {"bytes": size, "refusal": too_large(size)} for slot, size in limits.items()},
    )
