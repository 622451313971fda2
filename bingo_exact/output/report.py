"""What a command has to say, before a format is chosen."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from ..errors import BingoError
from ..typed import choice
from .blocks import Block, Record
from .charts import Chart
from .records import as_csv, as_json, uniform
from .terminal import text_block

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FLOAT_FIELDS = ["value", "error", "low", "high"]
FORMATS = ("text", "json", "csv", "markdown", "latex", "html")


class Report(ABC):
    """A result: blocks for people, flat records for programs."""

    _title: str
    _document = False  # in LaTeX, a whole document rather than a fragment to paste

    @abstractmethod
    def _blocks(self) -> list[Block]: ...

    @abstractmethod
    def records(self) -> list[Record]:
        """The rows that `--format json` prints."""

    def _charts(self) -> list[Chart]:
        raise BingoError("this result has no plot")

    def _caveats(self) -> list[str]:
        """What must be said wherever the figures are shown, a plot included."""
        return []

    def render(self, format: str = "text") -> str:
        """The result as `text`, `json`, `csv`, `markdown`, `latex` or `html`."""
        format = choice(format, "format", FORMATS)
        if format in ("json", "csv"):
            return (as_json if format == "json" else as_csv)(uniform(self.records()))
        if format == "text":
            return "\n\n".join(map(text_block, [self._title, *self._blocks()])) + "\n"
        from . import markup

        if format == "latex":
            return markup.latex(self._title, self._blocks(), self._document)
        return (markup.markdown if format == "markdown" else markup.html_page)(self._title, self._blocks())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the result with matplotlib, and return its axes.

        Without `ax` it makes a new figure, which may have further panels. With `ax` it draws the first one there.
        """
        from .plots import show

        return show(self._charts(), self._caveats(), ax)

    def to_pandas(self) -> Any:
        """The records as a pandas `DataFrame`."""
        try:
            import pandas
        except ImportError:
            raise BingoError("to_pandas needs pandas; install it with: pip install pandas") from None
        frame = pandas.DataFrame(uniform(self.records()))
        for name in frame.columns.intersection(_FLOAT_FIELDS):  # JSON writes "inf", and keeps a tiny value's digits
            frame[name] = frame[name].astype(float)
        return frame

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from .markup import html_fragment

        return html_fragment(self._title, self._blocks())
