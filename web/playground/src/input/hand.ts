// Grabbing and throwing. The hand steers the point that it holds toward the pointer, so what it lets go of flies on.
import type { Body, World } from "keel-physics";
import { Quaternion, Vector2, Vector3 } from "three";
import type { Rig } from "../render/rig.ts";

const CLOSING_RATE = 14; // 1/s, at which it means to close the gap
// The share of the missing velocity that a step makes up. A corner answers a push up to 5.5 times as readily as the
// centre does, and a gain of more than 2 in all would ring.
const GAIN = 0.3;
const MAX_ACCELERATION = 300; // m/s^2
const SPIN_DAMPING = 0.25; // of the spin, in a step

interface Hold {
  body: Body;
  /** In the body's axes. */
  point: Vector3;
  depth: number;
  /** Where the pointer and its point in the world were at the last step. */
  last?: { pointer: Vector2; goal: Vector3 };
}

/** The rig must show the world as it is, and not between two steps, when `grab` or `pull` is called. */
export class Hand {
  readonly pointer = new Vector2();
  readonly #world: World;
  readonly #rig: Rig;
  #hold: Hold | undefined;

  constructor(world: World, rig: Rig) {
    this.#world = world;
    this.#rig = rig;
  }

  get isHolding(): boolean {
    return this.#hold !== undefined;
  }

  grab(canHold: (body: Body) => boolean): boolean {
    const { position: origin, far } = this.#rig.camera;
    const hit = this.#world.castRay({ origin, travel: this.#pointAt(this.pointer, far).sub(origin) });
    if (!hit || hit.body.getDef().type !== "dynamic" || !canHold(hit.body)) return false;
    const { position, rotation } = hit.body.getWorldState();
    const point = new Vector3()
      .subVectors(hit.point, position)
      .applyQuaternion(new Quaternion().copy(rotation).invert());
    this.#hold = { body: hit.body, point, depth: hit.fraction * far };
    return true;
  }

  release(): void {
    this.#hold = undefined;
  }

  /** The push for the next step, as a call that can be replayed. */
  pull(rate: number): (() => void) | undefined {
    if (!this.#hold) return undefined;
    const { body, depth, last } = this.#hold;
    const goal = this.#pointAt(this.pointer, depth);
    this.#hold.last = { pointer: this.pointer.clone(), goal };
    if (!last) return undefined;

    // The camera may ride a ship, and then a hand at rest moves with it.
    const frame = body.getFrame();
    const carried = this.#pointAt(last.pointer, depth).sub(last.goal).multiplyScalar(rate);
    const { position, rotation, angularVelocity } = body.getState();
    const point = this.#hold.point.clone().applyQuaternion(rotation).add(position);
    const change = new Vector3()
      .subVectors(this.#world.convertPoint(null, frame, goal), point)
      .multiplyScalar(Math.min(CLOSING_RATE, rate / 4))
      .add(this.#world.convertVelocity(null, frame, goal, carried))
      .sub(body.getPointVelocity(point))
      .multiplyScalar(GAIN)
      .clampLength(0, MAX_ACCELERATION / rate);
    return () => {
      body.addForceAt(change, point, "velocityChange");
      body.addTorque(new Vector3().addScaledVector(angularVelocity, -SPIN_DAMPING), "velocityChange");
    };
  }

  /** In the world's coordinates, which the camera's own matrices are not. */
  #pointAt({ x, y }: Vector2, depth: number): Vector3 {
    const { camera } = this.#rig;
    const seen = new Vector3(x, y, 0).applyMatrix4(camera.projectionMatrixInverse);
    return seen
      .multiplyScalar(-depth / seen.z)
      .applyQuaternion(camera.quaternion)
      .add(camera.position);
  }
}
