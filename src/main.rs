use std::{env, process::ExitCode};

fn main() -> ExitCode {
    tictactoe::run(env::args_os())
}
