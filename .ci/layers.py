#!/usr/bin/env python3
"""Fails if a crate depends on one that it should not know. What only a crate's tests use does not count."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Each folder depends only on itself and on those before it.
FOLDERS = ["sdk", "games", "host", "client", "tests"]
# These put the parts together, so they may use any folder but the tests.
PROGRAMS = {"parlor", "parlor-host", "parlor-dev"}
# The rest of `sdk` runs anywhere, and neither a room nor the client's core does any I/O.
PLATFORM_LIBRARIES = {"egui", "eframe", "rusqlite", "tokio", "tokio-postgres", "wasmtime"}
WITHOUT_PLATFORM = {"parlor-client-core", "parlor-room"}


@dataclass(frozen=True)
class Crate:
    name: str
    folder: str
    dependencies: frozenset[str]


def workspace() -> dict[str, Crate]:
    command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    metadata = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    return {
        package["name"]: Crate(
            package["name"],
            Path(package["manifest_path"]).relative_to(metadata["workspace_root"]).parts[0],
            frozenset(used["name"] for used in package["dependencies"] if used["kind"] != "dev"),
        )
        for package in metadata["packages"]
    }


def reached(crate: Crate, crates: dict[str, Crate]) -> set[str]:
    """Its dependencies, and those that it has through other crates of the workspace."""
    return set(crate.dependencies).union(*(reached(crates[name], crates) for name in crate.dependencies & set(crates)))


def faults(crate: Crate, crates: dict[str, Crate]) -> Iterator[str]:
    is_program = crate.name in PROGRAMS
    allowed = FOLDERS[:-1] if is_program else FOLDERS[: FOLDERS.index(crate.folder) + 1]
    is_game = crate.folder == "games" and crate.name != "parlor-games"
    for used in (crates[name] for name in sorted(crate.dependencies & set(crates))):
        if used.folder not in allowed:
            yield f"{crate.name} depends on {used.name}, but may use only these folders: {', '.join(allowed)}"
        elif used.name in PROGRAMS and crate.folder != "tests":
            yield f"{crate.name} depends on the program {used.name}, which only tests may"
        elif is_game and used.folder != "games" and used.name != "parlor-sdk":
            yield f"{crate.name} depends on {used.name}, but a game knows Parlor only by parlor-sdk"
        elif used.folder == "games" and not is_program and crate.folder in ("host", "client"):
            yield f"{crate.name} depends on {used.name}, but only the programs may hand games to a host or a client"
    if crate.name in WITHOUT_PLATFORM or (crate.folder == "sdk" and not is_program):
        for library in sorted(reached(crate, crates) & PLATFORM_LIBRARIES):
            yield f"{crate.name} must do without {library}; `cargo tree -p {crate.name} -i {library}` shows why it has it"


def main() -> None:
    crates = workspace()
    found = [fault for crate in crates.values() for fault in faults(crate, crates)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
