// Generated from the C headers by `make bindings`. Do not edit.
#nullable enable
#pragma warning disable CS0169 // an inline array names only its first item
using System;
using System.Runtime.InteropServices;
using Keel.Low;
using static Keel.Bridge;

namespace Keel;

public static class Constants
{
    public const string Version = "0.1.0";
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. m, from the origin
    /// of a space</summary>
    public const double MaxPosition = 10000000000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. m, of a
    /// shape</summary>
    public const double MinSize = 0.0001;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. m, of a shape or a
    /// frame, and of an offset within a body</summary>
    public const double MaxSize = 10000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. m/s</summary>
    public const double MaxSpeed = 1000000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. rad/s</summary>
    public const double MaxSpin = 100000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. m/s^2</summary>
    public const double MaxAcceleration = 1000000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. kg</summary>
    public const double MinMass = 1e-09;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. kg</summary>
    public const double MaxMass = 1e+18;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. kg/m^3</summary>
    public const double MaxDensity = 1000000000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. kg m^2</summary>
    public const double MinMoment = 1e-19;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. kg m^2</summary>
    public const double MaxMoment = 1e+33;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. friction, drag, and
    /// the scale and smoothing ticks of frame inertia</summary>
    public const double MaxCoefficient = 1000000.0;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. steps per
    /// second</summary>
    public const int MinRate = 1;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. steps per
    /// second</summary>
    public const int MaxRate = 100000;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component.</summary>
    public const int MaxThreads = 256;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. frames within
    /// frames</summary>
    public const int MaxFrameDepth = 32;
    /// <summary>Limits. A value past one is refused. Those on vectors hold for each component. bodies, shapes,
    /// joints, frames or contacts in one world, of each</summary>
    public const int MaxObjects = 67108864;
    /// <summary>so that a double holds it</summary>
    public const long MaxStepCount = 9007199254740991;
    /// <summary>on the hull; the cloud may have KEEL_MAX_TRIANGLES points</summary>
    public const int MaxHullVertices = 16384;
    /// <summary>or vertices of a mesh, or heights of a field</summary>
    public const int MaxTriangles = 67108864;
    /// <summary>columns or rows of a height field</summary>
    public const int MaxFieldSide = 32768;
    public const int MaxAssetMaterials = 65535;
    /// <summary>The material index of a cell of a height field that is not there.</summary>
    public const int Hole = 65535;
    public const int MaxBoatParts = 16;
    /// <summary>in one batch</summary>
    public const int MaxQueries = 1073741824;
    /// <summary>steps</summary>
    public const int MaxHistory = 4096;
    /// <summary>rad</summary>
    public const double MaxSlope = 1.5;
    public const int MaxDrawnContacts = 128;
    /// <summary>m/s</summary>
    public const double SlowestHit = 0.5;
    /// <summary>on one fluid</summary>
    public const int MaxWaves = 32;
    /// <summary>by one body at a time: those that count first among the ones that it is near</summary>
    public const int MaxFluidsFelt = 16;
    /// <summary>m</summary>
    public const double MinWavelength = 0.01;
    public const float OwnDrag = -1.0f;
    /// <summary>1/s</summary>
    public const double MaxUprightSpeed = 1000.0;
    /// <summary>m</summary>
    public const double LongestGlide = 1.0;
    /// <summary>bodies at once, on one client</summary>
    public const int MaxPredicted = 64;
    /// <summary>ticks</summary>
    public const int MaxReplay = 255;
    /// <summary>bytes for one tick</summary>
    public const int MaxInput = 256;
    /// <summary>bytes of one state</summary>
    public const int MaxPredictionSize = 65536;
    /// <summary>bytes; with IPv6, UDP and DTLS around it, still under the 1,280 of any path</summary>
    public const int MaxPacket = 1160;
    /// <summary>bytes</summary>
    public const int MaxLabel = 1024;
    /// <summary>of one server</summary>
    public const int MaxPeers = 4096;
    /// <summary>bodies in a server's world, each carrier counted twice</summary>
    public const int MaxReplicated = 1048576;
    /// <summary>bytes of one asset</summary>
    public const int MaxTransfer = 1073741824;
    public const int LeastBudget = 4000;
    public const double MaxBudget = 1000000000000.0;
    /// <summary>riders on riders, seated characters included</summary>
    public const int MaxRideDepth = 256;
    public const int MaxRollback = 1024;
    public const int SaveVersion = 1;
    public const int DentRows = 128;
    public const int DentTreadColumns = 16;
    public const int DentColumns = 18;
    /// <summary>of one vehicle</summary>
    public const int MaxTireWheels = 256;
    public const int MaxTireTiers = 4;
    /// <summary>in a budget</summary>
    public const int MaxTireRays = 16777216;
    /// <summary>in a budget</summary>
    public const int MaxTireDeformers = 65536;
    public const int MaxTireRaysAround = 64;
    /// <summary>on one body</summary>
    public const int MaxWheels = 256;
    public const int MaxGears = 16;
    public const int TorquePoints = 8;
    /// <summary>m, of a radius or a width</summary>
    public const double MinWheelSize = 0.001;
    /// <summary>m, of those and of travel</summary>
    public const double MaxWheelSize = 1000.0;
    /// <summary>Pa</summary>
    public const double MaxPressure = 1000000000.0;
    /// <summary>of a spring, a damper, a torque or a wheel's inertia</summary>
    public const double MaxStrength = 1e+24;
    /// <summary>of a gear, whose most is KEEL_MAX_COEFFICIENT</summary>
    public const double MinRatio = 1e-06;
    public const double MinCornering = 0.1;
    public const double MaxCornering = 1000.0;
    /// <summary>rad</summary>
    public const double MaxSteer = 1.4;
    /// <summary>In a setting that is marked "suited", this has Keel work out a value from the body's mass and the
    /// wheels' places.</summary>
    public const float Suited = -1.0f;
    /// <summary>bytes of a GLB, a glTF buffer or a saved world</summary>
    public const long MaxFile = 4294967295;
    /// <summary>bytes of a scene, or of the JSON in a glTF or GLB file</summary>
    public const int MaxJson = 1073741824;
    /// <summary>bytes of any of them that comes through a pipe, whose size is known only at its end</summary>
    public const int MaxPipe = 268435456;
    public const int MaxSystems = 63;
    public const int MaxWarnings = 32;
}

/// <summary>How two surfaces' values make the contact's. If they ask for different rules, the one later in this
/// list is used.</summary>
public enum Combine
{
    /// <summary>the geometric mean of frictions, and the larger restitution</summary>
    Usual = 0,
    Multiply = 1,
    Maximum = 2,
    Minimum = 3,
    Average = 4,
}

public enum Status
{
    Ok = 0,
    /// <summary>null, not finite, out of range, or wrong for this kind of body</summary>
    InvalidArgument = 1,
    /// <summary>null or stale</summary>
    InvalidHandle = 2,
    /// <summary>the allocator or the system refused; the call may be repeated</summary>
    OutOfMemory = 3,
    /// <summary>too many objects, or frames nested too deep</summary>
    LimitReached = 4,
    /// <summary>this processor or build cannot do it</summary>
    Unsupported = 5,
    /// <summary>the step was taken, but a body left the limits of types.h and was made inactive</summary>
    Diverged = 6,
    /// <summary>something newer has overtaken it, as a later epoch does</summary>
    Stale = 7,
    /// <summary>a file could not be read or written</summary>
    FileError = 8,
    /// <summary>bytes that are damaged, of another kind, or describe what cannot be</summary>
    BadData = 9,
    /// <summary>it depends on something that this world does not have</summary>
    Missing = 10,
}

public enum AssetKind
{
    Hull = 0,
    Mesh = 1,
    HeightField = 2,
}

public enum BoatPartKind
{
    /// <summary>a flat blade that faces along its X axis</summary>
    Keel = 0,
    /// <summary>the same, and steering turns it</summary>
    Rudder = 1,
    /// <summary>it pushes along its Z axis, and steering may turn it</summary>
    Propeller = 2,
}

public enum BodyType
{
    /// <summary>moved by forces and contacts</summary>
    Dynamic = 0,
    /// <summary>keeps its velocities, and pushes dynamic bodies</summary>
    Kinematic = 1,
    /// <summary>never moves by itself; its velocities are zero</summary>
    Static = 2,
}

/// <summary>Bits that stop a dynamic body from moving along an axis of its space, or from turning about an axis
/// of its own.</summary>
[Flags]
public enum Locks
{
    None = 0,
    PositionX = 0x1,
    PositionY = 0x2,
    PositionZ = 0x4,
    Position = 0x7,
    RotationX = 0x8,
    RotationY = 0x10,
    RotationZ = 0x20,
    Rotation = 0x38,
}

public enum ShapeKind
{
    Box = 0,
    Capsule = 1,
    Sphere = 2,
    Cylinder = 3,
    Hull = 4,
    Mesh = 5,
    HeightField = 6,
}

/// <summary>Who meets a shape: what is within its body's frame, or all else. A solid outer hull must not eject
/// its own cargo.</summary>
public enum Sides
{
    Inside = 1,
    Outside = 2,
    Both = 3,
}

/// <summary>All but the first pull toward the nearest point of something, and not at all on that thing
/// itself.</summary>
public enum Pull
{
    Direction = 0,
    /// <summary>the zone's origin</summary>
    Center = 1,
    /// <summary>its Y axis</summary>
    Axis = 2,
    /// <summary>a disc about that axis</summary>
    Disc = 3,
    /// <summary>the rim of that disc</summary>
    Ring = 4,
    /// <summary>the shapes given to keel_zone_set_cores</summary>
    Cores = 5,
}

public enum Mix
{
    /// <summary>it replaces the gravity so far</summary>
    Override = 0,
    Add = 1,
}

[Flags]
public enum DrawLayers
{
    None = 0,
    Shapes = 0x1,
    /// <summary>of each shape, along the root space's axes</summary>
    Bounds = 0x2,
    /// <summary>the normal at each point of a dynamic body's first KEEL_MAX_DRAWN_CONTACTS patches</summary>
    Contacts = 0x4,
    /// <summary>each dynamic body's centre of mass and principal axes</summary>
    Centers = 0x8,
    /// <summary>each interior, and its axes</summary>
    Frames = 0x10,
    /// <summary>both mounts' axes, and lines from each body's origin through them; riders' too</summary>
    Joints = 0x20,
    /// <summary>their volumes and cores, and the way that they pull</summary>
    Zones = 0x40,
    /// <summary>their surfaces, each body's displacement, and the parts of boats</summary>
    Fluids = 0x80,
    All = 0xff,
}

