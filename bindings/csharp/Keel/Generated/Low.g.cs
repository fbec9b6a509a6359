// Generated from the C headers by `make bindings`. Do not edit.
#nullable enable
#pragma warning disable CS0169 // an inline array names only its first item
using System;
using System.Runtime.InteropServices;
using Keel.Low;
using static Keel.Bridge;

namespace Keel.Low;

/// <summary>Only Keel sees into it.</summary>
public struct KeelWorld { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelAsset { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelSnapshot { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelServer { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelClient { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelRollback { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelTireSystem { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelScene { }

/// <summary>Only Keel sees into it.</summary>
public struct KeelInstance { }

/// <summary>Handles. A value of 0 is the null handle. Once its object is destroyed a handle is stale, and every
/// call refuses it.</summary>
public unsafe struct KeelBody
{
    public ulong Value;
}

public unsafe struct KeelShape
{
    public ulong Value;
}

public unsafe struct KeelJoint
{
    public ulong Value;
}

/// <summary>Where a call takes or gives the space that something is in, the null frame is the root
/// space.</summary>
public unsafe struct KeelFrame
{
    public ulong Value;
}

public unsafe struct KeelError
{
    public Status Status;
    /// <summary>UTF-8; names the argument and the cause</summary>
    public fixed byte Message[1024];
}

/// <summary>The host's memory. Keel calls it only from the thread that called Keel. `size` is a multiple of
/// `alignment`.</summary>
public unsafe struct KeelAllocator
{
    /// <summary>returns null if it cannot</summary>
    public IntPtr Allocate;
    public IntPtr Release;
    public void* Context;
}

/// <summary>The host's task system. `run` calls job(data, worker) once for each worker from 0 to count - 1, and
/// returns when all have returned. Any order and any degree of concurrency will do, even one after another on
/// the calling thread.</summary>
public unsafe struct KeelTasks
{
    public IntPtr Run;
    public void* Context;
}

/// <summary>A surface that is solid from the side on which its triangles run counter-clockwise. Vertices at the
/// same place are joined, so bodies slide across the seams. Triangles without area are left out.</summary>
public unsafe struct KeelMeshDef
{
    public Vec3* Vertices;
    public nuint VertexCount;
    /// <summary>three for each triangle</summary>
    public uint* Indices;
    public nuint TriangleCount;
    /// <summary>one for each triangle; null to use the shape's material for all</summary>
    public ushort* MaterialIndices;
    /// <summary>their densities are not used</summary>
    public Material* Materials;
    public nuint MaterialCount;
}

/// <summary>Ground that is solid from above. heights[row * columns + column] is at x = column * spacing, z =
/// row * spacing. The cell between four heights is two triangles, which meet on the diagonal from (column + 1,
/// row) to (column, row + 1). Cells are numbered row * (columns - 1) + column, and triangles at twice that and
/// the next.</summary>
public unsafe struct KeelHeightFieldDef
{
    public float* Heights;
    /// <summary>from 2 to KEEL_MAX_FIELD_SIDE each</summary>
    public nuint Columns;
    /// <summary>from 2 to KEEL_MAX_FIELD_SIDE each</summary>
    public nuint Rows;
    public float Spacing;
    /// <summary>One for each cell, or KEEL_HOLE; may be null. With no materials, any other index stands for the
    /// shape's material.</summary>
    public ushort* MaterialIndices;
    public Material* Materials;
    public nuint MaterialCount;
}

public unsafe struct KeelBodyDef
{
    /// <summary>KEEL_DYNAMIC</summary>
    public BodyType Type;
    /// <summary>the space that it is in, and that the next four are in; the root space</summary>
    public KeelFrame Frame;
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
    private byte useGravity;
    /// <summary>true</summary>
    public bool UseGravity { readonly get => useGravity != 0; set => useGravity = Bridge.Lower(value); }
    private byte gyroscopic;
    /// <summary>true: it keeps its angular momentum and so may tumble; false: its angular velocity</summary>
    public bool Gyroscopic { readonly get => gyroscopic != 0; set => gyroscopic = Bridge.Lower(value); }
    private byte active;
    /// <summary>true; an inactive body keeps its state, but does not move, collide or take forces</summary>
    public bool Active { readonly get => active != 0; set => active = Bridge.Lower(value); }
    private byte cross;
    /// <summary>true: it enters and leaves frames by itself</summary>
    public bool Cross { readonly get => cross != 0; set => cross = Bridge.Lower(value); }
    /// <summary>yours: a number, or a pointer cast through uintptr_t; 0</summary>
    public ulong UserData;
    /// <summary>yours too, but other processes get it with the body: see role.h; 0</summary>
    public ulong Tag;
}

public unsafe struct KeelShapeInfo
{
    public KeelBody Body;
    public ShapeKind Kind;
    /// <summary>full extents along its own axes: a capsule's are (diameter, height, diameter)</summary>
    public Vec3 Size;
    /// <summary>of a hull, mesh or height field; else null</summary>
    public KeelAsset* Asset;
    /// <summary>of that asset</summary>
    public Vec3 Scale;
    public ShapeDef Def;
}

/// <summary>A query sees the active bodies of every space, as a body in its own would.</summary>
public unsafe struct KeelQueryDef
{
    /// <summary>the space that every position and direction is in, those of hits too; the root space</summary>
    public KeelFrame Frame;
    /// <summary>the query meets what a shape with this filter would; all layers, and a mask of all</summary>
    public Filter Filter;
    /// <summary>bodies to pass over, among which stale handles do no harm; none</summary>
    public KeelBody* Skip;
    public nuint SkipCount;
    private byte sensors;
    /// <summary>whether it sees sensors; false</summary>
    public bool Sensors { readonly get => sensors != 0; set => sensors = Bridge.Lower(value); }
    private byte whichOnly;
    /// <summary>overlaps tell only the body, the shape and their user data, several times sooner; false</summary>
    public bool WhichOnly { readonly get => whichOnly != 0; set => whichOnly = Bridge.Lower(value); }
    /// <summary>sees bodies where they were then, which may be between steps: see keel_world_keep_history;
    /// 0</summary>
    public double StepsAgo;
    /// <summary>if not null, takes the cause of a refusal; null</summary>
    public KeelError* Error;
}

/// <summary>A miss is all zeros, so its body is the null handle. Of hits at equal distances, the order depends
/// only on the calls that built the world.</summary>
public unsafe struct KeelHit
{
    public KeelBody Body;
    public KeelShape Shape;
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

/// <summary>A convex shape that is not part of the world.</summary>
public unsafe struct KeelProbe
{
    public Pos Position;
    public Quat Rotation;
    /// <summary>any but a mesh or a height field</summary>
    public ShapeKind Kind;
    /// <summary>as in KeelShapeInfo; not read for a hull</summary>
    public Vec3 Size;
    /// <summary>the probe holds no reference to it</summary>
    public KeelAsset* Hull;
    /// <summary>of that hull</summary>
    public Vec3 Scale;
}

/// <summary>A probe that moves without turning. It hits only what it moves against: the fronts of triangles,
/// and, at distance 0, a shape that it starts on or in and would go deeper into. So it can slide along a floor,
/// or leave a wall.</summary>
public unsafe struct KeelCast
{
    public KeelProbe Probe;
    /// <summary>within KEEL_MAX_POSITION</summary>
    public Vec3 Travel;
}

public unsafe struct KeelZone
{
    public ulong Value;
}

public unsafe struct KeelZoneDef
{
    /// <summary>the space that it is in, unless it is on a body; the root space</summary>
    public KeelFrame Frame;
    /// <summary>that it moves with and does not pull. It acts while that is active, and ends with it;
    /// none</summary>
    public KeelBody Body;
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
    private byte growsWithin;
    /// <summary>whether that law also holds nearer, down to a hundredth of the distance; false</summary>
    public bool GrowsWithin { readonly get => growsWithin != 0; set => growsWithin = Bridge.Lower(value); }
    /// <summary>0</summary>
    public int Priority;
    /// <summary>KEEL_MIX_OVERRIDE</summary>
    public Mix Mix;
    private byte relative;
    /// <summary>whether the strength is a multiple of the length of the gravity so far; false</summary>
    public bool Relative { readonly get => relative != 0; set => relative = Bridge.Lower(value); }
    private byte exclusive;
    /// <summary>whether the zones that add are passed over from this one to the next that overrides;
    /// false</summary>
    public bool Exclusive { readonly get => exclusive != 0; set => exclusive = Bridge.Lower(value); }
    /// <summary>0</summary>
    public ulong UserData;
}

/// <summary>All in the axes of the seat's body.</summary>
public unsafe struct KeelSeat
{
    public KeelBody Body;
    /// <summary>of the character's feet; zero</summary>
    public Vec3 Position;
    /// <summary>identity</summary>
    public Quat Rotation;
}

/// <summary>As of the end of the last step that it was awake for.</summary>
public unsafe struct KeelCharacterState
{
    private byte grounded;
    public bool Grounded { readonly get => grounded != 0; set => grounded = Bridge.Lower(value); }
    private byte crouched;
    public bool Crouched { readonly get => crouched != 0; set => crouched = Bridge.Lower(value); }
    private byte swimming;
    public bool Swimming { readonly get => swimming != 0; set => swimming = Bridge.Lower(value); }
    public Vec3 Up;
    /// <summary>over the ground that it stands on or last stood on, or through the fluid that it swims in</summary>
    public Vec3 Velocity;
    /// <summary>unless it is grounded, this and the next two are null or zero</summary>
    public KeelBody Ground;
    /// <summary>a carrier and its shape, where it stands in that carrier's frame</summary>
    public KeelShape GroundShape;
    public Vec3 GroundNormal;
    /// <summary>s; zero while it is grounded, swims or sits</summary>
    public float TimeInAir;
    /// <summary>null unless it sits, as is the next</summary>
    public KeelBody Seat;
    public KeelJoint SeatJoint;
    public KeelShape Capsule;
}

public unsafe struct KeelDifference
{
    private byte found;
    /// <summary>if not, the hashes are equal and the rest is zeros</summary>
    public bool Found { readonly get => found != 0; set => found = Bridge.Lower(value); }
    /// <summary>that it belongs to, in the first world if that has it; null for the world's own settings</summary>
    public KeelBody Body;
    /// <summary>of that body</summary>
    public ulong Id;
    /// <summary>such as "bodies" or "contacts"</summary>
    public fixed byte Table[16];
    /// <summary>such as "velocity"</summary>
    public fixed byte Field[32];
    /// <summary>in the table, and among the field's numbers: 1 is a vector's y</summary>
    public uint Row;
    /// <summary>in the table, and among the field's numbers: 1 is a vector's y</summary>
    public uint Index;
    /// <summary>the two values</summary>
    public double First;
    /// <summary>the two values</summary>
    public double Second;
    /// <summary>all of that as a line of text</summary>
    public fixed byte Message[256];
}

/// <summary>One side of a contact. A carrier is named as itself also where its own contents touch it.</summary>
public unsafe struct KeelParty
{
    public KeelBody Body;
    public KeelShape Shape;
}

/// <summary>Two shapes began or ceased to touch. Only for shapes of which one has `report_contacts`.</summary>
public unsafe struct KeelTouchEvent
{
    public KeelParty A;
    public KeelParty B;
    private byte began;
    public bool Began { readonly get => began != 0; set => began = Bridge.Lower(value); }
}

/// <summary>Two shapes met at KEEL_SLOWEST_HIT or more. Only for shapes of which one has
/// `report_contacts`.</summary>
public unsafe struct KeelHitEvent
{
    public KeelParty A;
    public KeelParty B;
    /// <summary>the space that the point and normal are in</summary>
    public KeelFrame Frame;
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
public unsafe struct KeelSensorEvent
{
    public KeelParty Sensor;
    public KeelParty Visitor;
    private byte entered;
    public bool Entered { readonly get => entered != 0; set => entered = Bridge.Lower(value); }
}

/// <summary>A body is asleep that was awake after the step before, or the other way round. New bodies count as
/// awake.</summary>
public unsafe struct KeelSleepEvent
{
    public KeelBody Body;
    private byte asleep;
    public bool Asleep { readonly get => asleep != 0; set => asleep = Bridge.Lower(value); }
}

/// <summary>A patch where a body touches another. One shape may touch a mesh in several.</summary>
public unsafe struct KeelContact
{
    /// <summary>the body's own</summary>
    public KeelShape Shape;
    public KeelParty Other;
    /// <summary>the way that it pushes the body, in the body's space</summary>
    public Vec3 Normal;
    public uint PointCount;
    /// <summary>in the body's space</summary>
    public PointsArray Points;
    /// <summary>negative where the shapes overlap</summary>
    public SeparationsArray Separations;
    /// <summary>N, along the normal at the end of the last step</summary>
    public ForcesArray Forces;

