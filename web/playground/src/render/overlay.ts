// Keel's debug drawing, over everything else.
import type { World } from "keel-physics";
import { DebugLines } from "keel-physics/three";
import type { Rig } from "./rig.ts";

export class Overlay extends DebugLines {
  constructor() {
    super();
    Object.assign(this.material, { depthTest: false, transparent: true, fog: false });
    this.renderOrder = 2;
  }

  show(world: World, layers: number, { target, shot }: Rig): void {
    this.visible = layers !== 0;
    // A large level has far more lines than could be told apart, so only those round the target are asked for.
    const [lower, upper] = [target.clone().subScalar(2 * shot.distance), target.clone().addScalar(2 * shot.distance)];
    if (this.visible) this.update(world, { layers, lower, upper, markerSize: shot.distance / 50 });
  }
}
