"""The Hypothesis property. Usage: python deep_hypothesis.py SEED RUNS"""
import sys

from hypothesis import HealthCheck, Phase, given, seed, settings, strategies as st

from deep_game import NAMES
from deep_oracle import CELLS, EMPTY_ROWS, play

SEED, RUNS = map(int, sys.argv[1:])

ROWS = st.lists(st.integers(0, 255), min_size=8, max_size=8)
START = st.integers(0, 2**31 - 1) | st.just(EMPTY_ROWS) | ROWS
TURN = st.tuples(st.integers(0, len(NAMES) - 1), st.integers(0, CELLS - 1))
ROUND = st.tuples(TURN, TURN, TURN)


@seed(SEED)
@settings(max_examples=RUNS, phases=[Phase.generate], report_multiple_bugs=False, database=None,
          deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def games_agree(data: st.DataObject) -> None:
    # Drawing as it goes lets a game run to its end, where a list would cut most of them short.
    play(data.draw(START), (data.draw(ROUND) for _ in range(200)))


games_agree()
