// Generated from the C headers by `make bindings`. Do not edit.
#nullable enable
#pragma warning disable CS0169 // an inline array names only its first item
using System;
using System.Runtime.InteropServices;
using Keel.Low;
using static Keel.Bridge;

namespace Keel;

internal static unsafe partial class Bridge
{
    internal static Span<Asset> LiftAll(KeelAsset** low, Span<Asset> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = Keel.Asset.Borrow(low[i])!;
        return values;
    }

    internal static KeelAsset** LowerAll(ReadOnlySpan<Asset> values, Owner? owner, Scratch scratch)
    {
        var low = (KeelAsset**)scratch.Reserve(values.Length, sizeof(KeelAsset*));
        for (int i = 0; i < values.Length; i++) low[i] = (KeelAsset*)scratch.Hold(values[i]);
        return low;
    }

    internal static Span<Body> LiftAll(KeelBody* low, Span<Body> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = new Body(owner, low[i]);
        return values;
    }

    internal static KeelBody* LowerAll(ReadOnlySpan<Body> values, Owner? owner, Scratch scratch)
    {
        var low = (KeelBody*)scratch.Reserve(values.Length, sizeof(KeelBody));
        for (int i = 0; i < values.Length; i++) low[i] = values[i].In(owner);
        return low;
    }

    internal static void Fill(in KeelBodyDef low, ref BodyDef value, Owner? owner)
    {
        value.Type = low.Type;
        value.Frame = new Frame(owner, low.Frame);
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.Velocity = low.Velocity;
        value.AngularVelocity = low.AngularVelocity;
        value.Drag = low.Drag;
        value.AngularDrag = low.AngularDrag;
        value.Locks = low.Locks;
        value.GravityFactor = low.GravityFactor;
        value.UseGravity = low.UseGravity;
        value.Gyroscopic = low.Gyroscopic;
        value.Active = low.Active;
        value.Cross = low.Cross;
        value.UserData = low.UserData;
        value.Tag = low.Tag;
    }

