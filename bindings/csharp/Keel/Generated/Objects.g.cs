// Generated from the C headers by `make bindings`. Do not edit.
#nullable enable
#pragma warning disable CS0169 // an inline array names only its first item
using System;
using System.Runtime.InteropServices;
using Keel.Low;
using static Keel.Bridge;

namespace Keel;

/// <summary>The functions that need no object.</summary>
public static unsafe partial class Library
{
    /// <summary>The version of the library that is linked, which may differ from the header's KEEL_VERSION. In C,
    /// keel_version.</summary>
    public static string Version()
    {
        var result = Native.keel_version();
        return Lift(result)!;
    }

    /// <summary>A few words for a status, such as "out of memory". Never null. In C, keel_status_text.</summary>
    public static string StatusText(Status status)
    {
        var result = Native.keel_status_text(status);
        return Lift(result)!;
    }

    /// <summary>Whether this processor and build can run `lanes` lanes. In C, keel_lanes_supported.</summary>
    public static bool LanesSupported(uint lanes)
    {
        var result = Native.keel_lanes_supported(lanes);
        return result != 0;
    }

    /// <summary>Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers
    /// come before contents. In C, keel_parcel_get_ids.</summary>
    public static int GetParcelIds(ReadOnlySpan<byte> bytes, Span<ulong> ids)
    {
        fixed (byte* bytesLow = bytes)
        fixed (ulong* idsLow = ids)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_parcel_get_ids(bytesLow, (nuint)bytes.Length, idsLow, (nuint)ids.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers
    /// come before contents. This form makes an array of them all. In C, keel_parcel_get_ids.</summary>
    public static ulong[] GetParcelIds(ReadOnlySpan<byte> bytes)
    {
        var ids = Array.Empty<ulong>();
        ids = new ulong[GetParcelIds(bytes, ids)];
        GetParcelIds(bytes, ids);
        return ids;
    }

    /// <summary>Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers
    /// come before contents. In C, keel_parcel_get_digests.</summary>
    public static int GetParcelDigests(ReadOnlySpan<byte> bytes, Span<ulong> digests)
    {
        fixed (byte* bytesLow = bytes)
        fixed (ulong* digestsLow = digests)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_parcel_get_digests(bytesLow, (nuint)bytes.Length, digestsLow, (nuint)digests.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>Each writes up to `capacity`, and returns how many the parcel has; 0 if it is damaged. Carriers
    /// come before contents. This form makes an array of them all. In C, keel_parcel_get_digests.</summary>
    public static ulong[] GetParcelDigests(ReadOnlySpan<byte> bytes)
    {
        var digests = Array.Empty<ulong>();
        digests = new ulong[GetParcelDigests(bytes, digests)];
        GetParcelDigests(bytes, digests);
        return digests;
    }

    /// <summary>One lower-case word, such as "solve". In C, keel_stage_name.</summary>
    public static string StageName(Stage stage)
    {
        var result = Native.keel_stage_name(stage);
        return Lift(result)!;
    }

    /// <summary>About an axis of any length but zero, by the right-hand rule: a positive angle about +Y turns +Z
    /// toward +X. In C, keel_rotation_about.</summary>
    public static Quat RotationAbout(Vec3 axis, float angle)
    {
        var result = Native.keel_rotation_about(axis, angle);
        return result;
    }

    /// <summary>`inner` and then `outer`, as for a shape's rotation within a body and that body's own. In C,
    /// keel_rotation_combine.</summary>
    public static Quat RotationCombine(Quat outer, Quat inner)
    {
        var result = Native.keel_rotation_combine(outer, inner);
        return result;
    }

    /// <summary>In C, keel_rotation_inverse.</summary>
    public static Quat RotationInverse(Quat rotation)
    {
        var result = Native.keel_rotation_inverse(rotation);
        return result;
    }

    /// <summary>With a body's rotation, this takes a vector from its axes to those of its space. So (0, 0, 1) gives
    /// its heading. In C, keel_rotation_apply.</summary>
    public static Vec3 RotationApply(Quat rotation, Vec3 vector)
    {
        var result = Native.keel_rotation_apply(rotation, vector);
        return result;
    }

    /// <summary>Whether they begin as a saved world does. The first 8 are enough. In C,
    /// keel_is_saved_world.</summary>
    public static bool IsSavedWorld(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_is_saved_world(bytesLow, (nuint)bytes.Length);
            return result != 0;
        }
    }

    /// <summary>The first material's own value; failing that, the first inherited one; failing that, 0. In C,
    /// keel_tire_rim_radius.</summary>
    public static float TireRimRadius(ReadOnlySpan<TireMaterial> materials)
    {
        fixed (TireMaterial* materialsLow = materials)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_tire_rim_radius(materialsLow, (nuint)materials.Length);
            return result;
        }
    }

    /// <summary>Moves a load factor towards clamp(1 + sensitivity (ratio - 1), 0, max) by 1 - exp(-dt / time) of
    /// the way, with the attack time if it rises and the release time if it falls. `error` may be null. In C,
    /// keel_tire_step_load_factor.</summary>
    public static void TireStepLoadFactor(float ratio, float dt, ref float factor, TireProfile? profile = null)
    {
        var profileLow = profile.HasValue ? profile.GetValueOrDefault() : default;
        var factorLow = factor;
        KeelError error;
        error.Status = Status.Ok;
        Require(Native.keel_tire_step_load_factor(profile.HasValue ? &profileLow : null, ratio, dt, &factorLow, &error), &error, "Library.TireStepLoadFactor");
        factor = factorLow;
    }
}

public sealed unsafe partial class World : Owner
{
    internal World(KeelWorld* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_world_destroy((KeelWorld*)address);
    private protected override KeelError* LastError => Native.keel_world_error(Pointer);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelWorld* Pointer => (KeelWorld*)Address;

    /// <summary>`def` may be null for the defaults. On failure returns null and fills `error`, which may be null.
    /// In C, keel_world_create.</summary>
    public World(WorldDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_world_create(def.HasValue ? &defLow : null, &error);
        Require(result != null, &error, "World.Create");
        Adopt(result);
    }

    /// <summary>Advances by 1 / rate seconds. After KEEL_OUT_OF_MEMORY nothing has moved, and calling again gives
    /// the result that the first call would have given. In C, keel_world_step.</summary>
    public void Step()
    {
        this.Check(Native.keel_world_step(Pointer));
    }

    /// <summary>The number of steps taken. In C, keel_world_step_count.</summary>
    public ulong StepCount
    {
        get
        {
            var result = Native.keel_world_step_count(Pointer);
            return result;
        }
    }

    /// <summary>Sets that count, and with it the phase of the waves, to agree with another process's. Nothing
    /// moves. In C, keel_world_set_step_count.</summary>
    public void SetStepCount(ulong count)
    {
        this.Check(Native.keel_world_set_step_count(Pointer, count));
    }

    /// <summary>The world's settings as they stand. In C, keel_world_get_def.</summary>
    public WorldDef GetDef()
    {
        WorldDef defLow;
        Require(Native.keel_world_get_def(Pointer, &defLow), null, "World.GetDef");
        return defLow;
    }

    /// <summary>In C, keel_world_set_gravity.</summary>
    public void SetGravity(Vec3 gravity)
    {
        this.Check(Native.keel_world_set_gravity(Pointer, gravity));
    }

    /// <summary>Forbidding sleep wakes every body. In C, keel_world_allow_sleep.</summary>
    public void AllowSleep(bool allowed)
    {
        this.Check(Native.keel_world_allow_sleep(Pointer, Lower(allowed)));
    }

    /// <summary>The bodies that were awake in the last step, and so may have moved within their space. Cargo that
    /// sleeps in a moving carrier is not among them. The array lasts until the next step, restore or trim; a body
    /// destroyed since is stale. In C, keel_world_moved_bodies.</summary>
    public Polled<Body> MovedBodies => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_moved_bodies(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>Writes the handles of up to `capacity` bodies, in a fixed order, and returns how many the world
    /// has. In C, keel_world_get_bodies.</summary>
    public int GetBodies(Span<Body> bodies)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = (KeelBody*)scratch.Reserve(bodies.Length, sizeof(KeelBody));
        ClearWideRegisters(out _);
        var result = Native.keel_world_get_bodies(Pointer, bodiesLow, (nuint)bodies.Length);
        int total = Lift(result);
        LiftAll(bodiesLow, bodies.Slice(0, Math.Min(total, bodies.Length)), this);
        return total;
    }

    /// <summary>Writes the handles of up to `capacity` bodies, in a fixed order, and returns how many the world
    /// has. This form makes an array of them all. In C, keel_world_get_bodies.</summary>
    public Body[] GetBodies()
    {
        var bodies = Array.Empty<Body>();
        bodies = new Body[GetBodies(bodies)];
        GetBodies(bodies);
        return bodies;
    }

    /// <summary>Makes room for so many more bodies and shapes, which is much quicker than growing as they come. In
    /// C, keel_world_reserve.</summary>
    public void Reserve(int bodies, int shapes)
    {
        this.Check(Native.keel_world_reserve(Pointer, Lower(bodies), Lower(shapes)));
    }

    /// <summary>Frees the trees and working memory that the next step can rebuild. No result changes. In C,
    /// keel_world_trim.</summary>
    public void Trim()
    {
        Native.keel_world_trim(Pointer);
    }

    /// <summary>Replaces the parts of `def` with a keel, a rudder and a propeller under the body's stern, sized for
    /// its present mass. At the default drags they make about 11 m/s. In C, keel_boat_def_motorize.</summary>
    public void MotorizeBoatDef(Body body, ref BoatDef def)
    {
        var defLow = def;
        Require(Native.keel_boat_def_motorize(Pointer, body.In(this), &defLow), null, "World.MotorizeBoatDef");
        def = defLow;
    }

    /// <summary>`def` may be null for the defaults. The body starts awake, with no shapes. In C,
    /// keel_body_create.</summary>
    public Body CreateBody(BodyDef? def = null)
    {
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this) : default;
        var result = Native.keel_body_create(Pointer, def.HasValue ? &defLow : null);
        this.Check(result.Value != 0);
        return new Body(this, result);
    }

    /// <summary>The nearest hit. In C, keel_world_cast_ray.</summary>
    public Hit? CastRay(Ray ray, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        KeelHit hitLow;
        Require(Native.keel_world_cast_ray(Pointer, ray, &defLow, &hitLow), &error, "World.CastRay");
        return hitLow.Body.Value == 0 ? null : Lift(hitLow, this);
    }

    /// <summary>The nearest hit. In C, keel_world_cast_shape.</summary>
    public Hit? CastShape(Cast cast, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        KeelHit hitLow;
        Require(Native.keel_world_cast_shape(Pointer, Lower(cast, this, scratch), &defLow, &hitLow), &error, "World.CastShape");
        return hitLow.Body.Value == 0 ? null : Lift(hitLow, this);
    }

    /// <summary>Whether there is a hit, which is quicker to learn than the nearest. In C,
    /// keel_world_test_ray.</summary>
    public bool TestRay(Ray ray, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        bool blockedLow;
        Require(Native.keel_world_test_ray(Pointer, ray, &defLow, &blockedLow), &error, "World.TestRay");
        return blockedLow;
    }

    /// <summary>These two find one hit for each shape. They write the first `capacity` by rising distance, and in
    /// `count` how many there are. A mesh or a height field overlaps only with its surface, from either side. In C,
    /// keel_world_pierce_ray.</summary>
    public int PierceRay(Ray ray, Span<Hit> hits, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        var hitsLow = (KeelHit*)scratch.Reserve(hits.Length, sizeof(KeelHit));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_world_pierce_ray(Pointer, ray, &defLow, hitsLow, (nuint)hits.Length, &countLow), &error, "World.PierceRay");
        int total = Lift(countLow);
        LiftAll(hitsLow, hits.Slice(0, Math.Min(total, hits.Length)), this);
        return total;
    }

    /// <summary>These two find one hit for each shape. They write the first `capacity` by rising distance, and in
    /// `count` how many there are. A mesh or a height field overlaps only with its surface, from either side. This
    /// form makes an array of them all. In C, keel_world_pierce_ray.</summary>
    public Hit[] PierceRay(Ray ray, QueryDef? def = null)
    {
        var hits = Array.Empty<Hit>();
        hits = new Hit[PierceRay(ray, hits, def)];
        PierceRay(ray, hits, def);
        return hits;
    }

    /// <summary>These two find one hit for each shape. They write the first `capacity` by rising distance, and in
    /// `count` how many there are. A mesh or a height field overlaps only with its surface, from either side. In C,
    /// keel_world_overlap_shape.</summary>
    public int OverlapShape(Probe probe, Span<Hit> hits, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        var hitsLow = (KeelHit*)scratch.Reserve(hits.Length, sizeof(KeelHit));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_world_overlap_shape(Pointer, Lower(probe, this, scratch), &defLow, hitsLow, (nuint)hits.Length, &countLow), &error, "World.OverlapShape");
        int total = Lift(countLow);
        LiftAll(hitsLow, hits.Slice(0, Math.Min(total, hits.Length)), this);
        return total;
    }

    /// <summary>These two find one hit for each shape. They write the first `capacity` by rising distance, and in
    /// `count` how many there are. A mesh or a height field overlaps only with its surface, from either side. This
    /// form makes an array of them all. In C, keel_world_overlap_shape.</summary>
    public Hit[] OverlapShape(Probe probe, QueryDef? def = null)
    {
        var hits = Array.Empty<Hit>();
        hits = new Hit[OverlapShape(probe, hits, def)];
        OverlapShape(probe, hits, def);
        return hits;
    }

    /// <summary>The nearest point of any surface within `range`, which may be infinite. From inside a convex shape
    /// it is a way out. In C, keel_world_closest_point.</summary>
    public Hit? ClosestPoint(Pos point, float range, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        KeelHit hitLow;
        Require(Native.keel_world_closest_point(Pointer, point, range, &defLow, &hitLow), &error, "World.ClosestPoint");
        return hitLow.Body.Value == 0 ? null : Lift(hitLow, this);
    }

