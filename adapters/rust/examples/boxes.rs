//! A 9x9 block puzzle with boxes that keeps the rules. Its board is 81 bits, row by row.

pub const SIZE: usize = 9;
const ROW: u128 = 0o777;
const COLUMN: u128 = 0o001_001_001_001_001_001_001_001_001;
const BOX: u128 = 0o007_007_007;

#[derive(Clone, Copy)]
pub struct Game {
    pub board: u128,
    pub score: i64,
    streak: i64,
}

impl Game {
    /// None unless the cells are 9 by 9.
    pub fn new(rows: &[Vec<bool>]) -> Option<Game> {
        let square = rows.len() == SIZE && rows.iter().all(|row| row.len() == SIZE);
        let board = rows.concat().iter().rev().fold(0, |bits, &cell| bits << 1 | u128::from(cell));
        square.then_some(Game { board, score: 0, streak: 0 })
    }

    pub fn is_occupied(&self, row: usize, col: usize) -> bool {
        self.board >> (SIZE * row + col) & 1 == 1
    }

    /// The game after a move and the number of lines that it cleared, or None if it is illegal.
    pub fn after(&self, shape: &[(i32, i32)], row: i32, col: i32) -> Option<(Game, usize)> {
        let mut board = self.board;
        for &(r, c) in shape {
            let bit = 1 << (SIZE * on_board(row, r)? + on_board(col, c)?);
            if board & bit != 0 {
                return None; // Either a collision or a repeated offset.
            }
            board |= bit;
        }
        let complete: Vec<u128> = lines().filter(|line| line & !board == 0).collect();
        let count = complete.len() as i64;
        let streak = if count > 0 { self.streak + 1 } else { 0 };
        let bonus = if count > 0 { 18 + 28 * (count - 1) + 10 * (streak - 1) } else { 0 };
        let board = complete.iter().fold(board, |left, line| left & !line);
        let next = Game { board, score: self.score + shape.len() as i64 + bonus, streak };
        (!shape.is_empty()).then_some((next, complete.len()))
    }

    pub fn anchors(&self, shape: &[(i32, i32)]) -> Vec<(i32, i32)> {
        // The anchor may be off the board, but the shape's first cell may not.
        let (top, left) = shape.first().copied().unwrap_or_default();
        let all = (0..81).map(|i| (i / 9 - top, i % 9 - left));
        all.filter(|&(row, col)| self.after(shape, row, col).is_some()).collect()
    }
}

fn on_board(anchor: i32, offset: i32) -> Option<usize> {
    anchor.checked_add(offset).filter(|sum| (0..9).contains(sum)).map(|sum| sum as usize)
}

fn lines() -> impl Iterator<Item = u128> {
    (0..SIZE).flat_map(|i| [ROW << (SIZE * i), COLUMN << i, BOX << (i / 3 * 27 + i % 3 * 3)])
}
