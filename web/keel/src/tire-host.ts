// Tyre hosts: those that are written in JavaScript, and those that C gives.
import { getAll, requireLength, writeAll } from "./arrays.js";
import { bytesAt, type Codec, refuse, word } from "./codec.js";
import * as codecs from "./generated/codecs.js";
import type * as types from "./generated/types.js";
import { c, callbacks } from "./module.js";
import type { Owner } from "./objects.js";
import { defer } from "./scratch.js";

type Wheels = readonly types.TireWheelId[];

/**
 * All that tyre deformation asks of an engine. One call covers many wheels, and entry i of each array is for wheels[i].
 * The methods may read the tyre system, but not change it. What one throws comes out of the call that led to it.
 */
export interface TireHostMethods {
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

/** A host that is written in C, from `World.vehicleTireHost`. Destroying its world destroys the systems that have it. */
export class NativeTireHost {
  /** @internal */
  constructor(
    readonly def: Uint8Array,
    readonly world: Owner | null,
  ) {}

  /** Keeps any other object from passing for one. */
  declare private readonly brand: never;
}

export type TireHostDef = TireHostMethods | NativeTireHost;

const hosts = new Map<number, TireHostMethods>();
let lastContext = 0;

function guarded<Rest extends unknown[]>(answer: (host: TireHostMethods, ...rest: Rest) => unknown) {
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

// A context and five functions.
const SIZE = 6 * word.size;

export const tireHostDef: Codec<TireHostDef> = {
  size: SIZE,
  read: (at, world) => new NativeTireHost(bytesAt(at, SIZE).slice(), world),
  write(at, host, system) {
    if (host instanceof NativeTireHost) {
      if (host.world?.destroyed) throw new TypeError("this host's World has been destroyed");
      if (system) host.world?.hold(system);
      bytesAt(at).set(host.def);
      return;
    }
    for (const name of ["getWheels", "getPoses", "castRays"] as const)
      if (typeof host[name] !== "function") throw new TypeError(`a tyre host needs ${name}`);
    Object.assign(callbacks, answers);
    const context = ++lastContext;
    hosts.set(context, host);
    system?.hold({ destroy: () => hosts.delete(context) });
    c.bind_tire_host(at, context, Number("getLoads" in host), Number("setLooks" in host));
  },
};
