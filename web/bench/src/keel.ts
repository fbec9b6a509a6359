// Keel at its defaults, through the npm package.
import { createWorld, init, parseScene } from "keel-physics";
import type { Simulation, Traced } from "./engine.js";
import { xyz } from "./vec.js";

export async function simulate(text: string): Promise<Simulation> {
  await init();
  const scene = parseScene(text, "the scene");
  const world = createWorld(scene.worldDef());
  const instance = world.createInstance(scene);
  return {
    step(index) {
      instance.act(index);
      world.step();
    },
    trace() {
      const traced: Record<string, Traced> = {};
      for (let i = 0; i < scene.bodyCount(); i++) {
        const [name, state] = [scene.bodyName(i), instance.body(i)?.getState()];
        if (!name || !state) continue;
        const { position, rotation, asleep } = state;
        traced[name] = { position: xyz(position), rotation: [...xyz(rotation), rotation.w], asleep };
      }
      return traced;
    },
  };
}
