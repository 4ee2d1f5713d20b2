"""Case files and known-findings files, as editors save them and as people mistype them."""
import copy
import json

from support import CommandTest

CASE = {
    "format": 1,
    "note": "Kreuz – ✓",
    "rules": "3x3",
    "board": [".##", "#..", "#.."],
    "steps": [
        {"do": "can", "shape": [[0, 0]], "at": [0, 1], "expect": {"answer": "no"}},
        {"do": "play", "shape": [[0, 0]], "at": [0, 0],
         "expect": {"answer": "yes", "lines": 2, "board": ["...", "...", "..."]}},
    ],
}
KNOWN = {"format": 1, "known": [{"law": "clears-complete-lines", "case": CASE}]}
FAULTY = "mutant:rows-before-columns"
CHECK = ["check", FAULTY, "--rules", "3x3", "--law", "clears-complete-lines", "--cases", "50"]


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(item) for item in value] if isinstance(value, list) else value


def spellings(document):
    text = json.dumps(document, indent=2, ensure_ascii=False)
    return {
        "BOM": text.encode("utf-8-sig"),
        "CRLF": text.replace("\n", "\r\n").encode(),
        "UTF-16": text.encode("utf-16"),
        "UTF-16 without a BOM": text.encode("utf-16-be"),
        "UTF-32": text.encode("utf-32"),
        "keys backwards": json.dumps(backwards(document)).encode(),
        "one line of escapes": json.dumps(document, separators=(",", ":")).encode(),
        "numbers as floats": json.dumps(json.loads(text, parse_int=float)).encode(),
    }


def changed(document, *path, to=None, key=None):
    """A copy with the value at the end of the path replaced, or else its key renamed."""
    parent = document = copy.deepcopy(document)
    for step in path[:-1]:
        parent = parent[step]
    if key:
        parent[key] = parent.pop(path[-1])
    else:
        parent[path[-1]] = to
    return document


