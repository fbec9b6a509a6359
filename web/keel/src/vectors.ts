// The codecs of vectors and rotations, which are too common to be left to struct.ts.
import { type Codec, real, refuse } from "./codec.js";
import { view } from "./module.js";
import type { Quat, Vec3 } from "./values.js";

function requireVector(value: unknown): void {
  if (typeof (value as Partial<Vec3> | undefined)?.x !== "number") refuse(value, "an object with x, y and z");
}

export const vec3: Codec<Vec3> = {
  size: 12,
  packed: { Array: Float32Array, width: 3 },
  read: (at) => ({ x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true), z: view.getFloat32(at + 8, true) }),
  write(at, value) {
    requireVector(value);
    view.setFloat32(at, value.x, true);
    view.setFloat32(at + 4, real(value.y), true);
    view.setFloat32(at + 8, real(value.z), true);
  },
};

export const pos: Codec<Vec3> = {
  size: 24,
  packed: { Array: Float64Array, width: 3 },
  read: (at) => ({ x: view.getFloat64(at, true), y: view.getFloat64(at + 8, true), z: view.getFloat64(at + 16, true) }),
  write(at, value) {
    requireVector(value);
    view.setFloat64(at, value.x, true);
    view.setFloat64(at + 8, real(value.y), true);
    view.setFloat64(at + 16, real(value.z), true);
  },
};

export const quat: Codec<Quat> = {
  size: 16,
  read: (at) => Object.assign(vec3.read(at, null), { w: view.getFloat32(at + 12, true) }),
  write(at, value) {
    vec3.write(at, value, null);
    view.setFloat32(at + 12, real(value.w), true);
  },
};
