// A scene running in a world of its own, which can be rewound.
import { type Body, createWorld, type Instance, KeelError, type Scene, type World } from "keel-physics";
import { History, type Keepsake } from "./history.ts";

const REWIND_BYTES = 192e6;
const MAX_SNAPSHOTS = 180;

/** What a demo remembers outside the world. It is rewound with the world, so only an edit or an input may change it. */
export interface Notes {
  /** Whether the player has changed anything, and whether they have taken the controls. */
  touched: boolean;
  piloted: boolean;
  /** Whether the scene's own actions go on. */
  scripted: boolean;
  [name: string]: number | boolean | undefined;
}

export class Simulation {
  readonly scene: Scene;
  readonly world: World;
  readonly instance: Instance;
  readonly bodies: Body[];
  readonly rate: number;
  readonly history = new History();
  /** Told when Keel takes a body out of a step for passing its limits. The rest of the world goes on. */
  onDivergence?: (error: KeelError) => void;
  notes: Notes = { touched: false, piloted: false, scripted: true };

  constructor(scene: Scene) {
    this.scene = scene;
    this.world = createWorld(this.scene.worldDef());
    try {
      this.instance = this.world.createInstance(this.scene);
    } catch (error) {
      this.world.destroy();
      throw error;
    }
    this.bodies = this.world.getBodies();
    this.rate = this.world.getDef().rate;
    this.#record();
  }

  get step(): number {
    return this.world.stepCount();
  }

  get warnings(): string[] {
    const warnings: string[] = [];
    for (let text; (text = this.scene.warning(warnings.length)) !== null;) warnings.push(text);
    return warnings;
  }

  body(name: string): Body {
    const body = this.instance.find(name);
    if (!body) throw new Error(`the scene has no body named "${name}"`);
    return body;
  }

  /** Changes the world now, and again whenever this moment is replayed. */
  edit(change: () => void): void {
    const edit = () => {
      change();
      this.notes.touched = true;
    };
    edit();
    this.history.branch(this.step).edits.push(edit);
  }

  /** Takes a step, and returns how many milliseconds Keel spent on it. `input` comes after the scene's actions. */
  advance(input?: () => void): number {
    this.history.branch(this.step).input = input;
    const milliseconds = this.#take(input);
    this.#record();
    return milliseconds;
  }

  seek(step: number): void {
    this.history.replay(step, (input) => this.#take(input));
  }

  dispose(): void {
    this.history.dispose();
    this.world.destroy();
  }

  #take(input?: () => void): number {
    if (this.notes.scripted) this.instance.act(this.step);
    input?.();
    const start = performance.now();
    try {
      this.world.step();
    } catch (error) {
      if (!(error instanceof KeelError && error.status === "diverged")) throw error;
      this.onDivergence?.(error);
    }
    return performance.now() - start;
  }

  #record(): void {
    const room = Math.floor(REWIND_BYTES / this.world.getProfile().bytes);
    this.history.reach(this.step, Math.max(2, Math.min(MAX_SNAPSHOTS, room)), () => this.#keep());
  }

  #keep(): Keepsake {
    const snapshot = this.world.createSnapshot();
    const notes = { ...this.notes };
    return {
      restore: () => {
        this.world.restore(snapshot);
        this.notes = { ...notes };
      },
      dispose: () => {
        snapshot.destroy();
      },
    };
  }
}
