use smallvec::SmallVec;

use super::{Clock, Ending, Stoppage, footprint};
use crate::rules::{Cell, IllegalMove, Mark, Position, Rules, Shape};

/// The moves of one round, all of them legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    first: Mark,
    extras: Option<Box<Extras>>,
    /// Inline up to 16 cells, so that copying a small game allocates nothing.
    moves: SmallVec<[Cell; 16]>,
    /// How many of the moves came with the create, and so were played by nobody here.
    given_moves: u8,
    stoppage: Option<Stoppage>,
    /// Whether it was played to its end before, and an undo took that back.
    was_reopened: bool,
}

/// What few games have. They share a box, so that the other games pay for one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    /// The position before the first move, if the creator gave a board.
    start: Option<Position>,
    clock: Option<Clock>,
}

impl Round {
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self {
            rules,
            first,
            extras: None,
            moves: SmallVec::new(),
            given_moves: 0,
            stoppage: None,
            was_reopened: false,
        }
    }

    /// A round that starts from `board`, if that fits the rules and has a free cell and no line.
    pub fn from_board(rules: Rules, board: &[Option<Mark>], first: Mark) -> Option<Self> {
        let start = Position::arranged(rules, board, first).ok()?;
        start.turn()?;
        let extras = Extras { start: Some(start), clock: None };
        Some(Self { extras: Some(Box::new(extras)), ..Self::new(rules, first) })
    }

    #[must_use]
    pub fn with_clock(mut self, clock: Option<Clock>) -> Self {
        if clock.is_some() {
            self.extras.get_or_insert_default().clock = clock;
        }
        self
    }

    /// The round after `moves`, if each of them is legal.
    pub fn with_moves(mut self, moves: &[Cell]) -> Result<Self, IllegalMove> {
        self.position().play_all(moves)?;
        self.moves.extend_from_slice(moves);
        Ok(self)
    }

    /// The round after `moves`, if they are legal, and either they or the `stoppage` end it.
    pub(super) fn finished_by(
        mut self,
        moves: &[Cell],
        stoppage: Option<Stoppage>,
    ) -> Option<Self> {
        let ends_on_the_board = self.position().play_all(moves).ok()?.outcome().is_some();
        self.moves.extend_from_slice(moves);
        self.stoppage = stoppage;
        (ends_on_the_board != stoppage.is_some()).then_some(self)
    }

    /// The next round, from the same board and with the same clock.
    pub(super) fn again(&self, first: Mark) -> Self {
        let round = match self.start_board() {
            Some(board) => Self::from_board(self.rules, &board, first)
                .expect("a board that one mark can open on will do for the other"),
            None => Self::new(self.rules, first),
        };
        round.with_clock(self.clock())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub fn first(&self) -> Mark {
        self.first
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn given_moves(&self) -> u8 {
        self.given_moves
    }

    /// The moves after the given ones.
    pub fn played_moves(&self) -> &[Cell] {
        &self.moves[self.given_moves.into()..]
    }

    /// Says that the first `count` moves, or all if there are fewer, came with the create.
    pub fn mark_as_given(&mut self, count: usize) {
        let count = count.min(self.moves.len());
        self.given_moves = count.try_into().expect("a board has at most 225 cells");
    }

    pub fn was_reopened(&self) -> bool {
        self.was_reopened
    }

    pub fn mark_as_reopened(&mut self) {
        self.was_reopened = true;
    }

    pub fn stoppage(&self) -> Option<Stoppage> {
        self.stoppage
    }

    pub fn clock(&self) -> Option<Clock> {
        self.extras.as_ref()?.clock
    }

    pub(super) fn clock_mut(&mut self) -> Option<&mut Clock> {
        self.extras.as_mut()?.clock.as_mut()
    }

    /// The bytes on the heap that it has once its board is full.
    pub(super) fn footprint(&self) -> usize {
        let extras = self.extras.as_ref().map_or(0, |_| footprint::allocated(size_of::<Extras>()));
        extras + footprint::of_moves(self.shape().cell_count().into())
    }

    pub fn start_board(&self) -> Option<Vec<Option<Mark>>> {
        Some(self.extras.as_ref()?.start?.board().collect())
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        let given = self.extras.as_ref().and_then(|extras| extras.start);
        given.unwrap_or(Position::empty(self.rules, self.first))
    }

    /// Whose move would come next, whether or not the round has ended.
    pub fn next_mark(&self) -> Mark {
        if self.moves.len().is_multiple_of(2) { self.first } else { !self.first }
    }

    pub fn position(&self) -> Position {
        self.start().play_all(&self.moves).expect("a round holds only legal moves")
    }

    pub fn ending(&self) -> Option<Ending> {
        // Not replaying a round that is too short for a line saves 2% of a request's instructions.
        let fastest_win = 2 * usize::from(self.rules.win_length()) - 1;
        let is_too_short = self.extras.is_none() && self.moves.len() < fastest_win;
        if is_too_short && self.stoppage.is_none() {
            return None;
        }
        self.ending_at(&self.position())
    }

    /// The ending, for a caller that has the round's [`position`](Self::position) already.
    pub fn ending_at(&self, position: &Position) -> Option<Ending> {
        match self.stoppage {
            Some(Stoppage::Resignation(loser)) => Some(Ending::Resignation { winner: !loser }),
            Some(Stoppage::Timeout) => Some(Ending::Timeout { winner: !self.next_mark() }),
            Some(Stoppage::Agreement) => Some(Ending::Agreement),
            None => position.outcome().map(Ending::from),
        }
    }

    /// The ending, unless the given moves alone brought it about.
    pub(super) fn played_ending(&self) -> Option<Ending> {
        let was_played = self.stoppage.is_some() || !self.played_moves().is_empty();
        if was_played { self.ending() } else { None }
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.play_at(&self.position(), cell)
    }

    /// [`Self::play`], for a caller that has the round's position already.
    pub(super) fn play_at(&mut self, position: &Position, cell: Cell) -> Result<(), IllegalMove> {
        if self.stoppage.is_some() {
            return Err(IllegalMove::GameOver);
        }
        position.check_move(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    pub fn end_by(&mut self, stoppage: Stoppage) -> Result<(), IllegalMove> {
        if self.ending().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.stoppage = Some(stoppage);
        Ok(())
    }

    /// How many moves came before the last one of `mark`, if it has made one.
    pub(super) fn moves_before_last_of(&self, mark: Mark) -> Option<usize> {
        self.moves.len().checked_sub(if mark == self.next_mark() { 2 } else { 1 })
    }

    /// Goes back to before the last move of `mark`, and says whether there was one.
    pub(super) fn take_back(&mut self, mark: Mark) -> bool {
        let Some(kept) = self.moves_before_last_of(mark) else { return false };
        if self.played_ending().is_some() {
            self.mark_as_reopened();
        }
        self.moves.truncate(kept);
        self.mark_as_given(self.given_moves.into());
        true
    }
}
