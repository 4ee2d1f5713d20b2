//! Shows the library to ../../tests/probe_test.py, whose scripts say what it must do.
#[path = "../gridlaw.rs"]
mod gridlaw;

use gridlaw::{Adapter, Cell, Grid, Played, Preview, Rules, Shape};

#[derive(Clone, Default)]
struct Probe {
    cells: Grid,
    tray: Vec<Shape>,
    gone: bool,
    games: i32,
    score: Option<i64>,
}

fn load(cells: Grid, rules: Rules) -> Probe {
    assert!(!rules.boxes, "no boxes");
    if cells.is_empty() {
        gridlaw::refuse();
    }
    Probe { cells, ..Probe::default() }
}

fn board(game: &Probe) -> Grid {
    assert!(!game.gone, "the board is gone");
    game.cells.clone()
}

fn can(game: &mut Probe, shape: &[Cell], row: i32, col: i32) -> bool {
    match row {
        2 => {
            game.cells[0][0] = true;
            panic!("50% + é\n=")
        }
        3 => gridlaw::skip(),
        4 => print!("chatter"),
        5 => game.gone = true,
        6 => return gridlaw::flat_index(shape[0].0, shape[0].1, 9) == col as usize,
        7 => game.cells = gridlaw::padded_matrix(shape, col as usize),
        _ => {}
    }
    row != 1
}

fn loader() -> Adapter<'static, Probe> {
    Adapter::new(" the\tprobe\n", "2x3, 9x9-boxes", load, board)
        .pieces(|Rules { rows, cols, boxes }| {
            let echo = (rows as i32, if boxes { -(cols as i32) } else { cols as i32 });
            vec![gridlaw::offsets(&gridlaw::grid(2, 3, |row, col| u8::from(col > row))), vec![echo]]
        })
        .can(can)
        .play(|game, shape, row, col| {
            game.cells = gridlaw::matrix(shape);
            Played::from(true).lines(row as usize).points(col.into())
        })
        .place(|_, shape, row, col| {
            let (row, col) = gridlaw::centre(shape, row, col);
            Played::default().lines(row as usize).points(col.into())
        })
        .clear(|_| ())
        .moves(|_, shape| gridlaw::xy(shape))
        .hover(|game, _, row, _| match row {
            0 => Preview { accepted: true, shows: Some(gridlaw::transpose(&game.cells)) },
            _ => false.into(),
        })
        .drop(|_| false)
        .tray(|game, shapes| game.tray = shapes)
        .remaining(|game| game.tray.clone())
        .over(|_| false)
        .solve(|_| true)
        .undo(|game| !game.tray.remove(0).is_empty())
        .perft(|_, shapes| (shapes.len() as u64) << 40)
        .does_not_validate()
        .over_after_play()
        .scoring("1010")
        .accepts_ragged_boards()
}

fn new_game(last: Option<Probe>, seed: u32, rules: Rules) -> Probe {
    let fresh = load(gridlaw::grid(rules.rows, rules.cols, |_, _| false), rules);
    let games = last.map_or(0, |game| game.games) + 1;
    let tray = vec![vec![(0, 0)], vec![], vec![(seed as i32, games)]];
    Probe { tray, games, score: Some(0), ..fresh }
}

fn first(game: &mut Probe) -> Option<&mut Shape> {
    game.tray.iter_mut().find(|slot| !slot.is_empty())
}

fn play_dealt(game: &mut Probe, _: &[Cell], row: i32, col: i32) -> bool {
    match row {
        0 => {
            game.cells[0][col as usize] = true;
            first(game).unwrap().clear();
            game.score = game.score.map(|score| score + 10);
        }
        3 => game.score = Some(col.into()),
        4 => {
            game.score = Some(-1);
            panic!("dropped")
        }
        5 => game.score = None,
        _ => {}
    }
    row != 1
}

fn dealer() -> Adapter<'static, Probe> {
    Adapter::without_load("dealer", "2x3", board)
        .new_game(new_game)
        .play(play_dealt)
        .remaining(|game| game.tray.clone())
        .score(|game| game.score.expect("the score is gone"))
        .ice(|_, _, col| col == 2)
        .reopen(|game| Probe { score: game.score.map(|score| score + 1), ..game.clone() })
        .hint(|game| first(game).map(|shape| (shape.clone(), 1, 2)))
        .action("bomb", |game, _| game.cells = gridlaw::grid(2, 3, |_, _| false))
        .action("lucky dip", |game, seed| game.score = Some(seed.into()))
        .invariant("never negative", |game| {
            assert!(game.score >= Some(-1), "far below");
            game.score >= Some(0)
        })
        .tray_size(2)
        .refill("each-move")
        .deals("one-fits")
        .rotation()
        .misses(1)
        .scoring("cells + 10*lines")
}

fn main() {
    match std::env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "needs-tray" => loader().needs_tray(),
        "dealt" => dealer(),
        "dealt unseeded" => dealer().unseeded(),
        _ => loader(),
    }
    .serve()
}
