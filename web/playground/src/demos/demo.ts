// What a demo adds to its scene: a look, cameras and controls. The physics is all in the scene file and in Keel.
import type { Intent } from "../input/pad.ts";
import type { Rule } from "../render/dress.ts";
import type { Rig, Shot } from "../render/rig.ts";
import type { Scenery } from "../render/scenery.ts";
import type { Weather } from "../render/sky.ts";
import type { Simulation } from "../simulation.ts";
import type { Labels } from "../ui/labels.ts";
import type { Panel } from "../ui/panel.ts";

export interface Context {
  simulation: Simulation;
  scenery: Scenery;
  rig: Rig;
  panel: Panel;
  labels: Labels;
}

export interface Pilot {
  keys: Record<string, string>;
  /** The name of what Space does. */
  action: string;
  /** Whether the scene's actions stop once the player takes over. If not, `steer` comes after them and so prevails. */
  endsScript: boolean;
  /** Returns the calls for the next step. They are kept and replayed, so they may read nothing but the simulation. */
  steer(intent: Intent): () => void;
}

export interface Show {
  shots: [Shot, ...Shot[]];
  pilot?: Pilot | undefined;
  /** Runs before each step, and again when that is replayed. */
  beforeStep?(): void;
  /** Runs before each picture. */
  update?(seconds: number): void;
}

export interface Demo {
  title: string;
  blurb: string;
  weather: Weather;
  rules: Rule[];
  /** After this long it starts again, unless the player has joined in. */
  seconds?: number;
  start(context: Context): Show;
}

export interface Showcase extends Demo {
  /** In the address, and on its tab. */
  id: string;
  tab: string;
  /** In examples/scenes. */
  file: string;
}