    /// <summary>4 values.</summary>
    public struct PointsArray
    {
        private Pos item0, item1, item2, item3;

        public int Length => 4;
        private Span<Pos> Items => MemoryMarshal.CreateSpan(ref item0, 4);

        public Pos this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<Pos> destination) => Items.CopyTo(destination);
    }

    /// <summary>4 values.</summary>
    public struct SeparationsArray
    {
        private fixed float items[4];

        public int Length => 4;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 4);

        public float this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }

    /// <summary>4 values.</summary>
    public struct ForcesArray
    {
        private fixed float items[4];

        public int Length => 4;
        private Span<float> Items => MemoryMarshal.CreateSpan(ref items[0], 4);

        public float this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<float> destination) => Items.CopyTo(destination);
    }
}

public unsafe struct KeelFluid
{
    public ulong Value;
}

public unsafe struct KeelFluidDef
{
    /// <summary>KEEL_FLUID_OCEAN</summary>
    public FluidKind Kind;
    /// <summary>the space that it is in; the root space</summary>
    public KeelFrame Frame;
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
    private byte streamOutward;
    /// <summary>whether it pushes away from the origin in place of that; false</summary>
    public bool StreamOutward { readonly get => streamOutward != 0; set => streamOutward = Bridge.Lower(value); }
    /// <summary>m/s^2, which sets the speed of the waves; 9.81</summary>
    public float WaveGravity;
    /// <summary>0, and must be for a sphere</summary>
    public uint WaveCount;
    public WavesArray Waves;
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>32 values.</summary>
    public struct WavesArray
    {
        private Wave item0, item1, item2, item3, item4, item5, item6, item7, item8, item9, item10, item11, item12, item13, item14, item15, item16, item17, item18, item19, item20, item21, item22, item23, item24, item25, item26, item27, item28, item29, item30, item31;

