import type { Body, FrameInertia } from "keel-physics";
import { Quaternion, Vector3 } from "three";
import { type Pose, type Triple } from "../render/axes.ts";
import { Dust } from "../render/dust.ts";
import type { Finish } from "../render/finish.ts";
import { Flame } from "../render/flame.ts";
import { FORMS, type Part, placed } from "../render/parts.ts";
import { ORBIT } from "../render/sky.ts";
import type { Slider } from "../ui/panel.ts";
import type { Context, Pilot, Showcase } from "./demo.ts";
import { EVERYDAY } from "./rules.ts";

const THRUST = 8; // m/s^2
const BOOST = 30;
const TURN_RATE = 0.6; // rad/s
const TURN_RESPONSE = 2.5; // 1/s

const FIELDS: [keyof FrameInertia, Omit<Slider, "get" | "set">][] = [
  ["scale", { label: "Scale", range: [0, 2, 0.01] }],
  ["maxAcceleration", { label: "Max acceleration", range: [0, 40, 0.5], unit: "m/s²" }],
  ["smoothingTicks", { label: "Smoothing", range: [1, 120, 1], unit: "ticks" }],
  ["minAcceleration", { label: "Min acceleration", range: [0, 10, 0.05], unit: "m/s²" }],
];

const WHITE: Finish = { color: 0xe9edf2, pattern: "plates", gloss: 0.55 };
const ORANGE: Finish = { color: 0xff6b2c, pattern: "plates", gloss: 0.55 };
const DARK: Finish = { color: 0x2c3442, gloss: 0.6 };
const LAMP: Finish = { color: 0x58c8ff, glow: 2 };

function trimmings(pose: Pose): Part[] {
  const alongZ: Triple = [Math.PI / 2, 0, 0];
  const part = (form: keyof typeof FORMS, finish: Finish, ...place: Parameters<typeof placed>): Part => ({
    form: FORMS[form],
    finish,
    pose,
    local: placed(...place),
  });
  return [1, -1].flatMap((side) => [
    part("sphere", ORANGE, [8 * side, 0, -4], [2.96, 2.96, 5]),
    part("cylinder", DARK, [8 * side, 0, -11.9], [3.2, 1.4, 3.2], alongZ),
    part("cylinder", DARK, [8 * side, 0, -4.6], [3.1, 0.5, 3.1], alongZ),
    part("cylinder", LAMP, [8 * side, 0, -12.6], [2.4, 0.1, 2.4], alongZ),
    part("box", LAMP, [5.58 * side, 0.25, 0], [0.06, 0.08, 19.6]),
    part("box", LAMP, [6.02 * side, 0.5, 3], [0.06, 0.1, 13]),
    part("box", LAMP, [3 * side, 0.3, -11.62], [4, 0.16, 0.06]),
    part("box", { color: 0xffc02e, pattern: "stripes" }, [5.8 * side, 1.22, 0], [0.46, 0.08, 20]),
    part("box", { color: 0xffc02e, pattern: "stripes" }, [0, 0, 9.5 * side], [11.2, 0.02, 0.6]),
    part("sphere", { color: side > 0 ? 0xff3030 : 0x30ff70, glow: 3 }, [13.5 * side, -0.7, -11.8], [0.4, 0.4, 0.4]),
  ]);
}

function pilotOf(ship: Body): Pilot {
  return {
    keys: { "W S": "thrust", "A D": "turn", "Q E": "slide", Space: "boost" },
    action: "Boost",
    endsScript: true,
    steer:
      ({ forward, right, sideways, action }) =>
      () => {
        const { rotation, angularVelocity } = ship.getState();
        const spin = new Vector3().copy(angularVelocity).applyQuaternion(new Quaternion().copy(rotation).invert());
        ship.addRelativeForce({ x: -THRUST * sideways, y: 0, z: action ? BOOST : THRUST * forward }, "acceleration");
        ship.addRelativeTorque(
          new Vector3(0, -TURN_RATE * right, 0).sub(spin).multiplyScalar(TURN_RESPONSE),
          "acceleration",
        );
      },
  };
}

/** Returns a call that lights each thruster by how much the ship is accelerating away from it. */
function addFlames({ scenery }: Context, pose: Pose): (acceleration: Vector3, seconds: number) => void {
  const nozzles = [1, -1].flatMap((side): [Triple, Triple, number, number][] => [
    [[8 * side, 0, -12.6], [0, 0, -1], 1.15, 0.14],
    [[6 * side, 0, 8.5], [side, 0, 0], 0.35, 0],
    [[9.4 * side, 0, -7], [side, 0, 0], 0.35, 0],
    [[4.4 * side, -0.4, 13], [0, 0, 1], 0.5, 0],
  ]);
  const thrusters = nozzles.map(([at, way, radius, idle]) => ({
    flame: new Flame(at, way, radius),
    way,
    idle,
    power: 0,
  }));
  scenery.add(...thrusters.map(({ flame }) => flame));
  return (acceleration, seconds) => {
    for (const thruster of thrusters) {
      const wanted = Math.max(thruster.idle, -acceleration.dot(new Vector3(...thruster.way)) / THRUST);
      thruster.power += (Math.sqrt(wanted) - thruster.power) * (1 - Math.exp(-12 * seconds));
      thruster.flame.update(pose, thruster.power, scenery.time);
    }
  };
}

export const ship: Showcase = {
  id: "ship",
  tab: "Cargo ship",
  file: "freighter.json",
  title: "Fly, and mind the cargo",
  blurb: "The deck is a space of its own. You choose how much of the ship's motion its cargo feels.",
  weather: ORBIT,
  seconds: 22,
  rules: [
    [/^deck/, { color: 0x5a6678, pattern: "plates", gloss: 0.45 }],
    [/^bridge/, { color: 0x123a5e, gloss: 0.88 }],
    [/^belly/, DARK],
    [/fin$/, ORANGE],
    [/^(bow|stern|port|starboard)/, WHITE],
    [/^ice/, { color: 0xa8e6ff, gloss: 0.85, glow: 0.15 }],
    ...EVERYDAY,
  ],
  start(context) {
    const { simulation, scenery, panel, rig } = context;
    const body = simulation.body("ship");
    const hold = body.getCarriedFrame();
    if (!hold) throw new Error("the ship has no frame");
    for (const [field, slider] of FIELDS)
      panel.slider({
        ...slider,
        get: () => hold.getDef().inertia[field],
        set(value) {
          simulation.edit(() => {
            const def = hold.getDef();
            hold.setDef({ ...def, inertia: { ...def.inertia, [field]: value } });
          });
        },
      });
    panel.readout("Speed", () => `${new Vector3().copy(body.getState().velocity).length().toFixed(0)} m/s`);

    const subject = scenery.poseOf(body);
    const burn = addFlames(context, subject);
    const dust = new Dust();
    scenery.add(dust);
    scenery.addParts(trimmings(subject));
    return {
      shots: [
        { name: "Follow", subject, turns: "heading", target: [0, -1, 0], distance: 38, yaw: 52, pitch: 27 },
        { name: "Deck", subject, turns: "wholly", target: [0, 0, -1], distance: 12.5, yaw: 188, pitch: 26 },
        { name: "Orbit", subject, target: [0, 0, 0], distance: 48, yaw: 125, pitch: 22 },
      ],
      pilot: pilotOf(body),
      update(seconds) {
        burn(new Vector3().copy(hold.getMotion().acceleration), seconds);
        dust.update(rig.target, body.getState().velocity);
      },
    };
  },
};
