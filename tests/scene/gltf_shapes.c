// glTF's shapes and meshes keep their size and place under every transform and encoding.
#include "gltf.h"

#include <stdio.h>
#include <string.h>

#define ONE(shape, transform) KHR_FILE(shape, "", "{'name': 's', " transform KHR_COLLIDER("'shape': 0") "}")
#define ONE_OMI(shape) OMI_FILE(shape, "{'name': 's', " OMI("'collider': {'shape': 0}") "}")

static KeelAssetInfo asset_of(const Stage *stage, const char *name) {
  KeelAssetInfo info;
  assert_ok(keel_asset_get_info(shape_of(stage, name).asset, &info));
  return info;
}

TEST(shapes_have_the_kind_size_and_volume_that_the_file_gives) {
  static const struct {
    const char *text;
    KeelShapeKind kind;
    KeelVec3 size;
    double volume, share;
  } cases[] = {
      {ONE("{'type': 'box', 'box': {}}", "'scale': [1, -2, 3],"), KEEL_BOX, {1, 2, 3}, 6, 1e-5},
      {ONE("{'type': 'box', 'box': {'size': [2, 0, 2]}}", ), KEEL_BOX, {2, 0, 2}, 8e-4, 1e-5},
      {ONE("{'type': 'box'}", "'matrix': [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1],"),
       KEEL_BOX,
       {2, 3, 4},
       24,
       1e-5},
      {ONE("{'type': 'sphere'}", "'scale': [-2, -2, -2],"), KEEL_SPHERE, {2, 2, 2}, M_PI * 4 / 3, 1e-5},
      {ONE("{'type': 'sphere'}", "'scale': [2, 4, 6],"), KEEL_HULL, {2, 4, 6}, M_PI * 8, 0.05},
      {ONE("{'type': 'capsule'}", ), KEEL_CAPSULE, {0.5f, 1, 0.5f}, M_PI * 5 / 96, 1e-5},
      {ONE("{'type': 'capsule'}", "'scale': [1, 2, 1],"), KEEL_HULL, {0.5f, 2, 0.5f}, M_PI * 5 / 48, 0.05},
      {ONE("{'type': 'cylinder'}", "'scale': [4, 6, 4],"), KEEL_CYLINDER, {2, 3, 2}, M_PI * 3, 1e-5},
      {ONE("{'type': 'cylinder', 'cylinder': {'height': 3, 'radiusBottom': 1, 'radiusTop': 0}}", ),
       KEEL_HULL,
       {2, 3, 2},
       M_PI,
       0.01},
      {ONE("{'type': 'plane', 'plane': {'sizeX': 2, 'sizeZ': 3, 'doubleSided': true}}", ),
       KEEL_BOX,
       {2, 0, 3},
       12e-4,
       1e-5},
      {ONE_OMI("{'type': 'capsule'}"), KEEL_CAPSULE, {1, 2, 1}, M_PI * 5 / 12, 1e-5},
      {ONE_OMI("{'type': 'capsule', 'capsule': {'radius': 0.5, 'height': 2}}"),
       KEEL_CAPSULE,
       {1, 2, 1},
       M_PI * 5 / 12,
       1e-5},
      {ONE_OMI("{'type': 'cylinder', 'radius': 1, 'height': 3}"), KEEL_CYLINDER, {2, 3, 2}, M_PI * 3, 1e-5},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%s", cases[i].text);
    Stage stage = open_stage(cases[i].text);
    KeelShapeInfo shape = shape_of(&stage, "s");
    assert_holds(shape.kind == cases[i].kind);
    assert_vector_near(widen(shape.size), widen(cases[i].size), 1e-3);
    assert_close(mass_of(&stage, "s").mass, 1000 * cases[i].volume, cases[i].share);
    close_stage(&stage);
  }
}

