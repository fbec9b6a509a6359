import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import { type Body, createWorld, type Settings, type Vec3, type World, type WorldDef } from "keel-physics";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const UNIT = vec(1, 1, 1);
export const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

export function near(actual: number | undefined, expected: number, tolerance = 1e-5): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${String(actual)} is not ${String(expected)}`);
}

export function folderFor(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "keel-"));
  test.after(() => {
    rmSync(folder, { recursive: true });
  });
  return folder;
}

export function worldFor(test: TestContext, def?: Settings<WorldDef>): World {
  const world = createWorld(def);
  test.after(() => {
    world.destroy();
  });
  return world;
}

/** Its top is at a height of 0. */
export function addGround(world: World): Body {
  const ground = world.createBody({ type: "static", position: vec(0, -0.5, 0) });
  ground.addBox(vec(400, 1, 400));
  return ground;
}

/** Of 1 m and 1,000 kg. */
export function addCrate(world: World, position: Vec3): Body {
  const crate = world.createBody({ position });
  crate.addBox(UNIT, { reportContacts: true });
  return crate;
}

export function run(world: World, steps: number): void {
  for (let step = 0; step < steps; step++) world.step();
}
