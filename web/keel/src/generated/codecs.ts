// Generated from the C headers by `make bindings`. Do not edit.
import * as arrays from "../arrays.js";
import * as call from "../call.js";
import * as codec from "../codec.js";
import { c } from "../module.js";
import { handleCodec, resourceCodec } from "../objects.js";
import { struct } from "../struct.js";
import type { Settings } from "../values.js";
import * as vectors from "../vectors.js";
import { World, Asset, Snapshot, Server, Client, Rollback, TireSystem, Scene, Instance, Body, Shape, Joint, Frame, Zone, Fluid, Peer, TireHost, Tires } from "./api.js";
import type { Combine, Status, AssetKind, BoatPartKind, BodyType, ShapeKind, Sides, Pull, Mix, FluidKind, ForceMode, BuoyancyMethod, JointType, Measure, Axes, Role, ParcelDetail, Stage, Phase, Priority, CopyChange, Inherit, RimSource, DeformerState, Pose, Material, Filter, WorldDef, MeshDef, HeightFieldDef, AssetInfo, BoatPart, BoatDef, BodyDef, ShapeDef, ShapeInfo, QueryDef, Hit, Ray, Probe, Cast, ZoneDef, Ball, CharacterDef, Seat, CharacterState, Difference, Line, DrawDef, Controls, Party, TouchEvent, HitEvent, SensorEvent, SleepEvent, Contact, Wave, FluidDef, SurfacePoint, FluidEvent, Explosion, FrameInertia, FrameDef, FrameMotion, CrossEvent, Buoyancy, GentleUpright, LocalGravity, Influencer, Influence, Limit, Motor, Mount, JointDef, JointState, BreakEvent, Mass, BodyState, Identity, CopyPlace, RoleEvent, PackDef, UnpackDef, Replay, PredictionDef, Prediction, Correction, Profile, Traffic, Viewpoint, Input, ServerDef, PeerDef, ClientDef, ClientTime, CopyEvent, MovementParentDef, Riding, DentField, TireWheelDef, TireWheelId, TirePose, TireLoad, TireRay, TireFan, TireHit, TireLook, TireMaterial, TireTier, TireBudget, TireViewer, TireUsage, TireProfile, TiresDef, TireWheel, TireDeformer, WheelTire, WheelDef, Engine, Gearbox, Steering, VehicleDef, VehicleState, WheelState, SceneOptions, Placement } from "./types.js";

export const combine = codec.choice<Combine>("Combine", { usual: 0, multiply: 1, maximum: 2, minimum: 3, average: 4 });
export const status = codec.choice<Status>("Status", { ok: 0, invalidArgument: 1, invalidHandle: 2, outOfMemory: 3, limitReached: 4, unsupported: 5, diverged: 6, stale: 7, fileError: 8, badData: 9, missing: 10 });
export const assetKind = codec.choice<AssetKind>("AssetKind", { hull: 0, mesh: 1, heightField: 2 });
export const boatPartKind = codec.choice<BoatPartKind>("BoatPartKind", { keel: 0, rudder: 1, propeller: 2 });
export const bodyType = codec.choice<BodyType>("BodyType", { dynamic: 0, kinematic: 1, static: 2 });
export const shapeKind = codec.choice<ShapeKind>("ShapeKind", { box: 0, capsule: 1, sphere: 2, cylinder: 3, hull: 4, mesh: 5, heightField: 6 });
export const sides = codec.choice<Sides>("Sides", { inside: 1, outside: 2, both: 3 });
export const pull = codec.choice<Pull>("Pull", { direction: 0, center: 1, axis: 2, disc: 3, ring: 4, cores: 5 });
export const mix = codec.choice<Mix>("Mix", { override: 0, add: 1 });
export const fluidKind = codec.choice<FluidKind>("FluidKind", { ocean: 0, box: 1, sphere: 2 });
export const forceMode = codec.choice<ForceMode>("ForceMode", { force: 0, acceleration: 1, impulse: 2, velocityChange: 3 });
export const buoyancyMethod = codec.choice<BuoyancyMethod>("BuoyancyMethod", { exact: 0, sampled: 1 });
export const jointType = codec.choice<JointType>("JointType", { ball: 0, hinge: 1, slider: 2, fixed: 3, distance: 4, general: 5 });
export const measure = codec.choice<Measure>("Measure", { travelX: 0, travelY: 1, travelZ: 2, angleX: 3, angleY: 4, angleZ: 5, distance: 6, swing: 7 });
export const axes = codec.choice<Axes>("Axes", { xy: 3, xz: 5, yz: 6, xyz: 7 });
export const role = codec.choice<Role>("Role", { authority: 0, ghost: 1, client: 2 });
export const parcelDetail = codec.choice<ParcelDetail>("ParcelDetail", { description: 0, motion: 1, handover: 2 });
export const stage = codec.choice<Stage>("Stage", { forecast: 0, pairs: 1, contacts: 2, islands: 3, solve: 4, crossings: 5, sleep: 6, frames: 7 });
export const phase = codec.choice<Phase>("Phase", { joining: 0, playing: 1, leaving: 2, ended: 3, timedOut: 4, failed: 5 });
export const priority = codec.choice<Priority>("Priority", { low: 0, normal: 1, high: 2, urgent: 3 });
export const copyChange = codec.choice<CopyChange>("CopyChange", { made: 0, changed: 1, removed: 2, granted: 3, revoked: 4 });
export const inherit = codec.choice<Inherit>("Inherit", { point: 0, parent: 1, nothing: 2 });
export const rimSource = codec.choice<RimSource>("RimSource", { noMaterial: 0, absent: 1, inherited: 2, own: 3 });
export const deformerState = codec.choice<DeformerState>("DeformerState", { none: 0, tracing: 1, fading: 2 });

