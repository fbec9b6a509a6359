// What the timed tasks other than steps need from an engine: queries, building, creation, removal and rollback.
#pragma once
#include "engine.h"
#include <chrono>
#include <fstream>
#include <span>
#include <vector>

enum class Probe { RAY, SPHERE, CAPSULE, BOX };

// Of every probe and every created body. A capsule is three radii long to each side of its centre, and a box is a cube
// as wide as the sphere.
constexpr float RADIUS = 0.3f, CAPSULE_HALF = 2 * RADIUS;

// The probe of an overlap is so many times as large, and has room to list so many bodies.
constexpr float SWELLING = 3;
constexpr unsigned MOST_OVERLAPS = 8;

struct Sweep {
  Vec origin, travel;
  Quat rotation;
};

// A miss has a fraction of 1 and no normal.
struct Hit {
  float fraction = 1;
  Vec normal{};
};

// The first bodies that a probe overlaps, by the engine's own numbers, and how many there are.
struct Overlaps {
  void add(uint32_t body) {
    if (count < MOST_OVERLAPS) bodies[count] = body;
    count++;
  }
  uint32_t count = 0, bodies[MOST_OVERLAPS];
};

struct Triangles {
  std::vector<Vec> vertices;
  std::vector<std::array<uint32_t, 3>> indices;
};

struct Spawn {
  Vec position;
  Quat rotation;
  bool box; // or a sphere
};

constexpr unsigned HISTORY = 9;

double milliseconds(auto work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct Subject {
  virtual ~Subject() = default;
  // The nearest hit of each, with its normal.
  virtual void cast(Probe probe, std::span<const Sweep> sweeps, std::span<Hit> hits) = 0;
  // Each probe stays at the origin of its sweep. If `deep`, it also finds each body's deepest point and normal.
  virtual void overlap(Probe probe, bool deep, std::span<const Sweep> sweeps, std::span<Overlaps> found) = 0;
  // From now on, an engine that has batches makes a call for each query instead.
  virtual void go_singly() {}
  // Builds a hull that is fit to collide with, keeps it, and returns its volume.
  virtual float make_hull(std::span<const Vec> points) = 0;
  // Builds a mesh that is fit to collide with, and gives it to a static body. If `hasty`, an engine that can trade
  // the speed of queries for that of building does so.
  virtual void add_mesh(Triangles &triangles, bool hasty) = 0;
  // Creates the bodies and, if they are dynamic, takes a step.
  virtual void add_bodies(std::span<const Spawn> spawns, bool dynamic) = 0;
  // Destroys those with these numbers and, if they are dynamic, takes a step.
  virtual void remove_bodies(std::span<const uint32_t> numbers, bool dynamic) = 0;
  // Takes a step, and keeps or goes back to the state of one of the last HISTORY.
  virtual void advance() { throw Unsupported("rollback"); }
  virtual void save(unsigned /*step*/) {}
  virtual void restore(unsigned /*step*/) {}
};

// On one thread, with the scene's bodies ready for queries, and room for `extra` more.
std::unique_ptr<Subject> make_subject(const char *scene_file, unsigned extra);

// Does that for a peer, whose one class is both an Engine and a Subject.
template <class Peer> std::unique_ptr<Peer> load_peer(const char *scene_file, unsigned extra) {
  Json scene = Json::parse(std::ifstream(scene_file));
  auto peer = std::make_unique<Peer>(scene, 1, extra);
  for (auto &body : scene["bodies"]) peer->add_body(body);
  return peer;
}
