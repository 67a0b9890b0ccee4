"""The options that every analysis takes: how to read the table, what its columns are, how to prepare it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from statreport.core.language import _
from statreport.core.options import CommaPairs, Help, Options, Selection


class ReadingOptions(Options):
    sheet: Annotated[
        str | int | None,
        Help(_("Sheet"), _("The sheet of a workbook, or the table in an R file, by name or position."), "NAME"),
    ] = None
    range: Annotated[str | None, Help(_("Range"), _("The cells that hold the table, header included."), "B4:M20")] = (
        None
    )
    header: Annotated[
        Literal["auto", "yes", "no"], Help(_("Header"), _("Whether the table's first row names its columns."))
    ] = "auto"
    separator: Annotated[
        str | None, Help(_("Separator"), _("What separates the columns of a text file: a sign, tab or space."), "SIGN")
    ] = None
    decimal: Annotated[
        str | None, Help(_("Decimal mark"), _("The decimal mark in the file: comma or point."), "SIGN")
    ] = None
    encoding: Annotated[
        str | None, Help(_("Encoding"), _("The encoding of the file's text, such as utf-8 or cp1250."), "NAME")
    ] = None
    input: Annotated[
        Literal["data", "distances", "correlations"],
        Help(_("Kind of table"), _("Whether the table holds cases by variables, distances or correlations.")),
    ] = "data"


class RoleOptions(Options):
    variables: Annotated[
        Selection,
        Help(_("Variables"), _("The columns to analyse, by name or by position in the file, such as 2-5."), "A,B,C"),
    ] = ()
    exclude: Annotated[Selection, Help(_("Excluded columns"), _("Columns to leave out."), "A,B")] = ()
    exclude_cases: Annotated[
        Selection, Help(_("Excluded cases"), _("Cases to leave out, by name or by position in the table."), "A,B")
    ] = ()
    labels: Annotated[
        str | int | None, Help(_("Case names"), _("The column that names the cases, or none."), "COLUMN")
    ] = None
    groups: Annotated[
        str | int | None,
        Help(_("Grouping variable"), _("The column that puts the cases in groups, or none."), "COLUMN"),
    ] = None
    rename: Annotated[
        Mapping[str, str], CommaPairs, Help(_("Longer names"), _("Names to print for the variables."), "A=NAME")
    ] = {}
    units: Annotated[Mapping[str, str], CommaPairs, Help(_("Units"), _("The variables' units."), "A=UNIT")] = {}


class PreparingOptions(Options):
    missing: Annotated[
        Literal["casewise", "mean", "pca"],
        Help(_("Missing data"), _("Leave incomplete cases out, or fill the gaps with means or by iterative PCA.")),
    ] = "casewise"
    transform: Annotated[
        Literal["none", "log", "rank"],
        Help(_("Transform"), _("Analyse the values as they are, their natural logarithms or their ranks.")),
    ] = "none"
    seed: Annotated[int, Field(ge=0), Help(_("Seed"), _("The seed of every random step."), "N")] = 0


class DataOptions(PreparingOptions, RoleOptions, ReadingOptions):
    """The base of each analysis's options."""

    def extra_columns(self) -> tuple[str | int, ...]:
        """Columns that the analysis names itself, which must be read even where `variables` omits them."""
        return ()