export const world = resourceCodec("World", () => World);
export const worldOrNull = codec.orNull(world);
export const asset = resourceCodec("Asset", () => Asset);
export const assetOrNull = codec.orNull(asset);
export const snapshot = resourceCodec("Snapshot", () => Snapshot);
export const snapshotOrNull = codec.orNull(snapshot);
export const server = resourceCodec("Server", () => Server);
export const serverOrNull = codec.orNull(server);
export const client = resourceCodec("Client", () => Client);
export const clientOrNull = codec.orNull(client);
export const rollback = resourceCodec("Rollback", () => Rollback);
export const rollbackOrNull = codec.orNull(rollback);
export const tireSystem = resourceCodec("TireSystem", () => TireSystem);
export const tireSystemOrNull = codec.orNull(tireSystem);
export const scene = resourceCodec("Scene", () => Scene);
export const sceneOrNull = codec.orNull(scene);
export const instance = resourceCodec("Instance", () => Instance);
export const instanceOrNull = codec.orNull(instance);
export const body = handleCodec("Body", () => Body, () => World);
export const bodyOrNull = codec.orNull(body);
export const shape = handleCodec("Shape", () => Shape, () => World);
export const shapeOrNull = codec.orNull(shape);
export const joint = handleCodec("Joint", () => Joint, () => World);
export const jointOrNull = codec.orNull(joint);
export const frame = handleCodec("Frame", () => Frame, () => World);
export const frameOrNull = codec.orNull(frame);
export const zone = handleCodec("Zone", () => Zone, () => World);
export const zoneOrNull = codec.orNull(zone);
export const fluid = handleCodec("Fluid", () => Fluid, () => World);
export const fluidOrNull = codec.orNull(fluid);
export const peer = handleCodec("Peer", () => Peer, () => Server);
export const peerOrNull = codec.orNull(peer);
export const tireHost = handleCodec("TireHost", () => TireHost, () => TireSystem);
export const tireHostOrNull = codec.orNull(tireHost);
export const tires = handleCodec("Tires", () => Tires, () => TireSystem);
export const tiresOrNull = codec.orNull(tires);

export const pose = struct<Pose, Pose>("Pose", 40, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
}, {
  whole: true,
});

export const material = struct<Material, Settings<Material>>("Material", 40, {
  density: [0, codec.float],
  friction: [4, codec.float],
  restitution: [8, codec.float],
  rollingResistance: [12, codec.float],
  surfaceVelocity: [16, vectors.vec3],
  frictionCombine: [28, combine],
  restitutionCombine: [32, combine],
  tag: [36, codec.uint32],
}, {
  start: (at, value, owner) => { c.keel_material(at); },
});

export const filter = struct<Filter, Filter>("Filter", 16, {
  layers: [0, codec.uint64],
  mask: [8, codec.uint64],
}, {
  whole: true,
});

export const worldDef = struct<WorldDef, Settings<WorldDef>>("WorldDef", 56, {
  rate: [0, codec.double],
  gravity: [8, vectors.vec3],
  sleep: [20, codec.bool],
  lanes: [24, codec.uint32],
  threads: [28, codec.uint32],
}, {
  start: (at, value, owner) => { c.keel_world_def(at); },
});

export const meshDef = struct<MeshDef, Settings<MeshDef>>("MeshDef", 28, {
  vertices: [0, arrays.pointed(vectors.vec3, 4)],
  indices: [8, arrays.pointed(codec.uint32, 4, 3)],
  materialIndices: [16, arrays.pointed(codec.uint16)],
  materials: [20, arrays.pointed(material, 4)],
}, {
  finish: (at, value) => {
    call.requireLength("materialIndices", value.materialIndices?.length, codec.uint32.read(at + 12, null));
  },
});

export const heightFieldDef = struct<HeightFieldDef, Settings<HeightFieldDef>>("HeightFieldDef", 28, {
  heights: [0, arrays.pointed(codec.float)],
  columns: [4, codec.uint32],
  rows: [8, codec.uint32],
  spacing: [12, codec.float],
  materialIndices: [16, arrays.pointed(codec.uint16)],
  materials: [20, arrays.pointed(material, 4)],
}, {
  finish: (at, value) => {
    call.requireLength("heights", value.heights?.length, codec.uint32.read(at + 4, null) * codec.uint32.read(at + 8, null));
    call.requireLength("materialIndices", value.materialIndices?.length, (codec.uint32.read(at + 4, null) - 1) * (codec.uint32.read(at + 8, null) - 1));
  },
});

export const assetInfo = struct<AssetInfo, AssetInfo>("AssetInfo", 64, {
  kind: [0, assetKind],
  lower: [4, vectors.vec3],
  upper: [16, vectors.vec3],
  volume: [28, codec.float],
  centroid: [32, vectors.vec3],
  vertexCount: [44, codec.uint32],
  faceCount: [48, codec.uint32],
  bytes: [56, codec.count],
}, {
  whole: true,
});

