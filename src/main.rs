use std::{env, process::ExitCode};

/// A request makes many small allocations. mimalloc saves 8% of its instructions over glibc's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    tictactoe::run(env::args_os())
}
