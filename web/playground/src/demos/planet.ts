import { Vector3 } from "three";
import { X } from "../render/axes.ts";
import { ORBIT } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";
import { walker } from "./pilots.ts";
import { EVERYDAY } from "./rules.ts";

const STROLL = 3; // m/s

export const planet: Showcase = {
  id: "planet",
  tab: "Small planet",
  file: "garden-planet.json",
  title: "Walk round a planet",
  blurb:
    "Gravity points at the centre and fades with distance. The ring is in a true orbit: throw something up to join it.",
  weather: {
    ...ORBIT,
    zenith: 0x121a44,
    toSun: [0.6, 0.65, -0.35],
    sunTurns: true,
    space: { toPlanet: [-0.7, -0.1, 0.8], planetSize: 0.13 },
  },
  rules: [
    [/^globe/, { color: 0x62b040, pattern: "grass", gloss: 0 }],
    [/^moonlet/, ({ index }) => ({ color: index % 3 ? 0xd8c4a8 : 0xb0805c, gloss: 0.1 })],
    ...EVERYDAY,
  ],
  start(context) {
    const { simulation, scenery, panel } = context;
    const body = simulation.body("walker");
    const zone = simulation.instance.zone(0);
    if (!zone) throw new Error("the planet has no gravity");
    panel.slider({
      label: "Gravity",
      range: [1, 20, 0.1],
      unit: "m/s²",
      get: () => zone.getDef().strength,
      set(strength) {
        simulation.edit(() => {
          zone.setDef({ ...zone.getDef(), strength });
        });
      },
    });
    return {
      shots: [
        {
          name: "Follow",
          subject: scenery.poseOf(body),
          turns: "up",
          target: [0, -1.5, 0],
          distance: 24,
          yaw: 16,
          pitch: 38,
          shadowReach: 0.8,
        },
        { name: "Orbit", target: [0, 0, 0], distance: 46, yaw: 40, pitch: 32, shadowReach: 0.5 },
      ],
      pilot: walker(context, body),
      beforeStep() {
        if (simulation.notes.piloted) return;
        const { position } = body.getState();
        const velocity = new Vector3()
          .crossVectors(X, position)
          .setLength(STROLL)
          .setX(-position.x)
          .clampLength(0, STROLL);
        body.character.walk(velocity);
        body.character.face(velocity);
      },
    };
  },
};