export const boatPart = struct<BoatPart, Settings<BoatPart, "kind">>("BoatPart", 48, {
  kind: [0, boatPartKind],
  position: [4, vectors.vec3],
  rotation: [16, vectors.quat],
  area: [32, codec.float],
  steerAngle: [36, codec.float],
  thrust: [40, codec.float],
  speed: [44, codec.float],
}, {
  start: (at, value, owner) => { c.keel_boat_part(at, boatPartKind.lower(value.kind)); },
});

export const boatDef = struct<BoatDef, Settings<BoatDef>>("BoatDef", 808, {
  drag: [0, vectors.vec3],
  quadraticDrag: [12, vectors.vec3],
  angularDrag: [24, vectors.vec3],
  parts: [40, arrays.inline(boatPart, 16, -4)],
}, {
  start: (at, value, owner) => { c.keel_boat_def(at); },
});

export const bodyDef = struct<BodyDef, Settings<BodyDef>>("BodyDef", 128, {
  type: [0, bodyType],
  frame: [8, frameOrNull],
  position: [16, vectors.pos],
  rotation: [40, vectors.quat],
  velocity: [56, vectors.pos],
  angularVelocity: [80, vectors.vec3],
  drag: [92, codec.float],
  angularDrag: [96, codec.float],
  locks: [100, codec.uint32],
  gravityFactor: [104, codec.float],
  useGravity: [108, codec.bool],
  gyroscopic: [109, codec.bool],
  active: [110, codec.bool],
  cross: [111, codec.bool],
  userData: [112, codec.uint64],
  tag: [120, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_body_def(at); },
});

export const shapeDef = struct<ShapeDef, Settings<ShapeDef>>("ShapeDef", 104, {
  position: [0, vectors.vec3],
  rotation: [12, vectors.quat],
  material: [28, material],
  filter: [72, filter],
  sensor: [88, codec.bool],
  reportContacts: [89, codec.bool],
  sides: [92, sides],
  userData: [96, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_shape_def(at); },
});

export const shapeInfo = struct<ShapeInfo, ShapeInfo>("ShapeInfo", 144, {
  body: [0, body],
  kind: [8, shapeKind],
  size: [12, vectors.vec3],
  asset: [24, assetOrNull],
  scale: [28, vectors.vec3],
  def: [40, shapeDef],
}, {
  whole: true,
});

export const queryDef = struct<QueryDef, Settings<QueryDef>>("QueryDef", 56, {
  frame: [0, frameOrNull],
  filter: [8, filter],
  skip: [24, arrays.pointed(body, 4)],
  sensors: [32, codec.bool],
  whichOnly: [33, codec.bool],
  stepsAgo: [40, codec.double],
}, {
  start: (at, value, owner) => { c.keel_query_def(at); },
  finish: (at, value) => {
    call.aimAtError(at + 48);
  },
});

export const hit = struct<Hit, Hit>("Hit", 128, {
  body: [0, body],
  shape: [8, shape],
  point: [16, vectors.pos],
  distance: [40, codec.double],
  fraction: [48, codec.float],
  normal: [52, vectors.vec3],
  triangle: [64, codec.uint32],
  material: [68, material],
  bodyUserData: [112, codec.uint64],
  shapeUserData: [120, codec.uint64],
}, {
  whole: true,
});

export const ray = struct<Ray, Ray>("Ray", 40, {
  origin: [0, vectors.pos],
  travel: [24, vectors.vec3],
}, {
  whole: true,
});

export const probe = struct<Probe, Probe>("Probe", 72, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
  kind: [40, shapeKind],
  size: [44, vectors.vec3],
  hull: [56, assetOrNull],
  scale: [60, vectors.vec3],
}, {
  whole: true,
});

export const cast = struct<Cast, Cast>("Cast", 88, {
  probe: [0, probe],
  travel: [72, vectors.vec3],
}, {
  whole: true,
});

export const zoneDef = struct<ZoneDef, Settings<ZoneDef>>("ZoneDef", 112, {
  frame: [0, frameOrNull],
  body: [8, bodyOrNull],
  position: [16, vectors.pos],
  rotation: [40, vectors.quat],
  pull: [56, pull],
  direction: [60, vectors.vec3],
  radius: [72, codec.float],
  strength: [76, codec.float],
  inverseSquareFrom: [80, codec.float],
  growsWithin: [84, codec.bool],
  priority: [88, codec.int32],
  mix: [92, mix],
  relative: [96, codec.bool],
  exclusive: [97, codec.bool],
  userData: [104, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_zone_def(at); },
});

export const ball = struct<Ball, Ball>("Ball", 32, {
  center: [0, vectors.pos],
  radius: [24, codec.float],
}, {
  whole: true,
});

export const characterDef = struct<CharacterDef, Settings<CharacterDef>>("CharacterDef", 64, {
  radius: [0, codec.float],
  height: [4, codec.float],
  crouchShare: [8, codec.float],
  maxSlope: [12, codec.float],
  stepHeight: [16, codec.float],
  snapDistance: [20, codec.float],
  acceleration: [24, codec.float],
  airAcceleration: [28, codec.float],
  swimAcceleration: [32, codec.float],
  swimDepth: [36, codec.float],
  density: [40, codec.float],
  strength: [44, codec.float],
  up: [48, vectors.vec3],
  rightingSpeed: [60, codec.float],
}, {
  start: (at, value, owner) => { c.keel_character_def(at); },
});

