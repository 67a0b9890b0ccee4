"""Messages speak of options as the command line does. The page's user knows them by their labels."""

import re
from functools import cache

from statreport.analyses import NAMES, analysis
from statreport.core.language import Text
from statreport.core.options import Option, Options
from statreport.core.report_options import ReportOptions
from statreport.web.choices import choice_label

_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z0-9-]*[a-z0-9])(?: ([a-z-]+)\b)?")


def for_page(message: Text) -> str:
    return _FLAG.sub(_labelled, str(message))


@cache
def _options_called(name: str) -> list[Option]:
    models: list[type[Options]] = [ReportOptions, *(analysis(each).model for each in NAMES)]
    return [model.declared()[name] for model in models if name in model.model_fields]


def _labelled(found: re.Match[str]) -> str:
    options, word = _options_called(found[1].replace("-", "_")), found[2]
    if not options:
        return found[0]
    if option := next((option for option in options if word in option.choices), None):
        return f"'{option.help.label}: {choice_label(option, word)}'"
    return f"'{options[0].help.label}'" + (f" {word}" if word else "")
