// Skies, which are worked out for each pixel and so need no pictures.
import { BackSide, BoxGeometry, Color, Mesh, ShaderMaterial, Vector3, Vector4 } from "three";
import type { Triple } from "./axes.ts";
import noise from "./noise.glsl?raw";
import shader from "./sky.glsl?raw";

export interface Weather {
  /** In space these are the dark between the stars, and two colours of nebula. */
  zenith: number;
  horizon: number;
  ground: number;
  sun: number;
  /** Light from all round, besides the sky's. */
  fill: number;
  toSun: Triple;
  /** Whether sunlight turns with the camera's axes, for a world on which the player could walk into the night. */
  sunTurns?: boolean;
  cloudiness?: number;
  space?: { toPlanet: Triple; planetSize: number };
}

export const NOON: Weather = {
  zenith: 0x2f74d8,
  horizon: 0xc4dcf0,
  ground: 0x8c96a2,
  sun: 0xffefd2,
  fill: 0xb0a48c,
  toSun: [0.6, 0.7, -0.25],
  cloudiness: 0.5,
};

export const EVENING: Weather = {
  zenith: 0x3a72c4,
  horizon: 0xf6d9b8,
  ground: 0x86705c,
  sun: 0xffe2b8,
  fill: 0x98988c,
  toSun: [-0.7, 0.5, -0.4],
  cloudiness: 0.6,
};

export const ORBIT: Weather = {
  zenith: 0x0a1024,
  horizon: 0x53357c,
  ground: 0x1a5580,
  sun: 0xfff0da,
  fill: 0xb4bcd4,
  toSun: [0.7, 0.62, 0.35],
  space: { toPlanet: [-0.45, -0.92, 0.75], planetSize: 0.52 },
};

const vertexShader = /* glsl */ `
  varying vec3 vDirection;
  void main() {
    vDirection = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

export class Sky extends Mesh<BoxGeometry, ShaderMaterial> {
  readonly #uniforms = {
    zenith: { value: new Color() },
    horizon: { value: new Color() },
    ground: { value: new Color() },
    sunColor: { value: new Color() },
    sunDirection: { value: new Vector3() },
    cloudiness: { value: 0 },
    isSpace: { value: false },
    planet: { value: new Vector4() },
  };

  constructor() {
    super(new BoxGeometry(), new ShaderMaterial({ vertexShader, fragmentShader: noise + shader }));
    Object.assign(this.material, { uniforms: this.#uniforms, side: BackSide, depthWrite: false });
    this.frustumCulled = false;
    this.renderOrder = 1; // after what is solid, so that it is shaded only where it shows
  }

  set weather({ zenith, horizon, ground, sun, toSun, cloudiness, space }: Weather) {
    const uniforms = this.#uniforms;
    uniforms.zenith.value.set(zenith);
    uniforms.horizon.value.set(horizon);
    uniforms.ground.value.set(ground);
    uniforms.sunColor.value.set(sun);
    uniforms.sunDirection.value.set(...toSun).normalize();
    uniforms.cloudiness.value = cloudiness ?? 0;
    uniforms.isSpace.value = space !== undefined;
    const { x, y, z } = new Vector3(...(space?.toPlanet ?? toSun)).normalize();
    uniforms.planet.value.set(x, y, z, space?.planetSize ?? 0);
  }
}
