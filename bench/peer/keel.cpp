// Keel's side of the timed tasks, at its defaults but for one thread and 8 lanes.
#include "task.h"
#include <keel/scene.h>

namespace {

KeelVec3 in(Vec v) { return {v[0], v[1], v[2]}; }
KeelQuat in(Quat q) { return {q[0], q[1], q[2], q[3]}; }
KeelPos at(Vec v) { return {v[0], v[1], v[2]}; }

constexpr KeelVec3 CUBE{2 * RADIUS, 2 * RADIUS, 2 * RADIUS};

KeelProbe probe_of(Probe probe, float swelling) {
  float radius = swelling * RADIUS;
  if (probe == Probe::BOX) return keel_box_probe({}, {2 * radius, 2 * radius, 2 * radius});
  if (probe == Probe::CAPSULE) return keel_capsule_probe({}, radius, 2 * (swelling * CAPSULE_HALF + radius));
  return keel_sphere_probe({}, radius);
}

KeelProbe placed(KeelProbe probe, const Sweep &sweep) {
  probe.position = at(sweep.origin);
  probe.rotation = in(sweep.rotation);
  return probe;
}

class Keel : public Subject {
public:
  explicit Keel(const char *scene_file) {
    query.error = &error;
    KeelScene *scene = keel_scene_load(scene_file, &error);
    check();
    KeelWorldDef def = keel_scene_world_def(scene);
    def.threads = 1;
    def.lanes = std::min(def.lanes, 8u);
    world = keel_world_create(&def, &error);
    keel_instance_destroy(keel_instance_create(world, scene, &error));
    keel_scene_destroy(scene);
    keel_world_cast_rays(world, nullptr, 0, &query, nullptr); // makes the trees
    check();
  }
  ~Keel() override {
    for (KeelAsset *hull : hulls) keel_asset_release(hull);
    keel_rollback_destroy(rollback), keel_world_destroy(world);
  }

  void go_singly() override { batch = 1; }

  void cast(Probe probe, std::span<const Sweep> sweeps, std::span<Hit> hits) override {
    KeelProbe shape = probe_of(probe, 1);
    for (size_t first = 0; first < sweeps.size(); first += batch) {
      size_t count = std::min(batch, sweeps.size() - first);
      for (size_t i = 0; i < count; i++) {
        const Sweep &sweep = sweeps[first + i];
        if (probe == Probe::RAY)
          rays[i] = {at(sweep.origin), in(sweep.travel)};
        else
          casts[i] = {placed(shape, sweep), in(sweep.travel)};
      }
      if (probe == Probe::RAY)
        batch == 1 ? keel_world_cast_ray(world, *rays, &query, found)
                   : keel_world_cast_rays(world, rays, count, &query, found);
      else
        batch == 1 ? keel_world_cast_shape(world, *casts, &query, found)
                   : keel_world_cast_shapes(world, casts, count, &query, found);
      for (size_t i = 0; i < count; i++) {
        KeelVec3 normal = found[i].normal;
        hits[first + i] = found[i].body.value ? Hit{found[i].fraction, {normal.x, normal.y, normal.z}} : Hit{};
      }
    }
    check();
  }

  void overlap(Probe probe, bool deep, std::span<const Sweep> sweeps, std::span<Overlaps> lists) override {
    KeelProbe shape = probe_of(probe, SWELLING);
    query.which_only = !deep;
    for (size_t first = 0; first < sweeps.size(); first += batch) {
      size_t count = std::min(batch, sweeps.size() - first);
      for (size_t i = 0; i < count; i++) probes[i] = placed(shape, sweeps[first + i]);
      batch == 1 ? keel_world_overlap_shape(world, *probes, &query, found, MOST_OVERLAPS, counts)
                 : keel_world_overlap_shapes(world, probes, count, &query, found, MOST_OVERLAPS, counts);
      for (size_t i = 0; i < count; i++) {
        Overlaps &list = lists[first + i];
        list.count = counts[i];
        for (size_t k = 0; k < std::min(list.count, MOST_OVERLAPS); k++)
          list.bodies[k] = uint32_t(found[i * MOST_OVERLAPS + k].body.value);
      }
    }
    check();
  }

  float make_hull(std::span<const Vec> points) override {
    hulls.push_back(
        keel_hull_create(reinterpret_cast<const KeelVec3 *>(points.data()), points.size(), nullptr, &error));
    check();
    KeelAssetInfo info;
    keel_asset_get_info(hulls.back(), &info);
    return info.volume;
  }

  void add_mesh(Triangles &triangles, bool) override {
    KeelMeshDef def{};
    def.vertices = reinterpret_cast<const KeelVec3 *>(triangles.vertices.data());
    def.vertex_count = triangles.vertices.size();
    def.indices = reinterpret_cast<const uint32_t *>(triangles.indices.data());
    def.triangle_count = triangles.indices.size();
    KeelAsset *mesh = keel_mesh_create(&def, nullptr, &error);
    KeelBodyDef body = keel_body_def();
    body.type = KEEL_STATIC;
    keel_body_add_asset(world, keel_body_create(world, &body), mesh, {1, 1, 1}, nullptr);
    keel_asset_release(mesh);
  }

  void add_bodies(std::span<const Spawn> spawns, bool dynamic) override {
    KeelBodyDef def = keel_body_def();
    def.type = dynamic ? KEEL_DYNAMIC : KEEL_STATIC;
    keel_world_reserve(world, spawns.size(), spawns.size());
    for (const Spawn &spawn : spawns) {
      def.position = at(spawn.position);
      def.rotation = in(spawn.rotation);
      KeelBody body = bodies.emplace_back(keel_body_create(world, &def));
      spawn.box ? keel_body_add_box(world, body, CUBE, nullptr) : keel_body_add_sphere(world, body, RADIUS, nullptr);
    }
    if (dynamic) advance();
  }

  void remove_bodies(std::span<const uint32_t> numbers, bool dynamic) override {
    for (uint32_t number : numbers) keel_body_destroy(world, bodies[number]);
    if (dynamic) advance();
  }

  void advance() override { keel_world_step(world); }
  void save(unsigned) override {
    if (!rollback) rollback = keel_rollback_create(world, HISTORY - 1);
    keel_rollback_record(rollback);
  }
  void restore(unsigned step) override { keel_rollback_rewind(rollback, step), check(); }

private:
  void check() const {
    if (error.status != KEEL_OK) throw std::runtime_error(error.message);
    if (world && keel_world_error(world)->status != KEEL_OK) throw std::runtime_error(keel_world_error(world)->message);
  }

  static constexpr size_t BATCH = 100000;
  size_t batch = BATCH;
  KeelWorld *world = nullptr;
  std::vector<KeelBody> bodies;
  std::vector<KeelAsset *> hulls;
  KeelRollback *rollback = nullptr;
  KeelError error{};
  KeelQueryDef query = keel_query_def();
  KeelRay rays[BATCH]{};
  KeelCast casts[BATCH]{};
  KeelProbe probes[BATCH]{};
  size_t counts[BATCH]{};
  KeelHit found[BATCH * MOST_OVERLAPS]{};
};

} // namespace

std::unique_ptr<Subject> make_subject(const char *scene_file, unsigned) { return std::make_unique<Keel>(scene_file); }
