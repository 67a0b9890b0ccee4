"""Where the files that ship with the package are."""

from pathlib import Path

import statreport.templates

TEMPLATES = Path(statreport.templates.__file__).parent
