"""The layering check finds each kind of fault in a small made-up project, and nothing else."""
import subprocess
import tempfile
import unittest
from pathlib import Path

from check_layers import COMPILER, include_faults, libm_faults


class LayeringTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        for header in ("include/keel/types.h", "src/base/pool.h", "src/solver/rows.h", "src/world/step.h", "cli/run.h"):
            self.write(header, "")
        for header in ("include/keel/tire.h", "include/keel/body.h", "src/tire/dent.h", "src/base/error.h"):
            self.write(header, "")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def count_faults(self, name, header):
        path = self.write(name, f"// A file.\n#include {header}\n")
        faults = list(include_faults(self.root))
        path.unlink()
        for fault in faults:
            self.assertTrue(fault.startswith(name), fault)
        return len(faults)

    def test_allowed_includes(self):
        for name, header in (
            ("src/solver/a.c", '"solver/rows.h"'),
            ("src/solver/a.c", '"base/pool.h"'),
            ("src/base/a.c", "<keel/types.h>"),
            ("src/base/a.c", "<sys/stat.h>"),
            ("src/lanes/a.h", "<immintrin.h>"),
            ("src/tire/a.c", '"base/pool.h"'),
            ("src/tire/a.c", '"tire/dent.h"'),
            ("src/tire/a.c", "<keel/tire.h>"),
            ("src/world/a.c", "<keel/tire.h>"),
            ("cli/a.c", '"run.h"'),
            ("net/a.h", '"../src/base/error.h"'),
        ):
            with self.subTest(name=name, header=header):
                self.assertEqual(self.count_faults(name, header), 0)

    def test_forbidden_includes(self):
        for name, header in (
            ("src/solver/a.c", '"world/step.h"'),
            ("src/solver/a.c", "<world/step.h>"),
            ("src/solver/a.c", '"base/../world/step.h"'),
            ("src/solver/a.c", '"../../cli/run.h"'),
            ("src/solver/a.c", "<keel/scene.h>"),
            ("src/solver/a.c", "<immintrin.h>"),
            ("src/tire/a.c", '"solver/rows.h"'),
            ("src/tire/a.c", "<keel/body.h>"),
            ("src/world/a.c", '"tire/dent.h"'),
            ("src/unlisted/a.c", "<stdint.h>"),
            ("cli/a.c", "<arm_neon.h>"),
            ("cli/a.c", '"base/pool.h"'),
            ("cli/a.c", '"base/error.h"'),
            ("net/a.h", '"../src/base/pool.h"'),
            ("scene/json/a.c", '"../../src/base/pool.h"'),
            ("examples/a.c", "<world/step.h>"),
        ):
            with self.subTest(name=name, header=header):
                self.assertEqual(self.count_faults(name, header), 1)

    def test_tyres_may_not_call_the_world(self):
        self.write("src/tire/a.c", "void f(void) { keel_tires_def(0); }\nvoid g(void) { keel_world_step(0); }\n")
        (fault,) = include_faults(self.root)
        self.assertTrue(fault.startswith("src/tire/a.c:2: may not call keel_world_step"), fault)

    def test_only_the_square_root_may_come_from_libm(self):
        source = self.write("a.c", "#include <math.h>\ndouble f(double x) { return sqrt(x) + sin(x); }\n")
        library = self.root / "a.o"
        subprocess.run([COMPILER, "-c", source, "-o", library], check=True)
        self.assertEqual(list(libm_faults(library)), [f"{library}: calls sin from libm"])


if __name__ == "__main__":
    unittest.main()
