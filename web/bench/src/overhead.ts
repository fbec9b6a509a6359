// What the package adds to the module's own time, for a step of 10,000 awake bodies and a read of all their poses.
import { createWorld, init, Poses } from "keel-physics";
import { c } from "keel-physics/low";

const [BODIES, WARM_UP, STEPS] = [10_000, 100, 400];

await init();
const world = createWorld({ sleep: false });
world.createBody({ type: "static", position: { x: 0, y: -1, z: 0 } }).addBox({ x: 400, y: 2, z: 400 });
const bodies = Array.from({ length: BODIES }, (_, i) => {
  const body = world.createBody({
    position: { x: 2 * (i % 50), y: 0.5 + (Math.floor(i / 50) % 4), z: 2 * Math.floor(i / 200) },
  });
  body.addBox({ x: 1, y: 1, z: 1 });
  return body;
});
const poses = new Poses(world, bodies);

// The module's own time is that of the same two C calls, with the poses left where they are.
const [handles, results] = [c.malloc(8 * BODIES), c.malloc(40 * BODIES)];
new BigUint64Array(c.memory.buffer, handles, BODIES).set(bodies.map((body) => body.value));

const parts = {
  ownStep: () => c.keel_world_step(world.pointer),
  ownRead: () => c.keel_bodies_get_world_poses(world.pointer, handles, BODIES, 1, results),
  step: () => world.step(),
  read: () => poses.read(),
};
const times = new Map(Object.values(parts).map((part) => [part, [] as number[]]));

for (let step = -WARM_UP; step < STEPS; step++)
  for (const [part, list] of times) {
    const start = performance.now();
    part();
    if (step >= 0) list.push(performance.now() - start);
  }

const [ownStep = NaN, ownRead = NaN, step = NaN, read = NaN] = [...times.values()].map(
  (list) => list.sort((a, b) => a - b)[STEPS / 2],
);
console.log(`${BODIES} bodies, median ms for a step + all poses`);
console.log(`in the module:       ${ownStep.toFixed(3)} + ${ownRead.toFixed(3)}`);
console.log(`through the package: ${step.toFixed(3)} + ${read.toFixed(3)}`);
console.log(`which adds ${(100 * ((step + read) / (ownStep + ownRead) - 1)).toFixed(1)}%\n`);
