// Makes a triangle mesh: joins its vertices, finds the folds of its edges, and packs it into a tree.
#include "geometry/mesh.h"

#include "geometry/mesh_tree.h"
#include "geometry/triangle.h"

// An edge with more triangles than this on it is taken to be open, since comparing them all would be quadratic.
enum { MOST_ON_EDGE = 32 };

typedef struct Face {
  uint32_t corner[3]; // joined vertices
  Vec3 normal;        // unit, or zero if it has no area
  uint16_t fold[3];
} Face;

typedef struct Draft {
  const KeelMeshDef *def;
  Bounds bounds;
  Vec3 *vertices; // less the centre
  Face *faces;
  Item *items; // for the faces that have an area
  uint32_t vertex_count, face_count, item_count;
  bool closed;
} Draft;

static Palette palette_of(const KeelMeshDef *def) {
  return (Palette){def->materials, def->material_count, def->material_indices, def->triangle_count};
}

static KeelStatus check_def(KeelError *error, const KeelMeshDef *def) {
  TRY(kl_check_array(error, "triangles", def->indices, def->triangle_count, 1, KEEL_MAX_TRIANGLES));
  TRY(kl_check_points(error, "vertices", def->vertices, def->vertex_count, 3));
  for (size_t i = 0; i < 3 * def->triangle_count; i++)
    if (def->indices[i] >= def->vertex_count)
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "indices[%zu] is %u, but there are %zu vertices", i, def->indices[i],
                     def->vertex_count);
  return kl_check_palette(error, palette_of(def), false);
}

// `cells` is a hash table that holds 1 more than the number of each vertex.
static uint32_t find_or_add(Draft *draft, uint32_t *cells, int bits, Vec3 vertex) {
  uint32_t words[3];
  memcpy(words, &vertex, sizeof words);
  uint64_t hash = ((uint64_t)words[0] << 32 | words[1]) * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 32 ^ words[2]) * 0xbf58476d1ce4e5b9;
  uint32_t at = (uint32_t)(hash >> (64 - bits));
  while (cells[at] && !same3(draft->vertices[cells[at] - 1], vertex)) at = (at + 1) & ((1u << bits) - 1);
  if (!cells[at]) {
    draft->vertices[draft->vertex_count++] = vertex;
    cells[at] = draft->vertex_count;
  }
  return cells[at] - 1;
}

// Vertices that no triangle uses count for nothing.
static KeelStatus join_vertices(Workshop *shop, Draft *draft) {
  const KeelMeshDef *def = draft->def;
  const Loan *mark = shop->loans;
  int bits = 1;
  while ((size_t)1 << bits < 2 * def->vertex_count) bits++;
  uint32_t *joined = BORROW(shop, uint32_t, def->vertex_count), *cells = BORROW(shop, uint32_t, 1u << bits);
  TRY(check_loans(shop));
  memset(joined, 0, def->vertex_count * sizeof *joined);
  memset(cells, 0, sizeof *cells << bits);

  for (size_t i = 0; i < 3 * def->triangle_count; i++) joined[def->indices[i]] = 1;
  Bounds bounds = no_bounds();
  for (size_t i = 0; i < def->vertex_count; i++)
    if (joined[i]) bounds = bounds_with(bounds, def->vertices[i]);
  draft->bounds = shop->kept ? *shop->kept : bounds;
  Vec3 center = shop->kept ? zero3() : bounds_center(bounds);
  // Adding zero turns -0 into 0, so that equal vertices have equal bits.
  for (size_t i = 0; i < def->vertex_count; i++)
    if (joined[i]) joined[i] = find_or_add(draft, cells, bits, add(sub(def->vertices[i], center), zero3()));
  for (size_t i = 0; i < def->triangle_count; i++)
    for (size_t corner = 0; corner < 3; corner++) draft->faces[i].corner[corner] = joined[def->indices[3 * i + corner]];
  kl_return_loans(shop, mark);
  return KEEL_OK;
}

INLINE void corners_of(const Draft *draft, const Face *face, KeelPos corner[3]) {
  UNROLLED
  for (int i = 0; i < 3; i++) corner[i] = pos_from(draft->vertices[face->corner[i]]);
}

