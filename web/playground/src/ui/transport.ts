// The bar at the foot of the page: time, cameras and debug drawing.
import { DrawLayer } from "keel-physics";
import { isForBrowser } from "../input/pad.ts";
import type { Shot } from "../render/rig.ts";
import type { Simulation } from "../simulation.ts";
import { find, make, write } from "./dom.ts";

export interface Player {
  paused: boolean;
  restart(): void;
  stepBy(steps: 1 | -1): void;
  seek(step: number): void;
  cut(shot: Shot): void;
}

export class Transport {
  /** The sum of the layers of debug drawing that are on. */
  layers = 0;
  showsSolids = true;
  readonly #player: Player;
  readonly #pause = find("pause", HTMLButtonElement);
  readonly #timeline = find("timeline", HTMLInputElement);
  readonly #clock = find("clock", HTMLElement);
  readonly #shots = find("shots", HTMLElement);

  constructor(player: Player) {
    this.#player = player;
    const [restart, step] = [find("restart", HTMLElement), find("step", HTMLElement)];
    restart.onclick = () => {
      player.restart();
    };
    step.onclick = () => {
      player.stepBy(1);
    };
    this.#pause.onclick = () => (player.paused = !player.paused);
    this.#timeline.oninput = () => {
      player.seek(this.#timeline.valueAsNumber);
    };
    this.#timeline.onpointerdown = () => (player.paused = true);

    addEventListener("keydown", (event) => {
      if (isForBrowser(event)) return;
      const nextShot =
        this.#shots.querySelector<HTMLElement>("[aria-pressed=true] + *") ?? this.#shots.querySelector("button");
      const buttons: Record<string, HTMLElement | null> = { r: restart, p: this.#pause, ".": step, c: nextShot };
      buttons[event.key.toLowerCase()]?.click();
      if (event.key === ",") player.stepBy(-1);
    });

    this.#addSwitch("Solids", true, (on) => (this.showsSolids = on));
    for (const [name, layer] of Object.entries(DrawLayer))
      if (layer !== DrawLayer.all) this.#addSwitch(name, false, (on) => (this.layers += on ? layer : -layer));
  }

  offer(shots: Shot[]): void {
    this.#shots.replaceChildren(
      ...shots.map((shot) =>
        make(
          "button",
          {
            title: "Camera (C)",
            onclick: () => {
              this.#player.cut(shot);
            },
          },
          shot.name,
        ),
      ),
    );
  }

  refresh({ step, rate, history }: Simulation, shot: Shot): void {
    this.#pause.ariaPressed = String(this.#player.paused);
    Object.assign(this.#timeline, { min: history.first, max: history.last, value: step });
    write(this.#clock, `${(step / rate).toFixed(2)} s`);
    for (const button of this.#shots.children) button.ariaPressed = String(button.textContent === shot.name);
  }

  #addSwitch(name: string, checked: boolean, set: (on: boolean) => void): void {
    const input = make("input", {
      type: "checkbox",
      checked,
      onchange: () => {
        set(input.checked);
      },
    });
    find("overlays", HTMLElement).append(make("label", {}, input, name));
  }
}