        public int Length => 32;
        private Span<Wave> Items => MemoryMarshal.CreateSpan(ref item0, 32);

        public Wave this[int index]
        {
            get => Items[index];
            set => Items[index] = value;
        }

        public void CopyTo(Span<Wave> destination) => Items.CopyTo(destination);
    }
}

/// <summary>A body that touched no fluid now does, or the other way round. See event.h for how long events
/// last.</summary>
public unsafe struct KeelFluidEvent
{
    public KeelBody Body;
    /// <summary>that holds most of it, or last did</summary>
    public KeelFluid Fluid;
    private byte entered;
    public bool Entered { readonly get => entered != 0; set => entered = Bridge.Lower(value); }
}

/// <summary>A body crossed by itself at the end of the last step. Either frame may be null, for the root
/// space.</summary>
public unsafe struct KeelCrossEvent
{
    public KeelBody Body;
    public KeelFrame From;
    public KeelFrame To;
}

/// <summary>What a body sensed in its last step, in the axes of its space; or, if it has been placed since,
/// what it would now.</summary>
public unsafe struct KeelInfluence
{
    /// <summary>from its space and the zones, times its factors</summary>
    public Vec3 Gravity;
    /// <summary>unit, or zero</summary>
    public Vec3 GravityDirection;
    /// <summary>the share of its volume that is submerged</summary>
    public float Depth;
    private byte submerged;
    /// <summary>whether it touches any fluid</summary>
    public bool Submerged { readonly get => submerged != 0; set => submerged = Bridge.Lower(value); }
    /// <summary>the one that holds most of it, or null</summary>
    public KeelFluid Fluid;
    /// <summary>the mean over what is submerged, waves included</summary>
    public Vec3 FluidVelocity;
    /// <summary>s, since it last came to touch a fluid; 0 if it never has</summary>
    public double TimeSinceEnter;
    /// <summary>s, since it last ceased to; likewise</summary>
    public double TimeSinceExit;
}

public unsafe struct KeelJointDef
{
    /// <summary>the one that it was made from; only a label</summary>
    public JointType Type;
    /// <summary>in any spaces. Either may be null, for the space that the other is now in.</summary>
    public KeelBody A;
    /// <summary>in any spaces. Either may be null, for the space that the other is now in.</summary>
    public KeelBody B;
    /// <summary>zero and identity</summary>
    public Mount MountA;
    /// <summary>zero and identity</summary>
    public Mount MountB;
    /// <summary>those of its type</summary>
    public LimitsArray Limits;
    /// <summary>none</summary>
    public MotorsArray Motors;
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
    private byte collide;
    /// <summary>whether the two bodies collide with each other; false</summary>
    public bool Collide { readonly get => collide != 0; set => collide = Bridge.Lower(value); }
    /// <summary>0</summary>
    public ulong UserData;

    /// <summary>8 values.</summary>
    public struct LimitsArray
    {
        private Limit item0, item1, item2, item3, item4, item5, item6, item7;

        public int Length => 8;
        private Span<Limit> Items => MemoryMarshal.CreateSpan(ref item0, 8);

        public Limit this[Measure index]
        {
            get => Items[(int)index];
            set => Items[(int)index] = value;
        }

        public void CopyTo(Span<Limit> destination) => Items.CopyTo(destination);
    }

    /// <summary>8 values.</summary>
    public struct MotorsArray
    {
        private Motor item0, item1, item2, item3, item4, item5, item6, item7;

        public int Length => 8;
        private Span<Motor> Items => MemoryMarshal.CreateSpan(ref item0, 8);

        public Motor this[Measure index]
        {
            get => Items[(int)index];
            set => Items[(int)index] = value;
        }