/// <summary>0xRRGGBB. No two are equal, so you may also use them as labels.</summary>
public enum Color
{
    Awake = 0xf0a030,
    Asleep = 0x6080b0,
    Kinematic = 0x30c0b0,
    Static = 0x909090,
    Inactive = 0x505050,
    Sensor = 0xe0e040,
    Bounds = 0x806090,
    Contact = 0xff60c0,
    Frame = 0x70d0ff,
    Joint = 0xffffff,
    Ray = 0xb0a070,
    Zone = 0xc060ff,
    Fluid = 0x2090e0,
    X = 0xff4040,
    Y = 0x40e040,
    Z = 0x4060ff,
}

public enum FluidKind
{
    /// <summary>everything below its origin</summary>
    Ocean = 0,
    Box = 1,
    Sphere = 2,
}

public enum ForceMode
{
    /// <summary>N or N m, spread over the step</summary>
    Force = 0,
    /// <summary>m/s^2 or rad/s^2, spread over the step</summary>
    Acceleration = 1,
    /// <summary>N s or N m s, at the start of the step</summary>
    Impulse = 2,
    /// <summary>m/s or rad/s, at the start of the step</summary>
    VelocityChange = 3,
}

public enum BuoyancyMethod
{
    /// <summary>the true submerged volume and its centroid</summary>
    Exact = 0,
    /// <summary>the share of 125 points that is submerged, for content that was tuned that way</summary>
    Sampled = 1,
}

/// <summary>The joint's axis is the X axis of its mounts.</summary>
public enum JointType
{
    /// <summary>holds the mounts together; limit KEEL_SWING for a cone, and KEEL_ANGLE_X for the twist</summary>
    Ball = 0,
    /// <summary>leaves only KEEL_ANGLE_X free</summary>
    Hinge = 1,
    /// <summary>leaves only KEEL_TRAVEL_X free</summary>
    Slider = 2,
    /// <summary>leaves nothing free</summary>
    Fixed = 3,
    /// <summary>holds KEEL_DISTANCE at 1 m: a rod. With a low limit of 0 it is a rope; if soft, a spring.</summary>
    Distance = 4,
    /// <summary>leaves everything free</summary>
    General = 5,
}

public enum Measure
{
    /// <summary>m, along each axis of b's mount</summary>
    TravelX = 0,
    TravelY = 1,
    TravelZ = 2,
    /// <summary>rad, the twist about each axis. It counts whole turns if the other two angles are locked, and is
    /// otherwise within half a turn of the middle of its limit.</summary>
    AngleX = 3,
    AngleY = 4,
    AngleZ = 5,
    /// <summary>m, between the mounts; see `distance_axes`</summary>
    Distance = 6,
    /// <summary>rad, from 0 to pi, between their X axes; see `swing_axes`</summary>
    Swing = 7,
}

public enum Axes
{
    Xy = 3,
    Xz = 5,
    Yz = 6,
    Xyz = 7,
}

public enum Role
{
    /// <summary>this world simulates it, as a world on its own does all its bodies</summary>
    Authority = 0,
    /// <summary>a copy on another server</summary>
    Ghost = 1,
    /// <summary>a copy on a client</summary>
    Client = 2,
}

/// <summary>Each has all that the one before it has.</summary>
public enum ParcelDetail
{
    /// <summary>Shapes, settings, frame, joints, influencer, vehicle, character, boat, and the zones and fluids on
    /// it or in its frame; its id, epoch and tag. A new body is at rest at the origin of the frame that it was in,
    /// and one that is already there keeps its frame and motion. For a sender that has a cheaper way to send
    /// motion.</summary>
    Description = 0,
    /// <summary>exact pose, velocities, sleep and controls: for a ghost or a client</summary>
    Motion = 1,
    /// <summary>contacts, the forces in them and in joints and wheels, smoothing: for a new authority</summary>
    Handover = 2,
}

public enum Stage
{
    /// <summary>waking under changed fields, and how far each body may move</summary>
    Forecast = 0,
    /// <summary>the broad phase</summary>
    Pairs = 1,
    /// <summary>the narrow phase</summary>
    Contacts = 2,
    /// <summary>finding islands, and packing them into batches</summary>
    Islands = 3,
    /// <summary>fields, contacts and integration</summary>
    Solve = 4,
    /// <summary>bodies entering and leaving frames</summary>
    Crossings = 5,
    Sleep = 6,
    /// <summary>sampling the carriers' motion</summary>
    Frames = 7,
}

public enum Phase
{
    /// <summary>the client does not have the whole world yet</summary>
    Joining = 0,
    /// <summary>it has</summary>
    Playing = 1,
    /// <summary>this end has said goodbye, and is not done</summary>
    Leaving = 2,
    /// <summary>by a goodbye from either end. After the server's, the client shows the server's last
    /// state.</summary>
    Ended = 3,
    /// <summary>nothing came from the other end for too long</summary>
    TimedOut = 4,
    /// <summary>the client could not take in what the server sent</summary>
    Failed = 5,
}

/// <summary>When a budget cannot carry all motion, each level is updated four times as often as the one
/// below.</summary>
public enum Priority
{
    Low = 0,
    /// <summary>the default</summary>
    Normal = 1,
    High = 2,
    /// <summary>before all else. Carriers and controlled bodies always are.</summary>
    Urgent = 3,
}

public enum CopyChange
{
    Made = 0,
    /// <summary>its shapes, settings or label, or what is attached to it</summary>
    Changed = 1,
    /// <summary>the handle is stale</summary>
    Removed = 2,
    /// <summary>this client now controls it</summary>
    Granted = 3,
    Revoked = 4,
}

/// <summary>What a rider that leaves takes with it, beside its own velocity over the parent.</summary>
public enum Inherit
{
    /// <summary>the velocity of the point where it was, and the spin: nothing changes as it leaves</summary>
    Point = 0,
    /// <summary>the velocity of the parent's centre of mass</summary>
    Parent = 1,
    /// <summary>the parent goes on without it</summary>
    Nothing = 2,
}

/// <summary>For a host that keeps the rim radius as a parameter of its materials.</summary>
public enum RimSource
{
    /// <summary>an empty slot</summary>
    NoMaterial = 0,
    /// <summary>the material has no such parameter</summary>
    Absent = 1,
    /// <summary>it has the default of the material that it derives from</summary>
    Inherited = 2,
    /// <summary>it sets the parameter itself</summary>
    Own = 3,
}

public enum DeformerState
{
    None = 0,
    Tracing = 1,
    Fading = 2,
}

public unsafe partial struct Vec3
{
    public float X;
    public float Y;
    public float Z;
}

/// <summary>A position. Doubles keep a scene far from the origin as exact as one at the origin.</summary>
public unsafe partial struct Pos
{
    public double X;
    public double Y;
    public double Z;
}

/// <summary>A rotation. Keel normalises it, and refuses one whose length is zero.</summary>
public unsafe partial struct Quat
{
    public float X;
    public float Y;
    public float Z;
    public float W;
}

public unsafe partial struct Pose
{
    public Pos Position;
    public Quat Rotation;
}

public unsafe partial struct Material
{
    /// <summary>kg/m^3, and may be 0; 1000</summary>
    public float Density;
    /// <summary>0.6</summary>
    public float Friction;
    /// <summary>from 0 to 1; 0</summary>
    public float Restitution;
    /// <summary>m: rolling and spinning meet a torque of up to this times the load, and two combine as the larger;
    /// 0. For a wheel it is the usual coefficient of rolling resistance times the radius.</summary>
    public float RollingResistance;
    /// <summary>in the shape's axes: the surface slides along itself, as a conveyor belt does; zero</summary>
    public Vec3 SurfaceVelocity;
    public Combine FrictionCombine;
    public Combine RestitutionCombine;
    /// <summary>yours, for telling surfaces apart in hits and events; 0</summary>
    public uint Tag;

    /// <summary>The defaults. In C, keel_material.</summary>
    public Material()
    {
        var result = Native.keel_material();
        this = result;
    }
}

/// <summary>Two shapes meet only if each is in a layer that the other's mask has.</summary>
public unsafe partial struct Filter
{
    /// <summary>a bit for each; 1, which is layer 0</summary>
    public ulong Layers;
    /// <summary>all</summary>
    public ulong Mask;
}

public unsafe partial struct WorldDef
{
    /// <summary>steps per second; 60</summary>
    public double Rate;
    /// <summary>in the root space; (0, -9.81, 0)</summary>
    public Vec3 Gravity;
    private byte sleep;
    /// <summary>whether bodies may sleep; true</summary>
    public bool Sleep { readonly get => sleep != 0; set => sleep = Bridge.Lower(value); }
    /// <summary>1, 4, 8 or 16; the widest that this processor has. Results do not depend on it.</summary>
    public uint Lanes;
    /// <summary>the caller's included; one for each core that the process may use. Results do not depend on
    /// it.</summary>
    public uint Threads;
    /// <summary>the C library's</summary>
    public KeelAllocator Allocator;
    /// <summary>a null `run`, the default, gives the world a thread pool of its own</summary>
    public KeelTasks Tasks;

    /// <summary>The defaults. In C, keel_world_def.</summary>
    public WorldDef()
    {
        var result = Native.keel_world_def();
        this = result;
    }
}

/// <summary>A surface that is solid from the side on which its triangles run counter-clockwise. Vertices at the
/// same place are joined, so bodies slide across the seams. Triangles without area are left out.</summary>
public unsafe partial struct MeshDef
{
    public ReadOnlyMemory<Vec3> Vertices;
    /// <summary>three for each triangle</summary>
    public ReadOnlyMemory<uint> Indices;
    /// <summary>one for each triangle; null to use the shape's material for all</summary>
    public ReadOnlyMemory<ushort> MaterialIndices;
    /// <summary>their densities are not used</summary>
    public ReadOnlyMemory<Material> Materials;
}

/// <summary>Ground that is solid from above. heights[row * columns + column] is at x = column * spacing, z =
/// row * spacing. The cell between four heights is two triangles, which meet on the diagonal from (column + 1,
/// row) to (column, row + 1). Cells are numbered row * (columns - 1) + column, and triangles at twice that and
/// the next.</summary>
public unsafe partial struct HeightFieldDef
{
    public ReadOnlyMemory<float> Heights;
    /// <summary>from 2 to KEEL_MAX_FIELD_SIDE each</summary>
    public int Columns;
    /// <summary>from 2 to KEEL_MAX_FIELD_SIDE each</summary>
    public int Rows;
    public float Spacing;
    /// <summary>One for each cell, or KEEL_HOLE; may be null. With no materials, any other index stands for the
    /// shape's material.</summary>
    public ReadOnlyMemory<ushort> MaterialIndices;
    public ReadOnlyMemory<Material> Materials;
}

