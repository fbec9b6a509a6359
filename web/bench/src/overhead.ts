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

const ways = {
  own() {
    c.keel_world_step(world.pointer);
    c.keel_bodies_get_world_poses(world.pointer, handles, BODIES, 1, results);
  },
  package() {
    world.step();
    poses.read();
  },
};

const times = { own: [] as number[], package: [] as number[] };
for (let step = -WARM_UP; step < STEPS; step++)
  for (const way of ["own", "package"] as const) {
    const start = performance.now();
    ways[way]();
    if (step >= 0) times[way].push(performance.now() - start);
  }

const median = (list: number[]) => list.sort((a, b) => a - b)[STEPS / 2] ?? NaN;
const [own, packaged] = [median(times.own), median(times.package)];
console.log(
  `${String(BODIES)} bodies, median ms for a step and all poses: ${own.toFixed(3)} in the module, ` +
    `${packaged.toFixed(3)} through the package, which adds ${(100 * (packaged / own - 1)).toFixed(1)}%`,
);
