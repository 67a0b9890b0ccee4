"""The parts that speak for the whole report: the first page, the section on the data, and headings that differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from markupsafe import Markup

from statreport.core.dataset import Dataset
from statreport.core.document import Chapter
from statreport.core.language import Message, Text, _, joined, listed, ngettext, speaking
from statreport.core.options import Option
from statreport.core.presentation import Finding
from statreport.formats.composer import Composer, Paragraph
from statreport.formats.voice import Voice

FIRST_PAGE_WORDS = 200
_LISTED_VARIABLES, _LONGEST_KEY, _LONGEST_DIFFERENCE = 30, 200, 60


def key_findings(composers: Sequence[Composer]) -> list[Paragraph]:
    """Each analysis's first finding and its vital ones. The others come in turns, as far as there is room."""
    offered = [[(composer, *keyed) for keyed in composer.kept("key")] for composer in composers]
    opening = _coverage(composers)
    said = [_in_english(composers[0].voice, text) for _key, text in opening]
    sure = [item for own in offered for item in own if item is own[0] or item[2].vital]
    chosen, full = set(), set()
    for item in [*sure, *filter(None, chain(*zip_longest(*offered)))]:
        composer, key, finding = item
        if (text := _in_english(composer.voice, finding)) in said:
            continue
        if item in sure or (composer not in full and len(" ".join([*said, text]).split()) <= FIRST_PAGE_WORDS):
            said.append(text)
            chosen.add(key)
        else:
            full.add(composer)  # or a short third factor would stand there without the second
    found = [(key, each.voice.html(each.marked(finding))) for each, key, finding in chain(*offered) if key in chosen]
    return [*((key, composers[0].voice.html(text)) for key, text in opening), *found]


def _in_english(voice: Voice, text: Finding | Message) -> str:
    """So that a report has the same paragraphs in every language."""
    with speaking("en"):
        return str(Voice(voice.naming).spoken(text.text if isinstance(text, Finding) else text))


def _coverage(composers: Sequence[Composer]) -> list[tuple[str, Message]]:
    """How much of the table was analysed. An analysis that covers something else than the first says so."""
    distinct: dict[str, Composer] = {}
    for composer in composers:
        distinct.setdefault(str(composer.chapter.result.coverage), composer)
    found = []
    for place, each in enumerate(distinct.values()):
        key, text = f"findings.{each.chapter.id}", each.chapter.result.coverage
        if not each.book.document.omits(key):
            found.append((key, joined([each.title, text], ": ") if place else text))
    return found


def difference(chapter: Chapter, chapters: Sequence[Chapter]) -> Text:
    """What tells an analysis from the others of its kind, in a few words; nothing if it is the only one."""
    twins = [other for other in chapters if other.kind == chapter.kind]
    if len(twins) == 1:
        return ""
    texts = [_own_choices(twin, twins) for twin in twins]
    place, worded = twins.index(chapter), list(map(str, texts))
    if len(set(worded)) == len(twins) and max(map(len, worded)) <= _LONGEST_DIFFERENCE:
        return texts[place] if worded[place] else ""
    return _("analysis {number}", number=place + 1)


def _own_choices(chapter: Chapter, twins: Sequence[Chapter]) -> Message:
    options, file = chapter.result.options, chapter.result.dataset.origin.name
    if any(twin.result.dataset.origin.name != file for twin in twins):
        return joined([file or ""])
    differing = (
        _in_words(options.declared()[name], value)
        for name, value in options
        if value and value != "none" and any(getattr(twin.result.options, name, None) != value for twin in twins)
    )
    return joined(differing, "; ")


def _in_words(option: Option, value: object) -> Text:
    if option.kind == "choice":
        return option.help.choices[str(value)]
    if option.kind == "flag":
        return option.help.label
    return joined([option.help.label, listed(value) if isinstance(value, list | tuple | dict) else str(value)], ": ")


@dataclass(frozen=True)
class DataAccount:
    """One preparation of the data, as the section on the data tells it."""

    id: str  # of the first step that uses it
    users: Text  # the analyses, where the report has several preparations
    text: Markup
    legend: list[tuple[str, str]]  # printed names, and what they stand for
    unlisted: int
    notes: list[Markup]


def data_accounts(composers: Sequence[Composer]) -> list[DataAccount]:
    """Each says only what those before it have not said."""
    accounts: list[DataAccount] = []
    told: set[str] = set()
    sharing: list[list[Composer]] = []
    for composer in composers:
        data = composer.chapter.result.dataset
        if alike := next((each for each in sharing if data.is_like(each[0].chapter.result.dataset)), None):
            alike.append(composer)
        else:
            sharing.append([composer])
    for users in sharing:
        voice, result = users[0].voice, users[0].chapter.result
        sentences = [sentence for sentence in _description(result.dataset) if str(sentence) not in told]
        legend = [pair for pair in _legend(result.dataset, voice) if str(pair) not in told]
        told |= {*map(str, sentences), *map(str, legend)}
        notes = [*result.dataset.notes, *(note for user in users for note in user.chapter.result.notes)]
        facts = list(filter(None, dict.fromkeys(map(voice.html, notes))))
        names = listed(user.title for user in users) if len(sharing) > 1 else ""
        text = voice.html(joined([*_source(result.dataset, first=not accounts), result.coverage, *sentences]))
        unlisted = max(len(legend) - _LONGEST_KEY, 0)
        accounts.append(DataAccount(users[0].chapter.id, names, text, legend[:_LONGEST_KEY], unlisted, facts))
    return accounts


def _source(data: Dataset, first: bool) -> Iterator[Message]:
    if first and data.origin.name and data.origin.sheet:
        yield _("The data come from the file {file}, sheet {sheet}.", file=data.origin.name, sheet=data.origin.sheet)
    elif first and data.origin.name:
        yield _("The data come from the file {file}.", file=data.origin.name)


def _description(data: Dataset) -> Iterator[Message]:
    analysed = [*data.all_measured.drop(columns=getattr(data.counts, "name", [])), *data.factors]
    names = listed(analysed, _LISTED_VARIABLES, len(analysed))
    if data.kind == "distances":
        yield _("The objects are {names}.", names=names)
    elif analysed:
        yield ngettext("The variable is {names}.", "The variables are {names}.", len(analysed), names=names)
    for number, column in enumerate(data.columns, 1):
        # The reader calls a column with no header V1, V2, ..., a name that the file doesn't have.
        if column.role == "labels" and column.name != f"V{number}" and data.kind == "data":
            yield _("The cases are named by the column {name}.", name=column.name)
    if data.kind == "data" and data.cases.dtype.kind == "i":
        yield _("The cases are numbered by their order in the table.")
    if data.groups is not None:
        groups = listed(data.groups.cat.remove_unused_categories().cat.categories)
        yield _("The variable {name} divides them into groups: {groups}.", name=str(data.groups.name), groups=groups)


def _legend(data: Dataset, voice: Voice) -> Iterator[tuple[str, str]]:
    """The full wording behind each short form, the column behind each label, and the units."""
    for column in data.columns:
        printed = voice.plain(column.name)
        meanings = [text for text in (column.label, column.name) if text and text != printed]
        if len(meanings) == 2 or (meanings == [column.name] and column.label):
            meanings[-1] = str(_("(column {name})", name=column.name))
        if column.unit and column.role == "variable":
            meanings.append(f"[{column.unit}]")
        if meanings and column.role != "left out":
            yield printed, " ".join(meanings)
