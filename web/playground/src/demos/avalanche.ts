import { Color } from "three";
import { NOON } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";

const BLAST = { center: { x: 0, y: 0, z: 0 }, strength: 30, radius: 32, upwards: 9 };

const RAINBOW = [0x2456d8, 0x12b5c0, 0xffd23e, 0xff7a2c, 0xe8386b, 0x8a4be0].map((hex) => new Color(hex));
const BAND_HEIGHT = 5.5; // m

/** By the height that a body starts at, so the heap shows how they mixed. */
function colorAt(height: number): number {
  const band = Math.floor(height / BAND_HEIGHT);
  const [below, above] = [band, band + 1].map((index) => RAINBOW[index % RAINBOW.length]);
  return below && above
    ? below
        .clone()
        .lerpHSL(above, height / BAND_HEIGHT - band)
        .getHex()
    : 0;
}

export const avalanche: Showcase = {
  id: "avalanche",
  tab: "3,000 bodies",
  file: "avalanche.json",
  title: "Three thousand bodies",
  blurb: "On one thread, in WebAssembly. Drag the timeline back, and every brick goes to exactly where it was.",
  weather: NOON,
  seconds: 20,
  rules: [
    [/^ground/, { color: 0xd2cfc8, pattern: "grid", gloss: 0.05 }],
    [/^wrecker/, { color: 0x222833, gloss: 0.8 }],
    [/^/, ({ pose }) => ({ color: colorAt(pose.position.y), gloss: 0.5 })],
  ],
  start({ simulation, scenery, panel }) {
    panel.button("Blast", () => {
      simulation.edit(() => {
        for (const body of simulation.bodies) body.addExplosion(BLAST, "velocityChange");
      });
    });
    return {
      shots: [
        { name: "Orbit", target: [4, 8, 0], distance: 58, yaw: 16, pitch: 12 },
        {
          name: "Follow",
          subject: scenery.poseOf(simulation.body("wrecker")),
          target: [0, 3, 0],
          distance: 26,
          yaw: -60,
          pitch: 14,
        },
      ],
    };
  },
};
