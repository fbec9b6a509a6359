// Generated from the C headers by `make bindings`. Do not edit.
import * as arrays from "../arrays.js";
import * as call from "../call.js";
import * as codec from "../codec.js";
import { check, created } from "../errors.js";
import { c, errorSlot } from "../module.js";
import { Handle, Owner, Resource } from "../objects.js";
import { tireHostDef, type TireHostDef } from "../tire-host.js";
import type { Bytes, Quat, Settings, Vec3, Vectors } from "../values.js";
import * as vectors from "../vectors.js";
import * as codecs from "./codecs.js";
import type { Status, BoatPartKind, BodyType, ForceMode, Measure, Role, Stage, Priority, Pose, Material, Filter, WorldDef, MeshDef, HeightFieldDef, AssetInfo, BoatPart, BoatDef, BodyDef, ShapeDef, ShapeInfo, QueryDef, Hit, Ray, Probe, Cast, ZoneDef, Ball, CharacterDef, Seat, CharacterState, Difference, Line, DrawDef, Controls, Party, TouchEvent, HitEvent, SensorEvent, SleepEvent, Contact, FluidDef, SurfacePoint, FluidEvent, Explosion, FrameInertia, FrameDef, FrameMotion, CrossEvent, Influencer, Influence, Limit, Motor, JointDef, JointState, BreakEvent, Mass, BodyState, Identity, CopyPlace, RoleEvent, PackDef, UnpackDef, Replay, PredictionDef, Prediction, Correction, Profile, Traffic, Viewpoint, Input, ServerDef, PeerDef, ClientDef, ClientTime, CopyEvent, MovementParentDef, Riding, TireMaterial, TireBudget, TireViewer, TireUsage, TireProfile, TiresDef, TireWheel, TireDeformer, WheelDef, VehicleDef, VehicleState, WheelState, SceneOptions, Placement } from "./types.js";