        public void CopyTo(Span<Motor> destination) => Items.CopyTo(destination);
    }
}

/// <summary>A joint broke in the last step, and has been destroyed.</summary>
public unsafe struct KeelBreakEvent
{
    public KeelJoint Joint;
    public KeelBody A;
    public KeelBody B;
    /// <summary>its last reaction</summary>
    public Vec3 Force;
    /// <summary>its last reaction</summary>
    public Vec3 Torque;
    public ulong UserData;
}

/// <summary>Where a copy is to be when the next step ends.</summary>
public unsafe struct KeelCopyPlace
{
    public KeelBody Body;
    /// <summary>the space that it is to be in, and that the rest is in</summary>
    public KeelFrame Frame;
    /// <summary>of its origin</summary>
    public Pos Position;
    public Quat Rotation;
    /// <summary>of its centre of mass</summary>
    public Pos Velocity;
    public Vec3 AngularVelocity;
    private byte asleep;
    /// <summary>then the velocities count as zero</summary>
    public bool Asleep { readonly get => asleep != 0; set => asleep = Bridge.Lower(value); }
}

/// <summary>A body's role, or whether it is predicted, is not what it was after the step before. New bodies
/// count as authorities.</summary>
public unsafe struct KeelRoleEvent
{
    public KeelBody Body;
    /// <summary>as it is now</summary>
    public Identity Identity;
    public Role FormerRole;
    private byte spawned;
    /// <summary>it is new to this world, so its tag tells the game what to make for it</summary>
    public bool Spawned { readonly get => spawned != 0; set => spawned = Bridge.Lower(value); }
}

public unsafe struct KeelPackDef
{
    public KeelBody* Bodies;
    public nuint BodyCount;
    /// <summary>KEEL_PARCEL_HANDOVER</summary>
    public ParcelDetail Detail;
    private byte contents;
    /// <summary>whether all that is in their frames goes too, at any depth; true</summary>
    public bool Contents { readonly get => contents != 0; set => contents = Bridge.Lower(value); }
    private byte world;
    /// <summary>whether the rate, gravity, sleep setting, step count, and the root's zones and fluids go too;
    /// false</summary>
    public bool World { readonly get => world != 0; set => world = Bridge.Lower(value); }
    private byte assets;
    /// <summary>whether assets go whole, each once, or only by digest; true</summary>
    public bool Assets { readonly get => assets != 0; set => assets = Bridge.Lower(value); }
}

public unsafe struct KeelUnpackDef
{
    /// <summary>that its bodies are to have here; KEEL_AUTHORITY</summary>
    public Role Role;
    /// <summary>Where an asset that came only by digest is looked for, after those that the world's shapes
    /// use.</summary>
    public KeelAsset** Assets;
    public nuint AssetCount;
}

/// <summary>How far a replay moved a body that was already predicted.</summary>
public unsafe struct KeelCorrection
{
    public KeelBody Body;
    private byte controlled;
    /// <summary>else it is a carrier or a companion</summary>
    public bool Controlled { readonly get => controlled != 0; set => controlled = Bridge.Lower(value); }
    /// <summary>m, of its centre of mass in the space that it is now in</summary>
    public float Distance;
    /// <summary>rad</summary>
    public float Angle;
}

/// <summary>A client, as its server knows it.</summary>
public unsafe struct KeelPeer
{
    public ulong Value;
}

/// <summary>What a client can see. It also always has what it controls, and the carriers around all that it
/// has.</summary>
public unsafe struct KeelViewpoint
{
    /// <summary>what it moves with; null for the root space</summary>
    public KeelBody Body;
    /// <summary>in the axes of that body; zero</summary>
    public Pos Position;
    /// <summary>m, to the nearest part of a body; 1000. What is within a quarter of it is updated more
    /// often.</summary>
    public float Range;
    /// <summary>m: it sees the contents of a frame from this near to the frame, or from within; 100</summary>
    public float InsideRange;
}

public unsafe struct KeelCopyEvent
{
    public KeelBody Body;
    public CopyChange Change;
}

public unsafe struct KeelRiding
{
    /// <summary>what carries it: its movement parent, or what a character stands or sits on; else null</summary>
    public KeelBody Parent;
    private byte attached;
    /// <summary>whether that was given by keel_body_ride</summary>
    public bool Attached { readonly get => attached != 0; set => attached = Bridge.Lower(value); }
    private byte isMovementParent;
    public bool IsMovementParent { readonly get => isMovementParent != 0; set => isMovementParent = Bridge.Lower(value); }
    /// <summary>its own, if so</summary>
    public MovementParentDef Def;
}

/// <summary>Each vector is three floats, in the mesh's own axes and units. The mesh's origin is the
/// hub.</summary>
public unsafe struct KeelTireMeshDef
{
    public nuint VertexCount;
    /// <summary>of the round tyre; normals may be null</summary>
    public void* Positions;
    /// <summary>of the round tyre; normals may be null</summary>
    public void* Normals;
    /// <summary>may be the same memory as those, but not overlap them otherwise</summary>
    public void* DeformedPositions;
    /// <summary>may be the same memory as those, but not overlap them otherwise</summary>
    public void* DeformedNormals;
    /// <summary>bytes from one vertex to the next; 12</summary>
    public nuint Stride;
    /// <summary>bytes from one vertex to the next; 12</summary>
    public nuint DeformedStride;
    /// <summary>from the mesh's axes to hub axes, so the wheel's roll; none</summary>
    public Quat Rotation;
    /// <summary>metres in a unit of the mesh; 1</summary>
    public float Scale;
}

/// <summary>One call covers many wheels, of all the vehicles that share the host: entry i of each array is for
/// wheels[i]. Calls come on the thread that called Keel, in Keel's float mode. They may read the tyre system,
/// but not change it.</summary>
public unsafe struct KeelTireHostDef
{
    public void* Context;
    /// <summary>Writes up to `capacity` of a vehicle's wheels, and returns how many it has. That may be 0 while it
    /// is being built.</summary>
    public IntPtr GetWheels;
    public IntPtr GetPoses;
    /// <summary>Finds the first hit of each ray, passing over the wheel's own vehicle. The fans follow each other
    /// from ray 0.</summary>
    public IntPtr CastRays;
    /// <summary>May be null, and then every ratio is 1.</summary>
    public IntPtr GetLoads;
    /// <summary>Told of the wheels whose look has changed. May be null, if the renderer reads keel_tires_get_wheels
    /// instead.</summary>
    public IntPtr SetLooks;
}

/// <summary>Handles, as in types.h.</summary>
public unsafe struct KeelTireHost
{
    public ulong Value;
}

/// <summary>The component: one vehicle's tyres.</summary>
public unsafe struct KeelTires
{
    public ulong Value;
}

public unsafe struct KeelTiresDef
{
    /// <summary>the host's name for the vehicle</summary>
    public ulong Owner;
    /// <summary>the host that the owner itself is, if any; null</summary>
    public KeelTireHost OwnerHost;
    /// <summary>copied; null, with which the tyres stay round</summary>
    public TireProfile* Profile;
}

public unsafe struct KeelTireDeformer
{
    public KeelTires Tires;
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

public unsafe struct KeelVehicleDef
{
    /// <summary>copied</summary>
    public WheelDef* Wheels;
    public nuint WheelCount;
    public Engine Engine;
    public Gearbox Gearbox;
    public Steering Steering;
    /// <summary>The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when
    /// it passes on all the grip of a wheel at rest. Both are 0.</summary>
    public float AxleLock;
    /// <summary>The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when
    /// it passes on all the grip of a wheel at rest. Both are 0.</summary>
    public float CenterLock;
    private byte manual;
    /// <summary>whether it changes gear only when told to; false</summary>
    public bool Manual { readonly get => manual != 0; set => manual = Bridge.Lower(value); }
    private byte antiLock;
    /// <summary>keeps braked wheels turning; true</summary>
    public bool AntiLock { readonly get => antiLock != 0; set => antiLock = Bridge.Lower(value); }
    private byte tractionControl;
    /// <summary>keeps driven wheels from spinning; true</summary>
    public bool TractionControl { readonly get => tractionControl != 0; set => tractionControl = Bridge.Lower(value); }
    private byte steeringAssist;
    /// <summary>steers no harder than the tyres can bear, or than would tip it over; true</summary>
    public bool SteeringAssist { readonly get => steeringAssist != 0; set => steeringAssist = Bridge.Lower(value); }
    /// <summary>what the wheels touch</summary>
    public Filter Filter;
}

/// <summary>Vectors and points are in the vehicle's space.</summary>
public unsafe struct KeelWheelState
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
    private byte onRim;
    /// <summary>the tyre is pressed flat</summary>
    public bool OnRim { readonly get => onRim != 0; set => onRim = Bridge.Lower(value); }
    /// <summary>Where it touches several things, these are of the one that bears the most. null in the air, where
    /// all that follows is zero</summary>
    public KeelBody Ground;
    public KeelShape GroundShape;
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
public unsafe struct KeelSceneOptions
{
    private byte allowOutsidePaths;
    /// <summary>whether a buffer may be a file outside the folder of the one that names it; false</summary>
    public bool AllowOutsidePaths { readonly get => allowOutsidePaths != 0; set => allowOutsidePaths = Bridge.Lower(value); }
    private byte skipUnsupported;
    /// <summary>whether physics that Keel cannot do gives a warning in place of a failure; false</summary>
    public bool SkipUnsupported { readonly get => skipUnsupported != 0; set => skipUnsupported = Bridge.Lower(value); }
    /// <summary>Collision systems take the layers from 1 up: these in their order, and then a file's others. Files
    /// that share a world agree on their systems if they are given the same list. None.</summary>
    public byte** Systems;
    public nuint SystemCount;
}

/// <summary>Where a scene's own origin and axes go. Its velocities and actions turn with it.</summary>
public unsafe struct KeelPlacement
{
    /// <summary>the root space</summary>
    public KeelFrame Frame;
    /// <summary>in that space; zero</summary>
    public Pos Position;
    /// <summary>identity</summary>
    public Quat Rotation;
}

/// <summary>The C functions. All that they take is blittable, so a bool by value is a byte.</summary>
public static unsafe class Native
{
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_version();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Material keel_material();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_status_text(Status status);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern WorldDef keel_world_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_lanes_supported(uint lanes);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelWorld* keel_world_create(WorldDef* def, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_world_destroy(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelError* keel_world_error(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_step(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_world_step_count(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_set_step_count(KeelWorld* world, ulong count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_get_def(KeelWorld* world, WorldDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_set_gravity(KeelWorld* world, Vec3 gravity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_allow_sleep(KeelWorld* world, byte allowed);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBody* keel_world_moved_bodies(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_world_get_bodies(KeelWorld* world, KeelBody* bodies, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_reserve(KeelWorld* world, nuint bodies, nuint shapes);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_world_trim(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelAsset* keel_hull_create(Vec3* points, nuint count, KeelAllocator* allocator, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelAsset* keel_mesh_create(KeelMeshDef* def, KeelAllocator* allocator, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelAsset* keel_height_field_create(KeelHeightFieldDef* def, KeelAllocator* allocator, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_asset_retain(KeelAsset* asset);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_asset_release(KeelAsset* asset);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_asset_get_info(KeelAsset* asset, AssetInfo* info);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_hull_get_vertices(KeelAsset* asset, Vec3* vertices, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_asset_get_triangles(KeelAsset* asset, Vec3* corners, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern BoatPart keel_boat_part(BoatPartKind kind);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern BoatDef keel_boat_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_boat_def_motorize(KeelWorld* world, KeelBody body, BoatDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_boat(KeelWorld* world, KeelBody body, BoatDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_boat(KeelWorld* world, KeelBody body, BoatDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBodyDef keel_body_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBody keel_body_create(KeelWorld* world, KeelBodyDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_destroy(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_body_exists(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_def(KeelWorld* world, KeelBody body, KeelBodyDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_id(KeelWorld* world, KeelBody body, ulong* id);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_user_data(KeelWorld* world, KeelBody body, ulong* userData);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_user_data(KeelWorld* world, KeelBody body, ulong userData);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_type(KeelWorld* world, KeelBody body, BodyType type);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_active(KeelWorld* world, KeelBody body, byte active);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_drag(KeelWorld* world, KeelBody body, float drag, float angularDrag);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_use_gravity(KeelWorld* world, KeelBody body, byte useGravity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_gravity_factor(KeelWorld* world, KeelBody body, float gravityFactor);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_gyroscopic(KeelWorld* world, KeelBody body, byte gyroscopic);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_locks(KeelWorld* world, KeelBody body, Locks locks);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_wake(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_sleep(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ShapeDef keel_shape_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_body_add_box(KeelWorld* world, KeelBody body, Vec3 size, ShapeDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_body_add_sphere(KeelWorld* world, KeelBody body, float radius, ShapeDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_body_add_capsule(KeelWorld* world, KeelBody body, float radius, float height, ShapeDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_body_add_cylinder(KeelWorld* world, KeelBody body, float radius, float height, ShapeDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_body_add_asset(KeelWorld* world, KeelBody body, KeelAsset* asset, Vec3 scale, ShapeDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_shapes(KeelWorld* world, KeelBody body, KeelShape* shapes, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_shape_destroy(KeelWorld* world, KeelShape shape);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_shape_exists(KeelWorld* world, KeelShape shape);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_shape_get_info(KeelWorld* world, KeelShape shape, KeelShapeInfo* info);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_shape_set_material(KeelWorld* world, KeelShape shape, Material material);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_shape_set_filter(KeelWorld* world, KeelShape shape, Filter filter);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_shape_set_user_data(KeelWorld* world, KeelShape shape, ulong userData);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelQueryDef keel_query_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelProbe keel_box_probe(Pos position, Vec3 size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelProbe keel_sphere_probe(Pos position, float radius);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelProbe keel_capsule_probe(Pos position, float radius, float height);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelProbe keel_cylinder_probe(Pos position, float radius, float height);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelProbe keel_hull_probe(Pos position, KeelAsset* hull, Vec3 scale);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_cast_ray(KeelWorld* world, Ray ray, KeelQueryDef* def, KeelHit* hit);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_cast_shape(KeelWorld* world, KeelCast cast, KeelQueryDef* def, KeelHit* hit);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_test_ray(KeelWorld* world, Ray ray, KeelQueryDef* def, bool* blocked);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_pierce_ray(KeelWorld* world, Ray ray, KeelQueryDef* def, KeelHit* hits, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_overlap_shape(KeelWorld* world, KeelProbe probe, KeelQueryDef* def, KeelHit* hits, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_closest_point(KeelWorld* world, Pos point, float range, KeelQueryDef* def, KeelHit* hit);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_cast_rays(KeelWorld* world, Ray* rays, nuint count, KeelQueryDef* def, KeelHit* hits);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_cast_shapes(KeelWorld* world, KeelCast* casts, nuint count, KeelQueryDef* def, KeelHit* hits);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_test_rays(KeelWorld* world, Ray* rays, nuint count, KeelQueryDef* def, bool* blocked);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_closest_points(KeelWorld* world, Pos* points, nuint count, float range, KeelQueryDef* def, KeelHit* hits);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_pierce_rays(KeelWorld* world, Ray* rays, nuint count, KeelQueryDef* def, KeelHit* hits, nuint capacity, nuint* counts);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_overlap_shapes(KeelWorld* world, KeelProbe* probes, nuint count, KeelQueryDef* def, KeelHit* hits, nuint capacity, nuint* counts);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_keep_history(KeelWorld* world, uint steps);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern uint keel_world_history_length(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_past_pose(KeelWorld* world, KeelBody body, double stepsAgo, KeelFrame frame, Pose* pose);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelZoneDef keel_zone_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelZone keel_zone_create(KeelWorld* world, KeelZoneDef* def, KeelProbe* volumes, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_destroy(KeelWorld* world, KeelZone zone);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_zone_exists(KeelWorld* world, KeelZone zone);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_get_def(KeelWorld* world, KeelZone zone, KeelZoneDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_set_def(KeelWorld* world, KeelZone zone, KeelZoneDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_set_volumes(KeelWorld* world, KeelZone zone, KeelProbe* volumes, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_set_cores(KeelWorld* world, KeelZone zone, KeelProbe* cores, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_world_get_zones(KeelWorld* world, KeelZone* zones, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_get_gravity_at(KeelWorld* world, KeelFrame frame, Pos point, Vec3* gravity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_get_bounds(KeelWorld* world, KeelBody* bodies, nuint count, Ball* balls);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_zone_get_bounds(KeelWorld* world, KeelZone zone, Ball* ball);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern CharacterDef keel_character_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_character_create(KeelWorld* world, KeelBody body, CharacterDef* def, ShapeDef* shape);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_destroy(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_character_exists(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_set_def(KeelWorld* world, KeelBody body, CharacterDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_get_def(KeelWorld* world, KeelBody body, CharacterDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_walk(KeelWorld* world, KeelBody body, Vec3 velocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_jump(KeelWorld* world, KeelBody body, float speed);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_crouch(KeelWorld* world, KeelBody body, byte crouch);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_face(KeelWorld* world, KeelBody body, Vec3 direction);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelSeat keel_seat(KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_sit(KeelWorld* world, KeelBody body, KeelSeat* seat);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_leave_seat(KeelWorld* world, KeelBody body, Vec3* exit);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_character_get_state(KeelWorld* world, KeelBody body, KeelCharacterState* state);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelSnapshot* keel_snapshot_create(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_snapshot_update(KeelWorld* world, KeelSnapshot* snapshot);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_snapshot_destroy(KeelSnapshot* snapshot);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_restore(KeelWorld* world, KeelSnapshot* snapshot);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_world_hash(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_diff(KeelWorld* world, KeelWorld* other, KeelDifference* difference);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_diff_snapshot(KeelWorld* world, KeelSnapshot* snapshot, KeelDifference* difference);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern DrawDef keel_draw_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_draw(KeelWorld* world, DrawDef* def, Line* lines, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_controls(KeelWorld* world, KeelBody body, Controls controls);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_controls(KeelWorld* world, KeelBody body, Controls* controls);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTouchEvent* keel_world_touch_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelHitEvent* keel_world_hit_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelSensorEvent* keel_world_sensor_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelSleepEvent* keel_world_sleep_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_contacts(KeelWorld* world, KeelBody body, KeelContact* contacts, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_sensor_get_visitors(KeelWorld* world, KeelShape sensor, KeelParty* visitors, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFluidDef keel_fluid_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFluid keel_fluid_create(KeelWorld* world, KeelFluidDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_fluid_destroy(KeelWorld* world, KeelFluid fluid);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_fluid_exists(KeelWorld* world, KeelFluid fluid);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_fluid_get_def(KeelWorld* world, KeelFluid fluid, KeelFluidDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_fluid_set_def(KeelWorld* world, KeelFluid fluid, KeelFluidDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_world_get_fluids(KeelWorld* world, KeelFluid* fluids, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_fluid_get_surface(KeelWorld* world, KeelFluid fluid, double step, Pos* points, nuint count, SurfacePoint* surface);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFluidEvent* keel_world_fluid_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_force(KeelWorld* world, KeelBody body, Vec3 force, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_torque(KeelWorld* world, KeelBody body, Vec3 torque, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_relative_force(KeelWorld* world, KeelBody body, Vec3 force, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_relative_torque(KeelWorld* world, KeelBody body, Vec3 torque, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_force_at(KeelWorld* world, KeelBody body, Vec3 force, Pos point, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_add_explosion(KeelWorld* world, KeelBody body, Explosion explosion, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_add_forces(KeelWorld* world, KeelBody* bodies, nuint count, Vec3* forces, ForceMode mode);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_accumulated(KeelWorld* world, KeelBody body, Vec3* force, Vec3* torque);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern FrameInertiaDef keel_frame_inertia();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern FrameDef keel_frame_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFrame keel_frame_create(KeelWorld* world, KeelBody carrier, FrameDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_destroy(KeelWorld* world, KeelFrame frame);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_frame_exists(KeelWorld* world, KeelFrame frame);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_get_def(KeelWorld* world, KeelFrame frame, FrameDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_set_def(KeelWorld* world, KeelFrame frame, FrameDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_get_carrier(KeelWorld* world, KeelFrame frame, KeelBody* carrier);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_get_motion(KeelWorld* world, KeelFrame frame, FrameMotion* motion);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_set_interior(KeelWorld* world, KeelFrame frame, KeelProbe* parts, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_get_interior(KeelWorld* world, KeelFrame frame, KeelProbe* parts, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_frame(KeelWorld* world, KeelBody body, KeelFrame* frame);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_carried_frame(KeelWorld* world, KeelBody body, KeelFrame* frame);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_frame(KeelWorld* world, KeelBody body, KeelFrame frame);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_cross(KeelWorld* world, KeelBody body, byte cross);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelCrossEvent* keel_world_cross_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_convert_point(KeelWorld* world, KeelFrame from, KeelFrame to, Pos* point);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_convert_vector(KeelWorld* world, KeelFrame from, KeelFrame to, Vec3* vector);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_convert_pose(KeelWorld* world, KeelFrame from, KeelFrame to, Pose* pose);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_convert_velocity(KeelWorld* world, KeelFrame from, KeelFrame to, Pos point, Pos* velocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_frame_convert_angular_velocity(KeelWorld* world, KeelFrame from, KeelFrame to, Vec3* angularVelocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_frame_inertia(KeelWorld* world, KeelBody body, FrameInertiaDef* inertia);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_frame_inertia(KeelWorld* world, KeelBody body, FrameInertiaDef* inertia);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_applied_inertia(KeelWorld* world, KeelBody body, Vec3* applied);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Influencer keel_influencer();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_influencer(KeelWorld* world, KeelBody body, Influencer* influencer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_influencer(KeelWorld* world, KeelBody body, Influencer* influencer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_displacement(KeelWorld* world, KeelBody body, KeelProbe* volumes, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_volume(KeelWorld* world, KeelBody body, float* volume, float* density);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_center_of_lift(KeelWorld* world, KeelBody body, Vec3* center);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_center_on_shape(KeelWorld* world, KeelBody body, KeelShape shape, byte continuously);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_center_on_body(KeelWorld* world, KeelBody body, KeelBody other, byte continuously);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_influence(KeelWorld* world, KeelBody body, KeelInfluence* influence);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Limit keel_limit(float low, float high);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Motor keel_speed_motor(float speed, float maxForce);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Motor keel_servo_motor(float position, float topSpeed, float maxForce);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Motor keel_spring_motor(float position, float stiffness, float damping);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelJointDef keel_joint_def(JointType type, KeelBody a, KeelBody b);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_def_place(KeelWorld* world, KeelJointDef* def, Pos anchor, Vec3 axis);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_def_span(KeelWorld* world, KeelJointDef* def, Pos anchorA, Pos anchorB);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelJoint keel_joint_create(KeelWorld* world, KeelJointDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_destroy(KeelWorld* world, KeelJoint joint);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_joint_exists(KeelWorld* world, KeelJoint joint);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_get_def(KeelWorld* world, KeelJoint joint, KeelJointDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_set_limit(KeelWorld* world, KeelJoint joint, Measure measure, Limit limit);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_set_motor(KeelWorld* world, KeelJoint joint, Measure measure, Motor motor);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_set_breaking(KeelWorld* world, KeelJoint joint, float force, float torque);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_set_collide(KeelWorld* world, KeelJoint joint, byte collide);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_set_user_data(KeelWorld* world, KeelJoint joint, ulong userData);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_joint_get_state(KeelWorld* world, KeelJoint joint, JointState* state);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_joints(KeelWorld* world, KeelBody body, KeelJoint* joints, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_world_get_joints(KeelWorld* world, KeelJoint* joints, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBreakEvent* keel_world_break_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_ignore(KeelWorld* world, KeelBody body, KeelBody other, byte ignore);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_mass(KeelWorld* world, KeelBody body, Mass* mass);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_mass(KeelWorld* world, KeelBody body, float mass);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_center_of_mass(KeelWorld* world, KeelBody body, Vec3 center);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_inertia(KeelWorld* world, KeelBody body, Vec3 moments, Quat axes);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_reset_center_of_mass(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_reset_mass(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_state(KeelWorld* world, KeelBody body, BodyState* state);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_world_state(KeelWorld* world, KeelBody body, BodyState* state);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_point_velocity(KeelWorld* world, KeelBody body, Pos point, Pos* velocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_velocity(KeelWorld* world, KeelBody body, Pos velocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_angular_velocity(KeelWorld* world, KeelBody body, Vec3 angularVelocity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_teleport(KeelWorld* world, KeelBody body, Pos position, Quat rotation);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_move_to(KeelWorld* world, KeelBody body, Pos position, Quat rotation);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_get_states(KeelWorld* world, KeelBody* bodies, nuint count, BodyState* states);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_get_world_states(KeelWorld* world, KeelBody* bodies, nuint count, BodyState* states);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_get_world_poses(KeelWorld* world, KeelBody* bodies, nuint count, float share, Pose* poses);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_bodies_set_states(KeelWorld* world, KeelBody* bodies, nuint count, BodyState* states);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_identity(KeelWorld* world, KeelBody body, Identity* identity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBody keel_world_find_body(KeelWorld* world, ulong id);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_set_id_range(KeelWorld* world, ulong first, ulong last);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_id(KeelWorld* world, KeelBody body, ulong id);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_tag(KeelWorld* world, KeelBody body, ulong tag);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_role(KeelWorld* world, KeelBody body, Role role, uint epoch);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_next_epoch(KeelWorld* world, KeelBody body, uint* epoch);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_place_copies(KeelWorld* world, KeelCopyPlace* places, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelRoleEvent* keel_world_role_events(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelPackDef keel_pack_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_world_pack(KeelWorld* world, KeelPackDef* def, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelUnpackDef keel_unpack_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_unpack(KeelWorld* world, byte* bytes, nuint size, KeelUnpackDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_parcel_get_ids(byte* bytes, nuint size, ulong* ids, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_parcel_get_digests(byte* bytes, nuint size, ulong* digests, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_asset_digest(KeelAsset* asset);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelAsset* keel_world_find_asset(KeelWorld* world, ulong digest);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_asset_pack(KeelAsset* asset, byte* bytes, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelAsset* keel_asset_unpack(byte* bytes, nuint size, KeelAllocator* allocator, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_world_revise(KeelWorld* world);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_world_get_revised(KeelWorld* world, ulong since, KeelBody* bodies, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_world_pack_prediction(KeelWorld* world, KeelBody* bodies, nuint count, nuint budget, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_confirm(KeelWorld* world, byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_keep_input(KeelWorld* world, byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_world_replay(KeelWorld* world, Replay* tick);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern PredictionDef keel_prediction_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_set_prediction(KeelWorld* world, PredictionDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_get_prediction(KeelWorld* world, Prediction* prediction);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelCorrection* keel_world_corrections(KeelWorld* world, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_stage_name(Stage stage);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_get_profile(KeelWorld* world, Profile* profile);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelViewpoint keel_viewpoint();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ServerDef keel_server_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern PeerDef keel_peer_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelServer* keel_server_create(KeelWorld* world, ServerDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_server_destroy(KeelServer* server);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelPeer keel_server_add_peer(KeelServer* server, PeerDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_set_peer_def(KeelServer* server, KeelPeer peer, PeerDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_remove_peer(KeelServer* server, KeelPeer peer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_say_goodbye(KeelServer* server, KeelPeer peer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_server_receive(KeelServer* server, KeelPeer peer, byte* packet, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_update(KeelServer* server, double now);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_server_send(KeelServer* server, KeelPeer peer, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_get_traffic(KeelServer* server, KeelPeer peer, Traffic* traffic);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_set_label(KeelServer* server, KeelBody body, byte* label);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_set_priority(KeelServer* server, KeelBody body, Priority priority);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_set_viewpoint(KeelServer* server, KeelPeer peer, KeelViewpoint* viewpoint);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_set_controller(KeelServer* server, KeelBody body, KeelPeer peer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_get_controller(KeelServer* server, KeelBody body, KeelPeer* peer);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_server_get_input(KeelServer* server, KeelBody body, Input* input);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ClientDef keel_client_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelClient* keel_client_create(KeelWorld* world, ClientDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_client_destroy(KeelClient* client);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_client_receive(KeelClient* client, byte* packet, nuint size, double now);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_client_send(KeelClient* client, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_update(KeelClient* client, double now);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_client_next_tick(KeelClient* client, ulong* tick);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_set_input(KeelClient* client, byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_step(KeelClient* client);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_get_time(KeelClient* client, ClientTime* time);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_get_traffic(KeelClient* client, Traffic* traffic);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelCopyEvent* keel_client_events(KeelClient* client, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_client_get_label(KeelClient* client, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_client_get_controlled(KeelClient* client, KeelBody* bodies, nuint capacity);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_client_set_viewpoint(KeelClient* client, KeelViewpoint* viewpoint);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_client_say_goodbye(KeelClient* client);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern MovementParentDef keel_movement_parent_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_set_movement_parent(KeelWorld* world, KeelBody body, MovementParentDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_ride(KeelWorld* world, KeelBody body, KeelBody parent);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_body_get_riding(KeelWorld* world, KeelBody body, KeelRiding* riding);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelRollback* keel_rollback_create(KeelWorld* world, uint depth);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_rollback_destroy(KeelRollback* rollback);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_rollback_record(KeelRollback* rollback);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_rollback_rewind(KeelRollback* rollback, ulong step);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_rollback_oldest(KeelRollback* rollback);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_rollback_get_hash(KeelRollback* rollback, ulong step, ulong* hash);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Quat keel_rotation_about(Vec3 axis, float angle);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Quat keel_rotation_combine(Quat outer, Quat inner);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Quat keel_rotation_inverse(Quat rotation);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Vec3 keel_rotation_apply(Quat rotation, Vec3 vector);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_world_save(KeelWorld* world, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_load(KeelWorld* world, byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_is_saved_world(byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_set_note(KeelWorld* world, byte* bytes, nuint size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_world_note(KeelWorld* world, nuint* size);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireMeshDef keel_tire_mesh_def();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_deform_mesh(DentField* field, KeelTireMeshDef* mesh, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern float keel_tire_rim_radius(TireMaterial* materials, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern TireBudget keel_tire_budget();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireSystem* keel_tire_system_create(TireBudget* budget, KeelAllocator* allocator, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_destroy(KeelTireSystem* system);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelError* keel_tire_system_error(KeelTireSystem* system);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_set_budget(KeelTireSystem* system, TireBudget* budget);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_get_budget(KeelTireSystem* system, TireBudget* budget);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_rank(KeelTireSystem* system, TireViewer* viewers, nuint count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_tick(KeelTireSystem* system, float dt);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_get_usage(KeelTireSystem* system, TireUsage* usage);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireHost keel_tire_host_create(KeelTireSystem* system, KeelTireHostDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_host_destroy(KeelTireSystem* system, KeelTireHost host);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_system_register_host(KeelTireSystem* system, ulong owner, KeelTireHost host);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern TireProfile keel_tire_profile();
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tire_step_load_factor(TireProfile* profile, float ratio, float dt, float* factor, KeelError* error);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTiresDef keel_tires_def(ulong owner);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTires keel_tires_create(KeelTireSystem* system, KeelTiresDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_destroy(KeelTireSystem* system, KeelTires tires);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_tires_exists(KeelTireSystem* system, KeelTires tires);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_set_profile(KeelTireSystem* system, KeelTires tires, TireProfile* profile);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern TireProfile* keel_tires_get_profile(KeelTireSystem* system, KeelTires tires);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_set_host(KeelTireSystem* system, KeelTires tires, KeelTireHost host);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireHost keel_tires_find_host(KeelTireSystem* system, KeelTires tires);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_set_sink_undeformed(KeelTireSystem* system, KeelTires tires, byte sink);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_get_sink_undeformed(KeelTireSystem* system, KeelTires tires, bool* sink);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_resolve_wheels(KeelTireSystem* system, KeelTires tires, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_forget_wheels(KeelTireSystem* system, KeelTires tires);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_get_wheels(KeelTireSystem* system, KeelTires tires, TireWheel* wheels, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_grant_deformer(KeelTireSystem* system, KeelTires tires, nuint wheel, uint tier);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_release_deformer(KeelTireSystem* system, KeelTires tires, nuint wheel);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_destroy_relaxed_deformers(KeelTireSystem* system, KeelTires tires, nuint* fading);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_update_loads(KeelTireSystem* system, KeelTires tires, float dt);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireDeformer* keel_tires_get_deformer(KeelTireSystem* system, KeelTires tires, nuint wheel);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireDeformer* keel_tire_system_get_deformer(KeelTireSystem* system, nuint index);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_tires_draw(KeelTireSystem* system, KeelTires tires, Line* lines, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern WheelDef keel_wheel_def(Vec3 position);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelVehicleDef keel_vehicle_def(WheelDef* wheels, nuint wheelCount);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_create(KeelWorld* world, KeelBody body, KeelVehicleDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_destroy(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte keel_vehicle_exists(KeelWorld* world, KeelBody body);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_get_def(KeelWorld* world, KeelBody body, KeelVehicleDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_get_wheel_defs(KeelWorld* world, KeelBody body, WheelDef* wheels, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_set_def(KeelWorld* world, KeelBody body, KeelVehicleDef* def);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_set_pressure(KeelWorld* world, KeelBody body, nuint wheel, float pressure);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_set_gear(KeelWorld* world, KeelBody body, int gear);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_get_state(KeelWorld* world, KeelBody body, VehicleState* state);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_vehicle_get_wheels(KeelWorld* world, KeelBody body, KeelWheelState* wheels, nuint capacity, nuint* count);
    [DllImport("keel", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelTireHostDef keel_vehicle_tire_host(KeelWorld* world);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_save_file(KeelWorld* world, byte* path, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_world_load_file(KeelWorld* world, byte* path, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelSceneOptions keel_scene_options();
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelScene* keel_scene_load(byte* path, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelScene* keel_scene_load_with(byte* path, KeelSceneOptions* options, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelScene* keel_scene_parse(byte* text, nuint length, byte* source, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelScene* keel_scene_parse_with(void* bytes, nuint length, byte* source, KeelSceneOptions* options, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_scene_warning(KeelScene* scene, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern ulong keel_scene_digest(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_scene_destroy(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern WorldDef keel_scene_world_def(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_scene_body_count(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_scene_shape_count(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_scene_joint_count(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_scene_action_count(KeelScene* scene);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_scene_body_name(KeelScene* scene, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_scene_shape_name(KeelScene* scene, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* keel_scene_joint_name(KeelScene* scene, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelPlacement keel_placement();
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelInstance* keel_instance_place(KeelWorld* world, KeelScene* scene, KeelPlacement* placement, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelInstance* keel_instance_create(KeelWorld* world, KeelScene* scene, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern nuint keel_instance_get_handles(KeelInstance* instance, ulong* handles, nuint capacity);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelInstance* keel_instance_resume(KeelWorld* world, KeelScene* scene, KeelPlacement* placement, ulong* handles, nuint count, KeelError* error);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_instance_remove(KeelInstance* instance);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern void keel_instance_destroy(KeelInstance* instance);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_instance_share(KeelInstance* instance, KeelWorld* world);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBody keel_instance_body(KeelInstance* instance, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_instance_shape(KeelInstance* instance, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelJoint keel_instance_joint(KeelInstance* instance, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelZone keel_instance_zone(KeelInstance* instance, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFluid keel_instance_fluid(KeelInstance* instance, nuint index);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelBody keel_instance_find(KeelInstance* instance, byte* name);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelShape keel_instance_find_shape(KeelInstance* instance, byte* name);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelJoint keel_instance_find_joint(KeelInstance* instance, byte* name);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelZone keel_instance_find_zone(KeelInstance* instance, byte* name);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern KeelFluid keel_instance_find_fluid(KeelInstance* instance, byte* name);
    [DllImport("keel_scene", CallingConvention = CallingConvention.Cdecl)]
    public static extern Status keel_instance_act(KeelInstance* instance, ulong step, KeelError* error);
}
