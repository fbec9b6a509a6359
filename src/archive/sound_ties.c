// Whether contacts, joints and wheels agree with the bodies that they tie: in their lists, their colours and their
// sleep. The planner and the solver take all of that on trust.
#include "archive/sound.h"

#include "collision/parted.h"
#include "solver/batch.h"
#include "solver/colors.h"
#include "world/joint.h"

// The body that a place in a list belongs to, the places on either side of it, and how many each row has.
typedef struct Place {
  uint32_t body, next, previous;
} Place;

static uint32_t places_per_row(TableName table) { return table == WHEELS ? FOOTPRINTS : 2; }

static Place place_in(const State *state, TableName table, uint32_t place) {
  if (table == WHEELS) {
    PrintLink link = *print_link(&state->wheels, place);
    return (Place){link.ground, link.next, link.previous};
  }
  uint32_t row = place / 2, side = place % 2;
  const Edges *edges = table == JOINTS ? &state->joints.edges[row] : &state->contacts.edges[row];
  const uint32_t *body = table == JOINTS ? state->joints.tie[row].body : state->contacts.pair[row].body;
  return (Place){body[side], edges->next[side], edges->previous[side]};
}

// Every place that has a body must be in that body's list.
static KeelStatus check_lists(KeelError *error, const State *state, TableName table) {
  uint32_t places = rows_of(state, table) * places_per_row(table), unlisted = 0;
  for (uint32_t place = 0; place < places; place++) unlisted += place_in(state, table, place).body != 0;
  EACH_USED_ROW (body, state, BODIES) {
    const Links *links = &state->bodies.links[body];
    uint32_t place = table == WHEELS ? links->first_print : table == JOINTS ? links->first_joint : links->first_edge;
    for (uint32_t before = 0; place; before = place, place = place_in(state, table, place).next, unlisted--)
      if (place >= places || place_in(state, table, place).body != body ||
          place_in(state, table, place).previous != before)
        return kl_fail(error, KEEL_BAD_DATA, "bodies[%u] has a broken list of %s", body, kl_tables[table].name);
  }
  return unlisted ? kl_fail(error, KEEL_BAD_DATA, "some %s are in no body's list", kl_tables[table].name) : KEEL_OK;
}

// Notes a colour on the dynamic bodies of a row, and returns whether neither had it.
static bool take_color(const Audit *audit, const uint32_t body[2], uint32_t color) {
  for (int side = 0; side < 2 && color != NO_COLOR && color != CROWDED_COLOR; side++) {
    if (!end_is_dynamic(&audit->state->bodies, body[side])) continue;
    if (audit->marks[body[side]] >> (color - 1) & 1) return false;
    audit->marks[body[side]] |= 1u << (color - 1);
  }
  return true;
}

static KeelStatus check_colors(const Audit *audit, TableName table) {
  KeelError *error = audit->error;
  EACH_USED_ROW (body, audit->state, BODIES) {
    const Links *links = &audit->state->bodies.links[body];
    uint32_t colors = table == JOINTS ? links->joint_colors : links->colors;
    REQUIRE(BODIES, body, colors == audit->marks[body] && __builtin_popcount(colors) <= COLORS_FOR_SUPPORT,
            "does not have the colours of its contacts and joints");
  }
  return KEEL_OK;
}

// An island sleeps whole.
static bool sleep_together(const Bodies *bodies, uint32_t a, uint32_t b) {
  return !end_is_dynamic(bodies, a) || !end_is_dynamic(bodies, b) ||
         body_is_awake(bodies, a) == body_is_awake(bodies, b);
}

static bool collider_suits(Collider collider, Surface first, Surface second) {
  if ((collider == SENSOR) != (first.sensor + second.sensor == 1) || (first.sensor && second.sensor)) return false;
  switch (collider) {
  case BOX_BOX: return first.kind == KEEL_BOX && second.kind == KEEL_BOX;
  case BOX_CAPSULE: return first.kind == KEEL_BOX && second.kind == KEEL_CAPSULE;
  case BOX_SPHERE: return first.kind == KEEL_BOX && second.kind == KEEL_SPHERE;
  case ROUND_ROUND: return first.kind - KEEL_CAPSULE < 2 && second.kind - KEEL_CAPSULE < 2;

  default: return kind_is_convex(second.kind) || !kind_is_convex(first.kind);
  }
}

