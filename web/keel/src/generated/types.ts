// Generated from the C headers by `make bindings`. Do not edit.
import type { Quat, Settings, Vec3, Vectors } from "../values.js";
import type { Asset, Body, Shape, Joint, Frame, Fluid, TireHost, Tires } from "./api.js";

export const VERSION = "0.1.0";
/** Limits. A value past one is refused. Those on vectors hold for each component. m, from the origin of a space */
export const MAX_POSITION = 10000000000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. m, of a shape */
export const MIN_SIZE = 0.0001;
/**
 * Limits. A value past one is refused. Those on vectors hold for each component. m, of a shape or a frame, and of
 * an offset within a body
 */
export const MAX_SIZE = 10000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. m/s */
export const MAX_SPEED = 1000000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. rad/s */
export const MAX_SPIN = 100000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. m/s^2 */
export const MAX_ACCELERATION = 1000000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. kg */
export const MIN_MASS = 1e-09;
/** Limits. A value past one is refused. Those on vectors hold for each component. kg */
export const MAX_MASS = 1e+18;
/** Limits. A value past one is refused. Those on vectors hold for each component. kg/m^3 */
export const MAX_DENSITY = 1000000000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. kg m^2 */
export const MIN_MOMENT = 1e-19;
/** Limits. A value past one is refused. Those on vectors hold for each component. kg m^2 */
export const MAX_MOMENT = 1e+33;
/**
 * Limits. A value past one is refused. Those on vectors hold for each component. friction, drag, and the scale and
 * smoothing ticks of frame inertia
 */
export const MAX_COEFFICIENT = 1000000.0;
/** Limits. A value past one is refused. Those on vectors hold for each component. steps per second */
export const MIN_RATE = 1;
/** Limits. A value past one is refused. Those on vectors hold for each component. steps per second */
export const MAX_RATE = 100000;
/** Limits. A value past one is refused. Those on vectors hold for each component. */
export const MAX_THREADS = 256;
/** Limits. A value past one is refused. Those on vectors hold for each component. frames within frames */
export const MAX_FRAME_DEPTH = 32;
/**
 * Limits. A value past one is refused. Those on vectors hold for each component. bodies, shapes, joints, frames or
 * contacts in one world, of each
 */
export const MAX_OBJECTS = 67108864;
/** so that a double holds it */
export const MAX_STEP_COUNT = 9007199254740991;
/** on the hull; the cloud may have KEEL_MAX_TRIANGLES points */
export const MAX_HULL_VERTICES = 16384;
/** or vertices of a mesh, or heights of a field */
export const MAX_TRIANGLES = 67108864;
/** columns or rows of a height field */
export const MAX_FIELD_SIDE = 32768;
export const MAX_ASSET_MATERIALS = 65535;
/** The material index of a cell of a height field that is not there. */
export const HOLE = 65535;
export const MAX_BOAT_PARTS = 16;
/** in one batch */
export const MAX_QUERIES = 1073741824;
/** steps */
export const MAX_HISTORY = 4096;
/** rad */
export const MAX_SLOPE = 1.5;
export const MAX_DRAWN_CONTACTS = 128;
/** m/s */
export const SLOWEST_HIT = 0.5;
/** on one fluid */
export const MAX_WAVES = 32;
/** by one body at a time: those that count first among the ones that it is near */
export const MAX_FLUIDS_FELT = 16;
/** m */
export const MIN_WAVELENGTH = 0.01;
export const OWN_DRAG = -1.0;
/** 1/s */
export const MAX_UPRIGHT_SPEED = 1000.0;
/** m */
export const LONGEST_GLIDE = 1.0;
/** bodies at once, on one client */
export const MAX_PREDICTED = 64;
/** ticks */
export const MAX_REPLAY = 255;
/** bytes for one tick */
export const MAX_INPUT = 256;
/** bytes of one state */
export const MAX_PREDICTION_SIZE = 65536;
/** bytes; with IPv6, UDP and DTLS around it, still under the 1,280 of any path */
export const MAX_PACKET = 1160;
/** bytes */
export const MAX_LABEL = 1024;
/** of one server */
export const MAX_PEERS = 4096;
/** bodies in a server's world, each carrier counted twice */
export const MAX_REPLICATED = 1048576;
/** bytes of one asset */
export const MAX_TRANSFER = 1073741824;
export const LEAST_BUDGET = 4000;
export const MAX_BUDGET = 1000000000000.0;
/** riders on riders, seated characters included */
export const MAX_RIDE_DEPTH = 256;
export const MAX_ROLLBACK = 1024;
export const SAVE_VERSION = 1;
export const DENT_ROWS = 128;
export const DENT_TREAD_COLUMNS = 16;
export const DENT_COLUMNS = 18;
/** of one vehicle */
export const MAX_TIRE_WHEELS = 256;
export const MAX_TIRE_TIERS = 4;
/** in a budget */
export const MAX_TIRE_RAYS = 16777216;
/** in a budget */
export const MAX_TIRE_DEFORMERS = 65536;
export const MAX_TIRE_RAYS_AROUND = 64;
/** on one body */
export const MAX_WHEELS = 256;
export const MAX_GEARS = 16;
export const TORQUE_POINTS = 8;
/** m, of a radius or a width */
export const MIN_WHEEL_SIZE = 0.001;
/** m, of those and of travel */
export const MAX_WHEEL_SIZE = 1000.0;
/** Pa */
export const MAX_PRESSURE = 1000000000.0;
/** of a spring, a damper, a torque or a wheel's inertia */
export const MAX_STRENGTH = 1e+24;
/** of a gear, whose most is KEEL_MAX_COEFFICIENT */
export const MIN_RATIO = 1e-06;
export const MIN_CORNERING = 0.1;
export const MAX_CORNERING = 1000.0;
/** rad */
export const MAX_STEER = 1.4;
/** In a setting that is marked "suited", this has Keel work out a value from the body's mass and the wheels' places. */
export const SUITED = -1.0;
/** bytes of a GLB, a glTF buffer or a saved world */
export const MAX_FILE = 4294967295;
/** bytes of a scene, or of the JSON in a glTF or GLB file */
export const MAX_JSON = 1073741824;
/** bytes of any of them that comes through a pipe, whose size is known only at its end */
export const MAX_PIPE = 268435456;
export const MAX_SYSTEMS = 63;
export const MAX_WARNINGS = 32;

/** How two surfaces' values make the contact's. If they ask for different rules, the one later in this list is used. */
export type Combine =
  /** the geometric mean of frictions, and the larger restitution */
  | "usual"
  | "multiply"
  | "maximum"
  | "minimum"
  | "average";

export type Status =
  | "ok"
  /** null, not finite, out of range, or wrong for this kind of body */
  | "invalidArgument"
  /** null or stale */
  | "invalidHandle"
  /** the allocator or the system refused; the call may be repeated */
  | "outOfMemory"
  /** too many objects, or frames nested too deep */
  | "limitReached"
  /** this processor or build cannot do it */
  | "unsupported"
  /** the step was taken, but a body left the limits of types.h and was made inactive */
  | "diverged"
  /** something newer has overtaken it, as a later epoch does */
  | "stale"
  /** a file could not be read or written */
  | "fileError"
  /** bytes that are damaged, of another kind, or describe what cannot be */
  | "badData"
  /** it depends on something that this world does not have */
  | "missing";