export const seat = struct<Seat, Settings<Seat, "body">>("Seat", 40, {
  body: [0, body],
  position: [8, vectors.vec3],
  rotation: [20, vectors.quat],
}, {
  start: (at, value, owner) => { c.keel_seat(at, body.lower(value.body, owner)); },
});

export const characterState = struct<CharacterState, CharacterState>("CharacterState", 88, {
  grounded: [0, codec.bool],
  crouched: [1, codec.bool],
  swimming: [2, codec.bool],
  up: [4, vectors.vec3],
  velocity: [16, vectors.vec3],
  ground: [32, bodyOrNull],
  groundShape: [40, shapeOrNull],
  groundNormal: [48, vectors.vec3],
  timeInAir: [60, codec.float],
  seat: [64, bodyOrNull],
  seatJoint: [72, jointOrNull],
  capsule: [80, shapeOrNull],
}, {
  whole: true,
});

export const difference = struct<Difference, Difference>("Difference", 352, {
  found: [0, codec.bool],
  body: [8, bodyOrNull],
  id: [16, codec.uint64],
  table: [24, codec.inlineText(16)],
  field: [40, codec.inlineText(32)],
  row: [72, codec.uint32],
  index: [76, codec.uint32],
  first: [80, codec.double],
  second: [88, codec.double],
  message: [96, codec.inlineText(256)],
}, {
  whole: true,
});

export const line = struct<Line, Line>("Line", 56, {
  from: [0, vectors.pos],
  to: [24, vectors.pos],
  color: [48, codec.uint32],
}, {
  whole: true,
});

export const drawDef = struct<DrawDef, Settings<DrawDef>>("DrawDef", 56, {
  layers: [0, codec.uint32],
  markerSize: [4, codec.float],
  lower: [8, vectors.pos],
  upper: [32, vectors.pos],
}, {
  start: (at, value, owner) => { c.keel_draw_def(at); },
});

export const controls = struct<Controls, Settings<Controls>>("Controls", 16, {
  throttle: [0, codec.float],
  brake: [4, codec.float],
  steer: [8, codec.float],
  handbrake: [12, codec.float],
});

export const party = struct<Party, Party>("Party", 16, {
  body: [0, body],
  shape: [8, shape],
}, {
  whole: true,
});

export const touchEvent = struct<TouchEvent, TouchEvent>("TouchEvent", 40, {
  a: [0, party],
  b: [16, party],
  began: [32, codec.bool],
}, {
  whole: true,
});

export const hitEvent = struct<HitEvent, HitEvent>("HitEvent", 96, {
  a: [0, party],
  b: [16, party],
  frame: [32, frameOrNull],
  point: [40, vectors.pos],
  normal: [64, vectors.vec3],
  speed: [76, codec.float],
  impulse: [80, codec.float],
  tagA: [84, codec.uint32],
  tagB: [88, codec.uint32],
}, {
  whole: true,
});

export const sensorEvent = struct<SensorEvent, SensorEvent>("SensorEvent", 40, {
  sensor: [0, party],
  visitor: [16, party],
  entered: [32, codec.bool],
}, {
  whole: true,
});

export const sleepEvent = struct<SleepEvent, SleepEvent>("SleepEvent", 16, {
  body: [0, body],
  asleep: [8, codec.bool],
}, {
  whole: true,
});

export const contact = struct<Contact, Contact>("Contact", 168, {
  shape: [0, shape],
  other: [8, party],
  normal: [24, vectors.vec3],
  points: [40, arrays.inline(vectors.pos, 4, -4)],
  separations: [136, arrays.inline(codec.float, 4, -100)],
  forces: [152, arrays.inline(codec.float, 4, -116)],
}, {
  whole: true,
});

export const wave = struct<Wave, Settings<Wave>>("Wave", 24, {
  length: [0, codec.float],
  amplitude: [4, codec.float],
  direction: [8, vectors.vec3],
  phase: [20, codec.float],
});

export const fluidDef = struct<FluidDef, Settings<FluidDef>>("FluidDef", 896, {
  kind: [0, fluidKind],
  frame: [8, frameOrNull],
  position: [16, vectors.pos],
  rotation: [40, vectors.quat],
  size: [56, vectors.vec3],
  radius: [68, codec.float],
  density: [72, codec.float],
  priority: [76, codec.int32],
  current: [80, vectors.vec3],
  streamStrength: [92, codec.float],
  streamDirection: [96, vectors.vec3],
  streamOutward: [108, codec.bool],
  waveGravity: [112, codec.float],
  waves: [120, arrays.inline(wave, 32, -4)],
  userData: [888, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_fluid_def(at); },
});

export const surfacePoint = struct<SurfacePoint, SurfacePoint>("SurfacePoint", 56, {
  point: [0, vectors.pos],
  height: [24, codec.double],
  normal: [32, vectors.vec3],
  velocity: [44, vectors.vec3],
}, {
  whole: true,
});

export const fluidEvent = struct<FluidEvent, FluidEvent>("FluidEvent", 24, {
  body: [0, body],
  fluid: [8, fluid],
  entered: [16, codec.bool],
}, {
  whole: true,
});

export const explosion = struct<Explosion, Settings<Explosion>>("Explosion", 40, {
  center: [0, vectors.pos],
  strength: [24, codec.float],
  radius: [28, codec.float],
  upwards: [32, codec.float],
});

