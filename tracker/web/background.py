"""Serving from a process of its own, so that no page can slow the GM's keys."""

import subprocess
import sys
from pathlib import Path

from tracker.engine.errors import Forbidden
from tracker.storage.finding import gone_on_in
from tracker.web.listening import listen


class BackgroundServer:
    """It ends when it is stopped, or when this process does, however that happens.

    The port is opened here and handed over, so that the links are good at once.
    """

    def __init__(self, fight: Path, lan: bool) -> None:
        listening = listen(lan=lan)
        self._fight = fight
        self.lan, self.url, self.notice = lan, listening.url, listening.notice
        descriptors = [each.fileno() for each in listening.sockets]
        # With -P, a `tracker` in the working folder is not taken for this package.
        command = [sys.executable, "-P", "-m", "tracker.web", str(fight), self.url]
        try:
            self._process = subprocess.Popen(
                [*command, *map(str, descriptors)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=descriptors,
            )
        except OSError as error:
            raise Forbidden(f"Cannot start a process to serve from: {error.strerror}.") from None
        finally:
            for each in listening.sockets:
                each.close()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def serves(self, fight: Path) -> bool:
        """Whether this is its fight, or the file in which that has gone on."""
        return fight == self._fight or gone_on_in(self._fight).resolve() == fight.resolve()

    def stop(self) -> None:
        """An action is saved in one write, so it may be ended at any moment."""
        with self._process:
            self._process.kill()
