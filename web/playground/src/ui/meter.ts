// The live plot of step time.
import { find, write } from "./dom.ts";

const STEPS_SHOWN = 200;
// Browsers round their clocks to 0.1 ms or more, so only a mean over many steps says how long a quick one takes.
const STEPS_AVERAGED = 60;

export class Meter {
  readonly #plot = find("plot", HTMLCanvasElement);
  readonly #mean = find("step-time", HTMLElement);
  readonly #census = find("census", HTMLElement);
  #times: number[] = [];

  clear(): void {
    this.#times = [];
  }

  record(milliseconds: number): void {
    if (this.#times.push(milliseconds) > STEPS_SHOWN) this.#times.shift();
  }

  refresh(bodies: number, awake: number): void {
    const recent = this.#times.slice(-STEPS_AVERAGED);
    write(this.#mean, (recent.reduce((sum, time) => sum + time, 0) / (recent.length || 1)).toFixed(2));
    write(
      this.#census,
      `${bodies.toLocaleString("en")} ${bodies === 1 ? "body" : "bodies"}, ${awake.toLocaleString("en")} awake`,
    );

    const pen = this.#plot.getContext("2d");
    if (!pen) return;
    const { width, height } = this.#plot;
    // The rare slow step goes off the top, and does not flatten all the others.
    const usual = this.#times.toSorted((a, b) => a - b)[Math.floor(0.9 * this.#times.length)] ?? 0;
    const top = 2 ** Math.ceil(Math.log2(Math.max(0.25, 1.5 * usual)));
    const bar = width / STEPS_SHOWN;
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = "#ffffff14";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#5cc8ff";
    this.#times.forEach((time, index) => {
      pen.fillRect(width - (this.#times.length - index) * bar, height, bar, -Math.max(2, (time / top) * height));
    });
    pen.fillStyle = "#dfe8f3";
    pen.font = "20px Inter, system-ui, sans-serif";
    pen.fillText(`${top} ms`, 8, 24);
  }
}
