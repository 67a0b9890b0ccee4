"""A format is a module here with `write(document, file)`, and a line in `SUFFIXES`."""

from typing import Literal, TypeAlias

FigureFormat: TypeAlias = Literal["svg", "png", "pdf"]

SUFFIXES = {
    ".html": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".xlsx": "xlsx",
    ".json": "json",
    ".txt": "text",
    ".R": "rscript",
}
WITH_PICTURES = {"html", "pdf", "docx"}
WITH_WHOLE_DATA = {"xlsx", "rscript"}
