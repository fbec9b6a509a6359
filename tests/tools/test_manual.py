"""What the manual names is there: its pages, files, headings, functions, types and constants."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def text_of(*patterns: str) -> str:
    return "".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def prose(text: str) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", text)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page, text in PAGES.items():
            for path, anchor in re.findall(r"\]\(([^:)#]*)(?:#([^)]*))?\)", prose(text)):
                with self.subTest(page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page(self):
        listed = re.findall(r"(?m)^\| \[.*?\]\(docs/([\w-]+\.md)\)", PAGES[ROOT / "README.md"])
        self.assertEqual(sorted(listed), sorted(path.name for path in ROOT.glob("docs/*.md")))

    def test_names_are_those_of_the_code(self):
        headers = ("include/keel/*.h", "*/include/keel/*.h", "net/*/include/keel/*.h")
        others = ("CMakeLists.txt", "cmake/*.cmake", "cli/**/*.c", "tests/support/*.c", "bindings/*/Keel/*.cs")
        known = set(re.findall(r"\w+", text_of(*headers, *others)))
        for page, text in PAGES.items():
            names = re.findall(r"`((?:keel_|KEEL_|Keel[A-Z])\w*[a-zA-Z0-9])(?:\.[a-z_]{4,})?`", prose(text))
            with self.subTest(page.name):
                self.assertEqual(set(names) - known, set())

    def test_porting_names_functions_of_the_headers(self):
        rows = re.findall(r"(?m)^\|.*\|([^|]*)\|$", PAGES[ROOT / "docs/porting.md"])
        names = {
            f"keel_{name}" for row in rows for name in re.findall(r"`((?:body|world|frame|rotation|tire)s?_\w+)`", row)
        }
        self.assertGreater(len(names), 50)
        self.assertEqual(names - set(re.findall(r"\w+", text_of("include/keel/*.h"))), set())


if __name__ == "__main__":
    unittest.main()
