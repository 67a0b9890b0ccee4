"""Remake the pictures of real pages in docs/gallery/. Needs pdfplumber, from the test extra.

usage: python tools/gallery.py
"""

from io import BytesIO
from pathlib import Path

import pdfplumber
from PIL import Image

import statreport as sr

ROOT = Path(__file__).parents[1]
EXAMPLES, DATA = ROOT / "examples", ROOT / "tests" / "data"
DPI, GAP = 80, 10


def sheet(name, report, *phrases):
    """Side by side, the first page that holds each phrase."""
    content = BytesIO()
    report.writer("pdf")(content)
    with pdfplumber.open(content) as pdf:
        texts = [" ".join(page.extract_text(x_tolerance=1.5).split()) for page in pdf.pages]
        found = [
            next(page for page, text in zip(pdf.pages, texts, strict=True) if phrase in text) for phrase in phrases
        ]
        pages = [page.to_image(resolution=DPI, antialias=True).original for page in found]
    width, height = pages[0].size
    image = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), "#c8ccd4")
    for index, page in enumerate(pages):
        image.paste(page, (GAP + index * (width + GAP), GAP))
    image.save(ROOT / "docs" / "gallery" / f"{name}.png", optimize=True)


countries = sr.explore(EXAMPLES / "countries1979.csv", cluster_on="raw", linkage="average", clusters=4)
sheet("countries", countries, "Key findings", "Projection of the variables", "Tree diagram for 26")
sheet("czech", sr.run(EXAMPLES / "countries-cs.toml"), "Hlavní zjištění", "Maticový graf", "Pořadí vl. čísla")
sheet(
    "polish", sr.run(EXAMPLES / "crabs-pl.toml"), "praca zaliczeniowa", "Wykres macierzowy", "Projekcja przypadków na"
)
robust = sr.Report(sr.pca(DATA / "hbk.csv", robust="robpca", compare=True))
sheet("robust", robust, "Key findings", "Outlier map", "Biplots by transformation")
sheet("pima", sr.run(EXAMPLES / "pima-en.toml"), "Key findings", "Cases on the canonical roots", "ROC curve (AUC")
others = sr.Report(sr.ca(DATA / "smoke.csv"), sr.mds(DATA / "eurodist.csv", input="distances", method="nonmetric"))
sheet("ordinations", others, "Key findings", "Symmetric: both", "Shepard diagram")
