//! Connects a block-puzzle engine written in Rust to gridlaw, by protocol 1. MIT licence.
//!
//! It converts notation and nothing else: copying or validating here would hide the engine's
//! faults. Start with [`Adapter::new`], add `can` or `play` and whichever other verbs the engine
//! has, then call [`Adapter::serve`]. Panics must unwind, as they do by default.
#![allow(dead_code)] // As a module, most of this is unused in any one adapter.

use std::io::{self, BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process;
use std::sync::Mutex;

/// A row and a column: an anchor, or one offset of a shape.
pub type Cell = (i32, i32);
/// The offsets that a move adds to its anchor.
pub type Shape = Vec<Cell>;
/// Rows of cells, true where occupied.
pub type Grid = Vec<Vec<bool>>;

/// The rule set of the game being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub rows: usize,
    pub cols: usize,
    pub boxes: bool,
}

/// What a move did. A `bool` converts to one, and so does `()` where the engine does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Played {
    accepted: Option<bool>,
    lines: Option<usize>,
    points: Option<i64>,
}

impl Played {
    pub fn lines(mut self, cleared: usize) -> Self {
        self.lines = Some(cleared);
        self
    }

    pub fn points(mut self, scored: i64) -> Self {
        self.points = Some(scored);
        self
    }
}

impl From<bool> for Played {
    fn from(accepted: bool) -> Self {
        Played { accepted: Some(accepted), lines: None, points: None }
    }
}

impl From<()> for Played {
    fn from(_: ()) -> Self {
        Played::default()
    }
}

/// The answer to a hover, and the board that it promises. A `bool` converts to one.
#[derive(Clone, Debug)]
pub struct Preview {
    pub accepted: bool,
    pub shows: Option<Grid>,
}

impl From<bool> for Preview {
    fn from(accepted: bool) -> Self {
        Preview { accepted, shows: None }
    }
}

/// An answer that unwinds through the adapter's closure.
struct Early(&'static str);

/// Ends a request that the engine has no way to express. gridlaw counts it and moves on.
pub fn skip() -> ! {
    panic::resume_unwind(Box::new(Early("skip")))
}

/// Ends a load whose board the engine has turned down.
pub fn refuse() -> ! {
    panic::resume_unwind(Box::new(Early("no")))
}

/// Builds rows of cells, for an engine that keeps its board flat or as bits.
pub fn grid<T>(rows: usize, cols: usize, cell_at: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..rows).map(|row| (0..cols).map(|col| cell_at(row, col)).collect()).collect()
}

/// A shape as rows of `bool`, or of 0 and 1, anchored top left. Skips one that no matrix expresses.
pub fn matrix<T: From<bool>>(shape: &[Cell]) -> Vec<Vec<T>> {
    const LARGEST: i64 = 64;
    let ((top, bottom), (left, right)) = (extent(shape, |at| at.0), extent(shape, |at| at.1));
    let repeats = (1..shape.len()).any(|i| shape[..i].contains(&shape[i]));
    if repeats || top.min(left) < 0 || bottom.max(right) >= LARGEST {
        skip();
    }
    let listed = |row, col| T::from(shape.contains(&(row as i32, col as i32)));
    grid(bottom as usize + 1, right as usize + 1, listed)
}

/// As [`matrix`], padded to a square. Skips a shape that is too large for it.
pub fn padded_matrix<T: From<bool>>(shape: &[Cell], side: usize) -> Vec<Vec<T>> {
    let tight = matrix::<bool>(shape);
    if tight.len().max(tight[0].len()) > side {
        skip();
    }
    grid(side, side, |row, col| T::from(shape.contains(&(row as i32, col as i32))))
}

/// The cells of a matrix that are not false or 0, row by row.
pub fn offsets<T: Default + PartialEq>(cells: &[impl AsRef<[T]>]) -> Shape {
    let mut shape = Shape::new();
    for (row, line) in (0..).zip(cells) {
        let occupied = (0..).zip(line.as_ref()).filter(|(_, cell)| **cell != T::default());
        shape.extend(occupied.map(|(col, _)| (row, col)));
    }
    shape
}

/// Turns (row, column) pairs into (x, y) pairs, and back.
pub fn xy(pairs: &[Cell]) -> Shape {
    pairs.iter().map(|&(first, second)| (second, first)).collect()
}

