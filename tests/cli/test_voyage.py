"""The examples of the transport show what they claim to."""

import re
import subprocess
import sys
from pathlib import Path

from command import KEEL, ROOT, CommandTest, example


class Examples(CommandTest):
    def test_three_clients_end_within_2_mm_over_a_bad_link(self):
        script = [sys.executable, "-B", ROOT / "examples/voyage.py", Path(KEEL).parent]
        output = subprocess.check_output(script, text=True, timeout=300)
        rows = re.findall(r"^\w+ +(\d+) +(\S+) +(\S+)$", output, re.M)
        self.assertEqual(len(rows), 3, output)
        for _, _, last in rows:
            self.assertLessEqual(float(last), 2, output)

    def test_shared_world(self):
        # Half a second at 6 m/s².
        output = subprocess.check_output([example("shared_world")], text=True, timeout=300)
        self.assertEqual(output, 'The guest says "a sledge, please".\nIt last saw its sledge at 3.00 m/s.\n')
