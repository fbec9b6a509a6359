"""glTF through the command: containers, the files that buffers may name, and what is reported."""

import base64
import json
import os
import struct
import sys

from command import ROOT, CommandTest

sys.path.append(str(ROOT / "examples/scenes"))
from make_level import level, pack_glb  # noqa: E402


class Gltf(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.document, self.data = level()
        self.inner = self.folder / "levels"
        self.inner.mkdir()

    def with_uri(self, uri: str):
        self.document["buffers"][0]["uri"] = uri
        path = self.inner / "level.gltf"
        path.write_text(json.dumps(self.document))
        return path

    def assert_loads(self, path, *arguments: object) -> None:
        self.assertEqual(self.trace(path, 2, *arguments), self.trace(ROOT / "examples/scenes/level.glb", 2))

    def assert_refused(self, path, message: str, *arguments: object) -> None:
        done = self.keel("run", path, "--steps", 1, *arguments, status=2)
        self.assertIn(message, done.stderr)
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))

    def test_the_example_is_what_its_script_writes(self):
        self.assertEqual((ROOT / "examples/scenes/level.glb").read_bytes(), pack_glb(self.document, self.data))

    def test_every_way_to_hold_a_buffer_gives_the_same_world(self):
        (self.inner / "my data").mkdir()
        (self.inner / "my data/50% é.bin").write_bytes(self.data)
        (self.inner / "link.bin").symlink_to("my data/50% é.bin")
        for uri in (
            "my%20data/50%25%20%C3%A9.bin",
            "./my data/../my data/50% é.bin",
            "link.bin",
            "data:application/octet-stream;base64," + base64.b64encode(self.data + b"x").decode(),
            "data:," + "".join(f"%{byte:02x}" for byte in self.data),
        ):
            with self.subTest(uri[:40]):
                self.assert_loads(self.with_uri(uri))

    def test_a_glb_may_come_through_a_pipe(self):
        source, sink = os.pipe()
        os.write(sink, pack_glb(self.document, self.data))
        os.close(sink)
        with os.fdopen(source) as stream:
            self.assertIn("boulder", self.keel("run", "/dev/stdin", "--steps", 1, stdin=stream).stdout)

    def test_a_buffer_leaves_the_folder_only_if_allowed(self):
        outside = self.folder / "levels.bin"
        outside.write_bytes(self.data)
        (self.inner / "link.bin").symlink_to(outside)
        (self.inner / "up").symlink_to("..")
        for uri in ("../levels.bin", "%2e%2E%2flevels.bin", str(outside), "link.bin", "up/levels.bin"):
            with self.subTest(uri):
                self.assert_refused(self.with_uri(uri), "leads outside the file's folder")
                self.assert_loads(self.with_uri(uri), "--any-path")
        self.assert_refused(self.with_uri("../missing.bin"), "leads outside the file's folder")

    def test_bad_buffers_are_named(self):
        (self.inner / "short.bin").write_bytes(self.data[:-1])
        os.mkfifo(self.inner / "pipe")
        for uri, message in [
            ("missing.bin", 'buffers[0].uri: cannot read "missing.bin": No such file'),
            ("short.bin", f"byteLength: is {len(self.data)}, but the data has only {len(self.data) - 1} bytes"),
            ("pipe", "not a regular file"),
            ("short.bin%00.png", "may not hold %00"),
            ("data:;base64,AA*A", "not base64"),
            ("https://example.invalid/level.bin", "Keel fetches nothing"),
        ]:
            with self.subTest(uri):
                self.assert_refused(self.with_uri(uri), message, "--any-path")

    def test_a_damaged_glb_is_refused(self):
        whole = pack_glb(self.document, self.data)
        second = len(whole) - len(self.data) - 8

        def patched(offset: int, number: int) -> bytes:
            return b"".join([whole[:offset], struct.pack("<I", number), whole[offset:][4:]])

        path = self.inner / "level.glb"
        for content, message in [
            (whole[:7], "cut short in its header"),
            (whole[:-1], f"claims {len(whole)} bytes, and has {len(whole) - 1}"),
            (patched(4, 1), "GLB version 1"),
            (patched(12, 0xFFFFFFFF), "does not start with a whole JSON chunk"),
            (patched(second, 0xFFFFFFF0), "second chunk runs past its end"),
            (patched(8, second), "has no uri, and is not the binary chunk"),
        ]:
            with self.subTest(message):
                path.write_bytes(content)
                self.assert_refused(path, message)

    def test_compression_matters_only_to_a_collider(self):
        self.document["extensionsRequired"] = ["EXT_meshopt_compression"]
        self.document["buffers"].append({"byteLength": 48})
        packed = {"buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression": {}}}
        self.document["bufferViews"].append(packed)
        (self.inner / "level.bin").write_bytes(self.data)
        self.assert_loads(self.with_uri("level.bin"))
        self.document["bufferViews"][0] = packed
        self.assert_refused(self.with_uri("level.bin"), "bufferViews[0]: this version does not support meshopt")

    def test_what_is_skipped_is_a_warning(self):
        self.document["nodes"][3]["extensions"]["OMI_physics_cloth"] = {}
        path = self.inner / "level.glb"
        path.write_bytes(pack_glb(self.document, self.data))
        self.assert_refused(path, "nodes[3].extensions.OMI_physics_cloth: this version does not support the")
        self.assertRegex(self.keel("run", path, "--steps", 1, "--partial").stderr, "warning: .*skipped: .*cloth")
