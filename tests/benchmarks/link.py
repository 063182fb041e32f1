"""The forty-fighter sample, played through a relay that is as slow as a poor link."""

import socket
import threading
from bisect import bisect_right
from queue import Queue
from statistics import median
from time import perf_counter, sleep

from tests.benchmarks.timing import ours
from tests.terminal import DOWN

BYTES_A_SECOND = 256_000 / 8
ONE_WAY = 0.150 / 2
KEYS_A_SECOND = 8
CANCEL = "\x03"
SCRIPTS = {
    "Play": [*"su6\r", DOWN, DOWN, *"du7 12\r cc daz 3\ru A", *"n" * 6, CANCEL, *"hm 9\r"] * 3,
    "Help and the log, opened and shut at once": [*"?", CANCEL, *"hm 9\r/gaul", CANCEL, *"hl 9\r"]
    * 3,
}


def _relay(receive, deliver):
    """Carry data one way until there is no more. `deliver` is also told when it set out."""
    line = Queue()

    def take():
        free = 0
        while data := receive():
            now = perf_counter()
            free = max(free, now) + len(data) / BYTES_A_SECOND
            line.put((free + ONE_WAY, now, data))

    def give():
        while True:
            due, sent, data = line.get()
            sleep(max(due - perf_counter(), 0))
            deliver(data, sent)

    for job in take, give:
        threading.Thread(target=job, daemon=True).start()


def rows():
    for name, keys in SCRIPTS.items():
        lags, first_frame = _lags(keys)
        seen = f"{median(lags):.0f} ms, at worst {max(lags):.0f}, the last {lags[-1]:.0f}"
        measure = f"{name}: {len(keys)} keys at {KEYS_A_SECOND} a second, over the slow link"
        yield measure, f"answer seen after {seen}"
    yield "The first frame, over the slow link", f"{first_frame:.0f} ms to cross"


def _lags(keys):
    """Milliseconds from each key to the end of its answer, and for the first frame to cross."""
    near, far = socket.socketpair()
    typed, arrived, lags = [], [], []

    def to_program(data, _):
        arrived.append(perf_counter())
        terminal.send(data)

    def to_gm(_, sent):
        lags.append(1000 * (perf_counter() - typed[bisect_right(arrived, sent) - 1]))

    with ours("demo", "battle") as terminal, near, far:
        first_frame = 1000 * len(terminal.raw) / BYTES_A_SECOND
        _relay(lambda: far.recv(100), to_program)
        _relay(lambda: terminal.read(2), to_gm)
        for key in keys:
            typed.append(perf_counter())
            near.sendall(key.encode())
            sleep(1 / KEYS_A_SECOND)
        sleep(3)
        near.shutdown(socket.SHUT_WR)
        sleep(0.1)
    return lags, first_frame
