// OMI_physics_gravity: the world's gravity, and triggers that are gravity zones.
//
// That extension visits zones from the highest priority down, and Keel from the lowest up. So one that `stop`s the
// lower ones overrides them, and one that `replace`s the higher ones is exclusive.
#include "file.h"

static const char NAME[] = "OMI_physics_gravity";

typedef enum Kind { DIRECTIONAL, POINT, DISC, TORUS, LINE, SHAPED } Kind;

static const Word kinds[] = {{"directional", DIRECTIONAL},
                             {"point", POINT},
                             {"disc", DISC},
                             {"torus", TORUS},
                             {"line", LINE},
                             {"shaped", SHAPED},
                             {0}};

static const KeelPull pulls[] = {KEEL_PULL_DIRECTION, KEEL_PULL_CENTER, KEEL_PULL_DISC,
                                 KEEL_PULL_RING,      KEEL_PULL_CORES,  KEEL_PULL_CORES};

typedef struct Gravity {
  Kind kind;
  double strength, priority, unit_distance, radius;
  bool replace, stop;
  Vector direction;
} Gravity;

static const Gravity USUAL = {.radius = 1, .direction.y = -1};

static const Key world_keys[] = {
    {"gravity", FIELD(Gravity, strength, double), ACCELERATION_RANGE, .required = true},
    {"direction", FIELD(Gravity, direction, pos), WITHIN(1e6)},
    {0},
};

static const Key node_keys[] = {
    {"type", FIELD(Gravity, kind, word), .words = kinds, .required = true},
    {"gravity", FIELD(Gravity, strength, double), ACCELERATION_RANGE, .required = true},
    {"priority", FIELD(Gravity, priority, double), BETWEEN(INT32_MIN, INT32_MAX)},
    {"replace", FIELD(Gravity, replace, bool)},
    {"stop", FIELD(Gravity, stop, bool)},
    {.name = "directional"},
    {.name = "point"},
    {.name = "disc"},
    {.name = "torus"},
    {.name = "line"},
    {.name = "shaped"},
    {0},
};

static const Key detail_keys[] = {
    {"direction", FIELD(Gravity, direction, pos), WITHIN(1e6)},
    {"unitDistance", FIELD(Gravity, unit_distance, double), BETWEEN(0, KEEL_MAX_POSITION)},
    {"radius", FIELD(Gravity, radius, double), BETWEEN(0, KEEL_MAX_SIZE)},
    {.name = "points"},
    {.name = "shape"},
    {0},
};

static bool read_world_gravity(File *file) {
  Value extension = kl_gltf_member(&file->lists.extensions, NAME);
  Gravity gravity = USUAL;
  if (!extension.json) return true;
  if (!kl_gltf_read_physics(file, &extension, world_keys, &gravity)) return false;
  if (length_of(gravity.direction) < 1e-12) return kl_value_refuse(&extension, "its direction is zero");
  file->scene->gravity = narrow(times(gravity.direction, gravity.strength / length_of(gravity.direction)));
  return true;
}

// A zone that is being read. It has its node's origin and axes, but not its scale.
typedef struct Draft {
  File *file;
  const Value *extension;
  SceneZone zone;
  Affine from_node;
  bool skipped;
} Draft;

static bool add_solid(Draft *draft, SceneVolumes *run, const SceneShape *shape) {
  if (shape->kind <= KEEL_HULL)
    return kl_scene_add_volume(draft->file->scene, run, kl_scene_probe(draft->file->scene, shape)) ||
           kl_value_out_of_memory(draft->extension);
  draft->skipped = true;
  return kl_gltf_unsupported(draft->file, draft->extension, "gravity zones with triangle meshes");
}

// They are sensors of the node's body already: its own, and those of the nodes that it groups.
static bool add_volumes(Draft *draft) {
  const File *file = draft->file;
  const SceneBody *body = &file->scene->bodies[draft->zone.bearer];
  Turn back = inverse(turn_of(draft->zone.def.rotation));
  if (!kl_gltf_spend(draft->file, draft->extension, body->shape_count)) return false;
  for (uint32_t i = 0; i < body->shape_count && !draft->skipped; i++) {
    SceneShape shape = file->scene->shapes[body->first_shape + i];
    uint32_t node = (uint32_t)shape.def.user_data;
    if (!shape.def.sensor || (node != draft->zone.entry && file->nodes[node].group != draft->zone.entry)) continue;
    shape.def.position = narrow(rotate(back, minus(widen(shape.def.position), draft->zone.def.position)));
    shape.def.rotation = quat_of(compose(back, turn_of(shape.def.rotation)));
    if (!add_solid(draft, &draft->zone.volumes, &shape)) return false;
  }
  return true;
}

