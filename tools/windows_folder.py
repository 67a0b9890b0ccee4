"""Build the zipped Windows folder that holds Python, statreport and all that it needs.

usage: python tools/windows_folder.py [TARGET.zip]      needs micromamba and uv on PATH; runs on any system

The Python is conda-forge's, and the libraries are the Windows wheels of the versions in uv.lock.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from email.parser import HeaderParser
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON = "3.11"  # Wine 8, on which the folder is tested, can't run a later one
# WeasyPrint needs Pango, which Windows lacks, so PlutoPrint makes the PDF there.
LEFT_OUT = ("weasyprint",)
UNUSED = (
    *("bin", "conda-meta", "etc", "include", "libs", "Scripts", "share", "Tools", "**/*.pdb"),
    *("Library/include", "Library/lib", "Library/share", "Library/bin/*.exe", "Library/bin/t[ck]*.dll"),
    *("Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3", "Lib/test", "Lib/tkinter", "Lib/turtledemo", "DLLs/_tkinter.pyd"),
    *("Lib/site-packages/bin", "Lib/site-packages/*/**/tests", "Lib/site-packages/**/*.lib"),
    *("Lib/site-packages/PIL/_avif*", "Lib/site-packages/matplotlib/mpl-data/sample_data", "Lib/pydoc_data"),
)
SELDOM_IMPORTED = r"xarray|narwhals|fontTools.(?!ttLib|misc|subset)|scipy.(signal|io|ndimage|odr)|distutils"


def run(*command):
    subprocess.run([str(word) for word in command], check=True, cwd=ROOT)


def install_python(home, licences):
    target = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
    run("micromamba", "create", "-q", "-y", "--always-copy", "-p", home, *target, f"python={PYTHON}")
    lines = []
    for record in sorted((home / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text("utf-8"))
        if package.get("noarch") == "python":  # pip and its helpers, which are removed below
            continue
        lines.append(f"{package['name']} {package['version']}: {package['license']}")
        if (texts := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(texts, licences / package["name"])
    for pips_home in (home / "Lib" / "site-packages", home / "lib" / f"python{PYTHON}"):
        shutil.rmtree(pips_home, ignore_errors=True)
    if (home / "lib").is_dir() and not any((home / "lib").iterdir()):  # Windows would confuse it with Lib
        (home / "lib").rmdir()
    return lines


def install_libraries(packages, licences, scratch):
    locked, pruned = scratch / "locked.txt", [word for name in LEFT_OUT for word in ("--prune", name)]
    run("uv", "export", "-q", "--frozen", "--no-emit-project", "--no-hashes", *pruned, "-o", locked)
    run("uv", "build", "-q", "--wheel", "--out-dir", scratch)
    target = ["--python-version", PYTHON, "--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:"]
    wanted = ["--no-deps", "-r", locked, *scratch.glob("*.whl")]
    run("uv", "pip", "install", "-q", "--link-mode", "copy", "--target", packages, *target, *wanted)
    lines = []
    for about in sorted(packages.glob("*.dist-info")):
        (about / "direct_url.json").unlink(missing_ok=True)  # it names a folder of the computer that built this
        fields = HeaderParser().parsestr((about / "METADATA").read_text("utf-8"))
        named = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")]
        kind = fields["License-Expression"] or ", ".join(named) or fields.get("License", "").partition("\n")[0]
        lines.append(f"{fields['Name']} {fields['Version']}: {kind}".removesuffix(": "))
        for text in about.rglob("*"):
            if text.is_file() and ("licenses" in text.parts or text.name.upper().startswith(("LICEN", "COPYING"))):
                (copy := licences / fields["Name"] / text.relative_to(about)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(text, copy)
    shutil.copytree(ROOT / "templates" / "fonts", licences / "Arimo", ignore=shutil.ignore_patterns("*.ttf", "*.json"))
    return [*lines, "Arimo, the font of the reports: see its folder"]


def build(target):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "statreport")
        home, licences = folder / "python", folder / "licences"
        carried = install_python(home, licences)
        carried += install_libraries(home / "Lib" / "site-packages", licences, Path(scratch))
        (licences / "index.txt").write_text("\n".join(carried) + "\n", "utf-8", newline="\r\n")
        for path in [path for pattern in UNUSED for path in home.glob(pattern)]:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(missing_ok=True)
        # A folder on a class's shared drive can't be written to, so Python couldn't keep what it compiles.
        # The hashes stand in for the files' times, which a ZIP rounds.
        compiling = ["-m", "compileall", "-qq", "-j0", "-s", folder, "--invalidation-mode", "unchecked-hash"]
        run("uv", "run", "-q", "--no-project", "--python", PYTHON, "python", *compiling, "-x", SELDOM_IMPORTED, home)
        for source in (ROOT / "tools" / "windows").iterdir():
            (folder / source.name).write_text(source.read_text("utf-8"), "utf-8", newline="\r\n")
        shutil.make_archive(str(target.with_suffix("")), "zip", scratch, folder.name)
    print(f"{target}: {target.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist" / "statreport-windows.zip").absolute())
