//! The adapter for boxes.rs.
mod boxes;
#[path = "../gridlaw.rs"]
mod gridlaw;

use boxes::{Game, SIZE};
use gridlaw::{Adapter, Cell, Played};

fn play(game: &mut Game, shape: &[Cell], row: i32, col: i32) -> Played {
    match game.after(shape, row, col) {
        Some((next, lines)) => {
            let points = next.score - game.score;
            *game = next;
            Played::from(true).lines(lines).points(points)
        }
        None => Played::from(false),
    }
}

fn main() {
    let load = |cells: gridlaw::Grid, _| Game::new(&cells).unwrap_or_else(|| gridlaw::refuse());
    let board = |game: &Game| gridlaw::grid(SIZE, SIZE, |row, col| game.is_occupied(row, col));
    Adapter::new("sound-rust", "9x9-boxes", load, board)
        .can(|game, shape, row, col| game.after(shape, row, col).is_some())
        .play(play)
        .moves(|game, shape| game.anchors(shape))
        .scoring("woodoku")
        .accepts_ragged_boards()
        .serve()
}
