// The looks of things that several demos have.
import type { Rule } from "../render/dress.ts";
import { paint } from "../render/finish.ts";
import { FORMS } from "../render/parts.ts";

function pick(colors: number[], index: number): number {
  return colors[index % colors.length] ?? 0;
}

export const EVERYDAY: Rule[] = [
  [/crate/, ({ index }) => ({ color: pick([0xe0a257, 0xd48f45, 0xe8b56e], index), pattern: "crate", gloss: 0.2 })],
  [/drum/, ({ index }) => ({ color: pick([0xe8452f, 0x2f86eb, 0xffb62e], index), pattern: "band", gloss: 0.6 })],
  [/ball/, ({ index }) => ({ color: paint(index % 5), pattern: "band", gloss: 0.7 })],
  [
    /container/,
    ({ index, place }) => ({ color: pick([0xd9482b, 0x1f8fb8, 0xe8a020, 0x2a9d78], index + place), pattern: "ribs" }),
  ],
  [
    /^house/,
    ({ place }) => ({
      color: pick([0xf6ead2, 0xf2c879, 0xe9967a, 0xa9cfe0, 0xf4f1ea], place),
      pattern: "windows",
      gloss: 0.1,
    }),
  ],
  [/^roof/, ({ place }) => ({ color: pick([0xc8502f, 0xa8402c, 0x4a5a70], place), pattern: "planks", gloss: 0.2 })],
  [/^trunk/, { color: 0x6e4526 }],
  [
    /^crown/,
    ({ place }) => ({
      color: pick([0x3f9c3a, 0x7cbd38, 0x2a7f48, 0xf29ab4, 0x5aab34, 0xf0a030, 0x3f9c3a], place),
      form: FORMS.lump,
      gloss: 0.1,
    }),
  ],
  [/rock|stone|boulder/, { color: 0x9a9289, pattern: "stone", gloss: 0.1 }],
];
