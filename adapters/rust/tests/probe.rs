//! Shows the library's workings to ../../tests/probe.txt, which says what each verb must do.
#[path = "../gridlaw.rs"]
mod gridlaw;

use gridlaw::{Adapter, Cell, Grid, Played, Preview, Rules, Shape};

struct Probe {
    cells: Grid,
    tray: Vec<Shape>,
    gone: bool,
}

fn load(cells: Grid, rules: Rules) -> Probe {
    assert!(!rules.boxes, "no boxes");
    if cells.is_empty() {
        gridlaw::refuse();
    }
    Probe { cells, tray: Vec::new(), gone: false }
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

fn main() {
    let needs_tray = std::env::args().count() > 1;
    let probe = Adapter::new(" the\tprobe\n", "2x3, 9x9-boxes", load, board)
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
        .tray(move |game, shapes| {
            if needs_tray {
                eprint!("{}", if shapes[0].is_empty() { gridlaw::skip() } else { shapes[0].len() });
            }
            game.tray = shapes;
        })
        .remaining(|game| game.tray.clone())
        .over(|_| false)
        .solve(|_| true)
        .undo(|game| !game.tray.remove(0).is_empty())
        .perft(|_, shapes| (shapes.len() as u64) << 40)
        .does_not_validate()
        .over_after_play()
        .scoring("1010")
        .accepts_ragged_boards();
    if needs_tray { probe.needs_tray() } else { probe }.serve()
}
