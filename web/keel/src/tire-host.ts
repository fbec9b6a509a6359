// A tyre host that is written in JavaScript.
import { getAll, requireLength, writeAll } from "./arrays.js";
import { type Codec, refuse } from "./codec.js";
import * as codecs from "./generated/codecs.js";
import type * as types from "./generated/types.js";
import { c, callbacks } from "./module.js";
import { defer } from "./scratch.js";

type Wheels = readonly types.TireWheelId[];

/**
 * All that tyre deformation asks of an engine. One call covers many wheels, and entry i of each array is for wheels[i].
 * The methods may read the tyre system, but not change it. What one throws comes out of the call that led to it.
 */
export interface TireHostDef {
  /** A vehicle's wheels, of which there may be none while it is being built. */
  getWheels(owner: bigint): readonly types.TireWheelDef[];
  getPoses(wheels: Wheels): readonly types.TirePose[];
  /** The first hit of each ray, or null, passing over the wheel's own vehicle. Each fan says which rays are a wheel's. */
  castRays(
    wheels: Wheels,
    fans: readonly types.TireFan[],
    rays: readonly types.TireRay[],
  ): readonly (types.TireHit | null)[];
  /** Each wheel's contact force over its nominal load. Without this, every ratio is 1. */
  getLoads?(wheels: Wheels, restingDeflections: readonly number[]): readonly number[];
  /** Told of the wheels whose look has changed. */
  setLooks?(wheels: Wheels, looks: readonly types.TireLook[]): void;
}

const hosts = new Map<number, TireHostDef>();
let lastContext = 0;

function guarded<Rest extends unknown[]>(answer: (host: TireHostDef, ...rest: Rest) => unknown) {
  return (context: number, ...rest: Rest) => {
    try {
      return answer(hosts.get(context) ?? refuse(context, "a host"), ...rest);
    } catch (exception) {
      defer(exception);
      return 0;
    }
  };
}

const wheelsAt = (at: number, count: number) => getAll(codecs.tireWheelId, at, count, null);

const answers = {
  get_wheels: guarded((host, owner: bigint, wheels: number, capacity: number) => {
    const defs = host.getWheels(BigInt.asUintN(64, owner));
    writeAll(codecs.tireWheelDef, wheels, defs.slice(0, capacity), null);
    return defs.length;
  }),

  get_poses: guarded((host, wheels: number, count: number, at: number) => {
    const poses = host.getPoses(wheelsAt(wheels, count));
    requireLength("getPoses", poses.length, count);
    writeAll(codecs.tirePose, at, poses, null);
  }),

  cast_rays: guarded((host, wheels: number, count: number, fansAt: number, raysAt: number, at: number) => {
    const fans = getAll(codecs.tireFan, fansAt, count, null);
    const total = fans.reduce((sum, fan) => sum + fan.count, 0);
    const hits = host.castRays(wheelsAt(wheels, count), fans, getAll(codecs.tireRay, raysAt, total, null));
    requireLength("castRays", hits.length, total);
    hits.forEach((hit, i) => {
      // A hit of Keel's own queries will do, though it has more to it.
      if (hit) codecs.tireHit.write(at + i * codecs.tireHit.size, { fraction: hit.fraction, normal: hit.normal }, null);
    });
  }),

  get_loads: guarded((host, wheels: number, count: number, at: number) => {
    const loads = getAll(codecs.tireLoad, at, count, null);
    const resting = loads.map((load) => load.restingDeflection);
    const ratios = host.getLoads?.(wheelsAt(wheels, count), resting) ?? [];
    requireLength("getLoads", ratios.length, count);
    writeAll(
      codecs.tireLoad,
      at,
      loads.map((load, i) => ({ ...load, ratio: ratios[i] ?? NaN })),
      null,
    );
  }),

  set_looks: guarded((host, wheels: number, count: number, at: number) => {
    host.setLooks?.(wheelsAt(wheels, count), getAll(codecs.tireLook, at, count, null));
  }),
};

export const tireHostDef: Codec<never, TireHostDef> = {
  size: 24,
  read: (at) => refuse(at, "no host to be read"),
  write(at, host, system) {
    for (const name of ["getWheels", "getPoses", "castRays"] as const)
      if (typeof host[name] !== "function") throw new TypeError(`a tyre host needs ${name}`);
    Object.assign(callbacks, answers);
    const context = ++lastContext;
    hosts.set(context, host);
    system?.hold({ destroy: () => hosts.delete(context) });
    c.bind_tire_host(at, context, Number("getLoads" in host), Number("setLooks" in host));
  },
};