public unsafe partial struct AssetInfo
{
    public AssetKind Kind;
    /// <summary>its bounds</summary>
    public Vec3 Lower;
    /// <summary>its bounds</summary>
    public Vec3 Upper;
    /// <summary>of a hull or a closed mesh, else 0</summary>
    public float Volume;
    /// <summary>of that volume, else of the surface</summary>
    public Vec3 Centroid;
    public uint VertexCount;
    /// <summary>polygons of a hull, else triangles</summary>
    public uint FaceCount;
    public ulong Bytes;
}

/// <summary>A part acts on the flow past its own position, and fades out as it leaves the fluid: over the
/// height of a square of its area.</summary>
public unsafe partial struct BoatPart
{
    public BoatPartKind Kind;
    /// <summary>in body axes; zero</summary>
    public Vec3 Position;
    /// <summary>in body axes; identity</summary>
    public Quat Rotation;
    /// <summary>m^2, of the blade or of the propeller's disc; 0.05</summary>
    public float Area;
    /// <summary>rad, at most pi / 2: how far full steering turns it about its Y axis, the way that suits a part at
    /// the stern. Make it negative for one at the bow. 0.5 for a rudder; 0 for a propeller; not used for a
    /// keel.</summary>
    public float SteerAngle;
    /// <summary>N, of a propeller at full throttle that stands still in water; 4000</summary>
    public float Thrust;
    /// <summary>m/s, of the flow at which that has fallen to nothing; 40</summary>
    public float Speed;

    /// <summary>The defaults. In C, keel_boat_part.</summary>
    public BoatPart(BoatPartKind kind)
    {
        var result = Native.keel_boat_part(kind);
        this = result;
    }
}

/// <summary>The hull's drags are in body axes, and take the place of the influencer's fluid drags. Along each
/// axis the rate is drag + quadratic_drag x speed.</summary>
public unsafe partial struct BoatDef
{
    /// <summary>1/s; (1, 3, 0.05)</summary>
    public Vec3 Drag;
    /// <summary>1/m; (0.5, 1, 0.02)</summary>
    public Vec3 QuadraticDrag;
    /// <summary>1/s; (3, 0.5, 2)</summary>
    public Vec3 AngularDrag;
    /// <summary>0</summary>
    public uint PartCount;
    public PartsArray Parts;

    /// <summary>16 values.</summary>
    public struct PartsArray
    {
        private BoatPart item0, item1, item2, item3, item4, item5, item6, item7, item8, item9, item10, item11, item12, item13, item14, item15;

        public int Length => 16;
        private Span<BoatPart> Items => MemoryMarshal.CreateSpan(ref item0, 16);

        public BoatPart this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<BoatPart> destination) => Items.CopyTo(destination);
    }

    /// <summary>The defaults. In C, keel_boat_def.</summary>
    public BoatDef()
    {
        var result = Native.keel_boat_def();
        this = result;
    }
}

public unsafe partial struct BodyDef
{
    /// <summary>KEEL_DYNAMIC</summary>
    public BodyType Type;
    /// <summary>the space that it is in, and that the next four are in; the root space</summary>
    public Frame Frame;
    /// <summary>of its origin; zero</summary>
    public Pos Position;
    /// <summary>identity</summary>
    public Quat Rotation;
    /// <summary>of its centre of mass; zero, and must be zero if it is static</summary>
    public Pos Velocity;
    /// <summary>likewise</summary>
    public Vec3 AngularVelocity;
    /// <summary>1/s: a step multiplies the velocity by max(0, 1 - drag / rate); 0</summary>
    public float Drag;
    /// <summary>likewise; 0.05</summary>
    public float AngularDrag;
    /// <summary>KeelLock bits; none</summary>
    public Locks Locks;
    /// <summary>multiplies the gravity that it feels; 1</summary>
    public float GravityFactor;
    /// <summary>true</summary>
    public bool UseGravity;
    /// <summary>true: it keeps its angular momentum and so may tumble; false: its angular velocity</summary>
    public bool Gyroscopic;
    /// <summary>true; an inactive body keeps its state, but does not move, collide or take forces</summary>
    public bool Active;
    /// <summary>true: it enters and leaves frames by itself</summary>
    public bool Cross;
    /// <summary>yours: a number, or a pointer cast through uintptr_t; 0</summary>
    public ulong UserData;
    /// <summary>yours too, but other processes get it with the body: see role.h; 0</summary>
    public ulong Tag;

    /// <summary>The defaults. In C, keel_body_def.</summary>
    public BodyDef()
    {
        var result = Native.keel_body_def();
        this = Lift(result, null);
    }
}

public unsafe partial struct ShapeDef
{
    /// <summary>in body axes; zero</summary>
    public Vec3 Position;
    /// <summary>in body axes; identity</summary>
    public Quat Rotation;
    public Material Material;
    public Filter Filter;
    private byte sensor;
    /// <summary>A sensor pushes nothing and weighs nothing. It reports the shapes that overlap it, unless they are
    /// sensors too or both bodies are static. A mesh or height field overlaps only with its surface.
    /// False.</summary>
    public bool Sensor { readonly get => sensor != 0; set => sensor = Bridge.Lower(value); }
    private byte reportContacts;
    /// <summary>whether its contacts give touch and hit events; false</summary>
    public bool ReportContacts { readonly get => reportContacts != 0; set => reportContacts = Bridge.Lower(value); }
    /// <summary>KEEL_SEEN_BOTH</summary>
    public Sides Sides;
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>The defaults. In C, keel_shape_def.</summary>
    public ShapeDef()
    {
        var result = Native.keel_shape_def();
        this = result;
    }
}

public unsafe partial struct ShapeInfo
{
    public Body Body;
    public ShapeKind Kind;
    /// <summary>full extents along its own axes: a capsule's are (diameter, height, diameter)</summary>
    public Vec3 Size;
    /// <summary>of a hull, mesh or height field; else null</summary>
    public Asset? Asset;
    /// <summary>of that asset</summary>
    public Vec3 Scale;
    public ShapeDef Def;
}

/// <summary>A query sees the active bodies of every space, as a body in its own would.</summary>
public unsafe partial struct QueryDef
{
    /// <summary>the space that every position and direction is in, those of hits too; the root space</summary>
    public Frame Frame;
    /// <summary>the query meets what a shape with this filter would; all layers, and a mask of all</summary>
    public Filter Filter;
    /// <summary>bodies to pass over, among which stale handles do no harm; none</summary>
    public ReadOnlyMemory<Body> Skip;
    /// <summary>whether it sees sensors; false</summary>
    public bool Sensors;
    /// <summary>overlaps tell only the body, the shape and their user data, several times sooner; false</summary>
    public bool WhichOnly;
    /// <summary>sees bodies where they were then, which may be between steps: see keel_world_keep_history;
    /// 0</summary>
    public double StepsAgo;

    /// <summary>The defaults. In C, keel_query_def.</summary>
    public QueryDef()
    {
        var result = Native.keel_query_def();
        this = Lift(result, null);
    }
}

/// <summary>A miss is all zeros, so its body is the null handle. Of hits at equal distances, the order depends
/// only on the calls that built the world.</summary>
public unsafe partial struct Hit
{
    public Body Body;
    public Shape Shape;
    /// <summary>on the shape's surface</summary>
    public Pos Point;
    /// <summary>travelled by a ray or a cast; else between the surfaces, and negative where they overlap</summary>
    public double Distance;
    /// <summary>of the travel of a ray or a cast; else 0</summary>
    public float Fraction;
    /// <summary>unit, away from the shape</summary>
    public Vec3 Normal;
    /// <summary>of a mesh or a height field; else 0</summary>
    public uint Triangle;
    /// <summary>the triangle's if its asset has materials, else the shape's</summary>
    public Material Material;
    public ulong BodyUserData;
    public ulong ShapeUserData;
}

/// <summary>A ray hits a shape where it enters from outside. So it passes out of a solid that it starts in, and
/// through the backs of triangles.</summary>
public unsafe partial struct Ray
{
    public Pos Origin;
    /// <summary>to its end; within KEEL_MAX_POSITION</summary>
    public Vec3 Travel;
}

/// <summary>A convex shape that is not part of the world.</summary>
public unsafe partial struct Probe
{
    public Pos Position;
    public Quat Rotation;
    /// <summary>any but a mesh or a height field</summary>
    public ShapeKind Kind;
    /// <summary>as in KeelShapeInfo; not read for a hull</summary>
    public Vec3 Size;
    /// <summary>the probe holds no reference to it</summary>
    public Asset? Hull;
    /// <summary>of that hull</summary>
    public Vec3 Scale;

    /// <summary>These are unturned, and take what the calls of shape.h take. In C, keel_box_probe.</summary>
    public static Probe CreateBox(Pos position, Vec3 size)
    {
        var result = Native.keel_box_probe(position, size);
        return Lift(result, null);
    }

    /// <summary>These are unturned, and take what the calls of shape.h take. In C, keel_sphere_probe.</summary>
    public static Probe CreateSphere(Pos position, float radius)
    {
        var result = Native.keel_sphere_probe(position, radius);
        return Lift(result, null);
    }

    /// <summary>These are unturned, and take what the calls of shape.h take. In C, keel_capsule_probe.</summary>
    public static Probe CreateCapsule(Pos position, float radius, float height)
    {
        var result = Native.keel_capsule_probe(position, radius, height);
        return Lift(result, null);
    }

    /// <summary>These are unturned, and take what the calls of shape.h take. In C, keel_cylinder_probe.</summary>
    public static Probe CreateCylinder(Pos position, float radius, float height)
    {
        var result = Native.keel_cylinder_probe(position, radius, height);
        return Lift(result, null);
    }

    /// <summary>These are unturned, and take what the calls of shape.h take. In C, keel_hull_probe.</summary>
    public static Probe CreateHull(Pos position, Asset hull, Vec3 scale)
    {
        using Scratch scratch = Scratch.Open();
        var result = Native.keel_hull_probe(position, (KeelAsset*)scratch.Hold(hull), scale);
        return Lift(result, null);
    }
}

/// <summary>A probe that moves without turning. It hits only what it moves against: the fronts of triangles,
/// and, at distance 0, a shape that it starts on or in and would go deeper into. So it can slide along a floor,
/// or leave a wall.</summary>
public unsafe partial struct Cast
{
    public Probe Probe;
    /// <summary>within KEEL_MAX_POSITION</summary>
    public Vec3 Travel;
}

