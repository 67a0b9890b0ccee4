"""Makes a command's arguments and its `--help` from the option models. The models check the values."""

import argparse
import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from statreport import __version__
from statreport.core.errors import StatreportError
from statreport.core.language import Text, _, joined, readable
from statreport.core.options import Option, Picks, nearest


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=30)


class _Join(argparse.Action):
    """A value may be given in pieces, as --exclude a --exclude b. `const` is the pattern that joins two."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        earlier = getattr(namespace, self.dest, None)
        setattr(namespace, self.dest, self.const.format(earlier, values) if earlier else values)


def _action(option: Option) -> dict[str, Any]:
    if option.kind == "lines":
        return {"action": "append"}
    if option.picks == Picks("formulas"):
        return {"action": _Join, "const": "({}) and ({})"}
    return {"action": _Join, "const": "{},{}"} if option.kind in ("list", "pairs") else {}


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, usage: str, description: Text) -> None:
        lines = (
            textwrap.fill(line, 100) if not line.startswith(" ") else line for line in str(description).split("\n")
        )
        super().__init__(
            prog=f"statreport {command}".strip(),
            usage=f"%(prog)s {usage}",
            description="\n".join(lines),
            formatter_class=_Formatter,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        self._negative_number_matcher = re.compile(r"-\.?\d")  # -9,99 is a value; argparse agrees from Python 3.14
        self.add_argument("--version", action="version", version=f"statreport {__version__}")

    def add_options(self, title: Text, options: Iterable[Option]) -> None:
        group = self.add_argument_group(str(title))
        for option in options:
            text = str(option.help.text)
            if option.kind == "flag":
                for name in option.flags:
                    on = not name.startswith("--no-")
                    said = text if on else str(_("Turns off: {option}", option=text))
                    group.add_argument(name, dest=option.name, action="store_const", const=on, help=said)
                continue
            if option.choices:
                text += f" {' | '.join(option.choices)}"
            if option.default not in (None, (), {}):
                text += f" [{option.default}]"
            settings = {"type": str if option.kind == "path" else readable, **_action(option)}
            group.add_argument(*option.flags, metavar=option.form, help=text.replace("%", "%%"), **settings)

    def values(self, arguments: list[str]) -> Mapping[str, Any]:
        parsed, unknown = self.parse_known_args(arguments)
        if unknown:
            name = next((word for word in unknown if word.startswith("-")), unknown[0]).partition("=")[0]
            if name.startswith("-"):
                problem = _("There is no option '{name}'.", name=name)
                hint = nearest(name, re.findall(r"--[a-z][\w-]+", self.format_help()))
            else:
                problem = _("'{name}' was not expected.", name=name)
                hint = _("Put a name with spaces in quotes, and join a list with commas.")
            raise StatreportError(joined([problem, hint or self._see_help()]))
        return vars(parsed)

    def error(self, message: str) -> NoReturn:
        raise StatreportError(joined([message[:1].upper() + message[1:] + ".", self._see_help()]))

    def _see_help(self) -> Text:
        return _("See '{command} --help'.", command=self.prog)
