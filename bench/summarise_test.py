import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import chart

SCRIPT = Path(__file__).with_name("summarise.py")


def results(*runs):
    keys = ("name", "run_type", "items_per_second")
    return json.dumps(
        {"context": {"kernel": "avx2"}, "benchmarks": [dict(zip(keys, run)) for run in runs]})


class Summarise(unittest.TestCase):
    def summarise(self, text, *flags):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "results.json").write_text(text)
        return subprocess.run([sys.executable, SCRIPT, "results.json", *flags], cwd=self.folder,
                              capture_output=True, text=True)

    def test_takes_the_best_repetition_and_no_aggregate(self):
        done = self.summarise(results(("play/8x8/baseline", "iteration", 5e7),
                                      ("play/8x8/batch", "iteration", 2e9),
                                      ("play/8x8/batch", "iteration", 1e9),
                                      ("play/8x8/batch_mean", "aggregate", 1.5e9)))
        self.assertEqual(done.stdout.splitlines()[2:], ["| play/8x8 | 20.0 | 0.50 (40.0x) |"])

    def test_charts_a_ratio_for_each_operation_and_size(self):
        runs = [(f"{operation}/{rules}/{engine}", "iteration", rate)
                for operation in chart.OPERATIONS for rules in chart.RULES
                for engine, rate in (("baseline", 1e6), ("batch", 42e6))]
        self.summarise(results(*runs), "--chart", "chart.svg")
        labels = [each.text for each in ElementTree.parse(self.folder / "chart.svg").iter()]
        self.assertEqual(labels.count("42"), 12)
        self.assertIn("batch-avx2", labels)

    def test_says_what_is_wrong_with_its_input(self):
        partial = results(("validate/8x8/batch", "iteration", 1e9))
        for text, cause in ((partial[:-5], "not the JSON of a finished run"),
                            (partial, "has no 'validate/8x8/baseline'")):
            done = self.summarise(text, "--chart", "chart.svg")
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
