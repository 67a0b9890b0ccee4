"""Write statreport/__init__.pyi, which shows editors and type checkers the names that are loaded on first use.

usage: python tools/api_reference.py
"""

from pathlib import Path

import statreport
from statreport.analyses import NAMES

STUB = Path(__file__).parents[1] / "statreport" / "__init__.pyi"


def stub():
    homes = statreport._HOMES | {name: f"analyses.{name}" for name in NAMES}
    imports = sorted(f"from statreport.{home} import {name} as {name}" for name, home in homes.items())
    return "\n".join(["# Written by tools/api_reference.py.", *imports, "", "__version__: str", ""])


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
