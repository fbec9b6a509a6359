// A rocket's plume.
import { AdditiveBlending, DoubleSide, LatheGeometry, Mesh, ShaderMaterial, Vector2, Vector3 } from "three";
import { type Pose, type Triple, Y } from "./axes.ts";

const vertexShader = /* glsl */ `
  varying float along;
  varying vec3 facing, toCamera;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    along = position.y;
    facing = normalMatrix * normal;
    toCamera = -seen.xyz;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = /* glsl */ `
  varying float along;
  varying vec3 facing, toCamera;
  void main() {
    float core = abs(dot(normalize(facing), normalize(toCamera))), fade = clamp(1.0 - along, 0.0, 1.0);
    float heat = core * fade * fade * (1.0 + 0.18 * cos(34.0 * along));
    gl_FragColor = vec4(heat * mix(vec3(0.15, 0.45, 1.2), vec3(0.8, 1.0, 1.2), heat * heat), 1.0);
  }`;

export class Flame extends Mesh {
  readonly #nozzle: Triple;
  readonly #direction: Vector3;
  readonly #radius: number;

  constructor(nozzle: Triple, direction: Triple, radius: number) {
    const outline = Array.from({ length: 13 }, (_, index) => index / 12).map(
      (along) => new Vector2((1 + 2.2 * along) * (1 - along) ** 1.3, along),
    );
    const look = { blending: AdditiveBlending, side: DoubleSide, transparent: true, depthWrite: false };
    super(
      new LatheGeometry(outline, 20),
      new ShaderMaterial({ vertexShader, fragmentShader, forceSinglePass: true, ...look }),
    );
    this.#nozzle = nozzle;
    this.#direction = new Vector3(...direction);
    this.#radius = radius;
  }

  /** `power` is 1 at full thrust, and more in a boost. */
  update(ship: Pose, power: number, time: number): void {
    const flicker = 1 + 0.05 * Math.sin(47 * time + this.id) + 0.04 * Math.sin(83 * time);
    this.visible = power > 0.02;
    this.position.copy(ship.point(this.#nozzle));
    this.quaternion.setFromUnitVectors(Y, ship.direction(this.#direction));
    this.scale.set(this.#radius, 14 * this.#radius * Math.max(power, 0.02) * flicker, this.#radius);
  }
}
