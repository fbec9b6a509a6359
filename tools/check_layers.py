#!/usr/bin/env python3
"""Checks that each part of Keel includes only what lies below it, and that the core takes only sqrt from libm."""
import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# The folders of src/, lowest first. Each may include itself, those before it, and the core's public headers.
LAYERS = [
    "base",
    "math",
    "lanes",
    "geometry",
    "state",
    "frames",
    "collision",
    "solver",
    "islands",
    "fields",
    "movers",
    "world",
    "archive",
    "prediction",
    "replica",
]

# These folders of src/ must work with no world, so each may include only itself and what is listed for it.
STANDALONE = {
    "tire": ["src/base", "src/math", "src/lanes"]
    + [f"include/keel/{name}.h" for name in ("types", "status", "tire", "tire_dent", "tire_host")]
}

# These know the core only by its public headers.
CLIENTS = ["include", "scene", "net", "cli", "examples"]

# But the network libraries fill in errors with the core's own code, which needs nothing else of it.
SHARED = {"net": Path("src/base/error.h")}

# IEEE 754 fixes the square root to the last bit. The rest of libm differs from one C library to the next.
EXACT_FUNCTIONS = {"sqrt", "sqrtf"}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
FOREIGN_CALL = re.compile(r"\bkeel_(?!tire)\w+(?=\()")
INTRINSICS = re.compile(r"\w*intrin\.h|arm_\w+\.h|wasm_simd128\.h")
COMPILER = os.environ.get("CC", "cc")


def locate(root: Path, source: Path, header: str, quoted: bool) -> Path | None:
    """Where the compiler would find the header, relative to the root. None if it is not the project's."""
    folders = ([source.parent] if quoted else []) + [root / "src", root / "include"]
    paths = (folder.joinpath(header).resolve() for folder in folders)
    return next((path.relative_to(root) for path in paths if path.is_file() and path.is_relative_to(root)), None)


def objection(root: Path, source: Path, header: str, quoted: bool) -> str | None:
    """Why the source may not include the header, if it may not."""
    part, layer = source.relative_to(root).parts[:2]
    if INTRINSICS.fullmatch(header) and (part, layer) != ("src", "lanes"):
        return "only src/lanes may use intrinsics"
    target = locate(root, source, header, quoted)
    if part != "src":
        is_private = target and target.is_relative_to("src") and target != SHARED.get(part)
        return "src/ is private to the core" if is_private else None
    if target is None:
        return "it is not part of the core" if quoted or header.startswith("keel/") else None
    if layer in STANDALONE:
        allowed = [f"src/{layer}", *STANDALONE[layer]]
        return None if any(map(target.is_relative_to, allowed)) else f"src/{layer} must work with no world"
    allowed = ["include"] + [f"src/{lower}" for lower in LAYERS[: LAYERS.index(layer) + 1]]
    return None if any(map(target.is_relative_to, allowed)) else f"it is not below src/{layer}"


def include_faults(root: Path) -> Iterator[str]:
    root = root.resolve()
    for source in sorted(path for part in ["src", *CLIENTS] for path in root.joinpath(part).rglob("*.[ch]")):
        name = source.relative_to(root)
        if name.parts[0] == "src" and name.parts[1] not in [*LAYERS, *STANDALONE]:
            yield f"{name}: is in none of the layers"
            continue
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
            match = INCLUDE.match(line)
            if match and (reason := objection(root, source, header=match[2], quoted=match[1] == '"')):
                yield f"{name}:{number}: may not include {match[2]}: {reason}"
            # The headers of the allocator and of debug lines bring the world's calls into view.
            if name.parts[0] == "src" and name.parts[1] in STANDALONE and (call := FOREIGN_CALL.search(line)):
                yield f"{name}:{number}: may not call {call[0]}: src/{name.parts[1]} must work with no world"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def symbols(*arguments: str | Path) -> set[str]:
    """The names that nm lists, without their versions."""
    return {name.partition("@")[0] for name in output_of("nm", "--format=just-symbols", *arguments).split()}


def libm_faults(library: Path) -> Iterator[str]:
    libm = symbols("--dynamic", "--defined-only", output_of(COMPILER, "-print-file-name=libm.so.6"))
    for name in sorted(symbols("--undefined-only", library) & libm - EXACT_FUNCTIONS):
        yield f"{library}: calls {name} from libm"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", type=Path, help="builds of the core library whose calls to check")
    options = parser.parse_args()
    faults = list(include_faults(Path(__file__).parent.parent))
    for library in options.libraries:
        faults += libm_faults(library)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