TEST(a_tapered_capsule_is_wide_at_the_end_that_the_file_says) {
  Stage stage =
      open_stage(ONE("{'type': 'capsule', 'capsule': {'height': 2, 'radiusBottom': 1, 'radiusTop': 0.25}}", ));
  assert_vector_near(widen(asset_of(&stage, "s").lower), vector(-1, -2, -1), 1e-4);
  assert_vector_near(widen(asset_of(&stage, "s").upper), vector(1, 1.25, 1), 1e-4);
  close_stage(&stage);
}

TEST(a_turned_box_under_an_uneven_scale_is_sheared) {
  Stage stage = open_stage(KHR_FILE(
      "{'type': 'box'}", "",
      "{'name': 'body', 'scale': [3, 1, 1], 'children': [1, 2], " KHR(
          "'motion': {}") "},"
                          "{'name': 's', 'translation': [1, 0, 0], 'rotation': [0, 0, 0.38268343, "
                          "0.92387953], " KHR_COLLIDER(
                              "'shape': 0") "},"
                                            "{'name': 'off', 'scale': [0, 0, 0], " KHR_COLLIDER("'shape': 0") "}"));
  assert_vector_near(widen(asset_of(&stage, "s").upper), vector(3 * M_SQRT1_2, M_SQRT1_2, 0.5), 1e-4);
  assert_vector_near(widen(mass_of(&stage, "body").center), vector(3, 0, 0), 1e-4);
  assert_close(mass_of(&stage, "body").mass, 3000, 1e-4);
  assert_int_equal(keel_scene_shape_count(stage.scene), 1);
  close_stage(&stage);
}

TEST(planes_carry_what_falls_on_them) {
  Stage stage = open_stage(KHR_FILE(
      "{'type': 'plane'}, {'type': 'plane', 'plane': {'sizeX': 2, 'sizeZ': 2}}, {'type': 'sphere'}", "",
      "{'translation': [0, -1, 0], " KHR_COLLIDER("'shape': 0") "}, {'scale': [-1, 1, 1], " KHR_COLLIDER(
          "'shape': 1") "},"
                        "{'name': 'near', 'translation': [0.5, 1, 0.2], " KHR(
                            "'motion': {}, 'collider': {'geometry': {'shape': 2}}") "},"
                                                                                    "{'name': 'far', "
                                                                                    "'translation': [900, 1, "
                                                                                    "0], " KHR(
                                                                                        "'motion': {}, 'collider': "
                                                                                        "{'geometry': {'shape': "
                                                                                        "2}}") "}"));
  play(&stage, 90);
  assert_near(state_of(&stage, "near").position.y, 0.5, 0.01);
  assert_near(state_of(&stage, "far").position.y, -0.5, 0.01);
  close_stage(&stage);
}

// One tetrahedron, with its corners at the origin and at 1 on each axis, in many encodings. Tests run little-endian.
static const struct Data {
  float points[4][3];        // view 0
  float spaced[4][5];        // view 1, after one other number each
  int16_t shorts[4][4];      // view 2
  uint8_t bytes[4][4];       // view 3
  uint32_t wide[12];         // view 4
  uint16_t strip[6], fan[6]; // views 5 and 6
  uint8_t narrow[12];        // view 7
} data = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{9, 0, 0, 0, 9}, {9, 1, 0, 0, 9}, {9, 0, 1, 0, 9}, {9, 0, 0, 1, 9}},
    {{0, 0, 0, -9}, {32767, 0, 0, -9}, {0, 32767, 0, -9}, {0, 0, 32767, -9}},
    {{0, 0, 0, 9}, {1, 0, 0, 9}, {0, 1, 0, 9}, {0, 0, 1, 9}},
    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
    {0, 2, 1, 3, 0, 2},
    {0, 2, 1, 3, 2, 0},
    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
};

#define VIEW(offset, length, stride)                                                                                   \
  "{'buffer': 0, 'byteOffset': " #offset ", 'byteLength': " #length ", 'byteStride': " #stride "}"
#define POINTS(keys) "{'type': 'VEC3', 'count': 4, " keys "}"
#define INDICES(view, type, count)                                                                                     \
  "{'type': 'SCALAR', 'bufferView': " #view ", 'componentType': " #type ", 'count': " #count "}"