/// Turns `cells[row][column]` into `cells[x][y]`, and back. Uneven lines stay uneven.
pub fn transpose<T: Clone>(cells: &[impl AsRef<[T]>]) -> Vec<Vec<T>> {
    let longest = cells.iter().map(|line| line.as_ref().len()).max().unwrap_or(0);
    let across = |i: usize| cells.iter().filter_map(|line| line.as_ref().get(i).cloned()).collect();
    (0..longest).map(across).collect()
}

/// The cell under the middle of a shape anchored at (row, col); the later of two middles.
pub fn centre(shape: &[Cell], row: i32, col: i32) -> Cell {
    let middle = |anchor: i32, (least, most): (i64, i64)| {
        anchor.checked_add((least + most + 1).div_euclid(2) as i32).unwrap_or_else(|| skip())
    };
    (middle(row, extent(shape, |at| at.0)), middle(col, extent(shape, |at| at.1)))
}

/// A cell of a square board as one number, counted row by row. Skips a cell that has none.
pub fn flat_index(row: i32, col: i32, side: usize) -> usize {
    let along = |n: i32| if n >= 0 && (n as usize) < side { n as usize } else { skip() };
    along(row) * side + along(col)
}

fn extent(shape: &[Cell], axis: fn(&Cell) -> i32) -> (i64, i64) {
    let along = || shape.iter().map(axis).map(i64::from);
    along().min().zip(along().max()).unwrap_or_else(|| skip())
}

/// Reads a request's words and, if they are well formed, calls the engine and writes its answer.
type Verb<'a, G> = Box<dyn Fn(Option<&mut G>, &[&str]) -> Option<String> + 'a>;
type ReadBack<'a, G, T> = Box<dyn Fn(&G) -> T + 'a>;
type NewGame<'a, G> = Box<dyn Fn(Option<G>, u32, Rules) -> G + 'a>;
type Action<'a, G> = Box<dyn Fn(&mut G, u32) + 'a>;
type Ice<'a, G> = Box<dyn Fn(&G, usize, usize) -> bool + 'a>;

/// An engine as gridlaw sees it. `G` is the engine's game.
pub struct Adapter<'a, G> {
    identity: String,
    options: String,
    load: Option<Box<dyn Fn(Grid, Rules) -> G + 'a>>,
    new_game: Option<NewGame<'a, G>>,
    board: ReadBack<'a, G, Grid>,
    ice: Option<Ice<'a, G>>,
    remaining: Option<ReadBack<'a, G, Vec<Shape>>>,
    score: Option<ReadBack<'a, G, i64>>,
    verbs: Vec<(&'static str, Verb<'a, G>)>,
    invariants: Vec<(String, ReadBack<'a, G, bool>)>,
    actions: Vec<(String, Action<'a, G>)>,
    game: Option<G>,
    stage: Stage,
}

/// Decides which read-backs a reply has to carry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    NoGame,
    Loaded,
    LoadedWithTray,
    Dealt,
}

impl<'a, G> Adapter<'a, G> {
    /// `rules` is such as "8x8", "9x9-boxes", "8x8,10x10" or "any". `load` makes a fresh game, and
    /// `board` reads the game's own cells as they are now.
    pub fn new(
        name: &str,
        rules: &str,
        load: impl Fn(Grid, Rules) -> G + 'a,
        board: impl Fn(&G) -> Grid + 'a,
    ) -> Self {
        Adapter { load: Some(Box::new(load)), ..Self::without_load(name, rules, board) }
    }

    /// For an engine that cannot load a board. It needs `new_game`, `play` and `remaining`.
    pub fn without_load(name: &str, rules: &str, board: impl Fn(&G) -> Grid + 'a) -> Self {
        let word = name.split_whitespace().collect::<Vec<_>>().join("-");
        let word = if word.is_empty() { "unnamed" } else { &word };
        Adapter {
            identity: format!("name={word} rules={}", rules.replace(' ', "")),
            options: String::new(),
            load: None,
            new_game: None,
            board: Box::new(board),
            ice: None,
            remaining: None,
            score: None,
            verbs: Vec::new(),
            invariants: Vec::new(),
            actions: Vec::new(),
            game: None,
            stage: Stage::NoGame,
        }
    }

    /// Does what the New Game button does to the last game, if any. Rust has no usual random
    /// source, so give the seed to the game's own.
    pub fn new_game(mut self, call: impl Fn(Option<G>, u32, Rules) -> G + 'a) -> Self {
        self.new_game = Some(Box::new(call));
        self
    }

