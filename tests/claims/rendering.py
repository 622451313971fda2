"""Writes a grid of cells in each format. A cell is text, or `LEFT` or `ABOVE` where a merged cell covers it."""

import csv
import html
import io
import zipfile

import openpyxl

LEFT, ABOVE = "<", "^"


def _span(grid, r, c):
    rows = next((n for n in range(1, len(grid) - r) if grid[r + n][c : c + 1] != [ABOVE]), len(grid) - r)
    columns = next((n for n in range(1, len(grid[r]) - c) if grid[r][c + n] != LEFT), len(grid[r]) - c)
    return rows, columns


def _cells(grid, r):
    return [(cell, *_span(grid, r, c)) for c, cell in enumerate(grid[r]) if cell not in (LEFT, ABOVE)]


def _flat(grid):
    width = max(map(len, grid))
    return [["" if cell in (LEFT, ABOVE) else cell for cell in row] + [""] * (width - len(row)) for row in grid]


def delimited(grid, delimiter=","):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(_flat(grid))
    return out.getvalue()


def aligned(grid):
    rows = _flat(grid)
    widths = [max(len(row[c]) for row, cells in zip(rows, grid) if len(cells) > 1) for c in range(len(rows[0]))]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def markdown(grid):
    lines = ["| " + " | ".join(row) + " |" for row in _flat(grid)]
    return "\n".join([lines[0], "|--" * (lines[0].count("|") - 1) + "|", *lines[1:]])


def html_page(grid):
    rows = (
        "<tr>" + "".join(f"<td rowspan={h} colspan={w}>{html.escape(text)}" for text, h, w in _cells(grid, r))
        for r in range(len(grid))
    )
    return "<html><body><table>" + "\n".join(rows) + "</table>"


def wiki(grid):
    rows = (
        "\n".join(f'| rowspan="{h}" colspan="{w}" | {text}' for text, h, w in _cells(grid, r)) for r in range(len(grid))
    )
    return "{|\n|-\n" + "\n|-\n".join(rows) + "\n|}"


def latex(grid):
    def cell(r, c):
        text = "" if grid[r][c] == ABOVE else grid[r][c].replace("%", r"\%")
        return rf"\multicolumn{{{_span(grid, r, c)[1]}}}{{c}}{{{text}}}"

    rows = (" & ".join(cell(r, c) for c in range(len(row)) if row[c] != LEFT) for r, row in enumerate(grid))
    return "\\begin{tabular}{l}\n" + " \\\\\n".join(rows) + "\n\\end{tabular}"


def xlsx(grid):
    book = openpyxl.Workbook()
    for row in _flat(grid):
        book.active.append([cell or None for cell in row])
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if cell not in (LEFT, ABOVE) and (span := _span(grid, r, c)) != (1, 1):
                book.active.merge_cells(None, r + 1, c + 1, r + span[0], c + span[1])
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped_ods(rows, prologue=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Sheet1">{rows}</table:table>'
    content = f"{prologue}<office:document-content {spaces}>{table}</office:document-content>"
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
    return out.getvalue()


def ods(grid):
    def cell(r, c):
        if grid[r][c] in (LEFT, ABOVE):
            return "<table:covered-table-cell/>"
        spans = 'table:number-rows-spanned="{}" table:number-columns-spanned="{}"'.format(*_span(grid, r, c))
        return f"<table:table-cell {spans}><text:p>{html.escape(grid[r][c])}</text:p></table:table-cell>"

    rows = ("".join(cell(r, c) for c in range(len(row))) for r, row in enumerate(grid))
    return zipped_ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))


FORMATS = {
    "csv": delimited,
    "tsv": lambda grid: delimited(grid, "\t"),
    "dat": lambda grid: delimited(grid, ";"),
    "txt": aligned,
    "md": markdown,
    "html": html_page,
    "wiki": wiki,
    "tex": latex,
    "xlsx": xlsx,
    "ods": ods,
}
