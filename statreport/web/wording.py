"""The page's user knows options by their labels, and files by their names."""

from dataclasses import dataclass
from pathlib import PurePath

from statreport.analyses import NAMES, analysis
from statreport.core.language import Setting, Text, Wording, _
from statreport.core.options import Options
from statreport.core.report_options import ReportOptions


@dataclass(frozen=True)
class _Labels(Wording):
    model: type[Options]  # looked in first, since two analyses may label an option differently

    def setting(self, setting: Setting) -> str:
        name, value = setting.name, setting.value
        models: list[type[Options]] = [self.model, ReportOptions, *(analysis(each).model for each in NAMES)]
        helps = [model.declared()[name].help for model in models if name in model.model_fields]
        if not helps:
            return super().setting(setting)
        found = next((each for each in helps if value in each.choices), helps[0])
        if value is None:
            return f"'{found.label}'"
        shown = (_("Yes") if value else _("No")) if isinstance(value, bool) else found.choices.get(str(value), value)
        return f"'{found.label}: {shown}'"

    def path(self, path: PurePath) -> str:
        return path.name


def for_page(message: Text, model: type[Options] = Options) -> str:
    return _Labels(model).of(message)