    /// The only shapes that the engine takes.
    pub fn pieces(mut self, call: impl Fn(Rules) -> Vec<Shape> + 'a) -> Self {
        let verb: Verb<G> = Box::new(move |_, words| {
            let rules = read_rules(words.first()?)?;
            Some(attempt(|| format!("ok pieces={}", write_shapes(&call(rules)))))
        });
        self.verbs.push(("pieces", verb));
        self
    }

    /// Whether a move is legal.
    pub fn can(self, call: impl Fn(&mut G, &[Cell], i32, i32) -> bool + 'a) -> Self {
        self.offer_move("can", call, write_verdict)
    }

    /// Places and clears.
    pub fn play<T: Into<Played> + 'a>(
        self,
        call: impl Fn(&mut G, &[Cell], i32, i32) -> T + 'a,
    ) -> Self {
        self.offer_move("play", call, write_played)
    }

    /// Places without clearing.
    pub fn place<T: Into<Played> + 'a>(
        self,
        call: impl Fn(&mut G, &[Cell], i32, i32) -> T + 'a,
    ) -> Self {
        self.offer_move("place", call, write_played)
    }

    /// Clears, and returns `()` or `Played::default().lines(count)`.
    pub fn clear<T: Into<Played>>(self, call: impl Fn(&mut G) -> T + 'a) -> Self {
        self.offer("clear", read_shapes, move |game, _| write_played(call(game)))
    }

    /// Every legal anchor.
    pub fn moves(self, call: impl Fn(&mut G, &[Cell]) -> Vec<Cell> + 'a) -> Self {
        self.offer(
            "moves",
            |words| read_shape(words.first()?),
            move |game, shape| format!("ok anchors={}", write_pairs(&call(game, &shape))),
        )
    }

    /// Previews a move, and holds it for a drop.
    pub fn hover<T: Into<Preview> + 'a>(
        self,
        call: impl Fn(&mut G, &[Cell], i32, i32) -> T + 'a,
    ) -> Self {
        self.offer_move("hover", call, |answer| {
            let Preview { accepted, shows } = answer.into();
            let shows = shows.map(|cells| write_board(&cells, |_, _| false));
            write_verdict(accepted) + &write_key("shows", shows)
        })
    }

    /// Plays the move last hovered.
    pub fn drop<T: Into<Played>>(self, call: impl Fn(&mut G) -> T + 'a) -> Self {
        self.offer("drop", read_shapes, move |game, _| write_played(call(game)))
    }

    /// Deals these pieces.
    pub fn tray(self, call: impl Fn(&mut G, Vec<Shape>) + 'a) -> Self {
        self.offer("tray", read_shapes, move |game, shapes| {
            call(game, shapes);
            "ok".into()
        })
    }

    /// The game's own tray, as it is now. A spent slot may be empty or left out.
    pub fn remaining(mut self, call: impl Fn(&G) -> Vec<Shape> + 'a) -> Self {
        self.remaining = Some(Box::new(call));
        self
    }

    /// Whether no piece in the tray fits.
    pub fn over(self, call: impl Fn(&mut G) -> bool + 'a) -> Self {
        self.offer("over", read_shapes, move |game, _| write_verdict(call(game)))
    }

    /// Whether the whole tray can be placed.
    pub fn solve(self, call: impl Fn(&mut G) -> bool + 'a) -> Self {
        self.offer("solve", read_shapes, move |game, _| write_verdict(call(game)))
    }

    /// Takes back the last move; false if there is none.
    pub fn undo(self, call: impl Fn(&mut G) -> bool + 'a) -> Self {
        self.offer("undo", read_shapes, move |game, _| write_verdict(call(game)))
    }

    /// Counts the ways to place the shapes in order.
    pub fn perft(self, call: impl Fn(&mut G, &[Shape]) -> u64 + 'a) -> Self {
        self.offer("perft", read_shapes, move |game, all| format!("ok nodes={}", call(game, &all)))
    }

    /// The running total.
    pub fn score(mut self, call: impl Fn(&G) -> i64 + 'a) -> Self {
        self.score = Some(Box::new(call));
        self
    }

    /// Whether a clear may leave the cell at this row and column.
    pub fn ice(mut self, call: impl Fn(&G, usize, usize) -> bool + 'a) -> Self {
        self.ice = Some(Box::new(call));
        self
    }

    /// Saves the game, and returns a fresh instance restored from that.
    pub fn reopen(self, call: impl Fn(&mut G) -> G + 'a) -> Self {
        self.offer("reopen", read_shapes, move |game, _| {
            *game = call(game);
            "ok".into()
        })
    }

    /// The shape, row and column that the engine suggests.
    pub fn hint(self, call: impl Fn(&mut G) -> Option<(Shape, i32, i32)> + 'a) -> Self {
        self.offer("hint", read_shapes, move |game, _| match call(game) {
            Some((shape, row, col)) => format!("yes shape={} at={row},{col}", write_pairs(&shape)),
            None => "no".into(),
        })
    }

    /// Adds something that must hold after every request.
    pub fn invariant(mut self, name: &str, holds: impl Fn(&G) -> bool + 'a) -> Self {
        self.invariants.push((encode(name), Box::new(holds)));
        self
    }

    /// Adds one of the game's other moves: a bomb, a reroll, a hold. It is given a seed.
    pub fn action(mut self, name: &str, call: impl Fn(&mut G, u32) + 'a) -> Self {
        self.actions.push((name.into(), Box::new(call)));
        self
    }

    /// Declares that `play` trusts its caller to have asked `can`.
    pub fn does_not_validate(self) -> Self {
        self.declare("validates", "no")
    }

    /// Declares that the engine learns of game over only by moving.
    pub fn over_after_play(self) -> Self {
        self.declare("over", "after-play")
    }

    /// Declares that the engine moves only pieces of its tray, so gridlaw deals each one first.
    pub fn needs_tray(self) -> Self {
        self.declare("needs-tray", "yes")
    }

    /// Declares the points of a move: "1010", "woodoku" or a formula.
    pub fn scoring(self, formula: &str) -> Self {
        self.declare("scoring", formula)
    }

    /// Declares how many moves without a clear a streak survives.
    pub fn misses(self, moves: usize) -> Self {
        self.declare("misses", &moves.to_string())
    }

    /// Declares the number of pieces in a full tray, if it is not 3.
    pub fn tray_size(self, pieces: usize) -> Self {
        self.declare("tray-size", &pieces.to_string())
    }

    /// Declares when the tray is refilled: "when-empty" or "each-move".
    pub fn refill(self, when: &str) -> Self {
        self.declare("refill", when)
    }

    /// Declares the promise about a fresh tray: "each-fits", "one-fits" or "solvable".
    pub fn deals(self, promise: &str) -> Self {
        self.declare("deals", promise)
    }

    /// Declares that a piece may be turned.
    pub fn rotation(self) -> Self {
        self.declare("rotation", "yes")
    }

    /// Declares that no seed can decide the deals.
    pub fn unseeded(self) -> Self {
        self.declare("seeded", "no")
    }

    /// Asks for boards with uneven rows or none, which the engine must [`refuse`].
    pub fn accepts_ragged_boards(self) -> Self {
        self.declare("accepts", "ragged-boards")
    }

    /// Answers gridlaw on standard input and output, then ends the process.
    pub fn serve(mut self) -> ! {
        if let Some(lack) = self.lack() {
            fail(&format!("serve(): {lack}"));
        }
        panic::set_hook(Box::new(|info| {
            let own = info.location().filter(|place| is_own_file(place.file()));
            let place = own.map(|place| format!("{}:{}", encode(place.file()), place.line()));
            *LAST_PANIC.lock().unwrap() = (info.to_string(), place);
        }));
        for request in io::stdin().lock().lines() {
            let request = request.unwrap_or_else(|error| fail(&format!("serve(): {error}")));
            if let [id, verb, words @ ..] = &request.split_whitespace().collect::<Vec<_>>()[..] {
                let reply = match self.answer(verb, words) {
                    Ok(reply) => format!("@gridlaw {id} {reply}\n"),
                    Err(cause) => fail(&format!("{cause}\nThe request was: {request}")),
                };
                let mut out = io::stdout();
                if out.write_all(reply.as_bytes()).and_then(|_| out.flush()).is_err() {
                    break; // gridlaw has gone.
                }
            }
        }
        process::exit(0)
    }

    fn lack(&self) -> Option<&str> {
        let offers = |name| self.verbs.iter().any(|verb| verb.0 == name);
        if self.new_game.is_some() && !(offers("play") && self.remaining.is_some()) {
            Some("new_game() needs play() and remaining()")
        } else if self.new_game.is_none() && (self.load.is_none() || !self.actions.is_empty()) {
            Some("it needs new_game()")
        } else if !offers("can") && !offers("play") {
            Some("it needs can() or play()")
        } else if self.options.contains(" needs-tray=") && !offers("tray") {
            Some("needs_tray() needs tray()")
        } else {
            None
        }
    }

    fn declare(mut self, key: &str, value: &str) -> Self {
        self.options += &write_key(key, Some(encode(value)));
        self
    }

    fn offer<A: 'a>(
        mut self,
        name: &'static str,
        read: fn(&[&str]) -> Option<A>,
        call: impl Fn(&mut G, A) -> String + 'a,
    ) -> Self {
        let verb: Verb<G> = Box::new(move |game, words| {
            let arguments = read(words)?;
            Some(attempt(|| call(game.unwrap_or_else(|| skip()), arguments)))
        });
        self.verbs.push((name, verb));
        self
    }

    fn offer_move<T: 'a>(
        self,
        name: &'static str,
        call: impl Fn(&mut G, &[Cell], i32, i32) -> T + 'a,
        write: fn(T) -> String,
    ) -> Self {
        self.offer(name, read_move, move |game, (shape, at)| write(call(game, &shape, at.0, at.1)))
    }

    fn hello(&self) -> String {
        let mut verbs: Vec<_> = self.verbs.iter().map(|verb| verb.0).collect();
        let actions: Vec<_> = self.actions.iter().map(|action| encode(&action.0)).collect();
        verbs.extend(self.new_game.is_some().then_some("new"));
        verbs.extend(actions.first().map(|_| "act"));
        format!("ok protocol=1 {} verbs={}{}", self.identity, verbs.join(","), self.options)
            + &write_key("loads", self.load.is_none().then_some("no"))
            + &write_key("actions", actions.first().map(|_| actions.join(",")))
    }

    fn call(&mut self, name: &str, words: &[&str]) -> Option<String> {
        let game = &mut self.game;
        match (name, words) {
            ("load", [rules, board]) => {
                let (load, rules) = (self.load.as_ref()?, read_rules(rules)?);
                (*game, self.stage) = (None, Stage::Loaded);
                Some(perform(|| *game = Some(load(read_board(board), rules))))
            }
            ("new", [rules, seed]) => {
                let (start, rules) = (self.new_game.as_ref()?, read_rules(rules)?);
                let (last, seed) = (game.take(), seed.parse().ok()?);
                self.stage = Stage::Dealt;
                Some(perform(|| *game = Some(start(last, seed, rules))))
            }
            ("act", [name, seed]) => {
                let is_named =
                    |action: &&(String, _)| *name == action.0 || *name == encode(&action.0);
                let (action, seed) = (&self.actions.iter().find(is_named)?.1, seed.parse().ok()?);
                Some(perform(|| action(game.as_mut().unwrap_or_else(|| skip()), seed)))
            }
            _ => self.verbs.iter().find(|verb| verb.0 == name)?.1(game.as_mut(), words),
        }
    }

    fn answer(&mut self, name: &str, words: &[&str]) -> Result<String, String> {
        if name == "hello" {
            return Ok(self.hello());
        }
        let unknown = || format!("{name}(): it has no such function, or none for these arguments");
        let mut reply = self.call(name, words).ok_or_else(unknown)?;
        if name == "tray" {
            self.stage = if reply == "ok" { Stage::LoadedWithTray } else { Stage::Loaded };
        }
        match (&self.game, self.stage) {
            (None, Stage::NoGame) => {}
            (None, Stage::Dealt) => reply += " tray=- board=-",
            (None, _) => reply += " board=-",
            (Some(game), _) => {
                let seen = self.read_back(game)?;
                // A loaded position need not be one that the game could reach.
                let reached = self.new_game.is_none() || self.stage == Stage::Dealt;
                if reached && !reply.starts_with("threw") {
                    reply += &write_key("broken", self.broken_invariant(game));
                }
                reply += &seen;
            }
        }
        Ok(reply)
    }

    fn read_back(&self, game: &G) -> Result<String, String> {
        let dealt = self.stage == Stage::Dealt;
        let mut text = String::new();
        if let Some(remaining) = self.remaining.as_ref().filter(|_| self.stage != Stage::Loaded) {
            let mut held = read("remaining", || remaining(game))?;
            held.retain(|slot| !slot.is_empty());
            let tray = if dealt && held.is_empty() { "-".into() } else { write_shapes(&held) };
            text += &write_key("tray", Some(tray));
        }
        if let Some(score) = self.score.as_ref().filter(|_| dealt) {
            text += &write_key("score", Some(read("score", || score(game))?));
        }
        let ice = |row, col| dealt && self.ice.iter().any(|ice| ice(game, row, col));
        let board = read("board", || write_board(&(self.board)(game), ice))?;
        Ok(text + &write_key("board", Some(board)))
    }

    fn broken_invariant(&self, game: &G) -> Option<String> {
        self.invariants.iter().find_map(|(name, holds)| {
            match panic::catch_unwind(AssertUnwindSafe(|| holds(game))) {
                Ok(held) => (!held).then(|| name.clone()),
                Err(_) => Some(format!("{name}{}", write_last_panic())),
            }
        })
    }
}

