import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { init, loadScene, parseScene, type Scene } from "keel-physics";
import { folderFor, near, vec, worldFor } from "./support.js";

await init();

const BALL = JSON.stringify({ keel: 1, bodies: [{ name: "bäll", shapes: [{ sphere: 1 }] }] });

// One triangle of ground, whose corners are in a file of their own.
const CORNERS = new Uint8Array(new Float32Array([0, 2, 0, 0, 2, 1, 1, 2, 0]).buffer);
const BUFFER = "100% of the %41 ground?#.bin";
const level = (uri: string) =>
  JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_physics_rigid_bodies"],
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ extensions: { KHR_physics_rigid_bodies: { collider: { geometry: { mesh: 0 } } } } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  });

test("an instance has names, a placement, and no life beyond its scene or world", (t) => {
  const [world, scene] = [worldFor(t), parseScene(new TextEncoder().encode(BALL), "ball.json")];
  const instance = world.placeInstance(scene, { position: vec(0, 7, 0) });
  assert.deepEqual([scene.bodyName(0), scene.bodyName(1), instance.find("cube")], ["bäll", null, null]);
  assert.equal(instance.find("bäll")?.getState().position.y, 7);

  world.createInstance(scene).remove();
  assert.equal(world.getBodies().length, 1);
  scene.destroy();
  assert.throws(() => instance.body(0), /Instance has been destroyed/);
});

test("a bad file gives the loader's message", async (t) => {
  assert.throws(() => parseScene('{"keel": 1, "bodys": []}', "typo.json"), {
    name: "KeelError",
    message: /^typo.json: bodys: unknown key/,
  });
  assert.throws(() => parseScene('{"keel": 1, "rate": 1e999}', "huge.json"), /overflow/);
  assert.throws(() => parseScene("[".repeat(100_000), "deep.json"), /nested more than 2048 deep/);
  const folder = folderFor(t);
  writeFileSync(join(folder, "empty.json"), "");
  await assert.rejects(loadScene(join(folder, "empty.json")), /the file is empty/);
  await assert.rejects(loadScene(join(folder, "absent.json")), {
    status: "fileError",
    message: /absent.json: cannot read/,
  });
});

test("a glTF finds its buffer by path, by URL and through a reader", async (t) => {
  const files = new Map<string, string | Uint8Array>([
    ["level.gltf", level(encodeURIComponent(BUFFER))],
    [BUFFER, CORNERS],
  ]);
  const folder = folderFor(t);
  for (const [name, content] of files) writeFileSync(join(folder, name), content);
  const server = createServer((request, response) => {
    const name = /^\/50%25%20off\/([^?]*)/.exec(request.url ?? "")?.[1];
    response.end(files.get(decodeURIComponent(name ?? "")));
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/50%25%20off/level.gltf`;
  const scenes: Scene[] = [
    await loadScene(join(folder, "level.gltf")),
    await loadScene(pathToFileURL(join(folder, "level.gltf"))),
    await loadScene(url),
    await loadScene(`${url}?signature=a/b#c/d`),
    await loadScene("level.gltf", {}, (path) => files.get(path) ?? assert.fail(path)),
  ];
  for (const scene of scenes) {
    const world = worldFor(t);
    world.createInstance(scene);
    near(world.castRay({ origin: vec(0.2, 5, 0.2), travel: vec(0, -5, 0) })?.distance, 3);
  }
});

test("a reader that gives nothing for a file is not asked again", async () => {
  const files = new Map([["level.gltf", level("ground.bin")]]);
  let calls = 0;
  const read = (path: string) => (++calls > 2 ? assert.fail("asked again") : (files.get(path) as string));
  await assert.rejects(loadScene("level.gltf", {}, read), {
    status: "fileError",
    message: /ground.bin: cannot read: the reader gave nothing/,
  });
});

test("a buffer outside the file's folder has to be allowed", async (t) => {
  const folder = folderFor(t);
  mkdirSync(join(folder, "level"));
  writeFileSync(join(folder, "ground.bin"), CORNERS);
  symlinkSync("../ground.bin", join(folder, "level/link.bin"));
  for (const uri of ["../ground.bin", "link.bin"]) {
    const path = join(folder, "level/level.gltf");
    writeFileSync(path, level(uri));
    await assert.rejects(loadScene(path), /leads outside the file's folder/);
    assert.equal((await loadScene(path, { allowOutsidePaths: true })).bodyCount(), 1);
  }
});
