"""The failures that users can cause and mend."""

from statreport.core.language import Text


class StatreportError(ValueError):
    """A problem with the data or the options. The message names the cause and the cure."""

    def __init__(self, message: Text, option: str | None = None) -> None:
        super().__init__(message, option)
        self.message = message
        self.option = option  # the option to change, so that a form can point at its field

    def __str__(self) -> str:
        return str(self.message)


class NotComputableError(StatreportError):
    """A method doesn't exist for these data. In a larger report only its section or table gives way."""
