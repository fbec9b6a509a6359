#!/usr/bin/env python3
"""Draws the leads in the files that `compare.py --json` writes, as an SVG chart on standard output."""
import argparse
import json
from html import escape

LEFT, TOP, ROW, PIXELS_A_LEAD, GOAL = 120, 44, 26, 85, 2
COLORS = ["#1f6fb2", "#e08a2c", "#4a9c5d"]


def leads_in(path: str) -> dict[str, float]:
    with open(path, encoding="utf-8") as file:
        scenes = json.load(file)
    means = {name: [engine["mean_ms"] for engine in engines.values()] for name, engines in scenes.items()}
    return {name: min(peers) / ours for name, (ours, *peers) in means.items() if peers}


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 13) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{color}"/>'


def draw(runs: dict[str, dict[str, float]]) -> list[str]:
    scenes = list(next(iter(runs.values())))
    most = int(max(max(leads.values()) for leads in runs.values())) + 1
    width, bottom, bar = LEFT + most * PIXELS_A_LEAD + 40, TOP + ROW * len(scenes), (ROW - 6) / len(runs)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 46}" width="{width}" '
        'font-family="sans-serif">',
        box(0, 0, width, bottom + 46, "white"),
        text((LEFT + width) / 2, bottom + 38, "The faster peer's mean step over Keel's. The goal is 2.", "middle"),
    ]
    for lead in range(most + 1):
        x = LEFT + lead * PIXELS_A_LEAD
        parts += [box(x, TOP - 6, 1, bottom - TOP + 6, "#222" if lead == GOAL else "#ddd")]
        parts += [text(x, bottom + 16, f"{lead}x", "middle")]
    parts += [text(LEFT - 8, TOP + ROW * row + 14, scene, "end") for row, scene in enumerate(scenes)]
    for index, ((label, leads), color) in enumerate(zip(runs.items(), COLORS)):
        parts += [box(LEFT + 130 * index, 12, 12, 12, color), text(LEFT + 130 * index + 18, 23, label)]
        for row, scene in enumerate(scenes):
            y, length = TOP + ROW * row + bar * index, leads[scene] * PIXELS_A_LEAD
            parts += [
                box(LEFT, y, length, bar, color),
                text(LEFT + length + 4, y + bar - 1, f"{leads[scene]:.1f}", size=10),
            ]
    return parts + ["</svg>"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", metavar="LABEL=FILE", help="up to three, for example '1 thread=one.json'")
    runs = dict(run.split("=", 1) for run in parser.parse_args().runs)
    print("\n".join(draw({label: leads_in(path) for label, path in runs.items()})))


if __name__ == "__main__":
    main()
