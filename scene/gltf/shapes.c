// Fits Keel's shapes to glTF's under any transform. What stays a box, ball, capsule or cylinder is one; the rest are
// hulls and meshes.
#include "file.h"

#include <stdio.h>

// Blender gives a flat object a box of no thickness.
#define THINNEST (2 * KEEL_MIN_SIZE)

// An endless plane is the top of a slab. Floats still resolve a millimetre at its rim.
#define PLANE_WIDTH 2e4
#define PLANE_DEPTH 10.0

typedef enum Form { BOX, SPHERE, CAPSULE, CYLINDER, PLANE, CONVEX, TRIMESH } Form;

static const Word forms[] = {{"box", BOX},           {"sphere", SPHERE},   {"capsule", CAPSULE},
                             {"cylinder", CYLINDER}, {"plane", PLANE},     {"convex", CONVEX},
                             {"hull", CONVEX},       {"trimesh", TRIMESH}, {0}};

typedef struct Solid {
  Form form;
  Vector size;                // of a box or plane
  double bottom, top, height; // two radii, and the distance between their centres
  bool is_double_sided;
} Solid;

static bool share_radius(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  Solid *solid = target;
  solid->top = solid->bottom;
  return true;
}

#define EXTENT_RANGE BETWEEN(0, KEEL_MAX_POSITION)

static const Key solid_keys[] = {
    {"size", FIELD(Solid, size, pos), EXTENT_RANGE},
    {"sizeX", FIELD(Solid, size.x, double), EXTENT_RANGE},
    {"sizeZ", FIELD(Solid, size.z, double), EXTENT_RANGE},
    {"doubleSided", FIELD(Solid, is_double_sided, bool)},
    {"radius", FIELD(Solid, bottom, double), EXTENT_RANGE, .then = share_radius},
    {"radiusBottom", FIELD(Solid, bottom, double), EXTENT_RANGE},
    {"radiusTop", FIELD(Solid, top, double), EXTENT_RANGE},
    {"height", FIELD(Solid, height, double), EXTENT_RANGE},
    {.name = "mesh"},
    {.name = "type"},
    {.name = "isTrigger"},
    {0},
};

static bool read_solid(File *file, const Value *settings, Family family, Solid *solid) {
  solid->size = solid->form == PLANE ? (Vector){INFINITY, 0, INFINITY} : (Vector){1, 1, 1};
  solid->bottom = solid->top = family == OMI || solid->form == SPHERE ? 0.5 : 0.25;
  solid->height = family == KHR ? 0.5 : solid->form == CAPSULE ? 1 : 2;
  if (!kl_gltf_read_physics(file, settings, solid_keys, solid)) return false;

  // Godot writes a capsule with one radius, and then its height includes the caps.
  if (solid->form == CAPSULE && family == OMI && kl_value_has(settings, "radius"))
    solid->height = fmax(0, (kl_value_has(settings, "height") ? solid->height : 2) - 2 * solid->bottom);
  if (solid->form == SPHERE) solid->height = 0;
  return true;
}

// What a transform leaves of a shape's own axes: a pose and a positive scale, and what must be baked into its points.
static Affine split(const Affine *map, SceneShape *shape) {
  shape->def.position = narrow(map->origin);
  if (kl_affine_distorts(map)) return (Affine){.x = map->x, .y = map->y, .z = map->z};
  shape->def.rotation = quat_of(kl_affine_turn(map));
  shape->size = narrow((Vector){length_of(map->x), length_of(map->y), length_of(map->z)});
  Affine bake = IDENTITY;
  if (mirrors(map)) bake.x.x = -1;
  return bake;
}

bool kl_gltf_fit_mesh(File *file, const Value *source, bool is_hull, const Affine *map, SceneShape *shape) {
  Affine bake = split(map, shape);
  shape->kind = is_hull ? KEEL_HULL : KEEL_MESH;
  return kl_gltf_mesh_asset(file, source, is_hull, &bake, &shape->asset);
}

enum { SIDES = 32, QUARTER = SIDES / 4, MAX_POINTS = 2 * (SIDES / 4 + 1) * SIDES };

// The sine of `step` SIDES-ths of a turn, from a table so that every C library gives the same hull.
static double sine(int step) {
  static const double quarter[QUARTER + 1] = {
      0, 0.195090322, 0.382683432, 0.555570233, 0.707106781, 0.831469612, 0.923879533, 0.980785280, 1};
  int within = step % (2 * QUARTER);
  return (step / (2 * QUARTER) % 2 ? -1 : 1) * quarter[within > QUARTER ? 2 * QUARTER - within : within];
}

typedef struct Cloud {
  const Affine *bake;
  size_t count;
  KeelVec3 points[MAX_POINTS];
} Cloud;

static void add_point(Cloud *cloud, double x, double y, double z) {
  cloud->points[cloud->count++] = narrow(map_direction(cloud->bake, (Vector){x, y, z}));
}

static void add_ring(Cloud *cloud, double radius, double y) {
  for (int side = 0; side < SIDES; side++) add_point(cloud, radius * sine(side), y, radius * sine(side + QUARTER));
}

static void add_ball(Cloud *cloud, double radius, double y) {
  for (int step = 0; step <= SIDES / 2; step += 2)
    add_ring(cloud, radius * sine(step), y + radius * sine(step + QUARTER));
}

