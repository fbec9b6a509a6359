// Draws a fluid with the waves that Keel gives it, clear in the shallows and with foam where it meets a solid.
import {
  BoxGeometry,
  type BufferGeometry,
  DoubleSide,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  type QuaternionLike,
  SphereGeometry,
  Vector2,
  Vector3,
  type Vector3Like,
  Vector4,
} from "three";
import { Pose } from "./axes.ts";
import { after } from "./finish.ts";
import noise from "./noise.glsl?raw";
import type { Stage } from "./stage.ts";
import surface from "./water-surface.glsl?raw";
import swell from "./water.glsl?raw";

export interface FluidShape {
  kind: "ocean" | "box" | "sphere";
  position: Vector3Like;
  rotation: QuaternionLike;
  size: Vector3Like;
  radius: number;
  waveGravity: number;
  waves: readonly { length: number; amplitude: number; direction: Vector3Like; phase: number }[];
}

const MAX_WAVES = 32;
const WAKE_POINTS = 32;
const WAKE_INTERVAL = 0.12; // s
const OCEAN_CELLS = 160;
const OCEAN_REACH = 3000; // m
const OCEAN_STRETCH = 7;

/** A sheet whose cells are a third of a metre in the middle, and grow toward the horizon. */
function oceanSheet(): BufferGeometry {
  const sheet = new PlaneGeometry(2, 2, OCEAN_CELLS, OCEAN_CELLS).rotateX(-Math.PI / 2);
  const points = sheet.getAttribute("position");
  const spread = (share: number) => (OCEAN_REACH * Math.sinh(OCEAN_STRETCH * share)) / Math.sinh(OCEAN_STRETCH);
  for (let index = 0; index < points.count; index++)
    points.setXYZ(index, spread(points.getX(index)), 0, spread(points.getZ(index)));
  return sheet;
}

function geometryOf({ kind, size, radius }: FluidShape): BufferGeometry {
  if (kind === "ocean") return oceanSheet();
  return kind === "box" ? new BoxGeometry(size.x, size.y, size.z, 64, 1, 64) : new SphereGeometry(radius, 96, 48);
}

export class Water extends Mesh<BufferGeometry, MeshStandardMaterial> {
  readonly #stage: Stage;
  readonly #pose = new Pose();
  readonly #uniforms;
  #wake: { point: Vector3; time: number }[] = [];

  constructor(stage: Stage, fluid: FluidShape) {
    super(geometryOf(fluid), new MeshStandardMaterial({ transparent: true, side: DoubleSide, forceSinglePass: true }));
    this.#stage = stage;
    this.#uniforms = {
      waves: { value: Array.from({ length: MAX_WAVES }, () => new Vector4()) },
      waveCount: { value: 0 },
      crest: { value: 1 },
      time: { value: 0 },
      center: { value: new Vector2() },
      wake: { value: Array.from({ length: WAKE_POINTS }, () => new Vector3()) },
      solidDepth: { value: stage.solidDepth },
      pixels: { value: stage.pixels },
      clipRange: { value: new Vector2() },
      cellGrowth: { value: fluid.kind === "ocean" ? (2 * OCEAN_STRETCH) / OCEAN_CELLS : 0 },
    };
    stage.needsSolidDepth = true;
    this.frustumCulled = false;
    this.receiveShadow = true;
    this.material.opacity = fluid.kind === "ocean" ? 1 : 0.8;
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      const shared = `#define MAX_WAVES ${MAX_WAVES}\n#define WAKE_POINTS ${WAKE_POINTS}\n${swell}`;
      shader.vertexShader = after(
        `${shared} uniform float cellGrowth; varying vec3 vPoint, vFacing;\n${shader.vertexShader}`,
        "begin_vertex",
        `if (position.y >= 0.0) transformed.y += swell(position.xz, cellGrowth * length(position.xz)).x;
         vPoint = transformed;
         vFacing = normal;`,
      );
      const packing = shader.fragmentShader.includes("<packing>") ? "" : "#include <packing>\n";
      shader.fragmentShader = after(
        after(shader.fragmentShader, "clipping_planes_pars_fragment", packing + shared + noise + surface),
        "normal_fragment_maps",
        "float foam; normal = shadeWater(diffuseColor, foam, vViewPosition); roughnessFactor = mix(0.12, 1.0, foam);",
      );
    };
  }

  /** `space` is the pose of the fluid's frame, and `time` is in seconds since the first step. */
  update(fluid: FluidShape, space: Pose, time: number): void {
    const uniforms = this.#uniforms;
    const { camera, target } = this.#stage.rig;
    this.#pose.position.copy(fluid.position).applyQuaternion(space.rotation).add(space.position);
    this.#pose.rotation.copy(space.rotation).multiply(this.quaternion.copy(fluid.rotation));

    const center = fluid.kind === "ocean" ? this.#toFluid(target).setY(0) : new Vector3();
    this.position.copy(this.#pose.point(center.toArray()));
    this.quaternion.copy(this.#pose.rotation);
    uniforms.center.value.set(center.x % 4096, center.z % 4096);
    uniforms.clipRange.value.set(camera.near, camera.far);
    uniforms.time.value = time;
    uniforms.waveCount.value = fluid.kind === "sphere" ? -1 : fluid.waves.length;
    uniforms.crest.value = fluid.waves.reduce((sum, wave) => sum + wave.amplitude, 0.15);

    fluid.waves.forEach(({ length, amplitude, direction, phase }, index) => {
      const number = (2 * Math.PI) / length;
      const { x, y: z } = new Vector2(direction.x, direction.z).setLength(number);
      const angle = x * center.x + z * center.z - Math.sqrt(fluid.waveGravity * number) * time + phase;
      uniforms.waves.value[index]?.set(x, z, amplitude, angle % (2 * Math.PI));
    });
    uniforms.wake.value.forEach((uniform, index) => {
      const mark = this.#wake[index];
      if (!mark || mark.time > time) uniform.set(0, 0, 1);
      else
        uniform.set(
          mark.point.x - center.x,
          mark.point.z - center.z,
          Math.min(1, (time - mark.time) / (WAKE_POINTS * WAKE_INTERVAL)),
        );
    });
  }

  /** Leaves foam at a point, as a propeller does. */
  stir(point: Vector3, time: number): void {
    this.#wake = this.#wake.filter((mark) => mark.time <= time).slice(-WAKE_POINTS);
    if (time - (this.#wake.at(-1)?.time ?? -Infinity) < WAKE_INTERVAL) return;
    if (this.#wake.push({ point: this.#toFluid(point), time }) > WAKE_POINTS) this.#wake.shift();
  }

  #toFluid(point: Vector3): Vector3 {
    return point.clone().sub(this.#pose.position).applyQuaternion(this.#pose.rotation.clone().invert());
  }
}