public unsafe partial struct ZoneDef
{
    /// <summary>the space that it is in, unless it is on a body; the root space</summary>
    public Frame Frame;
    /// <summary>that it moves with and does not pull. It acts while that is active, and ends with it;
    /// none</summary>
    public Body Body;
    /// <summary>of its origin, in that space or in that body's axes; zero</summary>
    public Pos Position;
    /// <summary>likewise; identity</summary>
    public Quat Rotation;
    /// <summary>KEEL_PULL_DIRECTION</summary>
    public Pull Pull;
    /// <summary>in zone axes, of any length but zero; (0, -1, 0)</summary>
    public Vec3 Direction;
    /// <summary>of the disc or ring; 1</summary>
    public float Radius;
    /// <summary>m/s^2, and negative to push; 9.81</summary>
    public float Strength;
    /// <summary>Beyond this distance from what it pulls toward, or from its origin, its strength falls with the
    /// square of the distance. 0, for never.</summary>
    public float InverseSquareFrom;
    /// <summary>whether that law also holds nearer, down to a hundredth of the distance; false</summary>
    public bool GrowsWithin;
    /// <summary>0</summary>
    public int Priority;
    /// <summary>KEEL_MIX_OVERRIDE</summary>
    public Mix Mix;
    /// <summary>whether the strength is a multiple of the length of the gravity so far; false</summary>
    public bool Relative;
    /// <summary>whether the zones that add are passed over from this one to the next that overrides;
    /// false</summary>
    public bool Exclusive;
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>The defaults. In C, keel_zone_def.</summary>
    public ZoneDef()
    {
        var result = Native.keel_zone_def();
        this = Lift(result, null);
    }
}

/// <summary>In the root space. It may be larger than it need be, but never smaller.</summary>
public unsafe partial struct Ball
{
    public Pos Center;
    public float Radius;
}

public unsafe partial struct CharacterDef
{
    /// <summary>m; the height includes the caps; 0.3 and 1.8</summary>
    public float Radius;
    /// <summary>m; the height includes the caps; 0.3 and 1.8</summary>
    public float Height;
    /// <summary>of the height, while it crouches or sits, though it stays twice the radius at least; 0.6</summary>
    public float CrouchShare;
    /// <summary>rad, of the steepest ground that it can stand on; 0.873, which is 50 degrees</summary>
    public float MaxSlope;
    /// <summary>m, of the highest ledge that it walks up; 0.4</summary>
    public float StepHeight;
    /// <summary>m, the farthest that it follows the ground down in one step; 0.4</summary>
    public float SnapDistance;
    /// <summary>m/s^2, toward its wanted velocity on the ground; 30</summary>
    public float Acceleration;
    /// <summary>the same in the air, while it wants any; 5</summary>
    public float AirAcceleration;
    /// <summary>the most that its strokes add in a fluid, where they work against drag; 12</summary>
    public float SwimAcceleration;
    /// <summary>the submerged share from which it swims, or up to 2 for never; 0.7</summary>
    public float SwimDepth;
    /// <summary>kg/m^3, by which it floats, whatever the size of its capsule; 850</summary>
    public float Density;
    /// <summary>N, the most that it pushes with or stands firm against; 1000</summary>
    public float Strength;
    /// <summary>in whichever space it is in; zero, which means against the gravity that it feels</summary>
    public Vec3 Up;
    /// <summary>rad/s, at which it turns to that up; 6</summary>
    public float RightingSpeed;

    /// <summary>The defaults. In C, keel_character_def.</summary>
    public CharacterDef()
    {
        var result = Native.keel_character_def();
        this = result;
    }
}

/// <summary>All in the axes of the seat's body.</summary>
public unsafe partial struct Seat
{
    public Body Body;
    /// <summary>of the character's feet; zero</summary>
    public Vec3 Position;
    /// <summary>identity</summary>
    public Quat Rotation;

    /// <summary>The defaults. In C, keel_seat.</summary>
    public Seat(Body body)
    {
        var result = Native.keel_seat(body.In(body.Owner));
        this = Lift(result, body.Owner);
    }
}

/// <summary>As of the end of the last step that it was awake for.</summary>
public unsafe partial struct CharacterState
{
    public bool Grounded;
    public bool Crouched;
    public bool Swimming;
    public Vec3 Up;
    /// <summary>over the ground that it stands on or last stood on, or through the fluid that it swims in</summary>
    public Vec3 Velocity;
    /// <summary>unless it is grounded, this and the next two are null or zero</summary>
    public Body Ground;
    /// <summary>a carrier and its shape, where it stands in that carrier's frame</summary>
    public Shape GroundShape;
    public Vec3 GroundNormal;
    /// <summary>s; zero while it is grounded, swims or sits</summary>
    public float TimeInAir;
    /// <summary>null unless it sits, as is the next</summary>
    public Body Seat;
    public Joint SeatJoint;
    public Shape Capsule;
}

public unsafe partial struct Difference
{
    /// <summary>if not, the hashes are equal and the rest is zeros</summary>
    public bool Found;
    /// <summary>that it belongs to, in the first world if that has it; null for the world's own settings</summary>
    public Body Body;
    /// <summary>of that body</summary>
    public ulong Id;
    /// <summary>such as "bodies" or "contacts"</summary>
    public string Table;
    /// <summary>such as "velocity"</summary>
    public string Field;
    /// <summary>in the table, and among the field's numbers: 1 is a vector's y</summary>
    public uint Row;
    /// <summary>in the table, and among the field's numbers: 1 is a vector's y</summary>
    public uint Index;
    /// <summary>the two values</summary>
    public double First;
    /// <summary>the two values</summary>
    public double Second;
    /// <summary>all of that as a line of text</summary>
    public string Message;
}

public unsafe partial struct Line
{
    public Pos From;
    public Pos To;
    public Color Color;
}

public unsafe partial struct DrawDef
{
    /// <summary>a sum of KeelDrawLayer; shapes, frames, joints, zones and fluids</summary>
    public DrawLayers Layers;
    /// <summary>m, the length of axes and normals; 0.25</summary>
    public float MarkerSize;
    /// <summary>Lines that pass through this box are drawn whole, and so are some near it. It may be infinite, as
    /// it is by default.</summary>
    public Pos Lower;
    /// <summary>Lines that pass through this box are drawn whole, and so are some near it. It may be infinite, as
    /// it is by default.</summary>
    public Pos Upper;

    /// <summary>The defaults. In C, keel_draw_def.</summary>
    public DrawDef()
    {
        var result = Native.keel_draw_def();
        this = result;
    }
}

/// <summary>All zeros is hands off.</summary>
public unsafe partial struct Controls
{
    /// <summary>from -1, full reverse, to 1</summary>
    public float Throttle;
    /// <summary>from 0 to 1</summary>
    public float Brake;
    /// <summary>from -1 to 1; positive turns toward the body's +X, which is the driver's left</summary>
    public float Steer;
    /// <summary>from 0 to 1</summary>
    public float Handbrake;
}

/// <summary>One side of a contact. A carrier is named as itself also where its own contents touch it.</summary>
public unsafe partial struct Party
{
    public Body Body;
    public Shape Shape;
}

/// <summary>Two shapes began or ceased to touch. Only for shapes of which one has `report_contacts`.</summary>
public unsafe partial struct TouchEvent
{
    public Party A;
    public Party B;
    public bool Began;
}

/// <summary>Two shapes met at KEEL_SLOWEST_HIT or more. Only for shapes of which one has
/// `report_contacts`.</summary>
public unsafe partial struct HitEvent
{
    public Party A;
    public Party B;
    /// <summary>the space that the point and normal are in</summary>
    public Frame Frame;
    public Pos Point;
    /// <summary>from a to b</summary>
    public Vec3 Normal;
    /// <summary>m/s, at which they closed</summary>
    public float Speed;
    /// <summary>N s, along the normal in this step</summary>
    public float Impulse;
    public uint TagA;
    public uint TagB;
}

/// <summary>A shape began or ceased to overlap a sensor. It is judged where the step began, and along the way
/// that it came there, so a bullet that crosses a sensor within one step is seen.</summary>
public unsafe partial struct SensorEvent
{
    public Party Sensor;
    public Party Visitor;
    public bool Entered;
}

/// <summary>A body is asleep that was awake after the step before, or the other way round. New bodies count as
/// awake.</summary>
public unsafe partial struct SleepEvent
{
    public Body Body;
    public bool Asleep;
}

/// <summary>A patch where a body touches another. One shape may touch a mesh in several.</summary>
public unsafe partial struct Contact
{
    /// <summary>the body's own</summary>
    public Shape Shape;
    public Party Other;
    /// <summary>the way that it pushes the body, in the body's space</summary>
    public Vec3 Normal;
    public uint PointCount;
    /// <summary>in the body's space</summary>
    public KeelContact.PointsArray Points;
    /// <summary>negative where the shapes overlap</summary>
    public KeelContact.SeparationsArray Separations;
    /// <summary>N, along the normal at the end of the last step</summary>
    public KeelContact.ForcesArray Forces;
}

/// <summary>A deep-water wave. At a point p in the fluid's axes it raises the surface by amplitude x sin(k
/// (direction . p) - w t + phase), with k = 2 pi / length, w = sqrt(wave_gravity x k), and t the step count
/// over the rate.</summary>
public unsafe partial struct Wave
{
    /// <summary>m, from crest to crest</summary>
    public float Length;
    /// <summary>m, half the height from trough to crest</summary>
    public float Amplitude;
    /// <summary>that it travels in, in the fluid's axes; y is not used, and x and z must not both be zero</summary>
    public Vec3 Direction;
    /// <summary>rad</summary>
    public float Phase;
}

public unsafe partial struct FluidDef
{
    /// <summary>KEEL_FLUID_OCEAN</summary>
    public FluidKind Kind;
    /// <summary>the space that it is in; the root space</summary>
    public Frame Frame;
    /// <summary>of its origin, which is the centre of a box or a sphere; zero</summary>
    public Pos Position;
    /// <summary>its +Y is the way that the surface of an ocean or a box faces; identity</summary>
    public Quat Rotation;
    /// <summary>of a box; (1, 1, 1)</summary>
    public Vec3 Size;
    /// <summary>of a sphere; 0.5</summary>
    public float Radius;
    /// <summary>kg/m^3; 1000</summary>
    public float Density;
    /// <summary>0</summary>
    public int Priority;
    /// <summary>its velocity, in the space's axes; zero</summary>
    public Vec3 Current;
    /// <summary>A stream pushes each body with its strength times the submerged volume. N/m^3; 0</summary>
    public float StreamStrength;
    /// <summary>in the space's axes, of any length but zero; (0, 0, 1)</summary>
    public Vec3 StreamDirection;
    /// <summary>whether it pushes away from the origin in place of that; false</summary>
    public bool StreamOutward;
    /// <summary>m/s^2, which sets the speed of the waves; 9.81</summary>
    public float WaveGravity;
    /// <summary>0, and must be for a sphere</summary>
    public uint WaveCount;
    public KeelFluidDef.WavesArray Waves;
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>The defaults. In C, keel_fluid_def.</summary>
    public FluidDef()
    {
        var result = Native.keel_fluid_def();
        this = Lift(result, null);
    }
}