#define PLAIN POINTS("'bufferView': 0, 'componentType': 5126")
#define TRIANGLES INDICES(4, 5125, 12)
#define PRIMITIVE(keys) "{'attributes': {'POSITION': 0}, 'indices': 1" keys "}"
#define MESH_NODE "{'name': 's', " KHR_COLLIDER("'mesh': 0") "}"

static KeelScene *parse_glb(const char *accessors, const char *primitives, const char *nodes, KeelError *error) {
  static struct {
    uint32_t header[5];
    char text[4096];
    uint32_t chunk_header[2];
    struct Data data;
  } glb = {{0x46546c67, 2, sizeof glb, sizeof glb.text, 0x4e4f534a}, "", {sizeof data, 0x004e4942}, {.wide = {0}}};
  glb.data = data;
  int length = snprintf(
      glb.text, sizeof glb.text,
      GLTF("'buffers': [{'byteLength': %zu}], 'accessors': [%s], 'meshes': [{'primitives': [%s]}], 'nodes': [%s],"
           "'bufferViews': [" VIEW(0, 48, 0) "," VIEW(48, 80, 20) "," VIEW(128, 32, 8) "," VIEW(160, 16, 4) "," VIEW(
               176, 48, 0) "," VIEW(224, 12, 0) "," VIEW(236, 12, 0) "," VIEW(248, 12, 0) "," VIEW(248, 13, 0) "]"),
      sizeof data, accessors, primitives, nodes);
  memset(glb.text + length, ' ', sizeof glb.text - (size_t)length);
  for (int i = 0; i < length; i++)
    if (glb.text[i] == '\'') glb.text[i] = '"';
  return keel_scene_parse_with(&glb, sizeof glb, "test.glb", NULL, error);
}

static Stage open_glb(const char *accessors, const char *primitives, const char *nodes) {
  KeelError error;
  KeelScene *scene = parse_glb(accessors, primitives, nodes, &error);
  if (!scene) fail_msg("%s", error.message);
  return stage_of(scene);
}

// A mesh has a volume only if it is closed and every triangle faces outward.
TEST(every_encoding_gives_the_same_solid) {
  static const char *const cases[][2] = {
      {PLAIN "," TRIANGLES, PRIMITIVE()},
      {PLAIN "," INDICES(7, 5121, 12), PRIMITIVE()},
      {PLAIN "," INDICES(5, 5123, 6), PRIMITIVE(", 'mode': 5")},
      {PLAIN "," INDICES(6, 5123,
                         5) ", {'type': 'SCALAR', 'bufferView': 7, 'byteOffset': 9, 'componentType': 5121, 'count': 3}",
       PRIMITIVE(", 'mode': 6") ", {'attributes': {'POSITION': 0}, 'indices': 2}"},
      {POINTS("'bufferView': 1, 'byteOffset': 4, 'componentType': 5126") "," TRIANGLES, PRIMITIVE()},
      {POINTS("'bufferView': 2, 'componentType': 5122, 'normalized': true") "," TRIANGLES, PRIMITIVE()},
      {POINTS("'bufferView': 3, 'componentType': 5121") "," TRIANGLES, PRIMITIVE()},
      {POINTS("'componentType': 5126, 'sparse': {'count': 3, 'values': {'bufferView': 0, 'byteOffset': 12},"
              "'indices': {'bufferView': 7, 'byteOffset': 9, 'componentType': 5121}}") "," TRIANGLES,
       PRIMITIVE()},
      {PLAIN "," TRIANGLES, PRIMITIVE(", 'extensions': {'KHR_draco_mesh_compression': {}}")},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    describe_case("%s", cases[i][0]);
    Stage stage = open_glb(cases[i][0], cases[i][1], MESH_NODE);
    assert_near(asset_of(&stage, "s").volume, 1.0 / 6, 1e-6);
    assert_vector_near(widen(asset_of(&stage, "s").centroid), vector(0.25, 0.25, 0.25), 1e-6);
    close_stage(&stage);
  }
}

