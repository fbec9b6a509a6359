"""What is asked of the NATS server, and what is passed to it."""

import os
import random
import socket
import struct
import subprocess
import tempfile

from crew import CrewTest, fleet


class Servers(CrewTest):
    def test_messages_fit_a_small_limit_and_names_stay_out_of_subjects(self):
        scene = fleet("ab")
        odd = ["*", ">", "a.b c", "$JS.API.>", "名前\r\nPUB x 0"]
        scene["bodies"] += [
            {
                "name": f"{odd[i % 5]}{i}",
                "in": "ab"[i % 2],
                "position": [i % 10 * 0.7 - 3, 0.2, 2 + i // 10 * 0.5],
                "shapes": [{"box": [0.4] * 3}],
            }
            for i in range(60)
        ]
        self.open(scene, "max_payload: 8192")
        options = ("--every", 10, "--world", "* > .\t")
        crew = [self.start(name, *options) for name in ('> *."', "名前")]
        self.divide(crew)
        self.assertEqual(
            {(r["world"], r["name"]) for r in self.cluster.status()}, {("* > .\t", '> *."'), ("* > .\t", "名前")}
        )
        crew[0].kill()
        self.divide(crew[1:])
        self.history()
        self.assertNotIn("aximum", self.cluster.log("nats"))

    def test_other_scenes_and_other_worlds_do_not_mix(self):
        self.open(fleet("ab"))
        self.assertEqual(self.cluster.ask(), "no workers\n")
        pushed = self.save(fleet("ab", actions=[{"body": "a", "force": [1, 0, 0]}]), "pushed.json")
        crew = [self.start("one"), self.start("one", scene=pushed), self.start("two", "--world", "second")]
        for worker in crew:
            worker.reach(60)
            self.assertEqual(worker.holds(), self.names)
        self.assertEqual(len({report["bucket"] for report in self.cluster.status()}), 3)
        self.assertEqual([report["name"] for report in self.cluster.status("--world", "second")], ["two"])

        twin = self.refusal("worker", self.scene, "--nats", self.cluster.url, "--id", "one", status=2)
        self.assertIn('another worker of this world is named "one"', twin)

    def test_garbage_in_the_mail_and_the_bucket_changes_nothing(self):
        self.open(fleet("ab"))
        crew = [self.start(name) for name in ("one", "two")]
        self.divide(crew)
        bucket, dice = self.cluster.status()[0]["bucket"], random.Random(1)
        with socket.create_connection(("127.0.0.1", self.cluster.port)) as server:
            server.sendall(b'CONNECT {"verbose": false}\r\n')
            for _ in range(400):
                # Most are a sound envelope and heading, which claim lists of anything.
                counts = [dice.choice([0, 0, 1, 2, 2**61]) for _ in range(6)]
                letter = struct.pack("<6I7Q", 9, 0, 0, 1, dice.choice([1, 2]), 1, dice.getrandbits(64), *counts)
                payload = (letter + dice.randbytes(600))[: dice.choice([0, 7, 50, 680, 680, 680])]
                subject = dice.choice([f"keel.{bucket[5:]}.mail.{n}" for n in (1, 2)] + [f"$KV.{bucket}.record.9"])
                server.sendall(f"PUB {subject} {len(payload)}\r\n".encode() + payload + b"\r\n")
            self.divide(crew, after=crew[0].last()["step"] + 30)
        self.stop(*crew)
        self.assert_as_alone(1e-3)

    def test_passwords_and_certificates_are_passed_on_and_never_shown(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        certificate, key = f"{folder}/certificate.pem", f"{folder}/key.pem"
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-days", "1"]
            + ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate],
            capture_output=True,
            check=True,
        )
        tls = f'tls {{ cert_file: "{certificate}", key_file: "{key}", ca_file: "{certificate}", verify: true }}\n'
        self.open(fleet("a"), tls + "authorization { user: ann, password: sesame }")
        files = ["--nats-ca", certificate, "--nats-certificate", certificate, "--nats-key", key]
        place = f"localhost:{self.cluster.port}"
        self.cluster.url = f"tls://ann:sesame@{place}"
        worker = self.start("one", *files)
        self.divide([worker])
        self.assertEqual(len(self.cluster.status(*files)), 1)

        wrong = self.refusal("status", "--nats", f"tls://ann:barley@{place}", *files, status=1)
        self.assertRegex(wrong, f"{place}.*[Aa]uth")
        untrusted = self.refusal("status", "--nats", self.cluster.url, *files[2:], status=1)
        self.assertIn("SSL", untrusted)
        misnamed = self.refusal(
            "status", "--nats", self.cluster.url.replace("localhost", "127.0.0.1"), *files, status=1
        )
        self.assertIn("mismatch", misnamed)
        unreadable = self.refusal("status", "--nats", f"tls://ann:sesame@{place}x", status=2)
        self.assertNotRegex(wrong + untrusted + unreadable, "barley|sesame")

    def test_a_server_that_will_not_do_is_refused_with_the_cause(self):
        self.open(fleet("a"), jetstream=False)
        work = ["worker", self.scene, "--id", "one", "--nats"]
        self.assertIn("--jetstream", self.refusal(*work, self.cluster.url, status=1))
        self.assertIn("--jetstream", self.refusal("status", "--nats", self.cluster.url, status=1))
        self.assertRegex(self.refusal(*work, self.cluster.url.replace("nats:", "tls:"), status=1), "(?i)secure")
        for url in "", "nats://", f"http://127.0.0.1:{self.cluster.port}":
            self.assertIn("must be like", self.refusal(*work, url, status=2))
        self.assertIn("missing.pem", self.refusal(*work, self.cluster.url, "--nats-ca", "missing.pem", status=2))
        self.assertIn(
            "missing.creds", self.refusal(*work, self.cluster.url, "--nats-credentials", "missing.creds", status=2)
        )
        self.assertIn("--key-file", self.refusal(*work, self.cluster.url, "--listen", "127.0.0.1:0", status=2))
        self.assertIn("127 bytes", self.refusal(*work, self.cluster.url, "--id", "x" * 128, status=2))

        self.open(fleet("a"), "max_payload: 4096")
        self.assertIn("max_payload is 4096", self.refusal(*work, self.cluster.url, status=1))
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.assertIn(
                "cannot connect", self.refusal(*work, f"nats://127.0.0.1:{closed.getsockname()[1]}", status=1)
            )


class Library(CrewTest):
    def run_program(self, variable):
        self.open(fleet(""))
        command = [os.environ[variable], self.cluster.url]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_embedded_workers(self):
        self.run_program("KEEL_EMBEDDED")

    def test_workers_that_run_out_of_memory(self):
        self.run_program("KEEL_STARVED")

    def test_the_example(self):
        self.open(fleet(""))
        if "KEEL_SHARD" not in os.environ:
            self.skipTest("the examples are not built")
        shards = [self.cluster.start(name, os.environ["KEEL_SHARD"], self.cluster.url, name) for name in ("one", "two")]
        self.assertEqual([shard.wait(60) for shard in shards], [0, 0])
        self.assertRegex(self.cluster.log("one") + self.cluster.log("two"), "fired")
