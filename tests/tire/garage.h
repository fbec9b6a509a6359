// A host with no physics: tests place its wheels, and it records what it is asked and told.
#ifndef KEEL_TESTS_TIRE_GARAGE_H
#define KEEL_TESTS_TIRE_GARAGE_H

#include "support/build.h"
#include "tire/ground.h"

enum { GARAGE_CARS = 64, CAR_WHEELS = 4 };

// A 335/65R22.5, as on a truck.
#define TRUCK_WHEEL ((KeelTireWheelDef){.radius = 0.499f, .width = 0.335f, .rim_radius = 0.2858f})

typedef struct CarWheel {
  KeelTireWheelDef def;
  KeelTirePose pose;
  float ratio;
  KeelTireLook look;
  int times_told;
} CarWheel;

// Its owner is its index in the garage.
typedef struct Car {
  KeelTires tires;
  size_t wheel_count;
  CarWheel wheels[CAR_WHEELS];
} Car;

typedef struct Calls {
  int wheels, poses, loads, casts, looks; // how often each callback ran
  size_t posed, rays;                     // how much they were given
} Calls;

typedef struct Garage Garage;
struct Garage {
  KeelTireSystem *system;
  KeelTireHost host;
  Ground ground;
  Calls calls;
  void (*meddle)(Garage *garage); // if not null, runs in every callback
  KeelTireHit *forced_hit;        // if not null, the answer to every ray
  size_t car_count;
  Car cars[GARAGE_CARS];
};

KeelTireHostDef garage_host_def(Garage *garage);

// A system and a host on flat ground. `budget` may be null.
Garage *open_garage(const KeelTireBudget *budget);
void close_garage(Garage *garage);

// A car whose truck wheels just touch y = 0, 2 m apart along Z from `place`. It has no component yet.
Car *build_car(Garage *garage, Vector place, size_t wheel_count);
void move_car(Car *car, Vector place);

// Such a car with a component that the garage hosts, and its wheels resolved. `profile` may be null for the defaults.
Car *park_car(Garage *garage, Vector place, size_t wheel_count, const KeelTireProfile *profile);

void tick(Garage *garage, int ticks);
KeelTireWheel wheel_of(const Garage *garage, const Car *car, size_t index);
KeelTireUsage usage_of(const Garage *garage);

// Of the tread.
double deepest_dent(const KeelDentField *field);

// The call returns `status`, and leaves a message that contains `word`.
#define assert_tires_refused(garage, call, status, word)                                                               \
  (assert_status(call, status), check_message(keel_tire_system_error((garage)->system), word, SITE(call)))
void check_message(const KeelError *error, const char *word, Site site);

#endif
