#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""Sets Touyou up on first use, then runs the command. Python 2.7 must be able to parse this file, to be turned away."""

from __future__ import unicode_literals

import sys

TOO_OLD = (
    "头游需要 Python 3.11 或更新的版本，当前是 {0}.{1}。请从 python.org 安装新版 Python，再用它运行这条命令。\n"
    "Touyou needs Python 3.11 or newer, and this is {0}.{1}. "
    "Install a newer Python from python.org and run this command with it.\n"
)

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):
        advice = TOO_OLD.format(*sys.version_info).encode(sys.stderr.encoding or "utf-8", "replace")
        getattr(sys.stderr, "buffer", sys.stderr).write(advice)
        sys.exit(1)

    from tournament.startup.installer import main

    sys.exit(main(sys.argv[1:]))
