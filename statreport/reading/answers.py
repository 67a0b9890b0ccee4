"""A questionnaire's answers in words -> scores."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from math import isnan, nan

import numpy as np
import pandas as pd

from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, Name, _, about, joined, listed, ngettext
from statreport.reading import limits
from statreport.reading.spelling import EMPTY, MARK, NUMBER, meaning
from statreport.reading.table import GAPS, RawTable
from statreport.reading.words import frequency, is_called, matching, plain_words

Scores = Mapping[str, float]  # NaN for an answer that is a gap

_ANCHORED = re.compile(r"(-?\d\d?)(?: ?[-–—=:.)] ?| \(| )([^\W\d].*)|([^\W\d].*?)(?: \(| ?= ?)(-?\d\d?)\)?").fullmatch
_MOST_ANSWERS = 16
_PLAIN_DEGREE = 3
_MOST_PRINTED = 12


@lru_cache(1024)
def _agreement(answer: str) -> int | None:
    """From -5, total disagreement, to 5."""
    words = [word for word in plain_words(answer).split() if not is_called(word, "filler")]
    favour, against, middle = (matching(words, entry) for entry in ("for", "against", "middle"))
    if is_called(answer, "no_opinion") or (middle.any() and (favour | against | middle).all()):
        return 0
    degrees = np.max([degree * matching(words, f"degree_{degree}") for degree in (1, 2, 4, 5)], axis=0)
    if not (favour | against).any() or not (favour | against | (degrees > 0)).all():
        return None
    return int(degrees.max() or _PLAIN_DEGREE) * (-1 if against.any() else 1)


def _unnumbered(label: str) -> str:
    return plain_words(label).strip("0123456789 ")


def _is_gap(answer: str) -> bool:
    return meaning(answer)[0] in (EMPTY, MARK) or is_called(_unnumbered(answer), "non_answer")


def non_answers(labels: Mapping[float, str]) -> list[float]:
    """The codes for "don't know" and the like. "No opinion" is one too, unless it lies inside the scale."""
    gaps = [code for code, label in labels.items() if is_called(_unnumbered(label), "non_answer")]
    rest = sorted(labels.keys() - set(gaps))
    return gaps + [code for code in rest[:1] + rest[-1:] if is_called(labels[code], "no_opinion")]


def sounds_graded(labels: Collection[str]) -> bool:
    """Whether most labels belong to a usual scale. A yes, a no and a maybe make none."""
    bare = [words for words in map(_unnumbered, labels) if not yes_no_scores([words])]
    graded = [words for words in bare if not words or _agreement(words) is not None or frequency(words) is not None]
    return 2 * len(graded) > len(bare)


def yes_no_scores(answers: Collection[str]) -> dict[str, float]:
    """Empty unless all the answers are a plain yes or no."""
    are_plain = all(is_called(answer, "yes") or is_called(answer, "no") for answer in answers)
    return {answer: float(is_called(answer, "yes")) for answer in answers if are_plain}


def is_off(given: Collection[str]) -> bool:
    return [item.lower() for item in given] == ["none"]


def _graded(answers: Collection[str]) -> dict[str, float]:
    """Consecutive scores from 1, which leave room for the answers that the scale must have but nobody gave."""
    for place_of in (_agreement, frequency):
        places = {answer: place for answer in answers if (place := place_of(answer)) is not None}
        if len(places) < len(answers):
            continue
        implied = [-place for place in places.values()] if place_of is _agreement else [0]
        steps = sorted({*places.values(), *implied})
        scores = {answer: float(steps.index(place) + (len(steps) > 2)) for answer, place in places.items()}
        idle = [answer for answer in answers if is_called(answer, "no_opinion")]
        has_other_middle = list(places.values()).count(0) > len(idle)
        return scores | dict.fromkeys(idle if has_other_middle else [], nan)
    return {}


def _anchored(answers: Collection[str]) -> dict[str, float]:
    """Answers that give their own number, as "4 = Middling", perhaps among bare numbers."""
    scores, labels = {}, {}
    for answer in answers:
        if parts := _ANCHORED(answer):
            scores[answer] = float(parts[1] or parts[4])
            labels[scores[answer]] = parts[2] or parts[3]
        elif re.fullmatch(r"-?\d\d?", answer):
            scores[answer] = float(answer)
    gaps = non_answers(labels)
    # "5 kg" and "7 kg" share their words, and "1 Praha" and "1 Brno" their number.
    is_scale = 0 < len(set(labels.values())) == len(labels) and len(set(scores.values())) == len(answers)
    steps = [score for score in scores.values() if score not in gaps]
    is_weighed = len(labels) == 1 and any(re.fullmatch(r"\d+ \w{1,3}", answer) for answer in answers)
    if not (is_scale and steps and max(steps) <= 10) or is_weighed:
        return {}
    return {answer: nan if score in gaps else score for answer, score in scores.items()}


def _given_scores(given: Iterable[str]) -> dict[str, float]:
    """`--answers`: each answer scores one more than the last, unless it says otherwise."""
    scores, last = {}, 0.0
    for item in given:
        answer, equals, number = item.rpartition("=")
        kind, score, *_rest = meaning(number)
        if equals and (kind == EMPTY or (kind == NUMBER and not isnan(score))):
            scores[_key(answer)], last = score, last if isnan(score) else score
        else:
            scores[_key(item)] = last = last + 1
    return scores


def _key(answer: str) -> str:
    return " ".join(answer.casefold().replace(",", " ").split())


@frozen
class Scoring:
    """What the first rows of a table say of its answers. It then scores the table, or each of its pieces."""

    scores: Mapping[int, Scores]
    scales: frozenset[int]  # the columns that are variables even beside others

    @classmethod
    def learn(cls, table: RawTable, given: Collection[str]) -> "Scoring":
        table = table.head(limits.EVIDENCE_ROWS)
        # Of the coded columns only true and false are left to score: value labels have been seen to.
        labelled = {at for at in table.heading.levels if table.heading.kinds[at] == "coded"}
        worded = {at for at, kind in enumerate(table.heading.kinds) if kind != "number"} | table.strays.keys()
        found = {at: set(table.text(at)) for at in sorted(worded if given else worded - labelled)}
        asked = _asked_scores(found, _given_scores(given))
        # A column that never repeats, as "1. Praha" and "2. Brno", names the cases.
        most = min(_MOST_ANSWERS, len(table) - 1)
        few = (at for at in found.keys() - asked.keys() - labelled if len(found[at]) <= most)
        usual, scales = _usual_scores({at: {answer for answer in found[at] if not _is_gap(answer)} for at in few})
        gaps = {at: {answer: nan for answer in found[at] - GAPS if _is_gap(answer)} for at in (*usual, *asked)}
        scores = {at: gaps[at] | known for at, known in sorted((usual | asked).items())}
        return cls(scores, frozenset({*scales, *asked}))

    def applied(self, table: RawTable) -> RawTable:
        """Takes over the table's numbers."""
        heading = table.heading
        kinds, levels, scores = list(heading.kinds), dict(heading.levels), {**heading.scores, **self.scores}
        texts, strays = dict(table.texts), dict(table.strays)
        for column, known in self.scores.items():
            texts[column] = table.text(column)
            codes, present = pd.factorize(texts[column])
            gaps = {answer: nan for answer in present if answer not in known and _is_gap(answer)}
            bare = {answer: meaning(answer)[1] for answer in present if answer.lstrip("-").isdecimal()}
            values = {**bare, **gaps, **known}
            table.numbers[:, column] = np.array([values.get(answer, nan) for answer in present])[codes]
            unknown = np.flatnonzero(np.array([answer not in values for answer in present], dtype=bool)[codes])
            strays[column] = {row: texts[column][row] for row in unknown.tolist()}
            ranked = sorted(known, key=lambda answer: np.nan_to_num(values[answer], nan=np.inf))
            levels[column] = [*ranked, *sorted(set(present) - known.keys() - GAPS)]
            kinds[column] = "number" if kinds[column] == "number" else "coded"
        heading = replace(heading, kinds=kinds, levels=levels, scores=scores, scales=heading.scales | self.scales)
        return replace(table, heading=heading, texts=texts, strays={at: rows for at, rows in strays.items() if rows})


