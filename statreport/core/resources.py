"""Where the files that ship with the package are."""

from pathlib import Path

from statreport import __path__ as _package_folders


def package_folder(name: str) -> Path:
    """In a wheel these folders are inside the package, and in a checkout beside it."""
    return Path(_package_folders[-1], name)


TEMPLATES = package_folder("templates")


def own_template_files(folder: Path) -> dict[str, Path]:
    """The files of a user's folder that take the place of ours, by name. No other file there is ever read."""
    ours = [*TEMPLATES.glob("*.html"), *TEMPLATES.glob("*.css"), *TEMPLATES.glob("analyses/*"), *TEMPLATES.glob("r/*")]
    names = ["custom.css", *(path.relative_to(TEMPLATES).as_posix() for path in ours)]
    return {name: folder / name for name in names if (folder / name).is_file()}
