"""A square or triangular table of distances or correlations -> the whole symmetric matrix."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statreport.core.arrays import Booleans, Floats
from statreport.core.data_options import DataOptions
from statreport.core.dataset import Dataset, Origin, excluded_note, select
from statreport.core.errors import StatreportError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _
from statreport.reading.cells import Cells
from statreport.reading.conversion import Converter
from statreport.reading.regions import skipped_note
from statreport.reading.roles import ColumnNames
from statreport.reading.spelling import DATE, EMPTY, MARK, NUMBER, brief, shown
from statreport.reading.table import INDEX, Heading, RawTable, numbered, repeats_note


@frozen
class Sketch:
    """A matrix as it was typed. Only the order of a row's numbers counts: spaced text doesn't keep their places."""

    rows: list[Floats]
    row_names: list[str]
    column_names: list[str]
    origin: Origin
    notes: tuple[Message, ...]


def sketch_of_cells(cells: Cells, origin: Origin, options: DataOptions) -> Sketch:
    cells = cells.without_blank_rows()
    filled, numbers = cells.kinds != EMPTY, cells.kinds == NUMBER
    words = (cells.kinds >= DATE).sum(axis=1)
    data = np.flatnonzero(numbers.any(axis=1) & (numbers.sum(axis=1) >= words - 1))
    if not len(data):
        raise _not_square(0, 0)
    first, last = int(data[0]), int(data[-1]) + 1
    if _is_numbered(cells.take(slice(first, last))):
        header, first = first, first + 1
        is_name = filled & (np.cumsum(filled, axis=1) == 1)
    else:
        wide = np.flatnonzero(filled[:first].sum(axis=1) >= max(numbers.sum(axis=1).max() - 1, 2))
        header = int(wide[-1]) if len(wide) else -1
        is_name = filled & (np.cumsum(numbers, axis=1) == 0) & (cells.kinds >= DATE)
        is_name[:, 0] |= (cells.kinds[:, 0] == MARK) & (2 * is_name[first:last, 0].sum() > last - first)
    column_names = [name for name in cells.texts(header) if name] if header >= 0 else []
    # A triangle without its diagonal has a first or last row that holds only a name.
    starts_off_diagonal = header < 0 and numbers[first].sum() == 1 and np.nanmax(cells.values[first]) not in (0, 1)
    if first - 1 > header and (starts_off_diagonal or cells.line(first - 1).strip(" -–") in column_names):
        first -= 1
    if last < len(filled) and cells.line(last).strip(" -–") in column_names:
        last += 1
    body = cells.take(slice(first, last))
    names = [" ".join(body.texts(row, is_name[first + row])) for row in range(last - first)]
    body = replace(body, codes=np.where(is_name[first:last], -1, body.codes))
    width = len(body.columns)
    heading = Heading([str(at + 1) for at in range(width)], kinds=["number"] * width)
    converter = Converter(heading, options, origin.separator)
    table = converter.convert(body)
    outside = [row for row in range(len(filled)) if row != header and not first <= row < last]
    notes = (*skipped_note(cells.take(outside)), *table.notes)
    return Sketch(_rows(table), names, column_names, replace(origin, decimal=converter.decimal), notes)


def _is_numbered(cells: Cells) -> bool:
    """Whether the objects have numbers for names, the same above the columns as before the rows."""
    numbers = cells.kinds == NUMBER
    top = cells.values[0, numbers[0]]
    leading = cells.values[np.arange(len(numbers)), numbers.argmax(axis=1)][1:]
    if len(top) < 3 or (cells.kinds[1:] >= DATE).any() or (cells.kinds == MARK)[0].any() or len(set(top)) < len(top):
        return False
    # R prints a triangle without its first row and last column.
    return np.array_equal(top, leading) or (np.array_equal(top + 1, leading) and bool((np.diff(top) == 1).all()))


def sketch_of_table(table: RawTable) -> Sketch:
    heading = table.heading
    numeric = [at for at, kind in enumerate(heading.kinds) if kind == "number"]
    column = next((at for at in (INDEX, *range(len(heading.kinds))) if at in table.texts and at not in numeric), None)
    if column is None and len(numeric) == len(table) + 1:
        column = numeric.pop(0)
    names = [""] * len(table) if column is None else table.text(column).tolist()
    rows = _rows(replace(table, numbers=table.numbers[:, numeric]))
    return Sketch(rows, names, [heading.names[at] for at in numeric], table.origin, table.notes)


def _rows(table: RawTable) -> list[Floats]:
    for words in table.strays.values():
        for row, text in words.items():
            message = _(
                "Row {row} of the matrix has '{text}' where a number belongs. Correct it.",
                row=int(table.rows[row]),
                text=brief(text),
            )
            raise StatreportError(message)
    return [row[~np.isnan(row)] for row in table.numbers]


def matrix_dataset(sketch: Sketch, options: DataOptions) -> Dataset:
    diagonal = 0.0 if options.input == "distances" else 1.0
    matrix, is_lower = _square(sketch, diagonal)
    if len(matrix) < 2:
        raise _not_square(1, 1)
    names, repeated = numbered(_names(sketch, len(matrix), is_lower, options))
    _check(matrix, names, options)
    matrix = (matrix + matrix.T) / 2
    np.fill_diagonal(matrix, diagonal)
    naming = ColumnNames(names, options)
    excluded = select(options.exclude_cases, [naming.names, names], "exclude_cases", cases=True)
    out = {*naming.many(options.exclude, "exclude"), *excluded}
    chosen = naming.many(options.variables, "variables") or range(len(names))
    kept = sorted({*chosen} - out)
    if len(kept) < 2:
        raise _not_square(len(kept), len(kept))
    index = pd.Index([naming.names[at] for at in kept], dtype=str)
    out = {*range(len(names))} - {*kept}
    notes = [excluded_note(pd.Index([naming.names[at] for at in sorted(out)]))] if out else []
    return Dataset(
        pd.DataFrame(matrix[np.ix_(kept, kept)], index=index, columns=index, copy=False),
        pd.DataFrame(index=index),
        np.array(kept, dtype=np.intp) + 1,
        naming.described(dict.fromkeys(kept, "variable"), Heading(names)),
        kind=options.input,
        origin=replace(sketch.origin, rows=len(names)),
        notes=(*sketch.notes, *repeats_note(repeated), *notes),
        history=(options.input, tuple(kept)),
    )


def _square(sketch: Sketch, diagonal: float) -> tuple[Floats, bool]:
    """The matrix, and whether it was given as a lower triangle."""
    rows = [row for row in sketch.rows if len(row)]
    counts, count = [len(row) for row in rows], len(rows)
    if count > 1 and counts == [count] * count:
        return np.array(rows), False
    if count > 1 and counts == [count - 1] * count and len(sketch.column_names) != count - 1:
        return np.array([np.insert(row, at, diagonal) for at, row in enumerate(rows)]), False
    is_lower = counts == list(range(1, count + 1))
    if not rows or not (is_lower or counts == list(range(count, 0, -1))):
        if count == max(counts, default=0) and 2 * counts.count(count) > count:
            short = next(at for at, row in enumerate(sketch.rows) if len(row) != count)
            name = sketch.row_names[short] or str(short + 1)
            raise StatreportError(_("The matrix has a gap in its row '{name}'. Fill it in.", name=name))
        raise _not_square(count, max(counts, default=0))
    edge = np.array([row[-1 if is_lower else 0] for row in rows])
    row_names = [name for name, row in zip(sketch.row_names, sketch.rows, strict=True) if len(row)]
    # Most of a diagonal is enough, so that one wrong cell on it is refused and doesn't shift the whole matrix.
    is_diagonal = 2 * (edge == diagonal).sum() > count or row_names == sketch.column_names
    has_diagonal = is_diagonal and len(sketch.rows) == count
    size, offset = (count, 0) if has_diagonal else (count + 1, 1)
    matrix = np.diag(np.full(size, diagonal))
    at = np.tril_indices(size, -offset) if is_lower else np.triu_indices(size, offset)
    matrix[at] = matrix.T[at] = np.concatenate(rows)
    return matrix, is_lower


def _not_square(rows: int, columns: int) -> StatreportError:
    message = _(
        "With {--input} the table must be a square or a triangle of numbers, at least 2 × 2 and without gaps, "
        "but it is {rows} × {columns}. For cases by variables, leave out {--input}.",
        rows=rows,
        columns=columns,
    )
    return StatreportError(message, "input")


def _names(sketch: Sketch, size: int, is_lower: bool, options: DataOptions) -> list[str]:
    rows, columns = [name for name in sketch.row_names if name], sketch.column_names
    if len(rows) == size:
        columns = columns[-size:]
        if rows != columns and sorted(rows) == sorted(columns):
            raise StatreportError(_("The rows and the columns of the matrix are in different orders. Sort them alike."))
        return rows
    if len(rows) == size - 1 and len(columns) >= size - 1:  # as R prints distances
        if is_lower and columns[2 - size :] == rows[:-1]:
            return [columns[1 - size], *rows]
        if not is_lower and rows[1:] == columns[1 - size : -1]:
            return [*rows, columns[-1]]
    if len(columns) in (size, size + 1):
        return columns[-size:]
    return [f"V{at}" if options.input == "correlations" else str(at) for at in range(1, size + 1)]


def _check(matrix: Floats, names: list[str], options: DataOptions) -> None:
    is_distances = options.input == "distances"
    tolerance = 1e-6 * (np.abs(matrix).max() if is_distances else 1)

    def refuse(wrong: Booleans, rule: Message) -> None:
        if wrong.any():
            row, column = np.argwhere(wrong)[0]
            message = _(
                "The matrix has {value} in the row '{row}' and the column '{column}'. {rule} "
                "Correct the cell, or check {--input}.",
                value=shown(matrix[row, column]),
                row=names[row],
                column=names[column],
                rule=rule,
            )
            raise StatreportError(message, "input")

    on_diagonal = np.eye(len(matrix), dtype=bool)
    if is_distances:
        refuse(matrix < 0, _("A distance can't be negative."))
        refuse(on_diagonal & (matrix > tolerance), _("The distance of an object from itself must be 0."))
    else:
        refuse(np.abs(matrix) > 1 + tolerance, _("A correlation must lie between -1 and 1."))
        refuse(on_diagonal & (matrix < 1 - tolerance), _("The correlation of a variable with itself must be 1."))
    for half in (np.triu(matrix, 1), np.tril(matrix, -1)):
        if not half.any():  # programs fill the unused triangle with zeros
            other = matrix - half - np.diag(np.diag(matrix))
            matrix += other.T
            break
    refuse(np.abs(matrix - matrix.T) > tolerance, _("The cell across the diagonal must have the same value."))
    if not is_distances:
        values, vectors = np.linalg.eigh(matrix)
        # Rounding to two decimals moves an eigenvalue by less than this. The cell named pulls it down the most.
        pull = np.outer(vectors[:, 0], vectors[:, 0]) * matrix * ~on_diagonal
        is_impossible = values[0] < -0.01 * np.sqrt(len(matrix))
        refuse((pull == pull.min()) & is_impossible, _("No data can have this correlation together with the others."))


def matrix_hint(table: RawTable) -> list[Message]:
    """A note for plain data that look like distances or correlations, whole or as a triangle."""
    count, width = table.numbers.shape
    if count < 3 or not 0 <= width - count <= 2:
        return []
    square = table.numbers[:, width - count :]
    gaps = np.isnan(square)
    upper, lower = (gaps[np.triu_indices(count, 1)].all(), gaps[np.tril_indices(count, -1)].all())
    if upper == lower and not np.allclose(square, square.T):
        return []
    diagonal = np.nan_to_num(np.diag(square))
    if (diagonal == 1).all() and not (np.abs(square) > 1).any():
        return [_("The table looks like a matrix of correlations. If it is one, give {--input correlations}.")]
    if not diagonal.any() and not (square < 0).any():
        return [_("The table looks like a matrix of distances. If it is one, give {--input distances}.")]
    return []