export const frameInertia = struct<FrameInertia, Settings<FrameInertia>>("FrameInertia", 16, {
  scale: [0, codec.float],
  maxAcceleration: [4, codec.float],
  smoothingTicks: [8, codec.uint32],
  minAcceleration: [12, codec.float],
}, {
  start: (at, value, owner) => { c.keel_frame_inertia(at); },
});

export const frameDef = struct<FrameDef, Settings<FrameDef>>("FrameDef", 72, {
  size: [0, vectors.vec3],
  center: [12, vectors.vec3],
  gravity: [24, vectors.vec3],
  inertia: [36, frameInertia],
  physical: [52, codec.bool],
  margin: [56, codec.float],
  mask: [64, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_frame_def(at); },
});

export const frameMotion = struct<FrameMotion, FrameMotion>("FrameMotion", 36, {
  acceleration: [0, vectors.vec3],
  angularVelocity: [12, vectors.vec3],
  angularAcceleration: [24, vectors.vec3],
}, {
  whole: true,
});

export const crossEvent = struct<CrossEvent, CrossEvent>("CrossEvent", 24, {
  body: [0, body],
  from: [8, frameOrNull],
  to: [16, frameOrNull],
}, {
  whole: true,
});

export const buoyancy = struct<Buoyancy, Buoyancy>("Buoyancy", 24, {
  enabled: [0, codec.bool],
  method: [4, buoyancyMethod],
  fluidDrag: [8, codec.float],
  fluidAngularDrag: [12, codec.float],
  airDrag: [16, codec.float],
  airAngularDrag: [20, codec.float],
}, {
  whole: true,
});

export const gentleUpright = struct<GentleUpright, GentleUpright>("GentleUpright", 24, {
  enabled: [0, codec.bool],
  speed: [4, codec.float],
  stability: [8, codec.float],
  axis: [12, vectors.vec3],
}, {
  whole: true,
});

export const localGravity = struct<LocalGravity, LocalGravity>("LocalGravity", 36, {
  enabled: [0, codec.bool],
  gravityFactor: [4, codec.float],
  forceUpright: [8, codec.bool],
  gentleUpright: [12, gentleUpright],
}, {
  whole: true,
});

export const influencer = struct<Influencer, Settings<Influencer>>("Influencer", 64, {
  applyForces: [0, codec.bool],
  ignoreForcesWhileParented: [1, codec.bool],
  buoyancy: [4, buoyancy],
  localGravity: [28, localGravity],
}, {
  start: (at, value, owner) => { c.keel_influencer(at); },
});

export const influence = struct<Influence, Influence>("Influence", 72, {
  gravity: [0, vectors.vec3],
  gravityDirection: [12, vectors.vec3],
  depth: [24, codec.float],
  submerged: [28, codec.bool],
  fluid: [32, fluidOrNull],
  fluidVelocity: [40, vectors.vec3],
  timeSinceEnter: [56, codec.double],
  timeSinceExit: [64, codec.double],
}, {
  whole: true,
});

export const limit = struct<Limit, Settings<Limit, "low" | "high">>("Limit", 16, {
  low: [0, codec.float],
  high: [4, codec.float],
  stiffness: [8, codec.float],
  damping: [12, codec.float],
}, {
  start: (at, value, owner) => { c.keel_limit(at, codec.float.lower(value.low), codec.float.lower(value.high)); },
});

export const motor = struct<Motor, Settings<Motor>>("Motor", 24, {
  position: [0, codec.float],
  speed: [4, codec.float],
  stiffness: [8, codec.float],
  damping: [12, codec.float],
  maxForce: [16, codec.float],
  acceleration: [20, codec.bool],
});

export const mount = struct<Mount, Mount>("Mount", 40, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
}, {
  whole: true,
});

export const jointDef = struct<JointDef, Settings<JointDef, "type">>("JointDef", 456, {
  type: [0, jointType],
  a: [8, bodyOrNull],
  b: [16, bodyOrNull],
  mountA: [24, mount],
  mountB: [64, mount],
  limits: [104, arrays.keyed(limit, measure)],
  motors: [232, arrays.keyed(motor, measure)],
  distanceAxes: [424, axes],
  swingAxes: [428, axes],
  breakForce: [432, codec.float],
  breakTorque: [436, codec.float],
  collide: [440, codec.bool],
  userData: [448, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_joint_def(at, jointType.lower(value.type), bodyOrNull.lower(value.a ?? null, owner), bodyOrNull.lower(value.b ?? null, owner)); },
});

export const jointState = struct<JointState, JointState>("JointState", 168, {
  mountA: [0, mount],
  mountB: [40, mount],
  measures: [80, arrays.keyed(codec.float, measure)],
  rates: [112, arrays.keyed(codec.float, measure)],
  force: [144, vectors.vec3],
  torque: [156, vectors.vec3],
}, {
  whole: true,
});

export const breakEvent = struct<BreakEvent, BreakEvent>("BreakEvent", 56, {
  joint: [0, joint],
  a: [8, bodyOrNull],
  b: [16, bodyOrNull],
  force: [24, vectors.vec3],
  torque: [36, vectors.vec3],
  userData: [48, codec.uint64],
}, {
  whole: true,
});