/// <summary>The surface straight above or below a point, in the fluid's space. A box's is taken to go on past
/// its sides.</summary>
public unsafe partial struct SurfacePoint
{
    public Pos Point;
    /// <summary>of that above the fluid's origin, along its Y axis; of a sphere, its radius</summary>
    public double Height;
    /// <summary>unit</summary>
    public Vec3 Normal;
    /// <summary>of the fluid there</summary>
    public Vec3 Velocity;
}

/// <summary>A body that touched no fluid now does, or the other way round. See event.h for how long events
/// last.</summary>
public unsafe partial struct FluidEvent
{
    public Body Body;
    /// <summary>that holds most of it, or last did</summary>
    public Fluid Fluid;
    public bool Entered;
}

public unsafe partial struct Explosion
{
    public Pos Center;
    /// <summary>in the mode's unit; a negative one pulls</summary>
    public float Strength;
    /// <summary>where the strength has faded to nothing, in a straight line; 0 for no fading</summary>
    public float Radius;
    /// <summary>the push comes from this far below the centre, along -Y; the fading does not change</summary>
    public float Upwards;
}

/// <summary>Before each step, a dynamic body in a frame works out x = -scale (A + alpha x r + w x (w x r) + 2 w
/// x v) from the frame's last KeelFrameMotion and its own centre of mass r and velocity v. It limits x, smooths
/// it, and applies it.</summary>
public unsafe partial struct FrameInertiaDef
{
    /// <summary>how much of the frame's motion the body feels, from none at 0 to all at 1; 0</summary>
    public float Scale;
    /// <summary>m/s^2, the limit on the length of x; 20</summary>
    public float MaxAcceleration;
    /// <summary>at least 1: each step closes 2 / (smoothing_ticks + 1) of the gap to x; 6</summary>
    public uint SmoothingTicks;
    /// <summary>m/s^2: a smoothed value shorter than this is kept but not applied; 0.05</summary>
    public float MinAcceleration;

    /// <summary>The defaults. In C, keel_frame_inertia.</summary>
    public FrameInertiaDef()
    {
        var result = Native.keel_frame_inertia();
        this = result;
    }
}

public unsafe partial struct FrameDef
{
    /// <summary>of the box of its interior, unless that has parts; (1, 1, 1)</summary>
    public Vec3 Size;
    /// <summary>of that box, in the carrier's axes; zero</summary>
    public Vec3 Center;
    /// <summary>in frame axes, so it turns with the carrier; (0, -9.81, 0)</summary>
    public Vec3 Gravity;
    /// <summary>for contents that have none of their own</summary>
    public FrameInertiaDef Inertia;
    private byte physical;
    /// <summary>Whether it is only a change of coordinates, in place of `gravity` and all frame inertia. Its
    /// contents then feel the gravity outside and every inertial force, and push back on a dynamic carrier.
    /// False.</summary>
    public bool Physical { readonly get => physical != 0; set => physical = Bridge.Lower(value); }
    /// <summary>m: how far outside a body's centre of mass must be for it to leave; 0.35</summary>
    public float Margin;
    /// <summary>only a body with a shape in one of these layers crosses by itself; all</summary>
    public ulong Mask;

    /// <summary>The defaults. In C, keel_frame_def.</summary>
    public FrameDef()
    {
        var result = Native.keel_frame_def();
        this = result;
    }
}

/// <summary>How a frame's origin moves through the root space, in frame axes. It is sampled when the frame is
/// made and at the end of each step, so contents feel it one step late.</summary>
public unsafe partial struct FrameMotion
{
    public Vec3 Acceleration;
    public Vec3 AngularVelocity;
    public Vec3 AngularAcceleration;
}

/// <summary>A body crossed by itself at the end of the last step. Either frame may be null, for the root
/// space.</summary>
public unsafe partial struct CrossEvent
{
    public Body Body;
    public Frame From;
    public Frame To;
}

/// <summary>Drags are rates, in 1/s. They are blended from air to fluid by the depth, and act relative to the
/// fluid.</summary>
public unsafe partial struct Buoyancy
{
    private byte enabled;
    /// <summary>true</summary>
    public bool Enabled { readonly get => enabled != 0; set => enabled = Bridge.Lower(value); }
    /// <summary>KEEL_BUOYANCY_EXACT</summary>
    public BuoyancyMethod Method;
    /// <summary>if exact, it is multiplied by the fluid's density over the body's where that is more; 3</summary>
    public float FluidDrag;
    /// <summary>1</summary>
    public float FluidAngularDrag;
    /// <summary>KEEL_OWN_DRAG, for the body's own</summary>
    public float AirDrag;
    /// <summary>likewise</summary>
    public float AirAngularDrag;
}

/// <summary>Looks ahead by the angle |w| x stability / max(speed, 0.1) about the spin w, and turns the body's
/// +Y from there toward the upright with an angular acceleration of speed^2 times the sine of the angle between
/// them.</summary>
public unsafe partial struct GentleUpright
{
    private byte enabled;
    /// <summary>false</summary>
    public bool Enabled { readonly get => enabled != 0; set => enabled = Bridge.Lower(value); }
    /// <summary>1/s; 2</summary>
    public float Speed;
    /// <summary>0.3</summary>
    public float Stability;
    /// <summary>in body axes: the only one to turn about; zero, for any</summary>
    public Vec3 Axis;
}

/// <summary>A body that has it off feels the plain gravity of its space, and none of the rest
/// applies.</summary>
public unsafe partial struct LocalGravity
{
    private byte enabled;
    /// <summary>true</summary>
    public bool Enabled { readonly get => enabled != 0; set => enabled = Bridge.Lower(value); }
    /// <summary>multiplies its gravity, on top of the body's own factor; 1</summary>
    public float GravityFactor;
    private byte forceUpright;
    /// <summary>whether each step ends with its +Y against gravity, and its +Z on the same heading; false</summary>
    public bool ForceUpright { readonly get => forceUpright != 0; set => forceUpright = Bridge.Lower(value); }
    public GentleUpright GentleUpright;
}

public unsafe partial struct Influencer
{
    private byte applyForces;
    /// <summary>without it both sections are as if off, but the readings go on as if they were not; true</summary>
    public bool ApplyForces { readonly get => applyForces != 0; set => applyForces = Bridge.Lower(value); }
    private byte ignoreForcesWhileParented;
    /// <summary>whether the same holds while a movement parent carries it; false</summary>
    public bool IgnoreForcesWhileParented { readonly get => ignoreForcesWhileParented != 0; set => ignoreForcesWhileParented = Bridge.Lower(value); }
    public Buoyancy Buoyancy;
    public LocalGravity LocalGravity;

    /// <summary>The defaults. In C, keel_influencer.</summary>
    public Influencer()
    {
        var result = Native.keel_influencer();
        this = result;
    }
}

/// <summary>What a body sensed in its last step, in the axes of its space; or, if it has been placed since,
/// what it would now.</summary>
public unsafe partial struct Influence
{
    /// <summary>from its space and the zones, times its factors</summary>
    public Vec3 Gravity;
    /// <summary>unit, or zero</summary>
    public Vec3 GravityDirection;
    /// <summary>the share of its volume that is submerged</summary>
    public float Depth;
    /// <summary>whether it touches any fluid</summary>
    public bool Submerged;
    /// <summary>the one that holds most of it, or null</summary>
    public Fluid Fluid;
    /// <summary>the mean over what is submerged, waves included</summary>
    public Vec3 FluidVelocity;
    /// <summary>s, since it last came to touch a fluid; 0 if it never has</summary>
    public double TimeSinceEnter;
    /// <summary>s, since it last ceased to; likewise</summary>
    public double TimeSinceExit;
}

/// <summary>Units below are for lengths. For angles, read rad for m and N m for N. INFINITY is allowed where it
/// is named.</summary>
public unsafe partial struct Limit
{
    /// <summary>equal to lock the measure; -INFINITY and INFINITY for no bound</summary>
    public float Low;
    /// <summary>equal to lock the measure; -INFINITY and INFINITY for no bound</summary>
    public float High;
    /// <summary>N/m, of the spring that acts past a bound; INFINITY for a hard stop</summary>
    public float Stiffness;
    /// <summary>N s/m, of that spring</summary>
    public float Damping;

    /// <summary>a hard one The defaults. In C, keel_limit.</summary>
    public Limit(float low, float high)
    {
        var result = Native.keel_limit(low, high);
        this = result;
    }
}

/// <summary>Pushes with stiffness x (position - measure) + damping x (speed - the measure's rate), up to
/// `max_force` either way. All zeros is no motor.</summary>
public unsafe partial struct Motor
{
    /// <summary>m</summary>
    public float Position;
    /// <summary>m/s</summary>
    public float Speed;
    /// <summary>N/m. With INFINITY it goes straight to `position`, no faster than `speed`, and holds
    /// there.</summary>
    public float Stiffness;
    /// <summary>N s/m. With INFINITY it holds `speed` exactly.</summary>
    public float Damping;
    /// <summary>N, or INFINITY</summary>
    public float MaxForce;
    private byte acceleration;
    /// <summary>whether stiffness and damping are for each kg that the motor moves</summary>
    public bool Acceleration { readonly get => acceleration != 0; set => acceleration = Bridge.Lower(value); }

    /// <summary>at a speed of 0, this is dry friction In C, keel_speed_motor.</summary>
    public static Motor CreateSpeed(float speed, float maxForce)
    {
        var result = Native.keel_speed_motor(speed, maxForce);
        return result;
    }

    /// <summary>In C, keel_servo_motor.</summary>
    public static Motor CreateServo(float position, float topSpeed, float maxForce)
    {
        var result = Native.keel_servo_motor(position, topSpeed, maxForce);
        return result;
    }

    /// <summary>In C, keel_spring_motor.</summary>
    public static Motor CreateSpring(float position, float stiffness, float damping)
    {
        var result = Native.keel_spring_motor(position, stiffness, damping);
        return result;
    }
}

