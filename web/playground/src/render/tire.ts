// The mesh of a knobbly tyre, with its axle along X, and fine enough to show the dent of a stone.
import { BufferAttribute, BufferGeometry, Color } from "three";

const LUGS = 26;
const RINGS_IN_A_LUG = 8;
const TREAD_POINTS = 17;
const WALL_POINTS = 7;
const RUBBER = new Color(0x2e3137);
const DUSTY = new Color(0x66605a);
const LETTERING = new Color(0xe8e2d4);

interface Sample {
  x: number;
  reach: number;
  color: Color;
}

/** From one bead over the tread to the other. `along` is how far through a lug it is, from 0 to 1. */
function section(radius: number, width: number, rimRadius: number, along: number): Sample[] {
  const depth = 0.11 * (radius - rimRadius);
  const tread = Array.from({ length: TREAD_POINTS }, (_, index): Sample => {
    const across = (2 * index) / (TREAD_POINTS - 1) - 1;
    const stagger = (across > 0 ? 0.5 : 0) + (Math.abs(across) > 0.5 ? 0.25 : 0);
    const isLug = (along + stagger) % 1 < 0.6 && across !== 0 && Math.abs(across) !== 0.5;
    return {
      x: 0.47 * width * across,
      reach: radius - depth * (Number(!isLug) + 0.5 * across ** 6),
      color: isLug ? DUSTY : RUBBER,
    };
  });
  const wall = (side: number) =>
    Array.from({ length: WALL_POINTS }, (_, index): Sample => {
      const height = index / (WALL_POINTS - 1);
      return {
        x: side * width * (0.42 + 0.05 * height + 0.22 * height * (1 - height)),
        reach: rimRadius + height * (radius - 2 * depth - rimRadius),
        color: index === 3 ? LETTERING.clone().lerp(RUBBER, 0.85) : RUBBER,
      };
    });
  return [...wall(-1), ...tread, ...wall(1).reverse()];
}

export function tireGeometry(radius: number, width: number, rimRadius: number): BufferGeometry {
  const rings = LUGS * RINGS_IN_A_LUG;
  const points = TREAD_POINTS + 2 * WALL_POINTS;
  const positions: number[] = [];
  const colors: number[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring < rings; ring++) {
    const angle = (2 * Math.PI * ring) / rings;
    section(radius, width, rimRadius, (ring % RINGS_IN_A_LUG) / RINGS_IN_A_LUG).forEach(
      ({ x, reach, color }, point) => {
        positions.push(x, reach * Math.cos(angle), reach * Math.sin(angle));
        colors.push(color.r, color.g, color.b);
        const [here, next] = [ring * points + point, ((ring + 1) % rings) * points + point];
        if (point > 0) indices.push(here - 1, next - 1, here, here, next - 1, next);
      },
    );
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new BufferAttribute(new Float32Array(positions), 3));
  geometry.setAttribute("color", new BufferAttribute(new Float32Array(colors), 3));
  geometry.computeVertexNormals();
  return geometry;
}
