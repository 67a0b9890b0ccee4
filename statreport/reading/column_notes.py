"""What the report says of columns that are no variables. `about` fills in their names."""

from collections.abc import Sequence

from statreport.core.language import Message, _, joined, ngettext

BY_CHOICE = ngettext("The column {names} was left out by choice.", "The columns {names} were left out by choice.", 0)
CONSTANT = ngettext(
    "The column {names} is constant, and was left out.", "The columns {names} are constant, and were left out.", 0
)
EMPTY = ngettext(
    "The column {names} is empty or nearly so, and was left out.",
    "The columns {names} are empty or nearly so, and were left out.",
    0,
)
TEXT = ngettext(
    "The column {names} holds text or categories, and is not analysed as a variable.",
    "The columns {names} hold text or categories, and are not analysed as variables.",
    0,
)
SPARSE = ngettext(
    "The column {names} is mostly empty, and was left out so as not to lose most cases.",
    "The columns {names} are mostly empty, and were left out so as not to lose most cases.",
    0,
)
TOTALS = ngettext(
    "The column {names} sums up other columns, and was left out.",
    "The columns {names} sum up other columns, and were left out.",
    0,
)
DATES = ngettext(
    "The column {names} holds dates or times, and was left out.",
    "The columns {names} hold dates or times, and were left out.",
    0,
)
CODES = ngettext(
    "The column {names} only identifies the cases, and is not analysed as a variable.",
    "The columns {names} only identify the cases, and are not analysed as variables.",
    0,
)
CLASSES = ngettext(
    "The numbers in the column {names} were taken as the codes of groups.",
    "The numbers in the columns {names} were taken as the codes of groups.",
    0,
)
BOOKKEEPING = ngettext(
    "The column {names} only records the course of the survey, and was left out.",
    "The columns {names} only record the course of the survey, and were left out.",
    0,
)
NO_CATEGORIES = ngettext(
    "The column {names} has too many values to be categorical, and was left out.",
    "The columns {names} have too many values to be categorical, and were left out.",
    0,
)


def about(names: Sequence[str], note: Message) -> list[Message]:
    said = note.filled(n=len(names), names=list(names))
    if note not in (BY_CHOICE, CONSTANT, EMPTY, TEXT):
        said = joined([said, _("To analyse such a column, name it in {--variables}.")])
    return [said] if names else []
