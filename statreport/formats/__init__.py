"""A format is a module here with `write(document, file)`, and a line in `SUFFIXES`."""

SUFFIXES = {
    ".html": "html",
    ".pdf": "pdf",
    ".json": "json",
    ".txt": "text",
    ".R": "rscript",
}
WITH_PICTURES = {"html", "pdf", "docx"}
WITH_WHOLE_DATA = {"xlsx", "rscript"}
