// Times one task on one engine, from seeded inputs, and prints the time and the hits by which engines are compared.
#include "task.h"
#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <random>

namespace {

class Inputs {
public:
  explicit Inputs(unsigned seed) : dice(seed) {}

  // From the open air above a level, down across it at shallow and steep angles. A quarter of them end in the air.
  std::vector<Sweep> sweeps(size_t count, float reach, float range) {
    std::vector<Sweep> result(count);
    for (Sweep &sweep : result) {
      sweep.origin = {roll(-reach, reach), roll(8, 10), roll(-reach, reach)};
      sweep.travel = {roll(-range, range), roll(-16, -4), roll(-range, range)};
      sweep.rotation = rotation();
    }
    return result;
  }

  // Among the things that stand on a level.
  std::vector<Sweep> places(size_t count, float reach) {
    std::vector<Sweep> result(count);
    for (Sweep &place : result) place = {{roll(-reach, reach), roll(-1, 5), roll(-reach, reach)}, ZERO, rotation()};
    return result;
  }

  // On a lumpy ball whose points are all `least` to 1 m from its middle.
  std::vector<Vec> cloud(size_t count, float least) {
    std::vector<Vec> result(count);
    for (Vec &point : result) point = roll(least, 1) * unrotate(rotation(), {1, 0, 0});
    return result;
  }

  // Nine tenths of the numbers below `count`, in no order.
  std::vector<uint32_t> most_of(size_t count) {
    std::vector<uint32_t> result(count);
    std::iota(result.begin(), result.end(), 0);
    std::shuffle(result.begin(), result.end(), dice);
    result.resize(count - count / 10);
    return result;
  }

  // Rolling ground, with no two triangles alike.
  Triangles ground(size_t count, float reach) {
    Triangles mesh;
    uint32_t cells = uint32_t(std::ceil(std::sqrt(count / 2.0))), side = cells + 1;
    for (uint32_t i = 0; i < side * side; i++) {
      float step = 2 * reach / cells, x = step * (i % side + roll(0, 0.3f)), z = step * (i / side + roll(0, 0.3f));
      mesh.vertices.push_back({x - reach, 2 * std::sin(x / 5) * std::cos(z / 7) + roll(0, step / 4), z - reach});
      if (i % side == cells || i / side == cells) continue;
      mesh.indices.push_back({i, i + side, i + 1});
      mesh.indices.push_back({i + 1, i + side, i + side + 1});
    }
    return mesh;
  }

  // In three layers, clear of each other, and in no order.
  std::vector<Spawn> spawns(size_t count, float reach) {
    std::vector<Spawn> result;
    size_t side = size_t(std::ceil(std::sqrt(count / 3.0)));
    for (size_t i = 0; i < count; i++) {
      float step = std::max(2 * reach / side, 1.5f);
      Vec place{step * (i / 3 % side) - reach, 2.f * (i % 3), step * (i / 3 / side) - reach};
      result.push_back({place + Vec{roll(0, 0.3f), roll(0, 0.3f), roll(0, 0.3f)}, rotation(), i % 2 == 0});
    }
    std::shuffle(result.begin(), result.end(), dice);
    return result;
  }

private:
  float roll(float low, float high) { return low + (high - low) * float(dice() >> 8) / (1 << 24); }

  Quat rotation() {
    Vec axis{roll(-1, 1), roll(-1, 1), roll(-1, 1)};
    float w = roll(0.01f, 1), size = std::hypot(length(axis), w);
    return {axis[0] / size, axis[1] / size, axis[2] / size, w / size};
  }

  std::mt19937 dice;
};

double median(std::vector<double> times) {
  std::ranges::nth_element(times, times.begin() + times.size() / 2);
  return times[times.size() / 2];
}

// A lockstep game at its worst: every frame goes back 8 steps and takes them again. Each step is thus taken 8 times,
// and a restore is charged with whatever it adds to the one after it, so that no engine can put its work off.
Json roll_back(Subject &subject, unsigned settled) {
  constexpr unsigned FRAMES = 40, BACK = HISTORY - 1;
  std::map<unsigned, std::vector<double>> steps;
  std::vector<double> saves, restores;
  for (unsigned step = 1; step <= settled; step++) subject.advance(), subject.save(step);
  for (unsigned from = settled - BACK; from < settled - BACK + FRAMES; from++) {
    double restore = milliseconds([&] { subject.restore(from); }) + milliseconds([&] { subject.advance(); });
    if (steps[from].size() == BACK) restores.push_back(restore - median(steps[from]));
    for (unsigned step = from + 1; step <= from + BACK + 1; step++) {
      saves.push_back(milliseconds([&] { subject.save(step); }));
      if (step <= from + BACK) steps[step].push_back(milliseconds([&] { subject.advance(); }));
    }
  }
  return {{"save_ms", median(saves)}, {"restore_ms", median(restores)}};
}

struct Run {
  Subject &subject;
  Inputs inputs;
  size_t count;
  float reach;

