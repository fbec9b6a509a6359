// Keel's own vehicles as a host for the tyres of tire.h.
#ifndef KEEL_VEHICLE_TIRES_H
#define KEEL_VEHICLE_TIRES_H

#include "tire_host.h"

// A host for all the vehicles of a world, whose owners are the values of their bodies' handles. It only reads and
// queries the world, which must outlast the host. Poses and viewers are in the root space, whatever frame a vehicle is
// in. For a null world it gives a definition that keel_tire_host_create refuses.
//
// Each wheel sinks as far as its physical tyre is deflected. Draw it at its KeelWheelState's position, raised along the
// body's Y by its deflection plus the offset of its look.
KEEL_API KeelTireHostDef keel_vehicle_tire_host(const KeelWorld *world);

#endif
