// Everything that can be seen of a simulation: its bodies, characters, wheels, ropes and fluids.
import { type Body, type Fluid, type Frame, Poses } from "keel-physics";
import { Group, Vector3 } from "three";
import type { Simulation } from "../simulation.ts";
import { Pose } from "./axes.ts";
import { type Rule, Wardrobe } from "./dress.ts";
import { Figure } from "./figure.ts";
import { type Part, Parts } from "./parts.ts";
import { Ropes } from "./ropes.ts";
import type { Stage } from "./stage.ts";
import { Water } from "./water.ts";
import { Wheels } from "./wheels.ts";

export class Scenery extends Group {
  /** The pose of the root space. */
  readonly root = new Pose();
  readonly waters = new Map<Fluid, Water>();
  /** Seconds since the first step, at the instant that the poses show. */
  time = 0;

  readonly #simulation: Simulation;
  readonly #stage: Stage;
  readonly #reader: Poses;
  readonly #poses = new Map<Body, Pose>();
  readonly #figures = new Map<Body, Figure>();
  readonly #parts: Parts[] = [];
  readonly #wheels: Wheels;
  readonly #ropes: Ropes;

  constructor(simulation: Simulation, stage: Stage, rules: Rule[]) {
    super();
    this.#simulation = simulation;
    this.#stage = stage;
    for (const body of simulation.bodies) this.#poses.set(body, new Pose());
    this.#reader = new Poses(simulation.world, simulation.bodies);
    this.readPoses(1);

    this.#wheels = new Wheels(simulation, (body) => this.poseOf(body));
    this.#ropes = new Ropes(simulation.world, this);
    this.add(this.#wheels, this.#ropes);
    this.addParts([...this.#dress(new Wardrobe(rules)), ...this.#wheels.parts]);
    for (const fluid of simulation.world.getFluids()) this.waters.set(fluid, new Water(stage, fluid.getDef()));
    for (const water of this.waters.values()) this.add(water);
  }

  /** The same object at every call, which `readPoses` keeps up to date. */
  poseOf(body: Body): Pose {
    return this.#poses.get(body) ?? this.root;
  }

  spaceOf(frame: Frame | null): Pose {
    return frame ? this.poseOf(frame.getCarrier()) : this.root;
  }

  addParts(parts: Part[]): void {
    const batches = new Parts(parts);
    this.#parts.push(batches);
    this.add(batches);
  }

  /** `share` is how far through the last step to show the world, from 0 to 1. */
  readPoses(share: number): void {
    const { step, rate } = this.#simulation;
    const { positions, rotations } = this.#reader.read(share);
    let index = 0;
    for (const { position, rotation } of this.#poses.values()) {
      position.fromArray(positions, 3 * index);
      rotation.fromArray(rotations, 4 * index++);
    }
    this.time = Math.max(0, step - 1 + share) / rate;
  }

  /** Places everything for the next picture. */
  update(seconds: number): void {
    for (const [body, figure] of this.#figures) {
      const { velocity, grounded } = body.character.getState();
      figure.update(new Vector3().copy(velocity).length(), grounded, this.time);
    }
    for (const [fluid, water] of this.waters) {
      const def = fluid.getDef();
      water.update(def, this.spaceOf(def.frame), this.time);
    }
    this.#wheels.update(this.#stage.rig.camera.position, seconds);
    this.#ropes.update(this.#stage.origin);
    for (const parts of this.#parts) parts.update(this.#stage.origin);
  }

  free(): void {
    this.#wheels.free();
  }

  *#dress(wardrobe: Wardrobe): Generator<Part> {
    const { scene, instance } = this.#simulation;
    const shapeNames = new Map<bigint | undefined, string | null>();
    for (let index = 0; index < scene.shapeCount(); index++)
      shapeNames.set(instance.shape(index)?.value, scene.shapeName(index));

    for (let index = 0; index < scene.bodyCount(); index++) {
      const body = instance.body(index);
      if (!body) continue;
      const pose = this.poseOf(body);
      if (body.character.exists()) {
        const figure = new Figure(pose, body.character.getDef().height);
        this.#figures.set(body, figure);
        yield* figure.parts;
        continue;
      }
      const { type } = body.getDef();
      for (const [place, handle] of body.getShapes().entries()) {
        const shape = handle.getInfo();
        const name = shapeNames.get(handle.value) ?? scene.bodyName(index) ?? "";
        if (!shape.def.sensor) yield* wardrobe.dress({ name, index, place, type, shape, pose });
      }
    }
  }
}
