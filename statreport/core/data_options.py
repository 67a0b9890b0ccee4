"""The options that every analysis takes: how to read the table, what its columns are, how to prepare it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from statreport.core.errors import StatreportError
from statreport.core.language import Setting, _
from statreport.core.options import (
    Block,
    CaseSelection,
    ColumnOrNone,
    CommaPairs,
    Help,
    Lines,
    Names,
    Options,
    Picks,
    Selection,
)

# What an analysis takes of the columns: numbers; a table of counts, or categories to cross; categories; numbers and
# categories in one model, so that a gap in either costs the case; or both, with the categories taken one at a time.
Needs: TypeAlias = Literal["numbers", "counts", "categories", "mixed", "any"]

_NEED_CASES = ("transpose", "pivot", "missing_codes", "compute", "where", "counts", "winsorize", "transform")


class ReadingOptions(Options):
    sheet: Annotated[
        str | int | None,
        Picks("sheets"),
        Help(_("Sheet"), _("The sheet of a workbook, or the table in an R file, by name or position."), "NAME"),
    ] = None
    range: Annotated[
        str | None, Help(_("Range"), _("The cells that hold the table, header included."), example="B4:M20")
    ] = None
    header: Annotated[
        Literal["auto", "yes", "no"],
        Help(
            _("Header"),
            _("Whether the table's first row names its columns."),
            choices={"auto": _("Automatic"), "yes": _("Yes"), "no": _("No")},
        ),
    ] = "auto"
    separator: Annotated[
        str | None,
        Help(
            _("Separator"),
            _("What separates the columns of a text file: a sign, tab or space."),
            "SIGN",
            choices={",": _("comma"), ";": _("semicolon"), "tab": _("tab"), "space": _("space"), "|": "|"},
            hint=_("What separates the columns of a text file."),
        ),
    ] = None
    decimal: Annotated[
        str | None,
        Help(
            _("Decimal mark"),
            _("The decimal mark in the file: comma or point."),
            "SIGN",
            choices={",": _("comma"), ".": _("point")},
            spellings={"comma": ",", "point": "."},
            hint=_("What the file's numbers have before their decimals."),
        ),
    ] = None
    encoding: Annotated[
        str | None,
        Help(
            _("Encoding"),
            _("The encoding of the file's text, such as utf-8 or cp1250."),
            "NAME",
            choices={
                "utf-8": "UTF-8",
                "utf-16": "UTF-16",
                "cp1250": "Windows-1250",
                "iso8859-2": "ISO 8859-2",
                "cp1251": "Windows-1251",
                "cp1252": "Windows-1252",
            },
            hint=_("Try another if accented letters look wrong."),
        ),
    ] = None
    merged_cells: Annotated[
        Literal["fill", "blank"],
        Help(
            _("Merged cells"),
            _("Whether a label that is merged over several rows, or written once above them, holds for them all."),
            choices={"fill": _("Hold for all their rows"), "blank": _("Hold for their first row")},
        ),
    ] = "fill"
    below_limit: Annotated[
        Literal["half", "limit", "zero", "gap"],
        Help(
            _("Values below a detection limit"),
            _("What a value written as <0.5 is taken for."),
            choices={
                "half": _("Half the limit"),
                "limit": _("The limit"),
                "zero": _("Zeros"),
                "gap": _("Missing values"),
            },
        ),
    ] = "half"
    answers: Annotated[
        Names,
        Help(
            _("Scale of answers"),
            _("Answers in words from the lowest to the highest, to be scored 1, 2, 3 and so on, or none."),
            example="poor,fair,good",
            hint=_("Answers in words from the lowest to the highest, to be scored 1, 2, 3 and so on."),
            words={"none": _("Do not score answers")},
        ),
    ] = ()
    input: Annotated[
        Literal["data", "distances", "correlations"],
        Help(
            _("Kind of table"),
            _("Whether the table holds cases by variables, distances or correlations."),
            choices={
                "data": _("Cases by variables"),
                "distances": _("Distance matrix"),
                "correlations": _("Correlation matrix"),
            },
        ),
    ] = "data"


class RoleOptions(Options):
    variables: Annotated[
        Selection,
        Help(_("Variables"), _("The columns to analyse, by name or by position in the file, such as 2-5."), "A,B,C"),
    ] = ()
    exclude: Annotated[Selection, Help(_("Excluded columns"), _("Columns to leave out."))] = ()
    exclude_cases: Annotated[
        CaseSelection, Help(_("Excluded cases"), _("Cases to leave out, by name or by position in the table."))
    ] = ()
    labels: Annotated[
        ColumnOrNone,
        Help(
            _("Case names"), _("The column that names the cases, or none."), hint=_("The column that names the cases.")
        ),
    ] = None
    groups: Annotated[
        ColumnOrNone,
        Picks("columns", refusable=True, fits="categories"),
        Help(
            _("Grouping variable"),
            _("The column that puts the cases in groups, or none."),
            hint=_("The column that puts the cases in groups."),
        ),
    ] = None
    rename: Annotated[
        Mapping[str, str],
        CommaPairs,
        Picks("columns"),
        Help(_("Longer names"), _("Names to print for the variables."), "A=NAME"),
    ] = {}
    units: Annotated[
        Mapping[str, str], CommaPairs, Picks("columns"), Help(_("Units"), _("The variables' units."), "A=UNIT")
    ] = {}


class PreparingOptions(Options):
    """In the order in which they act."""

    transpose: Annotated[
        bool | None, Help(_("Cases in columns"), _("Take the columns as the cases, and the rows as the variables."))
    ] = None
    pivot: Annotated[
        str | int | None,
        Picks("unpivoted"),
        Help(
            _("Variables from rows"),
            _("In a long table, the column whose values become the variables."),
            choices={"": _("None")},
        ),
    ] = None
    pivot_values: Annotated[
        str | int | None,
        Picks("unpivoted"),
        Help(_("Their values"), _("In a long table, the column that holds those variables' values.")),
    ] = None
    totals: Annotated[
        Literal["drop", "keep"],
        Help(
            _("Totals"),
            _("Whether rows that sum up others, such as a country among its regions, are left out."),
            choices={"drop": _("Left out"), "keep": _("Analysed as cases")},
        ),
    ] = "drop"
    missing_codes: Annotated[
        Names,
        Help(
            _("Codes for missing data"),
            _("Numbers that stand for a missing value, or none."),
            example="99,-9",
            hint=_("Numbers that stand for a missing value."),
            words={"none": _("No codes")},
        ),
    ] = ()
    compute: Annotated[
        Lines,
        Picks("formulas"),
        Help(_("Computed columns"), _("Add or replace a column, as in bmi = weight / height^2."), "NAME=FORMULA"),
    ] = ()
    where: Annotated[
        str | None,
        Picks("formulas"),
        Help(_("Condition for cases"), _("Keep the cases that meet a condition, such as age >= 18."), "CONDITION"),
    ] = None
    counts: Annotated[
        ColumnOrNone,
        Picks("columns", refusable=True, fits="numbers"),
        Help(
            _("Counts"),
            _("The column that says how many cases each row stands for, or none."),
            hint=_("The column that says how many cases each row stands for."),
        ),
    ] = None
    missing: Annotated[
        Literal["casewise", "mean", "pca", "zero"],
        Help(
            _("Missing data"),
            _("Leave incomplete cases out, or fill the gaps: means, iterative PCA or zeros."),
            choices={
                "casewise": _("Casewise deletion"),
                "mean": _("Mean substitution"),
                "pca": _("Iterative PCA"),
                "zero": _("Zeros"),
            },
        ),
    ] = "casewise"
    winsorize: Annotated[
        bool, Help(_("Winsorize"), _("Pull values that lie beyond the box plot's fences in to those fences."))
    ] = False
    transform: Annotated[
        Literal["none", "log", "rank"],
        Help(
            _("Transform"),
            _("Analyse the values as they are, their natural logarithms or their ranks."),
            choices={"none": _("None"), "log": _("Logarithms"), "rank": _("Ranks")},
        ),
    ] = "none"
    seed: Annotated[int, Field(ge=0), Help(_("Seed"), _("The seed of every random step."))] = 0


class DataOptions(PreparingOptions, RoleOptions, ReadingOptions):
    """The base of each analysis's options."""

    needs: ClassVar[Needs] = "numbers"
    asks_for: ClassVar[tuple[str, ...]] = ()  # the shared options that a form shows among the analysis's own

    @property
    def uses_components(self) -> bool:
        """Whether the analysis works on the axes of an earlier one, where there is one."""
        return False

    def check(self) -> None:
        super().check()
        changed = self.changed()
        if self.input != "data" and (steps := [name for name in changed if name in (*_NEED_CASES, *self.blocks())]):
            message = _("{option} needs cases, not distances or correlations. Leave it out.", option=Setting(steps[0]))
            raise StatreportError(message, steps[0])
        if self.pivot_values is not None and self.pivot is None:
            raise StatreportError(_("{--pivot-values} needs {--pivot}, the column that names the variables."), "pivot")

    def blocks(self) -> dict[str, tuple[Block, Sequence[str | int]]]:
        """The given options that set columns apart, each with its declaration and the columns as they were named."""
        given = {name: getattr(self, name) for name, option in self.declared().items() if option.block}
        return {
            name: (self.declared()[name].block or Block(), [value] if isinstance(value, str | int) else value)
            for name, value in given.items()
            if value not in (None, ())
        }