export const mass = struct<Mass, Mass>("Mass", 44, {
  mass: [0, codec.float],
  center: [4, vectors.vec3],
  moments: [16, vectors.vec3],
  axes: [28, vectors.quat],
}, {
  whole: true,
});

export const bodyState = struct<BodyState, BodyState>("BodyState", 80, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
  velocity: [40, vectors.pos],
  angularVelocity: [64, vectors.vec3],
  asleep: [76, codec.bool],
}, {
  whole: true,
});

export const identity = struct<Identity, Identity>("Identity", 32, {
  id: [0, codec.uint64],
  tag: [8, codec.uint64],
  epoch: [16, codec.uint32],
  role: [20, role],
  predicted: [24, codec.bool],
}, {
  whole: true,
});

export const copyPlace = struct<CopyPlace, CopyPlace>("CopyPlace", 96, {
  body: [0, bodyOrNull],
  frame: [8, frameOrNull],
  position: [16, vectors.pos],
  rotation: [40, vectors.quat],
  velocity: [56, vectors.pos],
  angularVelocity: [80, vectors.vec3],
  asleep: [92, codec.bool],
}, {
  whole: true,
});

export const roleEvent = struct<RoleEvent, RoleEvent>("RoleEvent", 48, {
  body: [0, body],
  identity: [8, identity],
  formerRole: [40, role],
  spawned: [44, codec.bool],
}, {
  whole: true,
});

export const packDef = struct<PackDef, Settings<PackDef>>("PackDef", 16, {
  bodies: [0, arrays.pointed(body, 4)],
  detail: [8, parcelDetail],
  contents: [12, codec.bool],
  world: [13, codec.bool],
  assets: [14, codec.bool],
}, {
  start: (at, value, owner) => { c.keel_pack_def(at); },
});

export const unpackDef = struct<UnpackDef, Settings<UnpackDef>>("UnpackDef", 12, {
  role: [0, role],
  assets: [4, arrays.pointed(asset, 4)],
}, {
  start: (at, value, owner) => { c.keel_unpack_def(at); },
});

export const replay = struct<Replay, Replay>("Replay", 272, {
  step: [0, codec.count],
  bytes: [12, arrays.inlineBytes(-4, 256)],
}, {
  whole: true,
});

export const predictionDef = struct<PredictionDef, Settings<PredictionDef>>("PredictionDef", 12, {
  tolerance: [0, codec.float],
  smoothing: [4, codec.float],
  longestSmoothed: [8, codec.float],
}, {
  start: (at, value, owner) => { c.keel_prediction_def(at); },
});

export const prediction = struct<Prediction, Prediction>("Prediction", 40, {
  def: [0, predictionDef],
  bodies: [12, codec.uint32],
  confirmations: [16, codec.count],
  replays: [24, codec.count],
  replayedSteps: [32, codec.count],
}, {
  whole: true,
});

export const correction = struct<Correction, Correction>("Correction", 24, {
  body: [0, bodyOrNull],
  controlled: [8, codec.bool],
  distance: [12, codec.float],
  angle: [16, codec.float],
}, {
  whole: true,
});

export const profile = struct<Profile, Profile>("Profile", 120, {
  stageMs: [0, arrays.keyed(codec.double, stage)],
  bodies: [64, codec.uint32],
  shapes: [68, codec.uint32],
  frames: [72, codec.uint32],
  pairs: [76, codec.uint32],
  awakeBodies: [80, codec.uint32],
  contacts: [84, codec.uint32],
  islands: [88, codec.uint32],
  bytes: [96, codec.count],
  peakBytes: [104, codec.count],
  allocations: [112, codec.count],
}, {
  whole: true,
});

export const traffic = struct<Traffic, Traffic>("Traffic", 56, {
  phase: [0, phase],
  roundTrip: [8, codec.double],
  loss: [16, codec.float],
  packetsSent: [24, codec.count],
  bytesSent: [32, codec.count],
  packetsReceived: [40, codec.count],
  packetsRefused: [48, codec.count],
}, {
  whole: true,
});

export const viewpoint = struct<Viewpoint, Settings<Viewpoint>>("Viewpoint", 40, {
  body: [0, bodyOrNull],
  position: [8, vectors.pos],
  range: [32, codec.float],
  insideRange: [36, codec.float],
}, {
  start: (at, value, owner) => { c.keel_viewpoint(at); },
});

export const input = struct<Input, Input>("Input", 280, {
  tick: [0, codec.count],
  viewTick: [8, codec.double],
  missing: [16, codec.bool],
  bytes: [24, arrays.inlineBytes(-4, 256)],
}, {
  whole: true,
});

export const serverDef = struct<ServerDef, Settings<ServerDef>>("ServerDef", 16, {
  sendRate: [0, codec.float],
  tolerance: [4, codec.float],
  timeout: [8, codec.float],
  overhead: [12, codec.uint32],
}, {
  start: (at, value, owner) => { c.keel_server_def(at); },
});

export const peerDef = struct<PeerDef, Settings<PeerDef>>("PeerDef", 40, {
  motionBudget: [0, codec.double],
  predictionBudget: [8, codec.double],
  transferBudget: [16, codec.double],
  bodyBudget: [24, codec.double],
  session: [32, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_peer_def(at); },
});

export const clientDef = struct<ClientDef, Settings<ClientDef>>("ClientDef", 24, {
  timeout: [0, codec.float],
  smoothing: [4, codec.float],
  overhead: [8, codec.uint32],
  extrapolation: [12, codec.float],
  session: [16, codec.uint64],
}, {
  start: (at, value, owner) => { c.keel_client_def(at); },
});

