// The diff names the body and the field, and finds whatever the hash does.
#include "archive/insides.h"

#include "archive/courier.h"
#include "archive/exhibit.h"

static KeelDifference diff(const KeelWorld *a, const KeelWorld *b) {
  KeelDifference found;
  assert_ok(keel_world_diff(a, b, &found));
  assert_holds(found.found == (keel_world_hash(a) != keel_world_hash(b)));
  return found;
}

TEST(a_cause_comes_before_its_effects) {
  KeelWorld *world = make_exhibit(10), *other = make_exhibit(10);
  KeelBody crate = keel_world_find_body(world, TOP_CRATE), probe = keel_world_find_body(world, PROBE);
  assert_ok(keel_body_set_user_data(other, crate, 9));
  assert_holds(!diff(world, other).found);

  assert_ok(keel_body_set_velocity(world, crate, (KeelVelocity){0, 1, 0}));
  assert_ok(keel_body_set_velocity(other, crate, (KeelVelocity){0, 2.5, 0}));
  KeelDifference found = diff(world, other);
  assert_holds(found.body.value == crate.value && found.id == TOP_CRATE && found.index == 1);
  assert_holds(found.first == 1 && found.second == 2.5);
  assert_string_equal(found.message, "the body with id 3: bodies[3].velocity[1] is 1 against 2.5");

  set_surface(other, probe, 0.25, 0);
  run(world, 5), run(other, 5);
  found = diff(world, other);
  assert_string_equal(found.table, "shapes");
  assert_string_equal(found.field, "friction");
  assert_int_equal(found.id, PROBE);

  KeelBody extra = keel_body_create(world, NULL);
  assert_int_equal(diff(other, world).body.value, extra.value);
  keel_world_destroy(world), keel_world_destroy(other);
}

TEST(a_world_differs_from_its_snapshot_once_it_has_stepped) {
  KeelWorld *world = make_exhibit(10);
  KeelSnapshot *snapshot = keel_snapshot_create(world);
  KeelDifference found;
  assert_ok(keel_world_diff_snapshot(world, snapshot, &found));
  assert_holds(!found.found);
  run(world, 1);
  assert_ok(keel_world_diff_snapshot(world, snapshot, &found));
  assert_string_equal(found.message, "globals[0].steps is 11 against 10");
  assert_status(keel_world_diff_snapshot(world, NULL, &found), KEEL_INVALID_ARGUMENT);
  keel_snapshot_destroy(snapshot);
  keel_world_destroy(world);
}

TEST(a_change_to_one_bit_of_any_field_is_found) {
  KeelWorld *world = make_exhibit(10), *other = make_exhibit(10);
  for (TableName table = GLOBALS; table < TABLE_NAMES; table++) {
    EACH_FIELD (field, table, LOCAL) {
      describe_case("%s.%s", kl_tables[table].name, field->name);
      uint64_t cells[MOST_CELLS], bit = field->mask ? field->mask & -field->mask : 1;
      uint32_t row = table != GLOBALS, last = cell_count(field) - 1;
      kl_read_field(inside_of(other), table, field, row, cells);
      cells[last] ^= bit;
      kl_write_field(inside_of(other), table, field, row, cells);
      KeelDifference found = diff(world, other);
      assert_string_equal(found.table, kl_tables[table].name);
      assert_string_equal(found.field, field->name);
      assert_holds(found.row == row && found.index == last);
      cells[last] ^= bit;
      kl_write_field(inside_of(other), table, field, row, cells);
    }
  }
  keel_world_destroy(world), keel_world_destroy(other);
}
