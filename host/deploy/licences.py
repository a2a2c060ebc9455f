#!/usr/bin/env python3
"""licences.py [--target TUPLE] PACKAGE...: prints the credits and licence texts of all that these programs include."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Nothing links this crate, but a build script takes pictures from it.
ASSETS = {"minefield-tiles": "riichi_hand"}
WEB_FONT = "damascene-fonts-inter"

Package = dict[str, Any]


class Graph:
    """The workspace's crates for one target. Features are those of the whole workspace, as in `./x build`."""

    def __init__(self, target: str) -> None:
        command = ["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target]
        metadata = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
        self.packages: dict[str, Package] = {package["id"]: package for package in metadata["packages"]}
        self.edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
        self.ours = {self.packages[key]["name"]: self.packages[key] for key in metadata["workspace_members"]}

    def included_in(self, roots: list[Package]) -> dict[str, Package]:
        found: dict[str, Package] = {}
        waiting = list(roots)
        while waiting:
            package = waiting.pop()
            if package["id"] in found or is_kind(package, "proc-macro"):
                continue
            found[package["id"]] = package
            for edge in self.edges[package["id"]]:
                dependency = self.packages[edge["pkg"]]
                if any(use["kind"] is None for use in edge["dep_kinds"]):
                    waiting.append(dependency)
                elif dependency["name"] == ASSETS.get(package["name"]):
                    found[dependency["id"]] = dependency
        return found


def is_kind(package: Package, kind: str) -> bool:
    return any(kind in target["kind"] for target in package["targets"])


def folder(package: Package) -> Path:
    return Path(package["manifest_path"]).parent


def included_crates(programs: list[str], target: str | None) -> list[Package]:
    native = Graph(target or subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip())
    for unknown in set(programs) - set(native.ours):
        sys.exit(f"the workspace has no package {unknown}")
    found = native.included_in([native.ours[name] for name in programs])
    # Build scripts make the games and the browser client, and the programs embed them as bytes.
    wasm = Graph("wasm32-unknown-unknown")
    if native.ours["parlor-web-bundle"]["id"] in found:
        found |= wasm.included_in([wasm.ours["parlor-web"]])
        # It serves some letters of the desktop client's font.
        found |= {key: package for key, package in native.packages.items() if package["name"] == WEB_FONT}
    if native.ours["parlor-games"]["id"] in found:
        games = [
            ours for ours in wasm.ours.values() if folder(ours).parent == ROOT / "games" and is_kind(ours, "cdylib")
        ]
        found |= wasm.included_in(games)
    theirs = (package for package in found.values() if package["source"])
    return sorted(theirs, key=lambda package: (package["name"], package["version"]))


def licence_files(package: Package) -> list[Path]:
    def is_licence(path: Path) -> bool:
        is_of_font = path.parent.name == "fonts" and path.suffix == ".txt"
        return path.is_file() and path.suffix != ".rs" and (is_of_font or bool(LICENCE_FILE.match(path.name)))

    return sorted(filter(is_licence, folder(package).rglob("*")))


def licence_texts(package: Package, crates: list[Package]) -> list[str]:
    files = licence_files(package)
    texts = [file.read_text(encoding="utf-8", errors="replace") for file in files]
    if any(file.parent == folder(package) for file in files):
        return texts
    # The crate was published without the text of its own licence.
    choices = re.split(r" OR |/", (package["license"] or "").split(" AND ")[0].strip("()"))
    if "Apache-2.0" in choices:
        return [(ROOT / "LICENSE-APACHE").read_text(encoding="utf-8"), *texts]
    if "MIT" in choices:
        terms = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8").split("\n", 1)[1]
        return [f"Copyright (c) the authors of {package['name']}\n{terms}", *texts]
    if "Apache-2.0 WITH LLVM-exception" in choices:
        wasmtime = next(crate for crate in crates if crate["name"] == "wasmtime")
        return [(folder(wasmtime) / "LICENSE").read_text(encoding="utf-8"), *texts]
    if "BSL-1.0" in choices:
        # It asks for no notice in a compiled program.
        return texts
    sys.exit(f"{package['name']} comes without the text of {package['license']}; teach {__file__} where to find it")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--target")
    parser.add_argument("packages", nargs="+")
    arguments = parser.parse_args()
    crates = included_crates(arguments.packages, arguments.target)
    parts = [(ROOT / "host/deploy/credits.txt").read_text(encoding="utf-8")]
    # By their words, since most differ only in their spacing.
    numbered: dict[str, tuple[int, str]] = {}
    for crate in crates:
        texts = licence_texts(crate, crates)
        numbers = {numbered.setdefault(" ".join(text.split()), (len(numbered) + 1, text))[0] for text in texts}
        authors = ", ".join(re.sub(r"\s*<.*", "", author) for author in crate["authors"])
        lines = [
            f"{crate['name']} {crate['version']}: {crate['license']} {sorted(numbers)}",
            authors,
            crate["repository"],
        ]
        parts.append("\n    ".join(filter(None, lines)))
    parts += [f"\n{f' [{number}] ':=^79}\n\n{text.rstrip()}" for number, text in numbered.values()]
    sys.stdout.buffer.write("\n".join([*parts, ""]).encode())


if __name__ == "__main__":
    main()
