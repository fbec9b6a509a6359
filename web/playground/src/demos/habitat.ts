import { ORBIT } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";
import { walker } from "./pilots.ts";
import { EVERYDAY } from "./rules.ts";

const RADIUS = 24; // m, of the ground
const FOUNTAIN_STEPS = 210; // in which the scene throws each ball once, and which the demo repeats
const TURNS_A_MINUTE = 60 / (2 * Math.PI); // in 1 rad/s

export const habitat: Showcase = {
  id: "habitat",
  tab: "Habitat",
  file: "habitat.json",
  title: "Live in a spinning ring",
  blurb: "There is no gravity here, only spin. The fountain throws straight up, and the Coriolis force bends its jet.",
  weather: {
    ...ORBIT,
    fill: 0xdcdce8,
    toSun: [-0.35, 0.75, 0.55],
    sunTurns: true,
    space: { toPlanet: [0.3, -0.4, -0.85], planetSize: 0.5 },
  },
  rules: [
    [/^lawn/, { color: 0x62b040, pattern: "grass", gloss: 0, seamless: true }],
    [/^path/, { color: 0xe2d2b0, pattern: "planks", gloss: 0.1 }],
    [/^wall/, ({ place }) => ({ color: place % 8 === 0 ? 0xff6b2c : 0xe9edf2, gloss: 0.5 })],
    [/^(hub|spoke)/, { color: 0xe9edf2, pattern: "plates", gloss: 0.5 }],
    ...EVERYDAY,
  ],
  start(context) {
    const { simulation, scenery, panel } = context;
    const ring = simulation.body("habitat");
    const body = simulation.body("walker");
    const spin = () => ring.getState().angularVelocity.z;
    panel.slider({
      label: "Spin",
      range: [0, 9, 0.1],
      unit: "rpm",
      get: () => spin() * TURNS_A_MINUTE,
      set(value) {
        simulation.edit(() => {
          ring.setAngularVelocity({ x: 0, y: 0, z: value / TURNS_A_MINUTE });
        });
      },
    });
    panel.readout("Weight at the rim", () => `${((spin() ** 2 * RADIUS) / 9.81).toFixed(2)} g`);
    return {
      shots: [
        {
          name: "Ring",
          subject: scenery.poseOf(ring),
          turns: "wholly",
          target: [1, -12.5, 0],
          distance: 33,
          yaw: 205,
          pitch: 16,
          shadowReach: 1.1,
          fieldOfView: 56,
        },
        {
          name: "Follow",
          subject: scenery.poseOf(body),
          turns: "up",
          target: [0, 3.4, 0],
          distance: 10,
          yaw: -100,
          pitch: 2,
          shadowReach: 4,
          fieldOfView: 66,
        },
        { name: "Orbit", target: [0, 0, 0], distance: 74, yaw: 215, pitch: 18, shadowReach: 0.5 },
      ],
      pilot: walker(context, body),
      beforeStep() {
        if (simulation.step >= FOUNTAIN_STEPS) simulation.instance.act(simulation.step % FOUNTAIN_STEPS);
      },
    };
  },
};
