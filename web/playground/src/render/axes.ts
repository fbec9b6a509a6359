import { Quaternion, Vector3 } from "three";

export const X: Readonly<Vector3> = new Vector3(1, 0, 0);
export const Y: Readonly<Vector3> = new Vector3(0, 1, 0);
export const Z: Readonly<Vector3> = new Vector3(0, 0, 1);

export type Triple = readonly [x: number, y: number, z: number];

export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();

  /** Where a point that is given in this pose's axes is. */
  point(local: Triple): Vector3 {
    return new Vector3(...local).applyQuaternion(this.rotation).add(this.position);
  }

  direction(local: Readonly<Vector3>): Vector3 {
    return local.clone().applyQuaternion(this.rotation);
  }
}
