//! Why a game may say no. The messages are written for the player.

use super::{ModeKind, Offer, RequestedCell};
use crate::{
    notation::CellName,
    rules::{Cell, Mark, Shape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Nobody has taken the second seat yet.")]
    WaitingForOpponent,
    #[error("This round is over. Restart the game to play another.")]
    GameOver,
    #[error("This round is over: {loser} ran out of time on the clock. Restart to play another.")]
    OutOfTime { loser: Mark },
    #[error("It is {turn}'s turn, not {}'s.", !*.turn)]
    NotYourTurn { turn: Mark, claimed: Option<Mark> },
    #[error("The {axis} must be from 0 to {} on this {shape} board.", .count - 1)]
    OutOfRange { axis: Axis, count: u8, shape: Shape },
    #[error("There is no {name} on this {shape} board, which runs from a1 to {}.", CellName::last(*.shape))]
    NoSuchName { name: CellName, shape: Shape },
    #[error("The row and column name cell {by_row_col}, not {by_number}. Send one or the other.")]
    CellsDisagree { by_number: Cell, by_row_col: Cell },
    #[error("Cell {cell} already holds {holder}.")]
    Occupied { cell: Cell, holder: Mark, target: RequestedCell },
    #[error("This game has no free seat.")]
    GameFull,
    #[error("There is no move of yours to take back in this round.")]
    NothingToUndo,
    #[error("An online game restarts only once its round has ended. Finish it or resign.")]
    RoundInProgress,
    #[error("Online, your opponent must agree. Ask with `POST /v1/games/{{id}}/takeback`.")]
    UndoOnline,
    #[error("Only an online game has an opponent to ask. Use `POST /v1/games/{{id}}/undo`.")]
    TakebackOffline,
    #[error("The computer declines the draw, because it could still complete a line.")]
    DrawDeclined,
    #[error("You have already asked for a {0} since the last move. Ask again after the next one.")]
    AlreadyOffered(Offer),
    #[error("An online game cannot be deleted once both seats are taken. It expires by itself.")]
    DeleteOnline,
    #[error("In mode `{mode}` there is no {choice} to choose. Leave it out.")]
    UselessChoice { choice: Choice, mode: ModeKind },
    #[error(
        "A move may take from 1 second to less than the {ttl_seconds} for which a game is kept."
    )]
    MoveSeconds { ttl_seconds: u32 },
    #[error(
        "A first move may take from 1 second to less than the {ttl_seconds} for which a game is kept."
    )]
    FirstMoveSeconds { ttl_seconds: u32 },
    #[error("`first_move_seconds` needs `move_seconds`, the time for each later move.")]
    OnlyFirstMoveTimed,
    #[error("A player has left this game, so it has no further round. Create another.")]
    OpponentLeft,
    #[error("Only an online game has a seat to leave. Resign or delete this one.")]
    NoSeats,
    #[error("Only an online game has seats, and so players who can be away.")]
    NoPresence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Axis {
    Cell,
    Row,
    Column,
}

/// Something that can be chosen in some modes and not in others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Choice {
    Difficulty,
    Seed,
    Player,
    Name,
    #[strum(to_string = "opener of the next round")]
    NextOpener,
}