static void measure_faces(Draft *draft) {
  for (uint32_t i = 0; i < draft->face_count; i++) {
    Face *face = &draft->faces[i];
    KeelPos corner[3];
    corners_of(draft, face, corner);
    Vec3 a = pos_narrow(corner[0]), b = pos_narrow(corner[1]), c = pos_narrow(corner[2]);
    Vec3 lower = minimum3(minimum3(a, b), c), upper = maximum3(maximum3(a, b), c), size = sub(upper, lower);
    KeelPos normal = area_normal(corner);
    // Collision works in floats, which could not tell which way a thinner one faces.
    double area = pos_length(normal);
    bool has_area = area > 2e-7f * dot(size, size) && area > 1e-15;
    face->normal = has_area ? pos_narrow(pos_scale(normal, 1 / area)) : zero3();
    face->fold[0] = face->fold[1] = face->fold[2] = UINT16_MAX;
    if (has_area)
      draft->items[draft->item_count++] = (Item){{lower.x, lower.y, lower.z}, i, {upper.x, upper.y, upper.z}, 0};
  }
}

// One triangle's side of an edge, as a key: from the top, the edge's higher vertex, whether the triangle runs toward
// that vertex, the triangle, and which of its edges this is.
static uint64_t side_key(uint32_t higher, bool rising, uint32_t face, uint32_t edge) {
  return (uint64_t)higher << 32 | (uint32_t)rising << 31 | face << 2 | edge;
}
static bool side_rises(uint64_t key) { return key >> 31 & 1; }
static Face *side_face(const Draft *draft, uint64_t key) { return &draft->faces[(key & INT32_MAX) >> 2]; }

// Triangles that run the edge in opposite ways continue each other's surface. Of several, the highest counts.
static void fold_edge(Draft *draft, Vec3 edge, const uint64_t *sides, uint32_t count) {
  uint32_t falling = 0;
  while (falling < count && !side_rises(sides[falling])) falling++;
  if (2 * falling != count) draft->closed = false;
  if (count > MOST_ON_EDGE) return;
  for (uint32_t i = falling; i < count; i++) {
    for (uint32_t j = 0; j < falling; j++) {
      Face *one = side_face(draft, sides[i]), *other = side_face(draft, sides[j]);
      if (is_zero(one->normal) || is_zero(other->normal)) continue;
      uint16_t fold = fold_of(fold_cosine(one->normal, other->normal, edge));
      uint16_t *first = &one->fold[sides[i] & 3], *second = &other->fold[sides[j] & 3];
      *first = fold < *first ? fold : *first;
      *second = fold < *second ? fold : *second;
    }
  }
}

// Counts each side under its lower vertex, or if `sides` is there, files it at that count.
INLINE void file_sides(const Draft *draft, uint32_t *cursors, uint64_t *sides) {
  for (uint32_t face = 0; face < draft->face_count; face++) {
    const uint32_t *corner = draft->faces[face].corner;
    UNROLLED
    for (uint32_t edge = 0; edge < 3; edge++) {
      uint32_t from = corner[edge], to = corner[(edge + 1) % 3];
      if (from == to) continue;
      uint32_t at = cursors[from < to ? from : to]++;
      if (sides) sides[at] = side_key(from < to ? to : from, from < to, face, edge);
    }
  }
}

static KeelStatus fold_edges(Workshop *shop, Draft *draft) {
  const Loan *mark = shop->loans;
  uint32_t *ends = BORROW(shop, uint32_t, draft->vertex_count), most = 0;
  uint64_t *sides = BORROW(shop, uint64_t, 3 * draft->face_count);
  TRY(check_loans(shop));
  file_sides(draft, memset(ends, 0, draft->vertex_count * sizeof *ends), NULL);
  for (uint32_t vertex = 0, total = 0; vertex < draft->vertex_count; vertex++) {
    uint32_t count = ends[vertex];
    ends[vertex] = total;
    total += count;
    most = count > most ? count : most;
  }
  file_sides(draft, ends, sides);
  uint64_t *spare = BORROW(shop, uint64_t, most);
  TRY(check_loans(shop));

  draft->closed = true;
  for (uint32_t lower = 0, at = 0; lower < draft->vertex_count; lower++) {
    kl_sort_keys(sides + at, spare, ends[lower] - at);
    while (at < ends[lower]) {
      uint32_t first = at, higher = (uint32_t)(sides[at] >> 32);
      while (at < ends[lower] && sides[at] >> 32 == higher) at++;
      fold_edge(draft, sub(draft->vertices[higher], draft->vertices[lower]), sides + first, at - first);
    }
  }
  kl_return_loans(shop, mark);
  return KEEL_OK;
}