    internal static BodyDef Lift(in KeelBodyDef low, Owner? owner)
    {
        BodyDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelBodyDef Lower(in BodyDef value, Owner? owner)
    {
        KeelBodyDef low = default;
        low.Type = value.Type;
        low.Frame = value.Frame.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        low.Velocity = value.Velocity;
        low.AngularVelocity = value.AngularVelocity;
        low.Drag = value.Drag;
        low.AngularDrag = value.AngularDrag;
        low.Locks = value.Locks;
        low.GravityFactor = value.GravityFactor;
        low.UseGravity = value.UseGravity;
        low.Gyroscopic = value.Gyroscopic;
        low.Active = value.Active;
        low.Cross = value.Cross;
        low.UserData = value.UserData;
        low.Tag = value.Tag;
        return low;
    }

    internal static void Fill(in KeelBreakEvent low, ref BreakEvent value, Owner? owner)
    {
        value.Joint = new Joint(owner, low.Joint);
        value.A = new Body(owner, low.A);
        value.B = new Body(owner, low.B);
        value.Force = low.Force;
        value.Torque = low.Torque;
        value.UserData = low.UserData;
    }

    internal static Span<BreakEvent> LiftAll(KeelBreakEvent* low, Span<BreakEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static KeelCast Lower(in Cast value, Owner? owner, Scratch scratch)
    {
        KeelCast low = default;
        low.Probe = Lower(value.Probe, owner, scratch);
        low.Travel = value.Travel;
        return low;
    }

    internal static KeelCast* LowerAll(ReadOnlySpan<Cast> values, Owner? owner, Scratch scratch)
    {
        var low = (KeelCast*)scratch.Reserve(values.Length, sizeof(KeelCast));
        for (int i = 0; i < values.Length; i++) low[i] = Lower(values[i], owner, scratch);
        return low;
    }

    internal static void Fill(in KeelCharacterState low, ref CharacterState value, Owner? owner)
    {
        value.Grounded = low.Grounded;
        value.Crouched = low.Crouched;
        value.Swimming = low.Swimming;
        value.Up = low.Up;
        value.Velocity = low.Velocity;
        value.Ground = new Body(owner, low.Ground);
        value.GroundShape = new Shape(owner, low.GroundShape);
        value.GroundNormal = low.GroundNormal;
        value.TimeInAir = low.TimeInAir;
        value.Seat = new Body(owner, low.Seat);
        value.SeatJoint = new Joint(owner, low.SeatJoint);
        value.Capsule = new Shape(owner, low.Capsule);
    }

    internal static CharacterState Lift(in KeelCharacterState low, Owner? owner)
    {
        CharacterState value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static void Fill(in KeelContact low, ref Contact value, Owner? owner)
    {
        value.Shape = new Shape(owner, low.Shape);
        Fill(low.Other, ref value.Other, owner);
        value.Normal = low.Normal;
        value.PointCount = low.PointCount;
        value.Points = low.Points;
        value.Separations = low.Separations;
        value.Forces = low.Forces;
    }

    internal static Span<Contact> LiftAll(KeelContact* low, Span<Contact> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelCopyEvent low, ref CopyEvent value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Change = low.Change;
    }

    internal static Span<CopyEvent> LiftAll(KeelCopyEvent* low, Span<CopyEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static KeelCopyPlace Lower(in CopyPlace value, Owner? owner)
    {
        KeelCopyPlace low = default;
        low.Body = value.Body.In(owner);
        low.Frame = value.Frame.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        low.Velocity = value.Velocity;
        low.AngularVelocity = value.AngularVelocity;
        low.Asleep = value.Asleep;
        return low;
    }

    internal static KeelCopyPlace* LowerAll(ReadOnlySpan<CopyPlace> values, Owner? owner, Scratch scratch)
    {
        var low = (KeelCopyPlace*)scratch.Reserve(values.Length, sizeof(KeelCopyPlace));
        for (int i = 0; i < values.Length; i++) low[i] = Lower(values[i], owner);
        return low;
    }

    internal static void Fill(in KeelCorrection low, ref Correction value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Controlled = low.Controlled;
        value.Distance = low.Distance;
        value.Angle = low.Angle;
    }

    internal static Span<Correction> LiftAll(KeelCorrection* low, Span<Correction> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelCrossEvent low, ref CrossEvent value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.From = new Frame(owner, low.From);
        value.To = new Frame(owner, low.To);
    }

    internal static Span<CrossEvent> LiftAll(KeelCrossEvent* low, Span<CrossEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelDifference low, ref Difference value, Owner? owner)
    {
        value.Found = low.Found;
        value.Body = new Body(owner, low.Body);
        value.Id = low.Id;
        fixed (byte* text = low.Table) value.Table = Lift(text)!;
        fixed (byte* text = low.Field) value.Field = Lift(text)!;
        value.Row = low.Row;
        value.Index = low.Index;
        value.First = low.First;
        value.Second = low.Second;
        fixed (byte* text = low.Message) value.Message = Lift(text)!;
    }

    internal static Difference Lift(in KeelDifference low, Owner? owner)
    {
        Difference value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static Span<Fluid> LiftAll(KeelFluid* low, Span<Fluid> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = new Fluid(owner, low[i]);
        return values;
    }

    internal static void Fill(in KeelFluidDef low, ref FluidDef value, Owner? owner)
    {
        value.Kind = low.Kind;
        value.Frame = new Frame(owner, low.Frame);
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.Size = low.Size;
        value.Radius = low.Radius;
        value.Density = low.Density;
        value.Priority = low.Priority;
        value.Current = low.Current;
        value.StreamStrength = low.StreamStrength;
        value.StreamDirection = low.StreamDirection;
        value.StreamOutward = low.StreamOutward;
        value.WaveGravity = low.WaveGravity;
        value.WaveCount = low.WaveCount;
        value.Waves = low.Waves;
        value.UserData = low.UserData;
    }

    internal static FluidDef Lift(in KeelFluidDef low, Owner? owner)
    {
        FluidDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelFluidDef Lower(in FluidDef value, Owner? owner)
    {
        KeelFluidDef low = default;
        low.Kind = value.Kind;
        low.Frame = value.Frame.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        low.Size = value.Size;
        low.Radius = value.Radius;
        low.Density = value.Density;
        low.Priority = value.Priority;
        low.Current = value.Current;
        low.StreamStrength = value.StreamStrength;
        low.StreamDirection = value.StreamDirection;
        low.StreamOutward = value.StreamOutward;
        low.WaveGravity = value.WaveGravity;
        low.WaveCount = value.WaveCount;
        low.Waves = value.Waves;
        low.UserData = value.UserData;
        return low;
    }

    internal static void Fill(in KeelFluidEvent low, ref FluidEvent value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Fluid = new Fluid(owner, low.Fluid);
        value.Entered = low.Entered;
    }

    internal static Span<FluidEvent> LiftAll(KeelFluidEvent* low, Span<FluidEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static KeelHeightFieldDef Lower(in HeightFieldDef value, Owner? owner, Scratch scratch)
    {
        KeelHeightFieldDef low = default;
        low.Heights = scratch.PutAll(value.Heights.Span);
        low.Columns = Lower(value.Columns);
        low.Rows = Lower(value.Rows);
        low.Spacing = value.Spacing;
        low.MaterialIndices = scratch.PutAll(value.MaterialIndices.Span);
        low.Materials = scratch.PutAll(value.Materials.Span);
        low.MaterialCount = (nuint)value.Materials.Length;
        if (!value.Heights.IsEmpty) RequireLength("Heights", value.Heights.Length, (long)(low.Columns * low.Rows));
        if (!value.MaterialIndices.IsEmpty) RequireLength("MaterialIndices", value.MaterialIndices.Length, (long)((low.Columns - 1) * (low.Rows - 1)));
        return low;
    }

    internal static void Fill(in KeelHit low, ref Hit value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Shape = new Shape(owner, low.Shape);
        value.Point = low.Point;
        value.Distance = low.Distance;
        value.Fraction = low.Fraction;
        value.Normal = low.Normal;
        value.Triangle = low.Triangle;
        value.Material = low.Material;
        value.BodyUserData = low.BodyUserData;
        value.ShapeUserData = low.ShapeUserData;
    }

    internal static Hit Lift(in KeelHit low, Owner? owner)
    {
        Hit value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static Span<Hit> LiftAll(KeelHit* low, Span<Hit> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelHitEvent low, ref HitEvent value, Owner? owner)
    {
        Fill(low.A, ref value.A, owner);
        Fill(low.B, ref value.B, owner);
        value.Frame = new Frame(owner, low.Frame);
        value.Point = low.Point;
        value.Normal = low.Normal;
        value.Speed = low.Speed;
        value.Impulse = low.Impulse;
        value.TagA = low.TagA;
        value.TagB = low.TagB;
    }

    internal static Span<HitEvent> LiftAll(KeelHitEvent* low, Span<HitEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelInfluence low, ref Influence value, Owner? owner)
    {
        value.Gravity = low.Gravity;
        value.GravityDirection = low.GravityDirection;
        value.Depth = low.Depth;
        value.Submerged = low.Submerged;
        value.Fluid = new Fluid(owner, low.Fluid);
        value.FluidVelocity = low.FluidVelocity;
        value.TimeSinceEnter = low.TimeSinceEnter;
        value.TimeSinceExit = low.TimeSinceExit;
    }

    internal static Influence Lift(in KeelInfluence low, Owner? owner)
    {
        Influence value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static Span<Joint> LiftAll(KeelJoint* low, Span<Joint> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = new Joint(owner, low[i]);
        return values;
    }

    internal static void Fill(in KeelJointDef low, ref JointDef value, Owner? owner)
    {
        value.Type = low.Type;
        value.A = new Body(owner, low.A);
        value.B = new Body(owner, low.B);
        value.MountA = low.MountA;
        value.MountB = low.MountB;
        value.Limits = low.Limits;
        value.Motors = low.Motors;
        value.DistanceAxes = low.DistanceAxes;
        value.SwingAxes = low.SwingAxes;
        value.BreakForce = low.BreakForce;
        value.BreakTorque = low.BreakTorque;
        value.Collide = low.Collide;
        value.UserData = low.UserData;
    }

    internal static JointDef Lift(in KeelJointDef low, Owner? owner)
    {
        JointDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelJointDef Lower(in JointDef value, Owner? owner)
    {
        KeelJointDef low = default;
        low.Type = value.Type;
        low.A = value.A.In(owner);
        low.B = value.B.In(owner);
        low.MountA = value.MountA;
        low.MountB = value.MountB;
        low.Limits = value.Limits;
        low.Motors = value.Motors;
        low.DistanceAxes = value.DistanceAxes;
        low.SwingAxes = value.SwingAxes;
        low.BreakForce = value.BreakForce;
        low.BreakTorque = value.BreakTorque;
        low.Collide = value.Collide;
        low.UserData = value.UserData;
        return low;
    }

    internal static KeelMeshDef Lower(in MeshDef value, Owner? owner, Scratch scratch)
    {
        KeelMeshDef low = default;
        low.Vertices = scratch.PutAll(value.Vertices.Span);
        low.VertexCount = (nuint)value.Vertices.Length;
        low.Indices = scratch.PutAll(value.Indices.Span);
        low.TriangleCount = (nuint)(value.Indices.Length / 3);
        low.MaterialIndices = scratch.PutAll(value.MaterialIndices.Span);
        low.Materials = scratch.PutAll(value.Materials.Span);
        low.MaterialCount = (nuint)value.Materials.Length;
        if (!value.Indices.IsEmpty) RequireLength("Indices", value.Indices.Length, (long)(low.TriangleCount * 3));
        if (!value.MaterialIndices.IsEmpty) RequireLength("MaterialIndices", value.MaterialIndices.Length, (long)(low.TriangleCount));
        return low;
    }

    internal static void Fill(in KeelPackDef low, ref PackDef value, Owner? owner)
    {
        if (low.Bodies != null) value.Bodies = LiftAll(low.Bodies, new Body[low.BodyCount], owner).ToArray();
        value.Detail = low.Detail;
        value.Contents = low.Contents;
        value.World = low.World;
        value.Assets = low.Assets;
    }

    internal static PackDef Lift(in KeelPackDef low, Owner? owner)
    {
        PackDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelPackDef Lower(in PackDef value, Owner? owner, Scratch scratch)
    {
        KeelPackDef low = default;
        low.Bodies = LowerAll(value.Bodies.Span, owner, scratch);
        low.BodyCount = (nuint)value.Bodies.Length;
        low.Detail = value.Detail;
        low.Contents = value.Contents;
        low.World = value.World;
        low.Assets = value.Assets;
        return low;
    }

    internal static void Fill(in KeelParty low, ref Party value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Shape = new Shape(owner, low.Shape);
    }

    internal static Span<Party> LiftAll(KeelParty* low, Span<Party> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelPlacement low, ref Placement value, Owner? owner)
    {
        value.Frame = new Frame(owner, low.Frame);
        value.Position = low.Position;
        value.Rotation = low.Rotation;
    }

    internal static Placement Lift(in KeelPlacement low, Owner? owner)
    {
        Placement value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelPlacement Lower(in Placement value, Owner? owner)
    {
        KeelPlacement low = default;
        low.Frame = value.Frame.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        return low;
    }

    internal static void Fill(in KeelProbe low, ref Probe value, Owner? owner)
    {
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.Kind = low.Kind;
        value.Size = low.Size;
        value.Hull = Keel.Asset.Borrow(low.Hull);
        value.Scale = low.Scale;
    }

    internal static Probe Lift(in KeelProbe low, Owner? owner)
    {
        Probe value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static Span<Probe> LiftAll(KeelProbe* low, Span<Probe> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static KeelProbe Lower(in Probe value, Owner? owner, Scratch scratch)
    {
        KeelProbe low = default;
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        low.Kind = value.Kind;
        low.Size = value.Size;
        low.Hull = (KeelAsset*)scratch.Hold(value.Hull);
        low.Scale = value.Scale;
        return low;
    }

    internal static KeelProbe* LowerAll(ReadOnlySpan<Probe> values, Owner? owner, Scratch scratch)
    {
        var low = (KeelProbe*)scratch.Reserve(values.Length, sizeof(KeelProbe));
        for (int i = 0; i < values.Length; i++) low[i] = Lower(values[i], owner, scratch);
        return low;
    }

    internal static void Fill(in KeelQueryDef low, ref QueryDef value, Owner? owner)
    {
        value.Frame = new Frame(owner, low.Frame);
        value.Filter = low.Filter;
        if (low.Skip != null) value.Skip = LiftAll(low.Skip, new Body[low.SkipCount], owner).ToArray();
        value.Sensors = low.Sensors;
        value.WhichOnly = low.WhichOnly;
        value.StepsAgo = low.StepsAgo;
    }

    internal static QueryDef Lift(in KeelQueryDef low, Owner? owner)
    {
        QueryDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelQueryDef Lower(in QueryDef value, Owner? owner, Scratch scratch)
    {
        KeelQueryDef low = default;
        low.Frame = value.Frame.In(owner);
        low.Filter = value.Filter;
        low.Skip = LowerAll(value.Skip.Span, owner, scratch);
        low.SkipCount = (nuint)value.Skip.Length;
        low.Sensors = value.Sensors;
        low.WhichOnly = value.WhichOnly;
        low.StepsAgo = value.StepsAgo;
        return low;
    }

    internal static void Fill(in KeelRiding low, ref Riding value, Owner? owner)
    {
        value.Parent = new Body(owner, low.Parent);
        value.Attached = low.Attached;
        value.IsMovementParent = low.IsMovementParent;
        value.Def = low.Def;
    }

    internal static Riding Lift(in KeelRiding low, Owner? owner)
    {
        Riding value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static void Fill(in KeelRoleEvent low, ref RoleEvent value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Identity = low.Identity;
        value.FormerRole = low.FormerRole;
        value.Spawned = low.Spawned;
    }

    internal static Span<RoleEvent> LiftAll(KeelRoleEvent* low, Span<RoleEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelSceneOptions low, ref SceneOptions value, Owner? owner)
    {
        value.AllowOutsidePaths = low.AllowOutsidePaths;
        value.SkipUnsupported = low.SkipUnsupported;
        if (low.Systems != null) value.Systems = LiftAll(low.Systems, new string[low.SystemCount], owner).ToArray();
    }

    internal static SceneOptions Lift(in KeelSceneOptions low, Owner? owner)
    {
        SceneOptions value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelSceneOptions Lower(in SceneOptions value, Owner? owner, Scratch scratch)
    {
        KeelSceneOptions low = default;
        low.AllowOutsidePaths = value.AllowOutsidePaths;
        low.SkipUnsupported = value.SkipUnsupported;
        low.Systems = LowerAll(value.Systems.Span, owner, scratch);
        low.SystemCount = (nuint)value.Systems.Length;
        return low;
    }

    internal static void Fill(in KeelSeat low, ref Seat value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Position = low.Position;
        value.Rotation = low.Rotation;
    }

    internal static Seat Lift(in KeelSeat low, Owner? owner)
    {
        Seat value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelSeat Lower(in Seat value, Owner? owner)
    {
        KeelSeat low = default;
        low.Body = value.Body.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        return low;
    }

    internal static void Fill(in KeelSensorEvent low, ref SensorEvent value, Owner? owner)
    {
        Fill(low.Sensor, ref value.Sensor, owner);
        Fill(low.Visitor, ref value.Visitor, owner);
        value.Entered = low.Entered;
    }

    internal static Span<SensorEvent> LiftAll(KeelSensorEvent* low, Span<SensorEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static Span<Shape> LiftAll(KeelShape* low, Span<Shape> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = new Shape(owner, low[i]);
        return values;
    }

    internal static void Fill(in KeelShapeInfo low, ref ShapeInfo value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Kind = low.Kind;
        value.Size = low.Size;
        value.Asset = Keel.Asset.Borrow(low.Asset);
        value.Scale = low.Scale;
        value.Def = low.Def;
    }

    internal static ShapeInfo Lift(in KeelShapeInfo low, Owner? owner)
    {
        ShapeInfo value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static void Fill(in KeelSleepEvent low, ref SleepEvent value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Asleep = low.Asleep;
    }

    internal static Span<SleepEvent> LiftAll(KeelSleepEvent* low, Span<SleepEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelTireDeformer low, ref TireDeformer value, Owner? owner)
    {
        value.Tires = new Tires(owner, low.Tires);
        value.Wheel = low.Wheel;
        value.State = low.State;
        value.Tier = low.Tier;
        value.Weight = low.Weight;
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.Field = low.Field;
    }

    internal static TireDeformer Lift(in KeelTireDeformer low, Owner? owner)
    {
        TireDeformer value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static void Fill(in KeelTiresDef low, ref TiresDef value, Owner? owner)
    {
        value.Owner = low.Owner;
        value.OwnerHost = new TireHost(owner, low.OwnerHost);
        value.Profile = low.Profile == null ? null : *low.Profile;
    }

    internal static TiresDef Lift(in KeelTiresDef low, Owner? owner)
    {
        TiresDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelTiresDef Lower(in TiresDef value, Owner? owner, Scratch scratch)
    {
        KeelTiresDef low = default;
        low.Owner = value.Owner;
        low.OwnerHost = value.OwnerHost.In(owner);
        low.Profile = value.Profile.HasValue ? scratch.Put(value.Profile.Value) : null;
        return low;
    }

    internal static void Fill(in KeelTouchEvent low, ref TouchEvent value, Owner? owner)
    {
        Fill(low.A, ref value.A, owner);
        Fill(low.B, ref value.B, owner);
        value.Began = low.Began;
    }

    internal static Span<TouchEvent> LiftAll(KeelTouchEvent* low, Span<TouchEvent> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static void Fill(in KeelUnpackDef low, ref UnpackDef value, Owner? owner)
    {
        value.Role = low.Role;
        if (low.Assets != null) value.Assets = LiftAll(low.Assets, new Asset[low.AssetCount], owner).ToArray();
    }

    internal static UnpackDef Lift(in KeelUnpackDef low, Owner? owner)
    {
        UnpackDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelUnpackDef Lower(in UnpackDef value, Owner? owner, Scratch scratch)
    {
        KeelUnpackDef low = default;
        low.Role = value.Role;
        low.Assets = LowerAll(value.Assets.Span, owner, scratch);
        low.AssetCount = (nuint)value.Assets.Length;
        return low;
    }

    internal static void Fill(in KeelVehicleDef low, ref VehicleDef value, Owner? owner)
    {
        if (low.Wheels != null) value.Wheels = LiftAll(low.Wheels, new WheelDef[low.WheelCount], owner).ToArray();
        value.Engine = low.Engine;
        value.Gearbox = low.Gearbox;
        value.Steering = low.Steering;
        value.AxleLock = low.AxleLock;
        value.CenterLock = low.CenterLock;
        value.Manual = low.Manual;
        value.AntiLock = low.AntiLock;
        value.TractionControl = low.TractionControl;
        value.SteeringAssist = low.SteeringAssist;
        value.Filter = low.Filter;
    }

    internal static VehicleDef Lift(in KeelVehicleDef low, Owner? owner)
    {
        VehicleDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelVehicleDef Lower(in VehicleDef value, Owner? owner, Scratch scratch)
    {
        KeelVehicleDef low = default;
        low.Wheels = scratch.PutAll(value.Wheels.Span);
        low.WheelCount = (nuint)value.Wheels.Length;
        low.Engine = value.Engine;
        low.Gearbox = value.Gearbox;
        low.Steering = value.Steering;
        low.AxleLock = value.AxleLock;
        low.CenterLock = value.CenterLock;
        low.Manual = value.Manual;
        low.AntiLock = value.AntiLock;
        low.TractionControl = value.TractionControl;
        low.SteeringAssist = value.SteeringAssist;
        low.Filter = value.Filter;
        return low;
    }

    internal static void Fill(in KeelViewpoint low, ref Viewpoint value, Owner? owner)
    {
        value.Body = new Body(owner, low.Body);
        value.Position = low.Position;
        value.Range = low.Range;
        value.InsideRange = low.InsideRange;
    }

    internal static Viewpoint Lift(in KeelViewpoint low, Owner? owner)
    {
        Viewpoint value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelViewpoint Lower(in Viewpoint value, Owner? owner)
    {
        KeelViewpoint low = default;
        low.Body = value.Body.In(owner);
        low.Position = value.Position;
        low.Range = value.Range;
        low.InsideRange = value.InsideRange;
        return low;
    }

    internal static Span<WheelDef> LiftAll(WheelDef* low, Span<WheelDef> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = low[i];
        return values;
    }

    internal static void Fill(in KeelWheelState low, ref WheelState value, Owner? owner)
    {
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.SteerAngle = low.SteerAngle;
        value.RollAngle = low.RollAngle;
        value.Spin = low.Spin;
        value.Compression = low.Compression;
        value.Load = low.Load;
        value.RestingLoad = low.RestingLoad;
        value.Deflection = low.Deflection;
        value.RestingDeflection = low.RestingDeflection;
        value.OnRim = low.OnRim;
        value.Ground = new Body(owner, low.Ground);
        value.GroundShape = new Shape(owner, low.GroundShape);
        value.GroundTag = low.GroundTag;
        value.Point = low.Point;
        value.Normal = low.Normal;
        value.Force = low.Force;
        value.SlipRatio = low.SlipRatio;
        value.SlipAngle = low.SlipAngle;
        value.GripUsed = low.GripUsed;
        value.Skid = low.Skid;
    }

    internal static Span<WheelState> LiftAll(KeelWheelState* low, Span<WheelState> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) Fill(low[i], ref values[i], owner);
        return values;
    }

    internal static Span<Zone> LiftAll(KeelZone* low, Span<Zone> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = new Zone(owner, low[i]);
        return values;
    }

    internal static void Fill(in KeelZoneDef low, ref ZoneDef value, Owner? owner)
    {
        value.Frame = new Frame(owner, low.Frame);
        value.Body = new Body(owner, low.Body);
        value.Position = low.Position;
        value.Rotation = low.Rotation;
        value.Pull = low.Pull;
        value.Direction = low.Direction;
        value.Radius = low.Radius;
        value.Strength = low.Strength;
        value.InverseSquareFrom = low.InverseSquareFrom;
        value.GrowsWithin = low.GrowsWithin;
        value.Priority = low.Priority;
        value.Mix = low.Mix;
        value.Relative = low.Relative;
        value.Exclusive = low.Exclusive;
        value.UserData = low.UserData;
    }

    internal static ZoneDef Lift(in KeelZoneDef low, Owner? owner)
    {
        ZoneDef value = default;
        Fill(low, ref value, owner);
        return value;
    }

    internal static KeelZoneDef Lower(in ZoneDef value, Owner? owner)
    {
        KeelZoneDef low = default;
        low.Frame = value.Frame.In(owner);
        low.Body = value.Body.In(owner);
        low.Position = value.Position;
        low.Rotation = value.Rotation;
        low.Pull = value.Pull;
        low.Direction = value.Direction;
        low.Radius = value.Radius;
        low.Strength = value.Strength;
        low.InverseSquareFrom = value.InverseSquareFrom;
        low.GrowsWithin = value.GrowsWithin;
        low.Priority = value.Priority;
        low.Mix = value.Mix;
        low.Relative = value.Relative;
        low.Exclusive = value.Exclusive;
        low.UserData = value.UserData;
        return low;
    }

    internal static Span<string> LiftAll(byte** low, Span<string> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = Lift(low[i])!;
        return values;
    }

    internal static byte** LowerAll(ReadOnlySpan<string> values, Owner? owner, Scratch scratch)
    {
        var low = (byte**)scratch.Reserve(values.Length, sizeof(byte*));
        for (int i = 0; i < values.Length; i++) low[i] = scratch.Text(values[i]);
        return low;
    }

    internal static Span<int> LiftAll(nuint* low, Span<int> values, Owner? owner)
    {
        for (int i = 0; i < values.Length; i++) values[i] = Lift(low[i]);
        return values;
    }
}