export type AssetKind =
  | "hull"
  | "mesh"
  | "heightField";

export type BoatPartKind =
  /** a flat blade that faces along its X axis */
  | "keel"
  /** the same, and steering turns it */
  | "rudder"
  /** it pushes along its Z axis, and steering may turn it */
  | "propeller";

export type BodyType =
  /** moved by forces and contacts */
  | "dynamic"
  /** keeps its velocities, and pushes dynamic bodies */
  | "kinematic"
  /** never moves by itself; its velocities are zero */
  | "static";

/** Bits that stop a dynamic body from moving along an axis of its space, or from turning about an axis of its own. */
export const Lock = {
  positionX: 0x1,
  positionY: 0x2,
  positionZ: 0x4,
  position: 0x7,
  rotationX: 0x8,
  rotationY: 0x10,
  rotationZ: 0x20,
  rotation: 0x38,
} as const;

export type ShapeKind =
  | "box"
  | "capsule"
  | "sphere"
  | "cylinder"
  | "hull"
  | "mesh"
  | "heightField";

/** Who meets a shape: what is within its body's frame, or all else. A solid outer hull must not eject its own cargo. */
export type Sides =
  | "inside"
  | "outside"
  | "both";

/** All but the first pull toward the nearest point of something, and not at all on that thing itself. */
export type Pull =
  | "direction"
  /** the zone's origin */
  | "center"
  /** its Y axis */
  | "axis"
  /** a disc about that axis */
  | "disc"
  /** the rim of that disc */
  | "ring"
  /** the shapes given to keel_zone_set_cores */
  | "cores";

export type Mix =
  /** it replaces the gravity so far */
  | "override"
  | "add";

export const DrawLayer = {
  shapes: 0x1,
  /** of each shape, along the root space's axes */
  bounds: 0x2,
  /** the normal at each point of a dynamic body's first KEEL_MAX_DRAWN_CONTACTS patches */
  contacts: 0x4,
  /** each dynamic body's centre of mass and principal axes */
  centers: 0x8,
  /** each interior, and its axes */
  frames: 0x10,
  /** both mounts' axes, and lines from each body's origin through them; riders' too */
  joints: 0x20,
  /** their volumes and cores, and the way that they pull */
  zones: 0x40,
  /** their surfaces, each body's displacement, and the parts of boats */
  fluids: 0x80,
  all: 0xff,
} as const;

/** 0xRRGGBB. No two are equal, so you may also use them as labels. */
export const Color = {
  awake: 0xf0a030,
  asleep: 0x6080b0,
  kinematic: 0x30c0b0,
  static: 0x909090,
  inactive: 0x505050,
  sensor: 0xe0e040,
  bounds: 0x806090,
  contact: 0xff60c0,
  frame: 0x70d0ff,
  joint: 0xffffff,
  ray: 0xb0a070,
  zone: 0xc060ff,
  fluid: 0x2090e0,
  x: 0xff4040,
  y: 0x40e040,
  z: 0x4060ff,
} as const;

export type FluidKind =
  /** everything below its origin */
  | "ocean"
  | "box"
  | "sphere";

export type ForceMode =
  /** N or N m, spread over the step */
  | "force"
  /** m/s^2 or rad/s^2, spread over the step */
  | "acceleration"
  /** N s or N m s, at the start of the step */
  | "impulse"
  /** m/s or rad/s, at the start of the step */
  | "velocityChange";

export type BuoyancyMethod =
  /** the true submerged volume and its centroid */
  | "exact"
  /** the share of 125 points that is submerged, for content that was tuned that way */
  | "sampled";

/** The joint's axis is the X axis of its mounts. */
export type JointType =
  /** holds the mounts together; limit KEEL_SWING for a cone, and KEEL_ANGLE_X for the twist */
  | "ball"
  /** leaves only KEEL_ANGLE_X free */
  | "hinge"
  /** leaves only KEEL_TRAVEL_X free */
  | "slider"
  /** leaves nothing free */
  | "fixed"
  /** holds KEEL_DISTANCE at 1 m: a rod. With a low limit of 0 it is a rope; if soft, a spring. */
  | "distance"
  /** leaves everything free */
  | "general";

export type Measure =
  /** m, along each axis of b's mount */
  | "travelX"
  | "travelY"
  | "travelZ"
  /**
   * rad, the twist about each axis. It counts whole turns if the other two angles are locked, and is otherwise
   * within half a turn of the middle of its limit.
   */
  | "angleX"
  | "angleY"
  | "angleZ"
  /** m, between the mounts; see `distance_axes` */
  | "distance"
  /** rad, from 0 to pi, between their X axes; see `swing_axes` */
  | "swing";

export type Axes =
  | "xy"
  | "xz"
  | "yz"
  | "xyz";

export type Role =
  /** this world simulates it, as a world on its own does all its bodies */
  | "authority"
  /** a copy on another server */
  | "ghost"
  /** a copy on a client */
  | "client";

/** Each has all that the one before it has. */
export type ParcelDetail =
  /**
   * Shapes, settings, frame, joints, influencer, vehicle, character, boat, and the zones and fluids on it or in its
   * frame; its id, epoch and tag. A new body is at rest at the origin of the frame that it was in, and one that is
   * already there keeps its frame and motion. For a sender that has a cheaper way to send motion.
   */
  | "description"
  /** exact pose, velocities, sleep and controls: for a ghost or a client */
  | "motion"
  /** contacts, the forces in them and in joints and wheels, smoothing: for a new authority */
  | "handover";

export type Stage =
  /** waking under changed fields, and how far each body may move */
  | "forecast"
  /** the broad phase */
  | "pairs"
  /** the narrow phase */
  | "contacts"
  /** finding islands, and packing them into batches */
  | "islands"
  /** fields, contacts and integration */
  | "solve"
  /** bodies entering and leaving frames */
  | "crossings"
  | "sleep"
  /** sampling the carriers' motion */
  | "frames";

export type Phase =
  /** the client does not have the whole world yet */
  | "joining"
  /** it has */
  | "playing"
  /** this end has said goodbye, and is not done */
  | "leaving"
  /** by a goodbye from either end. After the server's, the client shows the server's last state. */
  | "ended"
  /** nothing came from the other end for too long */
  | "timedOut"
  /** the client could not take in what the server sent */
  | "failed";

/** When a budget cannot carry all motion, each level is updated four times as often as the one below. */
export type Priority =
  | "low"
  /** the default */
  | "normal"
  | "high"
  /** before all else. Carriers and controlled bodies always are. */
  | "urgent";

export type CopyChange =
  | "made"
  /** its shapes, settings or label, or what is attached to it */
  | "changed"
  /** the handle is stale */
  | "removed"
  /** this client now controls it */
  | "granted"
  | "revoked";

/** What a rider that leaves takes with it, beside its own velocity over the parent. */
export type Inherit =
  /** the velocity of the point where it was, and the spin: nothing changes as it leaves */
  | "point"
  /** the velocity of the parent's centre of mass */
  | "parent"
  /** the parent goes on without it */
  | "nothing";

/** For a host that keeps the rim radius as a parameter of its materials. */
export type RimSource =
  /** an empty slot */
  | "noMaterial"
  /** the material has no such parameter */
  | "absent"
  /** it has the default of the material that it derives from */
  | "inherited"
  /** it sets the parameter itself */
  | "own";

