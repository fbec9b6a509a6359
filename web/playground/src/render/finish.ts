// How surfaces look. All share one program, so changing demos compiles nothing.
import { DoubleSide, MeshStandardMaterial } from "three";
import patterns from "./finish.glsl?raw";
import noise from "./noise.glsl?raw";

const PATTERNS = [
  "plain",
  "crate",
  "planks",
  "plates",
  "ribs",
  "grid",
  "stripes",
  "band",
  "windows",
  "grass",
  "stone",
] as const;

export interface Finish {
  color: number;
  pattern?: (typeof PATTERNS)[number];
  /** From 0 to 1. */
  gloss?: number;
  /** How much light of its own it gives. */
  glow?: number;
  /** For boxes that are laid side by side as one surface, so that their edges do not show. */
  seamless?: boolean;
}

const PAINTS = [0xff6b3d, 0xffb62e, 0x19b5a5, 0x2f86eb, 0xe8456b, 0xf1ede4] as const;

export function paint(index: number): number {
  return PAINTS[index % PAINTS.length] ?? PAINTS[0];
}

/** Replaces one of three.js's chunks of shader with itself and some more. */
export function after(shader: string, chunk: string, more: string): string {
  return shader.replace(`#include <${chunk}>`, `$&\n${more}`);
}

/** The material for instances of a finish. Each brings its own colour. */
export function materialOf(
  { pattern = "plain", gloss = 0.35, glow = 0, seamless }: Finish,
  isBox: boolean,
): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 1 - gloss });
  material.shadowSide = DoubleSide; // a height field has no back to cast with
  material.onBeforeCompile = (shader) => {
    shader.uniforms["pattern"] = { value: PATTERNS.indexOf(pattern) };
    shader.uniforms["isBox"] = { value: isBox && !seamless };
    shader.uniforms["glow"] = { value: glow };

    shader.vertexShader = after(
      `varying vec3 vPoint, vFacing, vHalf;\n${shader.vertexShader}`,
      "begin_vertex",
      `vec3 size = vec3(length(instanceMatrix[0].xyz), length(instanceMatrix[1].xyz), length(instanceMatrix[2].xyz));
       vPoint = position * size;
       vFacing = normal;
       vHalf = 0.5 * size;`,
    );

    const names = PATTERNS.map((name, index) => `#define ${name.toUpperCase()} ${index}\n`).join("");
    let fragment = after(shader.fragmentShader, "common", names + noise + patterns);
    fragment = after(
      fragment,
      "color_fragment",
      "Detail detail = detailOf(diffuseColor.rgb); diffuseColor.rgb = detail.color;",
    );
    shader.fragmentShader = after(
      fragment,
      "normal_fragment_maps",
      "normal = bumped(normal, -vViewPosition, detail.height); totalEmissiveRadiance += glow * detail.color;",
    );
  };
  return material;
}
