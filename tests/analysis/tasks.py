"""Tasks for workers. They are apart from the tests, so that a worker need not load pytest."""

import time
from pathlib import Path


def divided(shared, task):
    return shared // task


def endless(_, marker):
    Path(marker).touch()
    time.sleep(600)
