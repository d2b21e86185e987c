"""Runs first in every process of the bundled Python."""

import os
import sys
from contextlib import suppress
from pathlib import Path

RUNTIME = Path(sys.prefix)

# With no console these are None, which libraries that print or log do not expect.
for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115

# Another program may have left these set to its own Tcl.
os.environ["TCL_LIBRARY"] = str(RUNTIME / "tcl/tcl8.6")
os.environ["TK_LIBRARY"] = str(RUNTIME / "tcl/tk8.6")

if (RUNTIME / "portable").exists():
    data = Path(os.environ.setdefault("TOUYOU_DATA", str(RUNTIME.parent / "touyou-data")))
    # Touyou would make it for this computer's account alone, and a stick must open on the next laptop too.
    with suppress(OSError):
        data.mkdir(exist_ok=True)
