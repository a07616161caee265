"""The error for something that only the notebook can do."""

from svmlib.language import tr


class AbsentError(NotImplementedError):
    def __init__(self, what: str) -> None:
        super().__init__(
            tr("{what} is not available in the browser. Use the chapter's notebook.", what=what)
        )