def _asked_scores(found: Mapping[int, set[str]], given: Scores) -> dict[int, dict[str, float]]:
    """For the columns that mostly hold the user's answers."""
    scores = {}
    for column, answers in found.items() if given else ():
        known = {answer: given[_key(answer)] for answer in answers if _key(answer) in given}
        if len(known) > sum(not _is_gap(answer) for answer in answers - known.keys()):
            scores[column] = known
    if given and not scores:
        raise StatreportError(_("No column holds the answers given in {--answers}. Check their spelling."), "answers")
    return scores


def _usual_scores(answers: Mapping[int, set[str]]) -> tuple[dict[int, dict[str, float]], set[int]]:
    """The scores, and the columns that are surely items of a questionnaire."""
    scores = {at: known for at, words in answers.items() if (known := yes_no_scores(words))}
    doubtful = set()
    for scored in (_graded, _anchored):
        items = {at: words for at, words in sorted(answers.items()) if at not in scores and scored(words)}
        # An item may lack some answers of its scale, so the items that share answers are scored together.
        for family, words in _families(items):
            scores |= {at: scored(words) or scored(items[at]) for at in family}
            doubtful |= set(family if scored is _anchored and len(family) == 1 else ())  # "1 = Praha" is numbered too
    graded = {at for at, known in scores.items() if len(known) > 2 and max(known.values(), key=np.nan_to_num) > 1}
    sure = graded if len(graded) > 2 else graded - doubtful
    return scores, sure if len(sure) > 1 else set()  # one item beside measurements is more likely their groups


