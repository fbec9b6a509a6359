"""Writes level.glb: a valley, rocks that roll into it, a mill wheel on a driven hinge, and a trigger.

Usage: make_level.py [FILE]
"""

import json
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Triples = Sequence[tuple[float, float, float]]

CELLS = 12
PHYSICS = "KHR_physics_rigid_bodies"


def pack_glb(document: Json, data: bytes) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", data + bytes(-len(data) % 4))]
    body = b"".join(struct.pack("<I", len(content)) + kind + content for kind, content in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def add_mesh(document: Json, data: bytearray, points: Triples, triangles: Triples) -> None:
    def add_accessor(rows: Triples, code: str, **keys: Any) -> int:
        content = b"".join(struct.pack("<3" + code, *row) for row in rows)
        document["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content)})
        document["accessors"].append({"bufferView": len(document["bufferViews"]) - 1, **keys})
        data.extend(content)
        return len(document["accessors"]) - 1

    bounds: Json = {"min": [min(axis) for axis in zip(*points)], "max": [max(axis) for axis in zip(*points)]}
    positions = add_accessor(points, "f", componentType=5126, type="VEC3", count=len(points), **bounds)
    indices = add_accessor(triangles, "I", componentType=5125, type="SCALAR", count=3 * len(triangles))
    document["meshes"].append({"primitives": [{"attributes": {"POSITION": positions}, "indices": indices}]})
    document["buffers"] = [{"byteLength": len(data)}]


def valley(cells: int) -> tuple[Triples, Triples]:
    """A bowl with a flat floor, and a metre between points."""
    steps = range(-cells // 2, cells // 2 + 1)
    points = [(x, max(0, x * x + z * z - 9) / 8, z) for z in steps for x in steps]
    corners = [row * (cells + 1) + column for row in range(cells) for column in range(cells)]
    return points, [t for i in corners for t in ((i, i + cells + 1, i + 1), (i + 1, i + cells + 1, i + cells + 2))]


def octahedron() -> tuple[Triples, Triples]:
    points = [(1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 0, 1), (0, 1, 0), (0, -1, 0)]
    return points, [t for i in range(4) for t in ((i, (i + 1) % 4, 4), ((i + 1) % 4, i, 5))]


def node(name: str, physics: Json, **keys: object) -> Json:
    return {"name": name, **keys, "extensions": {PHYSICS: physics}}


def level(cells: int = CELLS) -> tuple[Json, bytes]:
    solid = {"geometry": {"mesh": 1, "convexHull": True}}
    rock = {"motion": {"mass": 40}, "collider": solid}
    nodes = [
        node("valley", {"collider": {"geometry": {"mesh": 0}}}, mesh=0),
        node("wheel", {"motion": {"mass": 20}, "collider": solid}, mesh=1, translation=[0, 3, 0], scale=[1, 1, 0.25]),
        node("axle", {"joint": {"joint": 0, "connectedNode": 1}}, translation=[0, 3, 0]),
        node("pond", {"trigger": {"geometry": {"shape": 0}}}, translation=[0, 0.5, 0]),
        node("boulder", rock, mesh=1, translation=[5, 4, 1], scale=[0.5, 0.5, 0.5]),
        node("slab", rock, mesh=1, translation=[-1, 4, -5], scale=[0.5, 0.25, 0.75]),
    ]
    hinge = {
        "limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}, {"angularAxes": [0, 1], "min": 0, "max": 0}],
        "drives": [{"type": "angular", "mode": "acceleration", "axis": 2, "velocityTarget": 2, "damping": 5}],
    }
    extensions = {
        "KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [8, 1, 8]}}]},
        PHYSICS: {"physicsJoints": [hinge]},
    }
    document: Json = {"asset": {"version": "2.0"}, "extensionsUsed": list(extensions), "extensions": extensions}
    document |= {"scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}], "nodes": nodes}
    document |= {"meshes": [], "accessors": [], "bufferViews": []}
    data = bytearray()
    add_mesh(document, data, *valley(cells))
    add_mesh(document, data, *octahedron())
    return document, bytes(data)


if __name__ == "__main__":
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("level.glb")
    path.write_bytes(pack_glb(*level()))
