"""The parts that speak for the whole report: the first page, the section on the data, and headings that differ."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from markupsafe import Markup

from statreport.core.dataset import Dataset
from statreport.core.document import Chapter
from statreport.core.frozen import frozen
from statreport.core.language import Message, Text, _, joined, listed, ngettext, speaking
from statreport.core.presentation import Finding
from statreport.formats.composer import Composer, Paragraph
from statreport.formats.voice import Voice

FIRST_PAGE_WORDS = 200
_LISTED_VARIABLES, _LONGEST_KEY = 30, 200


def key_findings(composers: Sequence[Composer]) -> list[Paragraph]:
    """Each analysis's first finding and its vital ones. The others come in turns, as far as there is room."""
    offered = [[(composer, *keyed) for keyed in composer.kept("key")] for composer in composers]
    opening = [] if composers[0].book.document.omits("findings.data") else [_coverage(composers)]
    said = [_in_english(composers[0].voice, text) for text in opening]
    edited = composers[0].book.document.edits
    sure = [item for own in offered for item in own if item is own[0] or item[2].vital or item[1] in edited]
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
    found = [("findings.data", composers[0].voice.html(text)) for text in opening]
    for composer, own in zip(composers, offered, strict=True):
        found += composer.worded([(key, finding) for _composer, key, finding in own if key in chosen], introduced=True)
    return found


def _in_english(voice: Voice, text: Finding | Message) -> str:
    """So that a report has the same paragraphs in every language."""
    with speaking("en"):
        return str(Voice(voice.naming).spoken(text.text if isinstance(text, Finding) else text))


def _coverage(composers: Sequence[Composer]) -> Message:
    """How much of the table the first analysis covers, and any other numbers of cases."""
    first, *others = (composer.chapter.result for composer in composers)
    counts = {each.dataset.analysed for each in others if each.dataset.kind == "data"} - {first.dataset.analysed}
    further = _("In later analyses, the number of cases is {counts}.", counts=sorted(counts, reverse=True))
    origin = first.dataset.origin
    lost = origin.rows - origin.empty_rows - first.dataset.analysed if first.dataset.kind == "data" else 0
    losses = ngettext("{n} row of the table was left out.", "{n} rows of the table were left out.", lost)
    return joined([first.coverage, *[losses] * (lost > 0), *[further] * bool(counts)])


def difference(chapter: Chapter, chapters: Sequence[Chapter]) -> Text:
    """The author's title for a step, or the first thing that tells it from all others of its kind, if there are any."""
    twins = [other for other in chapters if other.kind == chapter.kind and not other.own_title]
    if chapter.own_title or len(twins) == 1:
        return chapter.own_title
    traits: tuple[Text, ...]
    for traits in zip(*map(_traits, twins), strict=True):
        if len(set(map(str, traits))) == len(twins):
            return traits[twins.index(chapter)]
    return _("variant {number}", number=twins.index(chapter) + 1)


def _traits(chapter: Chapter) -> Iterator[Text]:
    data, options = chapter.result.dataset, chapter.result.options
    yield data.origin.name or ""
    for name, option in options.declared().items():
        if option.kind == "choice":
            value = getattr(options, name)
            yield "" if value in (None, "none") else option.help.choices[value]
    yield ngettext("{n} case", "{n} cases", data.analysed)
    yield ngettext("{n} variable", "{n} variables", data.p)


@frozen
class DataAccount:
    """One preparation of the data, as the section on the data tells it."""

    id: str  # of the first step that uses it
    users: Text  # the analyses, unless it is the report's first preparation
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
        whole = [*_source(result.dataset), result.coverage, *_description(result.dataset)]
        sentences = [sentence for sentence in whole if str(sentence) not in told]
        legend = [pair for pair in _legend(result.dataset, voice) if str(pair) not in told]
        told |= {*map(str, sentences), *map(str, legend)}
        notes = [*result.dataset.notes, *(note for user in users for note in user.chapter.result.notes)]
        facts = list(filter(None, dict.fromkeys(map(voice.html, notes))))
        if not facts:
            sentences.append(_("Nothing was left out, filled in or changed."))
        elif accounts and set(accounts[0].notes) < set(facts):
            sentences.append(_("The data were prepared as at first, and further as follows."))
            facts = [fact for fact in facts if fact not in accounts[0].notes]
        names = listed(user.title for user in users) if accounts else ""
        text = voice.html(joined(sentences))
        unlisted = max(len(legend) - _LONGEST_KEY, 0)
        accounts.append(DataAccount(users[0].chapter.id, names, text, legend[:_LONGEST_KEY], unlisted, facts))
    return accounts


def _source(data: Dataset) -> Iterator[Message]:
    if data.origin.name and data.origin.sheet:
        yield _("The data come from the file {file}, sheet {sheet}.", file=data.origin.name, sheet=data.origin.sheet)
    elif data.origin.name:
        yield _("The data come from the file {file}.", file=data.origin.name)


def _description(data: Dataset) -> Iterator[Message]:
    analysed = [*data.all_measured.drop(columns=getattr(data.counts, "name", [])), *data.all_factors]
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
    """The full wording behind each short form, and the units."""
    for column in data.columns:
        printed = voice.plain(column.name)
        full = column.name if printed != column.name and not column.label else column.label
        meanings = [full] if full and full != printed else []
        if column.unit and column.role == "variable":
            meanings.append(f"[{column.unit}]")
        if meanings and column.role != "left out":
            yield printed, " ".join(meanings)