export type DeformerState =
  | "none"
  | "tracing"
  | "fading";

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export interface Material {
  /** kg/m^3, and may be 0; 1000 */
  density: number;
  /** 0.6 */
  friction: number;
  /** from 0 to 1; 0 */
  restitution: number;
  /**
   * m: rolling and spinning meet a torque of up to this times the load, and two combine as the larger; 0. For a
   * wheel it is the usual coefficient of rolling resistance times the radius.
   */
  rollingResistance: number;
  /** in the shape's axes: the surface slides along itself, as a conveyor belt does; zero */
  surfaceVelocity: Vec3;
  frictionCombine: Combine;
  restitutionCombine: Combine;
  /** yours, for telling surfaces apart in hits and events; 0 */
  tag: number;
}

/** Two shapes meet only if each is in a layer that the other's mask has. */
export interface Filter {
  /** a bit for each; 1, which is layer 0 */
  layers: bigint;
  /** all */
  mask: bigint;
}

export interface WorldDef {
  /** steps per second; 60 */
  rate: number;
  /** in the root space; (0, -9.81, 0) */
  gravity: Vec3;
  /** whether bodies may sleep; true */
  sleep: boolean;
  /** 1, 4, 8 or 16; the widest that this processor has. Results do not depend on it. */
  lanes: number;
  /** the caller's included; one for each core that the process may use. Results do not depend on it. */
  threads: number;
}

/**
 * A surface that is solid from the side on which its triangles run counter-clockwise. Vertices at the same place
 * are joined, so bodies slide across the seams. Triangles without area are left out.
 */
export interface MeshDef {
  vertices: Vectors;
  /** three for each triangle */
  indices: ArrayLike<number>;
  /** one for each triangle; null to use the shape's material for all */
  materialIndices: ArrayLike<number>;
  /** their densities are not used */
  materials: readonly Settings<Material>[];
}

/**
 * Ground that is solid from above. heights[row * columns + column] is at x = column * spacing, z = row * spacing.
 * The cell between four heights is two triangles, which meet on the diagonal from (column + 1, row) to (column, row
 * + 1). Cells are numbered row * (columns - 1) + column, and triangles at twice that and the next.
 */
export interface HeightFieldDef {
  heights: ArrayLike<number>;
  /** from 2 to KEEL_MAX_FIELD_SIDE each */
  columns: number;
  /** from 2 to KEEL_MAX_FIELD_SIDE each */
  rows: number;
  spacing: number;
  /**
   * One for each cell, or KEEL_HOLE; may be null. With no materials, any other index stands for the shape's
   * material.
   */
  materialIndices: ArrayLike<number>;
  materials: readonly Settings<Material>[];
}

export interface AssetInfo {
  kind: AssetKind;
  /** its bounds */
  lower: Vec3;
  /** its bounds */
  upper: Vec3;
  /** of a hull or a closed mesh, else 0 */
  volume: number;
  /** of that volume, else of the surface */
  centroid: Vec3;
  vertexCount: number;
  /** polygons of a hull, else triangles */
  faceCount: number;
  bytes: number;
}

/**
 * A part acts on the flow past its own position, and fades out as it leaves the fluid: over the height of a square
 * of its area.
 */
export interface BoatPart {
  kind: BoatPartKind;
  /** in body axes; zero */
  position: Vec3;
  /** in body axes; identity */
  rotation: Quat;
  /** m^2, of the blade or of the propeller's disc; 0.05 */
  area: number;
  /**
   * rad, at most pi / 2: how far full steering turns it about its Y axis, the way that suits a part at the stern.
   * Make it negative for one at the bow. 0.5 for a rudder; 0 for a propeller; not used for a keel.
   */
  steerAngle: number;
  /** N, of a propeller at full throttle that stands still in water; 4000 */
  thrust: number;
  /** m/s, of the flow at which that has fallen to nothing; 40 */
  speed: number;
}

/**
 * The hull's drags are in body axes, and take the place of the influencer's fluid drags. Along each axis the rate
 * is drag + quadratic_drag x speed.
 */
export interface BoatDef {
  /** 1/s; (1, 3, 0.05) */
  drag: Vec3;
  /** 1/m; (0.5, 1, 0.02) */
  quadraticDrag: Vec3;
  /** 1/s; (3, 0.5, 2) */
  angularDrag: Vec3;
  parts: BoatPart[];
}

export interface BodyDef {
  /** KEEL_DYNAMIC */
  type: BodyType;
  /** the space that it is in, and that the next four are in; the root space */
  frame: Frame | null;
  /** of its origin; zero */
  position: Vec3;
  /** identity */
  rotation: Quat;
  /** of its centre of mass; zero, and must be zero if it is static */
  velocity: Vec3;
  /** likewise */
  angularVelocity: Vec3;
  /** 1/s: a step multiplies the velocity by max(0, 1 - drag / rate); 0 */
  drag: number;
  /** likewise; 0.05 */
  angularDrag: number;
  /** KeelLock bits; none */
  locks: number;
  /** multiplies the gravity that it feels; 1 */
  gravityFactor: number;
  /** true */
  useGravity: boolean;
  /** true: it keeps its angular momentum and so may tumble; false: its angular velocity */
  gyroscopic: boolean;
  /** true; an inactive body keeps its state, but does not move, collide or take forces */
  active: boolean;
  /** true: it enters and leaves frames by itself */
  cross: boolean;
  /** yours: a number, or a pointer cast through uintptr_t; 0 */
  userData: bigint;
  /** yours too, but other processes get it with the body: see role.h; 0 */
  tag: bigint;
}

export interface ShapeDef {
  /** in body axes; zero */
  position: Vec3;
  /** in body axes; identity */
  rotation: Quat;
  material: Material;
  filter: Filter;
  /**
   * A sensor pushes nothing and weighs nothing. It reports the shapes that overlap it, unless they are sensors too
   * or both bodies are static. A mesh or height field overlaps only with its surface. False.
   */
  sensor: boolean;
  /** whether its contacts give touch and hit events; false */
  reportContacts: boolean;
  /** KEEL_SEEN_BOTH */
  sides: Sides;
  /** 0 */
  userData: bigint;
}

export interface ShapeInfo {
  body: Body;
  kind: ShapeKind;
  /** full extents along its own axes: a capsule's are (diameter, height, diameter) */
  size: Vec3;
  /** of a hull, mesh or height field; else null */
  asset: Asset | null;
  /** of that asset */
  scale: Vec3;
  def: ShapeDef;
}

/** A query sees the active bodies of every space, as a body in its own would. */
export interface QueryDef {
  /** the space that every position and direction is in, those of hits too; the root space */
  frame: Frame | null;
  /** the query meets what a shape with this filter would; all layers, and a mask of all */
  filter: Filter;
  /** bodies to pass over, among which stale handles do no harm; none */
  skip: readonly Body[];
  /** whether it sees sensors; false */
  sensors: boolean;
  /** overlaps tell only the body, the shape and their user data, several times sooner; false */
  whichOnly: boolean;
  /** sees bodies where they were then, which may be between steps: see keel_world_keep_history; 0 */
  stepsAgo: number;
}

