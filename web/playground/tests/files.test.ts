// The user's own files: dropped on the page, or shown by `keel view`.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { asGlb, corners, fallingBall, wedge } from "./documents.ts";
import { addressOf, expect, expectNear, KEEL, nativeHash, SCENES, test } from "./fixtures.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}

const wedgeEdge = (page: Page) =>
  page.evaluate(() => 4 * (playground.session?.simulation.body("wedge").getMass().center.x ?? 0));

test("dropped files run, and their names and errors appear as text", async ({ player, page }) => {
  await player.open("forces");
  await drop(page, { "level.glb": readFileSync(`${SCENES}level.glb`) });
  await expect(page.locator("#title")).toHaveText("level.glb");
  await player.advance(120);
  expect(await player.hash()).toBe(nativeHash(`${SCENES}level.glb`, 120));
  await player.expectPicture();

  await drop(page, { "bad.json": JSON.stringify({ keel: 1, bodies: [{ [MARKUP]: 1 }] }) });
  await expect(page.getByRole("alert")).toContainText(MARKUP);
  await drop(page, { "wedge.gltf": wedge("data/my%20corners.bin") });
  await expect(page.getByRole("alert")).toContainText("data/my corners.bin: cannot read");
  expect(await player.step()).toBe(120);

  await drop(page, { "my corners.bin": corners(2), "wedge.glb": asGlb(wedge("data/my%20corners.bin")) });
  await expect(page.locator("#title")).toHaveText("wedge.glb");
  expectNear(await wedgeEdge(page), 2, 1e-5);

  const buffer = Buffer.from(fallingBall(MARKUP, 10));
  await page.locator("#open").setInputFiles({ name: `${MARKUP}.json`, mimeType: "application/json", buffer });
  await expect(page.locator("#title")).toHaveText(`${MARKUP}.json`);
  await expect(page.getByRole("combobox", { name: "Follow" })).toContainText(MARKUP);
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(page.locator("img")).toHaveCount(1); // the logo
  await player.advance(60);
  expectNear((await player.state(MARKUP)).velocity.y, -9.81, 1e-3);

  const runaway = { name: "runaway", position: [1e13, 0, 0], velocity: [1e6, 0, 0] };
  await drop(page, { "far.json": JSON.stringify({ keel: 1, bodies: [runaway] }) });
  await expect(page.locator("#title")).toHaveText("far.json");
  await player.advance(5);
  await expect(page.getByRole("alert")).toBeVisible();
  expect(await player.step()).toBe(5);

  await drop(page, { "empty.json": '{"keel": 1}' });
  await expect(page.locator("#title")).toHaveText("empty.json");
  await player.advance(1);
  await expect(page.locator("#census")).toHaveText("0 bodies, 0 awake");
});

test.describe("keel view", () => {
  const servers: ChildProcess[] = [];
  test.afterEach(async ({ page }) => {
    await page.close();
    for (const server of servers.splice(0)) server.kill();
  });

  function save(name: string, content: string | Buffer): string {
    const path = test.info().outputPath(name);
    mkdirSync(dirname(path), { recursive: true });
    // As editors do.
    writeFileSync(`${path}~`, content);
    renameSync(`${path}~`, path);
    return path;
  }

  function view(...options: string[]): Promise<URL> {
    const server = spawn(KEEL, ["view", "--no-open", ...options]);
    servers.push(server);
    return addressOf(server);
  }

  test("shows each new version of a scene from where the camera was, and any error in it", async ({ player, page }) => {
    const file = save("scene.json", fallingBall("ball", 10));
    await player.visit(await view(file));
    const height = async () => (await player.state("ball")).position.y;
    expect(await height()).toBe(10);
    const range = await page.evaluate(() => {
      playground.stage.rig.zoom(3);
      return playground.stage.rig.shot.distance;
    });

    save("scene.json", '{"keel": 1, "bodis": []}');
    await expect(page.getByRole("alert")).toHaveText(
      'scene.json: bodis: unknown key; the nearest known key is "bodies"',
    );
    rmSync(file);
    await expect(page.getByRole("alert")).toContainText("scene.json: cannot read");
    save("scene.json", fallingBall("ball", 20));
    await expect.poll(height).toBe(20);
    await expect(page.getByRole("alert")).toBeHidden();
    expect(await page.evaluate(() => playground.stage.rig.shot.distance)).toBe(range);
  });

  test("waits for a file that is bad from the start to be mended", async ({ player, page }) => {
    await player.visit(await view(save("my levels/scene #1.json", '{"keel": 1,')));
    await expect(page.getByRole("alert")).toContainText("scene #1.json:1:");
    await expect(page.locator("#title")).toHaveText("No scene");
    save("my levels/scene #1.json", fallingBall("ball", 10));
    await expect(page.locator("#title")).toHaveText("scene #1.json");
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("follows a glTF file's buffers, but not out of its folder unless it is told to", async ({ player, page }) => {
    save("level/data/corners.bin", corners(1));
    const file = save("level/wedge.gltf", wedge("data/corners.bin"));
    await player.visit(await view(file));
    expectNear(await wedgeEdge(page), 1, 1e-5);
    save("level/data/corners.bin", corners(3));
    await expect.poll(() => wedgeEdge(page)).toBeCloseTo(3);

    const outside = save("outside.bin", corners(5));
    symlinkSync(outside, test.info().outputPath("level/link.bin"));
    for (const uri of ["link.bin", "%2e%2e/outside.bin", outside, "../outside.bin"]) {
      save("level/wedge.gltf", wedge(uri));
      await expect(page.getByRole("alert")).toContainText(`"${uri}" leads outside`);
    }
    await player.visit(await view(file, "--any-path"));
    expectNear(await wedgeEdge(page), 5, 1e-5);
  });

  test("serves on the loopback, and nothing but the site and the scene", async () => {
    const neighbour = save("notes.txt", "private");
    const file = save("scene.json", fallingBall("ball", 1));
    const { hostname, port } = await view(file);
    expect(hostname).toBe("127.0.0.1");
    const sockets = readFileSync("/proc/net/tcp", "utf8");
    expect(sockets).toContain(`0100007F:${Number(port).toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`);

    const statusOf = (path: string, host = `localhost:${port}`) =>
      new Promise((resolve, reject) => {
        get({ hostname, port, path, headers: { host } }, (response) => {
          resolve(response.destroy().statusCode);
        }).on("error", reject);
      });
    for (const path of ["/", "/scene"]) expect(await statusOf(path), path).toBe(200);
    for (const path of ["/notes.txt", neighbour, "/scene/../notes.txt", "/assets/../view.mjs", "/view.mjs", "/%"])
      expect(await statusOf(path), path).toBe(404);
    expect(await statusOf("/scene", "localhost.example")).toBe(403);

    const second = spawnSync(KEEL, ["view", file, "--no-open", "--port", port], { encoding: "utf8" });
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining("address already in use")]);
  });
});
