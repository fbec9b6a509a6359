// Each demo runs, answers its controls as mechanics says that it should, and draws a picture.
import { distance, expect, expectNear, lengthOf, nativeHash, SCENES, test } from "./fixtures.ts";

const G = 9.81;

test("the ship's cargo slides under thrust, by as much as each slider allows", async ({ player }) => {
  await player.open("ship");
  await player.hold("w", 60);
  expectNear((await player.state("ship")).velocity.z, 200 + 8, 0.01);
  // Friction with the deck is the geometric mean of 0.01 and 0.6.
  const before = await player.state("ice 33");
  await player.hold("w", 6);
  expectNear(((await player.state("ice 33")).velocity.z - before.velocity.z) * 10, Math.sqrt(0.006) * G - 8, 0.05);
  await player.expectPicture();

  const feltAfter = async (label: string, value: number, steps: number) => {
    await player.press("Restart");
    await player.slide(label, value);
    await player.hold("w", steps);
    return -(await player.state("ice 33")).inertia.z;
  };
  expectNear(await feltAfter("Scale", 0.5, 40), 4, 0.01);
  expectNear(await feltAfter("Max acceleration", 3, 40), 3, 0.01);
  expectNear(await feltAfter("Min acceleration", 9, 40), 0, 0);
  // Cargo feels the thrust a step late, and then closes 2 / 60 of the gap at each.
  expectNear(await feltAfter("Smoothing", 59, 21), 8 * (1 - (1 - 2 / 60) ** 20), 0.01);

  await player.press("Restart");
  await player.hold("e", 30);
  await player.hold("Space", 30);
  const { velocity } = await player.state("ship");
  expectNear(distance(velocity, { x: -4, y: 0, z: 215 }), 0, 0.01);
  await player.hold("a", 180);
  expectNear((await player.state("ship")).angularVelocity.y, 0.6, 0.01);
});

test("two force modes heed mass, and two do not", async ({ player, page }) => {
  const expectSpeeds = async (strength: number, mass: number) => {
    const heavy = {
      force: strength / mass,
      acceleration: strength,
      impulse: strength / mass,
      "velocity change": strength,
    };
    for (const [mode, speed] of Object.entries(heavy)) {
      expectNear((await player.state(`light ${mode}`)).velocity.z, strength, 0.01);
      expectNear((await player.state(`heavy ${mode}`)).velocity.z, speed, 0.01);
    }
  };
  await player.open("forces");
  await player.advance(110);
  await expectSpeeds(6, 3);
  await expect(page.getByText("3 kg, 2.0 m/s")).toHaveCount(2);
  await player.expectPicture();

  await player.slide("Strength", 10);
  await player.slide("Heavy puck", 5);
  await player.advance(70);
  await expectSpeeds(10, 5);
  await player.press("Push again");
  await player.advance(30);
  expectNear((await player.state("light force")).velocity.z, 5, 0.01);
});

test("in the harbour things ride the waves, and the launch answers its helm", async ({ player, page }) => {
  await player.open("harbour");
  await player.advance(240);
  expect(await player.hash()).toBe(nativeHash(`${SCENES}port.json`, 240));
  await player.expectPicture();

  const heave = async () => {
    const heights = [];
    for (let sample = 0; sample < 8; sample++) {
      await player.advance(30);
      heights.push((await player.state("buoy 2")).position.y);
    }
    return Math.max(...heights) - Math.min(...heights);
  };
  expect(await heave()).toBeGreaterThan(0.36); // half the height of the longest wave

  await player.press("Restart");
  await player.slide("Wave height", 0);
  await player.hold("Space", 360);
  expect(await heave()).toBeLessThan(0.02);
  // By Archimedes, a float of radius 0.7 m that carries 600 kg; its origin is 0.45 m above its bottom.
  expectNear((await player.state("buoy 2")).position.y, 0.45 - 600 / (1025 * Math.PI * 0.7 ** 2), 0.01);

  const moored = await player.state("launch");
  await page.keyboard.down("w");
  await player.advance(120);
  expect((await player.state("launch")).position.z).toBeGreaterThan(moored.position.z + 3);
  await player.hold("d", 60);
  expect((await player.state("launch")).angularVelocity.y).toBeLessThan(-0.1);
});

