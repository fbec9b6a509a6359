// Draws many solid parts that move with bodies, with one call for all that share a form and a finish.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DynamicDrawUsage,
  Euler,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { Pose, Triple } from "./axes.ts";
import { type Finish, materialOf } from "./finish.ts";
import { SOLID } from "./stage.ts";

function faceted(geometry: BufferGeometry): BufferGeometry {
  const flat = geometry.index ? geometry.toNonIndexed() : geometry;
  flat.computeVertexNormals();
  return flat;
}

/** Each fills a cube of 1 m. */
export const FORMS = {
  box: new BoxGeometry(),
  sphere: new SphereGeometry(0.5, 24, 16),
  globe: new SphereGeometry(0.5, 128, 64),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 32),
  cone: faceted(new ConeGeometry(0.5, 1, 7)),
  lump: faceted(new IcosahedronGeometry(0.5, 1)),
};

export interface Part {
  form: BufferGeometry;
  finish: Finish;
  /** What it moves with, and its place and size in those axes. */
  pose: Pose;
  local: Matrix4;
}

/** `turn` is in radians about X, Y and Z. */
export function placed(position: Triple, size: Triple, turn: Triple = [0, 0, 0]): Matrix4 {
  const rotation = new Quaternion().setFromEuler(new Euler(...turn));
  return new Matrix4().compose(new Vector3(...position), rotation, new Vector3(...size));
}

const UNSCALED = new Vector3(1, 1, 1);

export class Parts extends Group {
  readonly #batches: { mesh: InstancedMesh; parts: Part[] }[] = [];

  constructor(parts: Iterable<Part>) {
    super();
    const alike = new Map<string, Part[]>();
    for (const part of parts) {
      const key = `${part.form.id} ${JSON.stringify({ ...part.finish, color: 0, form: 0 })}`;
      if (!alike.get(key)?.push(part)) alike.set(key, [part]);
    }
    for (const batch of alike.values()) this.#addBatch(batch);
  }

  update(origin: Vector3): void {
    const matrix = new Matrix4();
    const position = new Vector3();
    this.position.copy(origin);
    for (const { mesh, parts } of this.#batches) {
      parts.forEach(({ pose, local }, index) => {
        matrix.compose(position.subVectors(pose.position, origin), pose.rotation, UNSCALED);
        mesh.setMatrixAt(index, matrix.multiply(local));
      });
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  #addBatch(parts: Part[]): void {
    const [first] = parts;
    if (!first) return;
    const mesh = new InstancedMesh(first.form, materialOf(first.finish, first.form === FORMS.box), parts.length);
    const color = new Color();
    parts.forEach(({ finish }, index) => {
      mesh.setColorAt(index, color.set(finish.color));
    });
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.castShadow = !first.finish.glow;
    mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    mesh.layers.enable(SOLID);
    this.add(mesh);
    this.#batches.push({ mesh, parts });
  }
}