/**
 * A miss is all zeros, so its body is the null handle. Of hits at equal distances, the order depends only on the
 * calls that built the world.
 */
export interface Hit {
  body: Body;
  shape: Shape;
  /** on the shape's surface */
  point: Vec3;
  /** travelled by a ray or a cast; else between the surfaces, and negative where they overlap */
  distance: number;
  /** of the travel of a ray or a cast; else 0 */
  fraction: number;
  /** unit, away from the shape */
  normal: Vec3;
  /** of a mesh or a height field; else 0 */
  triangle: number;
  /** the triangle's if its asset has materials, else the shape's */
  material: Material;
  bodyUserData: bigint;
  shapeUserData: bigint;
}

/**
 * A ray hits a shape where it enters from outside. So it passes out of a solid that it starts in, and through the
 * backs of triangles.
 */
export interface Ray {
  origin: Vec3;
  /** to its end; within KEEL_MAX_POSITION */
  travel: Vec3;
}

/** A convex shape that is not part of the world. */
export interface Probe {
  position: Vec3;
  rotation: Quat;
  /** any but a mesh or a height field */
  kind: ShapeKind;
  /** as in KeelShapeInfo; not read for a hull */
  size: Vec3;
  /** the probe holds no reference to it */
  hull: Asset | null;
  /** of that hull */
  scale: Vec3;
}

/**
 * A probe that moves without turning. It hits only what it moves against: the fronts of triangles, and, at distance
 * 0, a shape that it starts on or in and would go deeper into. So it can slide along a floor, or leave a wall.
 */
export interface Cast {
  probe: Probe;
  /** within KEEL_MAX_POSITION */
  travel: Vec3;
}

export interface ZoneDef {
  /** the space that it is in, unless it is on a body; the root space */
  frame: Frame | null;
  /** that it moves with and does not pull. It acts while that is active, and ends with it; none */
  body: Body | null;
  /** of its origin, in that space or in that body's axes; zero */
  position: Vec3;
  /** likewise; identity */
  rotation: Quat;
  /** KEEL_PULL_DIRECTION */
  pull: Pull;
  /** in zone axes, of any length but zero; (0, -1, 0) */
  direction: Vec3;
  /** of the disc or ring; 1 */
  radius: number;
  /** m/s^2, and negative to push; 9.81 */
  strength: number;
  /**
   * Beyond this distance from what it pulls toward, or from its origin, its strength falls with the square of the
   * distance. 0, for never.
   */
  inverseSquareFrom: number;
  /** whether that law also holds nearer, down to a hundredth of the distance; false */
  growsWithin: boolean;
  /** 0 */
  priority: number;
  /** KEEL_MIX_OVERRIDE */
  mix: Mix;
  /** whether the strength is a multiple of the length of the gravity so far; false */
  relative: boolean;
  /** whether the zones that add are passed over from this one to the next that overrides; false */
  exclusive: boolean;
  /** 0 */
  userData: bigint;
}

/** In the root space. It may be larger than it need be, but never smaller. */
export interface Ball {
  center: Vec3;
  radius: number;
}

export interface CharacterDef {
  /** m; the height includes the caps; 0.3 and 1.8 */
  radius: number;
  /** m; the height includes the caps; 0.3 and 1.8 */
  height: number;
  /** of the height, while it crouches or sits, though it stays twice the radius at least; 0.6 */
  crouchShare: number;
  /** rad, of the steepest ground that it can stand on; 0.873, which is 50 degrees */
  maxSlope: number;
  /** m, of the highest ledge that it walks up; 0.4 */
  stepHeight: number;
  /** m, the farthest that it follows the ground down in one step; 0.4 */
  snapDistance: number;
  /** m/s^2, toward its wanted velocity on the ground; 30 */
  acceleration: number;
  /** the same in the air, while it wants any; 5 */
  airAcceleration: number;
  /** the most that its strokes add in a fluid, where they work against drag; 12 */
  swimAcceleration: number;
  /** the submerged share from which it swims, or up to 2 for never; 0.7 */
  swimDepth: number;
  /** kg/m^3, by which it floats, whatever the size of its capsule; 850 */
  density: number;
  /** N, the most that it pushes with or stands firm against; 1000 */
  strength: number;
  /** in whichever space it is in; zero, which means against the gravity that it feels */
  up: Vec3;
  /** rad/s, at which it turns to that up; 6 */
  rightingSpeed: number;
}

/** All in the axes of the seat's body. */
export interface Seat {
  body: Body;
  /** of the character's feet; zero */
  position: Vec3;
  /** identity */
  rotation: Quat;
}

/** As of the end of the last step that it was awake for. */
export interface CharacterState {
  grounded: boolean;
  crouched: boolean;
  swimming: boolean;
  up: Vec3;
  /** over the ground that it stands on or last stood on, or through the fluid that it swims in */
  velocity: Vec3;
  /** unless it is grounded, this and the next two are null or zero */
  ground: Body | null;
  /** a carrier and its shape, where it stands in that carrier's frame */
  groundShape: Shape | null;
  groundNormal: Vec3;
  /** s; zero while it is grounded, swims or sits */
  timeInAir: number;
  /** null unless it sits, as is the next */
  seat: Body | null;
  seatJoint: Joint | null;
  capsule: Shape | null;
}

export interface Difference {
  /** if not, the hashes are equal and the rest is zeros */
  found: boolean;
  /** that it belongs to, in the first world if that has it; null for the world's own settings */
  body: Body | null;
  /** of that body */
  id: bigint;
  /** such as "bodies" or "contacts" */
  table: string;
  /** such as "velocity" */
  field: string;
  /** in the table, and among the field's numbers: 1 is a vector's y */
  row: number;
  /** in the table, and among the field's numbers: 1 is a vector's y */
  index: number;
  /** the two values */
  first: number;
  /** the two values */
  second: number;
  /** all of that as a line of text */
  message: string;
}

export interface Line {
  from: Vec3;
  to: Vec3;
  color: number;
}

export interface DrawDef {
  /** a sum of KeelDrawLayer; shapes, frames, joints, zones and fluids */
  layers: number;
  /** m, the length of axes and normals; 0.25 */
  markerSize: number;
  /**
   * Lines that pass through this box are drawn whole, and so are some near it. It may be infinite, as it is by
   * default.
   */
  lower: Vec3;
  /**
   * Lines that pass through this box are drawn whole, and so are some near it. It may be infinite, as it is by
   * default.
   */
  upper: Vec3;
}

/** All zeros is hands off. */
export interface Controls {
  /** from -1, full reverse, to 1 */
  throttle: number;
  /** from 0 to 1 */
  brake: number;
  /** from -1 to 1; positive turns toward the body's +X, which is the driver's left */
  steer: number;
  /** from 0 to 1 */
  handbrake: number;
}

/** One side of a contact. A carrier is named as itself also where its own contents touch it. */
export interface Party {
  body: Body;
  shape: Shape;
}

/** Two shapes began or ceased to touch. Only for shapes of which one has `report_contacts`. */
export interface TouchEvent {
  a: Party;
  b: Party;
  began: boolean;
}