test("the truck's tyres flatten as they are let down, and it climbs the stones", async ({ player, page }) => {
  const frontTire = () =>
    page.evaluate(() => {
      const wheels = playground.session?.simulation.body("truck").vehicle.getWheels() ?? [];
      return { deflection: wheels[0]?.deflection ?? 0, loads: wheels.reduce((sum, wheel) => sum + wheel.load, 0) };
    });
  /** How far the mesh that is drawn reaches below its hub. */
  const drawnDepth = async () => {
    await player.expectPicture();
    return page.evaluate(() => {
      const tire = playground.session?.scenery.getObjectByName("tire") as import("three").Mesh;
      const [points, point] = [tire.geometry.getAttribute("position"), tire.position.clone()];
      const depthOf = (_: unknown, index: number) =>
        -point.fromBufferAttribute(points, index).applyQuaternion(tire.quaternion).y;
      return Math.max(...Array.from({ length: points.count }, depthOf));
    });
  };

  await player.open("truck");
  await player.press("Tyre");
  const deflections = [];
  for (const pressure of [240, 40]) {
    await player.slide("Tyre pressure", pressure);
    await player.hold("Space", 180);
    const { deflection, loads } = await frontTire();
    expectNear(loads, (2400 + 30 + 40) * G, 250);
    expectNear(await drawnDepth(), 0.56 - deflection, 0.01);
    deflections.push(deflection);
  }
  const [hard = 0, soft = 0] = deflections;
  expect(soft).toBeGreaterThan(2 * hard);

  await player.hold("w", 180);
  expect((await player.state("truck")).position.z).toBeGreaterThan(6);
  await player.hold("Space", 180);
  expect(lengthOf((await player.state("truck")).velocity)).toBeLessThan(0.1);
});

test("the walker goes right round the planet, and jumps higher in less gravity", async ({ player }) => {
  await player.open("planet");
  const orbit = lengthOf((await player.state("moonlet 0")).position);
  await player.advance(660);
  const { position } = await player.state("walker");
  expect(position.y).toBeLessThan(-9);
  expectNear(lengthOf(position), 10, 0.05);
  await player.expectPicture();

  await player.press("Restart");
  await player.hold("w", 40);
  expectNear(lengthOf((await player.state("walker")).velocity), 5, 0.5);
  await player.advance(30);
  expectNear(lengthOf((await player.state("moonlet 0")).position), orbit, 0.1);

  await player.slide("Gravity", 5);
  await player.hold("Space", 1);
  let highest = 0;
  for (let sample = 0; sample < 16; sample++) {
    await player.advance(10);
    highest = Math.max(highest, lengthOf((await player.state("walker")).position));
  }
  // Its energy is kept, in a field that falls with the square of distance: v^2 / 2 = g R^2 (1 / r0 - 1 / r), for
  // its centre, which is 0.9 m above its feet.
  expectNear(highest + 0.9, 1 / (1 / 10.9 - 6 ** 2 / 2 / (5 * 10 ** 2)), 0.15);
});

test("in the habitat spin gives weight, and what is thrown flies straight through space", async ({ player, page }) => {
  await player.open("habitat");
  await player.advance(1);
  const throughSpace = () =>
    page.evaluate(() => playground.session?.simulation.body("ball 0").getWorldState().velocity);
  const [start, thrown] = [await player.state("ball 0"), await throughSpace()];
  await player.advance(45);
  const [later, flying] = [await player.state("ball 0"), await throughSpace()];
  expect(thrown && flying && distance(thrown, flying)).toBeLessThan(0.3);
  expect(distance(start.velocity, later.velocity)).toBeGreaterThan(8);
  expect(await player.hash()).toBe(nativeHash(`${SCENES}habitat.json`, 46));
  await player.expectPicture();

  const before = await player.state("walker");
  await player.hold("w", 30);
  expect(distance((await player.state("walker")).position, before.position)).toBeGreaterThan(1.5);

  await player.slide("Spin", 3);
  await player.advance(240);
  const weight = ((3 * 2 * Math.PI) / 60) ** 2 * (24 - 0.9); // at the walker's centre
  expectNear(lengthOf((await player.state("walker")).inertia), weight, 0.05);
  await expect(page.getByText("0.24 g")).toBeVisible();
});

test("three thousand bodies fall as they do in the native build, and scatter in a blast", async ({ player, page }) => {
  const survey = () =>
    page.evaluate(() => {
      const states = playground.session?.simulation.bodies.slice(1).map((body) => body.getState()) ?? [];
      const rising = states.filter(({ velocity }) => velocity.y > 5).length;
      return { lowest: Math.min(...states.map(({ position }) => position.y)), rising };
    });
  await player.open("avalanche");
  await player.advance(150);
  expect(await player.hash()).toBe(nativeHash(`${SCENES}avalanche.json`, 150));
  await expect(page.locator("#census")).toContainText("3,002 bodies");
  await player.expectPicture();
  const fallen = await survey();
  expect(fallen.lowest).toBeGreaterThan(0);
  await player.press("Blast");
  await player.advance(2);
  expect((await survey()).rising).toBeGreaterThan(fallen.rising + 500);
});
