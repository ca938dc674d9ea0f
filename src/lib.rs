//! A JSON REST service for tic-tac-toe and larger boards, with a minimax opponent.
//!
//! The interface is the HTTP API and the command line, which [`run`] starts.
//!
//! # Follow one move
//!
//! 1. **The route.** `make_move` in `http/routes/play.rs` reads `{"cell": 4}`, and `act` in
//!    `service/change.rs` loads the game.
//! 2. **The check.** `play` in `game/transitions.rs` and `check_move` in `rules/position.rs` refuse
//!    a move after the end, out of turn, off the board or on a taken cell.
//! 3. **The reply.** `with_reply` in `game/mod.rs` asks the engine. On 3×3 that looks the move up in
//!    what `minimax` in `engine/minimax.rs` has solved.
//! 4. **The winning line.** In `rules/lines.rs`, `completes_line` decides a win, and
//!    `winning_lines` lists its cells.
//! 5. **The store.** `swap` in `store/memory.rs` puts the game with both moves in place of the old
//!    one, and `GameView` in `http/views/game.rs` is the response.
//!
//! Imports go one way, and `docs/architecture.md` gives each module's job:
//!
//! ```text
//! main → cli → server → http → service → store → game → engine, notation → rules
//! ```

mod cap_warnings;
mod cli;
mod client;
mod clock;
mod config;
mod engine;
mod game;
mod healthcheck;
mod http;
mod logging;
mod metrics;
mod notation;
mod request_notes;
mod rules;
mod server;
mod service;
mod store;

pub use cli::run;

/// What the benchmarks need. It is not an interface, and any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        engine::{
            Analysis, AnalysisQuestion, Difficulty, Evaluation, Hint, Piecewise, SearchBoard, Seed,
            Verdict, analyse, board, choose_move, model, pattern, review, score, search,
        },
        game::{Game, GameId, Mode, Moment, Round, Timestamp},
        http::game_json,
        rules::{Cell, CellSet, Mark, Outcome, Position, Rules, Shape},
    };
}
