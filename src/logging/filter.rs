//! `RUST_LOG` as people write it.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::{ParseError, Targets};

/// The filter, and a warning for each word that it could not use.
///
/// tracing takes an unknown word for a target and mutes all the others, so the default level
/// stands here unless a level replaces it.
pub fn parse(text: &str) -> Result<(Targets, Vec<String>), ParseError> {
    let mut directives: Vec<String> = vec!["info".into()];
    let mut warnings: Vec<String> = Vec::new();
    for directive in
        text.split(',').map(|part| part.trim().trim_matches('"')).filter(|part| !part.is_empty())
    {
        match directive.split_once('=') {
            Some((target, name)) => directives.push(format!("{}={}", target.trim(), level(name))),
            None if level(directive).parse::<LevelFilter>().is_ok() => directives[0] = level(directive),
            None if ["tictactoe", "actix"].iter().any(|ours| directive.starts_with(ours)) => {
                directives.push(directive.into());
            }
            None => warnings.push(format!(
                "RUST_LOG has {directive:?}, which is ignored. The levels are off, error, warn, info, debug and trace."
            )),
        }
    }
    // actix-server would otherwise log its workers ahead of the line that gives the URL.
    if directives[0] == "info" && !text.contains("actix") {
        directives.push("actix_server=warn".into());
    }
    Ok((directives.join(",").parse()?, warnings))
}

/// Other loggers' names for the levels.
fn level(name: &str) -> String {
    match name.trim().to_ascii_lowercase().as_str() {
        "none" | "silent" => "off",
        "critical" | "fatal" | "err" => "error",
        "warning" => "warn",
        "information" | "notice" => "info",
        other => other,
    }
    .into()
}
