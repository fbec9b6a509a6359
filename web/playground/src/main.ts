import { init } from "keel-physics";
import { Library } from "./library.ts";
import { Playground } from "./playground.ts";
import { find } from "./ui/dom.ts";
import { showProblem } from "./ui/problem.ts";

declare global {
  /** For the browser's console, and for the tests. */
  var playground: Playground;
}

addEventListener("error", ({ message }) => {
  showProblem(message);
});
find("panel", HTMLDetailsElement).open = innerWidth > 700;

try {
  await init();
  globalThis.playground = new Playground();
  new Library(playground);
  // With ?manual, time passes and pictures are drawn only when a script asks.
  if (!new URLSearchParams(location.search).has("manual")) playground.run();
} catch (error) {
  showProblem(`The playground needs WebGL 2, and WebAssembly with SIMD.\n${String(error)}`);
}