export const clientTime = struct<ClientTime, ClientTime>("ClientTime", 32, {
  tick: [0, codec.count],
  viewTick: [8, codec.double],
  share: [16, codec.float],
  wait: [24, codec.double],
}, {
  whole: true,
});

export const copyEvent = struct<CopyEvent, CopyEvent>("CopyEvent", 16, {
  body: [0, body],
  change: [8, copyChange],
}, {
  whole: true,
});

export const movementParentDef = struct<MovementParentDef, Settings<MovementParentDef>>("MovementParentDef", 4, {
  inherit: [0, inherit],
}, {
  start: (at, value, owner) => { inherit.store(at, c.keel_movement_parent_def()); },
});

export const riding = struct<Riding, Riding>("Riding", 16, {
  parent: [0, bodyOrNull],
  attached: [8, codec.bool],
  isMovementParent: [9, codec.bool],
  def: [12, movementParentDef],
}, {
  whole: true,
});

export const dentField = struct<DentField, DentField>("DentField", 9240, {
  radius: [0, codec.float],
  width: [4, codec.float],
  rimRadius: [8, codec.float],
  beltRadius: [12, codec.float],
  firstRow: [16, codec.uint32],
  endRow: [20, codec.uint32],
  values: [24, arrays.floats(2304)],
}, {
  whole: true,
});

export const tireWheelDef = struct<TireWheelDef, TireWheelDef>("TireWheelDef", 20, {
  radius: [0, codec.float],
  width: [4, codec.float],
  rimRadius: [8, codec.float],
  clearance: [12, codec.float],
  offset: [16, codec.float],
}, {
  whole: true,
});

export const tireWheelId = struct<TireWheelId, TireWheelId>("TireWheelId", 16, {
  owner: [0, codec.uint64],
  index: [8, codec.count],
}, {
  whole: true,
});

export const tirePose = struct<TirePose, TirePose>("TirePose", 48, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
  hidden: [40, codec.bool],
}, {
  whole: true,
});

export const tireLoad = struct<TireLoad, TireLoad>("TireLoad", 8, {
  ratio: [0, codec.float],
  restingDeflection: [4, codec.float],
}, {
  whole: true,
});

export const tireRay = struct<TireRay, TireRay>("TireRay", 40, {
  origin: [0, vectors.pos],
  travel: [24, vectors.vec3],
}, {
  whole: true,
});

export const tireFan = struct<TireFan, TireFan>("TireFan", 8, {
  first: [0, codec.uint32],
  count: [4, codec.uint32],
}, {
  whole: true,
});

export const tireHit = struct<TireHit, TireHit>("TireHit", 16, {
  fraction: [0, codec.float],
  normal: [4, vectors.vec3],
}, {
  whole: true,
});

export const tireLook = struct<TireLook, TireLook>("TireLook", 8, {
  offset: [0, codec.float],
  deformed: [4, codec.bool],
}, {
  whole: true,
});

export const tireMaterial = struct<TireMaterial, TireMaterial>("TireMaterial", 8, {
  source: [0, rimSource],
  rimRadius: [4, codec.float],
}, {
  whole: true,
});

export const tireTier = struct<TireTier, Settings<TireTier>>("TireTier", 12, {
  around: [0, codec.uint32],
  across: [4, codec.uint32],
  minSize: [8, codec.float],
});

export const tireBudget = struct<TireBudget, Settings<TireBudget>>("TireBudget", 64, {
  rays: [0, codec.uint32],
  deformers: [4, codec.uint32],
  hysteresis: [8, codec.float],
  tiers: [16, arrays.inline(tireTier, 4, -4)],
}, {
  start: (at, value, owner) => { c.keel_tire_budget(at); },
});

export const tireViewer = struct<TireViewer, TireViewer>("TireViewer", 32, {
  position: [0, vectors.pos],
  zoom: [24, codec.float],
}, {
  whole: true,
});

export const tireUsage = struct<TireUsage, TireUsage>("TireUsage", 32, {
  components: [0, codec.uint32],
  wheels: [4, codec.uint32],
  deformers: [8, codec.uint32],
  fading: [12, codec.uint32],
  rays: [16, codec.uint32],
  bytes: [24, codec.count],
}, {
  whole: true,
});

export const tireProfile = struct<TireProfile, Settings<TireProfile>>("TireProfile", 36, {
  restingDeflection: [0, codec.float],
  loadSensitivity: [4, codec.float],
  maxLoadFactor: [8, codec.float],
  loadAttackTime: [12, codec.float],
  loadReleaseTime: [16, codec.float],
  fadeTime: [20, codec.float],
  rimShare: [24, codec.float],
  bulge: [28, codec.float],
  maxSlope: [32, codec.float],
}, {
  start: (at, value, owner) => { c.keel_tire_profile(at); },
});

export const tiresDef = struct<TiresDef, Settings<TiresDef, "owner">>("TiresDef", 24, {
  owner: [0, codec.uint64],
  ownerHost: [8, tireHostOrNull],
  profile: [16, codec.pointerTo(tireProfile)],
}, {
  start: (at, value, owner) => { c.keel_tires_def(at, codec.uint64.lower(value.owner)); },
});

