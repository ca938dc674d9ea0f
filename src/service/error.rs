use crate::game::{Game, GameId, Refusal, TokenError};

/// Why a request was not carried out. The messages are written for the client.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no such game. It may have expired or been deleted.")]
    NotFound,
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error(
        "The game is at version {}. `If-Match` names another, or an earlier game with this id.",
        .game.version()
    )]
    Stale { id: GameId, game: Box<Game> },
    #[error("A game with this id exists. If you sent this request before, it is yours.")]
    Exists { id: GameId, game: Box<Game> },
    #[error("{refusal}")]
    Refused { refusal: Refusal, id: GameId, game: Box<Game> },
    #[error("The server holds as many games as it can (`--max-games`, or the memory of Redis).")]
    TooManyGames,
    #[error("The server's memory has no room for another round (`--max-games`).")]
    NoRoomForRound,
    #[error("The server has as many event streams open as `--max-streams` allows.")]
    TooManyStreams,
    #[error("You have as many event streams open as `--stream-limit` allows.")]
    StreamLimit,
    /// `seconds` is how long until the client may go on.
    #[error("{detail}")]
    TooFast { detail: String, seconds: u64 },
    #[error("The computer is busy with other large boards. Nothing was changed.")]
    EngineBusy,
    #[error("The store cannot be reached. A change may still have been applied: read the game.")]
    StoreUnavailable,
    #[error("The server is shutting down.")]
    Stopping,
    #[error("The server failed. The cause is in its log.")]
    Internal,
}
