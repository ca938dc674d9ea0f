//! The command line: it reads the settings, runs a command, and turns a failure into one line.

use std::{
    error::Error,
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::{
    CommandFactory, FromArgMatches, Parser, Subcommand,
    error::{ContextValue, ErrorKind},
};

use crate::{
    config::{self, Settings},
    healthcheck, http,
    logging::Log,
    server,
};

/// The exit code for a command line that cannot be read, as clap and the shells have it.
const USAGE_ERROR: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  tictactoe                               Serve at http://127.0.0.1:8080
  tictactoe --store sqlite:games.db       Keep games across restarts
  tictactoe --host 0.0.0.0 --port 3000    Serve other machines too

Once it runs, open / to play and /docs for the API. RUST_LOG sets the log level.";

/// A tic-tac-toe server: a JSON API, a minimax opponent, and a page to play on.
#[derive(Parser)]
#[command(name = "tictactoe", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Print the OpenAPI document
    Openapi,
    /// Exit with 0 if the server at --host and --port is ready
    Healthcheck,
}

/// Runs the `tictactoe` command with these arguments, the first of which is the program's name.
///
/// Without a subcommand it sets up logging and serves until SIGTERM or SIGINT.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let (cli, warnings) = match parse(arguments) {
        Ok(parsed) => parsed,
        Err(error) if error.use_stderr() => {
            eprintln!("{}", on_one_line(&without_passwords(&error)));
            return ExitCode::from(USAGE_ERROR);
        }
        // clap hands over the text of `--help` and `--version` as an error, too.
        Err(help) => return help.print().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    };
    match execute(&cli, warnings) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", error.to_string().lines().next().unwrap_or_default());
            ExitCode::FAILURE
        }
    }
}

/// The command line, and warnings about it for the log.
fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<(Cli, Vec<String>), clap::Error> {
    let given = config::ignore_empty_variables(Cli::command()).try_get_matches_from(arguments)?;
    let mut cli = Cli::from_arg_matches(&given)?;
    let conflict = |why: &str| clap::Error::raw(ErrorKind::ArgumentConflict, why);
    cli.settings.choose_store(&given).map_err(conflict)?;
    let mut warnings = cli.settings.warnings(&given);
    warnings.extend(config::unknown_variables(&Cli::command()));
    Ok((cli, warnings))
}

fn execute(Cli { command, settings }: &Cli, warnings: Vec<String>) -> Result<(), Box<dyn Error>> {
    match command {
        Some(Command::Openapi) => {
            io::stdout().write_all(http::openapi_json(&settings.base_path).as_bytes())?;
        }
        Some(Command::Healthcheck) => healthcheck::probe(settings.address())?,
        None => {
            let (_log, log_warnings) = Log::start(settings.log_format)?;
            let warnings = [log_warnings, warnings].concat();
            actix_web::rt::System::new().block_on(server::serve(settings, warnings))?;
        }
    }
    Ok(())
}

/// clap's error with its "did you mean", and without the usage that follows.
fn on_one_line(message: &str) -> String {
    let is_usage = |line: &&str| line.starts_with("Usage:") || line.starts_with("For more");
    let lines = message.lines().map(str::trim).take_while(|line| !is_usage(line));
    lines.filter(|line| !line.is_empty()).collect::<Vec<&str>>().join("; ")
}

/// clap quotes the argument that it refuses, which may be a URL with a password in it.
fn without_passwords(error: &clap::Error) -> String {
    let mut message = error.to_string();
    for (_, quoted) in error.context() {
        if let ContextValue::String(argument) = quoted
            && let Some((credentials, _)) = argument.rsplit_once('@')
        {
            message = message.replace(&format!("{credentials}@"), "***@");
        }
    }
    message
}