/** Two shapes met at KEEL_SLOWEST_HIT or more. Only for shapes of which one has `report_contacts`. */
export interface HitEvent {
  a: Party;
  b: Party;
  /** the space that the point and normal are in */
  frame: Frame | null;
  point: Vec3;
  /** from a to b */
  normal: Vec3;
  /** m/s, at which they closed */
  speed: number;
  /** N s, along the normal in this step */
  impulse: number;
  tagA: number;
  tagB: number;
}

/**
 * A shape began or ceased to overlap a sensor. It is judged where the step began, and along the way that it came
 * there, so a bullet that crosses a sensor within one step is seen.
 */
export interface SensorEvent {
  sensor: Party;
  visitor: Party;
  entered: boolean;
}

/** A body is asleep that was awake after the step before, or the other way round. New bodies count as awake. */
export interface SleepEvent {
  body: Body;
  asleep: boolean;
}

/** A patch where a body touches another. One shape may touch a mesh in several. */
export interface Contact {
  /** the body's own */
  shape: Shape;
  other: Party;
  /** the way that it pushes the body, in the body's space */
  normal: Vec3;
  /** in the body's space */
  points: Vec3[];
  /** negative where the shapes overlap */
  separations: number[];
  /** N, along the normal at the end of the last step */
  forces: number[];
}

/**
 * A deep-water wave. At a point p in the fluid's axes it raises the surface by amplitude x sin(k (direction . p) -
 * w t + phase), with k = 2 pi / length, w = sqrt(wave_gravity x k), and t the step count over the rate.
 */
export interface Wave {
  /** m, from crest to crest */
  length: number;
  /** m, half the height from trough to crest */
  amplitude: number;
  /** that it travels in, in the fluid's axes; y is not used, and x and z must not both be zero */
  direction: Vec3;
  /** rad */
  phase: number;
}

export interface FluidDef {
  /** KEEL_FLUID_OCEAN */
  kind: FluidKind;
  /** the space that it is in; the root space */
  frame: Frame | null;
  /** of its origin, which is the centre of a box or a sphere; zero */
  position: Vec3;
  /** its +Y is the way that the surface of an ocean or a box faces; identity */
  rotation: Quat;
  /** of a box; (1, 1, 1) */
  size: Vec3;
  /** of a sphere; 0.5 */
  radius: number;
  /** kg/m^3; 1000 */
  density: number;
  /** 0 */
  priority: number;
  /** its velocity, in the space's axes; zero */
  current: Vec3;
  /** A stream pushes each body with its strength times the submerged volume. N/m^3; 0 */
  streamStrength: number;
  /** in the space's axes, of any length but zero; (0, 0, 1) */
  streamDirection: Vec3;
  /** whether it pushes away from the origin in place of that; false */
  streamOutward: boolean;
  /** m/s^2, which sets the speed of the waves; 9.81 */
  waveGravity: number;
  waves: Wave[];
  /** 0 */
  userData: bigint;
}

/** The surface straight above or below a point, in the fluid's space. A box's is taken to go on past its sides. */
export interface SurfacePoint {
  point: Vec3;
  /** of that above the fluid's origin, along its Y axis; of a sphere, its radius */
  height: number;
  /** unit */
  normal: Vec3;
  /** of the fluid there */
  velocity: Vec3;
}

/** A body that touched no fluid now does, or the other way round. See event.h for how long events last. */
export interface FluidEvent {
  body: Body;
  /** that holds most of it, or last did */
  fluid: Fluid;
  entered: boolean;
}

export interface Explosion {
  center: Vec3;
  /** in the mode's unit; a negative one pulls */
  strength: number;
  /** where the strength has faded to nothing, in a straight line; 0 for no fading */
  radius: number;
  /** the push comes from this far below the centre, along -Y; the fading does not change */
  upwards: number;
}

/**
 * Before each step, a dynamic body in a frame works out x = -scale (A + alpha x r + w x (w x r) + 2 w x v) from the
 * frame's last KeelFrameMotion and its own centre of mass r and velocity v. It limits x, smooths it, and applies
 * it.
 */
export interface FrameInertia {
  /** how much of the frame's motion the body feels, from none at 0 to all at 1; 0 */
  scale: number;
  /** m/s^2, the limit on the length of x; 20 */
  maxAcceleration: number;
  /** at least 1: each step closes 2 / (smoothing_ticks + 1) of the gap to x; 6 */
  smoothingTicks: number;
  /** m/s^2: a smoothed value shorter than this is kept but not applied; 0.05 */
  minAcceleration: number;
}

export interface FrameDef {
  /** of the box of its interior, unless that has parts; (1, 1, 1) */
  size: Vec3;
  /** of that box, in the carrier's axes; zero */
  center: Vec3;
  /** in frame axes, so it turns with the carrier; (0, -9.81, 0) */
  gravity: Vec3;
  /** for contents that have none of their own */
  inertia: FrameInertia;
  /**
   * Whether it is only a change of coordinates, in place of `gravity` and all frame inertia. Its contents then feel
   * the gravity outside and every inertial force, and push back on a dynamic carrier. False.
   */
  physical: boolean;
  /** m: how far outside a body's centre of mass must be for it to leave; 0.35 */
  margin: number;
  /** only a body with a shape in one of these layers crosses by itself; all */
  mask: bigint;
}

/**
 * How a frame's origin moves through the root space, in frame axes. It is sampled when the frame is made and at the
 * end of each step, so contents feel it one step late.
 */
export interface FrameMotion {
  acceleration: Vec3;
  angularVelocity: Vec3;
  angularAcceleration: Vec3;
}

/** A body crossed by itself at the end of the last step. Either frame may be null, for the root space. */
export interface CrossEvent {
  body: Body;
  from: Frame | null;
  to: Frame | null;
}

/** Drags are rates, in 1/s. They are blended from air to fluid by the depth, and act relative to the fluid. */
export interface Buoyancy {
  /** true */
  enabled: boolean;
  /** KEEL_BUOYANCY_EXACT */
  method: BuoyancyMethod;
  /** if exact, it is multiplied by the fluid's density over the body's where that is more; 3 */
  fluidDrag: number;
  /** 1 */
  fluidAngularDrag: number;
  /** KEEL_OWN_DRAG, for the body's own */
  airDrag: number;
  /** likewise */
  airAngularDrag: number;
}

/**
 * Looks ahead by the angle |w| x stability / max(speed, 0.1) about the spin w, and turns the body's +Y from there
 * toward the upright with an angular acceleration of speed^2 times the sine of the angle between them.
 */
export interface GentleUpright {
  /** false */
  enabled: boolean;
  /** 1/s; 2 */
  speed: number;
  /** 0.3 */
  stability: number;
  /** in body axes: the only one to turn about; zero, for any */
  axis: Vec3;
}

/** A body that has it off feels the plain gravity of its space, and none of the rest applies. */
export interface LocalGravity {
  /** true */
  enabled: boolean;
  /** multiplies its gravity, on top of the body's own factor; 1 */
  gravityFactor: number;
  /** whether each step ends with its +Y against gravity, and its +Z on the same heading; false */
  forceUpright: boolean;
  gentleUpright: GentleUpright;
}

export interface Influencer {
  /** without it both sections are as if off, but the readings go on as if they were not; true */
  applyForces: boolean;
  /** whether the same holds while a movement parent carries it; false */
  ignoreForcesWhileParented: boolean;
  buoyancy: Buoyancy;
  localGravity: LocalGravity;
}

