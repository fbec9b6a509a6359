// Jolt at its defaults, set up as in bench/peer. Only its multithreaded build has SIMD, so that is run with no workers.
import loadJolt from "jolt-physics/wasm-multithread";
import type JoltTypes from "jolt-physics";
import type { Peer, PeerBody, PeerWalker, Simulation } from "./engine.js";
import { simulateOn } from "./peer.js";
import * as keys from "./scene.js";
import { IDENTITY, ZERO } from "./vec.js";

const J = await loadJolt();
const [FIXED, MOVING] = [0, 1];

interface Body extends PeerBody {
  readonly own: JoltTypes.Body;
  readonly number: number;
}

const vector = (v: keys.Vec) => new J.Vec3(...v);
const point = (v: keys.Vec) => new J.RVec3(...v);
const quaternion = (q: keys.Quat) => new J.Quat(...q).Normalized();
const numbers = (v: JoltTypes.Vec3 | JoltTypes.RVec3 | JoltTypes.Quat): keys.Vec => [v.GetX(), v.GetY(), v.GetZ()];

// What is made with `new` stays in its heap, so the steps share these.
const spare = vector(ZERO);
const [up, still, gravity] = [vector([0, 1, 0]), vector(ZERO), vector([0, keys.GRAVITY, 0])];

function lent(v: keys.Vec): JoltTypes.Vec3 {
  spare.Set(v[0], v[1], v[2]);
  return spare;
}

function meshSettings({ vertices, triangles }: NonNullable<keys.ShapeKeys["mesh"]>): JoltTypes.ShapeSettings {
  const [points, faces] = [new J.VertexList(), new J.IndexedTriangleList()];
  for (const vertex of vertices) points.push_back(new J.Float3(...vertex));
  for (const triangle of triangles) faces.push_back(new J.IndexedTriangle(...triangle, 0));
  return new J.MeshShapeSettings(points, faces, new J.PhysicsMaterialList());
}

function convexSettings({ box, sphere, capsule, cylinder, hull = [] }: keys.ShapeKeys): JoltTypes.ConvexShapeSettings {
  if (box) return new J.BoxShapeSettings(vector([box[0] / 2, box[1] / 2, box[2] / 2]), 0.05);
  if (sphere) return new J.SphereShapeSettings(sphere);
  if (capsule) return new J.CapsuleShapeSettings(capsule.height / 2 - capsule.radius, capsule.radius);
  if (cylinder) return new J.CylinderShapeSettings(cylinder.height / 2, cylinder.radius);
  const settings = new J.ConvexHullShapeSettings();
  for (const corner of hull) settings.mPoints.push_back(lent(corner));
  return settings;
}

function compound(shapes: keys.ShapeKeys[]): JoltTypes.Shape {
  const parts = new J.StaticCompoundShapeSettings();
  for (const shape of shapes) {
    const part = shape.mesh
      ? meshSettings(shape.mesh)
      : Object.assign(convexSettings(shape), { mDensity: shape.density ?? keys.DENSITY });
    parts.AddShape(vector(shape.position ?? ZERO), quaternion(shape.rotation ?? IDENTITY), part, 0);
  }
  const result = (shapes.length ? parts : new J.EmptyShapeSettings()).Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  return shape;
}

function start(capacity: number): JoltTypes.JoltInterface {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [FIXED, MOVING]) {
    pairs.EnableCollision(MOVING, layer);
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  }
  const settings = new J.JoltSettings();
  settings.mMaxBodies = capacity;
  settings.mMaxBodyPairs = 65536;
  // The package has 10 MB of working memory, which holds few more than this. The scenes have up to 14,500.
  settings.mMaxContactConstraints = 16000;
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return new J.JoltInterface(settings);
}

class Jolt implements Peer<Body> {
  readonly #jolt: JoltTypes.JoltInterface;
  readonly #system: JoltTypes.PhysicsSystem;
  readonly #bodies: JoltTypes.BodyInterface;
  readonly #jointed: JoltTypes.GroupFilterTable;
  readonly #shapes = new Map<string, JoltTypes.Shape>();
  readonly #made: Body[] = [];
  readonly #beforeStep: (() => void)[] = [];

