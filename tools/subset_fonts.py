"""Cut Arimo down to the scripts that reports need, and record its letter widths.

usage: python tools/subset_fonts.py FOLDER_WITH_ARIMO_TTF
"""

import json
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "templates" / "fonts"
LATIN_GREEK_CYRILLIC = "20-7e,a0-17f,218-21b,2c6-2dd,384-3ce,400-45f,490-491"
SIGNS = "2010-2044,2070-208e,20ac,2116,2122,2190-2194,2202-2265,25a0-25cf"

widths = {}
for weight in ("Regular", "Bold", "Italic"):
    font = TTFont(Path(sys.argv[1], f"Arimo-{weight}.ttf"), recalcTimestamp=False)
    # Without kerning, every engine sets a text exactly as wide as the sum of its letters.
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=[], name_IDs=["*"], notdef_outline=True))
    cutter.options.drop_tables += ["kern"]
    cutter.populate(unicodes=subset.parse_unicodes(f"{LATIN_GREEK_CYRILLIC},{SIGNS}"))
    cutter.subset(font)
    font.save(TARGET / f"Arimo-{weight}.ttf")
    em = font["head"].unitsPerEm
    widths[weight] = {chr(code): round(font["hmtx"][name][0] / em, 3) for code, name in font.getBestCmap().items()}
del widths["Italic"]  # only authors' comments use it, and those are never measured
(TARGET / "widths.json").write_text(json.dumps(widths, ensure_ascii=False) + "\n", encoding="utf-8")
