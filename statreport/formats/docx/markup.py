"""WordprocessingML's small pieces. Lengths are in twips, twentieths of a point."""

import re

from statreport.formats.office import escaped

TWIPS = 20
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"'
)
TAB, LINE_BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
KEEP_WITH_NEXT = "<w:keepNext/>"


def paragraph(style: str, content: str = "", properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>'


def kept_with_next(paragraph: str) -> str:
    return re.sub(rf"^(<w:p><w:pPr><w:pStyle [^>]*>)(?!{KEEP_WITH_NEXT})", rf"\1{KEEP_WITH_NEXT}", paragraph)


def run(text: object, look: str = "") -> str:
    return _run(f'<w:t xml:space="preserve">{escaped(text)}</w:t>', look) if text else ""


def character_style(name: str) -> str:
    return f'<w:rStyle w:val="{name}"/>'


def field(code: str, shown: str, look: str = "") -> str:
    """A value that Word can work out again, with what it shows until then."""
    *opening, end = (_run(mark, look) for mark in _field_marks(code))
    return "".join([*opening, run(shown, look), end])


def field_for_word_only(code: str) -> tuple[str, str]:
    """The start and the end of a field that other programs don't see, so that they take its content as it is."""
    choice = '<mc:AlternateContent><mc:Choice Requires="w15">{}</mc:Choice><mc:Fallback/></mc:AlternateContent>'
    *opening, end = (_run(choice.format(mark), "") for mark in _field_marks(code))
    return "".join(opening), end


def _field_marks(code: str) -> list[str]:
    begin, separate, end = (f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end"))
    return [begin, f'<w:instrText xml:space="preserve"> {escaped(code)} </w:instrText>', separate, end]


def _run(content: str, look: str) -> str:
    return f"<w:r><w:rPr>{look}</w:rPr>{content}</w:r>" if look else f"<w:r>{content}</w:r>"
