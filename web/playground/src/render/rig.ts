// The camera. It circles a target, in axes that may turn with what it follows.
import { Euler, MathUtils, PerspectiveCamera, Quaternion, type Vector2, Vector3 } from "three";
import { type Pose, type Triple, Y, Z } from "./axes.ts";

export interface Shot {
  name: string;
  /** What the camera goes along with. Without one it stays in the world's axes. */
  subject?: Pose | undefined;
  /** The name of that body, if the player chose it, by which to find it again when the scene is reloaded. */
  subjectName?: string;
  /** How it turns with that: not at all, with its heading, with its up alone, or wholly. */
  turns?: "never" | "heading" | "up" | "wholly";
  /** What it looks at, from the subject and in the axes that it turns with. */
  target: Triple;
  distance: number;
  /** In degrees. At zero it looks level along +Z. More yaw takes it round toward +X, and more pitch takes it up. */
  yaw: number;
  pitch: number;
  /** How far from the target shadows fall, as a multiple of the distance. */
  shadowReach?: number;
  /** In degrees, from the top of the view to the bottom. */
  fieldOfView?: number;
}

const CATCH_UP_RATE = 4; // 1/s
const MAX_PITCH = 88;

export class Rig {
  readonly camera = new PerspectiveCamera(45);
  readonly target = new Vector3();
  /** Those that it circles in. */
  readonly axes = new Quaternion();
  readonly #offset = new Vector3();
  #shot: Shot = { name: "", target: [0, 0, 0], distance: 10, yaw: 0, pitch: 0 };

  get shot(): Readonly<Shot> {
    return this.#shot;
  }

  cut(shot: Shot): void {
    this.#shot = { ...shot };
    this.#offset.set(...shot.target);
    this.axes.identity();
    this.update(Infinity);
  }

  /** Follows another subject, from where the camera now is. */
  handOver(subject: Pose | undefined): void {
    this.#shot.subject = subject;
  }

  orbit({ x, y }: Vector2): void {
    this.#shot.yaw += 200 * x;
    this.#shot.pitch = MathUtils.clamp(this.#shot.pitch + 200 * y, -MAX_PITCH, MAX_PITCH);
  }

  pan({ x, y }: Vector2): void {
    const height = 2 * this.#shot.distance * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    this.#offset.addScaledVector(new Vector3(-x, y, 0).applyQuaternion(this.#aim()), height);
  }

  zoom(factor: number): void {
    this.#shot.distance = MathUtils.clamp(this.#shot.distance * factor, 0.05, 1e5);
  }

  update(seconds: number): void {
    const { subject: pose, distance, turns } = this.#shot;
    if (pose) this.axes.slerp(this.#wantedAxes(pose), turns === "wholly" ? 1 : 1 - Math.exp(-CATCH_UP_RATE * seconds));
    this.target.copy(this.#offset).applyQuaternion(this.axes);
    if (pose) this.target.add(pose.position);

    const { camera } = this;
    camera.quaternion.multiplyQuaternions(this.axes, this.#aim());
    camera.position.set(0, 0, distance).applyQuaternion(camera.quaternion).add(this.target);
    camera.near = distance / 30;
    camera.far = Math.max(4000, 60 * distance);
    camera.updateProjectionMatrix();
  }

  #aim(): Quaternion {
    const { yaw, pitch } = this.#shot;
    return new Quaternion().setFromEuler(
      new Euler(-MathUtils.degToRad(pitch), MathUtils.degToRad(180 - yaw), 0, "YXZ"),
    );
  }

  #wantedAxes(pose: Pose): Quaternion {
    switch (this.#shot.turns ?? "never") {
      case "never":
        return new Quaternion();
      case "wholly":
        return pose.rotation;
      case "heading": {
        const { x, z } = pose.direction(Z);
        return new Quaternion().setFromAxisAngle(Y, Math.atan2(x, z));
      }
      case "up":
        // By the least turn, so that walking over a pole does not spin the view.
        return new Quaternion()
          .setFromUnitVectors(Y.clone().applyQuaternion(this.axes), pose.direction(Y))
          .multiply(this.axes)
          .normalize();
    }
  }
}
