// What every demo has: time, cameras, the hand, overlays, and touch.
import { distance, expect, expectNear, nativeHash, SCENES, test } from "./fixtures.ts";

test("rewinding goes back to the very bits, with all that the player did", async ({ player, page }) => {
  await player.open("ship");
  await player.advance(50);
  await player.hold("a", 17);
  await player.slide("Scale", 1.5);
  await player.hold("w", 6);
  const earlier = await player.hash();
  await player.hold("Space", 40);
  await player.slide("Scale", 0.2);
  const later = await player.hash();

  await player.slide("Rewind", 73);
  expect(await player.hash()).toBe(earlier);
  await expect(page.getByRole("slider", { name: "Scale" })).toHaveValue("1.5");
  await expect(page.getByRole("button", { name: "Pause" })).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press(",");
  expect(await player.step()).toBe(72);
  await player.press("Step");
  expect(await player.hash()).toBe(earlier);
  await player.slide("Rewind", 113);
  expect(await player.hash()).toBe(later);

  // From before the player took over, the scene's own actions go on as if they never had.
  await player.slide("Rewind", 45);
  await player.advance(75);
  expect(await player.hash()).toBe(nativeHash(`${SCENES}freighter.json`, 120));
  await player.slide("Rewind", 119);
  await player.press("Step");
  expect(await player.hash()).toBe(nativeHash(`${SCENES}freighter.json`, 120));
});

test("it runs by itself until it is paused, and plots its steps", async ({ player, page }) => {
  await page.goto(new URL("#forces", player.site).href);
  await expect(page.locator("#clock")).toHaveText(/[1-9]/);
  await page.keyboard.press("p");
  const step = await player.step();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(await player.step()).toBe(step);
  await page.keyboard.press(".");
  expect(await player.step()).toBe((step ?? 0) + 1);

  const newestBar = await page
    .locator("#plot")
    .evaluate((plot: HTMLCanvasElement) => [
      ...(plot.getContext("2d")?.getImageData(plot.width - 1, plot.height - 1, 1, 1).data ?? []),
    ]);
  expect(newestBar).toEqual([0x5c, 0xc8, 0xff, 0xff]);
});

test("a crate is held in a ship at 200 m/s, and thrown overboard", async ({ player, page }) => {
  await player.open("ship");
  await player.hold("q", 1);
  await player.advance(60);
  const resting = await player.state("crate 20");
  const [x, y] = await player.pixelOf("crate 20");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 40);
  await player.advance(90);
  const held = await player.state("crate 20");
  expect(held.position.y).toBeGreaterThan(resting.position.y + 1);
  // It hangs from the point that was grabbed, and is about 25 pixels wide.
  const [heldX, heldY] = await player.pixelOf("crate 20");
  expect(Math.hypot(heldX - x, heldY - (y - 40))).toBeLessThan(25);

  for (let stroke = 1; stroke <= 8; stroke++) {
    await page.mouse.move(x - 14 * stroke, y - 40 - 6 * stroke);
    await player.advance(1);
  }
  await page.mouse.up();
  await player.advance(90);
  expect((await player.state("crate 20")).isInFrame).toBe(false);
});

test("cameras orbit, zoom and follow, and overlays draw", async ({ player, page }) => {
  const camera = () =>
    page.evaluate(() => {
      playground.refresh();
      const { camera, target } = playground.stage.rig;
      return { eye: camera.position.clone(), target: target.clone() };
    });
  await page.goto(new URL("?manual", player.site).href);
  await page.getByRole("combobox", { name: "More examples" }).selectOption("crane.json");
  await expect(page.locator("#title")).toHaveText("crane.json");
  const first = await camera();
  await page.mouse.move(900, 300);
  await page.mouse.down();
  await page.mouse.move(1000, 280);
  await page.mouse.up();
  const turned = await camera();
  expect(distance(turned.eye, first.eye)).toBeGreaterThan(1);
  expectNear(distance(turned.eye, first.target), distance(first.eye, first.target), 1e-6);
  await page.mouse.wheel(0, -500);
  await expect
    .poll(async () => distance((await camera()).eye, first.target))
    .toBeLessThan(0.9 * distance(first.eye, first.target));

  await page.getByRole("combobox", { name: "Follow" }).selectOption("drum");
  await player.advance(200);
  expectNear(distance((await camera()).target, (await player.state("drum")).position), 0, 1e-3);

  await page.getByText("Debug", { exact: true }).click();
  const plain = await player.look();
  for (const name of ["shapes", "joints", "Solids"]) {
    await page.getByRole("checkbox", { name }).click();
    expect(await player.look(), name).not.toEqual(plain);
    await page.getByRole("checkbox", { name }).click();
  }
  expect(await player.look()).toEqual(plain);

  await page.getByRole("link", { name: "Cargo ship" }).click();
  await page.getByRole("button", { name: "Deck" }).click();
  await player.advance(120);
  expect(distance((await camera()).eye, (await player.state("ship")).position)).toBeLessThan(15);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("the stick and the button fly the ship, and two fingers zoom", async ({ player, page }) => {
    await player.open("ship");
    const screen = await page.context().newCDPSession(page);
    const touch = async (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) => {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await page.evaluate(() => new Promise(requestAnimationFrame)); // which is when moves are delivered
    };
    const stick = await page.locator("#stick").boundingBox();
    if (!stick) throw new Error("there is no stick");
    await touch("touchStart", { x: stick.x + stick.width / 2, y: stick.y + 4 });
    await player.advance(30);
    await touch("touchEnd");
    await player.advance(30);
    expectNear((await player.state("ship")).velocity.z, 204, 0.01);
    await page.getByRole("button", { name: "Boost" }).tap();
    await player.advance(10);
    expectNear((await player.state("ship")).velocity.z, 204 + 30 / 60, 0.01);

    const range = () => page.evaluate(() => playground.stage.rig.shot.distance);
    const far = await range();
    await touch("touchStart", { x: 150, y: 200 }, { x: 250, y: 200 });
    await touch("touchMove", { x: 100, y: 200 }, { x: 300, y: 200 });
    await touch("touchEnd");
    expectNear(await range(), far / 2, 0.02 * far);
  });
});