/**
 * What a body sensed in its last step, in the axes of its space; or, if it has been placed since, what it would
 * now.
 */
export interface Influence {
  /** from its space and the zones, times its factors */
  gravity: Vec3;
  /** unit, or zero */
  gravityDirection: Vec3;
  /** the share of its volume that is submerged */
  depth: number;
  /** whether it touches any fluid */
  submerged: boolean;
  /** the one that holds most of it, or null */
  fluid: Fluid | null;
  /** the mean over what is submerged, waves included */
  fluidVelocity: Vec3;
  /** s, since it last came to touch a fluid; 0 if it never has */
  timeSinceEnter: number;
  /** s, since it last ceased to; likewise */
  timeSinceExit: number;
}

/** Units below are for lengths. For angles, read rad for m and N m for N. INFINITY is allowed where it is named. */
export interface Limit {
  /** equal to lock the measure; -INFINITY and INFINITY for no bound */
  low: number;
  /** equal to lock the measure; -INFINITY and INFINITY for no bound */
  high: number;
  /** N/m, of the spring that acts past a bound; INFINITY for a hard stop */
  stiffness: number;
  /** N s/m, of that spring */
  damping: number;
}

/**
 * Pushes with stiffness x (position - measure) + damping x (speed - the measure's rate), up to `max_force` either
 * way. All zeros is no motor.
 */
export interface Motor {
  /** m */
  position: number;
  /** m/s */
  speed: number;
  /** N/m. With INFINITY it goes straight to `position`, no faster than `speed`, and holds there. */
  stiffness: number;
  /** N s/m. With INFINITY it holds `speed` exactly. */
  damping: number;
  /** N, or INFINITY */
  maxForce: number;
  /** whether stiffness and damping are for each kg that the motor moves */
  acceleration: boolean;
}

/** From the body's origin in its axes, or in the space if there is no body. */
export interface Mount {
  position: Vec3;
  rotation: Quat;
}

export interface JointDef {
  /** the one that it was made from; only a label */
  type: JointType;
  /** in any spaces. Either may be null, for the space that the other is now in. */
  a: Body | null;
  /** in any spaces. Either may be null, for the space that the other is now in. */
  b: Body | null;
  /** zero and identity */
  mountA: Mount;
  /** zero and identity */
  mountB: Mount;
  /** those of its type */
  limits: Record<Measure, Limit>;
  /** none */
  motors: Record<Measure, Motor>;
  /** The axes of b's mount that KEEL_DISTANCE counts. Two give the distance from the third. KEEL_AXES_XYZ. */
  distanceAxes: Axes;
  /** The turns that KEEL_SWING counts. Two give a cone about the third; three, the whole angle. KEEL_AXES_YZ. */
  swingAxes: Axes;
  /** it breaks after a step whose reaction passes either; INFINITY */
  breakForce: number;
  /** it breaks after a step whose reaction passes either; INFINITY */
  breakTorque: number;
  /** whether the two bodies collide with each other; false */
  collide: boolean;
  /** 0 */
  userData: bigint;
}

/** Vectors and points are in a's space, or b's if there is no a. */
export interface JointState {
  mountA: Mount;
  mountB: Mount;
  measures: Record<Measure, number>;
  /** at which they change, for each second */
  rates: Record<Measure, number>;
  /**
   * The reaction: what the joint did to a at its mount, motors included, averaged over the last step that it was
   * awake.
   */
  force: Vec3;
  /**
   * The reaction: what the joint did to a at its mount, motors included, averaged over the last step that it was
   * awake.
   */
  torque: Vec3;
}

/** A joint broke in the last step, and has been destroyed. */
export interface BreakEvent {
  joint: Joint;
  a: Body | null;
  b: Body | null;
  /** its last reaction */
  force: Vec3;
  /** its last reaction */
  torque: Vec3;
  userData: bigint;
}

export interface Mass {
  /** kg; a kinematic or static body reports what it would have if it were dynamic */
  mass: number;
  /** in body axes */
  center: Vec3;
  /** kg m^2, the principal moments of inertia about the centre */
  moments: Vec3;
  /** the rotation from principal axes to body axes */
  axes: Quat;
}

export interface BodyState {
  /** of the body's origin */
  position: Vec3;
  rotation: Quat;
  /** of its centre of mass */
  velocity: Vec3;
  angularVelocity: Vec3;
  /** whether steps pass it by, as they do every static and inactive body; ignored when writing */
  asleep: boolean;
}

export interface Identity {
  /** the same in every process, which a handle is not; never 0 */
  id: bigint;
  /** the game's, from the body's def. Unlike user data, it goes wherever the body does. */
  tag: bigint;
  /** 0 at first; it rises with each change of authority */
  epoch: number;
  role: Role;
  /** a client's copy that is simulated all the same: see prediction.h */
  predicted: boolean;
}

/** Where a copy is to be when the next step ends. */
export interface CopyPlace {
  body: Body | null;
  /** the space that it is to be in, and that the rest is in */
  frame: Frame | null;
  /** of its origin */
  position: Vec3;
  rotation: Quat;
  /** of its centre of mass */
  velocity: Vec3;
  angularVelocity: Vec3;
  /** then the velocities count as zero */
  asleep: boolean;
}

/**
 * A body's role, or whether it is predicted, is not what it was after the step before. New bodies count as
 * authorities.
 */
export interface RoleEvent {
  body: Body;
  /** as it is now */
  identity: Identity;
  formerRole: Role;
  /** it is new to this world, so its tag tells the game what to make for it */
  spawned: boolean;
}

export interface PackDef {
  bodies: readonly Body[];
  /** KEEL_PARCEL_HANDOVER */
  detail: ParcelDetail;
  /** whether all that is in their frames goes too, at any depth; true */
  contents: boolean;
  /** whether the rate, gravity, sleep setting, step count, and the root's zones and fluids go too; false */
  world: boolean;
  /** whether assets go whole, each once, or only by digest; true */
  assets: boolean;
}

export interface UnpackDef {
  /** that its bodies are to have here; KEEL_AUTHORITY */
  role: Role;
  /** Where an asset that came only by digest is looked for, after those that the world's shapes use. */
  assets: readonly Asset[];
}

export interface Replay {
  /** which is also the world's step count */
  step: number;
  bytes: Uint8Array;
}

export interface PredictionDef {
  /** m that any point of a body may be off, and ten times that in m/s, in a prediction that counts as right; 0.001 */
  tolerance: number;
  /** s in which keel_bodies_get_world_poses takes up two thirds of a correction; 0.1 */
  smoothing: number;
  /** m: a longer correction is shown at once, as a respawn should be; 4 */
  longestSmoothed: number;
}

export interface Prediction {
  def: PredictionDef;
  /** that are predicted now */
  bodies: number;
  /** Counts since the world was made. states that agreed with what was predicted */
  confirmations: number;
  replays: number;
  replayedSteps: number;
}

/** How far a replay moved a body that was already predicted. */
export interface Correction {
  body: Body | null;
  /** else it is a carrier or a companion */
  controlled: boolean;
  /** m, of its centre of mass in the space that it is now in */
  distance: number;
  /** rad */
  angle: number;
}

