#!/usr/bin/env python3
"""Fails if a crate's top-level modules import each other in a circle. What only tests import does not count."""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def code(path: Path) -> str:
    """The file without its comments and its tests."""
    return re.sub(r"//.*", "", path.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0])


def names_after(prefix: str, source: str) -> Iterator[str]:
    """The first name of each path with this prefix, also in a group such as `crate::{a, b::{c, d}}`."""
    for found in re.finditer(rf"(?<![$\w:]){prefix}(?:(\w+)|\{{([^;]*)\}};)", source):
        group = found[1] or found[2]
        while "{" in group:
            group = re.sub(r"\{[^{}]*\}", "", group)
        yield from re.findall(r"(?:^|,)\s*(\w+)", group)


def imports(root_file: Path) -> dict[str, set[str]]:
    """For each top-level module, the others that it names, directly or by what the crate's root re-exports."""
    root, folder = code(root_file), root_file.parent
    modules = set(re.findall(r"\bmod (\w+);", root)) - {"tests"}
    home = {module: module for module in modules}
    for module, items in re.findall(r"\buse (?:self::|crate::)?(\w+)::([^;]+);", root):
        if module in modules:
            home = dict.fromkeys(re.findall(r"\w+", items), module) | home
    graph: dict[str, set[str]] = {}
    for module in sorted(modules):
        names: set[str] = set()
        for path in [*folder.glob(f"{module}.rs"), *(folder / module).rglob("*.rs")]:
            parts = path.relative_to(folder).with_suffix("").parts
            if "tests" not in parts:
                way_up = "super::" * (len(parts) - (parts[-1] == "mod"))
                names.update(names_after(f"(?:crate::|{way_up})", code(path)))
        graph[module] = {home[name] for name in names if name in home} - {module}
    return graph


def cycles() -> Iterator[str]:
    command = ["git", "ls-files", "*/src/lib.rs", "*/src/main.rs"]
    for root_file in subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.split():
        try:
            TopologicalSorter(imports(ROOT / root_file)).prepare()
        except CycleError as error:
            yield f"{root_file}: these modules import each other in a circle: {' -> '.join(reversed(error.args[1]))}"


if __name__ == "__main__":
    sys.exit("\n".join(cycles()) or None)
