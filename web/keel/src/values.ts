// The types that the generated ones are built from.
import type { Handle, Resource } from "./objects.js";

/** A vector, a position or a velocity. Any object with these three will do, such as one of three.js. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation. Keel normalises it. */
export interface Quat extends Vec3 {
  w: number;
}

/** Many vectors, as objects or as x, y and z in turn. */
export type Vectors = readonly Vec3[] | Float32Array | Float64Array;

/** A string stands for its UTF-8. */
export type Bytes = string | ArrayBuffer | ArrayBufferView;

type Setting<T> = T extends bigint
  ? bigint | number
  : T extends Vec3 | Handle | Resource | ArrayBufferView
    ? T
    : T extends readonly (infer Item)[]
      ? readonly Setting<Item>[]
      : T extends ArrayLike<number>
        ? T
        : T extends object
          ? Settings<T>
          : T;

/** A `T` in which any field but `Needed` may be left out, at any depth, and then has its default. */
export type Settings<T, Needed extends keyof T = never> = { readonly [Key in keyof T]?: Setting<T[Key]> } & {
  readonly [Key in Needed]: Setting<T[Key]>;
};
