"""Browser games, played in the real browser."""

import http.server
import shutil
import subprocess
import threading

from support import ROOT, CommandTest

PAGE = ROOT / "adapters/page"
BRIEFLY = ("--cases", 3)


class Pages(CommandTest):
    def assert_sound(self, page):
        report = self.report("check", page, *BRIEFLY)
        passed = {law["law"] for law in report["laws"] if law["status"] == "passed"}
        self.assertEqual(report["findings"], [])
        self.assertLessEqual({"clears-complete-lines", "no-overlap", "game-over", "refill"}, passed)
        return report

    def test_a_sound_game_of_elements(self):
        self.assert_sound(PAGE / "examples/dom.html")

    def test_a_sound_canvas_game_is_seen_to_have_boxes(self):
        self.assertEqual(self.assert_sound(PAGE / "examples/canvas.html")["rules"], "9x9-boxes")

    def test_a_sound_minified_react_game(self):
        subprocess.run(["esbuild", PAGE / "tests/react.mjs", "--bundle", "--minify",
                        "--log-level=error", f"--outfile={self.folder}/app.js"], check=True)
        shutil.copy(PAGE / "examples/style.css", self.folder)
        self.write("index.html", '<link rel=stylesheet href=style.css><body><script src=app.js>'
                   '</script>')
        self.assert_sound(".")

    def test_a_fault_is_confirmed_with_pictures_and_replays(self):
        page = f"{PAGE}/examples/canvas.html?faults=line-by-line"
        [finding] = self.report("check", page, *BRIEFLY, "--html", "r.html", code=1)["findings"]
        self.assertEqual(finding["law"], "clears-complete-lines")
        self.assertIn('class="screenshot"', (self.folder / "r.html").read_text())
        self.gridlaw("replay", finding["file"], "--engine", page, code=1)

    def test_a_page_with_no_game_is_not_checked_and_reaches_nothing_else(self):
        asked = []

        class Listener(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

        with http.server.HTTPServer(("127.0.0.1", 0), Listener) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{server.server_port}/library.js"
            self.write("index.html", f"<script src={address}></script><script>alert(1)</script>")
            error = self.report("check", "index.html", code=3)["error"]
            server.shutdown()
        self.assertEqual(asked, [])
        for phrase in ("no board was found", address, "gridlaw-page.json"):
            self.assertIn(phrase, error)
        self.assertTrue((self.folder / "gridlaw-findings/page/seen.jpg").is_file())

    def test_a_page_that_hangs_ends_in_time(self):
        self.write("index.html", "<script>for (;;);</script>")
        self.gridlaw("check", "index.html", "--timeout", "4s", code=3)