export interface Profile {
  /** wall time in the last step */
  stageMs: Record<Stage, number>;
  bodies: number;
  shapes: number;
  frames: number;
  /** of shapes that are near each other */
  pairs: number;
  /** in the last step, as are the next two */
  awakeBodies: number;
  /** pairs that were solved */
  contacts: number;
  islands: number;
  /** that the world now holds from its allocator, snapshots apart */
  bytes: number;
  /** the most that it has held */
  peakBytes: number;
  /** how many it has made */
  allocations: number;
}

/** Of one end. Bytes include the `overhead` of each packet. */
export interface Traffic {
  phase: Phase;
  /** s */
  roundTrip: number;
  /** the share of the server's recent packets that did not arrive */
  loss: number;
  packetsSent: number;
  bytesSent: number;
  packetsReceived: number;
  packetsRefused: number;
}

/** What a client can see. It also always has what it controls, and the carriers around all that it has. */
export interface Viewpoint {
  /** what it moves with; null for the root space */
  body: Body | null;
  /** in the axes of that body; zero */
  position: Vec3;
  /** m, to the nearest part of a body; 1000. What is within a quarter of it is updated more often. */
  range: number;
  /** m: it sees the contents of a frame from this near to the frame, or from within; 100 */
  insideRange: number;
}

/** What a client's player did for one tick. */
export interface Input {
  tick: number;
  /** the moment of the server's past that the client was showing */
  viewTick: number;
  /** it has not arrived, so this is the last that did, or empty */
  missing: boolean;
  bytes: Uint8Array;
}

export interface ServerDef {
  /** the most times a second that motion is sent; 20 */
  sendRate: number;
  /** m that a client's reckoning of a moving body may be off before it is corrected; 0.02 */
  tolerance: number;
  /** s of silence after which a peer has timed out; 10 */
  timeout: number;
  /** bytes that the transport adds to a packet, which budgets count; 65, for IPv4, UDP and DTLS */
  overhead: number;
}

export interface PeerDef {
  /**
   * Bits a second, each at least KEEL_LEAST_BUDGET. Only what is needed is used. for poses, wheels and the clock;
   * 2,000,000
   */
  motionBudget: number;
  /** for the exact state of what it controls; 200,000 */
  predictionBudget: number;
  /** for making, changing and removing things, and for the goodbye; 24,000,000 */
  transferBudget: number;
  /**
   * Motion also keeps to so many bits a second for each body that the peer sees moving, of which at least 200 are
   * counted; 550, and at least 20. With KEEL_MAX_BUDGET only motion_budget holds it back.
   */
  bodyBudget: number;
  /** only packets of a client with the same number are taken; 0 */
  session: bigint;
}

export interface ClientDef {
  /** s of silence after which the server has timed out; 10 */
  timeout: number;
  /** s in which a correction to a copy fades to a third; 0.1 */
  smoothing: number;
  /** as the server's; 65 */
  overhead: number;
  /** s that the view may run on past the last tick that the server has told of; 2 */
  extrapolation: number;
  /** 0 */
  session: bigint;
}

export interface ClientTime {
  /** the next to take. While the client controls anything, its input for it will arrive just in time. */
  tick: number;
  /** the server's count of steps that the copies show; whole while this client controls nothing */
  viewTick: number;
  /** of the way to the next tick, for keel_bodies_get_world_poses */
  share: number;
  /** s from the last update until the next tick is due */
  wait: number;
}

export interface CopyEvent {
  body: Body;
  change: CopyChange;
}

export interface MovementParentDef {
  /** also for characters that jump or walk off it; KEEL_INHERIT_POINT */
  inherit: Inherit;
}

export interface Riding {
  /** what carries it: its movement parent, or what a character stands or sits on; else null */
  parent: Body | null;
  /** whether that was given by keel_body_ride */
  attached: boolean;
  isMovementParent: boolean;
  /** its own, if so */
  def: MovementParentDef;
}

/**
 * Rows go around the tyre in even steps of sin(angle / 2) from -1 to 1, where the angle runs from -Y towards +Z. So
 * they are closest at the bottom. The tread's columns go from x = -width / 2 to width / 2, and say how far it is
 * pressed towards the axle. The last two say how far the sidewalls at -X and +X bulge.
 */
export interface DentField {
  radius: number;
  width: number;
  /** nothing inside it moves */
  rimRadius: number;
  /** what is outside it moves by the whole dent; the sidewall between the two gives way */
  beltRadius: number;
  /** rows before the first, and from the end on, are zero; both 0 for a round tyre */
  firstRow: number;
  /** rows before the first, and from the end on, are zero; both 0 for a round tyre */
  endRow: number;
  values: Float32Array;
}

/** A wheel as its mesh has it, in metres. */
export interface TireWheelDef {
  radius: number;
  width: number;
  /** nothing inside it moves; 0 if the host knows none, and then the profile's share applies */
  rimRadius: number;
  /** how far above the ground the round tyre hangs as the host draws it; may be negative */
  clearance: number;
  /** the host's own, along the hub's Y */
  offset: number;
}

export interface TireWheelId {
  /** the host's name for the vehicle */
  owner: bigint;
  /** in the list that the host gave */
  index: number;
}

/** The hub before any offset, the host's own included. */
export interface TirePose {
  position: Vec3;
  /** of the hub axes */
  rotation: Quat;
  /** culled or gone, so not worth a deformer; starts false */
  hidden: boolean;
}

export interface TireLoad {
  /** contact force over nominal load; starts at 1 */
  ratio: number;
  /** m, the profile's, for a host that knows a deflection and not a force */
  restingDeflection: number;
}

export interface TireRay {
  origin: Vec3;
  /** to its end */
  travel: Vec3;
}

/** The rays of one wheel within a batch. */
export interface TireFan {
  first: number;
  count: number;
}

export interface TireHit {
  /** of the travel; starts at 1, which is a miss */
  fraction: number;
  /** away from the surface; need not be of unit length */
  normal: Vec3;
}

export interface TireLook {
  /** m along the hub's Y at which to draw the wheel, in place of the host's own */
  offset: number;
  /** it has a deformer, and so needs the mesh or shader that shows a dent */
  deformed: boolean;
}

export interface TireMaterial {
  source: RimSource;
  /** in the mesh's units */
  rimRadius: number;
}

/** A deformer casts `around` times `across` rays a tick, closest together at the bottom of the tyre. */
export interface TireTier {
  /** from 1 to KEEL_MAX_TIRE_RAYS_AROUND */
  around: number;
  /** from 1 to KEEL_DENT_TREAD_COLUMNS */
  across: number;
  /** the apparent size that a wheel needs for this tier: its radius over its distance, times the zoom */
  minSize: number;
}

export interface TireBudget {
  /** in one tick; 4096 */
  rays: number;
  /** fading ones included; 32 */
  deformers: number;
  /** a wheel counts as larger by this share for a tier that it already has; 0.25 */
  hysteresis: number;
  /** densest first; three of 41 x 16, 21 x 4 and 9 x 1 rays */
  tiers: TireTier[];
}

export interface TireViewer {
  position: Vec3;
  /** how much larger it shows things than an ordinary view, which is 1 */
  zoom: number;
}

export interface TireUsage {
  components: number;
  wheels: number;
  /** the first includes the second */
  deformers: number;
  /** the first includes the second */
  fading: number;
  /** that a tick would now cast */
  rays: number;
  bytes: number;
}

