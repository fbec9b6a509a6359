// Starts the built site, and works the page as a player would. Time passes only when a test says so.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import type { Vec3 } from "keel-physics";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const KEEL = `${ROOT}build/bin/keel`;
export const SCENES = `${ROOT}examples/scenes/`;

export const lengthOf = ({ x, y, z }: Vec3) => Math.hypot(x, y, z);
export const distance = (a: Vec3, b: Vec3) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function expectNear(actual: number, expected: number, tolerance: number): void {
  expect(Math.abs(actual - expected), `${actual} is to be ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** The hash that the native build reaches. */
export function nativeHash(file: string, steps: number): string {
  const summary = execFileSync(KEEL, ["run", file, "--steps", `${steps}`], { encoding: "utf8" });
  return /hash is (\w+)/.exec(summary)?.[1] ?? summary;
}

export async function addressOf(server: ChildProcess): Promise<URL> {
  if (!server.stdout) throw new Error("the server has no output");
  const [said] = (await Promise.race([once(server.stdout, "data"), once(server, "exit")])) as unknown[];
  return new URL(/http\S+/.exec(String(said))?.[0] ?? `the server said ${String(said)}`);
}

export class Player {
  constructor(
    readonly page: Page,
    readonly site: URL,
  ) {}

  async visit(address: URL): Promise<void> {
    await this.page.goto(new URL(`?manual${address.hash}`, address).href);
    await this.page.locator("#shots button, #problem:visible").first().waitFor({ state: "attached" });
    await this.advance(0);
  }

  async open(id: string): Promise<void> {
    await this.visit(new URL(`#${id}`, this.site));
    await expect(this.page.locator("#problem")).toBeHidden();
  }

  async advance(steps: number): Promise<void> {
    await this.page.evaluate((count) => {
      playground.advance(count);
      playground.refresh();
    }, steps);
  }

  async hold(key: string, steps: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.advance(steps);
    await this.page.keyboard.up(key);
  }

  async slide(label: string, value: number): Promise<void> {
    await this.page.getByRole("slider", { name: label, exact: true }).fill(`${value}`);
    await this.advance(0);
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.advance(0);
  }

  /** In the body's own space. */
  state(name: string) {
    return this.page.evaluate((body) => {
      const found = playground.session?.simulation.body(body);
      if (!found) throw new Error("no scene is open");
      return { ...found.getState(), isInFrame: found.getFrame() !== null, inertia: found.getAppliedInertia() };
    }, name);
  }

  step(): Promise<number | undefined> {
    return this.page.evaluate(() => playground.session?.simulation.step);
  }

  hash(): Promise<string | undefined> {
    return this.page.evaluate(() => playground.session?.simulation.world.hash().toString(16).padStart(16, "0"));
  }

  /** Where on the page a body's origin is. */
  pixelOf(name: string): Promise<[number, number]> {
    return this.page.evaluate((body): [number, number] => {
      const { session, stage } = playground;
      if (!session) throw new Error("no scene is open");
      const { x, y } = session.scenery
        .poseOf(session.simulation.body(body))
        .position.clone()
        .sub(stage.origin)
        .project(stage.rig.camera);
      return [(innerWidth * (1 + x)) / 2, (innerHeight * (1 - y)) / 2];
    }, name);
  }

  /** Draws a picture, and returns its pixels at a small size. */
  look(): Promise<number[]> {
    return this.page.evaluate(() => {
      playground.draw();
      const pen = new OffscreenCanvas(64, 36).getContext("2d", { willReadFrequently: true });
      pen?.drawImage(playground.stage.canvas, 0, 0, 64, 36);
      return [...new Uint32Array(pen?.getImageData(0, 0, 64, 36).data.buffer ?? new ArrayBuffer(0))];
    });
  }

  async expectPicture(): Promise<void> {
    expect(new Set(await this.look()).size, "colours in the picture").toBeGreaterThan(100);
  }
}

export const test = base.extend<{ player: Player }, { site: URL }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern
    async ({}, use) => {
      const server = spawn(process.execPath, [`${ROOT}build/share/keel/playground/view.mjs`]);
      await use(await addressOf(server));
      server.kill();
    },
    { scope: "worker" },
  ],
  player: async ({ page, site }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => {
      // Software rendering remarks on its own slowness. Any other warning counts.
      const isFault = ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall");
      if (isFault) errors.push(message.text());
    });
    await use(new Player(page, site));
    expect(errors).toEqual([]);
  },
});

export { expect };
