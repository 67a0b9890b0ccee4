"""One ZIP file that holds a recipe with its data and logo. It may come from a stranger."""

import os
import re
import unicodedata
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from statreport.core.errors import StatreportError
from statreport.core.language import _
from statreport.recipe.loading import load_file
from statreport.recipe.model import Recipe
from statreport.recipe.source import opening

MOST_MEMBERS = 100
LARGEST_UNPACKED = 520 * 2**20  # the page's largest data, logo and recipe

_LONGEST_NAME = 100  # in bytes; Windows limits the whole path
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """The name without its folders, and possible on every system. Accents stay, because the report prints it."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = _FORBIDDEN.sub("_", name).strip(". ") or "data"
    stem, suffix = Path(name).stem, Path(name).suffix[:12]
    name = stem.encode()[:_LONGEST_NAME].decode(errors="ignore") + suffix
    return f"_{name}" if _DEVICE.match(name) else name


def beside_its_files(recipe: Recipe) -> str:
    """The recipe's text for a folder that also holds the data and the logo, wherever those are now."""
    logo = recipe.report.logo
    report = recipe.report.model_copy(update={"logo": logo and recipe.data.with_name(_logo_name(recipe))})
    return replace(recipe, report=report).to_toml()


def _logo_name(recipe: Recipe) -> str:
    name = Path(str(recipe.report.logo)).name
    return f"logo-{name}" if name == recipe.data.name else name


def write(recipe: Recipe, file: BinaryIO) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"{recipe.data.stem}-recipe.toml", beside_its_files(recipe))
        archive.write(recipe.data, recipe.data.name)
        if recipe.report.logo:
            archive.write(recipe.report.logo, _logo_name(recipe))


def holds_recipe(path: Path) -> bool:
    """A ZIP file may as well be compressed data."""
    try:
        with ZipFile(path) as archive:
            return bool(_recipes(archive))
    except (BadZipFile, OSError):
        return False


def _recipes(archive: ZipFile) -> list[ZipInfo]:
    """macOS adds a hidden twin of every file that it packs."""
    names = ((member, PurePosixPath(member.filename)) for member in archive.infolist())
    return [member for member, name in names if name.suffix.lower() == ".toml" and not name.name.startswith("._")]


def unpack(path: Path, folder: Path) -> Recipe:
    """The recipe, with its files in an empty `folder`. It reads nothing outside that, and asks for no outputs."""
    try:
        with opening(path), ZipFile(path) as archive:
            member = _checked(archive, path)
            archive.extractall(folder)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError):
        message = _("'{path}' is damaged or locked by a password. Save or download it again.", path=path)
        raise StatreportError(message) from None
    recipe = load_file(folder / member, shown_as=Path(path.name, member), with_outputs=False)
    for named in filter(None, (recipe.data, recipe.report.logo, recipe.report.templates)):
        # By its spelling alone, since on Windows even a look at \\host\share connects to that host.
        is_inside = Path(os.path.normpath(named)).is_relative_to(os.path.normpath(folder))
        if not is_inside or _DEVICE.match(named.name) or not os.path.exists(named):  # noqa: PTH110 - never raises
            message = _(
                "The recipe in '{path}' names '{name}', which isn't packed with it. Only packed files are read.",
                path=path,
                name=named.name,
            )
            raise StatreportError(message)
    return replace(recipe, path=path)


def _checked(archive: ZipFile, path: Path) -> str:
    """The recipe's name. `zipfile` gives no more bytes than a member declares, and makes no links."""
    members, recipes = archive.infolist(), _recipes(archive)
    if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > LARGEST_UNPACKED:
        message = _(
            "'{path}' holds too much: saved work may have {count} files, and {size} MB when unpacked.",
            path=path,
            count=MOST_MEMBERS,
            size=LARGEST_UNPACKED // 2**20,
        )
        raise StatreportError(message)
    for member in members:
        parts = re.split(r"[/\\]", member.filename.rstrip("/"))
        is_plain = all(part.strip(". ") and not _FORBIDDEN.search(part) and not _DEVICE.match(part) for part in parts)
        # The other methods unpack in one go, whatever size is declared.
        if not is_plain or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = _(
                "'{path}' holds '{name}', which can't be unpacked safely. Pack the files again as an ordinary ZIP.",
                path=path,
                name=_FORBIDDEN.sub("?", member.filename)[:_LONGEST_NAME],
            )
            raise StatreportError(message)
    if len(recipes) != 1:
        message = _("'{path}' must hold one recipe, a .toml file, but holds {count}.", path=path, count=len(recipes))
        raise StatreportError(message)
    return recipes[0].filename
