import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { Color, createHull, DrawLayer, init, Lines, Poses } from "keel-physics";
import { c } from "keel-physics/low";
import { bodyObject, DebugLines, Followers, placeInstances } from "keel-physics/three";
import * as THREE from "three";
import { addCrate, addGround, near, run, UNIT, vec, worldFor } from "./support.js";

await init();

test("poses are those of the bodies, also once memory has grown", (t) => {
  const world = worldFor(t);
  const bodies = [1, 2, 3].map((i) =>
    world.createBody({ position: vec(1e9 * i, i, -i), angularVelocity: vec(i, 1, 0) }),
  );
  const poses = new Poses(world, bodies);
  for (const share of [1, 0.5]) {
    world.step();
    const single = world.getWorldPoses(bodies, share);
    poses.read(share);
    assert.deepEqual(
      [...poses.positions],
      single.flatMap(({ position: p }) => [p.x, p.y, p.z]),
    );
    assert.deepEqual(
      [...poses.rotations],
      single.flatMap(({ rotation: q }) => [q.x, q.y, q.z, q.w]),
    );
    c.free(c.malloc(c.memory.buffer.byteLength));
  }
  bodies[0]?.destroy();
  assert.throws(() => poses.read(), { status: "invalidHandle" });
  world.destroy();
  assert.throws(() => poses.read(), /destroyed/);
});

test("a step and a read of the poses allocate nothing", (t) => {
  const world = worldFor(t, { sleep: false });
  addGround(world);
  const poses = new Poses(
    world,
    Array.from({ length: 20 }, (_, i) => addCrate(world, vec(2 * i, 0.5, 0))),
  );
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_used_size ?? NaN;
  const growth = (steps: number) => {
    const before = young();
    for (let step = 0; step < steps; step++) {
      world.step();
      poses.read();
    }
    return young() - before;
  };
  // Until it is compiled, JavaScript puts every fraction on the heap. A collection would make a growth negative.
  growth(5000);
  const { allocations } = world.getProfile();
  const growths = [growth(4000), growth(4000), growth(4000)].filter((bytes) => bytes >= 0);
  // Looking at the heap takes some of it, but far less than the 12 bytes a step of even one number.
  assert.ok(Math.min(...growths) < 4 * 4000, `the heap grew by ${growths.join(", ")}`);
  assert.equal(world.getProfile().allocations, allocations);
});

test("lines in typed arrays are those of draw", (t) => {
  const world = worldFor(t);
  addCrate(world, UNIT);
  const { count, positions, colors } = new Lines().draw(world, { layers: DrawLayer.shapes });
  const lines = world.draw({ layers: DrawLayer.shapes });
  assert.equal(count, 12);
  assert.deepEqual(
    [...positions.subarray(0, 72)],
    lines.flatMap(({ from, to }) => [from.x, from.y, from.z, to.x, to.y, to.z]),
  );
  assert.equal(
    colors.subarray(3, 6).reduce((hex, part) => 256 * hex + Math.round(255 * part), 0),
    Color.awake,
  );
  const debug = new DebugLines();
  debug.update(world);
  assert.equal(debug.geometry.drawRange.count, 24);
});

test("the meshes of three.js fill their shapes and follow their bodies", (t) => {
  const world = worldFor(t);
  const body = world.createBody({ velocity: vec(60, 0, 0), useGravity: false });
  const quarterTurn = { x: 0, y: 0, z: 1, w: 1 };
  body.addBox(vec(1, 2, 3), { position: vec(0, 5, 0), rotation: quarterTurn });
  body.addSphere(2);
  body.addCapsule(0.5, 3);
  body.addCylinder(0.5, 3);
  body.addAsset(createHull([vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)]), vec(2, 3, 4));
  const object = bodyObject(body, new THREE.MeshBasicMaterial());
  const sizes = object.children.map((mesh) => new THREE.Box3().setFromObject(mesh).getSize(new THREE.Vector3()));
  const expected = [2, 1, 3, 4, 4, 4, 1, 3, 1, 1, 3, 1, 2, 3, 4];
  for (const [i, size] of sizes.flatMap((each) => each.toArray()).entries()) near(size, expected[i] ?? NaN);

  run(world, 2);
  new Followers(world, new Map([[body, object]])).update(0.5);
  near(object.position.x, 1.5);
  const mesh = new THREE.InstancedMesh(undefined, undefined, 1);
  placeInstances(mesh, new Poses(world).read());
  near(mesh.instanceMatrix.array[12], 2);
});
