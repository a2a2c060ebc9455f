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
    source = re.split(r"#\[cfg\(test\)\]\n(?:pub\S* )?mod tests \{", path.read_text(encoding="utf-8"))[0]
    return re.sub(r"(?<!:)//.*", "", source)


def names_after(prefix: str, source: str) -> Iterator[str]:
    """The first name of each path with this prefix, also in a group such as `crate::{a, b::{c, d}}`."""
    for found in re.finditer(rf"(?<![$\w:]){prefix}(?:(\w+)|\{{([^;]*)\}};)", source):
        group = found[1] or found[2]
        while "{" in group:
            group = re.sub(r"\{[^{}]*\}", "", group)
        yield from re.findall(r"(?:^|,)\s*(\w+)", group)


def files(folder: Path, module: str) -> list[Path]:
    paths = [*folder.glob(f"{module}.rs"), *(folder / module).rglob("*.rs")]
    return [path for path in paths if "tests" not in path.relative_to(folder).with_suffix("").parts]


def homes(root_file: Path) -> dict[str, str]:
    """For each name that can follow `crate::`, the top-level module that it comes from."""
    root = code(root_file)
    modules = sorted(set(re.findall(r"\bmod (\w+);", root)) - {"tests"})
    uses = re.sub(r"\b(?:self|crate)::", "", " ".join(re.findall(r"\buse [^;]+;", root)))
    imported = re.findall(r"(\w+)::((?:\w+::)*(?:\w+|\*|\{(?:[^{}]|\{[^{}]*\})*\}))", uses)
    home: dict[str, str] = {}
    for module in modules:
        source = "".join(map(code, files(root_file.parent, module)))
        items = " ".join(items for start, items in imported if start == module)
        names = re.findall(r"\w+", items) + re.findall(r"#\[macro_export\]\s*macro_rules! (\w+)", source)
        if "*" in items:
            names += re.findall(r"(?m)^pub\S* (?:async |const )?\w+ (\w+)", source)
        home |= dict.fromkeys(names, module)
    return home | {module: module for module in modules}


def imports(root_file: Path) -> dict[str, set[str]]:
    """For each top-level module, the others that it names, directly or by what the crate's root re-exports."""
    folder = root_file.parent
    home = homes(root_file)
    graph: dict[str, set[str]] = {}
    for module in sorted(set(home.values())):
        names: set[str] = set()
        for path in files(folder, module):
            parts = path.relative_to(folder).with_suffix("").parts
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
