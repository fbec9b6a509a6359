// Turns the mouse and fingers on the view into grabbing, orbiting, panning and zooming.
import { Vector2 } from "three";

/** Points run from -1 to 1 across the view, with Y up. Movements are in heights of the view. */
export interface Gestures {
  /** Returns whether there was something to take hold of. */
  grab(point: Vector2): boolean;
  drag(point: Vector2): void;
  release(): void;
  orbit(movement: Vector2): void;
  pan(movement: Vector2): void;
  zoom(factor: number): void;
}

export function watchGestures(view: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Vector2>();
  let mode: "drag" | "orbit" | "pan" = "orbit";

  const pixelOf = (event: PointerEvent) => new Vector2(event.clientX, event.clientY);
  const pointOf = ({ x, y }: Vector2) => new Vector2((2 * x) / view.clientWidth - 1, 1 - (2 * y) / view.clientHeight);

  view.addEventListener("pointerdown", (event) => {
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    gestures.release();
    if (pointers.size > 1 || event.button !== 0 || event.shiftKey) mode = "pan";
    else mode = gestures.grab(pointOf(pixelOf(event))) ? "drag" : "orbit";
  });

  view.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = pixelOf(event);
    const other = [...pointers.values()].find((pixel) => pixel !== before);
    pointers.set(event.pointerId, now);
    if (other) gestures.zoom((before.distanceTo(other) + 1) / (now.distanceTo(other) + 1));
    if (mode === "drag") gestures.drag(pointOf(now));
    else gestures[mode](new Vector2().subVectors(now, before).divideScalar(view.clientHeight * pointers.size));
  });

  view.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    gestures.release();
  });

  view.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      gestures.zoom(Math.exp(event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 0.001 : 0.03)));
    },
    { passive: false },
  );
  view.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}
