// The card that says what a demo is, and holds its controls.
import { find, make, write } from "./dom.ts";

export interface Slider {
  label: string;
  range: [low: number, high: number, step: number];
  unit?: string;
  /** The slider shows this at every frame, so it follows a rewind. */
  get(): number;
  set(value: number): void;
}

export class Panel {
  readonly #controls = find("controls", HTMLElement);
  readonly #refreshers: (() => void)[] = [];

  constructor(title: string, blurb: string) {
    write(find("title", HTMLElement), title);
    write(find("blurb", HTMLElement), blurb);
    this.#controls.replaceChildren();
  }

  listKeys(keys: Record<string, string>): void {
    find("keys", HTMLElement).replaceChildren(
      ...Object.entries(keys).flatMap(([key, effect]) => [make("dt", {}, key), make("dd", {}, effect)]),
    );
  }

  slider(slider: Slider): void {
    const [low, high, step] = slider.range;
    const decimals = Math.max(0, Math.ceil(-Math.log10(step)));
    const input = make("input", { type: "range", min: `${low}`, max: `${high}`, step: `${step}` });
    input.ariaLabel = slider.label;
    input.addEventListener("input", () => {
      slider.set(input.valueAsNumber);
    });
    this.readout(slider.label, () => `${slider.get().toFixed(decimals)} ${slider.unit ?? ""}`).append(input);
    this.#refreshers.push(() => (input.valueAsNumber = slider.get()));
  }

  readout(label: string, read: () => string): HTMLElement {
    const output = make("output", { ariaLive: "off" });
    this.#refreshers.push(() => {
      write(output, read());
    });
    return this.#controls.appendChild(make("label", {}, make("span", {}, label), output));
  }

  button(label: string, press: () => void): void {
    this.#controls.append(make("button", { onclick: press }, label));
  }

  menu(label: string, choices: string[], choose: (index: number) => void): void {
    const select = make("select", { ariaLabel: label }, ...choices.map((choice) => make("option", {}, choice)));
    select.addEventListener("change", () => {
      choose(select.selectedIndex);
      select.blur();
    });
    this.#controls.append(make("label", {}, make("span", {}, label), select));
  }

  refresh(): void {
    for (const refresh of this.#refreshers) refresh();
  }
}