class Cases(CommandTest):
    def refuses(self, contents, *phrases):
        with self.subTest(phrases):
            self.write("case.json", contents)
            self.assert_refused(["replay", "case.json"], "case.json: ", *phrases)

    def test_every_spelling_is_the_same_case(self):
        def replayed(contents):
            self.write("case.json", contents)
            return self.report("replay", "case.json", "--engine", FAULTY, code=1)

        plain = replayed(CASE)
        self.assertEqual(plain["findings"][0]["case"]["note"], CASE["note"])
        for name, contents in spellings(CASE).items():
            with self.subTest(name):
                self.assertEqual(replayed(contents), plain)

    def test_a_stray_byte_is_named_with_its_line(self):
        text = json.dumps({**CASE, "note": "café ?"}, indent=2, ensure_ascii=False)
        self.refuses(text.encode().replace(b"?", b"\xff"), "line 3", "save the file as UTF-8")

    def test_a_misspelt_key_is_named_with_its_place(self):
        self.refuses(changed(CASE, "steps", key="step"), "'step'", "did you mean 'steps'")
        self.refuses(changed(CASE, "format", key="fromat"), "'fromat'")
        self.refuses(changed(CASE, "steps", 1, "expect", key="expects"), "step 2: ", "'expects'")
        self.refuses(changed(CASE, "steps", 1, "expect", "lines", key="line"),
                     "step 2: expect: ", "'line'")
        self.refuses(changed(CASE, "steps", 0, "expect", "nodes", to=1), "step 1: ", "'nodes'")

    def test_a_newer_format_is_named_before_its_keys(self):
        self.refuses({**CASE, "format": 2, "gravity": True}, "format 2 is newer")

    def test_a_bad_value_is_named_with_its_place(self):
        self.refuses(changed(CASE, "steps", 0, "do", to="plya"), "step 1: do: ", "'play'")
        self.refuses(changed(CASE, "steps", 0, "do", to="MOVE"), "'MOVE'", "can, play, place")
        self.refuses(changed(CASE, "steps", 1, "at", to=[2**32, 0]), "step 2: at: ", "32-bit")
        self.refuses(changed(CASE, "steps", 1, "at", to=[True, 0]), "step 2: at: ", "true")
        self.refuses(changed(CASE, "steps", 1, "expect", "lines", to=1.5), "lines: ", "1.5")
        self.refuses(changed(CASE, "steps", 1, "note", to=7), "step 2: note: ", "string")
        self.refuses(changed(CASE, "board", 1, to="#."), "board: ", "row 1")
        self.refuses(changed(CASE, "board", 2, to="#x."), "board: ", "row 2, column 1", "'x'")
        self.refuses(changed(CASE, "board", 2, to="#█."), "row 2, column 1", "'█'")
        self.refuses(changed(CASE, "rules", to="8x8"), "board: ", "3x3", "8x8")

    def test_what_is_not_json_is_named_with_its_line(self):
        text = json.dumps(CASE, indent=2)
        self.refuses(text.replace('"3x3",', '"3x3"'), "not valid JSON", "line 5")
        self.refuses(text[:-2] + ",\n}", "remove the comma")
        self.refuses("// Found on Monday\n" + text, "line 1", "no comments")
        self.refuses(f"```json\n{text}\n```", "Markdown")
        self.refuses(text + text, "not valid JSON")
        self.refuses(text.replace('"note"', '"rules"'), "'rules' appears twice")
        self.refuses(b"", "empty")

    def test_the_limits(self):
        cells = [[row, col] for row in range(32) for col in range(32)]
        largest = {"format": 1, "rules": "32x32", "board": ["." * 32] * 32,
                   "steps": [{"do": "can", "shape": cells, "at": [0, 0]}]}
        longest = {**CASE, "steps": [{"do": "clear"}] * 100_000}
        for document, steps in [(largest, 1), (longest, 100_000)]:
            report = self.report("replay", self.write("case.json", document))
            self.assertEqual(report["steps"], steps)

        self.refuses(changed(largest, "steps", 0, "shape", to=cells + [[32, 0]]), "1,024")
        self.refuses(changed(largest, "board", to=["." * 64] * 64), "32x32")
        self.refuses(changed(largest, "rules", to="33x32"), "32")
        self.refuses({**CASE, "steps": [{"do": "clear"}] * 100_001}, "100,000")
        self.refuses(b"[" * 1_000_000, "nested", "32")
        self.refuses(b" " * (16 * 2**20 + 1), "16 MiB")

    def test_an_endless_file_is_refused_at_the_limit(self):
        self.assert_refused(["replay", "/dev/zero"], "16 MiB")


class KnownFindings(CommandTest):
    def test_every_spelling_accepts_the_finding(self):
        self.gridlaw(*CHECK, code=1)
        for name, contents in spellings(KNOWN).items():
            with self.subTest(name):
                report = self.report(*CHECK, "--known", self.write("known.json", contents))
                self.assertEqual([finding["known"] for finding in report["findings"]], [True])

    def test_mistakes_are_named_with_their_place(self):
        entry = ("known", 0)
        for contents, *phrases in [
                ({**KNOWN, "format": 2}, "format 2 is newer"),
                (changed(KNOWN, "known", key="knwon"), "'knwon'"),
                (changed(KNOWN, *entry, "law", key="laws"), "entry 1: ", "'laws'"),
                (changed(KNOWN, *entry, "law", to="no-overlaps"), "entry 1: ", "'no-overlap'"),
                (changed(KNOWN, *entry, "case", "steps", 0, "at", to=[0]),
                 "entry 1: case: step 1: at: "),
                (CASE, "a case"),
                (b"[" * 1_000_000, "nested"),
        ]:
            with self.subTest(phrases):
                self.write("known.json", contents)
                self.assert_refused([*CHECK, "--known", "known.json"], "known.json: ", *phrases)
