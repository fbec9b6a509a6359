// Listing wheels so that those of one host come together.
#include "tire/roll.h"

#include "base/keys.h"

// The arrays share one block. Those that need the most alignment come first.
#define ROLL_ARRAYS(X) X(ids) X(poses) X(keys) X(spare_keys) X(wheels) X(loads) X(looks) X(fans) X(awards)

static uint64_t roll_size(const Roll *roll) {
  uint64_t size = 0;
#define ADD_SIZE(array) size += (uint64_t)roll->capacity * sizeof(__typeof__(*roll->array));
  ROLL_ARRAYS(ADD_SIZE)
  return size;
}

bool kl_roll_reserve(KeelTireSystem *system, uint32_t wheels) {
  if (wheels <= system->roll.capacity) return true;
  Roll roll = {.capacity = (uint32_t)grown_capacity(system->roll.capacity, wheels)};
  void *next = kl_allocate(&system->memory, roll_size(&roll));
  if (!next) return false;
#define PLACE(array) roll.array = next, next = roll.array + roll.capacity;
  ROLL_ARRAYS(PLACE)
  kl_roll_release(system);
  system->roll = roll;
  return true;
}

void kl_roll_release(KeelTireSystem *system) {
  kl_release(&system->memory, system->roll.ids, roll_size(&system->roll));
}

static void enrol(Roll *roll, Wheel *wheel) {
  roll->wheels[roll->count] = wheel;
  roll->ids[roll->count++] = wheel->id;
}

static void enrol_all(Roll *roll, const Component *component) {
  for (uint32_t i = 0; i < component->wheel_count; i++) enrol(roll, &component->wheels[i]);
}

void kl_roll_component(KeelTireSystem *system, const Component *component) {
  system->roll.count = 0;
  enrol_all(&system->roll, component);
}

void kl_roll_deformed(KeelTireSystem *system) {
  Roll *roll = &system->roll;
  Deformer **deformers = system->deformers.items;
  uint32_t count = system->usage.deformers;
  for (uint32_t i = 0; i < count; i++) roll->keys[i] = (uint64_t)deformers[i]->wheel->host << 32 | i;
  kl_sort_keys(roll->keys, roll->spare_keys, count);
  roll->count = 0;
  for (uint32_t i = 0; i < count; i++) enrol(roll, deformers[(uint32_t)roll->keys[i]]->wheel);
}

void kl_roll_budgeted(KeelTireSystem *system) {
  Roll *roll = &system->roll;
  const Component *components = system->components.items;
  uint32_t count = 0;
  for (uint32_t i = 0; i < system->components.count; i++)
    if (components[i].has_profile && components[i].wheel_count)
      roll->keys[count++] = (uint64_t)components[i].wheels->host << 32 | i;
  kl_sort_keys(roll->keys, roll->spare_keys, count);
  roll->count = 0;
  for (uint32_t i = 0; i < count; i++) enrol_all(roll, &components[(uint32_t)roll->keys[i]]);
}

void kl_roll_filter(Roll *roll, bool (*passes)(const Wheel *wheel)) {
  uint32_t count = roll->count;
  roll->count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (passes(roll->wheels[i])) enrol(roll, roll->wheels[i]);
}
