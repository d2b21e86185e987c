"""The script that `workbooks` runs: a workbook on standard input, its worksheets as JSON on standard output.

It imports nothing of the project, so that it starts quickly and from any folder.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 1024**3

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?:\w+:)?(?:v|is|f)\b')


def limit_memory() -> None:
    if sys.platform == "win32":
        import ctypes

        class JobLimits(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            _fields_ = [
                ("times", ctypes.c_int64 * 2),
                ("flags", ctypes.c_uint32),
                ("working_set_processes_affinity", ctypes.c_size_t * 4),
                ("priority_scheduling", ctypes.c_uint32 * 2),
                ("io_counters", ctypes.c_uint64 * 6),
                ("process_memory", ctypes.c_size_t),
                ("job_memory_and_peaks", ctypes.c_size_t * 3),
            ]

        extended_limits, limit_process_memory, this_process = 9, 0x100, ctypes.c_void_p(-1)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = JobLimits(flags=limit_process_memory, process_memory=MAX_MEMORY)
        kernel.SetInformationJobObject(job, extended_limits, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, this_process)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS may refuse, and a lower limit may be in force.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def xlsx_extents(content: bytes) -> Iterator[tuple[int, int]]:
    """How far each worksheet's filled cells reach, found without laying them out. A declared dimension may lie."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                rows, letters = 0, {b"A"}
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    rows = max(rows, int(cell[2]))
                    letters.add(cell[1])
                yield rows, max(map(column_number, letters))


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def read(content: bytes, max_rows: int, max_columns: int, room: int) -> dict[str, object]:
    for extent in xlsx_extents(content):
        if extent[0] * extent[1] > max_rows * max_columns:
            return {"extent": extent}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        return {"locked": True}
    sheets = []
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_index(index)
        last_row, last_column = sheet.end or (0, 0)
        if last_row >= max_rows or last_column >= max_columns:
            return {"extent": (last_row + 1, last_column + 1)}
        rows = [list(map(as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        room -= sum(len(cell) + 1 for row in rows for cell in row)  # One shared string can fill every cell.
        if room < 0:
            return {"too_much_text": True}
        merges = [(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in sheet.merged_cell_ranges or ()]
        sheets.append({"name": about.name, "rows": rows, "merges": merges})
    return {"sheets": sheets}


if __name__ == "__main__":
    limit_memory()
    sys.stdout.write(json.dumps(read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