TEST(meshes_are_shared_mirrored_morphed_and_gathered_from_nodes) {
  Stage stage = open_glb(
      PLAIN "," TRIANGLES, PRIMITIVE(", 'targets': [{'POSITION': 0}]"),
      MESH_NODE ", {'mesh': 0}, {'name': 'scaled', 'scale': [2, 3, 4], " KHR_COLLIDER(
          "'node': 1") "},"
                       "{'name': 'mirrored', 'scale': [1, -1, 1], " KHR_COLLIDER(
                           "'mesh': 0") "},"
                                        "{'name': 'morphed', 'mesh': 0, 'weights': [0.5], 'translation': [7, 0, "
                                        "0], " KHR_COLLIDER(
                                            "'node': 4") "},"
                                                         "{'name': 'pair', 'mesh': 0, 'children': [6], " KHR_COLLIDER(
                                                             "'node': 5, 'convexHull': true") "},"
                                                                                              "{'mesh': 0, 'scale': "
                                                                                              "[-1, 1, 1]}");
  assert_ptr_equal(shape_of(&stage, "s").asset, shape_of(&stage, "scaled").asset);
  assert_close(mass_of(&stage, "scaled").mass, 4000, 1e-5);
  assert_close(mass_of(&stage, "mirrored").mass, 1000.0 / 6, 1e-5);
  assert_vector_near(widen(mass_of(&stage, "mirrored").center), vector(0.25, -0.25, 0.25), 1e-5);
  assert_vector_near(widen(asset_of(&stage, "morphed").upper), vector(1.5, 1.5, 1.5), 1e-6);
  assert_int_equal(shape_of(&stage, "pair").kind, KEEL_HULL);
  assert_near(asset_of(&stage, "pair").volume, 1.0 / 3, 1e-6);
  close_stage(&stage);
}

TEST(bad_meshes_are_refused_with_the_place) {
  static const char *const cases[][3] = {
      {PLAIN "," INDICES(4, 5125, 13), PRIMITIVE(),
       "accessors[1]: its 13 elements end at byte 52, but its view has 48"},
      {PLAIN "," INDICES(8, 5121, 12), PRIMITIVE(), "bufferViews[8]: ends at byte 261, but its buffer has 260"},
      {PLAIN "," INDICES(4, 5126, 12), PRIMITIVE(), "componentType 5126 is not one for indices"},
      {PLAIN "," INDICES(0, 5125, 12), PRIMITIVE(), "indices: index 3 is 1065353216, but there are only 4 points"},
      {PLAIN, PRIMITIVE(), "primitives[0].indices: there is no accessors[1]; the file has 1"},
      {TRIANGLES "," TRIANGLES, PRIMITIVE(), "accessors[0].type: expected \"VEC3\""},
      {"{'type': 'VEC3', 'componentType': 5126, 'count': 2e8}", PRIMITIVE(),
       "accessors[0]: the physics expands to far more"},
      {"{'type': 'VEC3', 'componentType': 5126, 'count': 1e15}", PRIMITIVE(), "accessors[0].count: must be from"},
      {POINTS("'componentType': 5126, 'sparse': {'count': 1, 'values': {'bufferView': 0},"
              "'indices': {'bufferView': 3, 'byteOffset': 3, 'componentType': 5121}}"),
       PRIMITIVE(), "sparse: replaces element 9 of only 4"},
      {PLAIN "," TRIANGLES, PRIMITIVE(", 'mode': 1"), "meshes[0]: is used as a collider, but has no triangles"},
      {POINTS("'componentType': 5126"), PRIMITIVE(", 'extensions': {'KHR_draco_mesh_compression': {}}"),
       "does not support Draco"},
  };
  for (size_t i = 0; i < COUNT(cases); i++) {
    KeelError error;
    assert_null(parse_glb(cases[i][0], cases[i][1], MESH_NODE, &error));
    assert_contains(error.message, cases[i][2]);
  }
}
