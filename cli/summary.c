// Follows the first few named bodies, and prints what they did.
#include "summary.h"

#include <inttypes.h>
#include <math.h>

static double length(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }
static double speed_of(KeelBodyState state) { return length(state.velocity.x, state.velocity.y, state.velocity.z); }

// From the chord between the two, which unlike their dot product keeps its precision for small turns.
static double angle_between(KeelQuat a, KeelQuat b) {
  float side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
  double chord = hypot(length(a.x - side * b.x, a.y - side * b.y, a.z - side * b.z), a.w - side * b.w);
  return 4 * asin(chord / 2);
}

static void follow(Journey *journey, const KeelWorld *world, KeelBody body, bool is_start) {
  KeelFrame frame;
  KeelBodyState now;
  KeelVec3 applied;
  (void)keel_body_get_frame(world, body, &frame);
  (void)keel_body_get_state(world, body, &now);
  (void)keel_body_get_applied_inertia(world, body, &applied);
  if (!is_start && frame.value == journey->frame.value) {
    KeelPos from = journey->last.position, to = now.position;
    journey->distance += length(to.x - from.x, to.y - from.y, to.z - from.z);
    journey->angle += angle_between(journey->last.rotation, now.rotation);
  }
  journey->top_speed = fmax(journey->top_speed, speed_of(now));
  journey->top_inertia = fmax(journey->top_inertia, length(applied.x, applied.y, applied.z));
  journey->frame = frame;
  journey->last = now;
}

void summary_start(Summary *summary, const KeelWorld *world, const Roster *roster) {
  *summary = (Summary){.roster = roster, .count = roster->count < SUMMARY_ROWS ? roster->count : SUMMARY_ROWS};
  for (size_t i = 0; i < summary->count; i++) follow(&summary->journeys[i], world, roster->members[i].body, true);
}

void summary_follow(Summary *summary, const KeelWorld *world) {
  for (size_t i = 0; i < summary->count; i++)
    follow(&summary->journeys[i], world, summary->roster->members[i].body, false);
}

static int count_characters(const char *text) {
  int count = 0;
  for (; *text; text++) count += ((unsigned char)*text & 0xc0) != 0x80;
  return count;
}

// printf pads by bytes, which would misalign any name that is not ASCII.
static void print_padded(const char *text, int width) {
  (void)printf("%s%*s", text, width + 2 - count_characters(text), "");
}

static int wider(int width, const char *text) {
  return count_characters(text) > width ? count_characters(text) : width;
}

static const char *space_name(const Summary *summary, const KeelWorld *world, size_t row) {
  const char *carrier = roster_carrier_name(summary->roster, world, summary->roster->members[row].body);
  return carrier ? carrier : "-";
}

static const char *state_name(const KeelWorld *world, KeelBody body, KeelBodyState state) {
  KeelBodyDef def;
  (void)keel_body_get_def(world, body, &def);
  if (!def.active) return "inactive";
  if (def.type == KEEL_STATIC) return "static";
  return state.asleep ? "asleep" : "awake";
}

static void print_table(const Summary *summary, const KeelWorld *world) {
  const Member *members = summary->roster->members;
  int name_width = count_characters("body"), space_width = count_characters("in");
  for (size_t i = 0; i < summary->count; i++) {
    name_width = wider(name_width, members[i].name);
    space_width = wider(space_width, space_name(summary, world, i));
  }
  (void)printf("\n%*s travelled   turned  top speed  end speed  top inertia\n", name_width + space_width + 4, "");
  print_padded("body", name_width);
  print_padded("in", space_width);
  (void)puts("         m  degrees        m/s        m/s        m/s^2  state");

  for (size_t i = 0; i < summary->count; i++) {
    const Journey *journey = &summary->journeys[i];
    print_padded(members[i].name, name_width);
    print_padded(space_name(summary, world, i), space_width);
    (void)printf("%10.2f %8.0f %10.2f %10.2f %12.2f  %s\n", journey->distance, journey->angle * 180 / M_PI,
                 journey->top_speed, speed_of(journey->last), journey->top_inertia,
                 state_name(world, members[i].body, journey->last));
  }
  if (summary->roster->count > summary->count)
    (void)printf("and %zu more; --trace has them all\n", summary->roster->count - summary->count);
  bool has_cargo = false;
  for (size_t i = 0; i < summary->count; i++)
    has_cargo = has_cargo || roster_carrier_name(summary->roster, world, members[i].body);
  if (has_cargo)
    (void)puts(
        "\nA body in a frame is measured against its carrier, and inertia is what it felt of the carrier's motion.");
}

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

void summary_print(const Summary *summary, const KeelWorld *world, const Timing *timing) {
  KeelWorldDef settings;
  (void)keel_world_get_def(world, &settings);
  uint64_t steps = keel_world_step_count(world);
  size_t bodies = keel_world_get_bodies(world, NULL, 0);
  (void)printf("Simulated %zu %s for %g s in %" PRIu64 " step%s, on %" PRIu32 " lane%s and %" PRIu32 " thread%s.\n",
               bodies, bodies == 1 ? "body" : "bodies", (double)steps / settings.rate, steps, plural(steps),
               settings.lanes, plural(settings.lanes), settings.threads, plural(settings.threads));
  if (timing->steps > 0)
    (void)printf("A step took %.3g ms, and %.3g ms at worst. ", timing_mean_ms(timing), timing->worst_ms);
  (void)printf("The final hash is %016" PRIx64 ".\n", keel_world_hash(world));
  if (summary->count > 0) print_table(summary, world);
}