/** The version of the library that is linked, which may differ from the header's KEEL_VERSION. In C, `keel_version`. */
export function version(): string {
  const mark = call.enter();
  try {
    return codec.text.lift(c.keel_version(), null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_material`. */
export function material(): Material {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.material);
    c.keel_material(result);
    return codecs.material.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** A few words for a status, such as "out of memory". Never null. In C, `keel_status_text`. */
export function statusText(status: Status): string {
  const mark = call.enter();
  try {
    return codec.text.lift(c.keel_status_text(codecs.status.lower(status)), null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_world_def`. */
export function worldDef(): WorldDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.worldDef);
    c.keel_world_def(result);
    return codecs.worldDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** Whether this processor and build can run `lanes` lanes. In C, `keel_lanes_supported`. */
export function lanesSupported(lanes: number): boolean {
  const mark = call.enter();
  try {
    return codec.bool.lift(c.keel_lanes_supported(codec.uint32.lower(lanes)), null);
  } finally {
    call.leave(mark);
  }
}

/**
 * `def` may be null for the defaults. On failure returns null and fills `error`, which may be null. In C,
 * `keel_world_create`.
 */
export function createWorld(def?: Settings<WorldDef> | null): World {
  const mark = call.enter();
  try {
    return World.adopt(created(c.keel_world_create(call.putOptional(codecs.worldDef, def, null), errorSlot), "createWorld"));
  } finally {
    call.leave(mark);
  }
}

/**
 * The smallest convex solid that holds the points. Duplicate and inner points are fine. A flat cloud gives a thin
 * plate; one along a line is refused. A null allocator stands for the C library's. In C, `keel_hull_create`.
 */
export function createHull(points: Vectors): Asset {
  const mark = call.enter();
  try {
    const length = call.lengthOf(vectors.vec3, points);
    return Asset.adopt(created(c.keel_hull_create(call.putAll(vectors.vec3, points, null), length, 0, errorSlot), "createHull"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_mesh_create`. */
export function createMesh(def: Settings<MeshDef>): Asset {
  const mark = call.enter();
  try {
    return Asset.adopt(created(c.keel_mesh_create(call.put(codecs.meshDef, def, null), 0, errorSlot), "createMesh"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_height_field_create`. */
export function createHeightField(def: Settings<HeightFieldDef>): Asset {
  const mark = call.enter();
  try {
    return Asset.adopt(created(c.keel_height_field_create(call.put(codecs.heightFieldDef, def, null), 0, errorSlot), "createHeightField"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_boat_part`. */
export function boatPart(kind: BoatPartKind): BoatPart {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.boatPart);
    c.keel_boat_part(result, codecs.boatPartKind.lower(kind));
    return codecs.boatPart.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_boat_def`. */
export function boatDef(): BoatDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.boatDef);
    c.keel_boat_def(result);
    return codecs.boatDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_body_def`. */
export function bodyDef(): BodyDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.bodyDef);
    c.keel_body_def(result);
    return codecs.bodyDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_shape_def`. */
export function shapeDef(): ShapeDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.shapeDef);
    c.keel_shape_def(result);
    return codecs.shapeDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_query_def`. */
export function queryDef(): QueryDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.queryDef);
    c.keel_query_def(result);
    return codecs.queryDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** These are unturned, and take what the calls of shape.h take. In C, `keel_box_probe`. */
export function boxProbe(position: Vec3, size: Vec3): Probe {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.probe);
    c.keel_box_probe(result, call.put(vectors.pos, position, null), call.put(vectors.vec3, size, null));
    return codecs.probe.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** These are unturned, and take what the calls of shape.h take. In C, `keel_sphere_probe`. */
export function sphereProbe(position: Vec3, radius: number): Probe {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.probe);
    c.keel_sphere_probe(result, call.put(vectors.pos, position, null), codec.float.lower(radius));
    return codecs.probe.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** These are unturned, and take what the calls of shape.h take. In C, `keel_capsule_probe`. */
export function capsuleProbe(position: Vec3, radius: number, height: number): Probe {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.probe);
    c.keel_capsule_probe(result, call.put(vectors.pos, position, null), codec.float.lower(radius), codec.float.lower(height));
    return codecs.probe.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** These are unturned, and take what the calls of shape.h take. In C, `keel_cylinder_probe`. */
export function cylinderProbe(position: Vec3, radius: number, height: number): Probe {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.probe);
    c.keel_cylinder_probe(result, call.put(vectors.pos, position, null), codec.float.lower(radius), codec.float.lower(height));
    return codecs.probe.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** These are unturned, and take what the calls of shape.h take. In C, `keel_hull_probe`. */
export function hullProbe(position: Vec3, hull: Asset, scale: Vec3): Probe {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.probe);
    c.keel_hull_probe(result, call.put(vectors.pos, position, null), codecs.asset.lower(hull), call.put(vectors.vec3, scale, null));
    return codecs.probe.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_zone_def`. */
export function zoneDef(): ZoneDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.zoneDef);
    c.keel_zone_def(result);
    return codecs.zoneDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_character_def`. */
export function characterDef(): CharacterDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.characterDef);
    c.keel_character_def(result);
    return codecs.characterDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_draw_def`. */
export function drawDef(): DrawDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.drawDef);
    c.keel_draw_def(result);
    return codecs.drawDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_fluid_def`. */
export function fluidDef(): FluidDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.fluidDef);
    c.keel_fluid_def(result);
    return codecs.fluidDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_frame_inertia`. */
export function frameInertia(): FrameInertia {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.frameInertia);
    c.keel_frame_inertia(result);
    return codecs.frameInertia.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_frame_def`. */
export function frameDef(): FrameDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.frameDef);
    c.keel_frame_def(result);
    return codecs.frameDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_influencer`. */
export function influencer(): Influencer {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.influencer);
    c.keel_influencer(result);
    return codecs.influencer.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** a hard one In C, `keel_limit`. */
export function limit(low: number, high: number): Limit {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.limit);
    c.keel_limit(result, codec.float.lower(low), codec.float.lower(high));
    return codecs.limit.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** at a speed of 0, this is dry friction In C, `keel_speed_motor`. */
export function speedMotor(speed: number, maxForce: number): Motor {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.motor);
    c.keel_speed_motor(result, codec.float.lower(speed), codec.float.lower(maxForce));
    return codecs.motor.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_servo_motor`. */
export function servoMotor(position: number, topSpeed: number, maxForce: number): Motor {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.motor);
    c.keel_servo_motor(result, codec.float.lower(position), codec.float.lower(topSpeed), codec.float.lower(maxForce));
    return codecs.motor.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_spring_motor`. */
export function springMotor(position: number, stiffness: number, damping: number): Motor {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.motor);
    c.keel_spring_motor(result, codec.float.lower(position), codec.float.lower(stiffness), codec.float.lower(damping));
    return codecs.motor.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_pack_def`. */
export function packDef(): PackDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.packDef);
    c.keel_pack_def(result);
    return codecs.packDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_unpack_def`. */
export function unpackDef(): UnpackDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.unpackDef);
    c.keel_unpack_def(result);
    return codecs.unpackDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers come before
 * contents. In C, `keel_parcel_get_ids`.
 */
export function getParcelIds(bytes: Bytes): bigint[] {
  const mark = call.enter();
  try {
    const [bytesAt, length] = call.putBytes(bytes);
    const [items, total] = call.list(codec.uint64, (items, capacity) => {
      return c.keel_parcel_get_ids(bytesAt, length, items, capacity);
    });
    return call.getAll(codec.uint64, items, total, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers come before
 * contents. In C, `keel_parcel_get_digests`.
 */
export function getParcelDigests(bytes: Bytes): bigint[] {
  const mark = call.enter();
  try {
    const [bytesAt, length] = call.putBytes(bytes);
    const [items, total] = call.list(codec.uint64, (items, capacity) => {
      return c.keel_parcel_get_digests(bytesAt, length, items, capacity);
    });
    return call.getAll(codec.uint64, items, total, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit. In C,
 * `keel_asset_unpack`.
 */
export function unpackAsset(bytes: Bytes): Asset {
  const mark = call.enter();
  try {
    const [bytesAt, length] = call.putBytes(bytes);
    return Asset.adopt(created(c.keel_asset_unpack(bytesAt, length, 0, errorSlot), "unpackAsset"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_prediction_def`. */
export function predictionDef(): PredictionDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.predictionDef);
    c.keel_prediction_def(result);
    return codecs.predictionDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** One lower-case word, such as "solve". In C, `keel_stage_name`. */
export function stageName(stage: Stage): string {
  const mark = call.enter();
  try {
    return codec.text.lift(c.keel_stage_name(codecs.stage.lower(stage)), null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_viewpoint`. */
export function viewpoint(): Viewpoint {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.viewpoint);
    c.keel_viewpoint(result);
    return codecs.viewpoint.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_server_def`. */
export function serverDef(): ServerDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.serverDef);
    c.keel_server_def(result);
    return codecs.serverDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_peer_def`. */
export function peerDef(): PeerDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.peerDef);
    c.keel_peer_def(result);
    return codecs.peerDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_client_def`. */
export function clientDef(): ClientDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.clientDef);
    c.keel_client_def(result);
    return codecs.clientDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_movement_parent_def`. */
export function movementParentDef(): MovementParentDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.movementParentDef);
    codecs.inherit.store(result, c.keel_movement_parent_def());
    return codecs.movementParentDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * About an axis of any length but zero, by the right-hand rule: a positive angle about +Y turns +Z toward +X. In C,
 * `keel_rotation_about`.
 */
export function rotationAbout(axis: Vec3, angle: number): Quat {
  const mark = call.enter();
  try {
    const result = call.reserve(vectors.quat);
    c.keel_rotation_about(result, call.put(vectors.vec3, axis, null), codec.float.lower(angle));
    return vectors.quat.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * `inner` and then `outer`, as for a shape's rotation within a body and that body's own. In C,
 * `keel_rotation_combine`.
 */
export function rotationCombine(outer: Quat, inner: Quat): Quat {
  const mark = call.enter();
  try {
    const result = call.reserve(vectors.quat);
    c.keel_rotation_combine(result, call.put(vectors.quat, outer, null), call.put(vectors.quat, inner, null));
    return vectors.quat.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_rotation_inverse`. */
export function rotationInverse(rotation: Quat): Quat {
  const mark = call.enter();
  try {
    const result = call.reserve(vectors.quat);
    c.keel_rotation_inverse(result, call.put(vectors.quat, rotation, null));
    return vectors.quat.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * With a body's rotation, this takes a vector from its axes to those of its space. So (0, 0, 1) gives its heading.
 * In C, `keel_rotation_apply`.
 */
export function rotationApply(rotation: Quat, vector: Vec3): Vec3 {
  const mark = call.enter();
  try {
    const result = call.reserve(vectors.vec3);
    c.keel_rotation_apply(result, call.put(vectors.quat, rotation, null), call.put(vectors.vec3, vector, null));
    return vectors.vec3.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** Whether they begin as a saved world does. The first 8 are enough. In C, `keel_is_saved_world`. */
export function isSavedWorld(bytes: Bytes): boolean {
  const mark = call.enter();
  try {
    const [bytesAt, length] = call.putBytes(bytes);
    return codec.bool.lift(c.keel_is_saved_world(bytesAt, length), null);
  } finally {
    call.leave(mark);
  }
}

/**
 * The first material's own value; failing that, the first inherited one; failing that, 0. In C,
 * `keel_tire_rim_radius`.
 */
export function tireRimRadius(materials: readonly TireMaterial[]): number {
  const mark = call.enter();
  try {
    const length = call.lengthOf(codecs.tireMaterial, materials);
    return codec.float.lift(c.keel_tire_rim_radius(call.putAll(codecs.tireMaterial, materials, null), length), null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_tire_budget`. */
export function tireBudget(): TireBudget {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.tireBudget);
    c.keel_tire_budget(result);
    return codecs.tireBudget.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * A null budget stands for the default, and a null allocator for the C library's. On failure returns null and fills
 * `error`, which may be null. In C, `keel_tire_system_create`.
 */
export function createTireSystem(budget?: Settings<TireBudget> | null): TireSystem {
  const mark = call.enter();
  try {
    return TireSystem.adopt(created(c.keel_tire_system_create(call.putOptional(codecs.tireBudget, budget, null), 0, errorSlot), "createTireSystem"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_tire_profile`. */
export function tireProfile(): TireProfile {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.tireProfile);
    c.keel_tire_profile(result);
    return codecs.tireProfile.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * Moves a load factor towards clamp(1 + sensitivity (ratio - 1), 0, max) by 1 - exp(-dt / time) of the way, with
 * the attack time if it rises and the release time if it falls. `error` may be null. In C,
 * `keel_tire_step_load_factor`.
 */
export function tireStepLoadFactor(profile: Settings<TireProfile> | null, ratio: number, dt: number, factor: number): number {
  const mark = call.enter();
  try {
    const factorAt = call.put(codec.float, factor, null);
    check(c.keel_tire_step_load_factor(call.putOptional(codecs.tireProfile, profile, null), codec.float.lower(ratio), codec.float.lower(dt), factorAt, errorSlot), "tireStepLoadFactor");
    return codec.float.read(factorAt, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_tires_def`. */
export function tiresDef(owner: bigint | number): TiresDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.tiresDef);
    c.keel_tires_def(result, codec.uint64.lower(owner));
    return codecs.tiresDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_wheel_def`. */
export function wheelDef(position: Vec3): WheelDef {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.wheelDef);
    c.keel_wheel_def(result, call.put(vectors.vec3, position, null));
    return codecs.wheelDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_vehicle_def`. */
export function vehicleDef(wheels: readonly Settings<WheelDef, "position">[]): VehicleDef {
  const mark = call.enter();
  try {
    const length = call.lengthOf(codecs.wheelDef, wheels);
    const result = call.reserve(codecs.vehicleDef);
    c.keel_vehicle_def(result, call.putAll(codecs.wheelDef, wheels, null), length);
    return codecs.vehicleDef.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_scene_options`. */
export function sceneOptions(): SceneOptions {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.sceneOptions);
    c.keel_scene_options(result);
    return codecs.sceneOptions.read(result, null);
  } finally {
    call.leave(mark);
  }
}

/**
 * The same from memory, which need not end in a zero. They open no file: `source` only names it in messages. In C,
 * `keel_scene_parse_with`.
 */
export function parseScene(bytes: Bytes, source: string, options?: Settings<SceneOptions> | null): Scene {
  const mark = call.enter();
  try {
    const [bytesAt, length] = call.putBytes(bytes);
    return Scene.adopt(created(c.keel_scene_parse_with(bytesAt, length, codec.text.lower(source), call.putOptional(codecs.sceneOptions, options, null), errorSlot), "parseScene"));
  } finally {
    call.leave(mark);
  }
}

/** In C, `keel_placement`. */
export function placement(): Placement {
  const mark = call.enter();
  try {
    const result = call.reserve(codecs.placement);
    c.keel_placement(result);
    return codecs.placement.read(result, null);
  } finally {
    call.leave(mark);
  }
}

export class World extends Owner {
  /** @internal */
  override lastError(): number {
    return c.keel_world_error(this.pointer);
  }

  protected override free(pointer: number): void {
    c.keel_world_destroy(pointer);
  }

  /**
   * Advances by 1 / rate seconds. After KEEL_OUT_OF_MEMORY nothing has moved, and calling again gives the result that
   * the first call would have given. In C, `keel_world_step`.
   */
  step(): void {
    const mark = call.enter();
    try {
      check(c.keel_world_step(this.pointer), "World.step", this);
    } finally {
      call.leave(mark);
    }
  }

  /** The number of steps taken. In C, `keel_world_step_count`. */
  stepCount(): number {
    const mark = call.enter();
    try {
      return codec.count.lift(c.keel_world_step_count(this.pointer), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Sets that count, and with it the phase of the waves, to agree with another process's. Nothing moves. In C,
   * `keel_world_set_step_count`.
   */
  setStepCount(count: number): void {
    const mark = call.enter();
    try {
      check(c.keel_world_set_step_count(this.pointer, codec.count.lower(count)), "World.setStepCount", this);
    } finally {
      call.leave(mark);
    }
  }

  /** The world's settings as they stand. In C, `keel_world_get_def`. */
  getDef(): WorldDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.worldDef);
      check(c.keel_world_get_def(this.pointer, defAt), "World.getDef");
      return codecs.worldDef.read(defAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_set_gravity`. */
  setGravity(gravity: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_world_set_gravity(this.pointer, call.put(vectors.vec3, gravity, this)), "World.setGravity", this);
    } finally {
      call.leave(mark);
    }
  }

  /** Forbidding sleep wakes every body. In C, `keel_world_allow_sleep`. */
  allowSleep(allowed: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_world_allow_sleep(this.pointer, codec.bool.lower(allowed)), "World.allowSleep", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The bodies that were awake in the last step, and so may have moved within their space. Cargo that sleeps in a
   * moving carrier is not among them. The array lasts until the next step, restore or trim; a body destroyed since is
   * stale. In C, `keel_world_moved_bodies`.
   */
  movedBodies(): Body[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_moved_bodies(this.pointer, countAt);
      return call.getAll(codecs.body, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes the handles of up to `capacity` bodies, in a fixed order, and returns how many the world has. In C,
   * `keel_world_get_bodies`.
   */
  getBodies(): Body[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.body, (items, capacity) => {
        return c.keel_world_get_bodies(this.pointer, items, capacity);
      });
      return call.getAll(codecs.body, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes room for so many more bodies and shapes, which is much quicker than growing as they come. In C,
   * `keel_world_reserve`.
   */
  reserve(bodies: number, shapes: number): void {
    const mark = call.enter();
    try {
      check(c.keel_world_reserve(this.pointer, codec.uint32.lower(bodies), codec.uint32.lower(shapes)), "World.reserve", this);
    } finally {
      call.leave(mark);
    }
  }

  /** Frees the trees and working memory that the next step can rebuild. No result changes. In C, `keel_world_trim`. */
  trim(): void {
    const mark = call.enter();
    try {
      c.keel_world_trim(this.pointer);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Replaces the parts of `def` with a keel, a rudder and a propeller under the body's stern, sized for its present
   * mass. At the default drags they make about 11 m/s. In C, `keel_boat_def_motorize`.
   */
  motorizeBoatDef(body: Body, def: Settings<BoatDef>): BoatDef {
    const mark = call.enter();
    try {
      const defAt = call.put(codecs.boatDef, def, this);
      check(c.keel_boat_def_motorize(this.pointer, codecs.body.lower(body, this), defAt), "World.motorizeBoatDef");
      return codecs.boatDef.read(defAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** `def` may be null for the defaults. The body starts awake, with no shapes. In C, `keel_body_create`. */
  createBody(def?: Settings<BodyDef> | null): Body {
    const mark = call.enter();
    try {
      return codecs.body.lift(created(c.keel_body_create(this.pointer, call.putOptional(codecs.bodyDef, def, this)), "World.createBody", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /** The nearest hit. In C, `keel_world_cast_ray`. */
  castRay(ray: Ray, def?: Settings<QueryDef> | null): Hit | null {
    const mark = call.enter();
    try {
      const hitAt = call.reserve(codec.orMiss(codecs.hit));
      check(c.keel_world_cast_ray(this.pointer, call.put(codecs.ray, ray, this), call.put(codecs.queryDef, def ?? {}, this), hitAt), "World.castRay");
      return codec.orMiss(codecs.hit).read(hitAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** The nearest hit. In C, `keel_world_cast_shape`. */
  castShape(cast: Cast, def?: Settings<QueryDef> | null): Hit | null {
    const mark = call.enter();
    try {
      const hitAt = call.reserve(codec.orMiss(codecs.hit));
      check(c.keel_world_cast_shape(this.pointer, call.put(codecs.cast, cast, this), call.put(codecs.queryDef, def ?? {}, this), hitAt), "World.castShape");
      return codec.orMiss(codecs.hit).read(hitAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** Whether there is a hit, which is quicker to learn than the nearest. In C, `keel_world_test_ray`. */
  testRay(ray: Ray, def?: Settings<QueryDef> | null): boolean {
    const mark = call.enter();
    try {
      const blockedAt = call.reserve(codec.bool);
      check(c.keel_world_test_ray(this.pointer, call.put(codecs.ray, ray, this), call.put(codecs.queryDef, def ?? {}, this), blockedAt), "World.testRay");
      return codec.bool.read(blockedAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These two find one hit for each shape. They write the first `capacity` by rising distance, and in `count` how
   * many there are. A mesh or a height field overlaps only with its surface, from either side. In C,
   * `keel_world_pierce_ray`.
   */
  pierceRay(ray: Ray, def?: Settings<QueryDef> | null): Hit[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.hit, (items, capacity) => {
        check(c.keel_world_pierce_ray(this.pointer, call.put(codecs.ray, ray, this), call.put(codecs.queryDef, def ?? {}, this), items, capacity, countAt), "World.pierceRay");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.hit, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These two find one hit for each shape. They write the first `capacity` by rising distance, and in `count` how
   * many there are. A mesh or a height field overlaps only with its surface, from either side. In C,
   * `keel_world_overlap_shape`.
   */
  overlapShape(probe: Probe, def?: Settings<QueryDef> | null): Hit[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.hit, (items, capacity) => {
        check(c.keel_world_overlap_shape(this.pointer, call.put(codecs.probe, probe, this), call.put(codecs.queryDef, def ?? {}, this), items, capacity, countAt), "World.overlapShape");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.hit, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The nearest point of any surface within `range`, which may be infinite. From inside a convex shape it is a way
   * out. In C, `keel_world_closest_point`.
   */
  closestPoint(point: Vec3, range: number, def?: Settings<QueryDef> | null): Hit | null {
    const mark = call.enter();
    try {
      const hitAt = call.reserve(codec.orMiss(codecs.hit));
      check(c.keel_world_closest_point(this.pointer, call.put(vectors.pos, point, this), codec.float.lower(range), call.put(codecs.queryDef, def ?? {}, this), hitAt), "World.closestPoint");
      return codec.orMiss(codecs.hit).read(hitAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Batches give what `count` single calls would, and are refused whole. A large one is shared among the world's
   * threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread alone, and never
   * waits. In C, `keel_world_cast_rays`.
   */
  castRays(rays: readonly Ray[], def?: Settings<QueryDef> | null): (Hit | null)[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.ray, rays);
      const hitsAt = call.reserve(codec.orMiss(codecs.hit), length);
      check(c.keel_world_cast_rays(this.pointer, call.putAll(codecs.ray, rays, this), length, call.put(codecs.queryDef, def ?? {}, this), hitsAt), "World.castRays");
      return call.getAll(codec.orMiss(codecs.hit), hitsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Batches give what `count` single calls would, and are refused whole. A large one is shared among the world's
   * threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread alone, and never
   * waits. In C, `keel_world_cast_shapes`.
   */
  castShapes(casts: readonly Cast[], def?: Settings<QueryDef> | null): (Hit | null)[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.cast, casts);
      const hitsAt = call.reserve(codec.orMiss(codecs.hit), length);
      check(c.keel_world_cast_shapes(this.pointer, call.putAll(codecs.cast, casts, this), length, call.put(codecs.queryDef, def ?? {}, this), hitsAt), "World.castShapes");
      return call.getAll(codec.orMiss(codecs.hit), hitsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Batches give what `count` single calls would, and are refused whole. A large one is shared among the world's
   * threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread alone, and never
   * waits. In C, `keel_world_test_rays`.
   */
  testRays(rays: readonly Ray[], def?: Settings<QueryDef> | null): boolean[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.ray, rays);
      const blockedAt = call.reserve(codec.bool, length);
      check(c.keel_world_test_rays(this.pointer, call.putAll(codecs.ray, rays, this), length, call.put(codecs.queryDef, def ?? {}, this), blockedAt), "World.testRays");
      return call.getAll(codec.bool, blockedAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Batches give what `count` single calls would, and are refused whole. A large one is shared among the world's
   * threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread alone, and never
   * waits. In C, `keel_world_closest_points`.
   */
  closestPoints(points: Vectors, range: number, def?: Settings<QueryDef> | null): (Hit | null)[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(vectors.pos, points);
      const hitsAt = call.reserve(codec.orMiss(codecs.hit), length);
      check(c.keel_world_closest_points(this.pointer, call.putAll(vectors.pos, points, this), length, codec.float.lower(range), call.put(codecs.queryDef, def ?? {}, this), hitsAt), "World.closestPoints");
      return call.getAll(codec.orMiss(codecs.hit), hitsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /** Query i has `capacity` hits from hits[i * capacity], and counts[i]. In C, `keel_world_pierce_rays`. */
  pierceRays(rays: readonly Ray[], def: Settings<QueryDef> | null, capacity: number): Hit[][] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.ray, rays);
      const countsAt = call.reserve(codec.uint32, length);
      const items = call.reserve(codecs.hit, length * codec.uint32.lower(capacity));
      check(c.keel_world_pierce_rays(this.pointer, call.putAll(codecs.ray, rays, this), length, call.put(codecs.queryDef, def ?? {}, this), items, capacity, countsAt), "World.pierceRays");
      return call.getLists(codecs.hit, items, capacity, countsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /** Query i has `capacity` hits from hits[i * capacity], and counts[i]. In C, `keel_world_overlap_shapes`. */
  overlapShapes(probes: readonly Probe[], def: Settings<QueryDef> | null, capacity: number): Hit[][] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, probes);
      const countsAt = call.reserve(codec.uint32, length);
      const items = call.reserve(codecs.hit, length * codec.uint32.lower(capacity));
      check(c.keel_world_overlap_shapes(this.pointer, call.putAll(codecs.probe, probes, this), length, call.put(codecs.queryDef, def ?? {}, this), items, capacity, countsAt), "World.overlapShapes");
      return call.getLists(codecs.hit, items, capacity, countsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Has the world remember where bodies were in so many steps, from now on; 0 ends that. It costs about 64 bytes a
   * step for each body that moves, and changes no result. A restore, or setting the step count, begins it again. A
   * query of the past sees the bodies that were active then and still are, with the shapes that they have now. In C,
   * `keel_world_keep_history`.
   */
  keepHistory(steps: number): void {
    const mark = call.enter();
    try {
      check(c.keel_world_keep_history(this.pointer, codec.uint32.lower(steps)), "World.keepHistory", this);
    } finally {
      call.leave(mark);
    }
  }

  /** The most that `steps_ago` may be at present. In C, `keel_world_history_length`. */
  historyLength(): number {
    const mark = call.enter();
    try {
      return codec.uint32.lift(c.keel_world_history_length(this.pointer), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The zone is the union of one or more volumes, which are in its axes. `def` may be null for the defaults. Every
   * change to a zone wakes the sleepers whose gravity it changes, at the next step. In C, `keel_zone_create`.
   */
  createZone(def: Settings<ZoneDef> | null, volumes: readonly Probe[]): Zone {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, volumes);
      return codecs.zone.lift(created(c.keel_zone_create(this.pointer, call.putOptional(codecs.zoneDef, def, this), call.putAll(codecs.probe, volumes, this), length), "World.createZone", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /** Writes the handles of up to `capacity` zones, and returns how many there are. In C, `keel_world_get_zones`. */
  getZones(): Zone[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.zone, (items, capacity) => {
        return c.keel_world_get_zones(this.pointer, items, capacity);
      });
      return call.getAll(codecs.zone, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The gravity at a point of a space as things stand, in that space's axes. It looks at every zone. In C,
   * `keel_world_get_gravity_at`.
   */
  getGravityAt(frame: Frame | null, point: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const gravityAt = call.reserve(vectors.vec3);
      check(c.keel_world_get_gravity_at(this.pointer, codecs.frameOrNull.lower(frame, this), call.put(vectors.pos, point, this), gravityAt), "World.getGravityAt");
      return vectors.vec3.read(gravityAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each is about the body's centre of mass, so it holds however the body turns. It holds the shapes, the wheels, and
   * the frame with all that was in it in the last step. If any handle is bad, nothing is written. In C,
   * `keel_bodies_get_bounds`.
   */
  getBounds(bodies: readonly Body[]): Ball[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      const ballsAt = call.reserve(codecs.ball, length);
      check(c.keel_bodies_get_bounds(this.pointer, call.putAll(codecs.body, bodies, this), length, ballsAt), "World.getBounds");
      return call.getAll(codecs.ball, ballsAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A copy of all that can affect a later step, and of the user data. Returns null on failure. It uses the world's
   * allocator, and may outlive the world. In C, `keel_snapshot_create`.
   */
  createSnapshot(): Snapshot {
    const mark = call.enter();
    try {
      return Snapshot.adopt(created(c.keel_snapshot_create(this.pointer), "World.createSnapshot", this));
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Overwrites a snapshot with the world as it stands. It copies little more than what has been awake since it was
   * taken, and allocates only if the world has outgrown it. In C, `keel_snapshot_update`.
   */
  updateSnapshot(snapshot: Snapshot): void {
    const mark = call.enter();
    try {
      check(c.keel_snapshot_update(this.pointer, codecs.snapshot.lower(snapshot)), "World.updateSnapshot", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes the world what it was, with its rate, gravity and sleep setting. What was destroyed since is back under its
   * old handle, what was created since is gone, and the same calls will give the same handles and hashes again. The
   * snapshot may be of another world, with other lanes and threads. In C, `keel_world_restore`.
   */
  restore(snapshot: Snapshot): void {
    const mark = call.enter();
    try {
      check(c.keel_world_restore(this.pointer, codecs.snapshot.lower(snapshot)), "World.restore", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A hash of the whole state but the user data. After the same calls it is the same on every machine. In C,
   * `keel_world_hash`.
   */
  hash(): bigint {
    const mark = call.enter();
    try {
      return codec.uint64.lift(c.keel_world_hash(this.pointer), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Causes come before their effects, as far as that can be told: what exists and its settings, then motion, then
   * forces in contacts and joints, and last Keel's own bookkeeping. Among those, the lowest row is first. User data
   * is left out. It compares row with row, so it is for worlds that have had the same calls. In C, `keel_world_diff`.
   */
  diff(other: World): Difference {
    const mark = call.enter();
    try {
      const differenceAt = call.reserve(codecs.difference);
      check(c.keel_world_diff(this.pointer, codecs.world.lower(other), differenceAt), "World.diff");
      return codecs.difference.read(differenceAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Causes come before their effects, as far as that can be told: what exists and its settings, then motion, then
   * forces in contacts and joints, and last Keel's own bookkeeping. Among those, the lowest row is first. User data
   * is left out. It compares row with row, so it is for worlds that have had the same calls. In C,
   * `keel_world_diff_snapshot`.
   */
  diffSnapshot(snapshot: Snapshot): Difference {
    const mark = call.enter();
    try {
      const differenceAt = call.reserve(codecs.difference);
      check(c.keel_world_diff_snapshot(this.pointer, codecs.snapshot.lower(snapshot), differenceAt), "World.diffSnapshot");
      return codecs.difference.read(differenceAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes up to `capacity` lines, in a fixed order, and in `count` how many there are. `def` may be null for the
   * defaults. It allocates nothing. In C, `keel_world_draw`.
   */
  draw(def?: Settings<DrawDef> | null): Line[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.line, (items, capacity) => {
        check(c.keel_world_draw(this.pointer, call.putOptional(codecs.drawDef, def, this), items, capacity, countAt), "World.draw");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.line, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_touch_events`. */
  touchEvents(): TouchEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_touch_events(this.pointer, countAt);
      return call.getAll(codecs.touchEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_hit_events`. */
  hitEvents(): HitEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_hit_events(this.pointer, countAt);
      return call.getAll(codecs.hitEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_sensor_events`. */
  sensorEvents(): SensorEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_sensor_events(this.pointer, countAt);
      return call.getAll(codecs.sensorEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_sleep_events`. */
  sleepEvents(): SleepEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_sleep_events(this.pointer, countAt);
      return call.getAll(codecs.sleepEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * `def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a difference to, at
   * the next step. A fluid ends with its frame. In C, `keel_fluid_create`.
   */
  createFluid(def?: Settings<FluidDef> | null): Fluid {
    const mark = call.enter();
    try {
      return codecs.fluid.lift(created(c.keel_fluid_create(this.pointer, call.putOptional(codecs.fluidDef, def, this)), "World.createFluid", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /** Writes the handles of up to `capacity` fluids, and returns how many there are. In C, `keel_world_get_fluids`. */
  getFluids(): Fluid[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.fluid, (items, capacity) => {
        return c.keel_world_get_fluids(this.pointer, items, capacity);
      });
      return call.getAll(codecs.fluid, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_fluid_events`. */
  fluidEvents(): FluidEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_fluid_events(this.pointer, countAt);
      return call.getAll(codecs.fluidEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * One force for each of many bodies. If any handle or value is bad, nothing is added. In C,
   * `keel_bodies_add_forces`.
   */
  addForces(bodies: readonly Body[], forces: Vectors, mode: ForceMode): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      call.requireLength("forces", call.lengthOf(vectors.vec3, forces), length);
      check(c.keel_bodies_add_forces(this.pointer, call.putAll(codecs.body, bodies, this), length, call.putAll(vectors.vec3, forces, this), codecs.forceMode.lower(mode)), "World.addForces", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes a body a carrier. The frame has the carrier's origin and axes, and its contents see the carrier's shapes as
   * fixed ground. A body has at most one frame, and may itself be in another. `def` may be null for the defaults. In
   * C, `keel_frame_create`.
   */
  createFrame(carrier: Body, def?: Settings<FrameDef> | null): Frame {
    const mark = call.enter();
    try {
      return codecs.frame.lift(created(c.keel_frame_create(this.pointer, codecs.body.lower(carrier, this), call.putOptional(codecs.frameDef, def, this)), "World.createFrame", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /** In a fixed order. The array lasts until the next step, restore or trim. In C, `keel_world_cross_events`. */
  crossEvents(): CrossEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_cross_events(this.pointer, countAt);
      return call.getAll(codecs.crossEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
   * force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
   * `keel_frame_convert_point`.
   */
  convertPoint(from: Frame | null, to: Frame | null, point: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const pointAt = call.put(vectors.pos, point, this);
      check(c.keel_frame_convert_point(this.pointer, codecs.frameOrNull.lower(from, this), codecs.frameOrNull.lower(to, this), pointAt), "World.convertPoint");
      return vectors.pos.read(pointAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
   * force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
   * `keel_frame_convert_vector`.
   */
  convertVector(from: Frame | null, to: Frame | null, vector: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const vectorAt = call.put(vectors.vec3, vector, this);
      check(c.keel_frame_convert_vector(this.pointer, codecs.frameOrNull.lower(from, this), codecs.frameOrNull.lower(to, this), vectorAt), "World.convertVector");
      return vectors.vec3.read(vectorAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
   * force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
   * `keel_frame_convert_pose`.
   */
  convertPose(from: Frame | null, to: Frame | null, pose: Pose): Pose {
    const mark = call.enter();
    try {
      const poseAt = call.put(codecs.pose, pose, this);
      check(c.keel_frame_convert_pose(this.pointer, codecs.frameOrNull.lower(from, this), codecs.frameOrNull.lower(to, this), poseAt), "World.convertPose");
      return codecs.pose.read(poseAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
   * force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
   * `keel_frame_convert_velocity`.
   */
  convertVelocity(from: Frame | null, to: Frame | null, point: Vec3, velocity: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const velocityAt = call.put(vectors.pos, velocity, this);
      check(c.keel_frame_convert_velocity(this.pointer, codecs.frameOrNull.lower(from, this), codecs.frameOrNull.lower(to, this), call.put(vectors.pos, point, this), velocityAt), "World.convertVelocity");
      return vectors.pos.read(velocityAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A vector, such as a
   * force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
   * `keel_frame_convert_angular_velocity`.
   */
  convertAngularVelocity(from: Frame | null, to: Frame | null, angularVelocity: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const angularVelocityAt = call.put(vectors.vec3, angularVelocity, this);
      check(c.keel_frame_convert_angular_velocity(this.pointer, codecs.frameOrNull.lower(from, this), codecs.frameOrNull.lower(to, this), angularVelocityAt), "World.convertAngularVelocity");
      return vectors.vec3.read(angularVelocityAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts both mounts at `anchor` with their X axes along `axis`, given in a's space (or b's, without an a) as the
   * bodies stand now. So every measure starts at zero. In C, `keel_joint_def_place`.
   */
  placeJointDef(def: Settings<JointDef, "type">, anchor: Vec3, axis: Vec3): JointDef {
    const mark = call.enter();
    try {
      const defAt = call.put(codecs.jointDef, def, this);
      check(c.keel_joint_def_place(this.pointer, defAt, call.put(vectors.pos, anchor, this), call.put(vectors.vec3, axis, this)), "World.placeJointDef", this);
      return codecs.jointDef.read(defAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts each mount at an anchor of its own in that space, and both bounds of KEEL_DISTANCE at the length between
   * them. In C, `keel_joint_def_span`.
   */
  spanJointDef(def: Settings<JointDef, "type">, anchorA: Vec3, anchorB: Vec3): JointDef {
    const mark = call.enter();
    try {
      const defAt = call.put(codecs.jointDef, def, this);
      check(c.keel_joint_def_span(this.pointer, defAt, call.put(vectors.pos, anchorA, this), call.put(vectors.pos, anchorB, this)), "World.spanJointDef", this);
      return codecs.jointDef.read(defAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with either. In C,
   * `keel_joint_create`.
   */
  createJoint(def: Settings<JointDef, "type">): Joint {
    const mark = call.enter();
    try {
      return codecs.joint.lift(created(c.keel_joint_create(this.pointer, call.put(codecs.jointDef, def, this)), "World.createJoint", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. In C,
   * `keel_world_get_joints`.
   */
  getJoints(): Joint[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.joint, (items, capacity) => {
        return c.keel_world_get_joints(this.pointer, items, capacity);
      });
      return call.getAll(codecs.joint, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In a fixed order. The array lasts until the next step, restore or trim. In C, `keel_world_break_events`. */
  breakEvents(): BreakEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_break_events(this.pointer, countAt);
      return call.getAll(codecs.breakEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The same for many bodies. If any handle or value is bad, nothing is read or written. In C,
   * `keel_bodies_get_states`.
   */
  getStates(bodies: readonly Body[]): BodyState[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      const statesAt = call.reserve(codecs.bodyState, length);
      check(c.keel_bodies_get_states(this.pointer, call.putAll(codecs.body, bodies, this), length, statesAt), "World.getStates");
      return call.getAll(codecs.bodyState, statesAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The same for many bodies. If any handle or value is bad, nothing is read or written. In C,
   * `keel_bodies_get_world_states`.
   */
  getWorldStates(bodies: readonly Body[]): BodyState[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      const statesAt = call.reserve(codecs.bodyState, length);
      check(c.keel_bodies_get_world_states(this.pointer, call.putAll(codecs.body, bodies, this), length, statesAt), "World.getWorldStates");
      return call.getAll(codecs.bodyState, statesAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * For drawing: each body's origin in the root space, `share` of the way from before the last step, at 0, to after
   * it, at 1. Contents stay on their carrier all the way, and through a crossing. A body that was teleported is
   * already there. One that prediction has corrected gets there smoothly. In C, `keel_bodies_get_world_poses`.
   */
  getWorldPoses(bodies: readonly Body[], share: number): Pose[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      const posesAt = call.reserve(codecs.pose, length);
      check(c.keel_bodies_get_world_poses(this.pointer, call.putAll(codecs.body, bodies, this), length, codec.float.lower(share), posesAt), "World.getWorldPoses");
      return call.getAll(codecs.pose, posesAt, length, this);
    } finally {
      call.leave(mark);
    }
  }

  /** Teleports each body and sets its velocities. In C, `keel_bodies_set_states`. */
  setStates(bodies: readonly Body[], states: readonly BodyState[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      call.requireLength("states", call.lengthOf(codecs.bodyState, states), length);
      check(c.keel_bodies_set_states(this.pointer, call.putAll(codecs.body, bodies, this), length, call.putAll(codecs.bodyState, states, this)), "World.setStates", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The body with an id, or null. It takes constant time, once the first call has made an index. In C,
   * `keel_world_find_body`.
   */
  findBody(id: bigint | number): Body | null {
    const mark = call.enter();
    try {
      return codecs.bodyOrNull.lift(c.keel_world_find_body(this.pointer, codec.uint64.lower(id)), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * New bodies take the ids from `first` to `last` in turn, so processes with ranges of their own never clash. An id
   * that is in use is passed over, and creation fails once none is left. The range is from 1 to UINT64_MAX until it
   * is set. In C, `keel_world_set_id_range`.
   */
  setIdRange(first: bigint | number, last: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_world_set_id_range(this.pointer, codec.uint64.lower(first), codec.uint64.lower(last)), "World.setIdRange", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * In the next step each copy travels to its place, pushing and carrying what it meets. It ends the step exactly
   * there, with the velocities given, and keeps those until it is placed again. One that is to be asleep then costs
   * nothing. A copy that is new, static or inactive, or is over KEEL_LONGEST_GLIDE from where its velocities lead,
   * jumps instead. A predicted body stays as it is, and goes to its last place when it is no longer predicted. If any
   * entry is bad, as for an authority, nothing is placed. Of two carriers that are to enter each other's frames, the
   * second stays where it is. In C, `keel_world_place_copies`.
   */
  placeCopies(places: readonly CopyPlace[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.copyPlace, places);
      check(c.keel_world_place_copies(this.pointer, call.putAll(codecs.copyPlace, places, this), length), "World.placeCopies", this);
    } finally {
      call.leave(mark);
    }
  }

  /** In a fixed order. The array lasts until the next step, restore or trim. In C, `keel_world_role_events`. */
  roleEvents(): RoleEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_role_events(this.pointer, countAt);
      return call.getAll(codecs.roleEvent, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The bytes belong to the world, and last until its next pack or trim. Returns null on failure. It changes no hash,
   * and allocates only when a parcel outgrows those before it. In C, `keel_world_pack`.
   */
  pack(def?: Settings<PackDef> | null): Uint8Array {
    const mark = call.enter();
    try {
      const sizeAt = call.reserve(codec.uint32);
      const bytes = created(c.keel_world_pack(this.pointer, call.putOptional(codecs.packDef, def, this), sizeAt), "World.pack", this);
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /**
   * All or nothing. A body whose id the world has is updated in place and keeps its handle and user data. It loses
   * what the parcel no longer has, but for a joint to a moving body that this world has authority over. A joint,
   * contact, seat or movement parent whose other body is neither in the parcel nor in the world is left out. A joint
   * travels with both its bodies, so it comes with the second; a seat or parent comes with its rider alone.
   * KEEL_BAD_DATA  the bytes are no parcel of this release, or describe what cannot be KEEL_STALE     the world has
   * one of the bodies at a later epoch KEEL_MISSING   the world lacks the frame that a body is in, or an asset that
   * came only by digest In C, `keel_world_unpack`.
   */
  unpack(bytes: Bytes, def?: Settings<UnpackDef> | null): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_world_unpack(this.pointer, bytesAt, length, call.putOptional(codecs.unpackDef, def, this)), "World.unpack", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The asset with that digest which one of the world's shapes uses, or null. It takes no reference. In C,
   * `keel_world_find_asset`.
   */
  findAsset(digest: bigint | number): Asset | null {
    const mark = call.enter();
    try {
      return codecs.assetOrNull.lift(c.keel_world_find_asset(this.pointer, codec.uint64.lower(digest)), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Revisions tell a sender what to describe again. Call keel_world_revise once a tick: it looks only at bodies that
   * calls have named since the last time, and returns the world's revision, which rises if any description has really
   * changed. Motion, forces, sleep, controls, roles and crossings are no such change. A new body is one. Returns 0 if
   * memory ran out, and the next call then makes up for it. In C, `keel_world_revise`.
   */
  revise(): number {
    const mark = call.enter();
    try {
      return codec.count.lift(c.keel_world_revise(this.pointer), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes up to `capacity` of the bodies whose descriptions changed after revision `since`, and returns how many
   * did. The null handle stands for the world's own part. Bodies that have not changed cost it little. In C,
   * `keel_world_get_revised`.
   */
  getRevised(since: number): Body[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.body, (items, capacity) => {
        return c.keel_world_get_revised(this.pointer, codec.count.lower(since), items, capacity);
      });
      return call.getAll(codecs.body, items, total, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * On the server, between steps: the exact state of the bodies that one client controls and of the carriers around
   * them, and then of as many of their companions as fit in `budget` bytes. Companions are what they touch, hang from
   * or will soon be near. With no bodies it tells the client to predict nothing. The bytes belong to the world, and
   * last until the next such call. Returns null on failure. In C, `keel_world_pack_prediction`.
   */
  packPrediction(bodies: readonly Body[], budget: number): Uint8Array {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.body, bodies);
      const sizeAt = call.reserve(codec.uint32);
      const bytes = created(c.keel_world_pack_prediction(this.pointer, call.putAll(codecs.body, bodies, this), length, codec.uint32.lower(budget), sizeAt), "World.packPrediction", this);
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /**
   * On the client: takes such bytes, in any order and with any lost, and keeps the newest for keel_world_replay. Any
   * bytes are safe. A state that is no newer than the last, or is over KEEL_MAX_REPLAY from now, is KEEL_STALE. In C,
   * `keel_world_confirm`.
   */
  confirm(bytes: Bytes): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_world_confirm(this.pointer, bytesAt, length), "World.confirm", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Keeps the input of the present tick, for replays to hand back. A tick that has none repeats the one before. In C,
   * `keel_world_keep_input`.
   */
  keepInput(bytes: Bytes): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_world_keep_input(this.pointer, bytesAt, length), "World.keepInput", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * If the server's newest state is not what was predicted, it puts the predicted bodies back in that state and gives
   * each tick since. The next call takes that step, for those bodies alone and with no events. Meanwhile read, query,
   * push and steer as usual, but create and destroy nothing; steps, snapshots, restores and saves are refused. A
   * replay that runs out of memory ends early, with the cause in keel_world_error, and the next state repairs it. In
   * C, `keel_world_replay`.
   */
  replay(): Replay | null {
    const mark = call.enter();
    try {
      const tickAt = call.reserve(codecs.replay);
      if (!c.keel_world_replay(this.pointer, tickAt)) return null;
      return codecs.replay.read(tickAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_set_prediction`. */
  setPrediction(def: Settings<PredictionDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_world_set_prediction(this.pointer, call.putOptional(codecs.predictionDef, def, this)), "World.setPrediction", this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_get_prediction`. */
  getPrediction(): Prediction {
    const mark = call.enter();
    try {
      const predictionAt = call.reserve(codecs.prediction);
      check(c.keel_world_get_prediction(this.pointer, predictionAt), "World.getPrediction");
      return codecs.prediction.read(predictionAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Of the last loop of keel_world_replay; none if that replayed nothing. The array lasts until the next. In C,
   * `keel_world_corrections`.
   */
  corrections(): Correction[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_world_corrections(this.pointer, countAt);
      return call.getAll(codecs.correction, items, codec.uint32.read(countAt, null), this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_world_get_profile`. */
  getProfile(): Profile {
    const mark = call.enter();
    try {
      const profileAt = call.reserve(codecs.profile);
      check(c.keel_world_get_profile(this.pointer, profileAt), "World.getProfile");
      return codecs.profile.read(profileAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A world has at most one end, which must be destroyed before it. `def` may be null for the defaults. In C,
   * `keel_server_create`.
   */
  createServer(def?: Settings<ServerDef> | null): Server {
    const mark = call.enter();
    try {
      return Server.adopt(created(c.keel_server_create(this.pointer, call.putOptional(codecs.serverDef, def, this)), "World.createServer", this), [this]);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The world must have no bodies. It takes on the server's rate and gravity. `def` may be null for the defaults. In
   * C, `keel_client_create`.
   */
  createClient(def?: Settings<ClientDef> | null): Client {
    const mark = call.enter();
    try {
      return Client.adopt(created(c.keel_client_create(this.pointer, call.putOptional(codecs.clientDef, def, this)), "World.createClient", this), [this]);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Holds the last `depth` + 1 records, so that a game that records after every step can go back `depth` steps. Its
   * first record is of the world as it stands. Returns null on failure. Destroy it before its world. In C,
   * `keel_rollback_create`.
   */
  createRollback(depth: number): Rollback {
    const mark = call.enter();
    try {
      return Rollback.adopt(created(c.keel_rollback_create(this.pointer, codec.uint32.lower(depth)), "World.createRollback", this), [this]);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * All that a snapshot holds, the assets, and the world's note. The bytes belong to the world, and last until its
   * next save, pack or trim. Returns null on failure, as for a world that would take 4 GB. In C, `keel_world_save`.
   */
  save(): Uint8Array {
    const mark = call.enter();
    try {
      const sizeAt = call.reserve(codec.uint32);
      const bytes = created(c.keel_world_save(this.pointer, sizeAt), "World.save", this);
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /**
   * As keel_world_restore, and it replaces the note: the world keeps only its lanes, threads and allocator. Handles
   * are those of the world that was saved, and in the same release so are all later hashes. On failure nothing
   * changes. KEEL_BAD_DATA     the bytes are not a saved world, are damaged, or describe what cannot be
   * KEEL_UNSUPPORTED  they are of a later version In C, `keel_world_load`.
   */
  load(bytes: Bytes): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_world_load(this.pointer, bytesAt, length), "World.load", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The game's own bytes, which are saved and loaded with the world, and are no part of its hash or of a snapshot.
   * Setting copies them. Those that are read last until the next set or load. In C, `keel_world_set_note`.
   */
  setNote(bytes: Bytes): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_world_set_note(this.pointer, bytesAt, length), "World.setNote", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The game's own bytes, which are saved and loaded with the world, and are no part of its hash or of a snapshot.
   * Setting copies them. Those that are read last until the next set or load. In C, `keel_world_note`.
   */
  note(): Uint8Array | null {
    const mark = call.enter();
    try {
      const sizeAt = call.reserve(codec.uint32);
      const bytes = c.keel_world_note(this.pointer, sizeAt);
      if (!bytes) return null;
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each wheel sinks as far as its physical tyre is deflected. Draw it at its KeelWheelState's position, raised along
   * the body's Y by its deflection plus the offset of its look. In C, `keel_vehicle_tire_host`.
   */
  vehicleTireHost(): TireHostDef {
    const mark = call.enter();
    try {
      const result = call.reserve(tireHostDef);
      c.keel_vehicle_tire_host(result, this.pointer);
      return tireHostDef.read(result, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Creates the scene's bodies, shapes, frames and joints, and leaves the world's settings as they are. It also
   * refuses a force or torque that is too strong for its body. On failure it destroys what it had created, and
   * returns null. `placement` may be null for the default, which is what keel_instance_create uses. In C,
   * `keel_instance_place`.
   */
  placeInstance(scene: Scene, placement?: Settings<Placement> | null): Instance {
    const mark = call.enter();
    try {
      return Instance.adopt(created(c.keel_instance_place(this.pointer, codecs.scene.lower(scene), call.putOptional(codecs.placement, placement, this), errorSlot), "World.placeInstance"), [this, scene]);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Creates the scene's bodies, shapes, frames and joints, and leaves the world's settings as they are. It also
   * refuses a force or torque that is too strong for its body. On failure it destroys what it had created, and
   * returns null. `placement` may be null for the default, which is what keel_instance_create uses. In C,
   * `keel_instance_create`.
   */
  createInstance(scene: Scene): Instance {
    const mark = call.enter();
    try {
      return Instance.adopt(created(c.keel_instance_create(this.pointer, codecs.scene.lower(scene), errorSlot), "World.createInstance"), [this, scene]);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * For saving an instance with its world, as in the world's note. The first writes up to `capacity` of the handles
   * of its parts, and returns how many it has. The second makes it again from those, once the world is loaded, and
   * creates nothing there. In C, `keel_instance_resume`.
   */
  resumeInstance(scene: Scene, placement: Settings<Placement> | null, handles: readonly (bigint | number)[]): Instance {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codec.uint64, handles);
      return Instance.adopt(created(c.keel_instance_resume(this.pointer, codecs.scene.lower(scene), call.putOptional(codecs.placement, placement, this), call.putAll(codec.uint64, handles, this), length, errorSlot), "World.resumeInstance"), [this, scene]);
    } finally {
      call.leave(mark);
    }
  }
}

export class Asset extends Resource {
  protected override retain(pointer: number): void {
    c.keel_asset_retain(pointer);
  }

  protected override free(pointer: number): void {
    c.keel_asset_release(pointer);
  }

  /** In C, `keel_asset_get_info`. */
  getInfo(): AssetInfo {
    const mark = call.enter();
    try {
      const infoAt = call.reserve(codecs.assetInfo);
      check(c.keel_asset_get_info(this.pointer, infoAt), "Asset.getInfo");
      return codecs.assetInfo.read(infoAt, null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes up to `capacity` of a hull's vertices, and returns how many it has; 0 if the asset is not a hull. In C,
   * `keel_hull_get_vertices`.
   */
  getHullVertices(): Float32Array {
    const mark = call.enter();
    try {
      const [items, total] = call.list(vectors.vec3, (items, capacity) => {
        return c.keel_hull_get_vertices(this.pointer, items, capacity);
      });
      return arrays.floats(3 * total).read(items, null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * For drawing any asset: three corners for each triangle of its surface, counter-clockwise from outside. Writes the
   * whole triangles that fit in `capacity` corners, and returns how many corners there are. In C,
   * `keel_asset_get_triangles`.
   */
  getTriangles(): Float32Array {
    const mark = call.enter();
    try {
      const [items, total] = call.list(vectors.vec3, (items, capacity) => {
        return c.keel_asset_get_triangles(this.pointer, items, capacity);
      });
      return arrays.floats(3 * total).read(items, null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Names an asset by its contents, alike on every machine. It is no defence against forgery. In C,
   * `keel_asset_digest`.
   */
  digest(): bigint {
    const mark = call.enter();
    try {
      return codec.uint64.lift(c.keel_asset_digest(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit. In C,
   * `keel_asset_pack`.
   */
  pack(): Uint8Array {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codec.uint8, (items, capacity) => {
        return c.keel_asset_pack(this.pointer, items, capacity);
      });
      return call.getBytes(items, total);
    } finally {
      call.leave(mark);
    }
  }
}

export class Snapshot extends Resource {
  protected override free(pointer: number): void {
    c.keel_snapshot_destroy(pointer);
  }
}

export class Server extends Owner {
  protected override free(pointer: number): void {
    c.keel_server_destroy(pointer);
  }

  /** Starts sending the world to a new client. `def` may be null for the defaults. In C, `keel_server_add_peer`. */
  addPeer(def?: Settings<PeerDef> | null): Peer {
    const mark = call.enter();
    try {
      return codecs.peer.lift(created(c.keel_server_add_peer(this.pointer, call.putOptional(codecs.peerDef, def, this)), "Server.addPeer", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /** Starts sending the world to a new client. `def` may be null for the defaults. In C, `keel_server_set_peer_def`. */
  setPeerDef(peer: Peer, def: Settings<PeerDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_server_set_peer_def(this.pointer, codecs.peer.lower(peer, this), call.putOptional(codecs.peerDef, def, this)), "Server.setPeerDef", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Forgets it at once, and takes its bodies back. Call it once the peer's phase is past KEEL_PHASE_LEAVING. In C,
   * `keel_server_remove_peer`.
   */
  removePeer(peer: Peer): void {
    const mark = call.enter();
    try {
      check(c.keel_server_remove_peer(this.pointer, codecs.peer.lower(peer, this)), "Server.removePeer", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Sends the world as it is at the next update, and then a goodbye. Keep updating, with or without steps, until the
   * peer's phase is past KEEL_PHASE_LEAVING. In C, `keel_server_say_goodbye`.
   */
  sayGoodbye(peer: Peer): void {
    const mark = call.enter();
    try {
      check(c.keel_server_say_goodbye(this.pointer, codecs.peer.lower(peer, this)), "Server.sayGoodbye", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Returns whether the packet was taken. One that is damaged, repeated or stale changes nothing. In C,
   * `keel_server_receive`.
   */
  receive(peer: Peer, packet: Bytes): boolean {
    const mark = call.enter();
    try {
      const [packetAt, length] = call.putBytes(packet);
      return codec.bool.lift(c.keel_server_receive(this.pointer, codecs.peer.lower(peer, this), packetAt, length), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Takes note of the world as it is. Call it after each step, and about as often while the world is not stepping. In
   * C, `keel_server_update`.
   */
  update(now: number): void {
    const mark = call.enter();
    try {
      check(c.keel_server_update(this.pointer, codec.double.lower(now)), "Server.update", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The next packet for a peer, or null if there is no more until the next update. It lasts until the next send. In
   * C, `keel_server_send`.
   */
  send(peer: Peer): Uint8Array | null {
    const mark = call.enter();
    try {
      const sizeAt = call.reserve(codec.uint32);
      const bytes = c.keel_server_send(this.pointer, codecs.peer.lower(peer, this), sizeAt);
      if (!bytes) return null;
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_server_get_traffic`. */
  getTraffic(peer: Peer): Traffic {
    const mark = call.enter();
    try {
      const trafficAt = call.reserve(codecs.traffic);
      check(c.keel_server_get_traffic(this.pointer, codecs.peer.lower(peer, this), trafficAt), "Server.getTraffic");
      return codecs.traffic.read(trafficAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** Gives a body a name, or any UTF-8 text, that clients get with it. In C, `keel_server_set_label`. */
  setLabel(body: Body, label: string): void {
    const mark = call.enter();
    try {
      check(c.keel_server_set_label(this.pointer, codecs.body.lower(body, this), codec.text.lower(label)), "Server.setLabel", this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_server_set_priority`. */
  setPriority(body: Body, priority: Priority): void {
    const mark = call.enter();
    try {
      check(c.keel_server_set_priority(this.pointer, codecs.body.lower(body, this), codecs.priority.lower(priority)), "Server.setPriority", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Limits what a peer sees, whatever its client asks for. Null leaves it to the client again. In C,
   * `keel_server_set_viewpoint`.
   */
  setViewpoint(peer: Peer, viewpoint: Settings<Viewpoint> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_server_set_viewpoint(this.pointer, codecs.peer.lower(peer, this), call.putOptional(codecs.viewpoint, viewpoint, this)), "Server.setViewpoint", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives a body to a peer to control, or with a null peer takes it back. A body has at most one. In C,
   * `keel_server_set_controller`.
   */
  setController(body: Body, peer: Peer | null): void {
    const mark = call.enter();
    try {
      check(c.keel_server_set_controller(this.pointer, codecs.body.lower(body, this), codecs.peerOrNull.lower(peer, this)), "Server.setController", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives a body to a peer to control, or with a null peer takes it back. A body has at most one. In C,
   * `keel_server_get_controller`.
   */
  getController(body: Body): Peer | null {
    const mark = call.enter();
    try {
      const peerAt = call.reserve(codecs.peerOrNull);
      check(c.keel_server_get_controller(this.pointer, codecs.body.lower(body, this), peerAt), "Server.getController");
      return codecs.peerOrNull.read(peerAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The input of the body's controller for the world's next step. It is empty and missing if the body has none, so a
   * client moves only what it was given. In C, `keel_server_get_input`.
   */
  getInput(body: Body): Input {
    const mark = call.enter();
    try {
      const inputAt = call.reserve(codecs.input);
      check(c.keel_server_get_input(this.pointer, codecs.body.lower(body, this), inputAt), "Server.getInput");
      return codecs.input.read(inputAt, this);
    } finally {
      call.leave(mark);
    }
  }
}

export class Client extends Resource {
  protected override free(pointer: number): void {
    c.keel_client_destroy(pointer);
  }

  /**
   * As keel_server_receive and keel_server_send. Keep sending for a moment after the end, so that the server hears of
   * it. In C, `keel_client_receive`.
   */
  receive(packet: Bytes, now: number): boolean {
    const mark = call.enter();
    try {
      const [packetAt, length] = call.putBytes(packet);
      return codec.bool.lift(c.keel_client_receive(this.pointer, packetAt, length, codec.double.lower(now)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * As keel_server_receive and keel_server_send. Keep sending for a moment after the end, so that the server hears of
   * it. In C, `keel_client_send`.
   */
  send(): Uint8Array | null {
    const mark = call.enter();
    try {
      const sizeAt = call.reserve(codec.uint32);
      const bytes = c.keel_client_send(this.pointer, sizeAt);
      if (!bytes) return null;
      return call.getBytes(bytes, codec.word.load(sizeAt));
    } finally {
      call.leave(mark);
    }
  }

  /** Moves the client's clocks on, which may make ticks due, and clears its events. In C, `keel_client_update`. */
  update(now: number): void {
    const mark = call.enter();
    try {
      check(c.keel_client_update(this.pointer, codec.double.lower(now)), "Client.update", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Whether a tick is due, and if so which. None is until the server has been heard. In C, `keel_client_next_tick`. */
  nextTick(): number | null {
    const mark = call.enter();
    try {
      const tickAt = call.reserve(codec.count);
      if (!c.keel_client_next_tick(this.pointer, tickAt)) return null;
      return codec.count.read(tickAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The input for the tick that is due. Without this call it is empty. In C, `keel_client_set_input`. */
  setInput(bytes: Bytes): void {
    const mark = call.enter();
    try {
      const [bytesAt, length] = call.putBytes(bytes);
      check(c.keel_client_set_input(this.pointer, bytesAt, length), "Client.setInput", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Takes the tick that is due, in place of keel_world_step: makes, changes and removes copies, and moves them. In C,
   * `keel_client_step`.
   */
  step(): void {
    const mark = call.enter();
    try {
      check(c.keel_client_step(this.pointer), "Client.step", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_client_get_time`. */
  getTime(): ClientTime {
    const mark = call.enter();
    try {
      const timeAt = call.reserve(codecs.clientTime);
      check(c.keel_client_get_time(this.pointer, timeAt), "Client.getTime");
      return codecs.clientTime.read(timeAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_client_get_traffic`. */
  getTraffic(): Traffic {
    const mark = call.enter();
    try {
      const trafficAt = call.reserve(codecs.traffic);
      check(c.keel_client_get_traffic(this.pointer, trafficAt), "Client.getTraffic");
      return codecs.traffic.read(trafficAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Of the ticks taken since the last update, in order. The array lasts until the next update or step. In C,
   * `keel_client_events`.
   */
  events(): CopyEvent[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const items = c.keel_client_events(this.pointer, countAt);
      return call.getAll(codecs.copyEvent, items, codec.uint32.read(countAt, null), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Empty if the body has none. The text lasts until the next step. In C, `keel_client_get_label`. */
  getLabel(body: Body): string | null {
    const mark = call.enter();
    try {
      return codec.orNull(codec.text).lift(c.keel_client_get_label(this.pointer, codecs.body.lower(body, this.owner)), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes up to `capacity` of the bodies that this client controls, and returns how many there are. In C,
   * `keel_client_get_controlled`.
   */
  getControlled(): Body[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codecs.body, (items, capacity) => {
        return c.keel_client_get_controlled(this.pointer, items, capacity);
      });
      return call.getAll(codecs.body, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Asks to see only so much, or with null the whole world. In C, `keel_client_set_viewpoint`. */
  setViewpoint(viewpoint: Settings<Viewpoint> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_client_set_viewpoint(this.pointer, call.putOptional(codecs.viewpoint, viewpoint, this.owner)), "Client.setViewpoint", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Tells the server that this client is leaving. Keep updating and sending until the phase is KEEL_PHASE_ENDED. In
   * C, `keel_client_say_goodbye`.
   */
  sayGoodbye(): void {
    const mark = call.enter();
    try {
      c.keel_client_say_goodbye(this.pointer);
    } finally {
      call.leave(mark);
    }
  }
}

export class Rollback extends Resource {
  protected override free(pointer: number): void {
    c.keel_rollback_destroy(pointer);
  }

  /**
   * Records the world under its step count, in place of any records of that step and later ones, or else of the
   * oldest. In C, `keel_rollback_record`.
   */
  record(): void {
    const mark = call.enter();
    try {
      check(c.keel_rollback_record(this.pointer), "Rollback.record", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Restores the world to its record of a step, as keel_world_restore does. The records stay. In C,
   * `keel_rollback_rewind`.
   */
  rewind(step: number): void {
    const mark = call.enter();
    try {
      check(c.keel_rollback_rewind(this.pointer, codec.count.lower(step)), "Rollback.rewind", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The step count of the oldest record. In C, `keel_rollback_oldest`. */
  oldest(): number {
    const mark = call.enter();
    try {
      return codec.count.lift(c.keel_rollback_oldest(this.pointer), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * What keel_world_hash gave at a recorded step, for peers to compare once its inputs are final. In C,
   * `keel_rollback_get_hash`.
   */
  getHash(step: number): bigint {
    const mark = call.enter();
    try {
      const hashAt = call.reserve(codec.uint64);
      check(c.keel_rollback_get_hash(this.pointer, codec.count.lower(step), hashAt), "Rollback.getHash");
      return codec.uint64.read(hashAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class TireSystem extends Owner {
  /** @internal */
  override lastError(): number {
    return c.keel_tire_system_error(this.pointer);
  }

  protected override free(pointer: number): void {
    check(c.keel_tire_system_destroy(pointer), "destroy", this);
  }

  /**
   * The new budget holds at once. The wheels that looked smallest give up rays, and if need be lose their deformers
   * with no fade. In C, `keel_tire_system_set_budget`.
   */
  setBudget(budget: Settings<TireBudget> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_tire_system_set_budget(this.pointer, call.putOptional(codecs.tireBudget, budget, this)), "TireSystem.setBudget", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The new budget holds at once. The wheels that looked smallest give up rays, and if need be lose their deformers
   * with no fade. In C, `keel_tire_system_get_budget`.
   */
  getBudget(): TireBudget {
    const mark = call.enter();
    try {
      const budgetAt = call.reserve(codecs.tireBudget);
      check(c.keel_tire_system_get_budget(this.pointer, budgetAt), "TireSystem.getBudget");
      return codecs.tireBudget.read(budgetAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * This call and the next pass over a wheel whose host gives a bad answer, finish their work, and then report it. In
   * C, `keel_tire_system_rank`.
   */
  rank(viewers: readonly TireViewer[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.tireViewer, viewers);
      check(c.keel_tire_system_rank(this.pointer, call.putAll(codecs.tireViewer, viewers, this), length), "TireSystem.rank", this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Updates the load, the offset and the dent of each wheel that has a deformer, and visits no other. Call it once
   * the host has placed its wheels. It allocates nothing. In C, `keel_tire_system_tick`.
   */
  tick(dt: number): void {
    const mark = call.enter();
    try {
      check(c.keel_tire_system_tick(this.pointer, codec.float.lower(dt)), "TireSystem.tick", this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_tire_system_get_usage`. */
  getUsage(): TireUsage {
    const mark = call.enter();
    try {
      const usageAt = call.reserve(codecs.tireUsage);
      check(c.keel_tire_system_get_usage(this.pointer, usageAt), "TireSystem.getUsage");
      return codecs.tireUsage.read(usageAt, this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_tire_host_create`. */
  createTireHost(def: TireHostDef): TireHost {
    const mark = call.enter();
    try {
      return codecs.tireHost.lift(created(c.keel_tire_host_create(this.pointer, call.put(tireHostDef, def, this)), "TireSystem.createTireHost", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The registry, through which a host answers for owners that know nothing of it. The null host removes the entry.
   * In C, `keel_tire_system_register_host`.
   */
  registerHost(owner: bigint | number, host: TireHost | null): void {
    const mark = call.enter();
    try {
      check(c.keel_tire_system_register_host(this.pointer, codec.uint64.lower(owner), codecs.tireHostOrNull.lower(host, this)), "TireSystem.registerHost", this);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_tires_create`. */
  createTires(def: Settings<TiresDef, "owner">): Tires {
    const mark = call.enter();
    try {
      return codecs.tires.lift(created(c.keel_tires_create(this.pointer, call.put(codecs.tiresDef, def, this)), "TireSystem.createTires", this), this);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * For a renderer: each of the system's deformers, from index 0, and then null. Removing one changes the order. In
   * C, `keel_tire_system_get_deformer`.
   */
  getDeformer(index: number): TireDeformer | null {
    const mark = call.enter();
    try {
      return codec.pointerTo(codecs.tireDeformer).lift(c.keel_tire_system_get_deformer(this.pointer, codec.uint32.lower(index)), this);
    } finally {
      call.leave(mark);
    }
  }
}

/** A checked description of bodies, joints and actions. It never changes, so worlds and threads may share it. */
export class Scene extends Resource {
  /**
   * What a glTF file asked for and did not get, in the form of an error's message. Null after the last. In C,
   * `keel_scene_warning`.
   */
  warning(index: number): string | null {
    const mark = call.enter();
    try {
      return codec.orNull(codec.text).lift(c.keel_scene_warning(this.pointer, codec.uint32.lower(index)), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A hash of what the file's JSON says, whatever its layout and the order of its keys. It is the same on every
   * machine. In C, `keel_scene_digest`.
   */
  digest(): bigint {
    const mark = call.enter();
    try {
      return codec.uint64.lift(c.keel_scene_digest(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  protected override free(pointer: number): void {
    c.keel_scene_destroy(pointer);
  }

  /** keel_world_def() with the scene's rate, gravity and sleep setting. In C, `keel_scene_world_def`. */
  worldDef(): WorldDef {
    const mark = call.enter();
    try {
      const result = call.reserve(codecs.worldDef);
      c.keel_scene_world_def(result, this.pointer);
      return codecs.worldDef.read(result, null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_body_count`.
   */
  bodyCount(): number {
    const mark = call.enter();
    try {
      return codec.uint32.lift(c.keel_scene_body_count(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_shape_count`.
   */
  shapeCount(): number {
    const mark = call.enter();
    try {
      return codec.uint32.lift(c.keel_scene_shape_count(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_joint_count`.
   */
  jointCount(): number {
    const mark = call.enter();
    try {
      return codec.uint32.lift(c.keel_scene_joint_count(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_action_count`.
   */
  actionCount(): number {
    const mark = call.enter();
    try {
      return codec.uint32.lift(c.keel_scene_action_count(this.pointer), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_body_name`.
   */
  bodyName(index: number): string | null {
    const mark = call.enter();
    try {
      return codec.orNull(codec.text).lift(c.keel_scene_body_name(this.pointer, codec.uint32.lower(index)), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_shape_name`.
   */
  shapeName(index: number): string | null {
    const mark = call.enter();
    try {
      return codec.orNull(codec.text).lift(c.keel_scene_shape_name(this.pointer, codec.uint32.lower(index)), null);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none, or if there
   * is no such part. In C, `keel_scene_joint_name`.
   */
  jointName(index: number): string | null {
    const mark = call.enter();
    try {
      return codec.orNull(codec.text).lift(c.keel_scene_joint_name(this.pointer, codec.uint32.lower(index)), null);
    } finally {
      call.leave(mark);
    }
  }
}

/** One copy of a scene in a world: the handles of its parts, and where its actions stand. */
export class Instance extends Resource {
  /**
   * For saving an instance with its world, as in the world's note. The first writes up to `capacity` of the handles
   * of its parts, and returns how many it has. The second makes it again from those, once the world is loaded, and
   * creates nothing there. In C, `keel_instance_get_handles`.
   */
  getHandles(): bigint[] {
    const mark = call.enter();
    try {
      const [items, total] = call.list(codec.uint64, (items, capacity) => {
        return c.keel_instance_get_handles(this.pointer, items, capacity);
      });
      return call.getAll(codec.uint64, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Destroys those of its bodies that remain, with their shapes, frames and joints, and then the instance. If the
   * world refuses, the instance stays and the call may be repeated. Does nothing to null. In C,
   * `keel_instance_remove`.
   */
  remove(): void {
    const mark = call.enter();
    try {
      check(c.keel_instance_remove(this.pointer), "Instance.remove");
      this.forget();
    } finally {
      call.leave(mark);
    }
  }

  protected override free(pointer: number): void {
    c.keel_instance_destroy(pointer);
  }

  /**
   * For a world whose bodies come and go under new handles, as a worker's do. Call it first while they are all there,
   * and again to turn to another world in which they have the same ids. From then on bodies, shapes and joints are
   * looked up each time, which may allocate; zones and fluids are not. The instance must be in the root space. In C,
   * `keel_instance_share`.
   */
  share(world: World): void {
    const mark = call.enter();
    try {
      check(c.keel_instance_share(this.pointer, codecs.world.lower(world)), "Instance.share");
      this.moveTo(world);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_body`. */
  body(index: number): Body | null {
    const mark = call.enter();
    try {
      return codecs.bodyOrNull.lift(c.keel_instance_body(this.pointer, codec.uint32.lower(index)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_shape`. */
  shape(index: number): Shape | null {
    const mark = call.enter();
    try {
      return codecs.shapeOrNull.lift(c.keel_instance_shape(this.pointer, codec.uint32.lower(index)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_joint`. */
  joint(index: number): Joint | null {
    const mark = call.enter();
    try {
      return codecs.jointOrNull.lift(c.keel_instance_joint(this.pointer, codec.uint32.lower(index)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_zone`. */
  zone(index: number): Zone | null {
    const mark = call.enter();
    try {
      return codecs.zoneOrNull.lift(c.keel_instance_zone(this.pointer, codec.uint32.lower(index)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_fluid`. */
  fluid(index: number): Fluid | null {
    const mark = call.enter();
    try {
      return codecs.fluidOrNull.lift(c.keel_instance_fluid(this.pointer, codec.uint32.lower(index)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_find`. */
  find(name: string): Body | null {
    const mark = call.enter();
    try {
      return codecs.bodyOrNull.lift(c.keel_instance_find(this.pointer, codec.text.lower(name)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_find_shape`. */
  findShape(name: string): Shape | null {
    const mark = call.enter();
    try {
      return codecs.shapeOrNull.lift(c.keel_instance_find_shape(this.pointer, codec.text.lower(name)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_find_joint`. */
  findJoint(name: string): Joint | null {
    const mark = call.enter();
    try {
      return codecs.jointOrNull.lift(c.keel_instance_find_joint(this.pointer, codec.text.lower(name)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_find_zone`. */
  findZone(name: string): Zone | null {
    const mark = call.enter();
    try {
      return codecs.zoneOrNull.lift(c.keel_instance_find_zone(this.pointer, codec.text.lower(name)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** By number and by name. Each gives the null handle if there is no such part. In C, `keel_instance_find_fluid`. */
  findFluid(name: string): Fluid | null {
    const mark = call.enter();
    try {
      return codecs.fluidOrNull.lift(c.keel_instance_find_fluid(this.pointer, codec.text.lower(name)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * It allocates nothing. For the step after the last one asked for, its cost follows the number of actions in that
   * step. Any other step, as after a restore, costs one pass over all of them. In C, `keel_instance_act`.
   */
  act(step: number): void {
    const mark = call.enter();
    try {
      check(c.keel_instance_act(this.pointer, codec.count.lower(step), errorSlot), "Instance.act");
    } finally {
      call.leave(mark);
    }
  }
}

/**
 * Handles. A value of 0 is the null handle. Once its object is destroyed a handle is stale, and every call refuses
 * it.
 */
export class Body extends Handle<World> {
  /** The calls that treat it as a character. */
  get character(): Character {
    return new Character(this);
  }

  /** The calls that treat it as a vehicle. */
  get vehicle(): Vehicle {
    return new Vehicle(this);
  }

  /**
   * Makes the body a boat, changes the one that it is or, with null, ends that. It wakes the body. In C,
   * `keel_body_set_boat`.
   */
  setBoat(def: Settings<BoatDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_boat(this.owner.pointer, this.value, call.putOptional(codecs.boatDef, def, this.owner)), "Body.setBoat", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Refused for a body that is not a boat. In C, `keel_body_get_boat`. */
  getBoat(): BoatDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.boatDef);
      check(c.keel_body_get_boat(this.owner.pointer, this.value, defAt), "Body.getBoat");
      return codecs.boatDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Destroys the body, its shapes and its frame (see keel_frame_destroy), and wakes what touched it. In C,
   * `keel_body_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_body_destroy(this.owner.pointer, this.value), "Body.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_exists`. */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_body_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The body's settings, pose and velocities as they stand. In C, `keel_body_get_def`. */
  getDef(): BodyDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.bodyDef);
      check(c.keel_body_get_def(this.owner.pointer, this.value, defAt), "Body.getDef");
      return codecs.bodyDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A number that no other body of this world has had, counted from 1 in the order of creation. See also role.h. In
   * C, `keel_body_get_id`.
   */
  getId(): bigint {
    const mark = call.enter();
    try {
      const idAt = call.reserve(codec.uint64);
      check(c.keel_body_get_id(this.owner.pointer, this.value, idAt), "Body.getId");
      return codec.uint64.read(idAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_get_user_data`. */
  getUserData(): bigint {
    const mark = call.enter();
    try {
      const userDataAt = call.reserve(codec.uint64);
      check(c.keel_body_get_user_data(this.owner.pointer, this.value, userDataAt), "Body.getUserData");
      return codec.uint64.read(userDataAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_set_user_data`. */
  setUserData(userData: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_user_data(this.owner.pointer, this.value, codec.uint64.lower(userData)), "Body.setUserData", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A body that stops being dynamic or active loses its pending forces. One that becomes static loses its velocities.
   * In C, `keel_body_set_type`.
   */
  setType(type: BodyType): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_type(this.owner.pointer, this.value, codecs.bodyType.lower(type)), "Body.setType", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A body that stops being dynamic or active loses its pending forces. One that becomes static loses its velocities.
   * In C, `keel_body_set_active`.
   */
  setActive(active: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_active(this.owner.pointer, this.value, codec.bool.lower(active)), "Body.setActive", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_set_drag`. */
  setDrag(drag: number, angularDrag: number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_drag(this.owner.pointer, this.value, codec.float.lower(drag), codec.float.lower(angularDrag)), "Body.setDrag", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_set_use_gravity`. */
  setUseGravity(useGravity: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_use_gravity(this.owner.pointer, this.value, codec.bool.lower(useGravity)), "Body.setUseGravity", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_set_gravity_factor`. */
  setGravityFactor(gravityFactor: number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_gravity_factor(this.owner.pointer, this.value, codec.float.lower(gravityFactor)), "Body.setGravityFactor", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_set_gyroscopic`. */
  setGyroscopic(gyroscopic: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_gyroscopic(this.owner.pointer, this.value, codec.bool.lower(gyroscopic)), "Body.setGyroscopic", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Also removes the locked parts of the body's velocities. In C, `keel_body_set_locks`. */
  setLocks(locks: number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_locks(this.owner.pointer, this.value, codec.uint32.lower(locks)), "Body.setLocks", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Wakes the body's island: the dynamic bodies that it touches, those that they touch, and so on. In C,
   * `keel_body_wake`.
   */
  wake(): void {
    const mark = call.enter();
    try {
      check(c.keel_body_wake(this.owner.pointer, this.value), "Body.wake", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts the body's island to sleep, which clears its velocities and pending forces. Refused if sleep is not allowed.
   * In C, `keel_body_sleep`.
   */
  sleep(): void {
    const mark = call.enter();
    try {
      check(c.keel_body_sleep(this.owner.pointer, this.value), "Body.sleep", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** `def` may be null for the defaults. Each call updates the body's mass, and wakes it. In C, `keel_body_add_box`. */
  addBox(size: Vec3, def?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_body_add_box(this.owner.pointer, this.value, call.put(vectors.vec3, size, this.owner), call.putOptional(codecs.shapeDef, def, this.owner)), "Body.addBox", this.owner), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * `def` may be null for the defaults. Each call updates the body's mass, and wakes it. In C,
   * `keel_body_add_sphere`.
   */
  addSphere(radius: number, def?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_body_add_sphere(this.owner.pointer, this.value, codec.float.lower(radius), call.putOptional(codecs.shapeDef, def, this.owner)), "Body.addSphere", this.owner), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Along Y. The height includes the caps, so it is at least twice the radius. In C, `keel_body_add_capsule`. */
  addCapsule(radius: number, height: number, def?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_body_add_capsule(this.owner.pointer, this.value, codec.float.lower(radius), codec.float.lower(height), call.putOptional(codecs.shapeDef, def, this.owner)), "Body.addCapsule", this.owner), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Along Y, and truly round. In C, `keel_body_add_cylinder`. */
  addCylinder(radius: number, height: number, def?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_body_add_cylinder(this.owner.pointer, this.value, codec.float.lower(radius), codec.float.lower(height), call.putOptional(codecs.shapeDef, def, this.owner)), "Body.addCylinder", this.owner), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A hull, mesh or height field, stretched along its own axes by a positive scale. A closed mesh has the mass of the
   * solid that it bounds; any other mesh, and a height field, that of a shell 1 cm thick. In C,
   * `keel_body_add_asset`.
   */
  addAsset(asset: Asset, scale: Vec3, def?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_body_add_asset(this.owner.pointer, this.value, codecs.asset.lower(asset), call.put(vectors.vec3, scale, this.owner), call.putOptional(codecs.shapeDef, def, this.owner)), "Body.addAsset", this.owner), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes the handles of up to `capacity` of the body's shapes, oldest first, and in `count` how many it has. In C,
   * `keel_body_get_shapes`.
   */
  getShapes(): Shape[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.shape, (items, capacity) => {
        check(c.keel_body_get_shapes(this.owner.pointer, this.value, items, capacity, countAt), "Body.getShapes");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.shape, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Where a body's origin was in a space, for `steps_ago` above 0. It is KEEL_MISSING if either was not there or
   * active. In C, `keel_body_get_past_pose`.
   */
  getPastPose(stepsAgo: number, frame: Frame | null): Pose {
    const mark = call.enter();
    try {
      const poseAt = call.reserve(codecs.pose);
      check(c.keel_body_get_past_pose(this.owner.pointer, this.value, codec.double.lower(stepsAgo), codecs.frameOrNull.lower(frame, this.owner), poseAt), "Body.getPastPose");
      return codecs.pose.read(poseAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** They hold until they are set again. A change wakes the body. In C, `keel_body_set_controls`. */
  setControls(controls: Settings<Controls>): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_controls(this.owner.pointer, this.value, call.put(codecs.controls, controls, this.owner)), "Body.setControls", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** They hold until they are set again. A change wakes the body. In C, `keel_body_get_controls`. */
  getControls(): Controls {
    const mark = call.enter();
    try {
      const controlsAt = call.reserve(codecs.controls);
      check(c.keel_body_get_controls(this.owner.pointer, this.value, controlsAt), "Body.getControls");
      return codecs.controls.read(controlsAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These write up to `capacity` entries, and in `count` how many there are. They need no `report_contacts`. A
   * carrier's contacts are those with what is outside its frame; what its contents touch is among theirs. In C,
   * `keel_body_get_contacts`.
   */
  getContacts(): Contact[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.contact, (items, capacity) => {
        check(c.keel_body_get_contacts(this.owner.pointer, this.value, items, capacity, countAt), "Body.getContacts");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.contact, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_add_force`. */
  addForce(force: Vec3, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_force(this.owner.pointer, this.value, call.put(vectors.vec3, force, this.owner), codecs.forceMode.lower(mode)), "Body.addForce", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_add_torque`. */
  addTorque(torque: Vec3, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_torque(this.owner.pointer, this.value, call.put(vectors.vec3, torque, this.owner), codecs.forceMode.lower(mode)), "Body.addTorque", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The same, with the vector in body axes. In C, `keel_body_add_relative_force`. */
  addRelativeForce(force: Vec3, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_relative_force(this.owner.pointer, this.value, call.put(vectors.vec3, force, this.owner), codecs.forceMode.lower(mode)), "Body.addRelativeForce", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The same, with the vector in body axes. In C, `keel_body_add_relative_torque`. */
  addRelativeTorque(torque: Vec3, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_relative_torque(this.owner.pointer, this.value, call.put(vectors.vec3, torque, this.owner), codecs.forceMode.lower(mode)), "Body.addRelativeTorque", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Also adds the torque (point - centre of mass) x force. For that, the two modes that ignore mass are multiplied by
   * it. In C, `keel_body_add_force_at`.
   */
  addForceAt(force: Vec3, point: Vec3, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_force_at(this.owner.pointer, this.value, call.put(vectors.vec3, force, this.owner), call.put(vectors.pos, point, this.owner), codecs.forceMode.lower(mode)), "Body.addForceAt", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Pushes at the point of the body's surface that is nearest the blast. If the blast is inside the body, it pushes
   * at the centre of mass at full strength; if the body has no shapes, the centre of mass stands for its surface. A
   * push that has no direction goes along +Y. In C, `keel_body_add_explosion`.
   */
  addExplosion(explosion: Settings<Explosion>, mode: ForceMode): void {
    const mark = call.enter();
    try {
      check(c.keel_body_add_explosion(this.owner.pointer, this.value, call.put(codecs.explosion, explosion, this.owner), codecs.forceMode.lower(mode)), "Body.addExplosion", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The force and torque that, held for one step, would give all that is pending, impulses included. Either may be
   * null. In C, `keel_body_get_accumulated`.
   */
  getAccumulated(): { force: Vec3; torque: Vec3 } {
    const mark = call.enter();
    try {
      const forceAt = call.reserve(vectors.vec3);
      const torqueAt = call.reserve(vectors.vec3);
      check(c.keel_body_get_accumulated(this.owner.pointer, this.value, forceAt, torqueAt), "Body.getAccumulated");
      return { force: vectors.vec3.read(forceAt, this.owner), torque: vectors.vec3.read(torqueAt, this.owner) };
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The frame that the body is in, and the one that it carries. Each is null if there is none. In C,
   * `keel_body_get_frame`.
   */
  getFrame(): Frame | null {
    const mark = call.enter();
    try {
      const frameAt = call.reserve(codecs.frameOrNull);
      check(c.keel_body_get_frame(this.owner.pointer, this.value, frameAt), "Body.getFrame");
      return codecs.frameOrNull.read(frameAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The frame that the body is in, and the one that it carries. Each is null if there is none. In C,
   * `keel_body_get_carried_frame`.
   */
  getCarriedFrame(): Frame | null {
    const mark = call.enter();
    try {
      const frameAt = call.reserve(codecs.frameOrNull);
      check(c.keel_body_get_carried_frame(this.owner.pointer, this.value, frameAt), "Body.getCarriedFrame");
      return codecs.frameOrNull.read(frameAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Moves the body to another space. It keeps its handle, contacts and joints, and its pose, velocity and spin in the
   * root space. Its frame inertia starts again from zero. A carrier cannot enter its own frame or one inside it.
   * Unless `cross` is off, the next step moves the body to the frame that it is inside. In C, `keel_body_set_frame`.
   */
  setFrame(frame: Frame | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_frame(this.owner.pointer, this.value, codecs.frameOrNull.lower(frame, this.owner)), "Body.setFrame", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Whether the body enters and leaves frames by itself. A static body never does. In C, `keel_body_set_cross`. */
  setCross(cross: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_cross(this.owner.pointer, this.value, codec.bool.lower(cross)), "Body.setCross", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives the body settings of its own or, with null, has it follow its frame's again. In C,
   * `keel_body_set_frame_inertia`.
   */
  setFrameInertia(inertia: Settings<FrameInertia> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_frame_inertia(this.owner.pointer, this.value, call.putOptional(codecs.frameInertia, inertia, this.owner)), "Body.setFrameInertia", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The settings in force: the body's own, else its frame's, else the defaults. In C, `keel_body_get_frame_inertia`. */
  getFrameInertia(): FrameInertia {
    const mark = call.enter();
    try {
      const inertiaAt = call.reserve(codecs.frameInertia);
      check(c.keel_body_get_frame_inertia(this.owner.pointer, this.value, inertiaAt), "Body.getFrameInertia");
      return codecs.frameInertia.read(inertiaAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The acceleration that frame inertia applied in the last step that the body was awake for, in frame axes. It is
   * zero outside a frame, for a body that is not dynamic or not active, and at a scale of 0. In a physical frame it
   * is the whole inertial acceleration as the last step ended. In C, `keel_body_get_applied_inertia`.
   */
  getAppliedInertia(): Vec3 {
    const mark = call.enter();
    try {
      const appliedAt = call.reserve(vectors.vec3);
      check(c.keel_body_get_applied_inertia(this.owner.pointer, this.value, appliedAt), "Body.getAppliedInertia");
      return vectors.vec3.read(appliedAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** `influencer` may be null for the defaults. A change wakes the body. In C, `keel_body_set_influencer`. */
  setInfluencer(influencer: Settings<Influencer> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_influencer(this.owner.pointer, this.value, call.putOptional(codecs.influencer, influencer, this.owner)), "Body.setInfluencer", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** `influencer` may be null for the defaults. A change wakes the body. In C, `keel_body_get_influencer`. */
  getInfluencer(): Influencer {
    const mark = call.enter();
    try {
      const influencerAt = call.reserve(codecs.influencer);
      check(c.keel_body_get_influencer(this.owner.pointer, this.value, influencerAt), "Body.getInfluencer");
      return codecs.influencer.read(influencerAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Volumes in body axes that displace fluid in place of the body's shapes, as the air within a hollow hull does.
   * They have no mass and meet nothing. Besides the usual kinds, a probe here may be a KEEL_MESH with a closed mesh
   * for its `hull`. With none, the shapes that are not sensors displace again. In C, `keel_body_set_displacement`.
   */
  setDisplacement(volumes: readonly Probe[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, volumes);
      check(c.keel_body_set_displacement(this.owner.pointer, this.value, call.putAll(codecs.probe, volumes, this.owner), length), "Body.setDisplacement", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The sum in m^3 of all that displaces fluid, and the body's mass over that in kg/m^3, or 0. Either may be null. In
   * C, `keel_body_get_volume`.
   */
  getVolume(): { volume: number; density: number } {
    const mark = call.enter();
    try {
      const volumeAt = call.reserve(codec.float);
      const densityAt = call.reserve(codec.float);
      check(c.keel_body_get_volume(this.owner.pointer, this.value, volumeAt, densityAt), "Body.getVolume");
      return { volume: codec.float.read(volumeAt, this.owner), density: codec.float.read(densityAt, this.owner) };
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Where in body axes lift acts as things stand, which is the centre of the fluid displaced. If the body is dry,
   * that is its centre of mass. In C, `keel_body_get_center_of_lift`.
   */
  getCenterOfLift(): Vec3 {
    const mark = call.enter();
    try {
      const centerAt = call.reserve(vectors.vec3);
      check(c.keel_body_get_center_of_lift(this.owner.pointer, this.value, centerAt), "Body.getCenterOfLift");
      return vectors.vec3.read(centerAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These move the centre of mass, as keel_body_set_center_of_mass does, to the position of a shape of any body or to
   * the origin of another body. If `continuously`, they do so again after each step, until that shape or body is
   * destroyed or the centre is set in some other way. In C, `keel_body_center_on_shape`.
   */
  centerOnShape(shape: Shape, continuously: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_center_on_shape(this.owner.pointer, this.value, codecs.shape.lower(shape, this.owner), codec.bool.lower(continuously)), "Body.centerOnShape", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These move the centre of mass, as keel_body_set_center_of_mass does, to the position of a shape of any body or to
   * the origin of another body. If `continuously`, they do so again after each step, until that shape or body is
   * destroyed or the centre is set in some other way. In C, `keel_body_center_on_body`.
   */
  centerOnBody(other: Body, continuously: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_center_on_body(this.owner.pointer, this.value, codecs.body.lower(other, this.owner), codec.bool.lower(continuously)), "Body.centerOnBody", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_get_influence`. */
  getInfluence(): Influence {
    const mark = call.enter();
    try {
      const influenceAt = call.reserve(codecs.influence);
      check(c.keel_body_get_influence(this.owner.pointer, this.value, influenceAt), "Body.getInfluence");
      return codecs.influence.read(influenceAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. In C,
   * `keel_body_get_joints`.
   */
  getJoints(): Joint[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.joint, (items, capacity) => {
        check(c.keel_body_get_joints(this.owner.pointer, this.value, items, capacity, countAt), "Body.getJoints");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.joint, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Stops two bodies from colliding with each other, or undoes that. They may be in any spaces. In C,
   * `keel_body_ignore`.
   */
  ignore(other: Body, ignore: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_body_ignore(this.owner.pointer, this.value, codecs.body.lower(other, this.owner), codec.bool.lower(ignore)), "Body.ignore", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_get_mass`. */
  getMass(): Mass {
    const mark = call.enter();
    try {
      const massAt = call.reserve(codecs.mass);
      check(c.keel_body_get_mass(this.owner.pointer, this.value, massAt), "Body.getMass");
      return codecs.mass.read(massAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Scales the shapes' inertia with it. In C, `keel_body_set_mass`. */
  setMass(mass: number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_mass(this.owner.pointer, this.value, codec.float.lower(mass)), "Body.setMass", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Changes neither the pose, nor the velocity of any point of the body, nor the inertia tensor. In C,
   * `keel_body_set_center_of_mass`.
   */
  setCenterOfMass(center: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_center_of_mass(this.owner.pointer, this.value, call.put(vectors.vec3, center, this.owner)), "Body.setCenterOfMass", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Each moment must be positive. In C, `keel_body_set_inertia`. */
  setInertia(moments: Vec3, axes: Quat): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_inertia(this.owner.pointer, this.value, call.put(vectors.vec3, moments, this.owner), call.put(vectors.quat, axes, this.owner)), "Body.setInertia", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Takes the centre from the shapes again, and ends any following. A mass or an inertia that was set stays. In C,
   * `keel_body_reset_center_of_mass`.
   */
  resetCenterOfMass(): void {
    const mark = call.enter();
    try {
      check(c.keel_body_reset_center_of_mass(this.owner.pointer, this.value), "Body.resetCenterOfMass", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Takes all three from the shapes again. In C, `keel_body_reset_mass`. */
  resetMass(): void {
    const mark = call.enter();
    try {
      check(c.keel_body_reset_mass(this.owner.pointer, this.value), "Body.resetMass", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In the space that the body is in. In C, `keel_body_get_state`. */
  getState(): BodyState {
    const mark = call.enter();
    try {
      const stateAt = call.reserve(codecs.bodyState);
      check(c.keel_body_get_state(this.owner.pointer, this.value, stateAt), "Body.getState");
      return codecs.bodyState.read(stateAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In the root space, with the motion of every carrier above the body added. In C, `keel_body_get_world_state`. */
  getWorldState(): BodyState {
    const mark = call.enter();
    try {
      const stateAt = call.reserve(codecs.bodyState);
      check(c.keel_body_get_world_state(this.owner.pointer, this.value, stateAt), "Body.getWorldState");
      return codecs.bodyState.read(stateAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The velocity of the body's material at `point`, both in the body's space. In C, `keel_body_get_point_velocity`. */
  getPointVelocity(point: Vec3): Vec3 {
    const mark = call.enter();
    try {
      const velocityAt = call.reserve(vectors.pos);
      check(c.keel_body_get_point_velocity(this.owner.pointer, this.value, call.put(vectors.pos, point, this.owner), velocityAt), "Body.getPointVelocity");
      return vectors.pos.read(velocityAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These act at once, and wake the body if they change anything. A static body refuses any velocity but zero. A
   * carrier's contents feel the change as an acceleration. In C, `keel_body_set_velocity`.
   */
  setVelocity(velocity: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_velocity(this.owner.pointer, this.value, call.put(vectors.pos, velocity, this.owner)), "Body.setVelocity", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * These act at once, and wake the body if they change anything. A static body refuses any velocity but zero. A
   * carrier's contents feel the change as an acceleration. In C, `keel_body_set_angular_velocity`.
   */
  setAngularVelocity(angularVelocity: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_angular_velocity(this.owner.pointer, this.value, call.put(vectors.vec3, angularVelocity, this.owner)), "Body.setAngularVelocity", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts the body's origin at a pose in its space, and keeps its velocities. Wakes it and what it touched. A
   * carrier's contents keep their state in its frame, and feel nothing. In C, `keel_body_teleport`.
   */
  teleport(position: Vec3, rotation: Quat): void {
    const mark = call.enter();
    try {
      check(c.keel_body_teleport(this.owner.pointer, this.value, call.put(vectors.pos, position, this.owner), call.put(vectors.quat, rotation, this.owner)), "Body.teleport", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives an active kinematic body the velocities that take it to a pose in the next step, so that it carries what
   * rests on it. It stops there, unless it is given another target or a velocity before the step after. In C,
   * `keel_body_move_to`.
   */
  moveTo(position: Vec3, rotation: Quat): void {
    const mark = call.enter();
    try {
      check(c.keel_body_move_to(this.owner.pointer, this.value, call.put(vectors.pos, position, this.owner), call.put(vectors.quat, rotation, this.owner)), "Body.moveTo", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_get_identity`. */
  getIdentity(): Identity {
    const mark = call.enter();
    try {
      const identityAt = call.reserve(codecs.identity);
      check(c.keel_body_get_identity(this.owner.pointer, this.value, identityAt), "Body.getIdentity");
      return codecs.identity.read(identityAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes a body the counterpart of another process's. Refused if `id` is 0 or another body's. In C,
   * `keel_body_set_id`.
   */
  setId(id: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_id(this.owner.pointer, this.value, codec.uint64.lower(id)), "Body.setId", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes a body the counterpart of another process's. Refused if `id` is 0 or another body's. In C,
   * `keel_body_set_tag`.
   */
  setTag(tag: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_tag(this.owner.pointer, this.value, codec.uint64.lower(tag)), "Body.setTag", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives a role to a body and to all that is in its frame, however deep. Each keeps its pose, velocities and sleep.
   * An epoch below the body's is refused as KEEL_STALE, and so is taking authority without a higher one. Contents
   * take the epoch too, unless theirs is higher; so hand a carrier over with keel_body_next_epoch. In C,
   * `keel_body_set_role`.
   */
  setRole(role: Role, epoch: number): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_role(this.owner.pointer, this.value, codecs.role.lower(role), codec.uint32.lower(epoch)), "Body.setRole", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** One more than the highest epoch of the body and of all that is in its frame. In C, `keel_body_next_epoch`. */
  nextEpoch(): number {
    const mark = call.enter();
    try {
      const epochAt = call.reserve(codec.uint32);
      check(c.keel_body_next_epoch(this.owner.pointer, this.value, epochAt), "Body.nextEpoch");
      return codec.uint32.read(epochAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Marks a body as a movement parent, or changes its settings. Null takes the mark away, and its riders leave it. In
   * C, `keel_body_set_movement_parent`.
   */
  setMovementParent(def: Settings<MovementParentDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_set_movement_parent(this.owner.pointer, this.value, call.putOptional(codecs.movementParentDef, def, this.owner)), "Body.setMovementParent", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Attaches a body that is not static to a movement parent, and brings it to rest on it. From then on it is moved by
   * every change of the parent's pose, teleports included, on top of what forces and contacts do to it. It leaves
   * when `parent` is null or another, or is destroyed. A body cannot ride itself, nor one of its own riders, nor one
   * that is already a rider KEEL_MAX_RIDE_DEPTH deep. In C, `keel_body_ride`.
   */
  ride(parent: Body | null): void {
    const mark = call.enter();
    try {
      check(c.keel_body_ride(this.owner.pointer, this.value, codecs.bodyOrNull.lower(parent, this.owner)), "Body.ride", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_body_get_riding`. */
  getRiding(): Riding {
    const mark = call.enter();
    try {
      const ridingAt = call.reserve(codecs.riding);
      check(c.keel_body_get_riding(this.owner.pointer, this.value, ridingAt), "Body.getRiding");
      return codecs.riding.read(ridingAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Character {
  constructor(readonly body: Body) {}

  /**
   * Makes a body a character, and returns its new capsule. This locks the body's rotation, and gives it 80 kg unless
   * it has been given a mass. Either definition may be null for the defaults. The pose and friction in `shape` are
   * not used. In C, `keel_character_create`.
   */
  create(def?: Settings<CharacterDef> | null, shape?: Settings<ShapeDef> | null): Shape {
    const mark = call.enter();
    try {
      return codecs.shape.lift(created(c.keel_character_create(this.body.owner.pointer, this.body.value, call.putOptional(codecs.characterDef, def, this.body.owner), call.putOptional(codecs.shapeDef, shape, this.body.owner)), "character.create", this.body.owner), this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The body stays with its capsule, and is free to fall over. Destroying the capsule also ends the character. In C,
   * `keel_character_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_character_destroy(this.body.owner.pointer, this.body.value), "character.destroy", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The body stays with its capsule, and is free to fall over. Destroying the capsule also ends the character. In C,
   * `keel_character_exists`.
   */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_character_exists(this.body.owner.pointer, this.body.value), this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** A new size applies at once, whether or not there is room. In C, `keel_character_set_def`. */
  setDef(def: Settings<CharacterDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_character_set_def(this.body.owner.pointer, this.body.value, call.putOptional(codecs.characterDef, def, this.body.owner)), "character.setDef", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** A new size applies at once, whether or not there is room. In C, `keel_character_get_def`. */
  getDef(): CharacterDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.characterDef);
      check(c.keel_character_get_def(this.body.owner.pointer, this.body.value, defAt), "character.getDef");
      return codecs.characterDef.read(defAt, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Sets the velocity that it wants over the ground in the next step. Like a force, it lasts for that step alone. The
   * part along its up does not count, and on a slope it climbs as fast as it must to keep up the rest. While it swims
   * this is its velocity through the fluid, up and down too. In C, `keel_character_walk`.
   */
  walk(velocity: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_character_walk(this.body.owner.pointer, this.body.value, call.put(vectors.vec3, velocity, this.body.owner)), "character.walk", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Has it leave the ground at `speed` in the next step, if it is grounded then or swims with its head out. It rises
   * by speed^2 / 2g. In C, `keel_character_jump`.
   */
  jump(speed: number): void {
    const mark = call.enter();
    try {
      check(c.keel_character_jump(this.body.owner.pointer, this.body.value, codec.float.lower(speed)), "character.jump", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * It crouches at once. Told to stand, it does so after the first step in which there is room. In C,
   * `keel_character_crouch`.
   */
  crouch(crouch: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_character_crouch(this.body.owner.pointer, this.body.value, codec.bool.lower(crouch)), "character.crouch", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Turns it about its up, at once, to face as near as it can along `direction`. While it sits, this does nothing. In
   * C, `keel_character_face`.
   */
  face(direction: Vec3): void {
    const mark = call.enter();
    try {
      check(c.keel_character_face(this.body.owner.pointer, this.body.value, call.put(vectors.vec3, direction, this.body.owner)), "character.face", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts it in a seat at once, and holds it there by a fixed joint: it weighs on the seat's body, and collides with
   * neither that nor others who sit on it. It is out of the seat if that joint breaks or is destroyed. In C,
   * `keel_character_sit`.
   */
  sit(seat: Settings<Seat, "body">): void {
    const mark = call.enter();
    try {
      check(c.keel_character_sit(this.body.owner.pointer, this.body.value, call.put(codecs.seat, seat, this.body.owner)), "character.sit", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts its feet at `exit`, in the axes of the seat's body, or if that is null where they were before it sat. It
   * leaves as from a movement parent. Does nothing unless it sits. In C, `keel_character_leave_seat`.
   */
  leaveSeat(exit?: Vec3 | null): void {
    const mark = call.enter();
    try {
      check(c.keel_character_leave_seat(this.body.owner.pointer, this.body.value, call.putOptional(vectors.vec3, exit, this.body.owner)), "character.leaveSeat", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_character_get_state`. */
  getState(): CharacterState {
    const mark = call.enter();
    try {
      const stateAt = call.reserve(codecs.characterState);
      check(c.keel_character_get_state(this.body.owner.pointer, this.body.value, stateAt), "character.getState");
      return codecs.characterState.read(stateAt, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Vehicle {
  constructor(readonly body: Body) {}

  /**
   * Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass first, since suited
   * settings are worked out now. In C, `keel_vehicle_create`.
   */
  create(def: Settings<VehicleDef, "wheels">): void {
    const mark = call.enter();
    try {
      check(c.keel_vehicle_create(this.body.owner.pointer, this.body.value, call.put(codecs.vehicleDef, def, this.body.owner)), "vehicle.create", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass first, since suited
   * settings are worked out now. the body stays In C, `keel_vehicle_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_vehicle_destroy(this.body.owner.pointer, this.body.value), "vehicle.destroy", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass first, since suited
   * settings are worked out now. In C, `keel_vehicle_exists`.
   */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_vehicle_exists(this.body.owner.pointer, this.body.value), this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up to `capacity`
   * wheels, and tells how many there are. In C, `keel_vehicle_get_def`.
   */
  getDef(): VehicleDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.vehicleDef);
      check(c.keel_vehicle_get_def(this.body.owner.pointer, this.body.value, defAt), "vehicle.getDef");
      return codecs.vehicleDef.read(defAt, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up to `capacity`
   * wheels, and tells how many there are. In C, `keel_vehicle_get_wheel_defs`.
   */
  getWheelDefs(): WheelDef[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.wheelDef, (items, capacity) => {
        check(c.keel_vehicle_get_wheel_defs(this.body.owner.pointer, this.body.value, items, capacity, countAt), "vehicle.getWheelDefs");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.wheelDef, items, total, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Replaces all the settings while it runs. Wheels that keep their number keep their motion. In C,
   * `keel_vehicle_set_def`.
   */
  setDef(def: Settings<VehicleDef, "wheels">): void {
    const mark = call.enter();
    try {
      check(c.keel_vehicle_set_def(this.body.owner.pointer, this.body.value, call.put(codecs.vehicleDef, def, this.body.owner)), "vehicle.setDef", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_vehicle_set_pressure`. */
  setPressure(wheel: number, pressure: number): void {
    const mark = call.enter();
    try {
      check(c.keel_vehicle_set_pressure(this.body.owner.pointer, this.body.value, codec.uint32.lower(wheel), codec.float.lower(pressure)), "vehicle.setPressure", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * -1 is reverse and 0 neutral. An automatic gearbox goes on from there as it sees fit. In C,
   * `keel_vehicle_set_gear`.
   */
  setGear(gear: number): void {
    const mark = call.enter();
    try {
      check(c.keel_vehicle_set_gear(this.body.owner.pointer, this.body.value, codec.int32.lower(gear)), "vehicle.setGear", this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_vehicle_get_state`. */
  getState(): VehicleState {
    const mark = call.enter();
    try {
      const stateAt = call.reserve(codecs.vehicleState);
      check(c.keel_vehicle_get_state(this.body.owner.pointer, this.body.value, stateAt), "vehicle.getState");
      return codecs.vehicleState.read(stateAt, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Writes up to `capacity` wheels, in the order of the definition, and tells how many there are. In C,
   * `keel_vehicle_get_wheels`.
   */
  getWheels(): WheelState[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.wheelState, (items, capacity) => {
        check(c.keel_vehicle_get_wheels(this.body.owner.pointer, this.body.value, items, capacity, countAt), "vehicle.getWheels");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.wheelState, items, total, this.body.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Shape extends Handle<World> {
  /** The calls that treat it as a sensor. */
  get sensor(): Sensor {
    return new Sensor(this);
  }

  /** In C, `keel_shape_destroy`. */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_shape_destroy(this.owner.pointer, this.value), "Shape.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_shape_exists`. */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_shape_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_shape_get_info`. */
  getInfo(): ShapeInfo {
    const mark = call.enter();
    try {
      const infoAt = call.reserve(codecs.shapeInfo);
      check(c.keel_shape_get_info(this.owner.pointer, this.value, infoAt), "Shape.getInfo");
      return codecs.shapeInfo.read(infoAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Applies to existing contacts too, and wakes them. In C, `keel_shape_set_material`. */
  setMaterial(material: Settings<Material>): void {
    const mark = call.enter();
    try {
      check(c.keel_shape_set_material(this.owner.pointer, this.value, call.put(codecs.material, material, this.owner)), "Shape.setMaterial", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Applies to existing contacts too, and wakes them. In C, `keel_shape_set_filter`. */
  setFilter(filter: Filter): void {
    const mark = call.enter();
    try {
      check(c.keel_shape_set_filter(this.owner.pointer, this.value, call.put(codecs.filter, filter, this.owner)), "Shape.setFilter", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Applies to existing contacts too, and wakes them. In C, `keel_shape_set_user_data`. */
  setUserData(userData: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_shape_set_user_data(this.owner.pointer, this.value, codec.uint64.lower(userData)), "Shape.setUserData", this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Sensor {
  constructor(readonly shape: Shape) {}

  /**
   * These write up to `capacity` entries, and in `count` how many there are. They need no `report_contacts`. A
   * carrier's contacts are those with what is outside its frame; what its contents touch is among theirs. In C,
   * `keel_sensor_get_visitors`.
   */
  getVisitors(): Party[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.party, (items, capacity) => {
        check(c.keel_sensor_get_visitors(this.shape.owner.pointer, this.shape.value, items, capacity, countAt), "sensor.getVisitors");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.party, items, total, this.shape.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Joint extends Handle<World> {
  /**
   * Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with either. In C,
   * `keel_joint_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_destroy(this.owner.pointer, this.value), "Joint.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with either. In C,
   * `keel_joint_exists`.
   */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_joint_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The joint's settings as they stand. In C, `keel_joint_get_def`. */
  getDef(): JointDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.jointDef);
      check(c.keel_joint_get_def(this.owner.pointer, this.value, defAt), "Joint.getDef");
      return codecs.jointDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The first four wake the bodies if they change anything. In C, `keel_joint_set_limit`. */
  setLimit(measure: Measure, limit: Settings<Limit, "low" | "high">): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_set_limit(this.owner.pointer, this.value, codecs.measure.lower(measure), call.put(codecs.limit, limit, this.owner)), "Joint.setLimit", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The first four wake the bodies if they change anything. In C, `keel_joint_set_motor`. */
  setMotor(measure: Measure, motor: Settings<Motor>): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_set_motor(this.owner.pointer, this.value, codecs.measure.lower(measure), call.put(codecs.motor, motor, this.owner)), "Joint.setMotor", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The first four wake the bodies if they change anything. In C, `keel_joint_set_breaking`. */
  setBreaking(force: number, torque: number): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_set_breaking(this.owner.pointer, this.value, codec.float.lower(force), codec.float.lower(torque)), "Joint.setBreaking", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The first four wake the bodies if they change anything. In C, `keel_joint_set_collide`. */
  setCollide(collide: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_set_collide(this.owner.pointer, this.value, codec.bool.lower(collide)), "Joint.setCollide", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** The first four wake the bodies if they change anything. In C, `keel_joint_set_user_data`. */
  setUserData(userData: bigint | number): void {
    const mark = call.enter();
    try {
      check(c.keel_joint_set_user_data(this.owner.pointer, this.value, codec.uint64.lower(userData)), "Joint.setUserData", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_joint_get_state`. */
  getState(): JointState {
    const mark = call.enter();
    try {
      const stateAt = call.reserve(codecs.jointState);
      check(c.keel_joint_get_state(this.owner.pointer, this.value, stateAt), "Joint.getState");
      return codecs.jointState.read(stateAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

/** Where a call takes or gives the space that something is in, the null frame is the root space. */
export class Frame extends Handle<World> {
  /**
   * Moves the contents to the carrier's own space, as keel_body_set_frame does, and destroys the frame. In C,
   * `keel_frame_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_frame_destroy(this.owner.pointer, this.value), "Frame.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_frame_exists`. */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_frame_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_frame_get_def`. */
  getDef(): FrameDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.frameDef);
      check(c.keel_frame_get_def(this.owner.pointer, this.value, defAt), "Frame.getDef");
      return codecs.frameDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_frame_set_def`. */
  setDef(def: Settings<FrameDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_frame_set_def(this.owner.pointer, this.value, call.putOptional(codecs.frameDef, def, this.owner)), "Frame.setDef", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_frame_get_carrier`. */
  getCarrier(): Body {
    const mark = call.enter();
    try {
      const carrierAt = call.reserve(codecs.body);
      check(c.keel_frame_get_carrier(this.owner.pointer, this.value, carrierAt), "Frame.getCarrier");
      return codecs.body.read(carrierAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_frame_get_motion`. */
  getMotion(): FrameMotion {
    const mark = call.enter();
    try {
      const motionAt = call.reserve(codecs.frameMotion);
      check(c.keel_frame_get_motion(this.owner.pointer, this.value, motionAt), "Frame.getMotion");
      return codecs.frameMotion.read(motionAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Makes the interior the union of convex parts, placed in the carrier's axes, or with none the def's box again. Its
   * size, by which frames are compared, is then the sum of their volumes. In C, `keel_frame_set_interior`.
   */
  setInterior(parts: readonly Probe[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, parts);
      check(c.keel_frame_set_interior(this.owner.pointer, this.value, call.putAll(codecs.probe, parts, this.owner), length), "Frame.setInterior", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Writes up to `capacity` parts, and in `count` how many there are. In C, `keel_frame_get_interior`. */
  getInterior(): Probe[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.probe, (items, capacity) => {
        check(c.keel_frame_get_interior(this.owner.pointer, this.value, items, capacity, countAt), "Frame.getInterior");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.probe, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Zone extends Handle<World> {
  /**
   * The zone is the union of one or more volumes, which are in its axes. `def` may be null for the defaults. Every
   * change to a zone wakes the sleepers whose gravity it changes, at the next step. In C, `keel_zone_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_zone_destroy(this.owner.pointer, this.value), "Zone.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The zone is the union of one or more volumes, which are in its axes. `def` may be null for the defaults. Every
   * change to a zone wakes the sleepers whose gravity it changes, at the next step. In C, `keel_zone_exists`.
   */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_zone_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_zone_get_def`. */
  getDef(): ZoneDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.zoneDef);
      check(c.keel_zone_get_def(this.owner.pointer, this.value, defAt), "Zone.getDef");
      return codecs.zoneDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_zone_set_def`. */
  setDef(def: Settings<ZoneDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_zone_set_def(this.owner.pointer, this.value, call.putOptional(codecs.zoneDef, def, this.owner)), "Zone.setDef", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_zone_set_volumes`. */
  setVolumes(volumes: readonly Probe[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, volumes);
      check(c.keel_zone_set_volumes(this.owner.pointer, this.value, call.putAll(codecs.probe, volumes, this.owner), length), "Zone.setVolumes", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** What KEEL_PULL_CORES pulls toward, in zone axes. A zone starts with none. In C, `keel_zone_set_cores`. */
  setCores(cores: readonly Probe[]): void {
    const mark = call.enter();
    try {
      const length = call.lengthOf(codecs.probe, cores);
      check(c.keel_zone_set_cores(this.owner.pointer, this.value, call.putAll(codecs.probe, cores, this.owner), length), "Zone.setCores", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** About the zone's origin. In C, `keel_zone_get_bounds`. */
  getBounds(): Ball {
    const mark = call.enter();
    try {
      const ballAt = call.reserve(codecs.ball);
      check(c.keel_zone_get_bounds(this.owner.pointer, this.value, ballAt), "Zone.getBounds");
      return codecs.ball.read(ballAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

export class Fluid extends Handle<World> {
  /**
   * `def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a difference to, at
   * the next step. A fluid ends with its frame. In C, `keel_fluid_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_fluid_destroy(this.owner.pointer, this.value), "Fluid.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * `def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a difference to, at
   * the next step. A fluid ends with its frame. In C, `keel_fluid_exists`.
   */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_fluid_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_fluid_get_def`. */
  getDef(): FluidDef {
    const mark = call.enter();
    try {
      const defAt = call.reserve(codecs.fluidDef);
      check(c.keel_fluid_get_def(this.owner.pointer, this.value, defAt), "Fluid.getDef");
      return codecs.fluidDef.read(defAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** In C, `keel_fluid_set_def`. */
  setDef(def: Settings<FluidDef> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_fluid_set_def(this.owner.pointer, this.value, call.putOptional(codecs.fluidDef, def, this.owner)), "Fluid.setDef", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The surface as it is after `step` steps, which may have a fraction, and lie in the past or the future. It depends
   * on nothing else but the fluid's def and the rate, so every machine draws the same sea. Threads may share it. In
   * C, `keel_fluid_get_surface`.
   */
  getSurface(step: number, points: Vectors): SurfacePoint[] {
    const mark = call.enter();
    try {
      const length = call.lengthOf(vectors.pos, points);
      const surfaceAt = call.reserve(codecs.surfacePoint, length);
      check(c.keel_fluid_get_surface(this.owner.pointer, this.value, codec.double.lower(step), call.putAll(vectors.pos, points, this.owner), length, surfaceAt), "Fluid.getSurface");
      return call.getAll(codecs.surfacePoint, surfaceAt, length, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

/** A client, as its server knows it. */
export class Peer extends Handle<Server> {
}

/** Handles, as in types.h. */
export class TireHost extends Handle<TireSystem> {
  /**
   * First forgets the wheels that were read from it, and takes it out of the registry. In C,
   * `keel_tire_host_destroy`.
   */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_tire_host_destroy(this.owner.pointer, this.value), "TireHost.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }
}

/** The component: one vehicle's tyres. */
export class Tires extends Handle<TireSystem> {
  /** First forgets its wheels. In C, `keel_tires_destroy`. */
  destroy(): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_destroy(this.owner.pointer, this.value), "Tires.destroy", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** First forgets its wheels. In C, `keel_tires_exists`. */
  exists(): boolean {
    const mark = call.enter();
    try {
      return codec.bool.lift(c.keel_tires_exists(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * A profile puts the component in the budget. Null takes it out, and its tyres are round at once. In C,
   * `keel_tires_set_profile`.
   */
  setProfile(profile: Settings<TireProfile> | null): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_set_profile(this.owner.pointer, this.value, call.putOptional(codecs.tireProfile, profile, this.owner)), "Tires.setProfile", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Null if it has none, or the handle is stale. The pointer lasts until the system next changes. In C,
   * `keel_tires_get_profile`.
   */
  getProfile(): TireProfile | null {
    const mark = call.enter();
    try {
      return codec.pointerTo(codecs.tireProfile).lift(c.keel_tires_get_profile(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Names its host, or with null none. Wheels that have been read stay with their host until they are forgotten. In
   * C, `keel_tires_set_host`.
   */
  setHost(host: TireHost | null): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_set_host(this.owner.pointer, this.value, codecs.tireHostOrNull.lower(host, this.owner)), "Tires.setHost", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The host that was named, else the registry's for the owner, else the owner itself, else null. In C,
   * `keel_tires_find_host`.
   */
  findHost(): TireHost | null {
    const mark = call.enter();
    try {
      return codecs.tireHostOrNull.lift(c.keel_tires_find_host(this.owner.pointer, this.value), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Whether a wheel with no deformer also sinks by the resting deflection, as it does to begin with. In C,
   * `keel_tires_set_sink_undeformed`.
   */
  setSinkUndeformed(sink: boolean): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_set_sink_undeformed(this.owner.pointer, this.value, codec.bool.lower(sink)), "Tires.setSinkUndeformed", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Whether a wheel with no deformer also sinks by the resting deflection, as it does to begin with. In C,
   * `keel_tires_get_sink_undeformed`.
   */
  getSinkUndeformed(): boolean {
    const mark = call.enter();
    try {
      const sinkAt = call.reserve(codec.bool);
      check(c.keel_tires_get_sink_undeformed(this.owner.pointer, this.value, sinkAt), "Tires.getSinkUndeformed");
      return codec.bool.read(sinkAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Reads the host's wheels unless that has been done, and lowers each to the ground. `count`, which may be null, is
   * 0 while there is no host or it has no wheels yet. In C, `keel_tires_resolve_wheels`.
   */
  resolveWheels(): number {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      check(c.keel_tires_resolve_wheels(this.owner.pointer, this.value, countAt), "Tires.resolveWheels", this.owner);
      return codec.uint32.read(countAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives each wheel back its own offset and look, and drops the list. The host is told by the old indices, so call
   * this before it changes its wheels. In C, `keel_tires_forget_wheels`.
   */
  forgetWheels(): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_forget_wheels(this.owner.pointer, this.value), "Tires.forgetWheels", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /** Writes up to `capacity` wheels, and in `count` how many have been read. In C, `keel_tires_get_wheels`. */
  getWheels(): TireWheel[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.tireWheel, (items, capacity) => {
        check(c.keel_tires_get_wheels(this.owner.pointer, this.value, items, capacity, countAt), "Tires.getWheels");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.tireWheel, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Gives a wheel a deformer at a tier, or moves the one that it has there and has it trace again. It needs a
   * profile, and returns KEEL_LIMIT_REACHED if the budget has no room. In C, `keel_tires_grant_deformer`.
   */
  grantDeformer(wheel: number, tier: number): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_grant_deformer(this.owner.pointer, this.value, codec.uint32.lower(wheel), codec.uint32.lower(tier)), "Tires.grantDeformer", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The deformer stops tracing, and its dent fades. Does nothing to a wheel that has none. In C,
   * `keel_tires_release_deformer`.
   */
  releaseDeformer(wheel: number): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_release_deformer(this.owner.pointer, this.value, codec.uint32.lower(wheel)), "Tires.releaseDeformer", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Removes the deformers whose dents have faded away. `fading`, which may be null, is how many are still fading. In
   * C, `keel_tires_destroy_relaxed_deformers`.
   */
  destroyRelaxedDeformers(): number {
    const mark = call.enter();
    try {
      const fadingAt = call.reserve(codec.uint32);
      check(c.keel_tires_destroy_relaxed_deformers(this.owner.pointer, this.value, fadingAt), "Tires.destroyRelaxedDeformers", this.owner);
      return codec.uint32.read(fadingAt, this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Steps the load factor of each wheel that has a deformer, and tells the host of offsets that moved by 0.1 mm or
   * more. In C, `keel_tires_update_loads`.
   */
  updateLoads(dt: number): void {
    const mark = call.enter();
    try {
      check(c.keel_tires_update_loads(this.owner.pointer, this.value, codec.float.lower(dt)), "Tires.updateLoads", this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * Null if there is no such wheel or it has no deformer. The pointer lasts until that deformer is removed. In C,
   * `keel_tires_get_deformer`.
   */
  getDeformer(wheel: number): TireDeformer | null {
    const mark = call.enter();
    try {
      return codec.pointerTo(codecs.tireDeformer).lift(c.keel_tires_get_deformer(this.owner.pointer, this.value, codec.uint32.lower(wheel)), this.owner);
    } finally {
      call.leave(mark);
    }
  }

  /**
   * The last tick's rays, and a normal where one dents the tyre. Writes up to `capacity` lines, and in `count` how
   * many there are. In C, `keel_tires_draw`.
   */
  draw(): Line[] {
    const mark = call.enter();
    try {
      const countAt = call.reserve(codec.uint32);
      const [items, total] = call.list(codecs.line, (items, capacity) => {
        check(c.keel_tires_draw(this.owner.pointer, this.value, items, capacity, countAt), "Tires.draw");
        return codec.uint32.read(countAt, null);
      });
      return call.getAll(codecs.line, items, total, this.owner);
    } finally {
      call.leave(mark);
    }
  }
}