/// <summary>From the body's origin in its axes, or in the space if there is no body.</summary>
public unsafe partial struct Mount
{
    public Pos Position;
    public Quat Rotation;
}

public unsafe partial struct JointDef
{
    /// <summary>the one that it was made from; only a label</summary>
    public JointType Type;
    /// <summary>in any spaces. Either may be null, for the space that the other is now in.</summary>
    public Body A;
    /// <summary>in any spaces. Either may be null, for the space that the other is now in.</summary>
    public Body B;
    /// <summary>zero and identity</summary>
    public Mount MountA;
    /// <summary>zero and identity</summary>
    public Mount MountB;
    /// <summary>those of its type</summary>
    public KeelJointDef.LimitsArray Limits;
    /// <summary>none</summary>
    public KeelJointDef.MotorsArray Motors;
    /// <summary>The axes of b's mount that KEEL_DISTANCE counts. Two give the distance from the third.
    /// KEEL_AXES_XYZ.</summary>
    public Axes DistanceAxes;
    /// <summary>The turns that KEEL_SWING counts. Two give a cone about the third; three, the whole angle.
    /// KEEL_AXES_YZ.</summary>
    public Axes SwingAxes;
    /// <summary>it breaks after a step whose reaction passes either; INFINITY</summary>
    public float BreakForce;
    /// <summary>it breaks after a step whose reaction passes either; INFINITY</summary>
    public float BreakTorque;
    /// <summary>whether the two bodies collide with each other; false</summary>
    public bool Collide;
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>The defaults. In C, keel_joint_def.</summary>
    public JointDef(JointType type, Body a, Body b)
    {
        var result = Native.keel_joint_def(type, a.In(a.Owner ?? b.Owner), b.In(a.Owner ?? b.Owner));
        this = Lift(result, a.Owner ?? b.Owner);
    }
}

/// <summary>Vectors and points are in a's space, or b's if there is no a.</summary>
public unsafe partial struct JointState
{
    public Mount MountA;
    public Mount MountB;
    public MeasuresArray Measures;
    /// <summary>at which they change, for each second</summary>
    public RatesArray Rates;
    /// <summary>The reaction: what the joint did to a at its mount, motors included, averaged over the last step
    /// that it was awake.</summary>
    public Vec3 Force;
    /// <summary>The reaction: what the joint did to a at its mount, motors included, averaged over the last step
    /// that it was awake.</summary>
    public Vec3 Torque;

    /// <summary>8 values.</summary>
    public struct MeasuresArray
    {
        private fixed float items[8];

        public int Length => 8;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 8);

        public float this[Measure index]
        {
            get => Items[(int)index];
            set => Items[(int)index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }

    /// <summary>8 values.</summary>
    public struct RatesArray
    {
        private fixed float items[8];

        public int Length => 8;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 8);

        public float this[Measure index]
        {
            get => Items[(int)index];
            set => Items[(int)index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }
}

/// <summary>A joint broke in the last step, and has been destroyed.</summary>
public unsafe partial struct BreakEvent
{
    public Joint Joint;
    public Body A;
    public Body B;
    /// <summary>its last reaction</summary>
    public Vec3 Force;
    /// <summary>its last reaction</summary>
    public Vec3 Torque;
    public ulong UserData;
}

public unsafe partial struct Mass
{
    /// <summary>kg; a kinematic or static body reports what it would have if it were dynamic</summary>
    public float Value;
    /// <summary>in body axes</summary>
    public Vec3 Center;
    /// <summary>kg m^2, the principal moments of inertia about the centre</summary>
    public Vec3 Moments;
    /// <summary>the rotation from principal axes to body axes</summary>
    public Quat Axes;
}

public unsafe partial struct BodyState
{
    /// <summary>of the body's origin</summary>
    public Pos Position;
    public Quat Rotation;
    /// <summary>of its centre of mass</summary>
    public Pos Velocity;
    public Vec3 AngularVelocity;
    private byte asleep;
    /// <summary>whether steps pass it by, as they do every static and inactive body; ignored when writing</summary>
    public bool Asleep { readonly get => asleep != 0; set => asleep = Bridge.Lower(value); }
}

public unsafe partial struct Identity
{
    /// <summary>the same in every process, which a handle is not; never 0</summary>
    public ulong Id;
    /// <summary>the game's, from the body's def. Unlike user data, it goes wherever the body does.</summary>
    public ulong Tag;
    /// <summary>0 at first; it rises with each change of authority</summary>
    public uint Epoch;
    public Role Role;
    private byte predicted;
    /// <summary>a client's copy that is simulated all the same: see prediction.h</summary>
    public bool Predicted { readonly get => predicted != 0; set => predicted = Bridge.Lower(value); }
}

/// <summary>Where a copy is to be when the next step ends.</summary>
public unsafe partial struct CopyPlace
{
    public Body Body;
    /// <summary>the space that it is to be in, and that the rest is in</summary>
    public Frame Frame;
    /// <summary>of its origin</summary>
    public Pos Position;
    public Quat Rotation;
    /// <summary>of its centre of mass</summary>
    public Pos Velocity;
    public Vec3 AngularVelocity;
    /// <summary>then the velocities count as zero</summary>
    public bool Asleep;
}

/// <summary>A body's role, or whether it is predicted, is not what it was after the step before. New bodies
/// count as authorities.</summary>
public unsafe partial struct RoleEvent
{
    public Body Body;
    /// <summary>as it is now</summary>
    public Identity Identity;
    public Role FormerRole;
    /// <summary>it is new to this world, so its tag tells the game what to make for it</summary>
    public bool Spawned;
}

public unsafe partial struct PackDef
{
    public ReadOnlyMemory<Body> Bodies;
    /// <summary>KEEL_PARCEL_HANDOVER</summary>
    public ParcelDetail Detail;
    /// <summary>whether all that is in their frames goes too, at any depth; true</summary>
    public bool Contents;
    /// <summary>whether the rate, gravity, sleep setting, step count, and the root's zones and fluids go too;
    /// false</summary>
    public bool World;
    /// <summary>whether assets go whole, each once, or only by digest; true</summary>
    public bool Assets;

    /// <summary>The defaults. In C, keel_pack_def.</summary>
    public PackDef()
    {
        var result = Native.keel_pack_def();
        this = Lift(result, null);
    }
}

public unsafe partial struct UnpackDef
{
    /// <summary>that its bodies are to have here; KEEL_AUTHORITY</summary>
    public Role Role;
    /// <summary>Where an asset that came only by digest is looked for, after those that the world's shapes
    /// use.</summary>
    public ReadOnlyMemory<Asset> Assets;

    /// <summary>The defaults. In C, keel_unpack_def.</summary>
    public UnpackDef()
    {
        var result = Native.keel_unpack_def();
        this = Lift(result, null);
    }
}

public unsafe partial struct Replay
{
    /// <summary>which is also the world's step count</summary>
    public ulong Step;
    public uint ByteCount;
    public BytesArray Bytes;

    /// <summary>256 values.</summary>
    public struct BytesArray
    {
        private fixed byte items[256];

        public int Length => 256;
        private Span<byte> Items => MemoryMarshal.CreateSpan(ref items[0], 256);

        public byte this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<byte> destination) => Items.CopyTo(destination);
    }
}

public unsafe partial struct PredictionDef
{
    /// <summary>m that any point of a body may be off, and ten times that in m/s, in a prediction that counts as
    /// right; 0.001</summary>
    public float Tolerance;
    /// <summary>s in which keel_bodies_get_world_poses takes up two thirds of a correction; 0.1</summary>
    public float Smoothing;
    /// <summary>m: a longer correction is shown at once, as a respawn should be; 4</summary>
    public float LongestSmoothed;

    /// <summary>The defaults. In C, keel_prediction_def.</summary>
    public PredictionDef()
    {
        var result = Native.keel_prediction_def();
        this = result;
    }
}

public unsafe partial struct Prediction
{
    public PredictionDef Def;
    /// <summary>that are predicted now</summary>
    public uint Bodies;
    /// <summary>Counts since the world was made. states that agreed with what was predicted</summary>
    public ulong Confirmations;
    public ulong Replays;
    public ulong ReplayedSteps;
}

/// <summary>How far a replay moved a body that was already predicted.</summary>
public unsafe partial struct Correction
{
    public Body Body;
    /// <summary>else it is a carrier or a companion</summary>
    public bool Controlled;
    /// <summary>m, of its centre of mass in the space that it is now in</summary>
    public float Distance;
    /// <summary>rad</summary>
    public float Angle;
}

public unsafe partial struct Profile
{
    /// <summary>wall time in the last step</summary>
    public StageMsArray StageMs;
    public uint Bodies;
    public uint Shapes;
    public uint Frames;
    /// <summary>of shapes that are near each other</summary>
    public uint Pairs;
    /// <summary>in the last step, as are the next two</summary>
    public uint AwakeBodies;
    /// <summary>pairs that were solved</summary>
    public uint Contacts;
    public uint Islands;
    /// <summary>that the world now holds from its allocator, snapshots apart</summary>
    public ulong Bytes;
    /// <summary>the most that it has held</summary>
    public ulong PeakBytes;
    /// <summary>how many it has made</summary>
    public ulong Allocations;

    /// <summary>8 values.</summary>
    public struct StageMsArray
    {
        private fixed double items[8];

        public int Length => 8;
        private Span<double> Items => MemoryMarshal.CreateSpan(ref items[0], 8);

        public double this[Stage index]
        {
            get => Items[(int)index];
            set => Items[(int)index] = value;
        }

        public void CopyTo(Span<double> destination) => Items.CopyTo(destination);
    }
}

/// <summary>Of one end. Bytes include the `overhead` of each packet.</summary>
public unsafe partial struct Traffic
{
    public Phase Phase;
    /// <summary>s</summary>
    public double RoundTrip;
    /// <summary>the share of the server's recent packets that did not arrive</summary>
    public float Loss;
    public ulong PacketsSent;
    public ulong BytesSent;
    public ulong PacketsReceived;
    public ulong PacketsRefused;
}

/// <summary>What a client can see. It also always has what it controls, and the carriers around all that it
/// has.</summary>
public unsafe partial struct Viewpoint
{
    /// <summary>what it moves with; null for the root space</summary>
    public Body Body;
    /// <summary>in the axes of that body; zero</summary>
    public Pos Position;
    /// <summary>m, to the nearest part of a body; 1000. What is within a quarter of it is updated more
    /// often.</summary>
    public float Range;
    /// <summary>m: it sees the contents of a frame from this near to the frame, or from within; 100</summary>
    public float InsideRange;