static KeelStatus check_patch(const Audit *audit, uint32_t row, uint32_t leader) {
  const State *state = audit->state;
  const Bodies *bodies = &state->bodies;
  const Contacts *contacts = &state->contacts;
  KeelError *error = audit->error;
  const Pair *pair = &contacts->pair[leader];
  Touch touch = contacts->touch[row];
  bool dynamic[] = {body_is_dynamic(bodies, pair->body[0]), body_is_dynamic(bodies, pair->body[1])};
  REQUIRE(CONTACTS, row, memcmp(&contacts->pair[row], pair, sizeof *pair) == 0, "is not of its first patch's pair");
  REQUIRE(CONTACTS, row,
          touch.flipped == !dynamic[1] && touch.one_sided == !(dynamic[0] && dynamic[1]) &&
              touch.spanning == pair_spans(state, pair) && !touch.parted &&
              (dynamic[0] || dynamic[1] || touch.collider == SENSOR),
          "does not suit the types and spaces of its bodies");
  REQUIRE(CONTACTS, row, !touch.special || contacts->table.census.rich, "has lost its materials");
  REQUIRE(CONTACTS, row, bit_test(contacts->watched, row) || !(touch.reported || bit_test(contacts->noted, row)),
          "has events, but is not watched");
  REQUIRE(CONTACTS, row,
          !bit_test(contacts->watched, row) || touch.collider == SENSOR || (row == leader && touch.special),
          "is watched, but can have no events");
  if (touch.color == NO_COLOR) return KEEL_OK;
  REQUIRE(CONTACTS, row, touch.points && touch.collider != SENSOR && take_color(audit, pair->body, touch.color),
          "has a colour that it cannot have");
  // Between sleepers it may be awake only to be looked at anew, which wakes them.
  bool idle = !touch.one_sided && !touch.spanning && !body_is_awake(bodies, pair->body[0]);
  bool spoiled = bit_test(contacts->awake, leader) && contacts->sighting[leader].allowance == STALE;
  REQUIRE(CONTACTS, row,
          sleep_together(bodies, pair->body[0], pair->body[1]) && (!idle || !bit_test(contacts->awake, row) || spoiled),
          "is in an island that is only partly asleep");
  return KEEL_OK;
}

static KeelStatus check_pair(Audit *audit, uint32_t contact) {
  const State *state = audit->state;
  const Contacts *contacts = &state->contacts;
  KeelError *error = audit->error;
  const Pair *pair = &contacts->pair[contact];
  Collider collider = contacts->touch[contact].collider;
  Surface first = state->shapes.surface[pair->shape[0]], second = state->shapes.surface[pair->shape[1]];
  for (int side = 0; side < 2; side++)
    REQUIRE(CONTACTS, contact,
            body_is(&state->bodies, pair->body[side], BODY_ACTIVE) &&
                body_behind(state, pair->body[side]) == state->shapes.owner[pair->shape[side]].body,
            "has a shape that is not its body's, or a body that is not active");
  REQUIRE(CONTACTS, contact,
          body_behind(state, pair->body[0]) != body_behind(state, pair->body[1]) &&
              is_first(audit, pair_key(pair->shape[0], pair->shape[1])),
          "is of a body with itself, or is there twice");
  REQUIRE(CONTACTS, contact,
          collider_suits(collider, first, second) &&
              kl_witness_is_sound(&state->shapes, pair, &contacts->witness[contact]),
          "does not suit its shapes");
  uint32_t patches = 0;
  EACH_PATCH (row, contacts, contact) {
    TRY(check_patch(audit, row, contact));
    patches++;
  }
  REQUIRE(CONTACTS, contact, patches == (collider == GENERAL && !kind_is_convex(first.kind) ? MAX_PATCHES : 1),
          "has the wrong number of patches");
  return KEEL_OK;
}

static bool is_farewell(const Contacts *contacts, uint32_t row) {
  return !memcmp(&contacts->pair[row], &(Pair){0}, sizeof(Pair)) && !contacts->next_patch[row] &&
         !memcmp(&contacts->touch[row], &(Touch){.collider = FAREWELL}, sizeof(Touch)) &&
         bit_test(contacts->watched, row) && bit_test(contacts->noted, row) && !bit_test(contacts->awake, row);
}

// A shape names only one edge of a list, so it cannot have two runs there.
static KeelStatus check_runs(KeelError *error, const State *state) {
  uint32_t unmet = 0;
  EACH_USED_ROW (shape, state, SHAPES)
    for (int i = 0; i < 2; i++) unmet += state->shapes.owner[shape].first_edge[i] != 0;
  EACH_USED_ROW (body, state, BODIES) {
    uint32_t shape = 0;
    EACH_EDGE (edge, state, body) {
      if (edge_shape(&state->contacts, edge) == shape) continue;
      shape = edge_shape(&state->contacts, edge);
      unmet -= !is_only_shape(&state->shapes.owner[shape]);
      REQUIRE(SHAPES, shape, *first_edge_of_shape(state, body, shape) == edge, "does not have its contacts together");
    }
  }
  REQUIRE(GLOBALS, 0, !unmet, "has a shape that names a contact which is not its own");
  return KEEL_OK;
}

