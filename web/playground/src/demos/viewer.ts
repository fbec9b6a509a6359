// The demo for any scene that has none of its own.
import type { Body } from "keel-physics";
import { Box3, MathUtils, Vector3 } from "three";
import type { Shot } from "../render/rig.ts";
import { NOON } from "../render/sky.ts";
import type { Context, Demo, Pilot } from "./demo.ts";
import { driver, walker } from "./pilots.ts";

const MAX_NAMES_LISTED = 500;

/** A box that holds the bodies' shapes however they are turned. */
function boundsOf({ scenery }: Context, bodies: Body[]): Box3 {
  const bounds = new Box3();
  for (const body of bodies) {
    const pose = scenery.poseOf(body);
    bounds.expandByPoint(pose.position);
    for (const shape of body.getShapes()) {
      const { size, asset, scale, def } = shape.getInfo();
      const center = new Vector3();
      if (asset) center.lerpVectors(asset.getInfo().lower, asset.getInfo().upper, 0.5).multiply(scale);
      center.applyQuaternion(def.rotation).add(def.position);
      const reach = new Vector3().setScalar(Math.max(size.x, size.y, size.z));
      bounds.union(new Box3().setFromCenterAndSize(pose.point(center.toArray()), reach));
    }
  }
  return bounds;
}

function framing(bounds: Box3, from = new Vector3()): Omit<Shot, "name"> {
  // What is small is shown with more of its surroundings.
  const size = bounds.getSize(new Vector3()).length() || 1;
  const distance = MathUtils.clamp(18, 1.3 * size, 4 * size);
  return { target: bounds.getCenter(new Vector3()).sub(from).toArray(), distance, yaw: 35, pitch: 25 };
}

function isBoat(body: Body): boolean {
  try {
    return body.getBoat().parts.length > 0;
  } catch {
    return false; // the only way that Keel has to say that it is not one
  }
}

function pilotOf(context: Context, body: Body): Pilot | undefined {
  if (body.character.exists()) return walker(context, body);
  return body.vehicle.exists() || (context.scenery.waters.size && isBoat(body)) ? driver(body) : undefined;
}

export function viewer(fileName: string): Demo {
  return {
    title: fileName,
    blurb: "These are the shapes that collide. Debug shows sensors, contacts, joints and frames.",
    weather: NOON,
    rules: [],
    start(context) {
      const { simulation, scenery, panel, rig } = context;
      const { scene, instance, bodies } = simulation;
      // The ground may be far larger than what happens on it, so the view is fitted to what moves.
      const moving = bodies.filter((body) => body.getDef().type !== "static");
      const bounds = boundsOf(context, moving.length ? moving : bodies);
      const orbit: Shot = { name: "Orbit", ...framing(bounds) };

      const driven = moving.find((body) => pilotOf(context, body));
      const carrier = moving.find((body) => body.getCarriedFrame() && !body.getFrame());
      const following = (body: Body): Shot => {
        const subject = scenery.poseOf(body);
        const turns = body.character.exists() ? "up" : body === driven ? "heading" : "never";
        return { name: "Follow", subject, turns, ...framing(boundsOf(context, [body]), subject.position) };
      };

      const named = Array.from({ length: scene.bodyCount() }, (_, index) => scene.bodyName(index))
        .filter((name) => name !== null)
        .slice(0, MAX_NAMES_LISTED);
      panel.menu("Follow", ["a body…", ...named], (index) => {
        const subjectName = named[index - 1] ?? "";
        const body = instance.find(subjectName);
        rig.cut(body ? { ...following(body), subjectName } : orbit);
      });

      const lead = driven ?? carrier ?? moving[0];
      const pilot = driven && pilotOf(context, driven);
      if (!lead) return { shots: [orbit] };
      return { shots: (driven ?? carrier) ? [following(lead), orbit] : [orbit, following(lead)], pilot };
    },
  };
}
