// What the runner needs from an engine.
import type { BodyKeys, JointKeys, Quat, Vec } from "./scene.js";

export interface Traced {
  position: Vec;
  rotation: Quat;
  asleep: boolean;
}

export interface Simulation {
  step(index: number): void;
  /** The named bodies. */
  trace(): Record<string, Traced>;
}

export interface PeerBody {
  readonly mass: number;
  position(): Vec;
  rotation(): Quat;
  velocity(): Vec;
  spin(): Vec;
  asleep(): boolean;
  addImpulse(impulse: Vec): void;
  setSpin(spin: Vec): void;
  drive?: (throttle: number, steer: number) => void;
}

export interface PeerWalker extends Pick<PeerBody, "position"> {
  /** For the next step. */
  wanted: Vec;
}

export interface Peer<Body extends PeerBody> {
  addBody(keys: BodyKeys): Body;
  addWalker(keys: BodyKeys): PeerWalker;
  addJoint(keys: JointKeys, a: Body, b: Body): void;
  addOcean(): void;
  start(): void;
  step(): void;
}
