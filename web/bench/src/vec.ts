import type { Quat, Vec } from "./scene.js";

export const ZERO: Vec = [0, 0, 0];
export const IDENTITY: Quat = [0, 0, 0, 1];

export const scale = (a: Vec, s: number): Vec => [s * a[0], s * a[1], s * a[2]];
export const add = (a: Vec, b: Vec, s = 1): Vec => [a[0] + s * b[0], a[1] + s * b[1], a[2] + s * b[2]];
export const length = (a: Vec): number => Math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);

export function cross(a: Vec, b: Vec): Vec {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function unrotate(q: Quat, v: Vec): Vec {
  const axis: Vec = [-q[0], -q[1], -q[2]];
  const t = scale(cross(axis, v), 2);
  return add(add(v, t, q[3]), cross(axis, t));
}

export const xyz = (v: { x: number; y: number; z: number }): Vec => [v.x, v.y, v.z];
