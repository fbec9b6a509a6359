import type { Pose, Triple } from "../render/axes.ts";
import type { Finish } from "../render/finish.ts";
import { FORMS, type Part, placed } from "../render/parts.ts";
import { EVENING } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";
import { driver } from "./pilots.ts";
import { EVERYDAY } from "./rules.ts";

const PAINT: Finish = { color: 0x14a6c8, gloss: 0.75 };
const DARK: Finish = { color: 0x23272e, gloss: 0.4 };
const CRAWL = 1.8; // m/s

function trimmings(pose: Pose): Part[] {
  const box = (finish: Finish, position: Triple, size: Triple, tilt = 0): Part => ({
    form: FORMS.box,
    finish,
    pose,
    local: placed(position, size, [tilt, 0, 0]),
  });
  const lamp: Finish = { color: 0xfff2c8, glow: 2 };
  return [
    box({ color: 0xf4f1ea, gloss: 0.7 }, [0, 1.37, 0.2], [1.62, 0.08, 1.25]),
    box(DARK, [0, 0.12, 2.36], [2, 0.2, 0.22]),
    box(DARK, [0, 0.12, -2.36], [2, 0.2, 0.18]),
    box({ ...DARK, pattern: "ribs" }, [0, 0.47, 2.3], [1, 0.32, 0.06]),
    box(DARK, [0, 1.47, 0.68], [1.4, 0.13, 0.12]),
    box(lamp, [0, 1.47, 0.745], [1.3, 0.07, 0.02]),
    ...[1, -1].flatMap((side) => [
      box(lamp, [0.7 * side, 0.5, 2.3], [0.28, 0.18, 0.06]),
      box({ color: 0xff2a1a, glow: 1.2 }, [0.78 * side, 0.55, -2.3], [0.16, 0.26, 0.05]),
      box(PAINT, [0.8 * side, 1.04, -0.36], [0.12, 0.64, 0.14]),
      box(PAINT, [0.79 * side, 1.04, 0.98], [0.1, 0.78, 0.1], -0.62),
      box(DARK, [0.98 * side, 0.05, 0], [0.22, 0.06, 1.4]),
      box(DARK, [0, -0.42, 1.55 * side], [1.8, 0.13, 0.13]),
      ...[1.55, -1.55].flatMap((z) => [
        box(DARK, [1.06 * side, 0.46, z], [0.48, 0.06, 0.8]),
        box(DARK, [1.06 * side, 0.31, z + 0.54], [0.48, 0.06, 0.44], 0.75),
        box(DARK, [1.06 * side, 0.31, z - 0.54], [0.48, 0.06, 0.44], -0.75),
        box({ color: 0xffb62e, pattern: "stripes" }, [0.66 * side, -0.2, z], [0.12, 0.44, 0.12]),
      ]),
    ]),
  ];
}

export const truck: Showcase = {
  id: "truck",
  tab: "Truck",
  file: "canyon.json",
  title: "Tyres with air in them",
  blurb: "Let the pressure down, and watch from close by as the tread wraps round each stone.",
  weather: { ...EVENING, toSun: [0.75, 0.62, -0.3], cloudiness: 0.4 },
  seconds: 30,
  rules: [
    [/^desert/, { color: 0xe6b884, pattern: "stone", gloss: 0 }],
    [/^butte/, { color: 0xc2744c, pattern: "stone", gloss: 0 }],
    [/^(chassis|bed floor)/, DARK],
    [/^cab/, { color: 0x0f2238, gloss: 0.9 }],
    [/^(body|bed)/, PAINT],
    [/^log/, { color: 0x7a5230, pattern: "stone" }],
    [/^ramp/, { color: 0xb98a55, pattern: "planks" }],
    [/^cactus/, { color: 0x4c8a48 }],
    ...EVERYDAY,
  ],
  start({ simulation, scenery, panel }) {
    const body = simulation.body("truck");
    const { vehicle } = body;
    const subject = scenery.poseOf(body);
    panel.slider({
      label: "Tyre pressure",
      range: [10, 300, 5],
      unit: "kPa",
      get: () => (vehicle.getWheelDefs()[0]?.tire.pressure ?? 0) / 1000,
      set(value) {
        simulation.edit(() => {
          for (const wheel of vehicle.getWheelDefs().keys()) vehicle.setPressure(wheel, 1000 * value);
        });
      },
    });
    panel.readout("Front tyre pressed in", () => `${(1000 * (vehicle.getWheels()[0]?.deflection ?? 0)).toFixed(0)} mm`);
    panel.readout("Speed", () => `${(3.6 * Math.abs(vehicle.getState().speed)).toFixed(0)} km/h`);
    scenery.addParts(trimmings(subject));
    return {
      shots: [
        { name: "Orbit", subject, target: [0, 0.35, 0.3], distance: 7.2, yaw: 130, pitch: 5, shadowReach: 3 },
        { name: "Tyre", subject, turns: "heading", target: [1.1, -0.62, 1.6], distance: 2.1, yaw: 112, pitch: 7 },
        {
          name: "Follow",
          subject,
          turns: "heading",
          target: [0, 1, 0],
          distance: 10,
          yaw: 0,
          pitch: 11,
          shadowReach: 3,
        },
      ],
      pilot: driver(body),
      beforeStep() {
        if (simulation.notes.piloted) return;
        const shortfall = CRAWL - vehicle.getState().speed;
        const { position, velocity } = body.getState();
        const within = (low: number, value: number) => Math.max(low, Math.min(1, value));
        body.setControls({ throttle: within(0, shortfall), steer: within(-1, -0.5 * (position.x + velocity.x)) });
      },
    };
  },
};
