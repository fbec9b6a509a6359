#!/usr/bin/env python3
"""How much of the fleet workers carry in real time, what they spend beside physics, and what they send."""
import argparse
import json
import os
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from scenes.parts import Json
from scenes.travellers import fleet

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))
from cluster import Cluster, wait_for  # noqa: E402

RATE, SHIPS_AT_SCALE_1, BODIES_PER_SHIP = 60, 128, 37
MANOEUVRES = 300  # steps of the scene's actions, which are repeated
REAL_TIME = 0.98  # of the rate


@dataclass
class Trial:
    pace: float  # of the slowest worker, as a share of real time
    processor_us: float  # of all the workers' threads; these three are for each awake body and step
    physics_us: float  # this and the next are wall times, which mean something only on an idle machine
    polling_us: float
    server_cores: float
    messages_sent: float  # these four are for each worker and second
    megabytes_sent: float
    messages_received: float
    megabytes_received: float


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def lasting_fleet(ships: int, seconds: float) -> Json:
    """Each round of manoeuvres undoes the one before, so the ships keep to their lanes."""
    scene = fleet(random.Random(1), ships / SHIPS_AT_SCALE_1).scene

    def repeated(action: Json, turn: int) -> Json:
        later = {key: action[key] + turn * MANOEUVRES for key in ("from", "to") if key in action}
        return action | later | ({"force": [(-1) ** turn * f for f in action["force"]]} if "force" in action else {})

    turns = range(int(seconds * RATE / MANOEUVRES) + 1)
    return scene | {"actions": [repeated(action, turn) for turn in turns for action in scene["actions"]]}


def run_trial(keel: str, workers: int, ships: int, seconds: float) -> Trial:
    with Cluster(keel) as cluster:
        path = cluster.folder / "fleet.json"
        path.write_text(json.dumps(lasting_fleet(ships, seconds + 15)))
        crew = [cluster.start_worker(path, f"worker{i}", "--threads", 1) for i in range(workers)]

        def is_divided() -> bool:
            time.sleep(0.5)
            shares = [report["bodies"] for report in cluster.status()]
            return len(shares) == workers and min(shares) > 0 and sum(shares) == ships * BODIES_PER_SHIP

        def sample() -> tuple[list[Json], float, float]:
            used = sum(processor_seconds(worker.pid) for worker in crew), processor_seconds(cluster.server.pid)
            return cluster.status(), *used

        wait_for("the fleet to be divided", is_divided, 120)
        time.sleep(4)
        before, workers_before, server_before = sample()
        time.sleep(seconds)
        after, workers_after, server_after = sample()

    # Figures come with a worker's lease, so each has its own span of time.
    spans = [last["seconds"] - first["seconds"] for first, last in zip(before, after)]

    def rates(key: str) -> list[float]:
        return [(last[key] - first[key]) / span for first, last, span in zip(before, after, spans)]

    body_steps, physics = sum(rates("awake_body_steps")) / 1e6, sum(rates("physics_seconds"))
    return Trial(
        pace=min(rates("step")) / RATE,
        processor_us=(workers_after - workers_before) / seconds / body_steps,
        physics_us=physics / body_steps,
        polling_us=sum(rates("polling_seconds")) / body_steps,
        server_cores=(server_after - server_before) / seconds,
        messages_sent=sum(rates("messages_sent")) / workers,
        megabytes_sent=sum(rates("bytes_sent")) / workers / 1e6,
        messages_received=sum(rates("messages_received")) / workers,
        megabytes_received=sum(rates("bytes_received")) / workers / 1e6,
    )


def report(keel: str, workers: int, ships: int, seconds: float) -> Trial:
    trial = run_trial(keel, workers, ships, seconds)
    print(
        f"{workers:7} {ships:6} {trial.pace:5.2f} {trial.processor_us:6.3f} {trial.physics_us:8.3f}"
        f" {trial.processor_us - trial.physics_us:6.3f} {trial.polling_us:8.3f}"
        f" {trial.server_cores:6.2f} {trial.messages_sent:6.0f} {trial.megabytes_sent:7.2f}"
        f" {trial.messages_received:6.0f} {trial.megabytes_received:7.3f}",
        flush=True,
    )
    return trial


def find_capacity(keel: str, workers: int, guess: int, seconds: float) -> int:
    """The most ships that were seen to run in real time, to within 4% of a number that did not."""
    carried, failed = 0, 0
    while not failed or failed - carried > max(1, 0.04 * failed):
        trial = report(keel, workers, guess, seconds)
        if trial.pace >= REAL_TIME:
            carried = guess
            busy = (trial.physics_us + trial.polling_us) * 1e-6 * guess * BODIES_PER_SHIP * RATE / workers
            guess = (carried + failed) // 2 if failed else round(guess * max(1.04, 0.95 / busy)) + 1
        else:
            failed = guess
            guess = max((carried + failed) // 2, int(guess * trial.pace * 0.99), 1)
    return carried


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keel", help="the keel command")
    parser.add_argument("--seconds", type=float, default=10, help="that each trial is timed for")
    parser.add_argument("--ships", type=int, help="time just this many, in place of the search for the most")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2], help="the numbers to try")
    arguments = parser.parse_args()

    print(f"{'':21}{'us for each awake body and step':31}   NATS   for each worker and second")
    print("workers  ships  pace    all  physics  other  polling  cores    out  MB out     in   MB in")
    if arguments.ships:
        for workers in arguments.workers:
            report(arguments.keel, workers, arguments.ships, arguments.seconds)
        return 0
    first, *others = arguments.workers
    base = find_capacity(arguments.keel, first, first * SHIPS_AT_SCALE_1, arguments.seconds)
    found = {n: find_capacity(arguments.keel, n, round(0.85 * base * n / first), arguments.seconds) for n in others}
    print(f"\n{first}: {base} ships, of {BODIES_PER_SHIP} bodies each, in real time")
    for workers, ships in found.items():
        print(f"{workers}: {ships} ships, {ships / base:.2f} times as many")
    return 0


if __name__ == "__main__":
    sys.exit(main())
