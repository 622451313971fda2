"""A page of the course as a notebook: its Python becomes cells that run."""

import re

from bingo_exact.output.blocks import Code
from bingo_exact.output.notebook import notebook_of


def _relinked(link: re.Match[str]) -> str:
    """The notebooks lie one folder down, and lead to one another."""
    is_page = re.match(r"\d+-.*\.md", link[1])
    return f"]({link[1].replace('.md', '.ipynb')})" if is_page else f"](../{link[1]})"


def notebook(page: str) -> str:
    page = re.sub(r"```math\n(.*?)\n```", r"$$\n\1\n$$", page, flags=re.S)
    parts = re.split(r"```python\n(.*?)\n```", page, flags=re.S)
    cells = (
        Code(part) if index % 2 else re.sub(r"\]\(([^):]+)\)", _relinked, part.strip())
        for index, part in enumerate(parts)
    )
    return notebook_of(cell for cell in cells if cell)
