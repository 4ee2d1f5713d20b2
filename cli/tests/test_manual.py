"""The manual: its examples, its generated tables and its links."""

import re
import subprocess
import sys

from support import GRIDLAW, ROOT, CommandTest, environment

sys.path.insert(0, str(ROOT / "adapters/tests"))
import docs_test  # noqa: E402

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(CommandTest):
    def test_the_readme_shows_what_is_printed(self):
        (self.folder / "adapters").symlink_to(ROOT / "adapters")
        (self.folder / "scripts").mkdir()
        (self.folder / "scripts/gridlaw").symlink_to(GRIDLAW)
        blocks = docs_test.BLOCK.findall(PAGES[0].read_text())
        commands = sum(docs_test.run(text, int(status or 0), self.folder, environment())
                       for _, status, language, text in blocks if language == "console")
        self.assertGreater(commands, 0)

    def test_the_readme_shows_a_real_property(self):
        shown = re.search(r"```cpp\n(.*?)```", PAGES[0].read_text(), re.S)[1]
        self.assertIn(shown, (ROOT / "properties/placing_test.cpp").read_text())

    def test_the_pages_can_be_followed(self):
        for page in ["checking.md", "reference.md"]:
            docs_test.main(GRIDLAW, ROOT / "docs" / page)

    def test_the_generated_tables_are_current(self):
        result = subprocess.run([ROOT / "scripts/doc-tables", "--check", GRIDLAW],
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text()
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", readme)
