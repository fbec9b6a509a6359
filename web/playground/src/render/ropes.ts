// Shows each distance joint as a line, since nothing else would say why its body hangs.
import type { Body, Joint, Mount, World } from "keel-physics";
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments, type Vector3 } from "three";
import type { Pose } from "./axes.ts";
import type { Scenery } from "./scenery.ts";

export class Ropes extends LineSegments {
  readonly #ropes: { joint: Joint; ends: { pose: Pose; mount: Mount }[] }[] = [];

  constructor(world: World, scenery: Scenery) {
    super(new BufferGeometry(), new LineBasicMaterial({ color: 0x2a2622 }));
    for (const joint of world.getJoints()) {
      const { type, a, b, mountA, mountB } = joint.getDef();
      const poseOf = (body: Body | null) =>
        body ? scenery.poseOf(body) : scenery.spaceOf((a ?? b)?.getFrame() ?? null);
      const ends = [
        { pose: poseOf(a), mount: mountA },
        { pose: poseOf(b), mount: mountB },
      ];
      if (type === "distance") this.#ropes.push({ joint, ends });
    }
    this.geometry.setAttribute("position", new BufferAttribute(new Float32Array(6 * this.#ropes.length), 3));
    this.frustumCulled = false;
    this.visible = this.#ropes.length > 0;
  }

  update(origin: Vector3): void {
    const points = this.geometry.getAttribute("position");
    const ends = this.#ropes.flatMap(({ joint, ends }) => (joint.exists() ? ends : []));
    ends.forEach(({ pose, mount: { position } }, index) => {
      points.setXYZ(index, ...pose.point([position.x, position.y, position.z]).sub(origin).toArray());
    });
    points.needsUpdate = true;
    this.geometry.setDrawRange(0, ends.length);
    this.position.copy(origin);
  }
}
