//! A JSON REST service for tic-tac-toe and larger boards, with a minimax opponent.
//!
//! The interface is the HTTP API and the command line, which [`run`] starts.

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
            Difficulty, SearchBoard, Seed, Verdict, analyse, board, choose_move, explain, model,
            pattern, review, score, search,
        },
        game::{Game, GameId, Mode, Moment, Round, Timestamp},
        http::game_json,
        rules::{Cell, CellSet, Mark, Outcome, Position, Rules, Shape},
    };
}