    /// <summary>Batches give what `count` single calls would, and are refused whole. A large one is shared among
    /// the world's threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread
    /// alone, and never waits. In C, keel_world_cast_rays.</summary>
    public void CastRays(ReadOnlySpan<Ray> rays, Span<Hit> hits, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("hits", hits.Length, rays.Length);
        var hitsLow = (KeelHit*)scratch.Reserve(rays.Length, sizeof(KeelHit));
        fixed (Ray* raysLow = rays)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_world_cast_rays(Pointer, raysLow, (nuint)rays.Length, &defLow, hitsLow), &error, "World.CastRays");
            LiftAll(hitsLow, hits.Slice(0, rays.Length), this);
        }
    }

    /// <summary>Batches give what `count` single calls would, and are refused whole. A large one is shared among
    /// the world's threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread
    /// alone, and never waits. In C, keel_world_cast_shapes.</summary>
    public void CastShapes(ReadOnlySpan<Cast> casts, Span<Hit> hits, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var castsLow = LowerAll(casts, this, scratch);
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("hits", hits.Length, casts.Length);
        var hitsLow = (KeelHit*)scratch.Reserve(casts.Length, sizeof(KeelHit));
        ClearWideRegisters(out _);
        Require(Native.keel_world_cast_shapes(Pointer, castsLow, (nuint)casts.Length, &defLow, hitsLow), &error, "World.CastShapes");
        LiftAll(hitsLow, hits.Slice(0, casts.Length), this);
    }

    /// <summary>Batches give what `count` single calls would, and are refused whole. A large one is shared among
    /// the world's threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread
    /// alone, and never waits. In C, keel_world_test_rays.</summary>
    public void TestRays(ReadOnlySpan<Ray> rays, Span<bool> blocked, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("blocked", blocked.Length, rays.Length);
        fixed (Ray* raysLow = rays)
        fixed (bool* blockedLow = blocked)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_world_test_rays(Pointer, raysLow, (nuint)rays.Length, &defLow, blockedLow), &error, "World.TestRays");
        }
    }

    /// <summary>Batches give what `count` single calls would, and are refused whole. A large one is shared among
    /// the world's threads, or its KeelTasks, unless another batch has them: then it runs on the calling thread
    /// alone, and never waits. In C, keel_world_closest_points.</summary>
    public void ClosestPoints(ReadOnlySpan<Pos> points, float range, Span<Hit> hits, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("hits", hits.Length, points.Length);
        var hitsLow = (KeelHit*)scratch.Reserve(points.Length, sizeof(KeelHit));
        fixed (Pos* pointsLow = points)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_world_closest_points(Pointer, pointsLow, (nuint)points.Length, range, &defLow, hitsLow), &error, "World.ClosestPoints");
            LiftAll(hitsLow, hits.Slice(0, points.Length), this);
        }
    }

    /// <summary>Query i has `capacity` hits from hits[i * capacity], and counts[i]. In C,
    /// keel_world_pierce_rays.</summary>
    public void PierceRays(ReadOnlySpan<Ray> rays, Span<Hit> hits, int capacity, Span<int> counts, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("hits", hits.Length, (long)rays.Length * capacity);
        var hitsLow = (KeelHit*)scratch.Reserve((long)rays.Length * capacity, sizeof(KeelHit));
        RequireRoom("counts", counts.Length, rays.Length);
        var countsLow = (nuint*)scratch.Reserve(rays.Length, sizeof(nuint));
        fixed (Ray* raysLow = rays)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_world_pierce_rays(Pointer, raysLow, (nuint)rays.Length, &defLow, hitsLow, Lower(capacity), countsLow), &error, "World.PierceRays");
            for (int i = 0; i < rays.Length; i++) LiftAll(hitsLow + i * capacity, hits.Slice(i * capacity, Math.Min(Lift(countsLow[i]), capacity)), this);
            LiftAll(countsLow, counts.Slice(0, rays.Length), this);
        }
    }

    /// <summary>Query i has `capacity` hits from hits[i * capacity], and counts[i]. In C,
    /// keel_world_overlap_shapes.</summary>
    public void OverlapShapes(ReadOnlySpan<Probe> probes, Span<Hit> hits, int capacity, Span<int> counts, QueryDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var probesLow = LowerAll(probes, this, scratch);
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : Native.keel_query_def();
        KeelError error;
        error.Status = Status.Ok;
        defLow.Error = &error;
        RequireRoom("hits", hits.Length, (long)probes.Length * capacity);
        var hitsLow = (KeelHit*)scratch.Reserve((long)probes.Length * capacity, sizeof(KeelHit));
        RequireRoom("counts", counts.Length, probes.Length);
        var countsLow = (nuint*)scratch.Reserve(probes.Length, sizeof(nuint));
        ClearWideRegisters(out _);
        Require(Native.keel_world_overlap_shapes(Pointer, probesLow, (nuint)probes.Length, &defLow, hitsLow, Lower(capacity), countsLow), &error, "World.OverlapShapes");
        for (int i = 0; i < probes.Length; i++) LiftAll(hitsLow + i * capacity, hits.Slice(i * capacity, Math.Min(Lift(countsLow[i]), capacity)), this);
        LiftAll(countsLow, counts.Slice(0, probes.Length), this);
    }

    /// <summary>Has the world remember where bodies were in so many steps, from now on; 0 ends that. It costs about
    /// 64 bytes a step for each body that moves, and changes no result. A restore, or setting the step count,
    /// begins it again. A query of the past sees the bodies that were active then and still are, with the shapes
    /// that they have now. In C, keel_world_keep_history.</summary>
    public void KeepHistory(uint steps)
    {
        this.Check(Native.keel_world_keep_history(Pointer, steps));
    }

    /// <summary>The most that `steps_ago` may be at present. In C, keel_world_history_length.</summary>
    public uint HistoryLength()
    {
        var result = Native.keel_world_history_length(Pointer);
        return result;
    }

    /// <summary>The zone is the union of one or more volumes, which are in its axes. `def` may be null for the
    /// defaults. Every change to a zone wakes the sleepers whose gravity it changes, at the next step. In C,
    /// keel_zone_create.</summary>
    public Zone CreateZone(ReadOnlySpan<Probe> volumes, ZoneDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this) : default;
        var volumesLow = LowerAll(volumes, this, scratch);
        ClearWideRegisters(out _);
        var result = Native.keel_zone_create(Pointer, def.HasValue ? &defLow : null, volumesLow, (nuint)volumes.Length);
        this.Check(result.Value != 0);
        return new Zone(this, result);
    }

    /// <summary>Writes the handles of up to `capacity` zones, and returns how many there are. In C,
    /// keel_world_get_zones.</summary>
    public int GetZones(Span<Zone> zones)
    {
        using Scratch scratch = Scratch.Open();
        var zonesLow = (KeelZone*)scratch.Reserve(zones.Length, sizeof(KeelZone));
        ClearWideRegisters(out _);
        var result = Native.keel_world_get_zones(Pointer, zonesLow, (nuint)zones.Length);
        int total = Lift(result);
        LiftAll(zonesLow, zones.Slice(0, Math.Min(total, zones.Length)), this);
        return total;
    }

    /// <summary>Writes the handles of up to `capacity` zones, and returns how many there are. This form makes an
    /// array of them all. In C, keel_world_get_zones.</summary>
    public Zone[] GetZones()
    {
        var zones = Array.Empty<Zone>();
        zones = new Zone[GetZones(zones)];
        GetZones(zones);
        return zones;
    }

    /// <summary>The gravity at a point of a space as things stand, in that space's axes. It looks at every zone. In
    /// C, keel_world_get_gravity_at.</summary>
    public Vec3 GetGravityAt(Frame frame, Pos point)
    {
        Vec3 gravityLow;
        Require(Native.keel_world_get_gravity_at(Pointer, frame.In(this), point, &gravityLow), null, "World.GetGravityAt");
        return gravityLow;
    }

    /// <summary>Each is about the body's centre of mass, so it holds however the body turns. It holds the shapes,
    /// the wheels, and the frame with all that was in it in the last step. If any handle is bad, nothing is
    /// written. In C, keel_bodies_get_bounds.</summary>
    public void GetBounds(ReadOnlySpan<Body> bodies, Span<Ball> balls)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireRoom("balls", balls.Length, bodies.Length);
        fixed (Ball* ballsLow = balls)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_bodies_get_bounds(Pointer, bodiesLow, (nuint)bodies.Length, ballsLow), null, "World.GetBounds");
        }
    }

    /// <summary>A copy of all that can affect a later step, and of the user data. Returns null on failure. It uses
    /// the world's allocator, and may outlive the world. In C, keel_snapshot_create.</summary>
    public Snapshot CreateSnapshot()
    {
        var result = Native.keel_snapshot_create(Pointer);
        this.Check(result != null);
        return new Snapshot(result);
    }

    /// <summary>Overwrites a snapshot with the world as it stands. It copies little more than what has been awake
    /// since it was taken, and allocates only if the world has outgrown it. In C, keel_snapshot_update.</summary>
    public void UpdateSnapshot(Snapshot snapshot)
    {
        this.Check(Native.keel_snapshot_update(Pointer, (KeelSnapshot*)PointerOf(snapshot)));
    }

    /// <summary>Makes the world what it was, with its rate, gravity and sleep setting. What was destroyed since is
    /// back under its old handle, what was created since is gone, and the same calls will give the same handles and
    /// hashes again. The snapshot may be of another world, with other lanes and threads. In C,
    /// keel_world_restore.</summary>
    public void Restore(Snapshot snapshot)
    {
        this.Check(Native.keel_world_restore(Pointer, (KeelSnapshot*)PointerOf(snapshot)));
    }

    /// <summary>A hash of the whole state but the user data. After the same calls it is the same on every machine.
    /// In C, keel_world_hash.</summary>
    public ulong Hash()
    {
        var result = Native.keel_world_hash(Pointer);
        return result;
    }

    /// <summary>Causes come before their effects, as far as that can be told: what exists and its settings, then
    /// motion, then forces in contacts and joints, and last Keel's own bookkeeping. Among those, the lowest row is
    /// first. User data is left out. It compares row with row, so it is for worlds that have had the same calls. In
    /// C, keel_world_diff.</summary>
    public Difference Diff(World other)
    {
        KeelDifference differenceLow;
        Require(Native.keel_world_diff(Pointer, (KeelWorld*)PointerOf(other), &differenceLow), null, "World.Diff");
        return Lift(differenceLow, this);
    }

    /// <summary>Causes come before their effects, as far as that can be told: what exists and its settings, then
    /// motion, then forces in contacts and joints, and last Keel's own bookkeeping. Among those, the lowest row is
    /// first. User data is left out. It compares row with row, so it is for worlds that have had the same calls. In
    /// C, keel_world_diff_snapshot.</summary>
    public Difference DiffSnapshot(Snapshot snapshot)
    {
        KeelDifference differenceLow;
        Require(Native.keel_world_diff_snapshot(Pointer, (KeelSnapshot*)PointerOf(snapshot), &differenceLow), null, "World.DiffSnapshot");
        return Lift(differenceLow, this);
    }

    /// <summary>Writes up to `capacity` lines, in a fixed order, and in `count` how many there are. `def` may be
    /// null for the defaults. It allocates nothing. In C, keel_world_draw.</summary>
    public int Draw(Span<Line> lines, DrawDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        nuint countLow;
        fixed (Line* linesLow = lines)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_world_draw(Pointer, def.HasValue ? &defLow : null, linesLow, (nuint)lines.Length, &countLow), null, "World.Draw");
            int total = Lift(countLow);
            return total;
        }
    }

    /// <summary>Writes up to `capacity` lines, in a fixed order, and in `count` how many there are. `def` may be
    /// null for the defaults. It allocates nothing. This form makes an array of them all. In C,
    /// keel_world_draw.</summary>
    public Line[] Draw(DrawDef? def = null)
    {
        var lines = Array.Empty<Line>();
        lines = new Line[Draw(lines, def)];
        Draw(lines, def);
        return lines;
    }

    /// <summary>In C, keel_world_touch_events.</summary>
    public Polled<TouchEvent> TouchEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_touch_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>In C, keel_world_hit_events.</summary>
    public Polled<HitEvent> HitEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_hit_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>In C, keel_world_sensor_events.</summary>
    public Polled<SensorEvent> SensorEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_sensor_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>In C, keel_world_sleep_events.</summary>
    public Polled<SleepEvent> SleepEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_sleep_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>`def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a
    /// difference to, at the next step. A fluid ends with its frame. In C, keel_fluid_create.</summary>
    public Fluid CreateFluid(FluidDef? def = null)
    {
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this) : default;
        var result = Native.keel_fluid_create(Pointer, def.HasValue ? &defLow : null);
        this.Check(result.Value != 0);
        return new Fluid(this, result);
    }

    /// <summary>Writes the handles of up to `capacity` fluids, and returns how many there are. In C,
    /// keel_world_get_fluids.</summary>
    public int GetFluids(Span<Fluid> fluids)
    {
        using Scratch scratch = Scratch.Open();
        var fluidsLow = (KeelFluid*)scratch.Reserve(fluids.Length, sizeof(KeelFluid));
        ClearWideRegisters(out _);
        var result = Native.keel_world_get_fluids(Pointer, fluidsLow, (nuint)fluids.Length);
        int total = Lift(result);
        LiftAll(fluidsLow, fluids.Slice(0, Math.Min(total, fluids.Length)), this);
        return total;
    }

    /// <summary>Writes the handles of up to `capacity` fluids, and returns how many there are. This form makes an
    /// array of them all. In C, keel_world_get_fluids.</summary>
    public Fluid[] GetFluids()
    {
        var fluids = Array.Empty<Fluid>();
        fluids = new Fluid[GetFluids(fluids)];
        GetFluids(fluids);
        return fluids;
    }

    /// <summary>In C, keel_world_fluid_events.</summary>
    public Polled<FluidEvent> FluidEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_fluid_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>One force for each of many bodies. If any handle or value is bad, nothing is added. In C,
    /// keel_bodies_add_forces.</summary>
    public void AddForces(ReadOnlySpan<Body> bodies, ReadOnlySpan<Vec3> forces, ForceMode mode = ForceMode.Force)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireLength("forces", forces.Length, bodies.Length);
        fixed (Vec3* forcesLow = forces)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_bodies_add_forces(Pointer, bodiesLow, (nuint)bodies.Length, forcesLow, mode));
        }
    }

    /// <summary>Makes a body a carrier. The frame has the carrier's origin and axes, and its contents see the
    /// carrier's shapes as fixed ground. A body has at most one frame, and may itself be in another. `def` may be
    /// null for the defaults. In C, keel_frame_create.</summary>
    public Frame CreateFrame(Body carrier, FrameDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_frame_create(Pointer, carrier.In(this), def.HasValue ? &defLow : null);
        this.Check(result.Value != 0);
        return new Frame(this, result);
    }

    /// <summary>In a fixed order. The array lasts until the next step, restore or trim. In C,
    /// keel_world_cross_events.</summary>
    public Polled<CrossEvent> CrossEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_cross_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A
    /// vector, such as a force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
    /// keel_frame_convert_point.</summary>
    public void ConvertPoint(Frame from, Frame to, ref Pos point)
    {
        var pointLow = point;
        Require(Native.keel_frame_convert_point(Pointer, from.In(this), to.In(this), &pointLow), null, "World.ConvertPoint");
        point = pointLow;
    }

    /// <summary>Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A
    /// vector, such as a force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
    /// keel_frame_convert_vector.</summary>
    public void ConvertVector(Frame from, Frame to, ref Vec3 vector)
    {
        var vectorLow = vector;
        Require(Native.keel_frame_convert_vector(Pointer, from.In(this), to.In(this), &vectorLow), null, "World.ConvertVector");
        vector = vectorLow;
    }

    /// <summary>Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A
    /// vector, such as a force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
    /// keel_frame_convert_pose.</summary>
    public void ConvertPose(Frame from, Frame to, ref Pose pose)
    {
        var poseLow = pose;
        Require(Native.keel_frame_convert_pose(Pointer, from.In(this), to.In(this), &poseLow), null, "World.ConvertPose");
        pose = poseLow;
    }

    /// <summary>Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A
    /// vector, such as a force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
    /// keel_frame_convert_velocity.</summary>
    public void ConvertVelocity(Frame from, Frame to, Pos point, ref Pos velocity)
    {
        var velocityLow = velocity;
        Require(Native.keel_frame_convert_velocity(Pointer, from.In(this), to.In(this), point, &velocityLow), null, "World.ConvertVelocity");
        velocity = velocityLow;
    }

    /// <summary>Each of these takes a value in the space `from`, and replaces it with how it reads in `to`. A
    /// vector, such as a force, only turns. A velocity is that of something at `point`, which is in `from`. In C,
    /// keel_frame_convert_angular_velocity.</summary>
    public void ConvertAngularVelocity(Frame from, Frame to, ref Vec3 angularVelocity)
    {
        var angularVelocityLow = angularVelocity;
        Require(Native.keel_frame_convert_angular_velocity(Pointer, from.In(this), to.In(this), &angularVelocityLow), null, "World.ConvertAngularVelocity");
        angularVelocity = angularVelocityLow;
    }

    /// <summary>Puts both mounts at `anchor` with their X axes along `axis`, given in a's space (or b's, without an
    /// a) as the bodies stand now. So every measure starts at zero. In C, keel_joint_def_place.</summary>
    public void PlaceJointDef(ref JointDef def, Pos anchor, Vec3 axis)
    {
        var defLow = Lower(def, this);
        this.Check(Native.keel_joint_def_place(Pointer, &defLow, anchor, axis));
        def = Lift(defLow, this);
    }

    /// <summary>Puts each mount at an anchor of its own in that space, and both bounds of KEEL_DISTANCE at the
    /// length between them. In C, keel_joint_def_span.</summary>
    public void SpanJointDef(ref JointDef def, Pos anchorA, Pos anchorB)
    {
        var defLow = Lower(def, this);
        this.Check(Native.keel_joint_def_span(Pointer, &defLow, anchorA, anchorB));
        def = Lift(defLow, this);
    }

    /// <summary>Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with
    /// either. In C, keel_joint_create.</summary>
    public Joint CreateJoint(JointDef def)
    {
        var defLow = Lower(def, this);
        var result = Native.keel_joint_create(Pointer, &defLow);
        this.Check(result.Value != 0);
        return new Joint(this, result);
    }

    /// <summary>Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. In C,
    /// keel_world_get_joints.</summary>
    public int GetJoints(Span<Joint> joints)
    {
        using Scratch scratch = Scratch.Open();
        var jointsLow = (KeelJoint*)scratch.Reserve(joints.Length, sizeof(KeelJoint));
        ClearWideRegisters(out _);
        var result = Native.keel_world_get_joints(Pointer, jointsLow, (nuint)joints.Length);
        int total = Lift(result);
        LiftAll(jointsLow, joints.Slice(0, Math.Min(total, joints.Length)), this);
        return total;
    }

    /// <summary>Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. This
    /// form makes an array of them all. In C, keel_world_get_joints.</summary>
    public Joint[] GetJoints()
    {
        var joints = Array.Empty<Joint>();
        joints = new Joint[GetJoints(joints)];
        GetJoints(joints);
        return joints;
    }

    /// <summary>In a fixed order. The array lasts until the next step, restore or trim. In C,
    /// keel_world_break_events.</summary>
    public Polled<BreakEvent> BreakEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_break_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>The same for many bodies. If any handle or value is bad, nothing is read or written. In C,
    /// keel_bodies_get_states.</summary>
    public void GetStates(ReadOnlySpan<Body> bodies, Span<BodyState> states)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireRoom("states", states.Length, bodies.Length);
        fixed (BodyState* statesLow = states)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_bodies_get_states(Pointer, bodiesLow, (nuint)bodies.Length, statesLow), null, "World.GetStates");
        }
    }

    /// <summary>The same for many bodies. If any handle or value is bad, nothing is read or written. In C,
    /// keel_bodies_get_world_states.</summary>
    public void GetWorldStates(ReadOnlySpan<Body> bodies, Span<BodyState> states)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireRoom("states", states.Length, bodies.Length);
        fixed (BodyState* statesLow = states)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_bodies_get_world_states(Pointer, bodiesLow, (nuint)bodies.Length, statesLow), null, "World.GetWorldStates");
        }
    }

    /// <summary>For drawing: each body's origin in the root space, `share` of the way from before the last step, at
    /// 0, to after it, at 1. Contents stay on their carrier all the way, and through a crossing. A body that was
    /// teleported is already there. One that prediction has corrected gets there smoothly. In C,
    /// keel_bodies_get_world_poses.</summary>
    public void GetWorldPoses(ReadOnlySpan<Body> bodies, float share, Span<Pose> poses)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireRoom("poses", poses.Length, bodies.Length);
        fixed (Pose* posesLow = poses)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_bodies_get_world_poses(Pointer, bodiesLow, (nuint)bodies.Length, share, posesLow), null, "World.GetWorldPoses");
        }
    }

    /// <summary>Teleports each body and sets its velocities. In C, keel_bodies_set_states.</summary>
    public void SetStates(ReadOnlySpan<Body> bodies, ReadOnlySpan<BodyState> states)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        RequireLength("states", states.Length, bodies.Length);
        fixed (BodyState* statesLow = states)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_bodies_set_states(Pointer, bodiesLow, (nuint)bodies.Length, statesLow));
        }
    }

    /// <summary>The body with an id, or null. It takes constant time, once the first call has made an index. In C,
    /// keel_world_find_body.</summary>
    public Body FindBody(ulong id)
    {
        var result = Native.keel_world_find_body(Pointer, id);
        return new Body(this, result);
    }

    /// <summary>New bodies take the ids from `first` to `last` in turn, so processes with ranges of their own never
    /// clash. An id that is in use is passed over, and creation fails once none is left. The range is from 1 to
    /// UINT64_MAX until it is set. In C, keel_world_set_id_range.</summary>
    public void SetIdRange(ulong first, ulong last)
    {
        this.Check(Native.keel_world_set_id_range(Pointer, first, last));
    }

    /// <summary>In the next step each copy travels to its place, pushing and carrying what it meets. It ends the
    /// step exactly there, with the velocities given, and keeps those until it is placed again. One that is to be
    /// asleep then costs nothing. A copy that is new, static or inactive, or is over KEEL_LONGEST_GLIDE from where
    /// its velocities lead, jumps instead. A predicted body stays as it is, and goes to its last place when it is
    /// no longer predicted. If any entry is bad, as for an authority, nothing is placed. Of two carriers that are
    /// to enter each other's frames, the second stays where it is. In C, keel_world_place_copies.</summary>
    public void PlaceCopies(ReadOnlySpan<CopyPlace> places)
    {
        using Scratch scratch = Scratch.Open();
        var placesLow = LowerAll(places, this, scratch);
        ClearWideRegisters(out _);
        this.Check(Native.keel_world_place_copies(Pointer, placesLow, (nuint)places.Length));
    }

    /// <summary>In a fixed order. The array lasts until the next step, restore or trim. In C,
    /// keel_world_role_events.</summary>
    public Polled<RoleEvent> RoleEvents => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_role_events(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>The bytes belong to the world, and last until its next pack or trim. Returns null on failure. It
    /// changes no hash, and allocates only when a parcel outgrows those before it. In C, keel_world_pack.</summary>
    public ReadOnlySpan<byte> Pack(PackDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : default;
        nuint sizeLow;
        var result = Native.keel_world_pack(Pointer, def.HasValue ? &defLow : null, &sizeLow);
        this.Check(result != null);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>All or nothing. A body whose id the world has is updated in place and keeps its handle and user
    /// data. It loses what the parcel no longer has, but for a joint to a moving body that this world has authority
    /// over. A joint, contact, seat or movement parent whose other body is neither in the parcel nor in the world
    /// is left out. A joint travels with both its bodies, so it comes with the second; a seat or parent comes with
    /// its rider alone. KEEL_BAD_DATA  the bytes are no parcel of this release, or describe what cannot be
    /// KEEL_STALE     the world has one of the bodies at a later epoch KEEL_MISSING   the world lacks the frame
    /// that a body is in, or an asset that came only by digest In C, keel_world_unpack.</summary>
    public void Unpack(ReadOnlySpan<byte> bytes, UnpackDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), this, scratch) : default;
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_world_unpack(Pointer, bytesLow, (nuint)bytes.Length, def.HasValue ? &defLow : null));
        }
    }

    /// <summary>The asset with that digest which one of the world's shapes uses, or null. It takes no reference. In
    /// C, keel_world_find_asset.</summary>
    public Asset? FindAsset(ulong digest)
    {
        var result = Native.keel_world_find_asset(Pointer, digest);
        return Keel.Asset.Borrow(result);
    }

    /// <summary>Revisions tell a sender what to describe again. Call keel_world_revise once a tick: it looks only
    /// at bodies that calls have named since the last time, and returns the world's revision, which rises if any
    /// description has really changed. Motion, forces, sleep, controls, roles and crossings are no such change. A
    /// new body is one. Returns 0 if memory ran out, and the next call then makes up for it. In C,
    /// keel_world_revise.</summary>
    public ulong Revise()
    {
        var result = Native.keel_world_revise(Pointer);
        return result;
    }

    /// <summary>Writes up to `capacity` of the bodies whose descriptions changed after revision `since`, and
    /// returns how many did. The null handle stands for the world's own part. Bodies that have not changed cost it
    /// little. In C, keel_world_get_revised.</summary>
    public int GetRevised(ulong since, Span<Body> bodies)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = (KeelBody*)scratch.Reserve(bodies.Length, sizeof(KeelBody));
        ClearWideRegisters(out _);
        var result = Native.keel_world_get_revised(Pointer, since, bodiesLow, (nuint)bodies.Length);
        int total = Lift(result);
        LiftAll(bodiesLow, bodies.Slice(0, Math.Min(total, bodies.Length)), this);
        return total;
    }

    /// <summary>Writes up to `capacity` of the bodies whose descriptions changed after revision `since`, and
    /// returns how many did. The null handle stands for the world's own part. Bodies that have not changed cost it
    /// little. This form makes an array of them all. In C, keel_world_get_revised.</summary>
    public Body[] GetRevised(ulong since)
    {
        var bodies = Array.Empty<Body>();
        bodies = new Body[GetRevised(since, bodies)];
        GetRevised(since, bodies);
        return bodies;
    }

    /// <summary>On the server, between steps: the exact state of the bodies that one client controls and of the
    /// carriers around them, and then of as many of their companions as fit in `budget` bytes. Companions are what
    /// they touch, hang from or will soon be near. With no bodies it tells the client to predict nothing. The bytes
    /// belong to the world, and last until the next such call. Returns null on failure. In C,
    /// keel_world_pack_prediction.</summary>
    public ReadOnlySpan<byte> PackPrediction(ReadOnlySpan<Body> bodies, int budget)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = LowerAll(bodies, this, scratch);
        nuint sizeLow;
        ClearWideRegisters(out _);
        var result = Native.keel_world_pack_prediction(Pointer, bodiesLow, (nuint)bodies.Length, Lower(budget), &sizeLow);
        this.Check(result != null);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>On the client: takes such bytes, in any order and with any lost, and keeps the newest for
    /// keel_world_replay. Any bytes are safe. A state that is no newer than the last, or is over KEEL_MAX_REPLAY
    /// from now, is KEEL_STALE. In C, keel_world_confirm.</summary>
    public void Confirm(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_world_confirm(Pointer, bytesLow, (nuint)bytes.Length));
        }
    }

    /// <summary>Keeps the input of the present tick, for replays to hand back. A tick that has none repeats the one
    /// before. In C, keel_world_keep_input.</summary>
    public void KeepInput(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_world_keep_input(Pointer, bytesLow, (nuint)bytes.Length));
        }
    }

    /// <summary>If the server's newest state is not what was predicted, it puts the predicted bodies back in that
    /// state and gives each tick since. The next call takes that step, for those bodies alone and with no events.
    /// Meanwhile read, query, push and steer as usual, but create and destroy nothing; steps, snapshots, restores
    /// and saves are refused. A replay that runs out of memory ends early, with the cause in keel_world_error, and
    /// the next state repairs it. In C, keel_world_replay.</summary>
    public Replay? Replay()
    {
        Replay tickLow;
        var result = Native.keel_world_replay(Pointer, &tickLow);
        return result == 0 ? null : tickLow;
    }

    /// <summary>In C, keel_world_set_prediction.</summary>
    public void SetPrediction(PredictionDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        this.Check(Native.keel_world_set_prediction(Pointer, def.HasValue ? &defLow : null));
    }

    /// <summary>In C, keel_world_get_prediction.</summary>
    public Prediction GetPrediction()
    {
        Prediction predictionLow;
        Require(Native.keel_world_get_prediction(Pointer, &predictionLow), null, "World.GetPrediction");
        return predictionLow;
    }

    /// <summary>Of the last loop of keel_world_replay; none if that replayed nothing. The array lasts until the
    /// next. In C, keel_world_corrections.</summary>
    public Polled<Correction> Corrections => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_world_corrections(((World)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>In C, keel_world_get_profile.</summary>
    public Profile GetProfile()
    {
        Profile profileLow;
        Require(Native.keel_world_get_profile(Pointer, &profileLow), null, "World.GetProfile");
        return profileLow;
    }

    /// <summary>A world has at most one end, which must be destroyed before it. `def` may be null for the defaults.
    /// In C, keel_server_create.</summary>
    public Server CreateServer(ServerDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_server_create(Pointer, def.HasValue ? &defLow : null);
        this.Check(result != null);
        return new Server(result, this);
    }

    /// <summary>The world must have no bodies. It takes on the server's rate and gravity. `def` may be null for the
    /// defaults. In C, keel_client_create.</summary>
    public Client CreateClient(ClientDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_client_create(Pointer, def.HasValue ? &defLow : null);
        this.Check(result != null);
        return new Client(result, this);
    }

    /// <summary>Holds the last `depth` + 1 records, so that a game that records after every step can go back
    /// `depth` steps. Its first record is of the world as it stands. Returns null on failure. Destroy it before its
    /// world. In C, keel_rollback_create.</summary>
    public Rollback CreateRollback(uint depth)
    {
        var result = Native.keel_rollback_create(Pointer, depth);
        this.Check(result != null);
        return new Rollback(result, this);
    }

    /// <summary>All that a snapshot holds, the assets, and the world's note. The bytes belong to the world, and
    /// last until its next save, pack or trim. Returns null on failure, as for a world that would take 4 GB. In C,
    /// keel_world_save.</summary>
    public ReadOnlySpan<byte> Save()
    {
        nuint sizeLow;
        var result = Native.keel_world_save(Pointer, &sizeLow);
        this.Check(result != null);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>As keel_world_restore, and it replaces the note: the world keeps only its lanes, threads and
    /// allocator. Handles are those of the world that was saved, and in the same release so are all later hashes.
    /// On failure nothing changes. KEEL_BAD_DATA     the bytes are not a saved world, are damaged, or describe what
    /// cannot be KEEL_UNSUPPORTED  they are of a later version In C, keel_world_load.</summary>
    public void Load(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_world_load(Pointer, bytesLow, (nuint)bytes.Length));
        }
    }

    /// <summary>The game's own bytes, which are saved and loaded with the world, and are no part of its hash or of
    /// a snapshot. Setting copies them. Those that are read last until the next set or load. In C,
    /// keel_world_set_note.</summary>
    public void SetNote(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_world_set_note(Pointer, bytesLow, (nuint)bytes.Length));
        }
    }

    /// <summary>The game's own bytes, which are saved and loaded with the world, and are no part of its hash or of
    /// a snapshot. Setting copies them. Those that are read last until the next set or load. In C,
    /// keel_world_note.</summary>
    public ReadOnlySpan<byte> Note()
    {
        nuint sizeLow;
        var result = Native.keel_world_note(Pointer, &sizeLow);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>Writes a temporary file beside `path`, has it reach the disk, and renames it. So whenever it fails
    /// or the machine stops, `path` is either what it was or the whole new world. A link is followed, and a pipe or
    /// device is just written. In C, keel_world_save_file.</summary>
    public void SaveFile(string path)
    {
        using Scratch scratch = Scratch.Open();
        KeelError error;
        error.Status = Status.Ok;
        Require(Native.keel_world_save_file(Pointer, scratch.Text(path), &error), &error, "World.SaveFile");
    }

    /// <summary>As keel_world_load. In C, keel_world_load_file.</summary>
    public void LoadFile(string path)
    {
        using Scratch scratch = Scratch.Open();
        KeelError error;
        error.Status = Status.Ok;
        Require(Native.keel_world_load_file(Pointer, scratch.Text(path), &error), &error, "World.LoadFile");
    }

    /// <summary>Creates the scene's bodies, shapes, frames and joints, and leaves the world's settings as they are.
    /// It also refuses a force or torque that is too strong for its body. On failure it destroys what it had
    /// created, and returns null. `placement` may be null for the default, which is what keel_instance_create uses.
    /// In C, keel_instance_place.</summary>
    public Instance PlaceInstance(Scene scene, Placement? placement = null)
    {
        var placementLow = placement.HasValue ? Lower(placement.GetValueOrDefault(), this) : default;
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_instance_place(Pointer, (KeelScene*)PointerOf(scene), placement.HasValue ? &placementLow : null, &error);
        Require(result != null, &error, "World.PlaceInstance");
        return new Instance(result, this, scene);
    }

    /// <summary>Creates the scene's bodies, shapes, frames and joints, and leaves the world's settings as they are.
    /// It also refuses a force or torque that is too strong for its body. On failure it destroys what it had
    /// created, and returns null. `placement` may be null for the default, which is what keel_instance_create uses.
    /// In C, keel_instance_create.</summary>
    public Instance CreateInstance(Scene scene)
    {
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_instance_create(Pointer, (KeelScene*)PointerOf(scene), &error);
        Require(result != null, &error, "World.CreateInstance");
        return new Instance(result, this, scene);
    }

    /// <summary>For saving an instance with its world, as in the world's note. The first writes up to `capacity` of
    /// the handles of its parts, and returns how many it has. The second makes it again from those, once the world
    /// is loaded, and creates nothing there. In C, keel_instance_resume.</summary>
    public Instance ResumeInstance(Scene scene, ReadOnlySpan<ulong> handles, Placement? placement = null)
    {
        var placementLow = placement.HasValue ? Lower(placement.GetValueOrDefault(), this) : default;
        KeelError error;
        error.Status = Status.Ok;
        fixed (ulong* handlesLow = handles)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_instance_resume(Pointer, (KeelScene*)PointerOf(scene), placement.HasValue ? &placementLow : null, handlesLow, (nuint)handles.Length, &error);
            Require(result != null, &error, "World.ResumeInstance");
            return new Instance(result, this, scene);
        }
    }
}

public sealed unsafe partial class Asset : Resource
{
    internal Asset(KeelAsset* address, params Resource[] needs) => Adopt(address, needs);
    ~Asset() => Abandon();

    internal static Asset? Borrow(KeelAsset* address)
    {
        if (address == null) return null;
        Native.keel_asset_retain((KeelAsset*)address);
        return new Asset(address);
    }

    private protected override void Free(void* address) => Native.keel_asset_release((KeelAsset*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelAsset* Pointer => (KeelAsset*)Address;

    /// <summary>The smallest convex solid that holds the points. Duplicate and inner points are fine. A flat cloud
    /// gives a thin plate; one along a line is refused. A null allocator stands for the C library's. In C,
    /// keel_hull_create.</summary>
    public static Asset CreateHull(ReadOnlySpan<Vec3> points)
    {
        KeelError error;
        error.Status = Status.Ok;
        fixed (Vec3* pointsLow = points)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_hull_create(pointsLow, (nuint)points.Length, null, &error);
            Require(result != null, &error, "Asset.CreateHull");
            return new Asset(result);
        }
    }

    /// <summary>In C, keel_mesh_create.</summary>
    public static Asset CreateMesh(MeshDef def)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = Lower(def, null, scratch);
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_mesh_create(&defLow, null, &error);
        Require(result != null, &error, "Asset.CreateMesh");
        return new Asset(result);
    }

    /// <summary>In C, keel_height_field_create.</summary>
    public static Asset CreateHeightField(HeightFieldDef def)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = Lower(def, null, scratch);
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_height_field_create(&defLow, null, &error);
        Require(result != null, &error, "Asset.CreateHeightField");
        return new Asset(result);
    }

    /// <summary>One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit. In
    /// C, keel_asset_unpack.</summary>
    public static Asset Unpack(ReadOnlySpan<byte> bytes)
    {
        KeelError error;
        error.Status = Status.Ok;
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_asset_unpack(bytesLow, (nuint)bytes.Length, null, &error);
            Require(result != null, &error, "Asset.Unpack");
            return new Asset(result);
        }
    }

    /// <summary>In C, keel_asset_get_info.</summary>
    public AssetInfo GetInfo()
    {
        using Scratch scratch = Scratch.Open();
        AssetInfo infoLow;
        Require(Native.keel_asset_get_info((KeelAsset*)scratch.Hold(this), &infoLow), null, "Asset.GetInfo");
        return infoLow;
    }

    /// <summary>Writes up to `capacity` of a hull's vertices, and returns how many it has; 0 if the asset is not a
    /// hull. In C, keel_hull_get_vertices.</summary>
    public int GetHullVertices(Span<Vec3> vertices)
    {
        using Scratch scratch = Scratch.Open();
        fixed (Vec3* verticesLow = vertices)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_hull_get_vertices((KeelAsset*)scratch.Hold(this), verticesLow, (nuint)vertices.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>Writes up to `capacity` of a hull's vertices, and returns how many it has; 0 if the asset is not a
    /// hull. This form makes an array of them all. In C, keel_hull_get_vertices.</summary>
    public Vec3[] GetHullVertices()
    {
        var vertices = Array.Empty<Vec3>();
        vertices = new Vec3[GetHullVertices(vertices)];
        GetHullVertices(vertices);
        return vertices;
    }

    /// <summary>For drawing any asset: three corners for each triangle of its surface, counter-clockwise from
    /// outside. Writes the whole triangles that fit in `capacity` corners, and returns how many corners there are.
    /// In C, keel_asset_get_triangles.</summary>
    public int GetTriangles(Span<Vec3> corners)
    {
        using Scratch scratch = Scratch.Open();
        fixed (Vec3* cornersLow = corners)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_asset_get_triangles((KeelAsset*)scratch.Hold(this), cornersLow, (nuint)corners.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>For drawing any asset: three corners for each triangle of its surface, counter-clockwise from
    /// outside. Writes the whole triangles that fit in `capacity` corners, and returns how many corners there are.
    /// This form makes an array of them all. In C, keel_asset_get_triangles.</summary>
    public Vec3[] GetTriangles()
    {
        var corners = Array.Empty<Vec3>();
        corners = new Vec3[GetTriangles(corners)];
        GetTriangles(corners);
        return corners;
    }

    /// <summary>Names an asset by its contents, alike on every machine. It is no defence against forgery. In C,
    /// keel_asset_digest.</summary>
    public ulong Digest()
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_asset_digest((KeelAsset*)scratch.Hold(this));
        return result;
    }

    /// <summary>One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit. In
    /// C, keel_asset_pack.</summary>
    public int Pack(Span<byte> bytes)
    {
        using Scratch scratch = Scratch.Open();
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_asset_pack((KeelAsset*)scratch.Hold(this), bytesLow, (nuint)bytes.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>One asset by itself. Returns the size, or 0 if memory ran out, and writes the bytes if they fit.
    /// This form makes an array of them all. In C, keel_asset_pack.</summary>
    public byte[] Pack()
    {
        var bytes = Array.Empty<byte>();
        bytes = new byte[Pack(bytes)];
        Pack(bytes);
        return bytes;
    }
}

public sealed unsafe partial class Snapshot : Resource
{
    internal Snapshot(KeelSnapshot* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_snapshot_destroy((KeelSnapshot*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelSnapshot* Pointer => (KeelSnapshot*)Address;
}

public sealed unsafe partial class Server : Owner
{
    internal Server(KeelServer* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_server_destroy((KeelServer*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelServer* Pointer => (KeelServer*)Address;

    /// <summary>Starts sending the world to a new client. `def` may be null for the defaults. In C,
    /// keel_server_add_peer.</summary>
    public Peer AddPeer(PeerDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_server_add_peer(Pointer, def.HasValue ? &defLow : null);
        this.Check(result.Value != 0);
        return new Peer(this, result);
    }

    /// <summary>Starts sending the world to a new client. `def` may be null for the defaults. In C,
    /// keel_server_set_peer_def.</summary>
    public void SetPeerDef(Peer peer, PeerDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        this.Check(Native.keel_server_set_peer_def(Pointer, peer.In(this), def.HasValue ? &defLow : null));
    }

    /// <summary>Forgets it at once, and takes its bodies back. Call it once the peer's phase is past
    /// KEEL_PHASE_LEAVING. In C, keel_server_remove_peer.</summary>
    public void RemovePeer(Peer peer)
    {
        this.Check(Native.keel_server_remove_peer(Pointer, peer.In(this)));
    }

    /// <summary>Sends the world as it is at the next update, and then a goodbye. Keep updating, with or without
    /// steps, until the peer's phase is past KEEL_PHASE_LEAVING. In C, keel_server_say_goodbye.</summary>
    public void SayGoodbye(Peer peer)
    {
        this.Check(Native.keel_server_say_goodbye(Pointer, peer.In(this)));
    }

    /// <summary>Returns whether the packet was taken. One that is damaged, repeated or stale changes nothing. In C,
    /// keel_server_receive.</summary>
    public bool Receive(Peer peer, ReadOnlySpan<byte> packet)
    {
        fixed (byte* packetLow = packet)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_server_receive(Pointer, peer.In(this), packetLow, (nuint)packet.Length);
            return result != 0;
        }
    }

    /// <summary>Takes note of the world as it is. Call it after each step, and about as often while the world is
    /// not stepping. In C, keel_server_update.</summary>
    public void Update(double now)
    {
        this.Check(Native.keel_server_update(Pointer, now));
    }

    /// <summary>The next packet for a peer, or null if there is no more until the next update. It lasts until the
    /// next send. In C, keel_server_send.</summary>
    public ReadOnlySpan<byte> Send(Peer peer)
    {
        nuint sizeLow;
        var result = Native.keel_server_send(Pointer, peer.In(this), &sizeLow);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>In C, keel_server_get_traffic.</summary>
    public Traffic GetTraffic(Peer peer)
    {
        Traffic trafficLow;
        Require(Native.keel_server_get_traffic(Pointer, peer.In(this), &trafficLow), null, "Server.GetTraffic");
        return trafficLow;
    }

    /// <summary>Gives a body a name, or any UTF-8 text, that clients get with it. In C,
    /// keel_server_set_label.</summary>
    public void SetLabel(Body body, string label)
    {
        using Scratch scratch = Scratch.Open();
        this.Check(Native.keel_server_set_label(Pointer, body.In(this), scratch.Text(label)));
    }

    /// <summary>In C, keel_server_set_priority.</summary>
    public void SetPriority(Body body, Priority priority)
    {
        this.Check(Native.keel_server_set_priority(Pointer, body.In(this), priority));
    }

    /// <summary>Limits what a peer sees, whatever its client asks for. Null leaves it to the client again. In C,
    /// keel_server_set_viewpoint.</summary>
    public void SetViewpoint(Peer peer, Viewpoint? viewpoint)
    {
        var viewpointLow = viewpoint.HasValue ? Lower(viewpoint.GetValueOrDefault(), this) : default;
        this.Check(Native.keel_server_set_viewpoint(Pointer, peer.In(this), viewpoint.HasValue ? &viewpointLow : null));
    }

    /// <summary>Gives a body to a peer to control, or with a null peer takes it back. A body has at most one. In C,
    /// keel_server_set_controller.</summary>
    public void SetController(Body body, Peer peer)
    {
        this.Check(Native.keel_server_set_controller(Pointer, body.In(this), peer.In(this)));
    }

    /// <summary>Gives a body to a peer to control, or with a null peer takes it back. A body has at most one. In C,
    /// keel_server_get_controller.</summary>
    public Peer GetController(Body body)
    {
        KeelPeer peerLow;
        Require(Native.keel_server_get_controller(Pointer, body.In(this), &peerLow), null, "Server.GetController");
        return new Peer(this, peerLow);
    }

    /// <summary>The input of the body's controller for the world's next step. It is empty and missing if the body
    /// has none, so a client moves only what it was given. In C, keel_server_get_input.</summary>
    public Input GetInput(Body body)
    {
        Input inputLow;
        Require(Native.keel_server_get_input(Pointer, body.In(this), &inputLow), null, "Server.GetInput");
        return inputLow;
    }
}

public sealed unsafe partial class Client : Resource
{
    internal Client(KeelClient* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_client_destroy((KeelClient*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelClient* Pointer => (KeelClient*)Address;

    /// <summary>As keel_server_receive and keel_server_send. Keep sending for a moment after the end, so that the
    /// server hears of it. In C, keel_client_receive.</summary>
    public bool Receive(ReadOnlySpan<byte> packet, double now)
    {
        fixed (byte* packetLow = packet)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_client_receive(Pointer, packetLow, (nuint)packet.Length, now);
            return result != 0;
        }
    }

    /// <summary>As keel_server_receive and keel_server_send. Keep sending for a moment after the end, so that the
    /// server hears of it. In C, keel_client_send.</summary>
    public ReadOnlySpan<byte> Send()
    {
        nuint sizeLow;
        var result = Native.keel_client_send(Pointer, &sizeLow);
        return Lend(result, sizeLow).Span;
    }

    /// <summary>Moves the client's clocks on, which may make ticks due, and clears its events. In C,
    /// keel_client_update.</summary>
    public void Update(double now)
    {
        Parent!.Check(Native.keel_client_update(Pointer, now));
    }

    /// <summary>Whether a tick is due, and if so which. None is until the server has been heard. In C,
    /// keel_client_next_tick.</summary>
    public ulong? NextTick()
    {
        ulong tickLow;
        var result = Native.keel_client_next_tick(Pointer, &tickLow);
        return result == 0 ? null : tickLow;
    }

    /// <summary>The input for the tick that is due. Without this call it is empty. In C,
    /// keel_client_set_input.</summary>
    public void SetInput(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            Parent!.Check(Native.keel_client_set_input(Pointer, bytesLow, (nuint)bytes.Length));
        }
    }

    /// <summary>Takes the tick that is due, in place of keel_world_step: makes, changes and removes copies, and
    /// moves them. In C, keel_client_step.</summary>
    public void Step()
    {
        Parent!.Check(Native.keel_client_step(Pointer));
    }

    /// <summary>In C, keel_client_get_time.</summary>
    public ClientTime GetTime()
    {
        ClientTime timeLow;
        Require(Native.keel_client_get_time(Pointer, &timeLow), null, "Client.GetTime");
        return timeLow;
    }

    /// <summary>In C, keel_client_get_traffic.</summary>
    public Traffic GetTraffic()
    {
        Traffic trafficLow;
        Require(Native.keel_client_get_traffic(Pointer, &trafficLow), null, "Client.GetTraffic");
        return trafficLow;
    }

    /// <summary>Of the ticks taken since the last update, in order. The array lasts until the next update or step.
    /// In C, keel_client_events.</summary>
    public Polled<CopyEvent> Events => new(this, static (source, start, values) =>
    {
        nuint count;
        var items = Native.keel_client_events(((Client)source).Pointer, &count);
        LiftAll(items + start, Within(values, start, count), source.Home);
        return Lift(count);
    });

    /// <summary>Empty if the body has none. The text lasts until the next step. In C,
    /// keel_client_get_label.</summary>
    public string? GetLabel(Body body)
    {
        var result = Native.keel_client_get_label(Pointer, body.In(Parent!));
        return Lift(result);
    }

    /// <summary>Writes up to `capacity` of the bodies that this client controls, and returns how many there are. In
    /// C, keel_client_get_controlled.</summary>
    public int GetControlled(Span<Body> bodies)
    {
        using Scratch scratch = Scratch.Open();
        var bodiesLow = (KeelBody*)scratch.Reserve(bodies.Length, sizeof(KeelBody));
        ClearWideRegisters(out _);
        var result = Native.keel_client_get_controlled(Pointer, bodiesLow, (nuint)bodies.Length);
        int total = Lift(result);
        LiftAll(bodiesLow, bodies.Slice(0, Math.Min(total, bodies.Length)), Parent!);
        return total;
    }

    /// <summary>Writes up to `capacity` of the bodies that this client controls, and returns how many there are.
    /// This form makes an array of them all. In C, keel_client_get_controlled.</summary>
    public Body[] GetControlled()
    {
        var bodies = Array.Empty<Body>();
        bodies = new Body[GetControlled(bodies)];
        GetControlled(bodies);
        return bodies;
    }

    /// <summary>Asks to see only so much, or with null the whole world. In C, keel_client_set_viewpoint.</summary>
    public void SetViewpoint(Viewpoint? viewpoint)
    {
        var viewpointLow = viewpoint.HasValue ? Lower(viewpoint.GetValueOrDefault(), Parent!) : default;
        Parent!.Check(Native.keel_client_set_viewpoint(Pointer, viewpoint.HasValue ? &viewpointLow : null));
    }

    /// <summary>Tells the server that this client is leaving. Keep updating and sending until the phase is
    /// KEEL_PHASE_ENDED. In C, keel_client_say_goodbye.</summary>
    public void SayGoodbye()
    {
        Native.keel_client_say_goodbye(Pointer);
    }
}

public sealed unsafe partial class Rollback : Resource
{
    internal Rollback(KeelRollback* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_rollback_destroy((KeelRollback*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelRollback* Pointer => (KeelRollback*)Address;

    /// <summary>Records the world under its step count, in place of any records of that step and later ones, or
    /// else of the oldest. In C, keel_rollback_record.</summary>
    public void Record()
    {
        Parent!.Check(Native.keel_rollback_record(Pointer));
    }

    /// <summary>Restores the world to its record of a step, as keel_world_restore does. The records stay. In C,
    /// keel_rollback_rewind.</summary>
    public void Rewind(ulong step)
    {
        Parent!.Check(Native.keel_rollback_rewind(Pointer, step));
    }

    /// <summary>The step count of the oldest record. In C, keel_rollback_oldest.</summary>
    public ulong Oldest()
    {
        var result = Native.keel_rollback_oldest(Pointer);
        return result;
    }

    /// <summary>What keel_world_hash gave at a recorded step, for peers to compare once its inputs are final. In C,
    /// keel_rollback_get_hash.</summary>
    public ulong GetHash(ulong step)
    {
        ulong hashLow;
        Require(Native.keel_rollback_get_hash(Pointer, step, &hashLow), null, "Rollback.GetHash");
        return hashLow;
    }
}

public sealed unsafe partial class TireSystem : Owner
{
    internal TireSystem(KeelTireSystem* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Check(Native.keel_tire_system_destroy((KeelTireSystem*)address));
    private protected override KeelError* LastError => Native.keel_tire_system_error(Pointer);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelTireSystem* Pointer => (KeelTireSystem*)Address;

    /// <summary>A null budget stands for the default, and a null allocator for the C library's. On failure returns
    /// null and fills `error`, which may be null. In C, keel_tire_system_create.</summary>
    public TireSystem(TireBudget? budget = null)
    {
        var budgetLow = budget.HasValue ? budget.GetValueOrDefault() : default;
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_tire_system_create(budget.HasValue ? &budgetLow : null, null, &error);
        Require(result != null, &error, "TireSystem.Create");
        Adopt(result);
    }

    /// <summary>The new budget holds at once. The wheels that looked smallest give up rays, and if need be lose
    /// their deformers with no fade. In C, keel_tire_system_set_budget.</summary>
    public void SetBudget(TireBudget? budget)
    {
        var budgetLow = budget.HasValue ? budget.GetValueOrDefault() : default;
        this.Check(Native.keel_tire_system_set_budget(Pointer, budget.HasValue ? &budgetLow : null));
    }

    /// <summary>The new budget holds at once. The wheels that looked smallest give up rays, and if need be lose
    /// their deformers with no fade. In C, keel_tire_system_get_budget.</summary>
    public TireBudget GetBudget()
    {
        TireBudget budgetLow;
        Require(Native.keel_tire_system_get_budget(Pointer, &budgetLow), null, "TireSystem.GetBudget");
        return budgetLow;
    }

    /// <summary>This call and the next pass over a wheel whose host gives a bad answer, finish their work, and then
    /// report it. In C, keel_tire_system_rank.</summary>
    public void Rank(ReadOnlySpan<TireViewer> viewers)
    {
        fixed (TireViewer* viewersLow = viewers)
        {
            ClearWideRegisters(out _);
            this.Check(Native.keel_tire_system_rank(Pointer, viewersLow, (nuint)viewers.Length));
        }
    }

    /// <summary>Updates the load, the offset and the dent of each wheel that has a deformer, and visits no other.
    /// Call it once the host has placed its wheels. It allocates nothing. In C, keel_tire_system_tick.</summary>
    public void Tick(float dt)
    {
        this.Check(Native.keel_tire_system_tick(Pointer, dt));
    }

    /// <summary>In C, keel_tire_system_get_usage.</summary>
    public TireUsage GetUsage()
    {
        TireUsage usageLow;
        Require(Native.keel_tire_system_get_usage(Pointer, &usageLow), null, "TireSystem.GetUsage");
        return usageLow;
    }

    /// <summary>The registry, through which a host answers for owners that know nothing of it. The null host
    /// removes the entry. In C, keel_tire_system_register_host.</summary>
    public void RegisterHost(ulong owner, TireHost host)
    {
        this.Check(Native.keel_tire_system_register_host(Pointer, owner, host.In(this)));
    }

    /// <summary>In C, keel_tires_create.</summary>
    public Tires CreateTires(TiresDef def)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = Lower(def, this, scratch);
        var result = Native.keel_tires_create(Pointer, &defLow);
        this.Check(result.Value != 0);
        return new Tires(this, result);
    }

    /// <summary>For a renderer: each of the system's deformers, from index 0, and then null. Removing one changes
    /// the order. In C, keel_tire_system_get_deformer.</summary>
    public TireDeformer? GetDeformer(int index)
    {
        var result = Native.keel_tire_system_get_deformer(Pointer, Lower(index));
        return result == null ? null : Lift(*result, this);
    }
}

/// <summary>A checked description of bodies, joints and actions. It never changes, so worlds and threads may
/// share it.</summary>
public sealed unsafe partial class Scene : Resource
{
    internal Scene(KeelScene* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_scene_destroy((KeelScene*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelScene* Pointer => (KeelScene*)Address;

    /// <summary>Each reads a scene, glTF or GLB, builds its hulls and meshes, and returns null on failure.
    /// `options` may be null for the defaults. In C, keel_scene_load_with.</summary>
    public static Scene Load(string path, SceneOptions? options = null)
    {
        using Scratch scratch = Scratch.Open();
        var optionsLow = options.HasValue ? Lower(options.GetValueOrDefault(), null, scratch) : default;
        KeelError error;
        error.Status = Status.Ok;
        var result = Native.keel_scene_load_with(scratch.Text(path), options.HasValue ? &optionsLow : null, &error);
        Require(result != null, &error, "Scene.Load");
        return new Scene(result);
    }

    /// <summary>The same from memory, which need not end in a zero. They open no file: `source` only names it in
    /// messages. In C, keel_scene_parse_with.</summary>
    public static Scene Parse(ReadOnlySpan<byte> bytes, string source, SceneOptions? options = null)
    {
        using Scratch scratch = Scratch.Open();
        var optionsLow = options.HasValue ? Lower(options.GetValueOrDefault(), null, scratch) : default;
        KeelError error;
        error.Status = Status.Ok;
        fixed (byte* bytesLow = bytes)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_scene_parse_with(bytesLow, (nuint)bytes.Length, scratch.Text(source), options.HasValue ? &optionsLow : null, &error);
            Require(result != null, &error, "Scene.Parse");
            return new Scene(result);
        }
    }

    /// <summary>What a glTF file asked for and did not get, in the form of an error's message. Null after the last.
    /// In C, keel_scene_warning.</summary>
    public string? Warning(int index)
    {
        var result = Native.keel_scene_warning(Pointer, Lower(index));
        return Lift(result);
    }

    /// <summary>A hash of what the file's JSON says, whatever its layout and the order of its keys. It is the same
    /// on every machine. In C, keel_scene_digest.</summary>
    public ulong Digest()
    {
        var result = Native.keel_scene_digest(Pointer);
        return result;
    }

    /// <summary>keel_world_def() with the scene's rate, gravity and sleep setting. In C,
    /// keel_scene_world_def.</summary>
    public WorldDef WorldDef()
    {
        var result = Native.keel_scene_world_def(Pointer);
        return result;
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_body_count.</summary>
    public int BodyCount
    {
        get
        {
            var result = Native.keel_scene_body_count(Pointer);
            return Lift(result);
        }
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_shape_count.</summary>
    public int ShapeCount
    {
        get
        {
            var result = Native.keel_scene_shape_count(Pointer);
            return Lift(result);
        }
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_joint_count.</summary>
    public int JointCount
    {
        get
        {
            var result = Native.keel_scene_joint_count(Pointer);
            return Lift(result);
        }
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_action_count.</summary>
    public int ActionCount
    {
        get
        {
            var result = Native.keel_scene_action_count(Pointer);
            return Lift(result);
        }
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_body_name.</summary>
    public string? BodyName(int index)
    {
        var result = Native.keel_scene_body_name(Pointer, Lower(index));
        return Lift(result);
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_shape_name.</summary>
    public string? ShapeName(int index)
    {
        var result = Native.keel_scene_shape_name(Pointer, Lower(index));
        return Lift(result);
    }

    /// <summary>Each kind of part is numbered from 0 in the order of the file. A name is null if the part has none,
    /// or if there is no such part. In C, keel_scene_joint_name.</summary>
    public string? JointName(int index)
    {
        var result = Native.keel_scene_joint_name(Pointer, Lower(index));
        return Lift(result);
    }
}

/// <summary>One copy of a scene in a world: the handles of its parts, and where its actions stand.</summary>
public sealed unsafe partial class Instance : Resource
{
    internal Instance(KeelInstance* address, params Resource[] needs) => Adopt(address, needs);
    private protected override void Free(void* address) => Native.keel_instance_destroy((KeelInstance*)address);

    /// <summary>For the functions of Keel.Low.</summary>
    public KeelInstance* Pointer => (KeelInstance*)Address;

    /// <summary>For saving an instance with its world, as in the world's note. The first writes up to `capacity` of
    /// the handles of its parts, and returns how many it has. The second makes it again from those, once the world
    /// is loaded, and creates nothing there. In C, keel_instance_get_handles.</summary>
    public int GetHandles(Span<ulong> handles)
    {
        fixed (ulong* handlesLow = handles)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_instance_get_handles(Pointer, handlesLow, (nuint)handles.Length);
            int total = Lift(result);
            return total;
        }
    }

    /// <summary>For saving an instance with its world, as in the world's note. The first writes up to `capacity` of
    /// the handles of its parts, and returns how many it has. The second makes it again from those, once the world
    /// is loaded, and creates nothing there. This form makes an array of them all. In C,
    /// keel_instance_get_handles.</summary>
    public ulong[] GetHandles()
    {
        var handles = Array.Empty<ulong>();
        handles = new ulong[GetHandles(handles)];
        GetHandles(handles);
        return handles;
    }

    /// <summary>Destroys those of its bodies that remain, with their shapes, frames and joints, and then the
    /// instance. If the world refuses, the instance stays and the call may be repeated. Does nothing to null. In C,
    /// keel_instance_remove.</summary>
    public void Remove()
    {
        Require(Native.keel_instance_remove(Pointer), null, "Instance.Remove");
        Forget();
    }

    /// <summary>For a world whose bodies come and go under new handles, as a worker's do. Call it first while they
    /// are all there, and again to turn to another world in which they have the same ids. From then on bodies,
    /// shapes and joints are looked up each time, which may allocate; zones and fluids are not. The instance must
    /// be in the root space. In C, keel_instance_share.</summary>
    public void Share(World world)
    {
        Require(Native.keel_instance_share(Pointer, (KeelWorld*)PointerOf(world)), null, "Instance.Share");
        MoveTo(world);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_body.</summary>
    public Body Body(int index)
    {
        var result = Native.keel_instance_body(Pointer, Lower(index));
        return new Body(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_shape.</summary>
    public Shape Shape(int index)
    {
        var result = Native.keel_instance_shape(Pointer, Lower(index));
        return new Shape(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_joint.</summary>
    public Joint Joint(int index)
    {
        var result = Native.keel_instance_joint(Pointer, Lower(index));
        return new Joint(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_zone.</summary>
    public Zone Zone(int index)
    {
        var result = Native.keel_instance_zone(Pointer, Lower(index));
        return new Zone(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_fluid.</summary>
    public Fluid Fluid(int index)
    {
        var result = Native.keel_instance_fluid(Pointer, Lower(index));
        return new Fluid(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_find.</summary>
    public Body Find(string name)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_instance_find(Pointer, scratch.Text(name));
        return new Body(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_find_shape.</summary>
    public Shape FindShape(string name)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_instance_find_shape(Pointer, scratch.Text(name));
        return new Shape(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_find_joint.</summary>
    public Joint FindJoint(string name)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_instance_find_joint(Pointer, scratch.Text(name));
        return new Joint(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_find_zone.</summary>
    public Zone FindZone(string name)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_instance_find_zone(Pointer, scratch.Text(name));
        return new Zone(Parent!, result);
    }

    /// <summary>By number and by name. Each gives the null handle if there is no such part. In C,
    /// keel_instance_find_fluid.</summary>
    public Fluid FindFluid(string name)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_instance_find_fluid(Pointer, scratch.Text(name));
        return new Fluid(Parent!, result);
    }

    /// <summary>It allocates nothing. For the step after the last one asked for, its cost follows the number of
    /// actions in that step. Any other step, as after a restore, costs one pass over all of them. In C,
    /// keel_instance_act.</summary>
    public void Act(ulong step)
    {
        KeelError error;
        error.Status = Status.Ok;
        Require(Native.keel_instance_act(Pointer, step, &error), &error, "Instance.Act");
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Body : IEquatable<Body>
{
    internal readonly World? Owner;
    internal readonly KeelBody Low;

    internal Body(Owner? owner, KeelBody low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Body(World owner, ulong value) : this(owner, new KeelBody { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Body");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelBody In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Body", "World");

    public bool Equals(Body other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Body handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Body {Value:x}";
    public static bool operator ==(Body a, Body b) => a.Equals(b);
    public static bool operator !=(Body a, Body b) => !a.Equals(b);

    /// <summary>The calls that treat it as a character.</summary>
    public Character Character => new(this);

    /// <summary>The calls that treat it as a vehicle.</summary>
    public Vehicle Vehicle => new(this);

    /// <summary>Makes the body a boat, changes the one that it is or, with null, ends that. It wakes the body. In
    /// C, keel_body_set_boat.</summary>
    public void SetBoat(BoatDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        World.Check(Native.keel_body_set_boat(World.Pointer, Low, def.HasValue ? &defLow : null));
    }

    /// <summary>Refused for a body that is not a boat. In C, keel_body_get_boat.</summary>
    public BoatDef GetBoat()
    {
        BoatDef defLow;
        Require(Native.keel_body_get_boat(World.Pointer, Low, &defLow), null, "Body.GetBoat");
        return defLow;
    }

    /// <summary>Destroys the body, its shapes and its frame (see keel_frame_destroy), and wakes what touched it. In
    /// C, keel_body_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_body_destroy(World.Pointer, Low));
    }

    /// <summary>In C, keel_body_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_body_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>The body's settings, pose and velocities as they stand. In C, keel_body_get_def.</summary>
    public BodyDef GetDef()
    {
        KeelBodyDef defLow;
        Require(Native.keel_body_get_def(World.Pointer, Low, &defLow), null, "Body.GetDef");
        return Lift(defLow, World);
    }

    /// <summary>A number that no other body of this world has had, counted from 1 in the order of creation. See
    /// also role.h. In C, keel_body_get_id.</summary>
    public ulong GetId()
    {
        ulong idLow;
        Require(Native.keel_body_get_id(World.Pointer, Low, &idLow), null, "Body.GetId");
        return idLow;
    }

    /// <summary>In C, keel_body_get_user_data.</summary>
    public ulong GetUserData()
    {
        ulong userDataLow;
        Require(Native.keel_body_get_user_data(World.Pointer, Low, &userDataLow), null, "Body.GetUserData");
        return userDataLow;
    }

    /// <summary>In C, keel_body_set_user_data.</summary>
    public void SetUserData(ulong userData)
    {
        World.Check(Native.keel_body_set_user_data(World.Pointer, Low, userData));
    }

    /// <summary>A body that stops being dynamic or active loses its pending forces. One that becomes static loses
    /// its velocities. In C, keel_body_set_type.</summary>
    public void SetType(BodyType type)
    {
        World.Check(Native.keel_body_set_type(World.Pointer, Low, type));
    }

    /// <summary>A body that stops being dynamic or active loses its pending forces. One that becomes static loses
    /// its velocities. In C, keel_body_set_active.</summary>
    public void SetActive(bool active)
    {
        World.Check(Native.keel_body_set_active(World.Pointer, Low, Lower(active)));
    }

    /// <summary>In C, keel_body_set_drag.</summary>
    public void SetDrag(float drag, float angularDrag)
    {
        World.Check(Native.keel_body_set_drag(World.Pointer, Low, drag, angularDrag));
    }

    /// <summary>In C, keel_body_set_use_gravity.</summary>
    public void SetUseGravity(bool useGravity)
    {
        World.Check(Native.keel_body_set_use_gravity(World.Pointer, Low, Lower(useGravity)));
    }

    /// <summary>In C, keel_body_set_gravity_factor.</summary>
    public void SetGravityFactor(float gravityFactor)
    {
        World.Check(Native.keel_body_set_gravity_factor(World.Pointer, Low, gravityFactor));
    }

    /// <summary>In C, keel_body_set_gyroscopic.</summary>
    public void SetGyroscopic(bool gyroscopic)
    {
        World.Check(Native.keel_body_set_gyroscopic(World.Pointer, Low, Lower(gyroscopic)));
    }

    /// <summary>Also removes the locked parts of the body's velocities. In C, keel_body_set_locks.</summary>
    public void SetLocks(Locks locks)
    {
        World.Check(Native.keel_body_set_locks(World.Pointer, Low, locks));
    }

    /// <summary>Wakes the body's island: the dynamic bodies that it touches, those that they touch, and so on. In
    /// C, keel_body_wake.</summary>
    public void Wake()
    {
        World.Check(Native.keel_body_wake(World.Pointer, Low));
    }

    /// <summary>Puts the body's island to sleep, which clears its velocities and pending forces. Refused if sleep
    /// is not allowed. In C, keel_body_sleep.</summary>
    public void Sleep()
    {
        World.Check(Native.keel_body_sleep(World.Pointer, Low));
    }

    /// <summary>`def` may be null for the defaults. Each call updates the body's mass, and wakes it. In C,
    /// keel_body_add_box.</summary>
    public Shape AddBox(Vec3 size, ShapeDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_body_add_box(World.Pointer, Low, size, def.HasValue ? &defLow : null);
        World.Check(result.Value != 0);
        return new Shape(World, result);
    }

    /// <summary>`def` may be null for the defaults. Each call updates the body's mass, and wakes it. In C,
    /// keel_body_add_sphere.</summary>
    public Shape AddSphere(float radius, ShapeDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_body_add_sphere(World.Pointer, Low, radius, def.HasValue ? &defLow : null);
        World.Check(result.Value != 0);
        return new Shape(World, result);
    }

    /// <summary>Along Y. The height includes the caps, so it is at least twice the radius. In C,
    /// keel_body_add_capsule.</summary>
    public Shape AddCapsule(float radius, float height, ShapeDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_body_add_capsule(World.Pointer, Low, radius, height, def.HasValue ? &defLow : null);
        World.Check(result.Value != 0);
        return new Shape(World, result);
    }

    /// <summary>Along Y, and truly round. In C, keel_body_add_cylinder.</summary>
    public Shape AddCylinder(float radius, float height, ShapeDef? def = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_body_add_cylinder(World.Pointer, Low, radius, height, def.HasValue ? &defLow : null);
        World.Check(result.Value != 0);
        return new Shape(World, result);
    }

    /// <summary>A hull, mesh or height field, stretched along its own axes by a positive scale. A closed mesh has
    /// the mass of the solid that it bounds; any other mesh, and a height field, that of a shell 1 cm thick. In C,
    /// keel_body_add_asset.</summary>
    public Shape AddAsset(Asset asset, Vec3 scale, ShapeDef? def = null)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var result = Native.keel_body_add_asset(World.Pointer, Low, (KeelAsset*)scratch.Hold(asset), scale, def.HasValue ? &defLow : null);
        World.Check(result.Value != 0);
        return new Shape(World, result);
    }

    /// <summary>Writes the handles of up to `capacity` of the body's shapes, oldest first, and in `count` how many
    /// it has. In C, keel_body_get_shapes.</summary>
    public int GetShapes(Span<Shape> shapes)
    {
        using Scratch scratch = Scratch.Open();
        var shapesLow = (KeelShape*)scratch.Reserve(shapes.Length, sizeof(KeelShape));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_body_get_shapes(World.Pointer, Low, shapesLow, (nuint)shapes.Length, &countLow), null, "Body.GetShapes");
        int total = Lift(countLow);
        LiftAll(shapesLow, shapes.Slice(0, Math.Min(total, shapes.Length)), World);
        return total;
    }

    /// <summary>Writes the handles of up to `capacity` of the body's shapes, oldest first, and in `count` how many
    /// it has. This form makes an array of them all. In C, keel_body_get_shapes.</summary>
    public Shape[] GetShapes()
    {
        var shapes = Array.Empty<Shape>();
        shapes = new Shape[GetShapes(shapes)];
        GetShapes(shapes);
        return shapes;
    }

    /// <summary>Where a body's origin was in a space, for `steps_ago` above 0. It is KEEL_MISSING if either was not
    /// there or active. In C, keel_body_get_past_pose.</summary>
    public Pose GetPastPose(double stepsAgo, Frame frame)
    {
        Pose poseLow;
        Require(Native.keel_body_get_past_pose(World.Pointer, Low, stepsAgo, frame.In(World), &poseLow), null, "Body.GetPastPose");
        return poseLow;
    }

    /// <summary>They hold until they are set again. A change wakes the body. In C,
    /// keel_body_set_controls.</summary>
    public void SetControls(Controls controls)
    {
        World.Check(Native.keel_body_set_controls(World.Pointer, Low, controls));
    }

    /// <summary>They hold until they are set again. A change wakes the body. In C,
    /// keel_body_get_controls.</summary>
    public Controls GetControls()
    {
        Controls controlsLow;
        Require(Native.keel_body_get_controls(World.Pointer, Low, &controlsLow), null, "Body.GetControls");
        return controlsLow;
    }

    /// <summary>These write up to `capacity` entries, and in `count` how many there are. They need no
    /// `report_contacts`. A carrier's contacts are those with what is outside its frame; what its contents touch is
    /// among theirs. In C, keel_body_get_contacts.</summary>
    public int GetContacts(Span<Contact> contacts)
    {
        using Scratch scratch = Scratch.Open();
        var contactsLow = (KeelContact*)scratch.Reserve(contacts.Length, sizeof(KeelContact));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_body_get_contacts(World.Pointer, Low, contactsLow, (nuint)contacts.Length, &countLow), null, "Body.GetContacts");
        int total = Lift(countLow);
        LiftAll(contactsLow, contacts.Slice(0, Math.Min(total, contacts.Length)), World);
        return total;
    }

    /// <summary>These write up to `capacity` entries, and in `count` how many there are. They need no
    /// `report_contacts`. A carrier's contacts are those with what is outside its frame; what its contents touch is
    /// among theirs. This form makes an array of them all. In C, keel_body_get_contacts.</summary>
    public Contact[] GetContacts()
    {
        var contacts = Array.Empty<Contact>();
        contacts = new Contact[GetContacts(contacts)];
        GetContacts(contacts);
        return contacts;
    }

    /// <summary>In C, keel_body_add_force.</summary>
    public void AddForce(Vec3 force, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_force(World.Pointer, Low, force, mode));
    }

    /// <summary>In C, keel_body_add_torque.</summary>
    public void AddTorque(Vec3 torque, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_torque(World.Pointer, Low, torque, mode));
    }

    /// <summary>The same, with the vector in body axes. In C, keel_body_add_relative_force.</summary>
    public void AddRelativeForce(Vec3 force, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_relative_force(World.Pointer, Low, force, mode));
    }

    /// <summary>The same, with the vector in body axes. In C, keel_body_add_relative_torque.</summary>
    public void AddRelativeTorque(Vec3 torque, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_relative_torque(World.Pointer, Low, torque, mode));
    }

    /// <summary>Also adds the torque (point - centre of mass) x force. For that, the two modes that ignore mass are
    /// multiplied by it. In C, keel_body_add_force_at.</summary>
    public void AddForceAt(Vec3 force, Pos point, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_force_at(World.Pointer, Low, force, point, mode));
    }

    /// <summary>Pushes at the point of the body's surface that is nearest the blast. If the blast is inside the
    /// body, it pushes at the centre of mass at full strength; if the body has no shapes, the centre of mass stands
    /// for its surface. A push that has no direction goes along +Y. In C, keel_body_add_explosion.</summary>
    public void AddExplosion(Explosion explosion, ForceMode mode = ForceMode.Force)
    {
        World.Check(Native.keel_body_add_explosion(World.Pointer, Low, explosion, mode));
    }

    /// <summary>The force and torque that, held for one step, would give all that is pending, impulses included.
    /// Either may be null. In C, keel_body_get_accumulated.</summary>
    public (Vec3 Force, Vec3 Torque) GetAccumulated()
    {
        Vec3 forceLow;
        Vec3 torqueLow;
        Require(Native.keel_body_get_accumulated(World.Pointer, Low, &forceLow, &torqueLow), null, "Body.GetAccumulated");
        return (forceLow, torqueLow);
    }

    /// <summary>The frame that the body is in, and the one that it carries. Each is null if there is none. In C,
    /// keel_body_get_frame.</summary>
    public Frame GetFrame()
    {
        KeelFrame frameLow;
        Require(Native.keel_body_get_frame(World.Pointer, Low, &frameLow), null, "Body.GetFrame");
        return new Frame(World, frameLow);
    }

    /// <summary>The frame that the body is in, and the one that it carries. Each is null if there is none. In C,
    /// keel_body_get_carried_frame.</summary>
    public Frame GetCarriedFrame()
    {
        KeelFrame frameLow;
        Require(Native.keel_body_get_carried_frame(World.Pointer, Low, &frameLow), null, "Body.GetCarriedFrame");
        return new Frame(World, frameLow);
    }

    /// <summary>Moves the body to another space. It keeps its handle, contacts and joints, and its pose, velocity
    /// and spin in the root space. Its frame inertia starts again from zero. A carrier cannot enter its own frame
    /// or one inside it. Unless `cross` is off, the next step moves the body to the frame that it is inside. In C,
    /// keel_body_set_frame.</summary>
    public void SetFrame(Frame frame)
    {
        World.Check(Native.keel_body_set_frame(World.Pointer, Low, frame.In(World)));
    }

    /// <summary>Whether the body enters and leaves frames by itself. A static body never does. In C,
    /// keel_body_set_cross.</summary>
    public void SetCross(bool cross)
    {
        World.Check(Native.keel_body_set_cross(World.Pointer, Low, Lower(cross)));
    }

    /// <summary>Gives the body settings of its own or, with null, has it follow its frame's again. In C,
    /// keel_body_set_frame_inertia.</summary>
    public void SetFrameInertia(FrameInertiaDef? inertia)
    {
        var inertiaLow = inertia.HasValue ? inertia.GetValueOrDefault() : default;
        World.Check(Native.keel_body_set_frame_inertia(World.Pointer, Low, inertia.HasValue ? &inertiaLow : null));
    }

    /// <summary>The settings in force: the body's own, else its frame's, else the defaults. In C,
    /// keel_body_get_frame_inertia.</summary>
    public FrameInertiaDef GetFrameInertia()
    {
        FrameInertiaDef inertiaLow;
        Require(Native.keel_body_get_frame_inertia(World.Pointer, Low, &inertiaLow), null, "Body.GetFrameInertia");
        return inertiaLow;
    }

    /// <summary>The acceleration that frame inertia applied in the last step that the body was awake for, in frame
    /// axes. It is zero outside a frame, for a body that is not dynamic or not active, and at a scale of 0. In a
    /// physical frame it is the whole inertial acceleration as the last step ended. In C,
    /// keel_body_get_applied_inertia.</summary>
    public Vec3 GetAppliedInertia()
    {
        Vec3 appliedLow;
        Require(Native.keel_body_get_applied_inertia(World.Pointer, Low, &appliedLow), null, "Body.GetAppliedInertia");
        return appliedLow;
    }

    /// <summary>`influencer` may be null for the defaults. A change wakes the body. In C,
    /// keel_body_set_influencer.</summary>
    public void SetInfluencer(Influencer? influencer)
    {
        var influencerLow = influencer.HasValue ? influencer.GetValueOrDefault() : default;
        World.Check(Native.keel_body_set_influencer(World.Pointer, Low, influencer.HasValue ? &influencerLow : null));
    }

    /// <summary>`influencer` may be null for the defaults. A change wakes the body. In C,
    /// keel_body_get_influencer.</summary>
    public Influencer GetInfluencer()
    {
        Influencer influencerLow;
        Require(Native.keel_body_get_influencer(World.Pointer, Low, &influencerLow), null, "Body.GetInfluencer");
        return influencerLow;
    }

    /// <summary>Volumes in body axes that displace fluid in place of the body's shapes, as the air within a hollow
    /// hull does. They have no mass and meet nothing. Besides the usual kinds, a probe here may be a KEEL_MESH with
    /// a closed mesh for its `hull`. With none, the shapes that are not sensors displace again. In C,
    /// keel_body_set_displacement.</summary>
    public void SetDisplacement(ReadOnlySpan<Probe> volumes)
    {
        using Scratch scratch = Scratch.Open();
        var volumesLow = LowerAll(volumes, World, scratch);
        ClearWideRegisters(out _);
        World.Check(Native.keel_body_set_displacement(World.Pointer, Low, volumesLow, (nuint)volumes.Length));
    }

    /// <summary>The sum in m^3 of all that displaces fluid, and the body's mass over that in kg/m^3, or 0. Either
    /// may be null. In C, keel_body_get_volume.</summary>
    public (float Volume, float Density) GetVolume()
    {
        float volumeLow;
        float densityLow;
        Require(Native.keel_body_get_volume(World.Pointer, Low, &volumeLow, &densityLow), null, "Body.GetVolume");
        return (volumeLow, densityLow);
    }

    /// <summary>Where in body axes lift acts as things stand, which is the centre of the fluid displaced. If the
    /// body is dry, that is its centre of mass. In C, keel_body_get_center_of_lift.</summary>
    public Vec3 GetCenterOfLift()
    {
        Vec3 centerLow;
        Require(Native.keel_body_get_center_of_lift(World.Pointer, Low, &centerLow), null, "Body.GetCenterOfLift");
        return centerLow;
    }

    /// <summary>These move the centre of mass, as keel_body_set_center_of_mass does, to the position of a shape of
    /// any body or to the origin of another body. If `continuously`, they do so again after each step, until that
    /// shape or body is destroyed or the centre is set in some other way. In C,
    /// keel_body_center_on_shape.</summary>
    public void CenterOnShape(Shape shape, bool continuously)
    {
        World.Check(Native.keel_body_center_on_shape(World.Pointer, Low, shape.In(World), Lower(continuously)));
    }

    /// <summary>These move the centre of mass, as keel_body_set_center_of_mass does, to the position of a shape of
    /// any body or to the origin of another body. If `continuously`, they do so again after each step, until that
    /// shape or body is destroyed or the centre is set in some other way. In C, keel_body_center_on_body.</summary>
    public void CenterOnBody(Body other, bool continuously)
    {
        World.Check(Native.keel_body_center_on_body(World.Pointer, Low, other.In(World), Lower(continuously)));
    }

    /// <summary>In C, keel_body_get_influence.</summary>
    public Influence GetInfluence()
    {
        KeelInfluence influenceLow;
        Require(Native.keel_body_get_influence(World.Pointer, Low, &influenceLow), null, "Body.GetInfluence");
        return Lift(influenceLow, World);
    }

    /// <summary>Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. In C,
    /// keel_body_get_joints.</summary>
    public int GetJoints(Span<Joint> joints)
    {
        using Scratch scratch = Scratch.Open();
        var jointsLow = (KeelJoint*)scratch.Reserve(joints.Length, sizeof(KeelJoint));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_body_get_joints(World.Pointer, Low, jointsLow, (nuint)joints.Length, &countLow), null, "Body.GetJoints");
        int total = Lift(countLow);
        LiftAll(jointsLow, joints.Slice(0, Math.Min(total, joints.Length)), World);
        return total;
    }

    /// <summary>Write the handles of up to `capacity` joints, in a fixed order, and tell how many there are. This
    /// form makes an array of them all. In C, keel_body_get_joints.</summary>
    public Joint[] GetJoints()
    {
        var joints = Array.Empty<Joint>();
        joints = new Joint[GetJoints(joints)];
        GetJoints(joints);
        return joints;
    }

    /// <summary>Stops two bodies from colliding with each other, or undoes that. They may be in any spaces. In C,
    /// keel_body_ignore.</summary>
    public void Ignore(Body other, bool ignore)
    {
        World.Check(Native.keel_body_ignore(World.Pointer, Low, other.In(World), Lower(ignore)));
    }

    /// <summary>In C, keel_body_get_mass.</summary>
    public Mass GetMass()
    {
        Mass massLow;
        Require(Native.keel_body_get_mass(World.Pointer, Low, &massLow), null, "Body.GetMass");
        return massLow;
    }

    /// <summary>Scales the shapes' inertia with it. In C, keel_body_set_mass.</summary>
    public void SetMass(float mass)
    {
        World.Check(Native.keel_body_set_mass(World.Pointer, Low, mass));
    }

    /// <summary>Changes neither the pose, nor the velocity of any point of the body, nor the inertia tensor. In C,
    /// keel_body_set_center_of_mass.</summary>
    public void SetCenterOfMass(Vec3 center)
    {
        World.Check(Native.keel_body_set_center_of_mass(World.Pointer, Low, center));
    }

    /// <summary>Each moment must be positive. In C, keel_body_set_inertia.</summary>
    public void SetInertia(Vec3 moments, Quat axes)
    {
        World.Check(Native.keel_body_set_inertia(World.Pointer, Low, moments, axes));
    }

    /// <summary>Takes the centre from the shapes again, and ends any following. A mass or an inertia that was set
    /// stays. In C, keel_body_reset_center_of_mass.</summary>
    public void ResetCenterOfMass()
    {
        World.Check(Native.keel_body_reset_center_of_mass(World.Pointer, Low));
    }

    /// <summary>Takes all three from the shapes again. In C, keel_body_reset_mass.</summary>
    public void ResetMass()
    {
        World.Check(Native.keel_body_reset_mass(World.Pointer, Low));
    }

    /// <summary>In the space that the body is in. In C, keel_body_get_state.</summary>
    public BodyState GetState()
    {
        BodyState stateLow;
        Require(Native.keel_body_get_state(World.Pointer, Low, &stateLow), null, "Body.GetState");
        return stateLow;
    }

    /// <summary>In the root space, with the motion of every carrier above the body added. In C,
    /// keel_body_get_world_state.</summary>
    public BodyState GetWorldState()
    {
        BodyState stateLow;
        Require(Native.keel_body_get_world_state(World.Pointer, Low, &stateLow), null, "Body.GetWorldState");
        return stateLow;
    }

    /// <summary>The velocity of the body's material at `point`, both in the body's space. In C,
    /// keel_body_get_point_velocity.</summary>
    public Pos GetPointVelocity(Pos point)
    {
        Pos velocityLow;
        Require(Native.keel_body_get_point_velocity(World.Pointer, Low, point, &velocityLow), null, "Body.GetPointVelocity");
        return velocityLow;
    }

    /// <summary>These act at once, and wake the body if they change anything. A static body refuses any velocity
    /// but zero. A carrier's contents feel the change as an acceleration. In C, keel_body_set_velocity.</summary>
    public void SetVelocity(Pos velocity)
    {
        World.Check(Native.keel_body_set_velocity(World.Pointer, Low, velocity));
    }

    /// <summary>These act at once, and wake the body if they change anything. A static body refuses any velocity
    /// but zero. A carrier's contents feel the change as an acceleration. In C,
    /// keel_body_set_angular_velocity.</summary>
    public void SetAngularVelocity(Vec3 angularVelocity)
    {
        World.Check(Native.keel_body_set_angular_velocity(World.Pointer, Low, angularVelocity));
    }

    /// <summary>Puts the body's origin at a pose in its space, and keeps its velocities. Wakes it and what it
    /// touched. A carrier's contents keep their state in its frame, and feel nothing. In C,
    /// keel_body_teleport.</summary>
    public void Teleport(Pos position, Quat rotation)
    {
        World.Check(Native.keel_body_teleport(World.Pointer, Low, position, rotation));
    }

    /// <summary>Gives an active kinematic body the velocities that take it to a pose in the next step, so that it
    /// carries what rests on it. It stops there, unless it is given another target or a velocity before the step
    /// after. In C, keel_body_move_to.</summary>
    public void MoveTo(Pos position, Quat rotation)
    {
        World.Check(Native.keel_body_move_to(World.Pointer, Low, position, rotation));
    }

    /// <summary>In C, keel_body_get_identity.</summary>
    public Identity GetIdentity()
    {
        Identity identityLow;
        Require(Native.keel_body_get_identity(World.Pointer, Low, &identityLow), null, "Body.GetIdentity");
        return identityLow;
    }

    /// <summary>Makes a body the counterpart of another process's. Refused if `id` is 0 or another body's. In C,
    /// keel_body_set_id.</summary>
    public void SetId(ulong id)
    {
        World.Check(Native.keel_body_set_id(World.Pointer, Low, id));
    }

    /// <summary>Makes a body the counterpart of another process's. Refused if `id` is 0 or another body's. In C,
    /// keel_body_set_tag.</summary>
    public void SetTag(ulong tag)
    {
        World.Check(Native.keel_body_set_tag(World.Pointer, Low, tag));
    }

    /// <summary>Gives a role to a body and to all that is in its frame, however deep. Each keeps its pose,
    /// velocities and sleep. An epoch below the body's is refused as KEEL_STALE, and so is taking authority without
    /// a higher one. Contents take the epoch too, unless theirs is higher; so hand a carrier over with
    /// keel_body_next_epoch. In C, keel_body_set_role.</summary>
    public void SetRole(Role role, uint epoch)
    {
        World.Check(Native.keel_body_set_role(World.Pointer, Low, role, epoch));
    }

    /// <summary>One more than the highest epoch of the body and of all that is in its frame. In C,
    /// keel_body_next_epoch.</summary>
    public uint NextEpoch()
    {
        uint epochLow;
        Require(Native.keel_body_next_epoch(World.Pointer, Low, &epochLow), null, "Body.NextEpoch");
        return epochLow;
    }

    /// <summary>Marks a body as a movement parent, or changes its settings. Null takes the mark away, and its
    /// riders leave it. In C, keel_body_set_movement_parent.</summary>
    public void SetMovementParent(MovementParentDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        World.Check(Native.keel_body_set_movement_parent(World.Pointer, Low, def.HasValue ? &defLow : null));
    }

    /// <summary>Attaches a body that is not static to a movement parent, and brings it to rest on it. From then on
    /// it is moved by every change of the parent's pose, teleports included, on top of what forces and contacts do
    /// to it. It leaves when `parent` is null or another, or is destroyed. A body cannot ride itself, nor one of
    /// its own riders, nor one that is already a rider KEEL_MAX_RIDE_DEPTH deep. In C, keel_body_ride.</summary>
    public void Ride(Body parent)
    {
        World.Check(Native.keel_body_ride(World.Pointer, Low, parent.In(World)));
    }

    /// <summary>In C, keel_body_get_riding.</summary>
    public Riding GetRiding()
    {
        KeelRiding ridingLow;
        Require(Native.keel_body_get_riding(World.Pointer, Low, &ridingLow), null, "Body.GetRiding");
        return Lift(ridingLow, World);
    }
}

public readonly unsafe struct Character
{
    internal Character(Body handle) => Body = handle;

    public Body Body { get; }
    private bool IsOrphan => Body.IsOrphan;

    /// <summary>Makes a body a character, and returns its new capsule. This locks the body's rotation, and gives it
    /// 80 kg unless it has been given a mass. Either definition may be null for the defaults. The pose and friction
    /// in `shape` are not used. In C, keel_character_create.</summary>
    public Shape Create(CharacterDef? def = null, ShapeDef? shape = null)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        var shapeLow = shape.HasValue ? shape.GetValueOrDefault() : default;
        var result = Native.keel_character_create(Body.World.Pointer, Body.Low, def.HasValue ? &defLow : null, shape.HasValue ? &shapeLow : null);
        Body.World.Check(result.Value != 0);
        return new Shape(Body.World, result);
    }

    /// <summary>The body stays with its capsule, and is free to fall over. Destroying the capsule also ends the
    /// character. In C, keel_character_destroy.</summary>
    public void Destroy()
    {
        Body.World.Check(Native.keel_character_destroy(Body.World.Pointer, Body.Low));
    }

    /// <summary>The body stays with its capsule, and is free to fall over. Destroying the capsule also ends the
    /// character. In C, keel_character_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_character_exists(Body.World.Pointer, Body.Low);
            return result != 0;
        }
    }

    /// <summary>A new size applies at once, whether or not there is room. In C, keel_character_set_def.</summary>
    public void SetDef(CharacterDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        Body.World.Check(Native.keel_character_set_def(Body.World.Pointer, Body.Low, def.HasValue ? &defLow : null));
    }

    /// <summary>A new size applies at once, whether or not there is room. In C, keel_character_get_def.</summary>
    public CharacterDef GetDef()
    {
        CharacterDef defLow;
        Require(Native.keel_character_get_def(Body.World.Pointer, Body.Low, &defLow), null, "Character.GetDef");
        return defLow;
    }

    /// <summary>Sets the velocity that it wants over the ground in the next step. Like a force, it lasts for that
    /// step alone. The part along its up does not count, and on a slope it climbs as fast as it must to keep up the
    /// rest. While it swims this is its velocity through the fluid, up and down too. In C,
    /// keel_character_walk.</summary>
    public void Walk(Vec3 velocity)
    {
        Body.World.Check(Native.keel_character_walk(Body.World.Pointer, Body.Low, velocity));
    }

    /// <summary>Has it leave the ground at `speed` in the next step, if it is grounded then or swims with its head
    /// out. It rises by speed^2 / 2g. In C, keel_character_jump.</summary>
    public void Jump(float speed)
    {
        Body.World.Check(Native.keel_character_jump(Body.World.Pointer, Body.Low, speed));
    }

    /// <summary>It crouches at once. Told to stand, it does so after the first step in which there is room. In C,
    /// keel_character_crouch.</summary>
    public void Crouch(bool crouch)
    {
        Body.World.Check(Native.keel_character_crouch(Body.World.Pointer, Body.Low, Lower(crouch)));
    }

    /// <summary>Turns it about its up, at once, to face as near as it can along `direction`. While it sits, this
    /// does nothing. In C, keel_character_face.</summary>
    public void Face(Vec3 direction)
    {
        Body.World.Check(Native.keel_character_face(Body.World.Pointer, Body.Low, direction));
    }

    /// <summary>Puts it in a seat at once, and holds it there by a fixed joint: it weighs on the seat's body, and
    /// collides with neither that nor others who sit on it. It is out of the seat if that joint breaks or is
    /// destroyed. In C, keel_character_sit.</summary>
    public void Sit(Seat seat)
    {
        var seatLow = Lower(seat, Body.World);
        Body.World.Check(Native.keel_character_sit(Body.World.Pointer, Body.Low, &seatLow));
    }

    /// <summary>Puts its feet at `exit`, in the axes of the seat's body, or if that is null where they were before
    /// it sat. It leaves as from a movement parent. Does nothing unless it sits. In C,
    /// keel_character_leave_seat.</summary>
    public void LeaveSeat(Vec3? exit = null)
    {
        var exitLow = exit.HasValue ? exit.GetValueOrDefault() : default;
        Body.World.Check(Native.keel_character_leave_seat(Body.World.Pointer, Body.Low, exit.HasValue ? &exitLow : null));
    }

    /// <summary>In C, keel_character_get_state.</summary>
    public CharacterState GetState()
    {
        KeelCharacterState stateLow;
        Require(Native.keel_character_get_state(Body.World.Pointer, Body.Low, &stateLow), null, "Character.GetState");
        return Lift(stateLow, Body.World);
    }
}

public readonly unsafe struct Vehicle
{
    internal Vehicle(Body handle) => Body = handle;

    public Body Body { get; }
    private bool IsOrphan => Body.IsOrphan;

    /// <summary>Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass
    /// first, since suited settings are worked out now. In C, keel_vehicle_create.</summary>
    public void Create(VehicleDef def)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = Lower(def, Body.World, scratch);
        Body.World.Check(Native.keel_vehicle_create(Body.World.Pointer, Body.Low, &defLow));
    }

    /// <summary>Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass
    /// first, since suited settings are worked out now. the body stays In C, keel_vehicle_destroy.</summary>
    public void Destroy()
    {
        Body.World.Check(Native.keel_vehicle_destroy(Body.World.Pointer, Body.Low));
    }

    /// <summary>Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass
    /// first, since suited settings are worked out now. In C, keel_vehicle_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_vehicle_exists(Body.World.Pointer, Body.Low);
            return result != 0;
        }
    }

    /// <summary>The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up
    /// to `capacity` wheels, and tells how many there are. In C, keel_vehicle_get_def.</summary>
    public VehicleDef GetDef()
    {
        KeelVehicleDef defLow;
        Require(Native.keel_vehicle_get_def(Body.World.Pointer, Body.Low, &defLow), null, "Vehicle.GetDef");
        return Lift(defLow, Body.World);
    }

    /// <summary>The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up
    /// to `capacity` wheels, and tells how many there are. In C, keel_vehicle_get_wheel_defs.</summary>
    public int GetWheelDefs(Span<WheelDef> wheels)
    {
        nuint countLow;
        fixed (WheelDef* wheelsLow = wheels)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_vehicle_get_wheel_defs(Body.World.Pointer, Body.Low, wheelsLow, (nuint)wheels.Length, &countLow), null, "Vehicle.GetWheelDefs");
            int total = Lift(countLow);
            return total;
        }
    }

    /// <summary>The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up
    /// to `capacity` wheels, and tells how many there are. This form makes an array of them all. In C,
    /// keel_vehicle_get_wheel_defs.</summary>
    public WheelDef[] GetWheelDefs()
    {
        var wheels = Array.Empty<WheelDef>();
        wheels = new WheelDef[GetWheelDefs(wheels)];
        GetWheelDefs(wheels);
        return wheels;
    }

    /// <summary>Replaces all the settings while it runs. Wheels that keep their number keep their motion. In C,
    /// keel_vehicle_set_def.</summary>
    public void SetDef(VehicleDef def)
    {
        using Scratch scratch = Scratch.Open();
        var defLow = Lower(def, Body.World, scratch);
        Body.World.Check(Native.keel_vehicle_set_def(Body.World.Pointer, Body.Low, &defLow));
    }

    /// <summary>In C, keel_vehicle_set_pressure.</summary>
    public void SetPressure(int wheel, float pressure)
    {
        Body.World.Check(Native.keel_vehicle_set_pressure(Body.World.Pointer, Body.Low, Lower(wheel), pressure));
    }

    /// <summary>-1 is reverse and 0 neutral. An automatic gearbox goes on from there as it sees fit. In C,
    /// keel_vehicle_set_gear.</summary>
    public void SetGear(int gear)
    {
        Body.World.Check(Native.keel_vehicle_set_gear(Body.World.Pointer, Body.Low, gear));
    }

    /// <summary>In C, keel_vehicle_get_state.</summary>
    public VehicleState GetState()
    {
        VehicleState stateLow;
        Require(Native.keel_vehicle_get_state(Body.World.Pointer, Body.Low, &stateLow), null, "Vehicle.GetState");
        return stateLow;
    }

    /// <summary>Writes up to `capacity` wheels, in the order of the definition, and tells how many there are. In C,
    /// keel_vehicle_get_wheels.</summary>
    public int GetWheels(Span<WheelState> wheels)
    {
        using Scratch scratch = Scratch.Open();
        var wheelsLow = (KeelWheelState*)scratch.Reserve(wheels.Length, sizeof(KeelWheelState));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_vehicle_get_wheels(Body.World.Pointer, Body.Low, wheelsLow, (nuint)wheels.Length, &countLow), null, "Vehicle.GetWheels");
        int total = Lift(countLow);
        LiftAll(wheelsLow, wheels.Slice(0, Math.Min(total, wheels.Length)), Body.World);
        return total;
    }

    /// <summary>Writes up to `capacity` wheels, in the order of the definition, and tells how many there are. This
    /// form makes an array of them all. In C, keel_vehicle_get_wheels.</summary>
    public WheelState[] GetWheels()
    {
        var wheels = Array.Empty<WheelState>();
        wheels = new WheelState[GetWheels(wheels)];
        GetWheels(wheels);
        return wheels;
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Shape : IEquatable<Shape>
{
    internal readonly World? Owner;
    internal readonly KeelShape Low;

    internal Shape(Owner? owner, KeelShape low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Shape(World owner, ulong value) : this(owner, new KeelShape { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Shape");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelShape In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Shape", "World");

    public bool Equals(Shape other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Shape handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Shape {Value:x}";
    public static bool operator ==(Shape a, Shape b) => a.Equals(b);
    public static bool operator !=(Shape a, Shape b) => !a.Equals(b);

    /// <summary>The calls that treat it as a sensor.</summary>
    public Sensor Sensor => new(this);

    /// <summary>In C, keel_shape_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_shape_destroy(World.Pointer, Low));
    }

    /// <summary>In C, keel_shape_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_shape_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>In C, keel_shape_get_info.</summary>
    public ShapeInfo GetInfo()
    {
        KeelShapeInfo infoLow;
        Require(Native.keel_shape_get_info(World.Pointer, Low, &infoLow), null, "Shape.GetInfo");
        return Lift(infoLow, World);
    }

    /// <summary>Applies to existing contacts too, and wakes them. In C, keel_shape_set_material.</summary>
    public void SetMaterial(Material material)
    {
        World.Check(Native.keel_shape_set_material(World.Pointer, Low, material));
    }

    /// <summary>Applies to existing contacts too, and wakes them. In C, keel_shape_set_filter.</summary>
    public void SetFilter(Filter filter)
    {
        World.Check(Native.keel_shape_set_filter(World.Pointer, Low, filter));
    }

    /// <summary>Applies to existing contacts too, and wakes them. In C, keel_shape_set_user_data.</summary>
    public void SetUserData(ulong userData)
    {
        World.Check(Native.keel_shape_set_user_data(World.Pointer, Low, userData));
    }
}

public readonly unsafe struct Sensor
{
    internal Sensor(Shape handle) => Shape = handle;

    public Shape Shape { get; }
    private bool IsOrphan => Shape.IsOrphan;

    /// <summary>These write up to `capacity` entries, and in `count` how many there are. They need no
    /// `report_contacts`. A carrier's contacts are those with what is outside its frame; what its contents touch is
    /// among theirs. In C, keel_sensor_get_visitors.</summary>
    public int GetVisitors(Span<Party> visitors)
    {
        using Scratch scratch = Scratch.Open();
        var visitorsLow = (KeelParty*)scratch.Reserve(visitors.Length, sizeof(KeelParty));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_sensor_get_visitors(Shape.World.Pointer, Shape.Low, visitorsLow, (nuint)visitors.Length, &countLow), null, "Sensor.GetVisitors");
        int total = Lift(countLow);
        LiftAll(visitorsLow, visitors.Slice(0, Math.Min(total, visitors.Length)), Shape.World);
        return total;
    }

    /// <summary>These write up to `capacity` entries, and in `count` how many there are. They need no
    /// `report_contacts`. A carrier's contacts are those with what is outside its frame; what its contents touch is
    /// among theirs. This form makes an array of them all. In C, keel_sensor_get_visitors.</summary>
    public Party[] GetVisitors()
    {
        var visitors = Array.Empty<Party>();
        visitors = new Party[GetVisitors(visitors)];
        GetVisitors(visitors);
        return visitors;
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Joint : IEquatable<Joint>
{
    internal readonly World? Owner;
    internal readonly KeelJoint Low;

    internal Joint(Owner? owner, KeelJoint low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Joint(World owner, ulong value) : this(owner, new KeelJoint { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Joint");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelJoint In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Joint", "World");

    public bool Equals(Joint other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Joint handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Joint {Value:x}";
    public static bool operator ==(Joint a, Joint b) => a.Equals(b);
    public static bool operator !=(Joint a, Joint b) => !a.Equals(b);

    /// <summary>Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with
    /// either. In C, keel_joint_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_joint_destroy(World.Pointer, Low));
    }

    /// <summary>Wakes the bodies. The joint acts while both are active and one is dynamic, and is destroyed with
    /// either. In C, keel_joint_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_joint_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>The joint's settings as they stand. In C, keel_joint_get_def.</summary>
    public JointDef GetDef()
    {
        KeelJointDef defLow;
        Require(Native.keel_joint_get_def(World.Pointer, Low, &defLow), null, "Joint.GetDef");
        return Lift(defLow, World);
    }

    /// <summary>The first four wake the bodies if they change anything. In C, keel_joint_set_limit.</summary>
    public void SetLimit(Measure measure, Limit limit)
    {
        World.Check(Native.keel_joint_set_limit(World.Pointer, Low, measure, limit));
    }

    /// <summary>The first four wake the bodies if they change anything. In C, keel_joint_set_motor.</summary>
    public void SetMotor(Measure measure, Motor motor)
    {
        World.Check(Native.keel_joint_set_motor(World.Pointer, Low, measure, motor));
    }

    /// <summary>The first four wake the bodies if they change anything. In C, keel_joint_set_breaking.</summary>
    public void SetBreaking(float force, float torque)
    {
        World.Check(Native.keel_joint_set_breaking(World.Pointer, Low, force, torque));
    }

    /// <summary>The first four wake the bodies if they change anything. In C, keel_joint_set_collide.</summary>
    public void SetCollide(bool collide)
    {
        World.Check(Native.keel_joint_set_collide(World.Pointer, Low, Lower(collide)));
    }

    /// <summary>The first four wake the bodies if they change anything. In C, keel_joint_set_user_data.</summary>
    public void SetUserData(ulong userData)
    {
        World.Check(Native.keel_joint_set_user_data(World.Pointer, Low, userData));
    }

    /// <summary>In C, keel_joint_get_state.</summary>
    public JointState GetState()
    {
        JointState stateLow;
        Require(Native.keel_joint_get_state(World.Pointer, Low, &stateLow), null, "Joint.GetState");
        return stateLow;
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Frame : IEquatable<Frame>
{
    internal readonly World? Owner;
    internal readonly KeelFrame Low;

    internal Frame(Owner? owner, KeelFrame low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Frame(World owner, ulong value) : this(owner, new KeelFrame { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Frame");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelFrame In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Frame", "World");

    public bool Equals(Frame other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Frame handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Frame {Value:x}";
    public static bool operator ==(Frame a, Frame b) => a.Equals(b);
    public static bool operator !=(Frame a, Frame b) => !a.Equals(b);

    /// <summary>Moves the contents to the carrier's own space, as keel_body_set_frame does, and destroys the frame.
    /// In C, keel_frame_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_frame_destroy(World.Pointer, Low));
    }

    /// <summary>In C, keel_frame_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_frame_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>In C, keel_frame_get_def.</summary>
    public FrameDef GetDef()
    {
        FrameDef defLow;
        Require(Native.keel_frame_get_def(World.Pointer, Low, &defLow), null, "Frame.GetDef");
        return defLow;
    }

    /// <summary>In C, keel_frame_set_def.</summary>
    public void SetDef(FrameDef? def)
    {
        var defLow = def.HasValue ? def.GetValueOrDefault() : default;
        World.Check(Native.keel_frame_set_def(World.Pointer, Low, def.HasValue ? &defLow : null));
    }

    /// <summary>In C, keel_frame_get_carrier.</summary>
    public Body GetCarrier()
    {
        KeelBody carrierLow;
        Require(Native.keel_frame_get_carrier(World.Pointer, Low, &carrierLow), null, "Frame.GetCarrier");
        return new Body(World, carrierLow);
    }

    /// <summary>In C, keel_frame_get_motion.</summary>
    public FrameMotion GetMotion()
    {
        FrameMotion motionLow;
        Require(Native.keel_frame_get_motion(World.Pointer, Low, &motionLow), null, "Frame.GetMotion");
        return motionLow;
    }

    /// <summary>Makes the interior the union of convex parts, placed in the carrier's axes, or with none the def's
    /// box again. Its size, by which frames are compared, is then the sum of their volumes. In C,
    /// keel_frame_set_interior.</summary>
    public void SetInterior(ReadOnlySpan<Probe> parts)
    {
        using Scratch scratch = Scratch.Open();
        var partsLow = LowerAll(parts, World, scratch);
        ClearWideRegisters(out _);
        World.Check(Native.keel_frame_set_interior(World.Pointer, Low, partsLow, (nuint)parts.Length));
    }

    /// <summary>Writes up to `capacity` parts, and in `count` how many there are. In C,
    /// keel_frame_get_interior.</summary>
    public int GetInterior(Span<Probe> parts)
    {
        using Scratch scratch = Scratch.Open();
        var partsLow = (KeelProbe*)scratch.Reserve(parts.Length, sizeof(KeelProbe));
        nuint countLow;
        ClearWideRegisters(out _);
        Require(Native.keel_frame_get_interior(World.Pointer, Low, partsLow, (nuint)parts.Length, &countLow), null, "Frame.GetInterior");
        int total = Lift(countLow);
        LiftAll(partsLow, parts.Slice(0, Math.Min(total, parts.Length)), World);
        return total;
    }

    /// <summary>Writes up to `capacity` parts, and in `count` how many there are. This form makes an array of them
    /// all. In C, keel_frame_get_interior.</summary>
    public Probe[] GetInterior()
    {
        var parts = Array.Empty<Probe>();
        parts = new Probe[GetInterior(parts)];
        GetInterior(parts);
        return parts;
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Zone : IEquatable<Zone>
{
    internal readonly World? Owner;
    internal readonly KeelZone Low;

    internal Zone(Owner? owner, KeelZone low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Zone(World owner, ulong value) : this(owner, new KeelZone { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Zone");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelZone In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Zone", "World");

    public bool Equals(Zone other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Zone handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Zone {Value:x}";
    public static bool operator ==(Zone a, Zone b) => a.Equals(b);
    public static bool operator !=(Zone a, Zone b) => !a.Equals(b);

    /// <summary>The zone is the union of one or more volumes, which are in its axes. `def` may be null for the
    /// defaults. Every change to a zone wakes the sleepers whose gravity it changes, at the next step. In C,
    /// keel_zone_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_zone_destroy(World.Pointer, Low));
    }

    /// <summary>The zone is the union of one or more volumes, which are in its axes. `def` may be null for the
    /// defaults. Every change to a zone wakes the sleepers whose gravity it changes, at the next step. In C,
    /// keel_zone_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_zone_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>In C, keel_zone_get_def.</summary>
    public ZoneDef GetDef()
    {
        KeelZoneDef defLow;
        Require(Native.keel_zone_get_def(World.Pointer, Low, &defLow), null, "Zone.GetDef");
        return Lift(defLow, World);
    }

    /// <summary>In C, keel_zone_set_def.</summary>
    public void SetDef(ZoneDef? def)
    {
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), World) : default;
        World.Check(Native.keel_zone_set_def(World.Pointer, Low, def.HasValue ? &defLow : null));
    }

    /// <summary>In C, keel_zone_set_volumes.</summary>
    public void SetVolumes(ReadOnlySpan<Probe> volumes)
    {
        using Scratch scratch = Scratch.Open();
        var volumesLow = LowerAll(volumes, World, scratch);
        ClearWideRegisters(out _);
        World.Check(Native.keel_zone_set_volumes(World.Pointer, Low, volumesLow, (nuint)volumes.Length));
    }

    /// <summary>What KEEL_PULL_CORES pulls toward, in zone axes. A zone starts with none. In C,
    /// keel_zone_set_cores.</summary>
    public void SetCores(ReadOnlySpan<Probe> cores)
    {
        using Scratch scratch = Scratch.Open();
        var coresLow = LowerAll(cores, World, scratch);
        ClearWideRegisters(out _);
        World.Check(Native.keel_zone_set_cores(World.Pointer, Low, coresLow, (nuint)cores.Length));
    }

    /// <summary>About the zone's origin. In C, keel_zone_get_bounds.</summary>
    public Ball GetBounds()
    {
        Ball ballLow;
        Require(Native.keel_zone_get_bounds(World.Pointer, Low, &ballLow), null, "Zone.GetBounds");
        return ballLow;
    }
}

/// <summary>Names something in a World. Its default is the null handle.</summary>
public readonly unsafe partial struct Fluid : IEquatable<Fluid>
{
    internal readonly World? Owner;
    internal readonly KeelFluid Low;

    internal Fluid(Owner? owner, KeelFluid low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as World ?? (World?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Fluid(World owner, ulong value) : this(owner, new KeelFluid { Value = value }) { }

    public World World => Owner ?? throw NullHandle("Fluid");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelFluid In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Fluid", "World");

    public bool Equals(Fluid other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Fluid handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Fluid {Value:x}";
    public static bool operator ==(Fluid a, Fluid b) => a.Equals(b);
    public static bool operator !=(Fluid a, Fluid b) => !a.Equals(b);

    /// <summary>`def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a
    /// difference to, at the next step. A fluid ends with its frame. In C, keel_fluid_destroy.</summary>
    public void Destroy()
    {
        World.Check(Native.keel_fluid_destroy(World.Pointer, Low));
    }

    /// <summary>`def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a
    /// difference to, at the next step. A fluid ends with its frame. In C, keel_fluid_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_fluid_exists(World.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>In C, keel_fluid_get_def.</summary>
    public FluidDef GetDef()
    {
        KeelFluidDef defLow;
        Require(Native.keel_fluid_get_def(World.Pointer, Low, &defLow), null, "Fluid.GetDef");
        return Lift(defLow, World);
    }

    /// <summary>In C, keel_fluid_set_def.</summary>
    public void SetDef(FluidDef? def)
    {
        var defLow = def.HasValue ? Lower(def.GetValueOrDefault(), World) : default;
        World.Check(Native.keel_fluid_set_def(World.Pointer, Low, def.HasValue ? &defLow : null));
    }

    /// <summary>The surface as it is after `step` steps, which may have a fraction, and lie in the past or the
    /// future. It depends on nothing else but the fluid's def and the rate, so every machine draws the same sea.
    /// Threads may share it. In C, keel_fluid_get_surface.</summary>
    public void GetSurface(double step, ReadOnlySpan<Pos> points, Span<SurfacePoint> surface)
    {
        RequireRoom("surface", surface.Length, points.Length);
        fixed (Pos* pointsLow = points)
        fixed (SurfacePoint* surfaceLow = surface)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_fluid_get_surface(World.Pointer, Low, step, pointsLow, (nuint)points.Length, surfaceLow), null, "Fluid.GetSurface");
        }
    }
}

