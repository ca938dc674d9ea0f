use std::{
    error::Error,
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand, error::ContextValue};

use crate::{config::Settings, healthcheck, http, logging::Log, server};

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
    let (message, code) = match Cli::try_parse_from(arguments) {
        Ok(cli) => match execute(&cli) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (format!("error: {error}"), ExitCode::FAILURE),
        },
        Err(error) if error.use_stderr() => (without_passwords(&error), ExitCode::from(2)),
        Err(help) => return help.print().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    };
    eprintln!("{}", message.lines().next().unwrap_or_default());
    code
}

fn execute(Cli { command, settings }: &Cli) -> Result<(), Box<dyn Error>> {
    match command {
        Some(Command::Openapi) => io::stdout().write_all(http::openapi_json().as_bytes())?,
        Some(Command::Healthcheck) => healthcheck::probe(settings.address())?,
        None => {
            let _log = Log::start(settings.log_format)?;
            actix_web::rt::System::new().block_on(server::serve(settings))?;
        }
    }
    Ok(())
}

/// clap quotes the argument that it refuses, which may be a URL with a password in it.
fn without_passwords(error: &clap::Error) -> String {
    error.context().fold(error.to_string(), |message, (_, value)| match value {
        ContextValue::String(argument) => match argument.rsplit_once('@') {
            Some((credentials, _)) => message.replace(&format!("{credentials}@"), "***@"),
            None => message,
        },
        _ => message,
    })
}
