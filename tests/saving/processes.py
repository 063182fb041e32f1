"""The real program in a process of its own."""

import resource
import subprocess
import sys


def started(*args, limits=(), **streams):
    """`limits` are pairs such as `(resource.RLIMIT_CPU, 10)`."""

    def hold():
        for kind, most in limits:
            resource.setrlimit(kind, (most, most))

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    command = [sys.executable, "-m", "tracker", *map(str, args)]
    return subprocess.Popen(command, preexec_fn=hold, encoding="utf-8", **pipes)


def finished(*args, script=None, **options):
    """Its exit status, output and messages."""
    process = started(*args, **options)
    printed, warned = process.communicate(script)
    return process.returncode, printed, warned
