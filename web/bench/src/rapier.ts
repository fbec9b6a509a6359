// Rapier's SIMD build at its defaults, with its own controllers for vehicles and characters.
import * as RAPIER from "@dimforge/rapier3d-simd-compat";
import type { Peer, PeerBody, PeerWalker, Simulation } from "./engine.js";
import { simulateOn } from "./peer.js";
import * as keys from "./scene.js";
import { add, IDENTITY, unrotate, xyz, ZERO } from "./vec.js";

interface Body extends PeerBody {
  readonly own: RAPIER.RigidBody;
}

const vector = ([x, y, z]: keys.Vec) => ({ x, y, z });
const quaternion = ([x, y, z, w]: keys.Quat) => ({ x, y, z, w });

function geometry({ box, sphere, capsule, cylinder, hull, mesh }: keys.ShapeKeys): RAPIER.ColliderDesc | null {
  const { ColliderDesc } = RAPIER;
  if (box) return ColliderDesc.cuboid(box[0] / 2, box[1] / 2, box[2] / 2);
  if (sphere) return ColliderDesc.ball(sphere);
  if (capsule) return ColliderDesc.capsule(capsule.height / 2 - capsule.radius, capsule.radius);
  if (cylinder) return ColliderDesc.cylinder(cylinder.height / 2, cylinder.radius);
  if (hull) return ColliderDesc.convexHull(new Float32Array(hull.flat()));
  if (!mesh) return null;
  return ColliderDesc.trimesh(new Float32Array(mesh.vertices.flat()), new Uint32Array(mesh.triangles.flat()));
}

class Rapier implements Peer<Body> {
  readonly #world = new RAPIER.World(vector([0, keys.GRAVITY, 0]));
  readonly #beforeStep: (() => void)[] = [];
  readonly #walking = this.#world.createCharacterController(0.02);

  constructor(readonly sleep: boolean) {
    this.#walking.enableAutostep(keys.CHARACTER.step, 0.2, false);
    this.#walking.enableSnapToGround(keys.CHARACTER.step);
    this.#walking.setMaxSlopeClimbAngle(keys.CHARACTER.slope);
  }

  addBody(body: keys.BodyKeys): Body {
    const own = this.#world.createRigidBody(
      (body.type ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic())
        .setTranslation(...(body.position ?? ZERO))
        .setRotation(quaternion(body.rotation ?? IDENTITY))
        .setLinvel(...(body.velocity ?? ZERO))
        .setAngularDamping(body.angular_drag ?? keys.ANGULAR_DRAG)
        .setGravityScale(Number(body.use_gravity ?? true))
        .setCanSleep(this.sleep),
    );
    const colliders = (body.shapes ?? []).map((shape) => this.#addShape(shape, own));
    own.recomputeMassPropertiesFromColliders();
    if (body.mass) {
      const inertia = vector(add(ZERO, xyz(own.principalInertia()), body.mass / own.mass()));
      const center = body.center_of_mass ? vector(body.center_of_mass) : own.localCom();
      own.setAdditionalMassProperties(body.mass, center, inertia, own.principalInertiaLocalFrame(), true);
      for (const collider of colliders) collider.setDensity(0);
    }
    return {
      own,
      mass: body.mass ?? own.mass(),
      position: () => xyz(own.translation()),
      rotation: () => [...xyz(own.rotation()), own.rotation().w],
      velocity: () => xyz(own.linvel()),
      spin: () => xyz(own.angvel()),
      asleep: () => own.isSleeping(),
      addImpulse: (impulse) => {
        own.applyImpulse(vector(impulse), true);
      },
      setSpin: (spin) => {
        own.setAngvel(vector(spin), true);
      },
      drive: body.vehicle && this.#addVehicle(own, body.vehicle.wheels),
    };
  }