  constructor(readonly scene: keys.SceneKeys) {
    this.#jolt = start(2 * scene.bodies.length + 16);
    this.#system = this.#jolt.GetPhysicsSystem();
    this.#bodies = this.#system.GetBodyInterfaceNoLock();
    this.#jointed = new J.GroupFilterTable(scene.joints ? scene.bodies.length + 1 : 1);
    this.#system.SetGravity(gravity);
  }

  #create(body: keys.BodyKeys): JoltTypes.Body {
    const key = JSON.stringify(body.shapes);
    const plain = this.#shapes.get(key) ?? compound(body.shapes ?? []);
    this.#shapes.set(key, plain);
    const offset = body.center_of_mass && vector(body.center_of_mass).Sub(plain.GetCenterOfMass());
    const settings = new J.BodyCreationSettings(
      offset ? new J.OffsetCenterOfMassShape(plain, offset) : plain,
      point(body.position ?? ZERO),
      quaternion(body.rotation ?? IDENTITY),
      body.type ? J.EMotionType_Static : J.EMotionType_Dynamic,
      body.type ? FIXED : MOVING,
    );
    settings.mLinearVelocity = lent(body.velocity ?? ZERO);
    settings.mLinearDamping = 0;
    settings.mAngularDamping = body.angular_drag ?? keys.ANGULAR_DRAG;
    settings.mGravityFactor = Number(body.use_gravity ?? true);
    settings.mAllowSleeping = this.scene.sleep;
    settings.mFriction = keys.FRICTION;
    if (body.mass) {
      settings.mOverrideMassProperties = J.EOverrideMassProperties_CalculateInertia;
      settings.mMassPropertiesOverride.mMass = body.mass;
    }
    const own = this.#bodies.CreateBody(settings);
    J.destroy(settings);
    this.#bodies.AddBody(own.GetID(), J.EActivation_Activate);
    return own;
  }

  addBody(body: keys.BodyKeys): Body {
    const own = this.#create(body);
    const id = own.GetID();
    const made: Body = {
      own,
      number: this.#made.length,
      mass: body.type ? 0 : 1 / own.GetMotionProperties().GetInverseMass(),
      position: () => numbers(own.GetPosition()),
      rotation: () => [...numbers(own.GetRotation()), own.GetRotation().GetW()],
      velocity: () => numbers(own.GetLinearVelocity()),
      spin: () => numbers(own.GetAngularVelocity()),
      asleep: () => !own.IsActive(),
      addImpulse: (impulse) => {
        this.#bodies.AddImpulse(id, lent(impulse));
      },
      setSpin: (spin) => {
        this.#bodies.SetAngularVelocity(id, lent(spin));
      },
      drive: body.vehicle && this.#addVehicle(own, body.vehicle.wheels),
    };
    this.#made.push(made);
    return made;
  }

  // Wheels come in pairs, one axle after another. Each is swept as a cylinder.
  #addVehicle(chassis: JoltTypes.Body, wheels: keys.WheelKeys[]): PeerBody["drive"] {
    const [settings, drivetrain] = [new J.VehicleConstraintSettings(), new J.WheeledVehicleControllerSettings()];
    const { travel, radius, width, steering } = keys.WHEEL;
    settings.mController = drivetrain;
    wheels.forEach(({ position: [x, y, z], steer, drive }, i) => {
      settings.mWheels.push_back(
        Object.assign(new J.WheelSettingsWV(), {
          mPosition: lent([x, y + travel, z]),
          mSuspensionMinLength: 0,
          mSuspensionMaxLength: travel,
          mRadius: radius,
          mWidth: width,
          mMaxSteerAngle: steer ? steering : 0,
        }),
      );
      const axle = { mLeftWheel: i, mRightWheel: i - 1, mEngineTorqueRatio: 2 / wheels.filter((w) => w.drive).length };
      if (i % 2 && drive) drivetrain.mDifferentials.push_back(Object.assign(new J.VehicleDifferentialSettings(), axle));
    });
    const vehicle = new J.VehicleConstraint(chassis, settings);
    vehicle.SetVehicleCollisionTester(new J.VehicleCollisionTesterCastCylinder(MOVING));
    this.#system.AddConstraint(vehicle);
    this.#system.AddStepListener(new J.VehicleConstraintStepListener(vehicle));
    const controller = J.castObject(vehicle.GetController(), J.WheeledVehicleController);
    return (throttle, steer) => {
      controller.SetDriverInput(throttle, -steer, 0, 0);
    };
  }

  // It has no inner body and is told of no other character, which is cheapest: they pass through each other.
  addWalker(body: keys.BodyKeys): PeerWalker {
    const { radius, height } = keys.CHARACTER;
    const settings = new J.CharacterVirtualSettings();
    settings.mShape = new J.CapsuleShape(height / 2 - radius, radius);
    settings.mShapeOffset = lent([0, height / 2, 0]);
    settings.mSupportingVolume = new J.Plane(up, -radius);
    settings.mBackFaceMode = J.EBackFaceMode_IgnoreBackFaces;
    const character = new J.CharacterVirtual(
      settings,
      point(body.position ?? ZERO),
      quaternion(IDENTITY),
      this.#system,
    );
    const rest = [
      new J.ExtendedUpdateSettings(),
      new J.BroadPhaseLayerFilter(),
      new J.ObjectLayerFilter(),
      new J.BodyFilter(),
      new J.ShapeFilter(),
      this.#jolt.GetTempAllocator(),
    ] as const;
    const walker = { wanted: ZERO, position: () => numbers(character.GetPosition()) };
    this.#beforeStep.push(() => {
      const fall = character.GetGroundState() === J.EGroundState_OnGround ? 0 : character.GetLinearVelocity().GetY();
      character.SetLinearVelocity(lent([walker.wanted[0], fall + keys.GRAVITY * keys.STEP, walker.wanted[2]]));
      character.ExtendedUpdate(keys.STEP, gravity, ...rest);
      walker.wanted = ZERO;
    });
    return walker;
  }

  addJoint({ type, anchor, axis = [1, 0, 0], limits }: keys.JointKeys, a: Body, b: Body): void {
    this.#jointed.DisableCollision(a.number, b.number);
    for (const { own, number } of [a, b])
      this.#bodies.SetCollisionGroup(own.GetID(), new J.CollisionGroup(this.#jointed, 0, number));
    const settings = type === "ball" ? new J.PointConstraintSettings() : new J.HingeConstraintSettings();
    settings.mPoint1 = settings.mPoint2 = point(anchor);
    if (settings instanceof J.HingeConstraintSettings) {
      settings.mHingeAxis1 = settings.mHingeAxis2 = vector(axis);
      settings.mNormalAxis1 = settings.mNormalAxis2 = vector(axis).GetNormalizedPerpendicular();
      if (limits) [settings.mLimitsMin, settings.mLimitsMax] = limits;
    }
    this.#system.AddConstraint(settings.Create(b.own, a.own));
  }

  addOcean(): void {
    const surface = point(ZERO);
    for (const { own, mass } of this.#made) {
      const lift = (keys.DENSITY * own.GetShape().GetVolume()) / mass;
      if (mass)
        this.#beforeStep.push(() => own.ApplyBuoyancyImpulse(surface, up, lift, 0.5, 0.05, still, gravity, keys.STEP));
    }
  }

  start(): void {
    this.#system.OptimizeBroadPhase();
  }

  step(): void {
    for (const work of this.#beforeStep) work();
    this.#jolt.Step(keys.STEP, 1);
  }
}

export function simulate(text: string): Promise<Simulation> {
  const scene = keys.readScene(text);
  return Promise.resolve(simulateOn(new Jolt(scene), scene));
}
