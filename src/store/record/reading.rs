//! From a record to its game. The moves are replayed, so that no damaged record becomes a game.

use super::{
    RecordError,
    layout::{
        ClockRecord, ModeRecord, OfferRecord, PendingRecord, Record, RoundRecord, StoredMark,
    },
};
use crate::{
    game::{
        ArchivedRound, Clock, Computer, Game, History, Incarnation, Millis, Mode, Name, Offering,
        Offers, Pending, Round, Score, Seats, Stoppage, Timestamp, TokenHash, UncheckedGame,
    },
    rules::{Cell, IllegalMove, Mark, Rules, Shape},
};

impl Record {
    pub fn to_game(&self) -> Result<Game, RecordError> {
        let mut round = self.round()?;
        let mode = self.mode()?;
        // The formats without `given_moves` still show them here: nobody can move before the join.
        if mode.seats().is_some_and(|seats| seats.free().is_some()) {
            round.mark_as_given(self.moves.len());
        }
        let game = UncheckedGame {
            version: self.version,
            incarnation: self.incarnation.map(Incarnation),
            expires_at: Timestamp(self.expires_at),
            mode,
            history: self.history(round.shape())?,
            round,
            undos: self.undos,
        };
        Ok(game.check()?)
    }

    fn mode(&self) -> Result<Mode, RecordError> {
        let names = [self.name(Mark::X)?, self.name(Mark::O)?];
        match self.mode {
            ModeRecord::Online { token_hashes, restart_requested_by } => {
                Ok(Mode::Online(Box::new(Seats {
                    holders: token_hashes.map(|holder| holder.map(|hash| TokenHash(hash.0))),
                    offers: Offers {
                        draw: self.draw.map(Offering::from).unwrap_or_default(),
                        takeback: self.takeback.map(Offering::from).unwrap_or_default(),
                        rematch: OfferRecord { by: restart_requested_by, spent: [false; 2] }.into(),
                    },
                    left: self.left.map(|mark| mark.0),
                    names,
                    heard_at: self.heard_at.map(|heard| heard.map(Millis)),
                })))
            }
            _ if self.has_seat_fields() => Err(RecordError::Invalid("mode")),
            ModeRecord::Computer { player, difficulty, seed } => {
                Ok(Mode::Computer(Computer { player: player.0, difficulty: difficulty.0, seed }))
            }
            ModeRecord::Local => Ok(Mode::Local),
        }
    }

    fn has_seat_fields(&self) -> bool {
        self.names.is_some()
            || self.left.is_some()
            || self.draw.or(self.takeback).is_some()
            || self.heard_at != [None; 2]
    }

    fn name(&self, mark: Mark) -> Result<Option<Name>, RecordError> {
        match self.names.as_ref().and_then(|names| names[mark.index()].as_ref()) {
            Some(text) => Name::parse(text).map(Some).ok_or(RecordError::Invalid("name")),
            None => Ok(None),
        }
    }

    fn round(&self) -> Result<Round, RecordError> {
        let [rows, cols, win_length] = self.shape.map(i64::from);
        let rules = Rules::new(rows, cols, win_length)?.with_exact(self.exact)?;
        let start = match &self.start_board {
            Some(text) => round_from_board(rules, text, self.first.0)
                .ok_or(RecordError::Invalid("starting board"))?,
            None => Round::new(rules, self.first.0),
        };
        let mut round = start.with_moves(&cells(rules.shape(), &self.moves)?)?;
        round.mark_as_given(self.given_moves.into());
        if self.reopened {
            round.mark_as_reopened();
        }
        let timed_out = self.clock.as_ref().is_some_and(|clock| clock.timed_out);
        if let Some(stoppage) = stoppage(self.resigned, timed_out, self.agreed)? {
            round.end_by(stoppage)?;
        }
        let clock = self.clock.as_ref().map(|clock| clock.to_clock(rules.shape()));
        Ok(round.with_clock(clock.transpose()?))
    }

    fn history(&self, shape: Shape) -> Result<History, RecordError> {
        let [x, o, draws] = self.earlier_score;
        let archive = self.earlier_rounds.iter().map(|round| round.to_archived(shape));
        let archive: Vec<ArchivedRound> = archive.collect::<Result<_, _>>()?;
        Ok(History::new(self.round.get() - 1, Score { x, o, draws }, archive))
    }
}

impl From<OfferRecord> for Offering {
    fn from(OfferRecord { by, spent }: OfferRecord) -> Self {
        Self { by: by.map(|mark| mark.0), is_spent: spent }
    }
}

impl ClockRecord {
    fn to_clock(&self, shape: Shape) -> Result<Clock, IllegalMove> {
        Ok(Clock {
            move_seconds: self.move_seconds,
            first_move_seconds: self.first_move_seconds,
            deadline: self.deadline.map(Timestamp),
            extensions: self.extensions,
            pending: self.pending.map(|pending| pending.to_pending(shape)).transpose()?,
        })
    }
}

impl PendingRecord {
    fn to_pending(self, shape: Shape) -> Result<Pending, IllegalMove> {
        Ok(match self {
            Self::Move(number) => {
                Pending::Move(shape.cell(number.into()).ok_or(IllegalMove::OffBoard)?)
            }
            Self::Restart { first, difficulty } => Pending::Restart {
                first: first.map(|mark| mark.0),
                difficulty: difficulty.map(|difficulty| difficulty.0),
            },
        })
    }
}

impl RoundRecord {
    fn to_archived(&self, shape: Shape) -> Result<ArchivedRound, RecordError> {
        Ok(ArchivedRound {
            number: self.round,
            first: self.first.0,
            moves: cells(shape, &self.moves)?.into(),
            given_moves: self.given_moves,
            stoppage: stoppage(self.resigned, self.timed_out, self.agreed)?,
            undos: self.undos,
            difficulty: self.difficulty.map(|difficulty| difficulty.0),
        })
    }
}

fn round_from_board(rules: Rules, text: &str, first: Mark) -> Option<Round> {
    let mut board: Vec<Option<Mark>> = Vec::new();
    for symbol in text.chars() {
        board.push(match symbol {
            'X' => Some(Mark::X),
            'O' => Some(Mark::O),
            '.' => None,
            _ => return None,
        });
    }
    Round::from_board(rules, &board, first)
}

fn cells(shape: Shape, numbers: &[u8]) -> Result<Vec<Cell>, IllegalMove> {
    let mut cells: Vec<Cell> = Vec::with_capacity(numbers.len());
    for &number in numbers {
        cells.push(shape.cell(number.into()).ok_or(IllegalMove::OffBoard)?);
    }
    Ok(cells)
}

fn stoppage(
    resigned: Option<StoredMark>,
    timed_out: bool,
    agreed: bool,
) -> Result<Option<Stoppage>, RecordError> {
    match (resigned, timed_out, agreed) {
        (None, false, false) => Ok(None),
        (Some(StoredMark(loser)), false, false) => Ok(Some(Stoppage::Resignation(loser))),
        (None, true, false) => Ok(Some(Stoppage::Timeout)),
        (None, false, true) => Ok(Some(Stoppage::Agreement)),
        _ => Err(RecordError::Invalid("ending")),
    }
}
