"""stub() lets a game import and use graphics modules that are not installed."""
import importlib
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from gridlaw import stub  # noqa: E402


class StubTest(unittest.TestCase):
    def setUp(self):
        stub("canvas", "canvas.keys", WIDTH=400)

    def test_each_form_of_import_works(self):
        names = {}
        exec("import canvas.keys\nfrom canvas.keys import *\nfrom canvas import draw", names)
        self.assertEqual((names["WIDTH"], names["canvas"].WIDTH), (400, 400))
        self.assertTrue(callable(names["draw"]))

    def test_a_module_that_was_not_listed_is_named(self):
        with self.assertRaisesRegex(ModuleNotFoundError, "canvas.sound"):
            importlib.import_module("canvas.sound")

    def test_layout_code_runs_and_leaves_nothing_behind(self):
        import canvas
        before = dict(vars(canvas))
        screen = canvas.display.open((400, 400), canvas.A | canvas.B, title="game")
        screen.blit(10 + 2 * (screen.width() / 2 - 5) // 3)
        self.assertEqual(vars(canvas), before)

    def test_a_subclass_keeps_its_own_methods_and_its_own_errors(self):
        import canvas

        class Tile(canvas.sprite.Sprite):
            def __init__(self):
                super().__init__("group")
                self.filled = True

        self.assertIs(Tile().filled, True)
        self.assertRaises(AttributeError, lambda: Tile().misspelt)

    def test_a_subclass_may_call_on_its_stubbed_base(self):
        import canvas

        class Tile(canvas.Sprite, layer=2):
            def reset(self, seed):
                super().reset(seed=seed)
                return "tile"

        class Bomb(Tile):
            def reset(self, seed):
                super(Bomb, self).kill()
                return super().reset(seed)

        self.assertEqual(Bomb().reset(1), "tile")

    def test_subscripts_work_in_types_bases_and_values(self):
        import canvas

        class Game(canvas.Env[int, str]):
            screen: canvas.Surface[int] | None = canvas.size()[0]

        Game.screen[0] = -canvas.keys()[canvas.LEFT]
        self.assertEqual(list(canvas.event.get()), [])


if __name__ == "__main__":
    unittest.main()
