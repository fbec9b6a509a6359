using System.Numerics;

namespace Keel.Tests;

/// <summary>The names that a Unity programmer knows, and what the manual says of axes.</summary>
internal static class UnityTests
{
    public static void EachForceModeChangesTheVelocityByItsFormula()
    {
        (ForceMode, double)[] modes =
        [
            (ForceMode.Force, 600.0 / 60 / 1000),
            (ForceMode.Acceleration, 600.0 / 60),
            (ForceMode.Impulse, 600.0 / 1000),
            (ForceMode.VelocityChange, 600),
        ];
        foreach ((ForceMode mode, double change) in modes)
        {
            using var world = new World(new() { Gravity = default });
            Body crate = world.AddCrate(default);
            crate.AddForce(0, 0, 600, mode);
            world.Step();
            Near(crate.GetState().Velocity, new(0, 0, change), 1e-5 * change);
        }
    }

    public static void TheKinOfAddForceAccumulate()
    {
        using var world = new World();
        Body body = world.CreateBody(new() { Rotation = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2) });
        body.AddRelativeForce(0, 0, 1); // its +Z is the world's +X
        body.AddForceAtPosition(new(0, 0, 2), new(1, 0, 0));
        body.AddExplosionForce(8, new(0, -1, 0), 2); // half way out, so at half strength
        body.AddTorque(0, 0, 3);
        body.AddRelativeTorque(0, 0, 5);
        Near(body.GetAccumulatedForce(), new(1, 4, 2), 1e-4);
        Near(body.GetAccumulatedTorque(), new(5, -2, 3), 1e-4);
    }

    public static void VectorsAddAndScale()
    {
        Vec3 up = new(0, 1, 0), side = new(2, 0, 4);
        Equal((up * 20) + (2 * side) - (side / 2) + -up, new(3, 19, 6));
        Near(Library.RotationApply(Library.RotationAbout(up, MathF.PI / 2), side), new(4, 0, -2), 1e-5);
    }

    public static void FrameInertiaScalesClampsAndSmooths()
    {
        using var world = new World(new() { Gravity = default });
        Body ship = world.CreateBody();
        Frame hold = world.CreateFrame(ship, new() { Size = new(90, 90, 90), Gravity = default });
        var half = new FrameInertia(world.AddCrate(default, hold)) { Scale = 0.5f };
        var clamped = new FrameInertia(world.AddCrate(new(5, 0, 0), hold)) { Scale = 1, MaxAcceleration = 3 };
        clamped.SmoothingTicks = 1;
        var numb = new FrameInertia(world.AddCrate(new(9, 0, 0), hold)) { Scale = 1, MinAcceleration = 9 };
        for (int step = 0; step < 2; step++)
        {
            ship.AddForce(0, 0, 8, ForceMode.Acceleration);
            world.Step();
        }
        Near(half.Applied, new(0, 0, -4 * 2.0 / 7), 1e-4);
        Near(clamped.Applied, new(0, 0, -3), 1e-4);
        Near(numb.Applied, default(Pos));
        Equal((half.MaxAcceleration, half.SmoothingTicks, half.MinAcceleration), (20f, 6, 0.05f));
    }

    public static void PhysicsInfluencerFloatsAtItsDraft()
    {
        using var world = new World();
        world.CreateFluid();
        Body raft = world.CreateBody(new() { Position = new(0, 0.3, 0) });
        raft.AddBox(new(2, 0.5f, 2), new() { Material = { Density = 250 } });
        var influencer = new PhysicsInfluencer(raft) { GravityFactor = 2 };
        world.Run(300);
        Near(influencer.GetDepth(), 0.25, 0.01);
        Equal((influencer.GetSubmerged(), influencer.Volume, influencer.Density), (true, 2f, 250f));
        Near(influencer.GetAppliedGravity(), new(0, -2 * Gravity, 0));
        Near(influencer.GetAppliedGravityDirection(), new(0, -1, 0));
        Near(influencer.GetTimeSinceEnter(), 5, 0.2);
        Near(influencer.GetTimeSinceExit(), 0);
    }

    public static void EachSettingOfPhysicsInfluencerHasItsField()
    {
        using var world = new World();
        Body body = world.AddCrate(default);
        var influencer = new PhysicsInfluencer(body)
        {
            ApplyForces = false,
            IgnoreForcesWhileParented = true,
            EnableMovementParent = true,
            EnableBuoyancy = false,
            BuoyancyMethod = BuoyancyMethod.Sampled,
            AirDrag = 1,
            AirAngularDrag = 2,
            FluidDrag = 4,
            FluidAngularDrag = 5,
            EnableLocalGravity = false,
            GravityFactor = 6,
            ForceAlignUpright = true,
            GentleAlignUpright = true,
            GentleAlignSpeed = 7,
            GentleAlignStability = 8,
            GentleAlignAxis = new(0, 0, 1),
        };
        Equal(body.GetInfluencer(), new Influencer
        {
            ApplyForces = false,
            IgnoreForcesWhileParented = true,
            Buoyancy = new()
            {
                Method = BuoyancyMethod.Sampled,
                AirDrag = 1,
                AirAngularDrag = 2,
                FluidDrag = 4,
                FluidAngularDrag = 5,
            },
            LocalGravity = new()
            {
                GravityFactor = 6,
                ForceUpright = true,
                GentleUpright = new() { Enabled = true, Speed = 7, Stability = 8, Axis = new(0, 0, 1) },
            },
        });
        True(body.GetRiding().IsMovementParent);
        influencer.ChangeCenterOfMass(body.AddSphere(0.1f, new() { Position = new(0, -0.4f, 0) }));
        Near(influencer.CenterOfMass, new(0, -0.4, 0));
        influencer.ResetCenterOfMass();
        double ball = 4 * Math.PI / 3 * 0.001;
        Near(influencer.CenterOfMass, new(0, -0.4 * ball / (1 + ball), 0), 1e-6);
    }

    // In Unity too, a positive turn about +Y takes +Z to +X, and this triangle faces up.
    public static void TurnsAndWindingNeedNoMirror()
    {
        using var world = new World();
        Body spinner = world.CreateBody(new() { AngularVelocity = new(0, MathF.PI / 2, 0), AngularDrag = 0 });
        Vec3[] corners = [default, new(0, 0, 1), new(1, 0, 0)]; // clockwise from above, where +X is to the right of +Z
        using Asset mesh = Asset.CreateMesh(new() { Vertices = corners, Indices = new uint[] { 0, 1, 2 } });
        world.CreateBody(new() { Type = BodyType.Static, Position = new(0, 20, 0) }).AddAsset(mesh, Unit);
        world.AddGround();
        Body car = world.AddCar();
        car.SetControls(new() { Throttle = 1, Steer = 1 });
        world.Run(60);

        Near((Vec3)Vector3.Transform(Vector3.UnitZ, spinner.GetState().Rotation), new(1, 0, 0), 1e-3);
        Near(world.CastRay(new(new(0.2, 21, 0.2), new(0, -2, 0)))?.Normal ?? default, new(0, 1, 0));
        True(car.GetState().AngularVelocity.Y > 0.1);
    }
}