  // An engine without batches does the same work twice, and the better time stands for both.
  Json in_batches_and_singly(auto work) {
    double first = milliseconds(work);
    subject.go_singly();
    return {{"ms", first}, {"single_ms", milliseconds(work)}};
  }

  static Json distances(std::span<const Sweep> sweeps, std::span<const Hit> hits) {
    Json found = Json::array();
    for (size_t i = 0; i < hits.size(); i++)
      found.push_back(hits[i].normal == ZERO ? Json() : Json(hits[i].fraction * length(sweeps[i].travel)));
    return found;
  }

  Json cast(Probe probe) {
    auto sweeps = inputs.sweeps(count, reach, probe == Probe::RAY ? 50 : 10);
    std::vector<Hit> hits(count);
    Json result = in_batches_and_singly([&] { subject.cast(probe, sweeps, hits); });
    result["answers"] = distances(sweeps, hits);
    return result;
  }

  Json overlap(Probe probe, bool deep) {
    auto places = inputs.places(count, reach);
    std::vector<Overlaps> found(count);
    Json result = in_batches_and_singly([&] { subject.overlap(probe, deep, places, found); });
    for (const Overlaps &one : found) result["answers"].push_back(one.count ? Json(one.count) : Json());
    return result;
  }

  // What is built must answer one ray before the clock stops, so that no engine can put its work off.
  Json until_usable(auto build) {
    auto sweeps = inputs.sweeps(2000, reach, 50);
    std::vector<Hit> hits(sweeps.size());
    double ms = milliseconds([&] { build(), subject.cast(Probe::RAY, std::span(sweeps).first(1), hits); });
    subject.cast(Probe::RAY, sweeps, hits);
    return {{"ms", ms}, {"answers", distances(sweeps, hits)}};
  }

  Json mesh(bool hasty) {
    auto triangles = inputs.ground(count, reach);
    return until_usable([&] { subject.add_mesh(triangles, hasty); });
  }

  Json hulls(size_t hull_count, size_t points, float least) {
    auto clouds = inputs.cloud(hull_count * points, least);
    std::vector<float> volumes(hull_count);
    double ms = milliseconds([&] {
      for (size_t i = 0; i < hull_count; i++)
        volumes[i] = subject.make_hull(std::span(clouds).subspan(i * points, points));
    });
    return {{"ms", ms}, {"answers", volumes}};
  }

  Json create(bool dynamic) {
    auto spawns = inputs.spawns(count, reach);
    return until_usable([&] { subject.add_bodies(spawns, dynamic); });
  }

  Json remove(bool dynamic) {
    create(dynamic);
    auto numbers = inputs.most_of(count);
    return until_usable([&] { subject.remove_bodies(numbers, dynamic); });
  }

  Json perform(const std::string &task) {
    const std::map<std::string, Probe> probes{
        {"ray", Probe::RAY}, {"sphere", Probe::SPHERE}, {"capsule", Probe::CAPSULE}, {"box", Probe::BOX}};
    for (auto &[name, probe] : probes) {
      if (task == name) return cast(probe);
      if (probe == Probe::RAY) continue;
      if (task == name + "_overlap" || task == name + "_depth") return overlap(probe, task.ends_with("_depth"));
    }
    if (task == "mesh" || task == "hasty_mesh") return mesh(task != "mesh");
    if (task == "hulls") return hulls(count, 32, 0.8f);
    if (task == "rough_hull" || task == "round_hull") return hulls(1, count, task == "round_hull" ? 1 : 0.5f);
    if (task == "static" || task == "dynamic") return create(task == "dynamic");
    if (task == "static_removal" || task == "dynamic_removal") return remove(task == "dynamic_removal");
    if (task == "rollback") return roll_back(subject, count);
    throw std::runtime_error("unknown task " + task);
  }
};

} // namespace

int main(int argc, char **argv) try {
  if (argc != 6) throw std::runtime_error("usage: TASK SCENE COUNT REACH SEED");
  std::string task = argv[1];
  size_t count = std::stoul(argv[3]);
  auto subject = make_subject(argv[2], task.starts_with("static") || task.starts_with("dynamic") ? count : 1);
  std::cout << Run{*subject, Inputs(std::stoul(argv[5])), count, std::stof(argv[4])}.perform(task) << '\n';
} catch (const Unsupported &) {
  std::cout << "{}\n";
} catch (const std::exception &what) {
  std::cerr << what.what() << '\n';
  return 2;
}
