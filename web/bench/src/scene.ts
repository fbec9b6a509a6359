// The keys of a scene file that the benchmark scenes use, for the peers. Keel itself reads the file with its own loader.

export type Vec = [number, number, number];
export type Quat = [number, number, number, number];

export interface ShapeKeys {
  box?: Vec;
  sphere?: number;
  capsule?: { radius: number; height: number };
  cylinder?: { radius: number; height: number };
  hull?: Vec[];
  mesh?: { vertices: Vec[]; triangles: Vec[] };
  position?: Vec;
  rotation?: Quat;
  density?: number;
}

export interface WheelKeys {
  position: Vec;
  steer: boolean;
  drive: boolean;
}

export interface BodyKeys {
  name?: string;
  type?: "static";
  in?: string;
  position?: Vec;
  rotation?: Quat;
  velocity?: Vec;
  shapes?: ShapeKeys[];
  mass?: number;
  center_of_mass?: Vec;
  angular_drag?: number;
  use_gravity?: boolean;
  frame?: { inertia: { scale: number } };
  vehicle?: { wheels: WheelKeys[] };
  character?: object;
}

export interface JointKeys {
  type: "ball" | "hinge";
  a: string;
  b?: string;
  anchor: Vec;
  axis?: Vec;
  limits?: [number, number];
}

export interface ActionKeys {
  body: string;
  from: number;
  to?: number;
  force?: Vec;
  mode?: "acceleration" | "velocity_change";
  set_angular_velocity?: Vec;
  drive?: { throttle: number; steer: number };
  walk?: Vec;
}

export interface SceneKeys {
  sleep: boolean;
  bodies: BodyKeys[];
  joints?: JointKeys[];
  fluids?: unknown[];
  actions?: ActionKeys[];
}

// Keel's defaults, which those scenes leave as they are.
export const STEP = 1 / 60;
export const GRAVITY = -9.81;
export const FRICTION = 0.6;
export const DENSITY = 1000;
export const ANGULAR_DRAG = 0.05;
export const WHEEL = { radius: 0.35, width: 0.22, travel: 0.3, steering: 0.6 };
export const CHARACTER = { radius: 0.3, height: 1.8, step: 0.4, slope: 0.873 };

const KNOWN = new Set(
  `keel sleep bodies joints fluids actions ocean box sphere capsule cylinder hull mesh radius height vertices triangles
  position rotation density name type in velocity shapes mass center_of_mass angular_drag use_gravity frame size center
  inertia scale vehicle wheels steer drive character a b anchor axis limits body from to force mode
  set_angular_velocity throttle walk`.split(/\s+/),
);

export class Unsupported extends Error {}

/** A key that the runner would pass over is refused, since the peer would then have less to do than Keel. */
export function readScene(text: string): SceneKeys {
  return JSON.parse(text, function (this: unknown, key, value: unknown) {
    if (key && !Array.isArray(this) && !KNOWN.has(key)) throw new Unsupported(key);
    return value;
  }) as SceneKeys;
}
