// The player's control of characters, and of whatever is driven.
import type { Body } from "keel-physics";
import { Vector3 } from "three";
import { X, Y } from "../render/axes.ts";
import type { Context, Pilot } from "./demo.ts";

const WALKING_SPEED = 5; // m/s
const JUMPING_SPEED = 6;

/** Walks the way that the camera looks. */
export function walker({ simulation, scenery, rig }: Context, body: Body): Pilot {
  return {
    keys: { "W A S D": "walk", Space: "jump" },
    action: "Jump",
    endsScript: false,
    steer({ forward, right, action }) {
      const up = scenery.poseOf(body).direction(Y);
      const rightward = X.clone().applyQuaternion(rig.camera.quaternion).projectOnPlane(up).normalize();
      const wanted = new Vector3()
        .crossVectors(up, rightward)
        .multiplyScalar(forward)
        .addScaledVector(rightward, right);
      const velocity = simulation.world.convertVector(
        null,
        body.getFrame(),
        wanted.clampLength(0, 1).multiplyScalar(WALKING_SPEED),
      );
      return () => {
        body.character.walk(velocity);
        if (forward || right) body.character.face(velocity);
        if (action) body.character.jump(JUMPING_SPEED);
      };
    },
  };
}

export function driver(body: Body): Pilot {
  return {
    keys: { "W S": "ahead and back", "A D": "steer", Space: "brake" },
    action: "Brake",
    endsScript: false,
    // Seen from behind, a body's +X is to the left.
    steer:
      ({ forward, right, action }) =>
      () => {
        body.setControls({ throttle: forward, steer: -right, brake: Number(action), handbrake: 0 });
      },
  };
}