    /// <summary>The defaults. In C, keel_viewpoint.</summary>
    public Viewpoint()
    {
        var result = Native.keel_viewpoint();
        this = Lift(result, null);
    }
}

/// <summary>What a client's player did for one tick.</summary>
public unsafe partial struct Input
{
    public ulong Tick;
    /// <summary>the moment of the server's past that the client was showing</summary>
    public double ViewTick;
    private byte missing;
    /// <summary>it has not arrived, so this is the last that did, or empty</summary>
    public bool Missing { readonly get => missing != 0; set => missing = Bridge.Lower(value); }
    public uint ByteCount;
    public BytesArray Bytes;

    /// <summary>256 values.</summary>
    public struct BytesArray
    {
        private fixed byte items[256];

        public int Length => 256;
        private Span<byte> Items => MemoryMarshal.CreateSpan(ref items[0], 256);

        public byte this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<byte> destination) => Items.CopyTo(destination);
    }
}

public unsafe partial struct ServerDef
{
    /// <summary>the most times a second that motion is sent; 20</summary>
    public float SendRate;
    /// <summary>m that a client's reckoning of a moving body may be off before it is corrected; 0.02</summary>
    public float Tolerance;
    /// <summary>s of silence after which a peer has timed out; 10</summary>
    public float Timeout;
    /// <summary>bytes that the transport adds to a packet, which budgets count; 65, for IPv4, UDP and
    /// DTLS</summary>
    public uint Overhead;

    /// <summary>The defaults. In C, keel_server_def.</summary>
    public ServerDef()
    {
        var result = Native.keel_server_def();
        this = result;
    }
}

public unsafe partial struct PeerDef
{
    /// <summary>Bits a second, each at least KEEL_LEAST_BUDGET. Only what is needed is used. for poses, wheels and
    /// the clock; 2,000,000</summary>
    public double MotionBudget;
    /// <summary>for the exact state of what it controls; 200,000</summary>
    public double PredictionBudget;
    /// <summary>for making, changing and removing things, and for the goodbye; 24,000,000</summary>
    public double TransferBudget;
    /// <summary>Motion also keeps to so many bits a second for each body that the peer sees moving, of which at
    /// least 200 are counted; 550, and at least 20. With KEEL_MAX_BUDGET only motion_budget holds it
    /// back.</summary>
    public double BodyBudget;
    /// <summary>only packets of a client with the same number are taken; 0</summary>
    public ulong Session;

    /// <summary>The defaults. In C, keel_peer_def.</summary>
    public PeerDef()
    {
        var result = Native.keel_peer_def();
        this = result;
    }
}

public unsafe partial struct ClientDef
{
    /// <summary>s of silence after which the server has timed out; 10</summary>
    public float Timeout;
    /// <summary>s in which a correction to a copy fades to a third; 0.1</summary>
    public float Smoothing;
    /// <summary>as the server's; 65</summary>
    public uint Overhead;
    /// <summary>s that the view may run on past the last tick that the server has told of; 2</summary>
    public float Extrapolation;
    /// <summary>0</summary>
    public ulong Session;

    /// <summary>The defaults. In C, keel_client_def.</summary>
    public ClientDef()
    {
        var result = Native.keel_client_def();
        this = result;
    }
}

public unsafe partial struct ClientTime
{
    /// <summary>the next to take. While the client controls anything, its input for it will arrive just in
    /// time.</summary>
    public ulong Tick;
    /// <summary>the server's count of steps that the copies show; whole while this client controls
    /// nothing</summary>
    public double ViewTick;
    /// <summary>of the way to the next tick, for keel_bodies_get_world_poses</summary>
    public float Share;
    /// <summary>s from the last update until the next tick is due</summary>
    public double Wait;
}

public unsafe partial struct CopyEvent
{
    public Body Body;
    public CopyChange Change;
}

public unsafe partial struct MovementParentDef
{
    /// <summary>also for characters that jump or walk off it; KEEL_INHERIT_POINT</summary>
    public Inherit Inherit;

    /// <summary>The defaults. In C, keel_movement_parent_def.</summary>
    public MovementParentDef()
    {
        var result = Native.keel_movement_parent_def();
        this = result;
    }
}

public unsafe partial struct Riding
{
    /// <summary>what carries it: its movement parent, or what a character stands or sits on; else null</summary>
    public Body Parent;
    /// <summary>whether that was given by keel_body_ride</summary>
    public bool Attached;
    public bool IsMovementParent;
    /// <summary>its own, if so</summary>
    public MovementParentDef Def;
}

/// <summary>Rows go around the tyre in even steps of sin(angle / 2) from -1 to 1, where the angle runs from -Y
/// towards +Z. So they are closest at the bottom. The tread's columns go from x = -width / 2 to width / 2, and
/// say how far it is pressed towards the axle. The last two say how far the sidewalls at -X and +X
/// bulge.</summary>
public unsafe partial struct DentField
{
    public float Radius;
    public float Width;
    /// <summary>nothing inside it moves</summary>
    public float RimRadius;
    /// <summary>what is outside it moves by the whole dent; the sidewall between the two gives way</summary>
    public float BeltRadius;
    /// <summary>rows before the first, and from the end on, are zero; both 0 for a round tyre</summary>
    public uint FirstRow;
    /// <summary>rows before the first, and from the end on, are zero; both 0 for a round tyre</summary>
    public uint EndRow;
    public ValuesArray Values;

    /// <summary>2304 values, row by row.</summary>
    public struct ValuesArray
    {
        private fixed float items[2304];

        public int Length => 2304;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 2304);

        public float this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }
}

/// <summary>A wheel as its mesh has it, in metres.</summary>
public unsafe partial struct TireWheelDef
{
    public float Radius;
    public float Width;
    /// <summary>nothing inside it moves; 0 if the host knows none, and then the profile's share applies</summary>
    public float RimRadius;
    /// <summary>how far above the ground the round tyre hangs as the host draws it; may be negative</summary>
    public float Clearance;
    /// <summary>the host's own, along the hub's Y</summary>
    public float Offset;
}

public unsafe partial struct TireWheelId
{
    /// <summary>the host's name for the vehicle</summary>
    public ulong Owner;
    /// <summary>in the list that the host gave</summary>
    public ulong Index;
}

/// <summary>The hub before any offset, the host's own included.</summary>
public unsafe partial struct TirePose
{
    public Pos Position;
    /// <summary>of the hub axes</summary>
    public Quat Rotation;
    private byte hidden;
    /// <summary>culled or gone, so not worth a deformer; starts false</summary>
    public bool Hidden { readonly get => hidden != 0; set => hidden = Bridge.Lower(value); }
}

public unsafe partial struct TireLoad
{
    /// <summary>contact force over nominal load; starts at 1</summary>
    public float Ratio;
    /// <summary>m, the profile's, for a host that knows a deflection and not a force</summary>
    public float RestingDeflection;
}

public unsafe partial struct TireRay
{
    public Pos Origin;
    /// <summary>to its end</summary>
    public Vec3 Travel;
}

/// <summary>The rays of one wheel within a batch.</summary>
public unsafe partial struct TireFan
{
    public uint First;
    public uint Count;
}

public unsafe partial struct TireHit
{
    /// <summary>of the travel; starts at 1, which is a miss</summary>
    public float Fraction;
    /// <summary>away from the surface; need not be of unit length</summary>
    public Vec3 Normal;
}

public unsafe partial struct TireLook
{
    /// <summary>m along the hub's Y at which to draw the wheel, in place of the host's own</summary>
    public float Offset;
    private byte deformed;
    /// <summary>it has a deformer, and so needs the mesh or shader that shows a dent</summary>
    public bool Deformed { readonly get => deformed != 0; set => deformed = Bridge.Lower(value); }
}

public unsafe partial struct TireMaterial
{
    public RimSource Source;
    /// <summary>in the mesh's units</summary>
    public float RimRadius;
}

/// <summary>A deformer casts `around` times `across` rays a tick, closest together at the bottom of the
/// tyre.</summary>
public unsafe partial struct TireTier
{
    /// <summary>from 1 to KEEL_MAX_TIRE_RAYS_AROUND</summary>
    public uint Around;
    /// <summary>from 1 to KEEL_DENT_TREAD_COLUMNS</summary>
    public uint Across;
    /// <summary>the apparent size that a wheel needs for this tier: its radius over its distance, times the
    /// zoom</summary>
    public float MinSize;
}

public unsafe partial struct TireBudget
{
    /// <summary>in one tick; 4096</summary>
    public uint Rays;
    /// <summary>fading ones included; 32</summary>
    public uint Deformers;
    /// <summary>a wheel counts as larger by this share for a tier that it already has; 0.25</summary>
    public float Hysteresis;
    public uint TierCount;
    /// <summary>densest first; three of 41 x 16, 21 x 4 and 9 x 1 rays</summary>
    public TiersArray Tiers;

    /// <summary>4 values.</summary>
    public struct TiersArray
    {
        private TireTier item0, item1, item2, item3;

        public int Length => 4;
        private Span<TireTier> Items => MemoryMarshal.CreateSpan(ref item0, 4);

        public TireTier this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<TireTier> destination) => Items.CopyTo(destination);
    }

    /// <summary>The defaults. In C, keel_tire_budget.</summary>
    public TireBudget()
    {
        var result = Native.keel_tire_budget();
        this = result;
    }
}

public unsafe partial struct TireViewer
{
    public Pos Position;
    /// <summary>how much larger it shows things than an ordinary view, which is 1</summary>
    public float Zoom;
}

public unsafe partial struct TireUsage
{
    public uint Components;
    public uint Wheels;
    /// <summary>the first includes the second</summary>
    public uint Deformers;
    /// <summary>the first includes the second</summary>
    public uint Fading;
    /// <summary>that a tick would now cast</summary>
    public uint Rays;
    public ulong Bytes;
}

public unsafe partial struct TireProfile
{
    /// <summary>m by which a wheel sinks at a load factor of 1; 0.02</summary>
    public float RestingDeflection;
    /// <summary>1</summary>
    public float LoadSensitivity;
    /// <summary>10</summary>
    public float MaxLoadFactor;
    /// <summary>s; 0.03</summary>
    public float LoadAttackTime;
    /// <summary>s; 0.08</summary>
    public float LoadReleaseTime;
    /// <summary>s in which a dent comes, goes, or changes tier; 0.25</summary>
    public float FadeTime;
    /// <summary>of the radius, for a wheel with no rim radius; 0.6</summary>
    public float RimShare;
    /// <summary>how far a sidewall swells for each metre of dent; 0.5</summary>
    public float Bulge;
    /// <summary>of the dent: the less it is, the further the tread bridges from a stone; 2</summary>
    public float MaxSlope;

