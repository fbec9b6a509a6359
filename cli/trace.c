// Writes the trace.
#include "trace.h"
#include "decimal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void put(Output *output, const char *text) { output_write(output, text, strlen(text)); }

// Each of these writes `before` and then its value.
static void put_number(Output *output, const char *before, double number) {
  char text[DECIMAL_CAPACITY];
  put(output, before);
  output_write(output, text, (size_t)(write_decimal(text, number) - text));
}

static void put_numbers(Output *output, const char *before, const double *numbers, size_t count) {
  put(output, before);
  for (size_t i = 0; i < count; i++) put_number(output, i ? ", " : "[", numbers[i]);
  put(output, "]");
}

static void put_pos(Output *output, const char *before, KeelPos v) {
  put_numbers(output, before, (double[]){v.x, v.y, v.z}, 3);
}

static void put_vec3(Output *output, const char *before, KeelVec3 v) {
  put_numbers(output, before, (double[]){v.x, v.y, v.z}, 3);
}

static void put_quat(Output *output, const char *before, KeelQuat q) {
  put_numbers(output, before, (double[]){q.x, q.y, q.z, q.w}, 4);
}

static void put_name(Output *output, const char *before, const char *name) {
  put(output, before);
  put(output, name ? "\"" : "null");
  if (!name) return;
  put(output, name);
  put(output, "\"");
}

static void put_body(Output *output, const KeelWorld *world, const Roster *roster, KeelBody body) {
  KeelBodyState local, root;
  (void)keel_body_get_state(world, body, &local);
  (void)keel_body_get_world_state(world, body, &root);
  const char *carrier = roster_carrier_name(roster, world, body);

  put_name(output, ": {\"in\": ", carrier);
  put_pos(output, ", \"position\": ", local.position);
  put_quat(output, ", \"rotation\": ", local.rotation);
  put_pos(output, ", \"velocity\": ", local.velocity);
  put_vec3(output, ", \"angular_velocity\": ", local.angular_velocity);
  put_pos(output, ", \"world_position\": ", root.position);
  put_pos(output, ", \"world_velocity\": ", root.velocity);
  put_vec3(output, ", \"world_angular_velocity\": ", root.angular_velocity);
  if (carrier) {
    KeelVec3 applied;
    (void)keel_body_get_applied_inertia(world, body, &applied);
    put_vec3(output, ", \"frame_inertia\": ", applied);
  }
  put(output, local.asleep ? ", \"asleep\": true}" : ", \"asleep\": false}");
}

bool trace_write_line(Output *output, const KeelWorld *world, const Roster *roster) {
  KeelWorldDef settings;
  (void)keel_world_get_def(world, &settings);
  double step = (double)keel_world_step_count(world);
  char hash[17];
  (void)snprintf(hash, sizeof hash, "%016" PRIx64, keel_world_hash(world));

  put_number(output, "{\"step\": ", step);
  put_number(output, ", \"time\": ", step / settings.rate);
  put_name(output, ", \"hash\": ", hash);
  put(output, ", \"bodies\": {");
  for (size_t i = 0; i < roster->count; i++) {
    put_name(output, i ? ", " : "", roster->members[i].name);
    put_body(output, world, roster, roster->members[i].body);
  }
  put(output, "}}");
  return output_end_line(output);
}
