// One scene on the stage, with its demo's controls.
import type { Demo, Show } from "./demos/demo.ts";
import { Hand } from "./input/hand.ts";
import { type Intent, isIdle } from "./input/pad.ts";
import { Overlay } from "./render/overlay.ts";
import { Scenery } from "./render/scenery.ts";
import type { Stage } from "./render/stage.ts";
import { Simulation } from "./simulation.ts";
import type { Source } from "./source.ts";
import { Labels } from "./ui/labels.ts";
import { Panel } from "./ui/panel.ts";

const KEYS = { Drag: "throw a body, or orbit", Scroll: "zoom" };

export class Session {
  readonly simulation: Simulation;
  readonly scenery: Scenery;
  readonly show: Show;
  readonly hand: Hand;
  readonly #stage: Stage;
  readonly #panel: Panel;
  readonly #labels: Labels;
  readonly #overlay = new Overlay();

  /** If the scene is refused this throws, and leaves the page as it was. */
  constructor(
    readonly demo: Demo,
    readonly source: Source,
    stage: Stage,
  ) {
    const simulation = (this.simulation = new Simulation(source.scene));
    stage.reset(demo.weather);
    this.#stage = stage;
    this.scenery = new Scenery(simulation, stage, demo.rules);
    stage.props.add(this.scenery, this.#overlay);
    this.#panel = new Panel(demo.title, [demo.blurb, ...simulation.warnings].join("\n"));
    this.#labels = new Labels();
    this.show = demo.start({
      simulation,
      scenery: this.scenery,
      rig: stage.rig,
      panel: this.#panel,
      labels: this.#labels,
    });
    this.#panel.listKeys({ ...this.show.pilot?.keys, ...KEYS });
    this.hand = new Hand(simulation.world, stage.rig);
  }

  /** Whether the demo has played itself out with nobody joining in. */
  get isOver(): boolean {
    const { step, rate, notes } = this.simulation;
    return !notes.touched && step >= (this.demo.seconds ?? Infinity) * rate;
  }

  grab(): boolean {
    this.#catchUp();
    // Pulling what the camera follows would move the hand too, without end.
    return this.hand.grab((body) => this.scenery.poseOf(body) !== this.#stage.rig.shot.subject);
  }

  /** Takes a step, and returns its time in milliseconds. */
  advance(intent: Intent): number {
    const { simulation } = this;
    const { pilot } = this.show;
    if (pilot && !simulation.notes.piloted && !isIdle(intent))
      simulation.edit(() => Object.assign(simulation.notes, { piloted: true, scripted: !pilot.endsScript }));
    if (this.hand.isHolding) this.#catchUp();
    const steer = simulation.notes.piloted ? pilot?.steer(intent) : undefined;
    const pull = this.hand.pull(simulation.rate);
    return simulation.advance(() => {
      if (pull) simulation.notes.touched = true;
      steer?.();
      pull?.();
      this.show.beforeStep?.();
    });
  }

  /** Brings the camera and the page up to date, `share` of the way through the last step. */
  refresh(share: number, seconds: number): void {
    this.scenery.readPoses(share);
    this.#stage.aim(seconds);
    this.show.update?.(seconds);
    this.#panel.refresh();
    this.#labels.refresh(this.#stage.rig.camera, this.#stage.origin);
  }

  /** `layers` are those of Keel's debug drawing. */
  place(layers: number, seconds: number): void {
    this.scenery.update(seconds);
    this.#overlay.show(this.simulation.world, layers, this.#stage.rig);
  }

  dispose(): void {
    this.scenery.free();
    this.simulation.dispose();
  }

  #catchUp(): void {
    this.scenery.readPoses(1);
    this.#stage.aim(0);
  }
}
