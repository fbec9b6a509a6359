// Streaks of dust, which show how a ship moves through empty space.
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Vector3,
  type Vector3Like,
} from "three";

const MOTES = 260;
const SPAN = 260; // m, of the cube that is repeated through space
const EXPOSURE = 0.035; // s

export class Dust extends LineSegments {
  readonly #motes = Array.from({ length: MOTES }, (_, index) =>
    new Vector3(MathUtils.seededRandom(index), MathUtils.seededRandom(), MathUtils.seededRandom()).multiplyScalar(SPAN),
  );

  constructor() {
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(6 * MOTES), 3));
    super(
      geometry,
      new LineBasicMaterial({ color: 0x9cc8ff, opacity: 0.35, transparent: true, blending: AdditiveBlending }),
    );
    this.frustumCulled = false;
  }

  update(center: Vector3, velocity: Vector3Like): void {
    const points = this.geometry.getAttribute("position");
    const wrap = (offset: number) => MathUtils.euclideanModulo(offset, SPAN) - SPAN / 2;
    const point = new Vector3();
    this.position.copy(center);
    this.#motes.forEach((mote, index) => {
      point.set(wrap(mote.x - center.x), wrap(mote.y - center.y), wrap(mote.z - center.z));
      points.setXYZ(2 * index, point.x, point.y, point.z);
      points.setXYZ(
        2 * index + 1,
        point.x + EXPOSURE * velocity.x,
        point.y + EXPOSURE * velocity.y,
        point.z + EXPOSURE * velocity.z,
      );
    });
    points.needsUpdate = true;
  }
}
