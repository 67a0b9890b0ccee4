"""What an analysis declares about itself. Importing one loads nothing heavy, so `--help` stays quick."""

import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from statreport.core.data_options import DataOptions
from statreport.core.errors import NotComputableError
from statreport.core.frozen import frozen
from statreport.core.language import Message, _
from statreport.core.options import Options
from statreport.core.presentation import Presentation as Presentation

if TYPE_CHECKING:
    from statreport.core.dataset import Dataset
    from statreport.core.document import Chapter
    from statreport.core.result import Result
    from statreport.reading import Source

Keywords = ParamSpec("Keywords")
Chosen = TypeVar("Chosen", bound=DataOptions)
Fitted = TypeVar("Fitted", bound="Result")
Returned = TypeVar("Returned")


@frozen
class Analysis(Generic[Keywords, Chosen, Fitted]):
    name: str
    title: Message
    purpose: Message  # one sentence, for `--help` and the web page
    options: Callable[Keywords, Chosen]
    assemble: Callable[[], Presentation[Chosen, Fitted]]
    inputs: tuple[str, ...] = ("data",)  # the values of `--input` that it can work from
    # For a large file that comes in pieces. None from it: read the file whole after all.
    fit_blocks: Callable[[Iterable["Dataset"], Chosen], Fitted | None] | None = None

    @property
    def model(self) -> type[DataOptions]:
        return cast(type[DataOptions], self.options)

    @cached_property
    def presentation(self) -> Presentation[Chosen, Fitted]:
        # Importing a package's module makes it a name in the package's `__init__`, where `assemble` looks for it.
        for module in ("compute", "tables", "figures", "findings", "explanations"):
            import_module(f"statreport.analyses.{self.name}.{module}")
        return self.assemble()

    def fit(self, data: "Dataset", options: Chosen) -> Fitted:
        return self.presentation.fit(data, options)

    def chapter(self, result: Fitted, id: str = "") -> "Chapter":
        from statreport.core.document import Chapter

        return Chapter(self.name, result.method_title or self.title, result, self.presentation, id)

    def run(self, source: "Source", options: Chosen, *, in_blocks: bool = False) -> Fitted:
        from statreport.preparation.pipeline import Preparation, prepare

        self.check_input(options)
        blocks = Preparation.of(options).streamed(source) if in_blocks and self.fit_blocks else None
        if blocks and self.fit_blocks and (result := self.fit_blocks(blocks, options)):
            return result
        return self.fit(prepare(source, options), options)

    def function(self) -> "Callable[Concatenate[Source, Keywords], Fitted]":
        """The public Python function: the data, then the options as keywords."""
        return keyword_function(self.name, self.purpose, self.options, self.run)

    def check_input(self, options: DataOptions) -> None:
        if options.input not in self.inputs:
            message = _(
                "'{name}' can't work from {--input} {kind}. Give it a table of cases by variables.",
                name=self.name,
                kind=options.input,
            )
            raise NotComputableError(message, "input")
        if options.needs in ("numbers", "mixed") and str(options.counts).lower() != "none":
            message = _(
                "This analysis takes each row as one case. {--counts} is for correspondence analysis (ca, mca) and "
                "for tables of frequencies."
            )
            raise NotComputableError(message, "counts")


def keyword_function(
    name: str, purpose: Message, model: Callable[Keywords, Options], run: Callable[[Any, Any], Returned]
) -> "Callable[Concatenate[Source, Keywords], Returned]":
    """A function whose keywords are a model's fields, for type checkers, editors and `help` alike."""

    def function(data: "Source", /, *positional: Keywords.args, **keywords: Keywords.kwargs) -> Returned:
        return run(data, model(*positional, **keywords))

    options = cast(type[Options], model).declared().values()
    parameters = [inspect.Parameter(o.name, inspect.Parameter.KEYWORD_ONLY, default=o.default) for o in options]
    first = inspect.Parameter("data", inspect.Parameter.POSITIONAL_ONLY)
    function.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    function.__name__ = function.__qualname__ = name
    function.__module__ = "statreport"
    lines = [f"{option.name}: {option.help.text.text}" for option in options]
    function.__doc__ = "\n".join([purpose.text, "", "data: a path, a pandas or polars frame, or an array.", *lines])
    return function
