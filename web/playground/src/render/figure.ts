// A little astronaut to stand for a character's capsule.
import { Matrix4, Quaternion, Vector3 } from "three";
import { Pose, type Triple, X } from "./axes.ts";
import type { Finish } from "./finish.ts";
import { FORMS, type Part, placed } from "./parts.ts";

const SUIT: Finish = { color: 0xf4f1ea };
const TRIM: Finish = { color: 0xff6b3d };
const VISOR: Finish = { color: 0x10203a, gloss: 0.9 };
const DRAWN_HEIGHT = 1.8; // m
const STRIDE = 2.4; // m, of both legs

type Piece = [form: keyof typeof FORMS, finish: Finish, position: Triple, size: Triple];

const TRUNK: Piece[] = [
  ["sphere", SUIT, [0, 1.02, 0], [0.54, 0.78, 0.42]],
  ["cylinder", TRIM, [0, 0.82, 0], [0.48, 0.09, 0.39]],
  ["sphere", SUIT, [0, 1.54, 0], [0.52, 0.5, 0.52]],
  ["sphere", VISOR, [0, 1.55, 0.1], [0.41, 0.33, 0.38]],
  ["box", TRIM, [0, 1.1, -0.25], [0.38, 0.48, 0.2]],
];
const LEG: Piece[] = [
  ["cylinder", SUIT, [0, -0.3, 0], [0.2, 0.66, 0.2]],
  ["box", TRIM, [0, -0.69, 0.04], [0.2, 0.14, 0.32]],
];
const ARM: Piece[] = [
  ["sphere", SUIT, [0, -0.2, 0], [0.17, 0.56, 0.17]],
  ["sphere", TRIM, [0, -0.48, 0], [0.16, 0.16, 0.16]],
];

export class Figure {
  readonly parts: Part[] = [];
  readonly #body: Pose;
  readonly #scale: number;
  readonly #limbs: { pose: Pose; joint: Vector3; lead: number }[] = [];
  #walked = 0;
  #time = 0;

  constructor(body: Pose, height: number) {
    this.#body = body;
    this.#scale = height / DRAWN_HEIGHT;
    this.#add(body, TRUNK);
    for (const side of [1, -1]) {
      this.#addLimb([0.12 * side, 0.76, 0], side, LEG);
      this.#addLimb([0.32 * side, 1.27, 0], -side, ARM);
    }
  }

  update(speed: number, grounded: boolean, time: number): void {
    this.#walked += speed * (time - this.#time);
    this.#time = time;
    const swing = grounded ? Math.min(0.8, speed / 4) * Math.sin((2 * Math.PI * this.#walked) / STRIDE) : 0.7;
    for (const { pose, joint, lead } of this.#limbs) {
      pose.position.copy(this.#body.point(joint.toArray()));
      pose.rotation.multiplyQuaternions(this.#body.rotation, new Quaternion().setFromAxisAngle(X, lead * swing));
    }
  }

  #addLimb(joint: Triple, lead: number, pieces: Piece[]): void {
    const pose = new Pose();
    this.#limbs.push({ pose, joint: new Vector3(...joint).multiplyScalar(this.#scale), lead });
    this.#add(pose, pieces);
  }

  #add(pose: Pose, pieces: Piece[]): void {
    const scaling = new Matrix4().makeScale(this.#scale, this.#scale, this.#scale);
    for (const [form, finish, position, size] of pieces)
      this.parts.push({ form: FORMS[form], finish, pose, local: placed(position, size).premultiply(scaling) });
  }
}
