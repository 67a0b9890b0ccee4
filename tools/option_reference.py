"""Write docs/options.md from the option models.

usage: python tools/option_reference.py
"""

from pathlib import Path

from statreport.analyses import NAMES, analysis
from statreport.core.option_groups import SHARED_GROUPS, own_options
from statreport.recipe.model import FigureOptions

PAGE = Path(__file__).parents[1] / "docs" / "options.md"
OPENING = """# Options

    statreport DATA [options]            the whole exploration: describe, compare, pca, outliers and cluster
    statreport ANALYSIS DATA [options]   one analysis
    statreport run RECIPE.toml           a saved recipe
    statreport serve                     the page in a browser
    statreport example NAME              copy an example here

`-o FILE` may be repeated, and its suffix picks the [format](outputs.md). Without it a summary is printed. Notes and
progress go to standard error. A problem with the data or options exits with 2 and leaves existing files as they were.

Python and recipes use the same names, with `_` for `-`. The first choice listed is the default. Join a list with
commas, and quote a name that holds one. The whole exploration takes the options of `pca` and `cluster`, and `--alpha`;
there `--of` is `both` by default. `tools/option_reference.py` writes this page.
"""


def row(option):
    if option.kind == "flag":
        names = ", ".join(f"`{name}`" for name in option.flags)
        return f"| {names} | {'Turns off: ' if option.default else ''}{option.help.text} |"
    choices = sorted(option.choices, key=lambda choice: choice != option.default)
    value = " \\| ".join(choices) or option.form
    default = "" if choices or option.default in (None, (), {}) else f" Default: {option.default:g}."
    return f"| `{option.flags[0]} {value}` | {option.help.text}{default} |"


def page():
    groups = {str(title): list(model.declared().values()) for model, title in SHARED_GROUPS.items()}
    groups["Figures as files"] = list(FigureOptions.declared().values())
    groups |= {f"`{name}`": own_options(analysis(name).model) for name in NAMES}
    sections = [
        "\n".join([f"## {title}", "", "| option | meaning |", "| --- | --- |", *map(row, options), ""])
        for title, options in groups.items()
        if options
    ]
    return "\n".join([OPENING, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
