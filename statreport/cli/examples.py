"""The examples that ship with the package. One is a recipe with the files that it names, or a data file alone."""

from pathlib import Path

from statreport.cli.terminal import tell
from statreport.core.errors import StatreportError
from statreport.core.language import _, joined
from statreport.core.options import nearest, one_of
from statreport.core.resources import package_folder
from statreport.formats.saving import save_all
from statreport.recipe import load

_ALL = "all"
_SUFFIXES = (".toml", ".csv", ".xlsx")  # where two files share a name, the first of these is the example


def show() -> None:
    print(_("Copy one with 'statreport example NAME':"))
    for name, path in _examples().items():
        print(f"  {name:20} {', '.join(file.name for file in _files(path))}")


def copy(name: str, folder: Path) -> None:
    examples = _examples()
    chosen = [path for key, path in examples.items() if name in (_ALL, key, path.name)]
    if not chosen:
        hint = nearest(name, examples) or one_of([*examples, _ALL])
        raise StatreportError(joined([_("There is no example '{name}'.", name=name), hint]))
    for source in dict.fromkeys(file for path in chosen for file in _files(path)):
        _copy(source, folder / source.name)
    if name != _ALL:
        arguments = f"run {chosen[0].name}" if chosen[0].suffix == ".toml" else f"{chosen[0].name} -o report.html"
        print(_("Now try: {command}", command="statreport " + arguments))


def _copy(source: Path, target: Path) -> None:
    if target.exists() or target.is_symlink():
        tell(_("'{path}' is already there, and was left as it is.", path=str(target)))
    else:
        save_all({target: lambda file: file.write(source.read_bytes())})
        tell(_("Written: {path}", path=str(target)))


def _examples() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for suffix in _SUFFIXES:
        for path in sorted(package_folder("examples").glob(f"*{suffix}")):
            found.setdefault(path.stem, path)
    return found


def _files(example: Path) -> list[Path]:
    return (
        [example, *(path for path in load(example).inputs if path != example)]
        if example.suffix == ".toml"
        else [example]
    )