/// Its message, and its place if that is in the author's own code.
static LAST_PANIC: Mutex<(String, Option<String>)> = Mutex::new((String::new(), None));

fn is_own_file(path: &str) -> bool {
    path != file!() && !["/rustc", "/.cargo/", "/.rustup/"].iter().any(|part| path.contains(part))
}

fn attempt(call: impl FnOnce() -> String) -> String {
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        match payload.downcast_ref::<Early>() {
            Some(early) => early.0.into(),
            None => format!("threw{}", write_last_panic()),
        }
    })
}

fn perform(call: impl FnOnce()) -> String {
    attempt(|| {
        call();
        "ok".into()
    })
}

fn read<T>(name: &str, call: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|payload| match payload.is::<Early>() {
        true => format!("{name}(): it may neither skip nor refuse"),
        false => format!("{name}(): {}", LAST_PANIC.lock().unwrap().0),
    })
}

fn fail(cause: &str) -> ! {
    eprintln!("gridlaw: the adapter failed in {cause}");
    process::exit(3)
}

fn read_rules(text: &str) -> Option<Rules> {
    let (rows, cols) = text.trim_end_matches("-boxes").split_once('x')?;
    let boxes = text.ends_with("-boxes");
    Some(Rules { rows: rows.parse().ok()?, cols: cols.parse().ok()?, boxes })
}

