"""keel view hands its file to the playground's server. The server itself is tested with the playground."""

from command import FALLING, CommandTest


class View(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.scene = self.save(FALLING)
        self.environment = {"PATH": str(self.folder), "KEEL_PLAYGROUND": str(self.folder)}

    def install(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)

    def complaint(self, *arguments: object, status: int) -> str:
        return self.keel(*arguments, status=status, env=self.environment).stderr

    def test_passes_on_the_file_and_the_options(self):
        self.install("view.mjs", "")
        self.install("node", '#!/bin/sh\nprintf "%s\\n" "$@"\n')
        self.scene.rename(self.folder / "--a $b.json")
        for options, passed in [
            ([], ["--port=0", "--open"]),
            (["--no-open", "--port", 8123, "--partial", "--any-path"], ["--port=8123", "--any-path", "--partial"]),
        ]:
            lines = self.keel("view", *options, "--", "--a $b.json", env=self.environment).stdout.splitlines()
            self.assertEqual(lines, ["--", str(self.folder / "view.mjs"), *passed, "--", "--a $b.json"])

    def test_says_what_is_missing(self):
        self.assertIn('build it with "make playground"', self.complaint("view", self.scene, status=1))
        self.install("view.mjs", "")
        self.assertIn("view needs Node.js", self.complaint("view", self.scene, status=1))

    def test_refuses_bad_arguments(self):
        for arguments, message in [
            (["view"], "view needs a scene file"),
            (["view", "missing.json"], "missing.json: cannot read: No such file"),
            (["view", self.folder], "not a regular file"),
            (["view", self.scene, "other.json"], "view takes one scene file"),
            (["view", self.scene, "--port", 65536], "--port needs a whole number from 0 to 65535"),
            (["view", self.scene, "--steps", 1], "view does not take --steps"),
            (["run", self.scene, "--steps", 1, "--no-open"], "run does not take --no-open"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.complaint(*arguments, status=2))
