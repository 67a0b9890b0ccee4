"""Check that every declared Python and platform installs from wheels alone, and so do the lowest declared versions.

usage: python tools/check_wheels.py      needs uv on PATH
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
OLDEST_MACOS = "12.0"


def declared_pythons():
    classifiers = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["classifiers"]
    return [line.rpartition(" ")[2] for line in classifiers if line.startswith("Programming Language :: Python :: 3.")]


def resolves(python, platform, resolution):
    command = ["uv", "pip", "compile", "-q", PROJECT, "--only-binary", ":all:", "--resolution", resolution]
    target = ["--python-version", python, "--python-platform", platform]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    status = subprocess.run([*command, *target], stdout=subprocess.DEVNULL, env=environment).returncode
    if status:
        print(f"Python {python} on {platform} ({resolution}) needs more than wheels", file=sys.stderr)
    return not status


if __name__ == "__main__":
    pythons = declared_pythons()
    targets = [*product(pythons, PLATFORMS, ["highest"]), *product(pythons[:1], PLATFORMS, ["lowest-direct"])]
    with ThreadPoolExecutor(4) as pool:  # the time goes in waiting for the package index
        outcomes = list(pool.map(lambda target: resolves(*target), targets))
    sys.exit(not all(outcomes))