// The thinnest capsule there is.
static SceneShape segment(Vector from, Vector to) {
  SceneShape shape = kl_scene_shape();
  Vector way = times(minus(to, from), to.y < from.y ? -1 : 1);
  shape.kind = KEEL_CAPSULE;
  shape.radius = (float)KEEL_MIN_SIZE;
  shape.height = (float)length_of(way) + 2 * shape.radius;
  shape.def.position = narrow(times(plus(from, to), 0.5));
  if (!is_zero(way)) shape.def.rotation = quat_of(normalized((Turn){{way.z, 0, -way.x}, length_of(way) + way.y}));
  return shape;
}

static bool add_line(Draft *draft, const Value *details) {
  Value points = kl_gltf_member(details, "points");
  size_t count = json_array_size(points.json);
  if (count < 6 || count % 3) return kl_value_expected(&points, "a list of two or more points, as three numbers each");
  Vector last = {0};
  for (size_t i = 0; i < count; i += 3) {
    double numbers[3];
    for (size_t axis = 0; axis < 3; axis++) {
      Value number = kl_value_item(&points, i + axis);
      if (!kl_read_double(&number, &(Key){OFFSET_RANGE}, &numbers[axis])) return false;
    }
    Vector point = map_direction(&draft->from_node, (Vector){numbers[0], numbers[1], numbers[2]});
    SceneShape shape = segment(last, point);
    if (i && !add_solid(draft, &draft->zone.cores, &shape)) return false;
    last = point;
  }
  return true;
}

static bool add_shaped(Draft *draft, const Value *details) {
  Value index = kl_gltf_member(details, "shape"), description;
  SceneShape shape = kl_scene_shape();
  if (!kl_gltf_follow_optional(&index, &draft->file->lists.shapes[OMI], &description)) return false;
  draft->skipped = !description.json;
  if (draft->skipped) return kl_value_warn(draft->extension, "names no shape to pull toward, and so does nothing");
  return kl_gltf_fit_shape(draft->file, &description, OMI, &draft->from_node, &shape, &draft->skipped) &&
         (draft->skipped || add_solid(draft, &draft->zone.cores, &shape));
}

static void describe(Draft *draft, const Gravity *gravity, const Affine *to_body) {
  KeelZoneDef *def = &draft->zone.def;
  Turn turn = kl_affine_turn(to_body), back = inverse(turn);
  draft->from_node =
      (Affine){.x = rotate(back, to_body->x), .y = rotate(back, to_body->y), .z = rotate(back, to_body->z)};
  def->position = to_body->origin;
  def->rotation = quat_of(turn);
  def->pull = pulls[gravity->kind];
  def->direction = narrow(map_direction(&draft->from_node, gravity->direction));
  def->radius = (float)fmax(gravity->radius * length_of(to_body->x), KEEL_MIN_SIZE);
  def->strength = (float)gravity->strength;
  def->inverse_square_from = gravity->kind == DIRECTIONAL ? 0 : (float)gravity->unit_distance;
  def->grows_within = true;
  def->priority = (int32_t)gravity->priority;
  def->mix = gravity->stop ? KEEL_MIX_OVERRIDE : KEEL_MIX_ADD;
  def->exclusive = gravity->replace;
  def->user_data = draft->zone.entry;
}

static bool read_zone(File *file, const Entry *entry, const Value *extension) {
  uint32_t owner = file->nodes[entry->index].owner;
  Gravity gravity = USUAL;
  if (!kl_gltf_read_physics(file, extension, node_keys, &gravity)) return false;
  Value details = kl_gltf_member(extension, kinds[gravity.kind].text);
  if (details.json && !kl_gltf_read_physics(file, &details, detail_keys, &gravity)) return false;
  if (owner == NONE) return kl_value_refuse(extension, "must be on a trigger, whose shapes are its volume");

  Draft draft = {
      file, extension,
      .zone = {.entry = entry->index, .carrier = NO_BODY, .bearer = file->nodes[owner].body, .def = keel_zone_def()}};
  Affine to_body = kl_gltf_to_body(file, owner, entry->index);
  if (is_zero(to_body.x) && is_zero(to_body.y) && is_zero(to_body.z)) return true; // a scale of zero switches it off
  describe(&draft, &gravity, &to_body);
  if (!add_volumes(&draft)) return false;
  if (draft.skipped) return true;
  if (!draft.zone.volumes.count) return kl_value_warn(extension, "has no trigger shapes, and so does nothing");
  if (gravity.kind == LINE && !add_line(&draft, &details)) return false;
  if (gravity.kind == SHAPED && !add_shaped(&draft, &details)) return false;
  return draft.skipped ||
         (kl_gltf_name(file, entry, NAME_OF_ZONE, file->scene->influences.zone_count, &draft.zone.name) &&
          (kl_scene_add_zone(file->scene, &draft.zone) || kl_value_out_of_memory(extension)));
}

bool kl_gltf_read_gravity(File *file) {
  for (uint32_t i = 0; i < file->node_count; i++) {
    if (!file->nodes[i].in_scene) continue;
    Entry entry;
    kl_gltf_open_node(file, i, &entry);
    Value extension = kl_gltf_member(&entry.extensions, NAME);
    if (extension.json && !read_zone(file, &entry, &extension)) return false;
  }
  return read_world_gravity(file);
}
