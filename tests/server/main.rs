//! Black-box tests: each starts the real binary and speaks HTTP to it. Every answer is also checked
//! against the committed spec.
//!
//! Tests that need another program or take long are marked `ignore`, with the reason.
//! `cargo test -- --ignored` runs them.

#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod analysis;
mod base_path;
mod bodies;
mod cell_names;
mod chosen_ids;
mod clock;
mod command_line;
mod computer;
#[cfg(target_os = "linux")]
mod connections;
mod cors;
mod events;
mod headers;
mod hints;
mod large_boards;
mod leaving;
mod limits;
mod local;
mod log;
mod long_poll;
mod manual;
mod monitoring;
mod names;
mod online;
mod properties;
mod proxies;
mod review;
mod rounds;
mod routes;
mod shutdown;
mod starting_positions;
mod stores;
mod support;
