//! Tells gridlaw how to drive your engine. Build and run:
//!
//!     rustc -O -C overflow-checks gridlaw_adapter.rs
//!     gridlaw check ./gridlaw_adapter
mod gridlaw;

/// REPLACE this stand-in with your own game.
struct Game {
    grid: Vec<Vec<bool>>,
}

impl Game {
    fn fits(&self, shape: &[(i32, i32)], row: i32, col: i32) -> bool {
        let free = |&(r, c): &(i32, i32)| match (row.checked_add(r), col.checked_add(c)) {
            (Some(r @ 0..=7), Some(c @ 0..=7)) => !self.grid[r as usize][c as usize],
            _ => false,
        };
        let repeats = (1..shape.len()).any(|i| shape[..i].contains(&shape[i]));
        !shape.is_empty() && !repeats && shape.iter().all(free)
    }

    fn play(&mut self, shape: &[(i32, i32)], row: i32, col: i32) -> bool {
        if !self.fits(shape, row, col) {
            return false;
        }
        for (r, c) in shape {
            self.grid[(row + r) as usize][(col + c) as usize] = true;
        }
        let full =
            |r: usize, c: usize| (0..8).all(|i| self.grid[r][i]) || (0..8).all(|i| self.grid[i][c]);
        self.grid = gridlaw::grid(8, 8, |r, c| self.grid[r][c] && !full(r, c));
        true
    }
}

// Pass each call straight on: a check made here hides the faults that gridlaw looks for.
// A shape is [(row, column), ...]. gridlaw.rs has matrix(), xy(), transpose() and centre() for
// other notations, and more verbs to offer, such as moves() and undo(). With new_game(),
// remaining() and score(), it checks dealing, restarts and scoring too.
fn main() {
    let load = |cells, _rules| Game { grid: cells }; // A fresh game on these rows of bool.
    let board = |game: &Game| game.grid.clone();
    gridlaw::Adapter::new("my-game", "8x8", load, board) // or "10x10", "9x9-boxes", ...
        .can(|game, shape, row, col| game.fits(shape, row, col))
        .play(|game, shape, row, col| game.play(shape, row, col)) // Place, then clear.
        .serve()
}
