"""Takes a pickled list of documents on standard input, and writes a line of JSON for each."""

import contextlib
import io
import json
import pickle
import sys
import zipfile

from tournament.teams.rosters.documents.pages import read_html, read_word
from tournament.teams.rosters.documents.sheet import Refused, Room, Sheet
from tournament.teams.rosters.documents.workbooks import read_workbook

MAX_MEMORY = 1024**3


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


def read(document: bytes | str, room: Room) -> list[Sheet]:
    if isinstance(document, str):
        sheet = read_html(document, room)
    else:
        parts = zipfile.ZipFile(io.BytesIO(document)).namelist() if document.startswith(b"PK") else []
        if "word/document.xml" not in parts:
            return read_workbook(document, parts, room)
        sheet = read_word(document, room)
    room.take(sheet.rows)
    return [sheet]


def main() -> None:
    limit_memory()
    room = Room(*map(int, sys.argv[1:]))
    try:
        for document in pickle.load(sys.stdin.buffer):
            print(json.dumps({"sheets": list(map(vars, read(document, room)))}), flush=True)
    except Refused as refusal:
        print(json.dumps({"refused": refusal.args}))


if __name__ == "__main__":
    main()
