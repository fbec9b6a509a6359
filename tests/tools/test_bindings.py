"""The generator reads what the headers say, and refuses what it cannot."""

import tempfile
import unittest
from pathlib import Path

from bindings import roles
from bindings.headers import read_api
from bindings.layout import layout_of
from bindings.model import Api, ApiError, Type
from bindings.roles import Role

HEADER = """
typedef struct KeelWorld KeelWorld;
#define KEEL_MAX_SAILS 3 // on one mast

typedef enum KeelRig {
  KEEL_RIG_SQUARE, // across the hull
  KEEL_RIG_FORE_AND_AFT = 0x10,
} KeelRig;

typedef struct KeelMast {
  uint64_t value;
} KeelMast;

// A comment may hold {, } and ;.
typedef struct KeelMastDef {
  bool stepped;
  double height, rake; // m; 1
  const char *name;
  float sails[KEEL_MAX_SAILS];
  uint32_t sail_count;
} KeelMastDef;

// Both wake it.
KEEL_API KeelStatus keel_mast_set_rigs(KeelWorld *world, KeelMast mast, const KeelRig *rigs, size_t count);
KEEL_API KeelStatus keel_mast_get_rigs(const KeelWorld *world, KeelMast mast, KeelRig *rigs, size_t capacity,
                                       size_t *count);
"""


def read(text: str) -> Api:
    with tempfile.TemporaryDirectory() as root:
        Path(root, "include/keel").mkdir(parents=True)
        Path(root, "include/keel/mast.h").write_text(text)
        return read_api(Path(root))


class Generator(unittest.TestCase):
    def test_reads_values_and_docs(self):
        api = read(HEADER)
        members = {words: (each.value, each.doc) for words, each in roles.members_of(api.enums["KeelRig"]).items()}
        self.assertEqual(members, {("square",): (0, "across the hull"), ("fore", "and", "aft"): (16, "")})
        self.assertEqual([each.doc for each in api.structs["KeelMastDef"].fields], ["", "m; 1", "m; 1", "", "", ""])
        self.assertEqual([each.doc for each in api.functions.values()], ["Both wake it."] * 2)

    def test_lays_out_for_either_size_of_pointer(self):
        for pointer_size, sails in ((4, 28), (8, 32)):
            layout = layout_of(read(HEADER), Type("KeelMastDef"), pointer_size)
            self.assertEqual((layout.offsets["height"], layout.offsets["sails"], layout.size), (8, sails, 48))

    def test_finds_methods_and_arrays(self):
        api = read(HEADER)
        setter, getter = (roles.method_of(api, each) for each in api.functions.values())
        self.assertEqual((setter.home, setter.words), ("KeelMast", ("set", "rigs")))
        self.assertEqual(setter.roles, (Role.ARRAY, Role.LENGTH))
        self.assertEqual(getter.roles, (Role.LIST, Role.CAPACITY, Role.TOTAL))

    def test_refuses_what_it_cannot_read(self):
        for text in ("typedef union KeelEither { int a; } KeelEither;", "#define KEEL_TWICE (2 * 3)"):
            with self.assertRaisesRegex(ApiError, "mast.h: cannot read"):
                read(text)


if __name__ == "__main__":
    unittest.main()
