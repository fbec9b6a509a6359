#!/usr/bin/env python3
"""Splits the linked module in two, so that a game without multiplayer does not download it.

The second part has the functions that only multiplayer's calls can reach, and the lists of the state's fields. It
shares the memory of the first, whose exports stay complete: until it is loaded, those that lead into it reach a
placeholder, and src/module.ts throws.
"""
import argparse
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from arrange import arrange, data_in

ROOT = Path(__file__).resolve().parents[3]
HEADERS = ("diff.h", "parcel.h", "prediction.h", "replica.h", "save.h")
FOLDERS = ("archive", "prediction", "replica")

FEATURES = ["--mvp-features", "--enable-bulk-memory", "--enable-mutable-globals", "--enable-nontrapping-float-to-int"]
FEATURES += ["--enable-sign-ext", "--enable-simd"]

# Hints of alignment change nothing that an engine does, and compress better when all are alike.
SHRINKING = ["--strip-debug", "--low-memory-unused", "--dealign", "-Oz", "--converge"]


def names_in(paths: Iterable[Path], start: str) -> set[str]:
    """Of the functions whose declarations begin with a word."""
    return {name for path in paths for name in re.findall(rf"(?m)^{start}\b[^(;=]*?(\w+)\(", path.read_text("utf-8"))}


def multiplayer_functions(graph: str) -> set[str]:
    """`graph` is what wasm-opt prints of the calls."""
    callees = defaultdict(list)
    for caller, callee in re.findall(r'"(.+)" -> "(.+)"; // call', graph):
        callees[caller].append(callee)
    exported = set(re.findall(r'"(.+)" \[style="filled", fillcolor="gray"\]', graph))
    pointed_to = set(re.findall(r'"(.+)" \[style="filled, rounded"\]', graph))

    sources = {*ROOT.glob("src/*/*.[ch]"), *ROOT.glob("scene/**/*.[ch]"), *ROOT.glob("web/keel/native/*.c")}
    inside = {path for path in sources if path.parent.name in FOLDERS}
    elsewhere = names_in(sources - inside, r"\w+")
    statics, internals = (names_in(inside, start) - elsewhere for start in ("static", r"\w+"))

    # Nothing tells who calls through a pointer, but only its own file can point to a static function. Where another
    # file has one of the same name, what it calls gives it away, since no lower folder may call into these.
    def is_inside(name: str) -> bool:
        return name.split(".")[0] in statics or any(each.split(".")[0] in internals for each in callees[name])

    entries = exported & names_in((ROOT / "include/keel" / name for name in HEADERS), "KEEL_API")
    entries |= set(filter(is_inside, pointed_to - exported))

    def reached_from(starts: set[str]) -> set[str]:
        reached, waiting = set(starts), list(starts)
        while waiting:
            fresh = set(callees[waiting.pop()]) - reached
            reached |= fresh
            waiting += fresh
        return reached

    return reached_from(entries) - reached_from((exported | pointed_to) - entries)


def divide_data(first: str, link_map: str) -> list[dict[int, bytearray]]:
    """The pieces of data for each part, by address, from the text of the first. The second gets the lists of fields."""
    pattern = r"(?m)^ *(\w+) +\w+ +(\w+) .*\(fields_by_table\.c\.o\):\(\.rodata\.(\w+)\)$"
    lists = {name: range(int(at, 16), int(at, 16) + int(size, 16)) for at, size, name in re.findall(pattern, link_map)}
    members = lists["kl_tables"][::2]  # printf indexes a table beside it from an odd address within it
    code = first.partition("\n (func ")[2]
    if any(int(number) in members for number in re.findall(r"(?:i32\.const |offset=)(\d+)", code)):
        raise SystemExit("a function of the first part has the address of kl_tables, which only multiplayer may read")
    memory, moved = data_in(first), {}
    for span in lists.values():
        moved[span.start] = memory[span.start : span.stop].ljust(len(span), b"\0")
        memory[span.start : span.stop] = bytes(len(span))
    kept = memory.lstrip(b"\0")
    return [{len(memory) - len(kept): kept.rstrip(b"\0")}, moved]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaryen", type=Path, help="the folder of wasm-opt and wasm-split")
    parser.add_argument("whole", help="the module, with the names of its functions, and its .map beside it")
    parser.add_argument("parts", nargs=2)
    options = parser.parse_args()

    def run(tool: str, *arguments: str) -> str:
        return subprocess.check_output([options.binaryen / tool, *FEATURES, *arguments], text=True)

    moved = multiplayer_functions(run("wasm-opt", options.whole, "--print-call-graph", "--quiet"))
    first, second = options.parts
    run("wasm-split", options.whole, f"--split-funcs={','.join(sorted(moved))}", "-o1", first, "-o2", second)
    texts = []
    for part in options.parts:
        run("wasm-opt", part, *SHRINKING, "-o", part)
        texts.append(run("wasm-opt", part, "--print", "--quiet"))

    data = divide_data(texts[0], Path(options.whole).with_suffix(".map").read_text("utf-8"))
    for part, text, own in zip(options.parts, texts, data, strict=True):
        arranged = Path(part).with_suffix(".wat")
        arranged.write_text(arrange(Path(part).read_bytes(), text, own), "utf-8")
        run("wasm-opt", str(arranged), "--generate-stack-ir", "--optimize-stack-ir", "-o", part)


if __name__ == "__main__":
    main()
