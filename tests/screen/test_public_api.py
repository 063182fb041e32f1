"""The screen uses only what Textual makes public, so that it can follow Textual's releases."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module

from tests.terminal import ROOT

SOURCES = sorted((ROOT / "tracker" / "tui").rglob("*.py"))
PRIVATE = r"\b(?:self\.|def |^    )(_[a-z]\w*)"


@cache
def private_names(cls):
    return set(re.findall(PRIVATE, inspect.getsource(cls), re.MULTILINE))


def test_nothing_private_is_imported():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", ""), *(each.name for each in node.names)]
                assert not re.search(r"\b_", ".".join(names)), (path.name, names)


def test_no_private_attribute_is_used_or_overridden_even_by_chance():
    shared = {}
    for path in SOURCES:
        assert not re.findall(r"(?<!\bself)(?<!\bos)\._[a-z]\w*", path.read_text("utf-8")), (
            path.name
        )
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for name, cls in inspect.getmembers(module, inspect.isclass):
            bases = [each for each in cls.__mro__ if each.__module__.startswith("textual")]
            if bases and cls.__module__ == module.__name__:
                shared[name] = private_names(cls) & set().union(*map(private_names, bases))
    assert {"FirstStrike", "LineInput", "UnixDriver"} <= shared.keys()
    assert not {name: names for name, names in shared.items() if names}
