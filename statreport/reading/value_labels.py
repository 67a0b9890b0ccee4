"""The labels that SPSS, Stata and STATISTICA keep for a column's values -> categories and scales."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from statreport.core.data_options import DataOptions
from statreport.reading.answers import is_off, non_answers, sounds_graded, yes_no_scores
from statreport.reading.spelling import shown
from statreport.reading.table import RawTable
from statreport.reading.words import is_called


def with_value_labels(
    table: RawTable, labels: Mapping[int, Mapping[Any, str]], options: DataOptions, ordered: Collection[int] = ()
) -> RawTable:
    """`ordered` are the columns that the file declares ordinal or metric. Takes over the table's numbers."""
    heading = table.heading
    kinds, texts, levels = list(heading.kinds), dict(table.texts), dict(heading.levels)
    scores, scales = dict(heading.scores), set(heading.scales)
    for column, given in labels.items():
        is_numeric = kinds[column] == "number"
        codes, present = pd.factorize(table.numbers[:, column] if is_numeric else table.text(column))
        known = {value: shown(label) for value, label in given.items() if not (is_numeric and isinstance(value, str))}
        # Labels on a scale's ends only, or on a code such as 99, don't make a category.
        if is_category := len(present) and all(value in known for value in present if value != ""):
            texts[column] = np.array([*(known.get(value, "") for value in present), ""], dtype=object)[codes]
            levels[column] = [known[value] for value in sorted(present.tolist()) if value in known]
            kinds[column] = "coded" if is_numeric else "text"
        if not is_numeric or is_off(options.answers):
            continue
        gaps = non_answers(known)
        answers = {known[value]: float(value) for value in sorted(known) if is_category and value not in gaps}
        # SPSS calls a new column metric until it is told otherwise.
        is_ordered = column in ordered and not is_called(heading.names[column], "class")
        if len(answers) > 2 and (is_ordered or sounds_graded(answers)):
            scales.add(column)
        elif len(answers) == 2:
            answers = yes_no_scores(answers) or answers
        else:
            answers = {}
        answers |= {known[value]: np.nan for value in gaps if value in present}
        if answers:
            scores[column] = answers
            recoded = [answers.get(known.get(value, ""), value) for value in present]
            table.numbers[:, column] = np.array([*recoded, np.nan])[codes]
    heading = replace(heading, kinds=kinds, levels=levels, scores=scores, scales=frozenset(scales))
    return replace(table, heading=heading, texts=texts)
