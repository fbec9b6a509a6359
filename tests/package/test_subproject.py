"""Keel as a part of another project. One unoptimised build serves every route."""

import json
import re
import shutil
from pathlib import Path

from stranger import EVERY_LIBRARY, EVERY_TARGET, ROOT, Stranger, block

NO_PACKAGES = ["-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON"]


class Subproject(Stranger):
    def repository(self) -> str:
        """The URL of a repository that holds the checkout as it stands, committed or not."""
        folder = self.folder / "keel.git"
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", "build", "dist", "node_modules"))
        git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", "--all")
        self.call(*git, "commit", "--no-gpg-sign", "--message=Keel")
        return folder.as_uri()

    def assert_leaves_no_mark(self, build) -> None:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            if "keel-src" in entry["file"]:
                self.assertIn("/keel-src/src/", entry["file"])
            else:
                flags = [word for word in entry["command"].split() if word.startswith("-") and word != "-O0"]
                self.assertEqual(flags, [f"-I{build}/_deps/keel-src/include", "-o", "-c"])
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
        self.assertEqual(list(build.rglob("CTestTestfile.cmake")), [])
        self.call("cmake", "--install", build, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_fetch_content_from_c_and_then_add_subdirectory_from_cpp(self):
        game = self.project("game", block("README.md", "cmake").replace("/path/to/keel", self.repository()))
        build = self.build(
            game, game / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_C_FLAGS=-O0", *NO_PACKAGES
        )
        self.assert_slides(build / "game")
        self.assert_leaves_no_mark(build)

        # The same folders as FetchContent chose, so that nothing of Keel is compiled again.
        cmake = block("docs/install.md", "cmake", "add_subdirectory")
        cmake = cmake.replace("(keel)", "(build/_deps/keel-src _deps/keel-build)")
        self.project("game", cmake)
        self.build(game, build)
        self.assert_falls(build / "game")
        self.assert_leaves_no_mark(build)

        # The same objects of the core make a shared library, with the optional ones beside it.
        options = "".join(
            f"set({name} ON)\n" for name in ("BUILD_SHARED_LIBS", "KEEL_SCENE", "KEEL_NET", "KEEL_WORKER")
        )
        cmake = cmake.replace("add_subdirectory", options + "add_subdirectory").replace("keel::keel", EVERY_TARGET)
        self.project("game", cmake)
        shutil.copy(EVERY_LIBRARY, game / "main.cpp")
        self.build(game, build, "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF")
        self.assert_uses_every_library(build / "game")
        self.assertIn("libkeel.so", self.call("ldd", build / "game"))
        self.assert_caches_no_common_name(build)

    def test_it_is_optimised_unless_the_project_has_chosen_otherwise(self):
        cmake = block("docs/install.md", "cmake", "add_subdirectory").replace("(keel)", f"({ROOT} keel)")
        for name, options, flags, expected in (
            ("unset", "", [], (["-O3"], [])),
            ("debug", "", ["-DCMAKE_BUILD_TYPE=Debug"], ([], [])),
            ("flags", "", ["-DCMAKE_C_FLAGS=-g -O1"], (["-O1"], [])),
            ("options", "add_compile_options(-Og)\n", [], (["-Og"], ["-Og"])),
        ):
            game = self.project(name, cmake.replace("add_subdirectory", options + "add_subdirectory"))
            self.call("cmake", "-S", game, "-B", game / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *flags)
            entries = json.loads((game / "build/compile_commands.json").read_text())
            levels = {Path(each["file"]).name: re.findall(r" (-O\w*)", each["command"])[-1:] for each in entries}
            self.assertEqual((levels["step.c"], levels["main.cpp"]), expected, name)

    def test_a_missing_dependency_is_named_with_its_option(self):
        cmake = block("docs/install.md", "cmake", "add_subdirectory").replace("(keel)", f"({ROOT} keel)")
        game = self.project("lacking", cmake)
        with self.assertRaisesRegex(AssertionError, r"needs jansson(?s:.*)KEEL_SCENE=OFF"):
            self.build(game, game / "build", "-DKEEL_SCENE=ON", *NO_PACKAGES)