    /// <summary>The defaults. In C, keel_tire_profile.</summary>
    public TireProfile()
    {
        var result = Native.keel_tire_profile();
        this = result;
    }
}

public unsafe partial struct TiresDef
{
    /// <summary>the host's name for the vehicle</summary>
    public ulong Owner;
    /// <summary>the host that the owner itself is, if any; null</summary>
    public TireHost OwnerHost;
    /// <summary>copied; null, with which the tyres stay round</summary>
    public TireProfile? Profile;

    /// <summary>The defaults. In C, keel_tires_def.</summary>
    public TiresDef(ulong owner)
    {
        var result = Native.keel_tires_def(owner);
        this = Lift(result, null);
    }
}

public unsafe partial struct TireWheel
{
    public TireWheelDef Def;
    /// <summary>as the host was last told</summary>
    public TireLook Look;
    public DeformerState State;
    /// <summary>1 with no deformer</summary>
    public float LoadFactor;
    /// <summary>when it was last ranked</summary>
    public float ApparentSize;
}

public unsafe partial struct TireDeformer
{
    public Tires Tires;
    public TireWheelId Wheel;
    public DeformerState State;
    public uint Tier;
    /// <summary>rises to 1 while it traces and falls to 0 while it fades, and the field with it</summary>
    public float Weight;
    /// <summary>of the hub in the last tick that traced, with the offset</summary>
    public Pos Position;
    /// <summary>of its axes</summary>
    public Quat Rotation;
    public DentField Field;
}

public unsafe partial struct WheelTire
{
    /// <summary>Pa above the air's; 220000</summary>
    public float Pressure;
    /// <summary>m; suited, as 0.6 of the wheel's radius</summary>
    public float RimRadius;
    /// <summary>combines with the ground's as any two materials' do; 1</summary>
    public float Friction;
    /// <summary>the share of that which it loses when its resting load is doubled; 0.06</summary>
    public float LoadSensitivity;
    /// <summary>the force from a small slip, in resting loads for each radian; suited</summary>
    public float Cornering;
}

public unsafe partial struct WheelDef
{
    /// <summary>of its centre in body axes, with the suspension fully out</summary>
    public Vec3 Position;
    /// <summary>m; 0.35 and 0.22</summary>
    public float Radius;
    /// <summary>m; 0.35 and 0.22</summary>
    public float Width;
    /// <summary>m, of the suspension; 0.3</summary>
    public float Travel;
    private byte steer;
    /// <summary>false</summary>
    public bool Steer { readonly get => steer != 0; set => steer = Bridge.Lower(value); }
    private byte drive;
    /// <summary>false</summary>
    public bool Drive { readonly get => drive != 0; set => drive = Bridge.Lower(value); }
    public WheelTire Tire;
    /// <summary>The rest are all suited. N/m and N s/m, of the suspension</summary>
    public float Stiffness;
    /// <summary>The rest are all suited. N/m and N s/m, of the suspension</summary>
    public float Damping;
    /// <summary>N for each metre by which it is more compressed than the wheel across from it</summary>
    public float AntiRoll;
    /// <summary>kg m^2, about its axle</summary>
    public float Inertia;
    /// <summary>its part of the engine's torque, beside the other driven wheels' parts</summary>
    public float DriveShare;
    /// <summary>N m</summary>
    public float BrakeTorque;
    /// <summary>N m</summary>
    public float HandbrakeTorque;

    /// <summary>The defaults. In C, keel_wheel_def.</summary>
    public WheelDef(Vec3 position)
    {
        var result = Native.keel_wheel_def(position);
        this = result;
    }
}

public unsafe partial struct Engine
{
    /// <summary>N m; suited</summary>
    public float Torque;
    /// <summary>rad/s; 90 and 630</summary>
    public float IdleSpeed;
    /// <summary>rad/s; 90 and 630</summary>
    public float MaxSpeed;
    /// <summary>the share of `torque` that it gives, at even steps from no speed to the most</summary>
    public CurveArray Curve;
    /// <summary>the share with which it holds back at the most speed, off the throttle; 0.1</summary>
    public float Braking;

    /// <summary>8 values.</summary>
    public struct CurveArray
    {
        private fixed float items[8];

        public int Length => 8;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 8);

        public float this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }
}

public unsafe partial struct Gearbox
{
    /// <summary>falling; 3.6, 2.3, 1.6, 1.15 and 0.85</summary>
    public RatiosArray Ratios;
    /// <summary>5</summary>
    public uint GearCount;
    /// <summary>3.6</summary>
    public float ReverseRatio;
    /// <summary>multiplies each ratio; suited, so that the top gear ends at 50 m/s</summary>
    public float FinalDrive;
    /// <summary>s without drive; 0.2</summary>
    public float ShiftTime;

    /// <summary>16 values.</summary>
    public struct RatiosArray
    {
        private fixed float items[16];

        public int Length => 16;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 16);

        public float this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }
}

public unsafe partial struct Steering
{
    /// <summary>rad, of a wheel on the centre line at the farthest steered axle; 0.6</summary>
    public float MaxAngle;
    /// <summary>s from straight ahead to that; 0.25</summary>
    public float Time;
    /// <summary>1 turns all wheels about one point, and 0 keeps those of an axle parallel; 1</summary>
    public float Ackermann;
}

public unsafe partial struct VehicleDef
{
    /// <summary>copied</summary>
    public ReadOnlyMemory<WheelDef> Wheels;
    public Engine Engine;
    public Gearbox Gearbox;
    public Steering Steering;
    /// <summary>The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when
    /// it passes on all the grip of a wheel at rest. Both are 0.</summary>
    public float AxleLock;
    /// <summary>The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when
    /// it passes on all the grip of a wheel at rest. Both are 0.</summary>
    public float CenterLock;
    /// <summary>whether it changes gear only when told to; false</summary>
    public bool Manual;
    /// <summary>keeps braked wheels turning; true</summary>
    public bool AntiLock;
    /// <summary>keeps driven wheels from spinning; true</summary>
    public bool TractionControl;
    /// <summary>steers no harder than the tyres can bear, or than would tip it over; true</summary>
    public bool SteeringAssist;
    /// <summary>what the wheels touch</summary>
    public Filter Filter;

    /// <summary>The defaults. In C, keel_vehicle_def.</summary>
    public VehicleDef(ReadOnlySpan<WheelDef> wheels)
    {
        fixed (WheelDef* wheelsLow = wheels)
        {
            ClearWideRegisters(out _);
            var result = Native.keel_vehicle_def(wheelsLow, (nuint)wheels.Length);
            this = Lift(result, null);
        }
    }
}

public unsafe partial struct VehicleState
{
    /// <summary>m/s forward over what it stands on; 0 in the air</summary>
    public float Speed;
    /// <summary>rad/s</summary>
    public float EngineSpeed;
    /// <summary>the share of the throttle that reaches the wheels</summary>
    public float EngineLoad;
    /// <summary>rad, as `max_angle` is measured</summary>
    public float SteerAngle;
    public int Gear;
    private byte shifting;
    public bool Shifting { readonly get => shifting != 0; set => shifting = Bridge.Lower(value); }
}

/// <summary>Vectors and points are in the vehicle's space.</summary>
public unsafe partial struct WheelState
{
    /// <summary>of its centre, which is `deflection` nearer the ground than its radius</summary>
    public Pos Position;
    /// <summary>its axle is X; steering and rolling included</summary>
    public Quat Rotation;
    /// <summary>rad</summary>
    public float SteerAngle;
    /// <summary>rad</summary>
    public float RollAngle;
    /// <summary>rad/s; positive rolls forward</summary>
    public float Spin;
    /// <summary>m, of the suspension</summary>
    public float Compression;
    /// <summary>N, along the ground's normal</summary>
    public float Load;
    /// <summary>N, standing on level ground</summary>
    public float RestingLoad;
    /// <summary>m, of the tyre</summary>
    public float Deflection;
    /// <summary>m, under the resting load at its present pressure</summary>
    public float RestingDeflection;
    /// <summary>the tyre is pressed flat</summary>
    public bool OnRim;
    /// <summary>Where it touches several things, these are of the one that bears the most. null in the air, where
    /// all that follows is zero</summary>
    public Body Ground;
    public Shape GroundShape;
    /// <summary>of the material</summary>
    public uint GroundTag;
    public Pos Point;
    public Vec3 Normal;
    /// <summary>N, all that the ground does to the tyre</summary>
    public Vec3 Force;
    /// <summary>how much faster the tread runs than the ground passes; -1 if locked</summary>
    public float SlipRatio;
    /// <summary>rad, from its heading to its path</summary>
    public float SlipAngle;
    /// <summary>the share of its friction, from 0 to 1</summary>
    public float GripUsed;
    /// <summary>m/s at which rubber slides over the ground; 0 while it grips</summary>
    public float Skid;
}

/// <summary>How glTF is read.</summary>
public unsafe partial struct SceneOptions
{
    /// <summary>whether a buffer may be a file outside the folder of the one that names it; false</summary>
    public bool AllowOutsidePaths;
    /// <summary>whether physics that Keel cannot do gives a warning in place of a failure; false</summary>
    public bool SkipUnsupported;
    /// <summary>Collision systems take the layers from 1 up: these in their order, and then a file's others. Files
    /// that share a world agree on their systems if they are given the same list. None.</summary>
    public ReadOnlyMemory<string> Systems;

    /// <summary>The defaults. In C, keel_scene_options.</summary>
    public SceneOptions()
    {
        var result = Native.keel_scene_options();
        this = Lift(result, null);
    }
}

/// <summary>Where a scene's own origin and axes go. Its velocities and actions turn with it.</summary>
public unsafe partial struct Placement
{
    /// <summary>the root space</summary>
    public Frame Frame;
    /// <summary>in that space; zero</summary>
    public Pos Position;
    /// <summary>identity</summary>
    public Quat Rotation;

    /// <summary>The defaults. In C, keel_placement.</summary>
    public Placement()
    {
        var result = Native.keel_placement();
        this = Lift(result, null);
    }
}

public static class ByteExtensions
{
    /// <summary>The bytes that are in use, where they lie.</summary>
    public static ReadOnlySpan<byte> AsSpan(this ref Replay value) =>
        MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value.Bytes, 1))[..(int)value.ByteCount];
    /// <summary>The bytes that are in use, where they lie.</summary>
    public static ReadOnlySpan<byte> AsSpan(this ref Input value) =>
        MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value.Bytes, 1))[..(int)value.ByteCount];
}
