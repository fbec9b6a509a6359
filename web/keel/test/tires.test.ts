import assert from "node:assert/strict";
import { test } from "node:test";
import { createTireSystem, deformTireMesh, init, type TireHostMethods, type TireLook, tireProfile } from "keel-physics";
import { addGround, near, UPRIGHT, vec, worldFor } from "./support.js";

await init();

const RADIUS = 0.5;
const VIEWERS = [{ position: vec(1, 0.5, 0), zoom: 1 }];

function hostWith(castRays: TireHostMethods["castRays"]): TireHostMethods {
  return {
    getWheels: () => [{ radius: RADIUS, width: 0.3, rimRadius: 0.3, clearance: 0, offset: 0 }],
    getPoses: (wheels) => wheels.map(() => ({ position: vec(0, RADIUS, 0), rotation: UPRIGHT, hidden: false })),
    castRays,
  };
}

test("a host in JavaScript flattens a tyre on the ground of a world", (t) => {
  const world = worldFor(t);
  addGround(world);
  const looks: TireLook[] = [];
  const system = createTireSystem();
  const host = system.createTireHost({
    ...hostWith((_wheels, _fans, rays) => world.castRays(rays)),
    getLoads: (wheels) => wheels.map(({ owner }) => Number(owner)),
    setLooks: (_wheels, changed) => looks.push(...changed),
  });
  const tires = system.createTires({ owner: 2, ownerHost: host, profile: tireProfile() });
  assert.equal(tires.findHost(), host);
  system.rank(VIEWERS);
  for (let tick = 0; tick < 120; tick++) system.tick(1 / 60);

  // Twice the load sinks it by twice the resting deflection, and the tread stays on the ground.
  near(looks.at(-1)?.offset, -0.04, 1e-3);
  const deformedPositions = new Float32Array(6);
  const positions = new Float32Array([0, -RADIUS, 0, 0, RADIUS, 0]);
  deformTireMesh(tires.getDeformer(0)?.field ?? null, { positions, deformedPositions });
  near(deformedPositions[1], 0.04 - RADIUS, 2e-3);
  assert.equal(deformedPositions[4], RADIUS);
  assert.equal(tires.getDeformer(1), null);
  system.destroy();
});

test("what a host throws comes out of the call, and leaves the system whole", () => {
  let fails = true;
  const system = createTireSystem();
  const host = system.createTireHost(
    hostWith((_wheels, _fans, rays) => {
      if (fails) throw new Error("no ground");
      assert.throws(
        () => {
          system.tick(1);
        },
        { status: "invalidArgument" },
      );
      return rays.map(() => null);
    }),
  );
  system.createTires({ owner: 1, ownerHost: host, profile: {} });
  system.rank(VIEWERS);
  assert.throws(() => {
    system.tick(1 / 60);
  }, /no ground/);
  fails = false;
  system.tick(1 / 60);
  assert.equal(system.getUsage().deformers, 1);
  system.destroy();
});

test("a world is the host of its own vehicles, and its end is that of the system", (t) => {
  const world = worldFor(t);
  const car = world.createBody();
  car.addBox(vec(1.7, 0.5, 4));
  car.vehicle.create({ wheels: [1.4, -1.4].flatMap((z) => [0.9, -0.9].map((x) => ({ position: vec(x, -0.55, z) }))) });
  const system = createTireSystem();
  const tires = system.createTires({ owner: car.value, ownerHost: system.createTireHost(world.vehicleTireHost()) });
  assert.equal(tires.resolveWheels(), 4);
  world.destroy();
  assert.ok(system.destroyed);
});