export interface TireProfile {
  /** m by which a wheel sinks at a load factor of 1; 0.02 */
  restingDeflection: number;
  /** 1 */
  loadSensitivity: number;
  /** 10 */
  maxLoadFactor: number;
  /** s; 0.03 */
  loadAttackTime: number;
  /** s; 0.08 */
  loadReleaseTime: number;
  /** s in which a dent comes, goes, or changes tier; 0.25 */
  fadeTime: number;
  /** of the radius, for a wheel with no rim radius; 0.6 */
  rimShare: number;
  /** how far a sidewall swells for each metre of dent; 0.5 */
  bulge: number;
  /** of the dent: the less it is, the further the tread bridges from a stone; 2 */
  maxSlope: number;
}

export interface TiresDef {
  /** the host's name for the vehicle */
  owner: bigint;
  /** the host that the owner itself is, if any; null */
  ownerHost: TireHost | null;
  /** copied; null, with which the tyres stay round */
  profile: TireProfile | null;
}

export interface TireWheel {
  def: TireWheelDef;
  /** as the host was last told */
  look: TireLook;
  state: DeformerState;
  /** 1 with no deformer */
  loadFactor: number;
  /** when it was last ranked */
  apparentSize: number;
}

export interface TireDeformer {
  tires: Tires;
  wheel: TireWheelId;
  state: DeformerState;
  tier: number;
  /** rises to 1 while it traces and falls to 0 while it fades, and the field with it */
  weight: number;
  /** of the hub in the last tick that traced, with the offset */
  position: Vec3;
  /** of its axes */
  rotation: Quat;
  field: DentField;
}

export interface WheelTire {
  /** Pa above the air's; 220000 */
  pressure: number;
  /** m; suited, as 0.6 of the wheel's radius */
  rimRadius: number;
  /** combines with the ground's as any two materials' do; 1 */
  friction: number;
  /** the share of that which it loses when its resting load is doubled; 0.06 */
  loadSensitivity: number;
  /** the force from a small slip, in resting loads for each radian; suited */
  cornering: number;
}

export interface WheelDef {
  /** of its centre in body axes, with the suspension fully out */
  position: Vec3;
  /** m; 0.35 and 0.22 */
  radius: number;
  /** m; 0.35 and 0.22 */
  width: number;
  /** m, of the suspension; 0.3 */
  travel: number;
  /** false */
  steer: boolean;
  /** false */
  drive: boolean;
  tire: WheelTire;
  /** The rest are all suited. N/m and N s/m, of the suspension */
  stiffness: number;
  /** The rest are all suited. N/m and N s/m, of the suspension */
  damping: number;
  /** N for each metre by which it is more compressed than the wheel across from it */
  antiRoll: number;
  /** kg m^2, about its axle */
  inertia: number;
  /** its part of the engine's torque, beside the other driven wheels' parts */
  driveShare: number;
  /** N m */
  brakeTorque: number;
  /** N m */
  handbrakeTorque: number;
}

export interface Engine {
  /** N m; suited */
  torque: number;
  /** rad/s; 90 and 630 */
  idleSpeed: number;
  /** rad/s; 90 and 630 */
  maxSpeed: number;
  /** the share of `torque` that it gives, at even steps from no speed to the most */
  curve: number[];
  /** the share with which it holds back at the most speed, off the throttle; 0.1 */
  braking: number;
}

export interface Gearbox {
  /** falling; 3.6, 2.3, 1.6, 1.15 and 0.85 */
  ratios: number[];
  /** 5 */
  gearCount: number;
  /** 3.6 */
  reverseRatio: number;
  /** multiplies each ratio; suited, so that the top gear ends at 50 m/s */
  finalDrive: number;
  /** s without drive; 0.2 */
  shiftTime: number;
}

export interface Steering {
  /** rad, of a wheel on the centre line at the farthest steered axle; 0.6 */
  maxAngle: number;
  /** s from straight ahead to that; 0.25 */
  time: number;
  /** 1 turns all wheels about one point, and 0 keeps those of an axle parallel; 1 */
  ackermann: number;
}

export interface VehicleDef {
  /** copied */
  wheels: readonly Settings<WheelDef, "position">[];
  engine: Engine;
  gearbox: Gearbox;
  steering: Steering;
  /**
   * The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when it passes
   * on all the grip of a wheel at rest. Both are 0.
   */
  axleLock: number;
  /**
   * The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when it passes
   * on all the grip of a wheel at rest. Both are 0.
   */
  centerLock: number;
  /** whether it changes gear only when told to; false */
  manual: boolean;
  /** keeps braked wheels turning; true */
  antiLock: boolean;
  /** keeps driven wheels from spinning; true */
  tractionControl: boolean;
  /** steers no harder than the tyres can bear, or than would tip it over; true */
  steeringAssist: boolean;
  /** what the wheels touch */
  filter: Filter;
}

export interface VehicleState {
  /** m/s forward over what it stands on; 0 in the air */
  speed: number;
  /** rad/s */
  engineSpeed: number;
  /** the share of the throttle that reaches the wheels */
  engineLoad: number;
  /** rad, as `max_angle` is measured */
  steerAngle: number;
  gear: number;
  shifting: boolean;
}

/** Vectors and points are in the vehicle's space. */
export interface WheelState {
  /** of its centre, which is `deflection` nearer the ground than its radius */
  position: Vec3;
  /** its axle is X; steering and rolling included */
  rotation: Quat;
  /** rad */
  steerAngle: number;
  /** rad */
  rollAngle: number;
  /** rad/s; positive rolls forward */
  spin: number;
  /** m, of the suspension */
  compression: number;
  /** N, along the ground's normal */
  load: number;
  /** N, standing on level ground */
  restingLoad: number;
  /** m, of the tyre */
  deflection: number;
  /** m, under the resting load at its present pressure */
  restingDeflection: number;
  /** the tyre is pressed flat */
  onRim: boolean;
  /**
   * Where it touches several things, these are of the one that bears the most. null in the air, where all that
   * follows is zero
   */
  ground: Body | null;
  groundShape: Shape | null;
  /** of the material */
  groundTag: number;
  point: Vec3;
  normal: Vec3;
  /** N, all that the ground does to the tyre */
  force: Vec3;
  /** how much faster the tread runs than the ground passes; -1 if locked */
  slipRatio: number;
  /** rad, from its heading to its path */
  slipAngle: number;
  /** the share of its friction, from 0 to 1 */
  gripUsed: number;
  /** m/s at which rubber slides over the ground; 0 while it grips */
  skid: number;
}

/** How glTF is read. */
export interface SceneOptions {
  /** whether a buffer may be a file outside the folder of the one that names it; false */
  allowOutsidePaths: boolean;
  /** whether physics that Keel cannot do gives a warning in place of a failure; false */
  skipUnsupported: boolean;
  /**
   * Collision systems take the layers from 1 up: these in their order, and then a file's others. Files that share a
   * world agree on their systems if they are given the same list. None.
   */
  systems: readonly string[];
}

/** Where a scene's own origin and axes go. Its velocities and actions turn with it. */
export interface Placement {
  /** the root space */
  frame: Frame | null;
  /** in that space; zero */
  position: Vec3;
  /** identity */
  rotation: Quat;
}
