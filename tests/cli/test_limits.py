"""Input past a limit is refused within a second and a gigabyte, and docs/limits.md states every limit."""

import base64
import json
import math
import os
import re
import resource
import struct
import subprocess

from command import FALLING, ROOT, CommandTest

GIGABYTE = 2**30
STRIP = {"attributes": {"POSITION": 0}, "mode": 5}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))


def processor_time() -> float:
    """Unlike the time on the wall, it does not depend on what else the machine is doing."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def scene_of(*bodies: dict, **keys: object) -> dict:
    return {"keel": 1, "bodies": bodies, **keys}


def gltf_of(*nodes: dict, **keys: object) -> dict:
    return {"asset": {"version": "2.0"}, "nodes": nodes, **keys}


def collider(shear: float = 0, **geometry: object) -> dict:
    physics = {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"mesh": 0, **geometry}}}}
    return {"extensions": physics, "matrix": [1, 0, 0, 0, shear, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}


def spiral(count: int) -> list[list[float]]:
    """Points that are all on their hull."""
    heights = [(2 * i + 1) / count - 1 for i in range(count)]
    return [
        [math.sqrt(1 - y * y) * turn(2.4 * i) for turn in (math.cos, math.sin)] + [y] for i, y in enumerate(heights)
    ]


def mesh_of(count: int, repeats: int = 1) -> dict:
    data = b"".join(struct.pack("<3f", *point) for point in spiral(count))
    return {
        "meshes": [{"primitives": [STRIP] * repeats}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
    }


class Refusals(CommandTest):
    def assert_refused_at_once(self, content: dict | bytes, message: str, *arguments: object, size: int = 0) -> None:
        path = self.folder / "input"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        if size:
            os.truncate(path, size)  # which takes no room on the disk
        with self.subTest(message):
            started = processor_time()
            done = self.keel("run", path, "--steps", 1, *arguments, status=2, preexec_fn=cap_memory)
            self.assertLess(processor_time() - started, 1)
            self.assertIn(message, done.stderr)

    def test_long_files(self):
        saved = (ROOT / "tests/archive/samples/version-1.keel").read_bytes()
        text = b'{"keel": 1, "bodies": [' + b"{}," * 10**5
        self.assert_refused_at_once(text, "limit of 1073741824 bytes", size=GIGABYTE + 1)
        self.assert_refused_at_once(text, "limit of 1073741824 bytes", "--save", "saved", size=GIGABYTE + 1)
        self.assert_refused_at_once(b"glTF", "limit of 4294967295 bytes", size=4 * GIGABYTE)
        self.assert_refused_at_once(saved, "limit of 4294967295 bytes", size=4 * GIGABYTE)
        self.assert_refused_at_once(b"garbage", "input:1:7: ", size=3 * GIGABYTE)
        with (self.folder / "long.bin").open("wb") as buffer:
            buffer.truncate(4 * GIGABYTE)
        mesh = mesh_of(3) | {"buffers": [{"byteLength": 36, "uri": "long.bin"}]}
        self.assert_refused_at_once(gltf_of(collider(), **mesh), '"long.bin": it is longer than the limit')

    def test_endless_pipes(self):
        saved = (ROOT / "tests/archive/samples/version-1.keel").read_bytes()
        for start, arguments in [
            (b'{"keel": 1, "bodies": [' + b"{}," * 10**5, ["/dev/stdin"]),
            (b"glTF", ["/dev/stdin", "--save", "saved"]),
            (saved, ["--load", "/dev/stdin"]),
        ]:
            (self.folder / "start").write_bytes(start)
            with subprocess.Popen(["cat", self.folder / "start", "/dev/zero"], stdout=subprocess.PIPE) as source:
                started = processor_time()
                done = self.keel("run", *arguments, "--steps", 1, status=2, stdin=source.stdout, preexec_fn=cap_memory)
                self.assertLess(processor_time() - started, 1)
            self.assertIn("/dev/stdin: is longer than the limit of 268435456 bytes", done.stderr)

    def test_scenes_past_a_limit(self):
        def field(side: int) -> dict:
            return {"shapes": [{"heightfield": {"columns": side, "rows": side, "spacing": 1, "heights": [0]}}]}

        waves = [{"length": 1, "amplitude": 1}] * 33
        for content, message in [
            (b"[" * 10**6, "input:1:2049: lists and objects are nested more than 2048 deep"),
            (scene_of(field(10**6)), "columns: must be from 2 to 32768"),
            (scene_of(field(32768)), "heights: needs 1073741824 items"),
            (scene_of({"shapes": [{"hull": spiral(20000)}]}), "more than 16384 vertices"),
            (scene_of({"vehicle": {"wheels": [{"position": [0, 0, 0]}] * 257}}), "from 1 to 256 wheels"),
            (scene_of(fluids=[{"ocean": True, "waves": waves}]), "at most 32"),
            (scene_of(rate=1e9), "rate: must be from 1 to 100000"),
            (scene_of({"name": "a"}, actions=[{"body": "a", "to": 1e30, "wake": True}]), "to: must be from"),
        ]:
            self.assert_refused_at_once(content, message)

    def test_cycles_are_named_however_long(self):
        def ring(key: str, count: int, **keys: object) -> dict:
            return scene_of(*({"name": f"b{i}", key: f"b{(i + 1) % count}", **keys} for i in range(count)))

        def nodes(*children: list[int]) -> dict:
            return gltf_of(*({"children": some} for some in children))

        for content, message in [
            (ring("in", 10**4, frame={"size": [1, 1, 1]}), 'the frames form a cycle: "b0" in "b1" in "b2"'),
            (ring("rides", 2, movement_parent=True), 'the riders form a cycle: "b0" rides "b1" rides "b0"\n'),
            (nodes(*([(i - 1) % 10**4] for i in range(10**4))), "a cycle: nodes[0] in nodes[1] in nodes[2]"),
            (nodes([1], [2], [1]), "a cycle: nodes[2] in nodes[1] in nodes[2]\n"),
            (nodes(*([i + 1] * 2 for i in range(60)), []), "nodes[1] is already a child of nodes[0]"),
        ]:
            self.assert_refused_at_once(content, message)

    def test_gltf_that_claims_or_repeats_too_much(self):
        def claiming(count: int, **keys: object) -> dict:
            accessor = {"componentType": 5126, "count": count, "type": "VEC3", **keys}
            return gltf_of(collider(), **mesh_of(3) | {"accessors": [accessor]})

        expands = "expands to far more than a file of this size"
        shears = [0.1 + i / 1000 for i in range(300)]
        for content, message in [
            (b"glTF" + struct.pack("<III", 2, 2**32 - 1, 2**32 - 21) + b"JSON", "it claims 4294967295 bytes"),
            (claiming(10**8, bufferView=0), "but its view has 36"),
            (claiming(10**8), expands),
            (claiming(3 * 10**7) | {"extras": " " * 10**6}, expands),
            (gltf_of(collider(), **mesh_of(30000, repeats=10**4)), expands),
            (gltf_of(*map(collider, shears), **mesh_of(6000)), expands),
            (gltf_of(*(collider(shear, convexHull=True) for shear in shears), **mesh_of(3000)), expands),
        ]:
            self.assert_refused_at_once(content, message)

    def test_a_string_that_outgrows_memory_is_reported(self):
        def cap_tightly() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (48 << 20, 48 << 20))

        text = b'{"asset": {"version": "2.0"}, "extras": "' + b"x" * (20 << 20) + b'"}'
        for content in text, b"glTF" + struct.pack("<III", 2, 20 + len(text), len(text)) + b"JSON" + text:
            (self.folder / "input").write_bytes(content)
            done = self.keel("run", "input", "--steps", 1, "--threads", 1, status=1, preexec_fn=cap_tightly)
            self.assertEqual(done.stderr, "keel: input: out of memory\n")

    def test_what_is_at_a_limit_runs(self):
        shared = gltf_of(*[collider()] * 1000, **mesh_of(30000))
        for content, threads in (FALLING, 256), (shared, 1):
            self.keel("run", self.save(content), "--steps", 1, "--threads", threads, preexec_fn=cap_memory)


class Manual(CommandTest):
    def test_states_every_limit_of_the_headers(self):
        headers = [path for part in ("include", "scene", "net") for path in (ROOT / part).glob("**/keel/*.h")]
        text = "".join(path.read_text(encoding="utf-8") for path in headers)
        defined = {name: float(value) for name, value in re.findall(r"define (KEEL_(?:MAX|MIN|LEAST)_\w+) (\S+)", text)}
        stated = {}
        page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
        for values, names in re.findall(r"\| ([^|]+) \| (`KEEL_.*`) \|$", page, re.M):
            numbers = [float(value.replace(",", "")) for value in values.split(" to ")]
            stated |= dict(zip(re.findall(r"\w+", names), numbers, strict=True))
        self.assertEqual(stated, defined)