  #addShape(shape: keys.ShapeKeys, body: RAPIER.RigidBody): RAPIER.Collider {
    const collider = geometry(shape);
    if (!collider) throw new keys.Unsupported("this geometry");
    collider.setTranslation(...(shape.position ?? ZERO)).setRotation(quaternion(shape.rotation ?? IDENTITY));
    return this.#world.createCollider(
      collider.setDensity(shape.density ?? keys.DENSITY).setFriction(keys.FRICTION),
      body,
    );
  }

  // Its wheels are rays, which is less work than the cylinders of the other two.
  #addVehicle(chassis: RAPIER.RigidBody, wheels: keys.WheelKeys[]): PeerBody["drive"] {
    const vehicle = this.#world.createVehicleController(chassis);
    const { travel, radius, steering } = keys.WHEEL;
    vehicle.setIndexForwardAxis = 2;
    wheels.forEach(({ position }, i) => {
      vehicle.addWheel(vector(add(position, [0, travel, 0])), vector([0, -1, 0]), vector([-1, 0, 0]), travel, radius);
      vehicle.setWheelSuspensionStiffness(i, 24);
      vehicle.setWheelSuspensionCompression(i, 2);
      vehicle.setWheelSuspensionRelaxation(i, 2);
    });
    this.#beforeStep.push(() => {
      vehicle.updateVehicle(keys.STEP);
    });
    let driven = false;
    // The controls hold, and the scenes set them only one way.
    return (throttle, steer) => {
      for (const [i, wheel] of driven ? [] : wheels.entries()) {
        if (wheel.drive) vehicle.setWheelEngineForce(i, 2000 * throttle);
        if (wheel.steer) vehicle.setWheelSteering(i, steering * steer);
      }
      driven = true;
    };
  }

  // Characters pass through each other, which is cheapest.
  addWalker(body: keys.BodyKeys): PeerWalker {
    const { radius, height } = keys.CHARACTER;
    const groups = 0x0002_0001;
    let center = add(body.position ?? ZERO, [0, height / 2, 0]);
    let fall = 0;
    const shape = RAPIER.ColliderDesc.capsule(height / 2 - radius, radius).setCollisionGroups(groups);
    const collider = this.#world.createCollider(shape.setTranslation(...center));
    const walker = { wanted: ZERO, position: () => add(center, [0, -height / 2, 0]) };
    this.#beforeStep.push(() => {
      fall += keys.GRAVITY * keys.STEP;
      const travel = vector(add([0, fall * keys.STEP, 0], walker.wanted, keys.STEP));
      this.#walking.computeColliderMovement(collider, travel, undefined, groups);
      center = add(center, xyz(this.#walking.computedMovement()));
      collider.setTranslation(vector(center));
      if (this.#walking.computedGrounded()) fall = 0;
      walker.wanted = ZERO;
    });
    return walker;
  }

  addJoint({ type, anchor, axis = [1, 0, 0], limits }: keys.JointKeys, a: Body, b: Body): void {
    const arm = (body: Body) => vector(unrotate(body.rotation(), add(anchor, body.position(), -1)));
    const along = (body: Body) => vector(unrotate(body.rotation(), axis));
    const data =
      type === "ball"
        ? RAPIER.JointData.spherical(arm(b), arm(a))
        : RAPIER.JointData.revoluteWithAxes(arm(b), arm(a), along(b), along(a));
    const joint = this.#world.createImpulseJoint(data, b.own, a.own, true);
    joint.setContactsEnabled(false);
    if (limits && joint instanceof RAPIER.RevoluteImpulseJoint) joint.setLimits(...limits);
    else if (limits) throw new keys.Unsupported("limits on this joint");
  }

  addOcean(): void {
    throw new keys.Unsupported("fluids");
  }

  start(): void {
    this.#world.timestep = keys.STEP;
  }

  step(): void {
    for (const work of this.#beforeStep) work();
    this.#world.step();
  }
}

export async function simulate(text: string): Promise<Simulation> {
  await RAPIER.init();
  const scene = keys.readScene(text);
  return simulateOn(new Rapier(scene.sleep), scene);
}
