// The ways to choose a scene: the tabs, the address, a file that is dropped or picked, and the server of `keel view`.
import type { Bundle } from "./bundle.ts";
import type { Demo } from "./demos/demo.ts";
import { DEMOS } from "./demos/index.ts";
import { viewer } from "./demos/viewer.ts";
import type { Playground } from "./playground.ts";
import { EXAMPLES, fetchExample, readFiles, type Source, unbundle } from "./source.ts";
import { find, make, write } from "./ui/dom.ts";
import { showProblem } from "./ui/problem.ts";

const VIEW = "view";

export class Library {
  readonly #playground: Playground;
  readonly #tabs = find("demos", HTMLElement);
  readonly #examples = find("examples", HTMLSelectElement);
  /** Counts the choices, so that a slow one cannot replace a later one. */
  #choices = 0;
  #server: EventSource | undefined;

  constructor(playground: Playground) {
    this.#playground = playground;
    const tab = (id: string, name: string) => make("a", { href: `#${id}` }, name);
    if (location.hash === `#${VIEW}`) this.#tabs.append(tab(VIEW, "Your file"));
    this.#tabs.append(...DEMOS.map(({ id, tab: name }) => tab(id, name)));

    const others = [...EXAMPLES.keys()].filter((name) => !DEMOS.some(({ file }) => file === name));
    this.#examples.append(make("option", { hidden: true }, "More"), ...others.map((name) => make("option", {}, name)));
    this.#examples.addEventListener("change", () => {
      location.hash = this.#examples.value;
      this.#examples.selectedIndex = 0;
      this.#examples.blur();
    });
    addEventListener("hashchange", () => {
      this.#followAddress();
    });
    this.#acceptFiles();
    this.#followAddress();
  }

  #followAddress(): void {
    const id = location.hash.slice(1) || DEMOS[0].id;
    const demo = DEMOS.find((each) => each.id === id);
    this.#leave(id);
    if (id === VIEW) this.#listen();
    else void this.#open(() => fetchExample(demo?.file ?? id), demo);
  }

  #leave(forId?: string): void {
    this.#server?.close();
    for (const tab of this.#tabs.querySelectorAll("a")) tab.ariaCurrent = tab.hash.slice(1) === forId ? "page" : null;
  }

  #listen(): void {
    let shown: Source | undefined;
    this.#server = new EventSource("./scene");
    this.#server.onmessage = ({ data }: MessageEvent<string>) => {
      const keepView = shown !== undefined && shown === this.#playground.session?.source;
      void this.#open(() => unbundle(JSON.parse(data) as Bundle), undefined, keepView).then(
        (source) => (shown = source ?? shown),
      );
    };
    this.#server.onerror = () => {
      showProblem("keel view is not running, so changes to the file will not be shown.");
    };
  }

  #acceptFiles(): void {
    const take = (files: FileList | null | undefined) => {
      const chosen = [...(files ?? [])];
      if (!chosen.length) return;
      history.replaceState(null, "", location.pathname + location.search);
      this.#leave();
      void this.#open(() => readFiles(chosen));
    };
    const picker = find("open", HTMLInputElement);
    picker.addEventListener("change", () => {
      take(picker.files);
      picker.value = ""; // so that the same file can be picked again
    });
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") take(event.dataTransfer?.files);
      });
  }

  /** Returns the source if it is now on the stage. */
  async #open(load: () => Promise<Source>, demo?: Demo, keepView = false): Promise<Source | undefined> {
    const choice = ++this.#choices;
    let source: Source | undefined;
    try {
      source = await load();
      if (choice === this.#choices) this.#playground.open(demo ?? viewer(source.name), source, keepView);
    } catch (error) {
      if (choice === this.#choices) {
        showProblem(error);
        if (!this.#playground.session) write(find("title", HTMLElement), "No scene");
      }
    }
    if (source === this.#playground.session?.source) return source;
    source?.scene.destroy();
    return undefined;
  }
}
