// Tyres' footprints as the solver holds them, one in each lane.
//
// A wheel is not a body. It has a speed and a compression, which stay in the state so that all its footprints share
// them, and whatever the ground does to it goes straight to the vehicle.
#pragma once

#include "solver/bundle.h"

struct Treads {
  bool two_sided;
  uint32_t coupled;      // a bit for each lane that is to turn its vehicle's differentials
  const Turning *turned; // `turning`, if some lane has a bridge
  Rows prints, wheels, mates;
  Mask leading;                     // it is its wheel's first footprint, which begins that wheel's substep
  Mask mate_behind;                 // its mate has yet to begin the substep
  Side b;                           // the vehicle
  Axes axes;                        // heading, side and normal
  Vec3 velocity;                    // along those, at the start of the step
  Vec3 force;                       // likewise, in the last substep
  Real normal_yield, sliding_yield; // the speed that a unit of force adds in a substep

  Vec3 upright; // the way that the suspension closes, in those axes
  Real gap;     // with it fully out
  Real stiffness, damping, depth, rim_stiffness;
  Real spring, anti_roll, travel, suspension_yield;

  Real friction, load_sensitivity, inverse_resting_load;
  Real shear[2], shear_stiffness, shear_damping, inverse_relaxation;
  Real rolls, wheel_yield, drive, top_speed, brake, hold, drive_slip, brake_slip; // efforts as speed in a substep
  Vec3 recoil;           // the vehicle's change of spin for each m/s that the wheel gains
  Real gained, distance; // by the wheel in the last substep, and rolled in the step
  Real grip_used, skid;

  Side a; // the ground
  Turning turning;
};

// The spans count bundles. The finish is given the count of substeps.
void WIDE(kl_prepare_treads)(const Solve *solve, Span bundles);
void WIDE(kl_warm_start_treads)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_push_treads)(const Solve *solve, Span bundles, uint32_t substep);
void WIDE(kl_finish_treads)(const Solve *solve, Span bundles, uint32_t substep);
