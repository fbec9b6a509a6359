// Captions that stay over points in the world.
import { type Camera, Vector3 } from "three";
import { find, make, write } from "./dom.ts";

export class Labels {
  readonly #layer = find("labels", HTMLElement);
  readonly #labels: { element: HTMLElement; text: () => string; point: () => Vector3 }[] = [];

  constructor() {
    this.#layer.replaceChildren();
  }

  add(text: () => string, point: () => Vector3): void {
    this.#labels.push({ element: this.#layer.appendChild(make("span")), text, point });
  }

  /** `origin` is the point of the world that is drawn at zero. */
  refresh(camera: Camera, origin: Vector3): void {
    const seen = new Vector3();
    for (const { element, text, point } of this.#labels) {
      seen.subVectors(point(), origin).project(camera);
      element.hidden = Math.abs(seen.z) > 1;
      element.style.left = `${50 + 50 * seen.x}%`;
      element.style.top = `${50 - 50 * seen.y}%`;
      write(element, text());
    }
  }
}