fn read_board(text: &str) -> Grid {
    let rows = text.split('/').filter(|_| text != "-");
    rows.map(|row| row.bytes().map(|mark| mark == b'#').collect()).collect()
}

fn read_cell((row, col): (&str, &str)) -> Option<Cell> {
    row.parse().ok().zip(col.parse().ok())
}

fn read_shape(text: &str) -> Option<Shape> {
    text.split(';').filter(|_| text != "-").map(|pair| read_cell(pair.split_once(',')?)).collect()
}

fn read_shapes(words: &[&str]) -> Option<Vec<Shape>> {
    words.iter().map(|word| read_shape(word)).collect()
}

fn read_move(words: &[&str]) -> Option<(Shape, Cell)> {
    read_shape(words.first()?).zip(read_cell((words.get(1)?, words.get(2)?)))
}

fn encode(text: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

fn write_last_panic() -> String {
    let (message, place) = LAST_PANIC.lock().unwrap().clone();
    let message: String = message.chars().take(500).collect();
    write_key("error", Some(encode(&message))) + &write_key("where", place)
}

fn write_key(key: &str, value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| [" ", key, "=", &value.to_string()].concat())
}

fn write_list(items: impl Iterator<Item = String>, separator: &str) -> String {
    match items.collect::<Vec<_>>().join(separator) {
        text if text.is_empty() => "-".into(),
        text => text,
    }
}

fn write_board(cells: &[Vec<bool>], ice: impl Fn(usize, usize) -> bool) -> String {
    let mark = |row: usize, col: usize| match cells[row][col] {
        false => '.',
        true if ice(row, col) => '*',
        true => '#',
    };
    let line = |row: usize| (0..cells[row].len()).map(|col| mark(row, col)).collect();
    write_list((0..cells.len()).map(line), "/")
}

fn write_pairs(pairs: &[Cell]) -> String {
    write_list(pairs.iter().map(|(row, col)| format!("{row},{col}")), ";")
}

fn write_shapes(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| write_pairs(shape)).collect::<Vec<_>>().join("|")
}

fn write_verdict(yes: bool) -> String {
    String::from(if yes { "yes" } else { "no" })
}

fn write_played(answer: impl Into<Played>) -> String {
    let Played { accepted, lines, points } = answer.into();
    let verdict = accepted.map_or("ok".into(), write_verdict);
    verdict + &write_key("lines", lines) + &write_key("points", points)
}
