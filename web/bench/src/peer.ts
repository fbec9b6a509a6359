// A scene on a peer. As in bench/peer, a frame is a static twin of its carrier in a quiet place, and inertia is by hand.
import type { Peer, PeerBody, PeerWalker, Simulation, Traced } from "./engine.js";
import { type ActionKeys, type BodyKeys, type SceneKeys, STEP, type Vec } from "./scene.js";
import { add, cross, IDENTITY, length, scale, unrotate, ZERO } from "./vec.js";

// The defaults of frame inertia.
const LIMIT = 20;
const BLEND = 2 / 7;
const DEAD_BAND = 0.05;

class Frame {
  readonly #cargo: { body: PeerBody; smoothed: Vec }[] = [];
  #velocity: Vec;
  #acceleration = ZERO;
  #spin = ZERO;
  #spinRate = ZERO;

  constructor(
    readonly carrier: PeerBody,
    readonly berth: Vec,
    readonly share: number,
  ) {
    this.#velocity = carrier.velocity();
  }

  load(body: PeerBody): void {
    this.#cargo.push({ body, smoothed: ZERO });
  }

  sample(): void {
    const [rotation, velocity] = [this.carrier.rotation(), this.carrier.velocity()];
    const spin = unrotate(rotation, this.carrier.spin());
    this.#acceleration = unrotate(rotation, scale(add(velocity, this.#velocity, -1), 1 / STEP));
    this.#spinRate = scale(add(spin, this.#spin, -1), 1 / STEP);
    [this.#velocity, this.#spin] = [velocity, spin];
  }

  applyInertia(): void {
    const w = this.#spin;
    for (const item of this.#cargo) {
      const r = add(item.body.position(), this.berth, -1);
      const turning = add(cross(this.#spinRate, r), cross(w, add(cross(w, r), item.body.velocity(), 2)));
      const felt = scale(add(this.#acceleration, turning), -this.share);
      item.smoothed = add(scale(item.smoothed, 1 - BLEND), felt, BLEND * Math.min(1, LIMIT / length(felt)));
      if (length(item.smoothed) >= DEAD_BAND) item.body.addImpulse(scale(item.smoothed, item.body.mass * STEP));
    }
  }
}

function found<Value>(map: Map<string, Value>, name: string): Value {
  const value = map.get(name);
  if (!value) throw new Error(`there is no "${name}"`);
  return value;
}

export function simulateOn<Body extends PeerBody>(peer: Peer<Body>, scene: SceneKeys): Simulation {
  const bodies = new Map<string, Body>();
  const walkers = new Map<string, PeerWalker>();
  const frames = new Map<string, Frame>();
  const berths = new Map<string, Vec>();

  function addBody(keys: BodyKeys, name: string): void {
    const frame = keys.in ? found(frames, keys.in) : undefined;
    const body = peer.addBody({ ...keys, position: add(keys.position ?? ZERO, frame?.berth ?? ZERO) });
    frame?.load(body);
    if (name) bodies.set(name, body);
    berths.set(name, frame?.berth ?? ZERO);
    if (!keys.frame) return;
    const n = frames.size;
    const berth: Vec = [50 * ((n % 16) - 8), -150 - 50 * (n >> 8), 50 * (((n >> 4) % 16) - 8)];
    frames.set(name, new Frame(body, berth, keys.frame.inertia.scale));
    peer.addBody({ type: "static", position: berth, shapes: keys.shapes });
  }

  function prepare({ body: name, walk, drive, force, mode, set_angular_velocity: spin }: ActionKeys): () => void {
    if (walk) {
      const walker = found(walkers, name);
      return () => (walker.wanted = walk);
    }
    const body = found(bodies, name);
    const impulse = scale(force ?? ZERO, body.mass * (mode === "acceleration" ? STEP : 1));
    return () => {
      if (drive) body.drive?.(drive.throttle, drive.steer);
      if (force) body.addImpulse(impulse);
      if (spin) body.setSpin(spin);
    };
  }

  for (const keys of scene.bodies)
    if (keys.character) walkers.set(keys.name ?? "", peer.addWalker(keys));
    else addBody(keys, keys.name ?? "");
  let anchor: Body | undefined;
  for (const keys of scene.joints ?? [])
    peer.addJoint(
      keys,
      found(bodies, keys.a),
      keys.b ? found(bodies, keys.b) : (anchor ??= peer.addBody({ type: "static" })),
    );
  if (scene.fluids) peer.addOcean();
  const schedule: (() => void)[][] = [];
  for (const keys of scene.actions ?? []) {
    const action = prepare(keys);
    for (let step = keys.from; step < (keys.to ?? keys.from + 1); step++) (schedule[step] ??= []).push(action);
  }
  peer.start();

  return {
    step(index) {
      for (const action of schedule[index] ?? []) action();
      for (const frame of frames.values()) frame.applyInertia();
      peer.step();
      for (const frame of frames.values()) frame.sample();
    },
    trace() {
      const traced: Record<string, Traced> = {};
      for (const [name, body] of bodies) {
        const position = add(body.position(), found(berths, name), -1);
        traced[name] = { position, rotation: body.rotation(), asleep: body.asleep() };
      }
      for (const [name, walker] of walkers)
        traced[name] = { position: walker.position(), rotation: IDENTITY, asleep: false };
      return traced;
    },
  };
}
