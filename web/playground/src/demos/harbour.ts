import { Vector3 } from "three";
import type { Pose } from "../render/axes.ts";
import { paint } from "../render/finish.ts";
import { FORMS, type Part, placed } from "../render/parts.ts";
import { EVENING } from "../render/sky.ts";
import type { Showcase } from "./demo.ts";
import { driver } from "./pilots.ts";
import { EVERYDAY } from "./rules.ts";

/** The land behind the town, and islands out to sea. */
function hills(pose: Pose): Part[] {
  const mounds = [
    [125, -70, 150, 60],
    [135, 30, 160, 84],
    [150, 150, 170, 66],
    [-60, 420, 200, 70],
    [-210, 380, 150, 40],
    [-420, -90, 220, 50],
  ] as const;
  return mounds.map(([x, z, width, height]) => ({
    form: FORMS.lump,
    finish: { color: 0x4f7f3a, gloss: 0 },
    pose,
    local: placed([x, -4, z], [width, height, 1.2 * width], [0, x, 0]),
  }));
}

function trimmings(pose: Pose): Part[] {
  return [
    {
      form: FORMS.box,
      finish: { color: 0xc89a62, pattern: "planks" },
      pose,
      local: placed([0, 0.52, -1.2], [1.8, 0.06, 2.4], [-0.03, 0, 0]),
    },
    { form: FORMS.box, finish: { color: 0x1d3550 }, pose, local: placed([0, 1.44, 0], [1.6, 0.09, 1.9]) },
    {
      form: FORMS.box,
      finish: { color: 0x23272e, gloss: 0.7 },
      pose,
      local: placed([0, 0.55, -2.62], [0.45, 0.7, 0.55]),
    },
    { form: FORMS.cylinder, finish: { color: 0xf6f3ec }, pose, local: placed([0, 1.9, -0.3], [0.05, 0.9, 0.05]) },
    { form: FORMS.box, finish: { color: 0xffb62e }, pose, local: placed([0, 2.2, -0.55], [0.02, 0.28, 0.5]) },
  ];
}

export const harbour: Showcase = {
  id: "harbour",
  tab: "Harbour",
  file: "port.json",
  title: "A harbour in a swell",
  blurb: "Every hull floats on the volume that it really displaces, in the very waves that you see.",
  weather: EVENING,
  seconds: 40,
  rules: [
    [/^seabed/, null],
    [/^(quay|mole|footing)/, { color: 0xbdb3a2, pattern: "plates", gloss: 0.1 }],
    [/^(pier|barge deck)/, { color: 0xb98a55, pattern: "planks", gloss: 0.15 }],
    [/^(pile|mast)/, { color: 0x6b4a2c }],
    [/^(red|cap|launch hull)/, { color: 0xe03a28, gloss: 0.65 }],
    [/^lantern/, { color: 0xffe08a, glow: 1.5 }],
    [/^(gallery|barge hull)/, { color: 0x1d3550, gloss: 0.5 }],
    [/cabin/, { color: 0xf6f3ec, pattern: "windows", gloss: 0.6 }],
    [/^(white|yacht)|rail/, { color: 0xf6f3ec, gloss: 0.6 }],
    [/^sail/, ({ index }) => ({ color: index % 2 ? 0xfffaf0 : paint(index), gloss: 0.1, glow: 0.15 })],
    [/^buoy/, { color: 0xffc02e, gloss: 0.6 }],
    ...EVERYDAY,
  ],
  start({ simulation, scenery, panel }) {
    const launch = simulation.body("launch");
    const subject = scenery.poseOf(launch);
    const [entry] = scenery.waters;
    if (!entry) throw new Error("the harbour has no sea");
    const [sea, water] = entry;

    const usual = sea.getDef();
    const height = ({ waves }: typeof usual) => 2 * waves.reduce((sum, wave) => sum + wave.amplitude, 0);
    panel.slider({
      label: "Wave height",
      range: [0, 3.5, 0.1],
      unit: "m",
      get: () => height(sea.getDef()),
      set(value) {
        const waves = usual.waves.map((wave) => ({ ...wave, amplitude: (wave.amplitude * value) / height(usual) }));
        simulation.edit(() => {
          sea.setDef({ ...usual, waves });
        });
      },
    });
    const speed = () => new Vector3().copy(launch.getState().velocity).setY(0).length();
    panel.readout("Speed", () => `${speed().toFixed(1)} m/s`);
    scenery.addParts([...hills(scenery.root), ...trimmings(subject)]);

    return {
      shots: [
        {
          name: "Follow",
          subject,
          turns: "heading",
          target: [0, 2.6, 2],
          distance: 18,
          yaw: -20,
          pitch: 10,
          shadowReach: 4,
        },
        {
          name: "Barge",
          subject: scenery.poseOf(simulation.body("barge")),
          target: [0, 1, 0],
          distance: 24,
          yaw: -48,
          pitch: 22,
          shadowReach: 2,
        },
        { name: "Orbit", target: [4, 0, 14], distance: 62, yaw: -32, pitch: 19 },
      ],
      pilot: driver(launch),
      update() {
        if (speed() > 2) water.stir(subject.point([0, 0, -1.5]), scenery.time);
      },
    };
  },
};
