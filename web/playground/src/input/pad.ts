// What the player holds: keys, or a stick and a button on a touch screen.
import { MathUtils } from "three";
import { find, write } from "../ui/dom.ts";

/** Each axis is from -1 to 1. */
export interface Intent {
  forward: number;
  right: number;
  /** Q and E, to the right. */
  sideways: number;
  action: boolean;
}

export function isIdle(intent: Intent): boolean {
  return !intent.forward && !intent.right && !intent.sideways && !intent.action;
}

// By their place on the keyboard, so they serve any layout.
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  slideLeft: ["KeyQ"],
  slideRight: ["KeyE"],
  action: ["Space"],
};

/** Whether the key is the browser's: a shortcut, or one that works the control that has the keyboard's focus. */
export function isForBrowser(event: KeyboardEvent): boolean {
  const isOn = (controls: string) => event.target instanceof Element && event.target.matches(controls);
  if (event.code === "Space" && isOn("button, summary, input:not([type=range])")) return true;
  if (event.code.startsWith("Arrow") && isOn("input")) return true;
  return event.ctrlKey || event.metaKey || event.altKey || isOn("select");
}

export class Pad {
  readonly #held = new Set<string>();
  /** Pressed since the last reading, so that a tap between two steps is not lost. */
  readonly #tapped = new Set<string>();
  readonly #stick = find("stick", HTMLElement);
  readonly #button = find("action", HTMLElement);
  #lean = { x: 0, y: 0 };

  constructor() {
    addEventListener("keydown", (event) => {
      if (isForBrowser(event) || !Object.values(KEYS).flat().includes(event.code)) return;
      event.preventDefault();
      this.#press(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
    // A control that was clicked gives the keys back, or Space would press it again.
    addEventListener("click", (event) => {
      const control = document.activeElement;
      if (event.detail && control instanceof HTMLElement && control.tagName !== "SELECT") control.blur();
    });

    this.#button.addEventListener("pointerdown", (event) => {
      this.#button.setPointerCapture(event.pointerId);
      this.#press("Space");
    });
    this.#button.addEventListener("lostpointercapture", () => this.#held.delete("Space"));
    this.#stick.addEventListener("pointerdown", (event) => {
      this.#stick.setPointerCapture(event.pointerId);
      this.#leanToward(event);
    });
    this.#stick.addEventListener("pointermove", (event) => {
      if (this.#stick.hasPointerCapture(event.pointerId)) this.#leanToward(event);
    });
    this.#stick.addEventListener("lostpointercapture", () => {
      this.#leanBy(0, 0);
    });
  }

  /** Chooses the touch controls: the stick if there is something to steer, and a button if it has a name. */
  offer(steers: boolean, action = ""): void {
    this.#stick.hidden = !steers;
    this.#button.hidden = !action;
    write(this.#button, action);
    this.#tapped.clear();
  }

  read(): Intent {
    const down = (codes: string[]) => Number(codes.some((code) => this.#held.has(code) || this.#tapped.has(code)));
    const intent = {
      forward: MathUtils.clamp(down(KEYS.forward) - down(KEYS.back) - this.#lean.y, -1, 1),
      right: MathUtils.clamp(down(KEYS.right) - down(KEYS.left) + this.#lean.x, -1, 1),
      sideways: down(KEYS.slideRight) - down(KEYS.slideLeft),
      action: down(KEYS.action) > 0,
    };
    this.#tapped.clear();
    return intent;
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped.add(code);
  }

  #leanToward(event: PointerEvent): void {
    const { left, top, width } = this.#stick.getBoundingClientRect();
    const share = (offset: number) => MathUtils.clamp((offset - width / 2) / (0.4 * width), -1, 1);
    this.#leanBy(share(event.clientX - left), share(event.clientY - top));
  }

  #leanBy(x: number, y: number): void {
    this.#lean = { x, y };
    this.#stick.querySelector("div")?.style.setProperty("translate", `${70 * x}% ${70 * y}%`);
  }
}