export const tireWheel = struct<TireWheel, TireWheel>("TireWheel", 40, {
  def: [0, tireWheelDef],
  look: [20, tireLook],
  state: [28, deformerState],
  loadFactor: [32, codec.float],
  apparentSize: [36, codec.float],
}, {
  whole: true,
});

export const tireDeformer = struct<TireDeformer, TireDeformer>("TireDeformer", 9320, {
  tires: [0, tires],
  wheel: [8, tireWheelId],
  state: [24, deformerState],
  tier: [28, codec.uint32],
  weight: [32, codec.float],
  position: [40, vectors.pos],
  rotation: [64, vectors.quat],
  field: [80, dentField],
}, {
  whole: true,
});

export const wheelTire = struct<WheelTire, WheelTire>("WheelTire", 20, {
  pressure: [0, codec.float],
  rimRadius: [4, codec.float],
  friction: [8, codec.float],
  loadSensitivity: [12, codec.float],
  cornering: [16, codec.float],
}, {
  whole: true,
});

export const wheelDef = struct<WheelDef, Settings<WheelDef, "position">>("WheelDef", 76, {
  position: [0, vectors.vec3],
  radius: [12, codec.float],
  width: [16, codec.float],
  travel: [20, codec.float],
  steer: [24, codec.bool],
  drive: [25, codec.bool],
  tire: [28, wheelTire],
  stiffness: [48, codec.float],
  damping: [52, codec.float],
  antiRoll: [56, codec.float],
  inertia: [60, codec.float],
  driveShare: [64, codec.float],
  brakeTorque: [68, codec.float],
  handbrakeTorque: [72, codec.float],
}, {
  start: (at, value, owner) => { c.keel_wheel_def(at, call.put(vectors.vec3, value.position, owner)); },
});

export const engine = struct<Engine, Engine>("Engine", 48, {
  torque: [0, codec.float],
  idleSpeed: [4, codec.float],
  maxSpeed: [8, codec.float],
  curve: [12, arrays.inline(codec.float, 8)],
  braking: [44, codec.float],
}, {
  whole: true,
});

export const gearbox = struct<Gearbox, Gearbox>("Gearbox", 80, {
  ratios: [0, arrays.inline(codec.float, 16)],
  gearCount: [64, codec.uint32],
  reverseRatio: [68, codec.float],
  finalDrive: [72, codec.float],
  shiftTime: [76, codec.float],
}, {
  whole: true,
});

export const steering = struct<Steering, Steering>("Steering", 12, {
  maxAngle: [0, codec.float],
  time: [4, codec.float],
  ackermann: [8, codec.float],
}, {
  whole: true,
});

export const vehicleDef = struct<VehicleDef, Settings<VehicleDef, "wheels">>("VehicleDef", 176, {
  wheels: [0, arrays.pointed(wheelDef, 4)],
  engine: [8, engine],
  gearbox: [56, gearbox],
  steering: [136, steering],
  axleLock: [148, codec.float],
  centerLock: [152, codec.float],
  manual: [156, codec.bool],
  antiLock: [157, codec.bool],
  tractionControl: [158, codec.bool],
  steeringAssist: [159, codec.bool],
  filter: [160, filter],
}, {
  start: (at, value, owner) => { c.keel_vehicle_def(at, 0, 0); },
});

export const vehicleState = struct<VehicleState, VehicleState>("VehicleState", 24, {
  speed: [0, codec.float],
  engineSpeed: [4, codec.float],
  engineLoad: [8, codec.float],
  steerAngle: [12, codec.float],
  gear: [16, codec.int32],
  shifting: [20, codec.bool],
}, {
  whole: true,
});

export const wheelState = struct<WheelState, WheelState>("WheelState", 168, {
  position: [0, vectors.pos],
  rotation: [24, vectors.quat],
  steerAngle: [40, codec.float],
  rollAngle: [44, codec.float],
  spin: [48, codec.float],
  compression: [52, codec.float],
  load: [56, codec.float],
  restingLoad: [60, codec.float],
  deflection: [64, codec.float],
  restingDeflection: [68, codec.float],
  onRim: [72, codec.bool],
  ground: [80, bodyOrNull],
  groundShape: [88, shapeOrNull],
  groundTag: [96, codec.uint32],
  point: [104, vectors.pos],
  normal: [128, vectors.vec3],
  force: [140, vectors.vec3],
  slipRatio: [152, codec.float],
  slipAngle: [156, codec.float],
  gripUsed: [160, codec.float],
  skid: [164, codec.float],
}, {
  whole: true,
});

export const sceneOptions = struct<SceneOptions, Settings<SceneOptions>>("SceneOptions", 12, {
  allowOutsidePaths: [0, codec.bool],
  skipUnsupported: [1, codec.bool],
  systems: [4, arrays.pointed(codec.text, 4)],
}, {
  start: (at, value, owner) => { c.keel_scene_options(at); },
});

export const placement = struct<Placement, Settings<Placement>>("Placement", 48, {
  frame: [0, frameOrNull],
  position: [8, vectors.pos],
  rotation: [32, vectors.quat],
}, {
  start: (at, value, owner) => { c.keel_placement(at); },
});

export const tireMeshLayout = { size: 48, vertexCount: 0, positions: 4, normals: 8, deformedPositions: 12, deformedNormals: 16, stride: 20, deformedStride: 24, rotation: 28, scale: 44 };
