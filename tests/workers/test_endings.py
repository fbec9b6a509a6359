"""How the commands end on a full disk, a closed pipe and Ctrl-C."""

import os
import signal
import subprocess

from crew import KEEL, CrewTest, fleet, wait_for


class Endings(CrewTest):
    def test_a_worker_that_cannot_write_or_is_interrupted_leaves_in_good_order(self):
        self.open(fleet("ab"))
        keeper = self.start("keeper")
        self.divide([keeper])
        reader, writer = os.pipe()
        os.close(reader)
        worker = ["worker", self.scene, "--id", "doomed", "--threads", "1", "--trace", "-"]
        with open("/dev/full", "w") as full, os.fdopen(writer, "w") as pipe:
            for output, cause in (full, "No space left on device"), (pipe, "Broken pipe"):
                for arguments in worker, ["status"]:
                    command = [KEEL, *arguments, "--nats", self.cluster.url]
                    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=60)
                    self.assertEqual(done.returncode, 1, done.stderr)
                    self.assertIn(f"keel: standard output: cannot write: {cause}\n", done.stderr)

        wait_for("the keeper to have every body again", lambda: keeper.holds() == self.names)
        keeper.process.send_signal(signal.SIGINT)
        self.assertEqual(keeper.process.wait(30), 0)
        self.assertTrue(keeper.path.read_bytes().endswith(b"}\n"))
        self.assertEqual({report["phase"] for report in self.cluster.status()}, {"left"})
