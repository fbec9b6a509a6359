// Drawing a world with three.js.
import * as THREE from "three";
import { type Body, type DrawDef, Lines, Poses, type Settings, type ShapeInfo, type World } from "./index.js";

function ownGeometry({ kind, size, asset, scale }: ShapeInfo): THREE.BufferGeometry {
  const radius = size.x / 2;
  if (kind === "sphere") return new THREE.SphereGeometry(radius, 32, 16);
  if (kind === "capsule") return new THREE.CapsuleGeometry(radius, size.y - size.x, 8, 24);
  if (kind === "cylinder") return new THREE.CylinderGeometry(radius, radius, size.y, 32);
  if (!asset) return new THREE.BoxGeometry(size.x, size.y, size.z);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(asset.getTriangles(), 3));
  geometry.scale(scale.x, scale.y, scale.z).computeVertexNormals();
  return geometry;
}

/** The surface of a shape, in the axes of its body. */
export function shapeGeometry(shape: ShapeInfo): THREE.BufferGeometry {
  const { position, rotation } = shape.def;
  const turn = new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  return ownGeometry(shape).applyQuaternion(turn).translate(position.x, position.y, position.z);
}

/** A mesh for each of a body's shapes that is not a sensor. */
export function bodyObject(body: Body, material: THREE.Material): THREE.Group {
  const group = new THREE.Group();
  for (const shape of body.getShapes().map((each) => each.getInfo()))
    if (!shape.def.sensor) group.add(new THREE.Mesh(shapeGeometry(shape), material));
  return group;
}

/** Keeps objects at the poses of their bodies. Put them directly in the scene. */
export class Followers {
  readonly #poses: Poses;
  readonly #objects: readonly THREE.Object3D[];

  constructor(world: World, objects: ReadonlyMap<Body, THREE.Object3D>) {
    this.#poses = new Poses(world, [...objects.keys()]);
    this.#objects = [...objects.values()];
  }

  /** `share` is as in `Poses.read`. */
  update(share = 1): void {
    const { positions, rotations } = this.#poses.read(share);
    this.#objects.forEach((object, i) => {
      object.position.fromArray(positions, 3 * i);
      object.quaternion.fromArray(rotations, 4 * i);
    });
  }

  destroy(): void {
    this.#poses.destroy();
  }
}

const position = new THREE.Vector3();
const rotation = new THREE.Quaternion();
const unscaled = new THREE.Vector3(1, 1, 1);
const matrix = new THREE.Matrix4();

/** Puts each instance of a mesh at the pose of the same number, as they were last read. */
export function placeInstances(mesh: THREE.InstancedMesh, { bodies, positions, rotations }: Poses): void {
  for (let i = 0; i < bodies.length; i++)
    mesh.setMatrixAt(
      i,
      matrix.compose(position.fromArray(positions, 3 * i), rotation.fromArray(rotations, 4 * i), unscaled),
    );
  mesh.instanceMatrix.needsUpdate = true;
  mesh.boundingSphere = null;
}

/** Keel's debug drawing, as an object to add to the scene. */
export class DebugLines extends THREE.LineSegments<THREE.BufferGeometry, THREE.LineBasicMaterial> {
  readonly #lines = new Lines();

  constructor() {
    super(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ vertexColors: true, toneMapped: false }));
    this.frustumCulled = false;
  }

  update(world: World, def?: Settings<DrawDef>): void {
    const { positions, colors, count } = this.#lines.draw(world, def);
    if (!this.geometry.hasAttribute("position") || this.geometry.getAttribute("position").array !== positions) {
      this.geometry.dispose();
      this.geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
      this.geometry.setAttribute("color", new THREE.BufferAttribute(colors, 3));
    }
    for (const name of ["position", "color"]) this.geometry.getAttribute(name).needsUpdate = true;
    this.geometry.setDrawRange(0, 2 * count);
  }
}
