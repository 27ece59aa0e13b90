"""The errors that uilm raises on purpose. Each reads as one line: file, cause, remedy."""

from os import PathLike


class UilmError(Exception):
    """A problem that the caller can mend. The command line prints it and exits with 2.

    Parameters
    ----------
    cause, remedy : str
        What is wrong and what to do, each without a full stop. They are attributes too, as is `path`.
    path : str or Path, optional
        The file that it concerns.

    Examples
    --------
    >>> print(UilmError("the disk is full", "Free some space", "out"))
    out: the disk is full. Free some space.
    """

    def __init__(self, cause: str, remedy: str, path: str | PathLike[str] | None = None) -> None:
        super().__init__(cause, remedy, path)
        self.cause, self.remedy, self.path = cause, remedy, path

    def __str__(self) -> str:
        where = "" if self.path is None else f"{self.path}: "
        return f"{where}{self.cause}. {self.remedy}."


class InputError(UilmError):
    """An input is missing, damaged or of the wrong kind.

    Parameters
    ----------
    cause, remedy, path
        As for `UilmError`.

    Examples
    --------
    >>> import uilm
    >>> try:
    ...     uilm.read_result("absent.json")
    ... except InputError as error:
    ...     print(error.remedy)
    Check the path and its permissions
    """


class OutputError(UilmError):
    """An output cannot be written, or would overwrite an input or another output."""


class SetupError(UilmError):
    """An optional package or device that the call needs is not there."""
