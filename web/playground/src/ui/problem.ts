// Errors, shown in the page.
import { find, write } from "./dom.ts";

const element = find("problem", HTMLElement);

export function showProblem(error: unknown): void {
  write(element, error instanceof Error ? error.message : String(error));
  element.hidden = false;
}

export function clearProblem(): void {
  element.hidden = true;
}
