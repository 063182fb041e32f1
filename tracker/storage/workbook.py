"""A program that turns a workbook on standard input into JSON, within a limit on its memory."""

import io
import json
import re
import sys
from collections.abc import Iterator

from tracker import system

CELLS = 1_000_000
MEMORY = 350_000_000
SECONDS = 10

Merge = tuple[int, int, int]  # a column, and its first and last rows, all counted from 0
Sheet = tuple[str, bool, list[list[str]], list[Merge]]  # the name, whether hidden, and the rows

_TOO_MANY = f"it is over the limit of {CELLS} cells. Delete any stray ones far from the rest."
_UNWORKED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _text(cell: object) -> str:
    """A cell as a CSV file would have it. A formula is its result, or its error."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(getattr(cell, "value", cell))


def _parts(data: bytes, pattern: str) -> Iterator[bytes]:
    """Files inside the workbook, for the two things that calamine does not tell."""
    import zipfile

    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from (
                archive.read(name) for name in archive.namelist() if re.match(pattern, name)
            )


def _ods_merges(content: bytes) -> dict[str, list[Merge]]:
    from xml.etree.ElementTree import fromstring

    merges: dict[str, list[Merge]] = {}
    if not re.search(rb'number-rows-spanned="(?!1")', content):
        return merges
    for table in fromstring(content).iter(f"{_ODS}table"):
        found, top = merges.setdefault(table.get(f"{_ODS}name", ""), []), 0
        for row in table.iter(f"{_ODS}table-row"):
            column = 0
            for cell in row:
                if (height := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                    found.append((column, top, top + height - 1))
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            top += int(row.get(f"{_ODS}number-rows-repeated", 1))
    return merges


def _sheets(data: bytes) -> Iterator[Sheet]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    book, cells = load_workbook(io.BytesIO(data)), 0
    for part in _parts(data, r"xl/worksheets/[^/]*\.xml"):
        if formula := _UNWORKED.search(part):
            sys.exit(
                f"the formula in {formula[1].decode()} has no result. "
                "Open the file in a spreadsheet, and save it."
            )
    ods = next(map(_ods_merges, _parts(data, r"content\.xml")), None)
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            yield about.name, True, [], []
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=ods is None)
            bottom, right = sheet.end or (0, 0)
            if (cells := cells + (bottom + 1) * (right + 1)) > CELLS:
                sys.exit(_TOO_MANY)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if ods is None:
                merges = [(left, top, end) for (top, left), (end, _) in sheet.merged_cell_ranges]
            else:
                merges = ods.get(about.name, [])
            if sum(min(last, bottom) - min(first, bottom) for _, first, last in merges) > CELLS:
                sys.exit(_TOO_MANY)
            yield about.name, False, [[_text(cell) for cell in row] for row in rows], merges


def _main() -> None:
    from python_calamine import CalamineError, PasswordError

    system.limit_memory(MEMORY)
    try:
        sys.stdout.write(json.dumps(list(_sheets(sys.stdin.buffer.read()))))
    except MemoryError:
        sys.exit(f"it is over the limit of {MEMORY // 10**6} MB, once unpacked.")
    except PasswordError:
        sys.exit("it has a password. Save a copy without one.")
    except CalamineError as error:
        sys.exit(_TOO_MANY if "Cell limit" in str(error) else f"{error}.")


if __name__ == "__main__":
    _main()