def _families(items: Mapping[int, set[str]]) -> list[tuple[list[int], set[str]]]:
    """The columns that are linked by shared answers, with all those answers."""
    families: list[tuple[list[int], set[str]]] = []
    for column, words in items.items():
        linked = [family for family in families if family[1] & words]
        families = [family for family in families if not family[1] & words]
        members = [at for family in linked for at in family[0]]
        families.append(([*members, column], words.union(*(family[1] for family in linked))))
    return families


def scoring_notes(scores: Mapping[str, Scores]) -> list[Message]:
    """For the scored variables, by their names: one note for each scale."""
    alike: dict[tuple[tuple[float, str], ...], list[str]] = {}
    gaps: dict[str, None] = {}
    for name, known in scores.items():
        ranked = sorted((score, answer) for answer, score in known.items() if not isnan(score))
        alike.setdefault(tuple(step for step in ranked if meaning(step[1])[0] != NUMBER), []).append(name)
        gaps |= dict.fromkeys(answer for answer, score in known.items() if isnan(score))
    notes = []
    # Where each item has labels of its own, they would fill pages, and their scores are the file's own codes.
    for steps, names in sorted(alike.items(), key=lambda item: -len(item[1]))[:_MOST_PRINTED]:
        key = [Name(answer) if _ANCHORED(answer) else joined([f"{score:g} =", Name(answer)]) for score, answer in steps]
        said = about(
            "The answers to the item {names} were scored as follows: {key}.",
            "The answers to the items {names} were scored as follows: {key}.",
            names,
            key=joined(key, "; "),
        )
        notes += [joined([said, _("Another scale can be given in {--answers}.")])] * bool(steps)
    said = ngettext(
        "The answer {answers} was taken as a missing value.",
        "The answers {answers} were taken as missing values.",
        len(gaps),
        answers=listed(map(Name, sorted(gaps))),
    )
    return [*notes, said] if gaps else notes
