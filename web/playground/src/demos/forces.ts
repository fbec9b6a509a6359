import type { Body, ForceMode } from "keel-physics";
import { paint } from "../render/finish.ts";
import { NOON } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";

const MODES: { mode: ForceMode; name: string; unit: string; lasts: boolean }[] = [
  { mode: "force", name: "force", unit: "N for 1 s", lasts: true },
  { mode: "acceleration", name: "acceleration", unit: "m/s² for 1 s", lasts: true },
  { mode: "impulse", name: "impulse", unit: "N·s at once", lasts: false },
  { mode: "velocityChange", name: "velocity change", unit: "m/s at once", lasts: false },
];
const SCENE_STRENGTH = 6;
const AT_REST = { x: 0, y: 0, z: 0 };

const laneOf = (name: string) => MODES.findIndex((lane) => name.includes(lane.name));

export const forces: Showcase = {
  id: "forces",
  tab: "Force modes",
  file: "force-lanes.json",
  title: "Four ways to push",
  blurb: "The same number pushes a light puck and a heavy one in each mode. Two modes heed mass, and two ignore it.",
  weather: NOON,
  seconds: 7,
  rules: [
    [/^ground/, { color: 0x3d4a60, pattern: "grid", gloss: 0 }],
    [/lane$/, { color: 0xdfe9f2, pattern: "grid", gloss: 0.1 }],
    [
      /^/,
      ({ name }) => ({
        color: paint(laneOf(name)),
        pattern: name.endsWith("buffer") ? "stripes" : "band",
        gloss: 0.65,
      }),
    ],
  ],
  start({ simulation, scenery, panel, labels }) {
    const strength = () => Number(simulation.notes["strength"] ?? SCENE_STRENGTH);
    const pucksOf = (name: string): Body[] => ["light", "heavy"].map((weight) => simulation.body(`${weight} ${name}`));
    const pucks = MODES.flatMap((lane) =>
      pucksOf(lane.name).map((body) => ({ ...lane, body, start: body.getState() })),
    );

    for (const { name, unit } of MODES) {
      const lane = scenery.poseOf(simulation.body(`${name} lane`));
      labels.add(
        () => `${name}\n${strength()} ${unit}`,
        () => lane.point([-0.6, 0, -3.6]),
      );
    }
    for (const { body } of pucks) {
      const text = () => `${body.getMass().mass} kg, ${Math.abs(body.getState().velocity.z).toFixed(1)} m/s`;
      labels.add(text, () => scenery.poseOf(body).point([-0.5, 0.2, 2.5]));
    }

    const launch = () => {
      Object.assign(simulation.notes, { scripted: false, pushedAt: simulation.step });
      for (const { body, start } of pucks) {
        body.teleport(start.position, start.rotation);
        body.setVelocity(AT_REST);
        body.setAngularVelocity(AT_REST);
      }
    };
    const relaunchAfter = (change: (value: number) => void) => (value: number) => {
      simulation.edit(() => {
        change(value);
        launch();
      });
    };
    const heavy = pucks.filter((_, index) => index % 2).map(({ body }) => body);
    panel.slider({
      label: "Strength",
      range: [1, 12, 0.5],
      get: strength,
      set: relaunchAfter((value) => (simulation.notes["strength"] = value)),
    });
    panel.slider({
      label: "Heavy puck",
      range: [1, 10, 0.5],
      unit: "kg",
      get: () => heavy[0]?.getMass().mass ?? 0,
      set: relaunchAfter((mass) => {
        for (const body of heavy) body.setMass(mass);
      }),
    });
    panel.button("Push again", () => {
      simulation.edit(launch);
    });

    return {
      shots: [{ name: "Orbit", target: [1, 0, 4.5], distance: 29, yaw: -90, pitch: 50 }],
      beforeStep() {
        const since = simulation.step - Number(simulation.notes["pushedAt"] ?? -Infinity);
        for (const { body, mode, lasts } of pucks)
          if (since < (lasts ? simulation.rate : 1)) body.addForce({ x: 0, y: 0, z: strength() }, mode);
      },
    };
  },
};