static Moments moments_of(const Draft *draft, bool solid) {
  Moments moments = {0};
  for (uint32_t i = 0; i < draft->face_count; i++) {
    KeelPos corner[3];
    corners_of(draft, &draft->faces[i], corner);
    kl_add_moments(&moments, corner, solid);
  }
  return moments;
}

static void weigh(KeelAsset *asset, const Draft *draft) {
  for (uint32_t i = 0; i < draft->vertex_count; i++) asset->radius = maximum(asset->radius, length(draft->vertices[i]));
  // A room that faces inward and a sheet with two sides are closed too, but bound no matter.
  Moments moments = draft->closed ? moments_of(draft, true) : (Moments){0};
  bool solid = moments.amount > 1e-6 * asset->radius * asset->radius * asset->radius;
  if (!solid) moments = moments_of(draft, false);
  kl_set_mass(asset, &moments, solid);
}

static void pack(const Draft *draft, Span items, Packet *packet) {
  *packet = (Packet){.index = {NO_TRIANGLE, NO_TRIANGLE, NO_TRIANGLE, NO_TRIANGLE}};
  for (uint32_t lane = 0; lane < span_length(items); lane++) {
    uint32_t triangle = draft->items[items.begin + lane].triangle;
    const Face *face = &draft->faces[triangle];
    UNROLLED
    for (int i = 0; i < 3; i++) {
      Vec3 vertex = draft->vertices[face->corner[i]];
      Four *corner = packet->triangles.corner[i];
      corner[0][lane] = vertex.x, corner[1][lane] = vertex.y, corner[2][lane] = vertex.z;
      packet->fold[lane][i] = face->fold[i];
    }
    packet->index[lane] = (int32_t)triangle;
    if (draft->def->material_indices) packet->material[lane] = draft->def->material_indices[triangle];
  }
}

static KeelStatus store(Workshop *shop, const Draft *draft, MeshTree *tree) {
  shop->starved = !kl_build_mesh_tree(&shop->memory, draft->items, draft->item_count, tree);
  TRY(check_loans(shop));
  const KeelMeshDef *def = draft->def;
  size_t branch_bytes = tree->branches.count * sizeof(Branch), packet_bytes = tree->leaves.count * sizeof(Packet);
  TRY(kl_allocate_asset(shop, KEEL_ASSET_MESH, draft->bounds, palette_of(def),
                        whole_lines(sizeof(Mesh)) + whole_lines(branch_bytes) + packet_bytes));
  Mesh *mesh = carve(shop, sizeof *mesh);
  mesh->branches = memcpy(carve(shop, branch_bytes), tree->branches.items, branch_bytes);
  Packet *packets = carve(shop, packet_bytes);
  for (uint32_t i = 0; i < tree->leaves.count; i++) pack(draft, tree->leaves.items[i], &packets[i]);
  mesh->packets = packets;

  KeelAsset *asset = shop->asset;
  asset->mesh = mesh;
  asset->vertex_count = draft->vertex_count;
  asset->face_count = draft->item_count;
  asset->hash = kl_hash_bytes(def->vertices, def->vertex_count * sizeof *def->vertices, asset->hash);
  asset->hash = kl_hash_bytes(def->indices, 3 * def->triangle_count * sizeof *def->indices, asset->hash);
  weigh(asset, draft);
  return KEEL_OK;
}

KeelStatus kl_make_mesh(Workshop *shop, const void *def) {
  Draft draft = {.def = def};
  TRY(check_def(shop->error, draft.def));
  draft.face_count = (uint32_t)draft.def->triangle_count;
  draft.vertices = BORROW(shop, Vec3, draft.def->vertex_count);
  draft.faces = BORROW(shop, Face, draft.face_count);
  draft.items = BORROW(shop, Item, draft.face_count);
  TRY(check_loans(shop));
  TRY(join_vertices(shop, &draft));
  measure_faces(&draft);
  if (!draft.item_count) return kl_fail(shop->error, KEEL_INVALID_ARGUMENT, "none of the triangles has an area");
  TRY(fold_edges(shop, &draft));
  MeshTree tree = {0};
  KeelStatus status = store(shop, &draft, &tree);
  RELEASE(&shop->memory, tree.branches);
  RELEASE(&shop->memory, tree.leaves);
  return status;
}

KeelAsset *keel_mesh_create(const KeelMeshDef *def, const KeelAllocator *allocator, KeelError *error) {
  return kl_make_asset(kl_make_mesh, def, allocator, error);
}
