"""The playground's larger scenes are what their script writes. What they do is tested in the playground."""

import subprocess
import sys

from command import ROOT, CommandTest

SCENES = ROOT / "examples/scenes"


class Showcases(CommandTest):
    def test_are_up_to_date(self):
        subprocess.run([sys.executable, "-B", SCENES / "make_showcases.py", self.folder], check=True)
        written = list(self.folder.iterdir())
        self.assertTrue(written)
        for path in written:
            self.assertTrue(path.read_bytes() == (SCENES / path.name).read_bytes(), f"{path.name} is stale")
