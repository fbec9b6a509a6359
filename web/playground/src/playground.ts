// Runs the session that is on the stage in real time, and replaces it when another scene is opened.
import type { Demo } from "./demos/demo.ts";
import { watchGestures } from "./input/gestures.ts";
import { Pad } from "./input/pad.ts";
import type { Shot } from "./render/rig.ts";
import { Stage } from "./render/stage.ts";
import { Session } from "./session.ts";
import type { Source } from "./source.ts";
import { find } from "./ui/dom.ts";
import { Meter } from "./ui/meter.ts";
import { clearProblem, showProblem } from "./ui/problem.ts";
import { type Player, Transport } from "./ui/transport.ts";

// A machine that cannot keep up runs the world slowly, and does not fall ever further behind.
const LONGEST_FRAME = 0.25; // s
const STEPPING_SHARE = 0.6; // of a frame, at most

export class Playground implements Player {
  paused = false;
  session: Session | undefined;
  readonly stage = new Stage(find("view", HTMLCanvasElement));
  readonly #pad = new Pad();
  readonly #meter = new Meter();
  readonly #transport = new Transport(this);
  /** How far real time is through the last step. */
  #share = 1;

  constructor() {
    const { rig, canvas } = this.stage;
    watchGestures(canvas, {
      grab: (point) => {
        this.session?.hand.pointer.copy(point);
        return this.session?.grab() ?? false;
      },
      drag: (point) => this.session?.hand.pointer.copy(point),
      release: () => this.session?.hand.release(),
      orbit: rig.orbit.bind(rig),
      pan: rig.pan.bind(rig),
      zoom: rig.zoom.bind(rig),
    });
  }

  /** With `keepView` the camera and the pause stay as they are. A scene that is refused throws, and changes nothing. */
  open(demo: Demo, source: Source, keepView = false): void {
    const previous = this.session;
    const session = (this.session = new Session(demo, source, this.stage));
    const { shots, pilot } = session.show;
    const { rig } = this.stage;
    const same = keepView && shots.find(({ name }) => name === rig.shot.name);
    const followed = session.simulation.instance.find(rig.shot.subjectName ?? "");
    if (same) rig.handOver(followed ? session.scenery.poseOf(followed) : same.subject);
    else rig.cut(shots[0]);
    previous?.dispose();
    if (previous?.source !== source) previous?.source.scene.destroy();
    session.simulation.onDivergence = showProblem;

    this.paused &&= keepView;
    this.#share = 1;
    this.#meter.clear();
    this.#transport.offer(shots);
    this.#pad.offer(pilot !== undefined, pilot?.action);
    document.title = `${demo.title} · Keel`;
    clearProblem();
  }

  restart(): void {
    if (this.session) this.open(this.session.demo, this.session.source, true);
  }

  cut(shot: Shot): void {
    this.stage.rig.cut(shot);
  }

  stepBy(steps: 1 | -1): void {
    if (!this.session) return;
    const { step, history } = this.session.simulation;
    this.paused = true;
    if (step + steps > history.last) this.advance(1);
    else this.seek(Math.max(history.first, step + steps));
  }

  seek(step: number): void {
    this.paused = true;
    this.session?.simulation.seek(step);
  }

  /** Takes steps with whatever the player holds. An action that the world refuses pauses it. */
  advance(steps: number): void {
    try {
      for (let taken = 0; this.session && taken < steps; taken++)
        this.#meter.record(this.session.advance(this.#pad.read()));
    } catch (error) {
      this.paused = true;
      showProblem(error);
    }
  }

  /** Lets `seconds` of real time pass. */
  pass(seconds: number): void {
    if (this.session?.isOver && !this.paused) this.restart();
    if (!this.session) return;
    const deadline = performance.now() + STEPPING_SHARE * 1000 * Math.max(seconds, 1 / 30);
    this.#share += seconds * this.session.simulation.rate;
    for (; this.#share > 1 && !this.paused && performance.now() < deadline; this.#share--) this.advance(1);
    this.#share = Math.min(this.#share, 1);
  }

  /** Brings all of the page but the picture up to date. */
  refresh(seconds = 1): void {
    if (!this.session) return;
    const { simulation } = this.session;
    // Debug lines are of the world as it is, so the solids must be too.
    this.session.refresh(this.paused || this.#transport.layers ? 1 : this.#share, seconds);
    this.#transport.refresh(simulation, this.stage.rig.shot);
    this.#meter.refresh(simulation.bodies.length, simulation.world.getProfile().awakeBodies);
  }

  draw(seconds = 1): void {
    if (!this.session) return;
    this.refresh(seconds);
    this.session.scenery.visible = this.#transport.showsSolids;
    this.session.place(this.#transport.layers, seconds);
    this.stage.draw();
  }

  run(): void {
    let before = performance.now();
    const frame = (now: number) => {
      const seconds = Math.max(0, Math.min((now - before) / 1000, LONGEST_FRAME));
      before = now;
      requestAnimationFrame(frame);
      this.pass(seconds);
      this.draw(seconds);
    };
    requestAnimationFrame(frame);
  }
}
