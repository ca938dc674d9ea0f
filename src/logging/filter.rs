//! `RUST_LOG`: a level, and levels for single targets, as in `warn,tictactoe::request=info`.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;

const LEVELS: &str = "off, error, warn, info, debug and trace";

/// The filter, and a warning for each part that it could not use.
///
/// tracing's own parser takes an unknown word for a target and mutes all the others, so a misspelt
/// level would silence the log.
pub fn parse(text: &str) -> (Targets, Vec<String>) {
    let mut filter = Targets::new().with_default(LevelFilter::INFO);
    let mut warnings: Vec<String> = Vec::new();
    let directives = text.split(',').map(|part| part.trim().trim_matches('"'));
    for directive in directives.filter(|directive| !directive.is_empty()) {
        if let Some(level) = level(directive) {
            filter = filter.with_default(level);
        } else if let Some((target, level)) = target_with_level(directive) {
            filter = filter.with_target(target, level);
        } else {
            warnings.push(format!(
                "RUST_LOG has {directive:?}, which is ignored. The levels are {LEVELS}."
            ));
        }
    }
    // actix-server would otherwise log its workers ahead of the line that gives the URL.
    if filter.default_level() == Some(LevelFilter::INFO) && !text.contains("actix") {
        filter = filter.with_target("actix_server", LevelFilter::WARN);
    }
    (filter, warnings)
}

fn level(name: &str) -> Option<LevelFilter> {
    match name.trim() {
        // tracing would take it for `error`.
        "" => None,
        name => name.parse().ok(),
    }
}

/// A target on its own gets every level, but only if it is one that this program has.
fn target_with_level(directive: &str) -> Option<(&str, LevelFilter)> {
    if let Some((target, name)) = directive.split_once('=') {
        return Some((target.trim(), level(name)?));
    }
    let is_ours = directive.starts_with("tictactoe") || directive.starts_with("actix");
    is_ours.then_some((directive, LevelFilter::TRACE))
}