/// <summary>Names something in a Server. Its default is the null handle.</summary>
public readonly unsafe partial struct Peer : IEquatable<Peer>
{
    internal readonly Server? Owner;
    internal readonly KeelPeer Low;

    internal Peer(Owner? owner, KeelPeer low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as Server ?? (Server?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Peer(Server owner, ulong value) : this(owner, new KeelPeer { Value = value }) { }

    public Server Server => Owner ?? throw NullHandle("Peer");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelPeer In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Peer", "Server");

    public bool Equals(Peer other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Peer handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Peer {Value:x}";
    public static bool operator ==(Peer a, Peer b) => a.Equals(b);
    public static bool operator !=(Peer a, Peer b) => !a.Equals(b);
}

/// <summary>Names something in a TireSystem. Its default is the null handle.</summary>
public readonly unsafe partial struct TireHost : IEquatable<TireHost>
{
    internal readonly TireSystem? Owner;
    internal readonly KeelTireHost Low;

    internal TireHost(Owner? owner, KeelTireHost low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as TireSystem ?? (TireSystem?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public TireHost(TireSystem owner, ulong value) : this(owner, new KeelTireHost { Value = value }) { }

    public TireSystem TireSystem => Owner ?? throw NullHandle("TireHost");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelTireHost In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("TireHost", "TireSystem");

    public bool Equals(TireHost other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is TireHost handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"TireHost {Value:x}";
    public static bool operator ==(TireHost a, TireHost b) => a.Equals(b);
    public static bool operator !=(TireHost a, TireHost b) => !a.Equals(b);
}

/// <summary>Names something in a TireSystem. Its default is the null handle.</summary>
public readonly unsafe partial struct Tires : IEquatable<Tires>
{
    internal readonly TireSystem? Owner;
    internal readonly KeelTires Low;

    internal Tires(Owner? owner, KeelTires low) =>
        (Owner, Low) = (low.Value == 0 ? null : owner as TireSystem ?? (TireSystem?)owner?.Parent, low);
    /// <summary>The handle that C has as `value`.</summary>
    public Tires(TireSystem owner, ulong value) : this(owner, new KeelTires { Value = value }) { }

    public TireSystem TireSystem => Owner ?? throw NullHandle("Tires");
    public ulong Value => Low.Value;
    public bool IsNull => Low.Value == 0;
    internal bool IsOrphan => Owner is null || Owner.IsDisposed;
    internal KeelTires In(Owner? owner) =>
        Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("Tires", "TireSystem");

    public bool Equals(Tires other) => Value == other.Value && Owner == other.Owner;
    public override bool Equals(object? other) => other is Tires handle && Equals(handle);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => $"Tires {Value:x}";
    public static bool operator ==(Tires a, Tires b) => a.Equals(b);
    public static bool operator !=(Tires a, Tires b) => !a.Equals(b);

    /// <summary>First forgets its wheels. In C, keel_tires_destroy.</summary>
    public void Destroy()
    {
        TireSystem.Check(Native.keel_tires_destroy(TireSystem.Pointer, Low));
    }

    /// <summary>First forgets its wheels. In C, keel_tires_exists.</summary>
    public bool Exists
    {
        get
        {
            if (IsOrphan) return false;
            var result = Native.keel_tires_exists(TireSystem.Pointer, Low);
            return result != 0;
        }
    }

    /// <summary>A profile puts the component in the budget. Null takes it out, and its tyres are round at once. In
    /// C, keel_tires_set_profile.</summary>
    public void SetProfile(TireProfile? profile)
    {
        var profileLow = profile.HasValue ? profile.GetValueOrDefault() : default;
        TireSystem.Check(Native.keel_tires_set_profile(TireSystem.Pointer, Low, profile.HasValue ? &profileLow : null));
    }

    /// <summary>Null if it has none, or the handle is stale. The pointer lasts until the system next changes. In C,
    /// keel_tires_get_profile.</summary>
    public TireProfile? GetProfile()
    {
        var result = Native.keel_tires_get_profile(TireSystem.Pointer, Low);
        return result == null ? null : *result;
    }

    /// <summary>Names its host, or with null none. Wheels that have been read stay with their host until they are
    /// forgotten. In C, keel_tires_set_host.</summary>
    public void SetHost(TireHost host)
    {
        TireSystem.Check(Native.keel_tires_set_host(TireSystem.Pointer, Low, host.In(TireSystem)));
    }

    /// <summary>The host that was named, else the registry's for the owner, else the owner itself, else null. In C,
    /// keel_tires_find_host.</summary>
    public TireHost FindHost()
    {
        var result = Native.keel_tires_find_host(TireSystem.Pointer, Low);
        return new TireHost(TireSystem, result);
    }

    /// <summary>Whether a wheel with no deformer also sinks by the resting deflection, as it does to begin with. In
    /// C, keel_tires_set_sink_undeformed.</summary>
    public void SetSinkUndeformed(bool sink)
    {
        TireSystem.Check(Native.keel_tires_set_sink_undeformed(TireSystem.Pointer, Low, Lower(sink)));
    }

    /// <summary>Whether a wheel with no deformer also sinks by the resting deflection, as it does to begin with. In
    /// C, keel_tires_get_sink_undeformed.</summary>
    public bool GetSinkUndeformed()
    {
        bool sinkLow;
        Require(Native.keel_tires_get_sink_undeformed(TireSystem.Pointer, Low, &sinkLow), null, "Tires.GetSinkUndeformed");
        return sinkLow;
    }

    /// <summary>Reads the host's wheels unless that has been done, and lowers each to the ground. `count`, which
    /// may be null, is 0 while there is no host or it has no wheels yet. In C, keel_tires_resolve_wheels.</summary>
    public int ResolveWheels()
    {
        nuint countLow;
        TireSystem.Check(Native.keel_tires_resolve_wheels(TireSystem.Pointer, Low, &countLow));
        return Lift(countLow);
    }

    /// <summary>Gives each wheel back its own offset and look, and drops the list. The host is told by the old
    /// indices, so call this before it changes its wheels. In C, keel_tires_forget_wheels.</summary>
    public void ForgetWheels()
    {
        TireSystem.Check(Native.keel_tires_forget_wheels(TireSystem.Pointer, Low));
    }

    /// <summary>Writes up to `capacity` wheels, and in `count` how many have been read. In C,
    /// keel_tires_get_wheels.</summary>
    public int GetWheels(Span<TireWheel> wheels)
    {
        nuint countLow;
        fixed (TireWheel* wheelsLow = wheels)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_tires_get_wheels(TireSystem.Pointer, Low, wheelsLow, (nuint)wheels.Length, &countLow), null, "Tires.GetWheels");
            int total = Lift(countLow);
            return total;
        }
    }

    /// <summary>Writes up to `capacity` wheels, and in `count` how many have been read. This form makes an array of
    /// them all. In C, keel_tires_get_wheels.</summary>
    public TireWheel[] GetWheels()
    {
        var wheels = Array.Empty<TireWheel>();
        wheels = new TireWheel[GetWheels(wheels)];
        GetWheels(wheels);
        return wheels;
    }

    /// <summary>Gives a wheel a deformer at a tier, or moves the one that it has there and has it trace again. It
    /// needs a profile, and returns KEEL_LIMIT_REACHED if the budget has no room. In C,
    /// keel_tires_grant_deformer.</summary>
    public void GrantDeformer(int wheel, uint tier)
    {
        TireSystem.Check(Native.keel_tires_grant_deformer(TireSystem.Pointer, Low, Lower(wheel), tier));
    }

    /// <summary>The deformer stops tracing, and its dent fades. Does nothing to a wheel that has none. In C,
    /// keel_tires_release_deformer.</summary>
    public void ReleaseDeformer(int wheel)
    {
        TireSystem.Check(Native.keel_tires_release_deformer(TireSystem.Pointer, Low, Lower(wheel)));
    }

    /// <summary>Removes the deformers whose dents have faded away. `fading`, which may be null, is how many are
    /// still fading. In C, keel_tires_destroy_relaxed_deformers.</summary>
    public int DestroyRelaxedDeformers()
    {
        nuint fadingLow;
        TireSystem.Check(Native.keel_tires_destroy_relaxed_deformers(TireSystem.Pointer, Low, &fadingLow));
        return Lift(fadingLow);
    }

    /// <summary>Steps the load factor of each wheel that has a deformer, and tells the host of offsets that moved
    /// by 0.1 mm or more. In C, keel_tires_update_loads.</summary>
    public void UpdateLoads(float dt)
    {
        TireSystem.Check(Native.keel_tires_update_loads(TireSystem.Pointer, Low, dt));
    }

    /// <summary>Null if there is no such wheel or it has no deformer. The pointer lasts until that deformer is
    /// removed. In C, keel_tires_get_deformer.</summary>
    public TireDeformer? GetDeformer(int wheel)
    {
        var result = Native.keel_tires_get_deformer(TireSystem.Pointer, Low, Lower(wheel));
        return result == null ? null : Lift(*result, TireSystem);
    }

    /// <summary>The last tick's rays, and a normal where one dents the tyre. Writes up to `capacity` lines, and in
    /// `count` how many there are. In C, keel_tires_draw.</summary>
    public int Draw(Span<Line> lines)
    {
        nuint countLow;
        fixed (Line* linesLow = lines)
        {
            ClearWideRegisters(out _);
            Require(Native.keel_tires_draw(TireSystem.Pointer, Low, linesLow, (nuint)lines.Length, &countLow), null, "Tires.Draw");
            int total = Lift(countLow);
            return total;
        }
    }

    /// <summary>The last tick's rays, and a normal where one dents the tyre. Writes up to `capacity` lines, and in
    /// `count` how many there are. This form makes an array of them all. In C, keel_tires_draw.</summary>
    public Line[] Draw()
    {
        var lines = Array.Empty<Line>();
        lines = new Line[Draw(lines)];
        Draw(lines);
        return lines;
    }
}
