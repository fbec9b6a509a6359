#!/usr/bin/env python3
"""Runs clang-tidy once on each C file, on all cores.

A kernel is compiled once for each vector width. Left to itself, clang-tidy would check it, and report on it, as often.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path


def is_clean(program: str, database_folder: str, source: Path) -> bool:
    done = subprocess.run([program, "--quiet", "-p", database_folder, source], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder that has compile_commands.json")
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--program", default="clang-tidy-19")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    # Where a file has several commands the last one stays, which for a kernel is the widest.
    database = json.loads(options.build.joinpath("compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(entry["file"]).resolve(): entry for entry in database}
    if unbuilt := [str(source) for source in options.sources if source.resolve() not in commands]:
        sys.exit(f"no target builds {', '.join(unbuilt)}")

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        Path(folder, "compile_commands.json").write_text(json.dumps(list(commands.values())), encoding="utf-8")
        results = list(pool.map(partial(is_clean, options.program, folder), options.sources))
    if not all(results):
        sys.exit(f"clang-tidy found faults in {results.count(False)} of {len(results)} files")


if __name__ == "__main__":
    main()
