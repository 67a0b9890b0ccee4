"""Options under the headings that `--help` and the web form give them."""

from statreport.core.data_options import PreparingOptions, ReadingOptions, RoleOptions
from statreport.core.language import Message, _
from statreport.core.options import Option, Options
from statreport.core.report_options import ReportOptions

SHARED_GROUPS: dict[type[Options], Message] = {
    ReportOptions: _("Report"),
    RoleOptions: _("Columns and cases"),
    PreparingOptions: _("Preparing the data"),
    ReadingOptions: _("Reading the file"),
}


def own_options(model: type[Options]) -> list[Option]:
    """Those that belong to an analysis and not to one of the shared groups."""
    shared = {name for group in SHARED_GROUPS for name in group.model_fields}
    return [option for name, option in model.declared().items() if name not in shared]
