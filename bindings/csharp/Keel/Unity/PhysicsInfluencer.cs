namespace Keel;

/// <summary>
/// How a body answers to gravity zones and fluids, in the form of a component. It is a view, and keeps nothing itself.
/// </summary>
public readonly struct PhysicsInfluencer(Body body)
{
    public Body Body => body;

    /// <inheritdoc cref="Influencer.ApplyForces"/>
    public bool ApplyForces { get => Def.ApplyForces; set => Def = Def with { ApplyForces = value }; }

    /// <summary>In body axes. Setting it ends any following.</summary>
    public Vec3 CenterOfMass { get => body.GetMass().Center; set => body.SetCenterOfMass(value); }

    /// <inheritdoc cref="Body.CenterOnShape"/>
    public void ChangeCenterOfMass(Shape at, bool updateContinuously = false) =>
        body.CenterOnShape(at, updateContinuously);

    /// <inheritdoc cref="Body.CenterOnBody"/>
    public void ChangeCenterOfMass(Body at, bool updateContinuously = false) =>
        body.CenterOnBody(at, updateContinuously);

    /// <inheritdoc cref="Body.ResetCenterOfMass"/>
    public void ResetCenterOfMass() => body.ResetCenterOfMass();

    public bool EnableBuoyancy { get => Buoyancy.Enabled; set => Buoyancy = Buoyancy with { Enabled = value }; }

    /// <summary>Exact to begin with. Sampled suits content that was tuned with reference points.</summary>
    public BuoyancyMethod BuoyancyMethod { get => Buoyancy.Method; set => Buoyancy = Buoyancy with { Method = value }; }

    /// <summary>m^3, always up to date.</summary>
    public float Volume => body.GetVolume().Volume;

    /// <summary>kg/m^3, always up to date.</summary>
    public float Density => body.GetVolume().Density;

    /// <summary>1/s, or <see cref="Constants.OwnDrag"/> for the body's own.</summary>
    public float AirDrag { get => Buoyancy.AirDrag; set => Buoyancy = Buoyancy with { AirDrag = value }; }

    /// <inheritdoc cref="AirDrag"/>
    public float AirAngularDrag
    {
        get => Buoyancy.AirAngularDrag;
        set => Buoyancy = Buoyancy with { AirAngularDrag = value };
    }

    /// <inheritdoc cref="Buoyancy.FluidDrag"/>
    public float FluidDrag { get => Buoyancy.FluidDrag; set => Buoyancy = Buoyancy with { FluidDrag = value }; }

    public float FluidAngularDrag
    {
        get => Buoyancy.FluidAngularDrag;
        set => Buoyancy = Buoyancy with { FluidAngularDrag = value };
    }

    public bool EnableLocalGravity { get => Gravity.Enabled; set => Gravity = Gravity with { Enabled = value }; }

    /// <inheritdoc cref="LocalGravity.GravityFactor"/>
    public float GravityFactor
    {
        get => Gravity.GravityFactor;
        set => Gravity = Gravity with { GravityFactor = value };
    }

    /// <inheritdoc cref="LocalGravity.ForceUpright"/>
    public bool ForceAlignUpright
    {
        get => Gravity.ForceUpright;
        set => Gravity = Gravity with { ForceUpright = value };
    }

    /// <inheritdoc cref="GentleUpright"/>
    public bool GentleAlignUpright { get => Gentle.Enabled; set => Gentle = Gentle with { Enabled = value }; }

    public float GentleAlignSpeed { get => Gentle.Speed; set => Gentle = Gentle with { Speed = value }; }

    public float GentleAlignStability { get => Gentle.Stability; set => Gentle = Gentle with { Stability = value }; }

    /// <inheritdoc cref="GentleUpright.Axis"/>
    public Vec3 GentleAlignAxis { get => Gentle.Axis; set => Gentle = Gentle with { Axis = value }; }

    /// <summary>Whether the body is a movement parent, which carries the riders attached to it.</summary>
    public bool EnableMovementParent
    {
        get => body.GetRiding().IsMovementParent;
        set
        {
            if (value != EnableMovementParent) body.SetMovementParent(value ? new MovementParentDef() : null);
        }
    }

    /// <inheritdoc cref="Influencer.IgnoreForcesWhileParented"/>
    public bool IgnoreForcesWhileParented
    {
        get => Def.IgnoreForcesWhileParented;
        set => Def = Def with { IgnoreForcesWhileParented = value };
    }

    /// <inheritdoc cref="Influence.Depth"/>
    public float Depth => body.GetInfluence().Depth;

    /// <inheritdoc cref="Influence.Submerged"/>
    public bool Submerged => body.GetInfluence().Submerged;

    /// <inheritdoc cref="Influence.Gravity"/>
    public Vec3 AppliedGravity => body.GetInfluence().Gravity;

    /// <inheritdoc cref="Influence.GravityDirection"/>
    public Vec3 AppliedGravityDirection => body.GetInfluence().GravityDirection;

    /// <inheritdoc cref="Influence.TimeSinceEnter"/>
    public float TimeSinceEnter => (float)body.GetInfluence().TimeSinceEnter;

    /// <inheritdoc cref="Influence.TimeSinceExit"/>
    public float TimeSinceExit => (float)body.GetInfluence().TimeSinceExit;

    public float GetDepth() => Depth;

    public bool GetSubmerged() => Submerged;

    public Vec3 GetAppliedGravity() => AppliedGravity;

    public Vec3 GetAppliedGravityDirection() => AppliedGravityDirection;

    public float GetTimeSinceEnter() => TimeSinceEnter;

    public float GetTimeSinceExit() => TimeSinceExit;

    private Influencer Def { get => body.GetInfluencer(); set => body.SetInfluencer(value); }

    private Buoyancy Buoyancy { get => Def.Buoyancy; set => Def = Def with { Buoyancy = value }; }

    private LocalGravity Gravity { get => Def.LocalGravity; set => Def = Def with { LocalGravity = value }; }

    private GentleUpright Gentle
    {
        get => Gravity.GentleUpright;
        set => Gravity = Gravity with { GentleUpright = value };
    }
}