static void outline(const Solid *solid, Cloud *cloud) {
  if (solid->form == BOX || solid->form == PLANE) {
    Vector half = times(solid->size, 0.5);
    for (int i = 0; i < 8; i++)
      add_point(cloud, i & 1 ? half.x : -half.x, i & 4 ? half.y : -half.y, i & 2 ? half.z : -half.z);
    return;
  }
  void (*add_end)(Cloud *, double, double) = solid->form == CYLINDER ? add_ring : add_ball;
  add_end(cloud, solid->bottom, -solid->height / 2);
  if (solid->form != SPHERE) add_end(cloud, solid->top, solid->height / 2);
}

static KeelAsset *create(const Solid *solid, const Affine *bake, KeelError *error) {
  Cloud cloud = {.bake = bake};
  outline(solid, &cloud);
  if (solid->form != PLANE) return keel_hull_create(cloud.points, cloud.count, NULL, error);
  static const uint32_t upward[] = {0, 2, 1, 1, 2, 3}, mirrored[] = {0, 1, 2, 1, 3, 2};
  KeelMeshDef def = {
      .vertices = cloud.points, .vertex_count = 4, .indices = mirrors(bake) ? mirrored : upward, .triangle_count = 2};
  return keel_mesh_create(&def, NULL, error);
}

static bool are_alike(double a, double b) { return fabs(a - b) <= 1e-4 * fmax(a, b); }
static float size_of(double size) { return (float)fmax(size, THINNEST); }

// Every primitive is its own mirror image in X, so a mirror changes none.
static bool fit_primitive(const Solid *solid, Vector scale, SceneShape *shape) {
  if (solid->form == BOX) {
    shape->kind = KEEL_BOX;
    shape->size = (KeelVec3){size_of(solid->size.x * scale.x), size_of(solid->size.y * scale.y),
                             size_of(solid->size.z * scale.z)};
    return true;
  }
  if (solid->form == PLANE || !are_alike(solid->bottom, solid->top) || !are_alike(scale.x, scale.z)) return false;
  if (solid->form != CYLINDER && !are_alike(scale.x, scale.y)) return false;
  shape->kind = solid->form == CYLINDER ? KEEL_CYLINDER : solid->height > 0 ? KEEL_CAPSULE : KEEL_SPHERE;
  shape->radius = size_of(solid->bottom * scale.x);
  shape->height = size_of(solid->height * scale.y + (solid->form == CYLINDER ? 0 : 2.0 * shape->radius));
  return true;
}

// Only a bounded plane with one side is left as a surface.
static void thicken_plane(Solid *solid, Affine *map) {
  bool is_bounded = isfinite(solid->size.x) && isfinite(solid->size.z);
  if (is_bounded && !solid->is_double_sided) return;
  solid->form = BOX;
  if (!isfinite(solid->size.x)) solid->size.x = PLANE_WIDTH / fmax(length_of(map->x), 1e-9);
  if (!isfinite(solid->size.z)) solid->size.z = PLANE_WIDTH / fmax(length_of(map->z), 1e-9);
  if (solid->is_double_sided) return;
  solid->size.y = PLANE_DEPTH / fmax(length_of(map->y), 1e-9);
  map->origin = map_point(map, (Vector){0, -solid->size.y / 2, 0});
}

static bool fit_solid(File *file, const Value *description, Solid *solid, Affine map, SceneShape *shape) {
  if (solid->form == PLANE) thicken_plane(solid, &map);
  Affine bake = split(&map, shape);
  if (!kl_affine_distorts(&map)) {
    if (fit_primitive(solid, widen(shape->size), shape)) return true;
    bake = IDENTITY;
  }
  // Blender writes a shape for each object, so equal ones are found by their numbers.
  struct {
    double numbers[7];
    Affine bake;
  } recipe = {{solid->form, solid->size.x, solid->size.y, solid->size.z, solid->bottom, solid->top, solid->height},
              bake};
  shape->kind = solid->form == PLANE ? KEEL_MESH : KEEL_HULL;
  shape->asset = kl_scene_find_asset(file->scene, &recipe, sizeof recipe);
  if (shape->asset != NOT_FOUND) return true;
  KeelError cause;
  if (kl_gltf_spend(file, description, MAX_POINTS))
    shape->asset = kl_value_keep_asset(description, create(solid, &bake, &cause), &cause, &recipe, sizeof recipe);
  return shape->asset != NOT_FOUND;
}

bool kl_gltf_fit_shape(File *file, const Value *description, Family family, const Affine *map, SceneShape *shape,
                       bool *skipped) {
  Value type = kl_gltf_member(description, "type");
  if (!json_is_string(type.json)) return kl_value_expected(&type, "a string");
  const Word *form = forms;
  while (form->text && !kl_gltf_is_text(&type, form->text)) form++;
  *skipped = !form->text;
  if (*skipped) {
    char feature[sizeof(Excerpt) + 32];
    (void)snprintf(feature, sizeof feature, "shapes of type \"%s\"",
                   kl_scene_excerpt(json_string_value(type.json)).text);
    return kl_gltf_unsupported(file, &type, feature);
  }

  // Older files have the settings beside the type.
  Value settings = kl_gltf_member(description, form->text);
  if (!settings.json) settings = *description;
  if (json_is_true(json_object_get(settings.json, "isTrigger"))) shape->def.sensor = true;
  Solid solid = {.form = (Form)form->value};
  if (!read_solid(file, &settings, family, &solid)) return false;
  if (solid.form != CONVEX && solid.form != TRIMESH) return fit_solid(file, description, &solid, *map, shape);
  Value index = kl_gltf_member(&settings, "mesh"), mesh;
  return kl_gltf_follow(&index, &file->lists.meshes, &mesh) &&
         kl_gltf_fit_mesh(file, &mesh, solid.form == CONVEX, map, shape);
}
