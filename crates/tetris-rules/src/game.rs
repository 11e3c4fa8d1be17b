use game_core::scene::{Item, Place, Scene, Shape, Stage};
use game_core::{Answer, Game, Metric, SetupError, Status, Turn};

use crate::{Action, Board, BoardError, PieceSet, State, View, scene};

/// The rules, for one size of board and one set of pieces.
///
/// A bot answers `Some(action)`, or `None` to give up. The pieces depend on the seed alone, so bots
/// that play the same seed are dealt the same pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tetris {
    empty: Board,
    piece_set: PieceSet,
    max_pieces: u64,
}

impl Tetris {
    /// The rows that a scene has above the ceiling.
    pub const SKY_ROWS: usize = scene::SPAWN_ROWS;

    /// A game of any length, on `width` columns and `usable_rows` rows.
    ///
    /// # Errors
    /// If the size is outside [`Board::WIDTHS`] or [`Board::ROWS`].
    pub fn new(width: usize, usable_rows: usize, piece_set: PieceSet) -> Result<Self, BoardError> {
        Ok(Self { empty: Board::new(width, usable_rows)?, piece_set, max_pieces: u64::MAX })
    }

    /// The course's "n x n" game: `n` columns, `n - 1` usable rows and the course's pieces.
    ///
    /// # Errors
    /// If `n` is outside [`Board::WIDTHS`].
    pub fn course(n: usize) -> Result<Self, BoardError> {
        Self::new(n, n.saturating_sub(1), PieceSet::Course)
    }

    /// Cuts each game short after this many pieces.
    #[must_use]
    pub const fn max_pieces(mut self, pieces: u64) -> Self {
        self.max_pieces = pieces;
        self
    }

    /// The number of pieces after which a game is cut short.
    pub const fn piece_limit(&self) -> u64 {
        self.max_pieces
    }

    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.empty.width()
    }

    /// How tall the stack may be after a move.
    pub const fn usable_rows(&self) -> usize {
        self.empty.usable_rows()
    }

    /// The pieces that are dealt.
    pub const fn piece_set(&self) -> PieceSet {
        self.piece_set
    }

    /// The board on which a game starts.
    pub const fn empty_board(&self) -> Board {
        self.empty
    }

    /// The first moment of the game with this seed.
    pub fn opening(&self, seed: u64) -> State {
        State::opening(&self.empty, self.piece_set, seed)
    }
}

impl Game for Tetris {
    const NAME: &'static str = "tetris";
    const METRICS: &'static [Metric] = &[Metric::higher("lines"), Metric::higher("pieces")];

    type State = State;
    type View<'a> = View<'a>;
    type Action = Option<Action>;

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, seed: u64) -> Result<State, SetupError> {
        Ok(self.opening(seed))
    }

    fn status(&self, state: &State) -> Status {
        if state.is_over() {
            Status::Over
        } else if state.pieces() >= self.max_pieces {
            Status::Cut
        } else {
            Status::Playing
        }
    }

    fn view<'a>(&'a self, state: &'a State, _seat: usize) -> View<'a> {
        state.view()
    }

    fn allows(&self, state: &State, _seat: usize, action: &Option<Action>) -> bool {
        let View { board, piece, .. } = state.view();
        action.is_none_or(|action| board.fits(piece, action))
    }

    fn step(&self, state: &mut State, answers: &[Answer<Option<Action>>]) {
        state.play(if let [Answer::Action(action)] = *answers { action } else { None });
    }

    fn measure(&self, state: &State, _seat: usize) -> Vec<f64> {
        vec![state.lines() as f64, state.pieces() as f64]
    }

    fn stage(&self, opening: &State) -> Stage {
        scene::stage(opening.view().board)
    }

    fn scene(&self, turn: &Turn<Self>, before: &Scene) -> Scene {
        scene::scene(turn.state, turn.answers, before)
    }

    fn action_cells(&self, state: &State, action: &Option<Action>) -> Vec<Place> {
        let items = action.iter().flat_map(|&action| state.view().preview(action));
        items.filter(|item| item.1 == Shape::Outline).map(|Item(place, ..)| place).collect()
    }

    fn describe(&self, action: &Option<Action>) -> String {
        action.map_or_else(|| "give up".to_owned(), |action| action.to_string())
    }
}