static KeelStatus check_contacts(Audit *audit) {
  const Contacts *contacts = &audit->state->contacts;
  KeelError *error = audit->error;
  uint32_t spanning = 0, listed = 0;
  kl_numbering_clear(&audit->seen);
  clear_marks(audit, BODIES);
  EACH_USED_ROW (row, audit->state, CONTACTS) {
    Collider collider = contacts->touch[row].collider;
    spanning += contacts->touch[row].spanning;
    if (collider == FOLLOWER) continue;
    if (collider == FAREWELL) REQUIRE(CONTACTS, row, is_farewell(contacts, row), "has ended, but is still a contact");
    if (collider != FAREWELL) TRY(check_pair(audit, row));
    EACH_PATCH (patch, contacts, row) listed++;
  }
  REQUIRE(GLOBALS, 0, listed == contacts->table.census.live, "has patches that own each other in a ring");
  REQUIRE(GLOBALS, 0, spanning == audit->state->globals.spanning_contacts, "miscounts the contacts between spaces");
  TRY(check_runs(error, audit->state));
  return check_colors(audit, CONTACTS);
}

static bool follows_from_rules(const State *state, uint32_t joint) {
  const Tie *given = &state->joints.tie[joint];
  if (given->kind == IGNORED_PAIR) return !state->joints.first_rule[joint];
  uint32_t measures = given->pinned;
  EACH_RULE (row, state, joint) {
    if (measures >> state->rules.rule[row].measure & 1) return false;
    measures |= 1u << state->rules.rule[row].measure;
  }
  Rulebook book;
  kl_read_rules(&state->joints, &state->rules, joint, &book);
  Tie tie = kl_classified(*given, &book);
  return tie.kind == given->kind && tie.locks == given->locks && tie.ruled == given->ruled;
}

static KeelStatus check_joint(const Audit *audit, uint32_t joint) {
  const State *state = audit->state;
  const Bodies *bodies = &state->bodies;
  const Joints *joints = &state->joints;
  KeelError *error = audit->error;
  const Tie *tie = &joints->tie[joint];
  uint32_t a = tie->body[0], b = tie->body[1];
  bool fixed[] = {!a || body_is(bodies, a, BODY_HULL), !b || body_is(bodies, b, BODY_HULL)};
  bool ends_fit = tie->grounded ? fixed[0] != fixed[1] : a && b && body_behind(state, a) != body_behind(state, b);
  REQUIRE(JOINTS, joint, ends_fit, "does not join a body to another, or to a space");
  REQUIRE(JOINTS, joint, follows_from_rules(state, joint) && !tie->broken, "is not what its rules make it");
  bool acts = tie->kind != IGNORED_PAIR && (end_is_dynamic(bodies, a) || end_is_dynamic(bodies, b)) &&
              (!a || body_is(bodies, a, BODY_ACTIVE)) && (!b || body_is(bodies, b, BODY_ACTIVE));
  REQUIRE(JOINTS, joint,
          acts == joint_acts(joints, joint) && (tie->color <= JOINT_COLORS || tie->color == CROWDED_COLOR) &&
              take_color(audit, tie->body, tie->color) && (acts || !bit_test(joints->towed, joint)),
          "has a colour that it cannot have");
  uint32_t native = tie->body[end_is_dynamic(bodies, b)];
  REQUIRE(JOINTS, joint,
          bit_test(joints->awake, joint) == (acts && body_is_awake(bodies, native)) &&
              (!acts || sleep_together(bodies, a, b)),
          "is in an island that is only partly asleep");
  REQUIRE(JOINTS, joint,
          !acts || (tie->space == bodies->links[native].space &&
                    tie->spanning == (bodies->links[a].space != bodies->links[b].space)),
          "does not suit the spaces of its bodies");
  return KEEL_OK;
}

static KeelStatus check_footprints(KeelError *error, const State *state, uint32_t wheel) {
  const Bodies *bodies = &state->bodies;
  uint32_t body = wheel_body(state, wheel);
  EACH_PRINT (print, wheel) {
    uint32_t ground = print_link(&state->wheels, print)->ground;
    if (!ground) continue;
    REQUIRE(WHEELS, wheel,
            body_behind(state, ground) != body && body_is_dynamic(bodies, body) && body_is(bodies, body, BODY_ACTIVE) &&
                body_is(bodies, ground, BODY_ACTIVE),
            "stands on what it cannot");
    REQUIRE(WHEELS, wheel, sleep_together(bodies, body, ground), "is in an island that is only partly asleep");
  }
  return KEEL_OK;
}

KeelStatus kl_check_ties(Audit *audit) {
  const State *state = audit->state;
  static const TableName listed[] = {CONTACTS, JOINTS, WHEELS};
  for (size_t i = 0; i < COUNT_OF(listed); i++) TRY(check_lists(audit->error, state, listed[i]));
  TRY(check_contacts(audit));
  clear_marks(audit, BODIES);
  EACH_USED_ROW (joint, state, JOINTS) TRY(check_joint(audit, joint));
  TRY(check_colors(audit, JOINTS));
  EACH_USED_ROW (wheel, state, WHEELS) TRY(check_footprints(audit->error, state, wheel));
  return KEEL_OK;
}
