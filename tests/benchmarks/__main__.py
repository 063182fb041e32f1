"""Print the table of docs/performance.md: `python -m tests.benchmarks [PART...]`. Linux only."""

import os
import sys
import tempfile
from contextlib import chdir

from tests.benchmarks import balance, chance, corrections, keys, link, pages, processes

PARTS = {
    "keys": keys,
    "processes": processes,
    "link": link,
    "chance": chance,
    "balance": balance,
    "corrections": corrections,
    "pages": pages,
}

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder, HOME=folder)
    print("| Measure | Result |\n|---|---|")
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name].rows():
            print("|", " | ".join(row), "|", flush=True)
