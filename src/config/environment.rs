//! The environment as deployments really set it: with empty variables, and with misspelt ones.

use std::{env, ffi::OsStr};

use clap::{Arg, Command};

const PREFIX: &str = "TICTACTOE_";

/// Takes an empty variable for an unset one, because Compose makes one of a missing value. An empty
/// store stays an error, since falling back to memory would lose games in silence.
pub fn ignore_empty_variables(command: Command) -> Command {
    let is_empty = |name: &OsStr| env::var(name).is_ok_and(|value| value.trim().is_empty());
    let has_store_file = env::var("TICTACTOE_STORE_FILE").is_ok_and(|path| !path.trim().is_empty());
    command.mut_args(|setting| {
        // With a file to give the store, an empty variable for it does no harm.
        let may_be_empty = setting.get_id() != "store" || has_store_file;
        if may_be_empty && setting.get_env().is_some_and(is_empty) {
            setting.env(None)
        } else {
            setting
        }
    })
}

/// A warning for each variable that has this program's prefix and is no setting. None has a value
/// in it, which might be a password.
pub fn unknown_variables(command: &Command) -> Vec<String> {
    let settings: Vec<&str> =
        command.get_arguments().filter_map(Arg::get_env).filter_map(OsStr::to_str).collect();
    let mut warnings: Vec<String> = Vec::new();
    for (name, value) in env::vars_os() {
        let name = name.to_string_lossy();
        if settings.contains(&name.as_ref()) || is_service_link(&name, &value.to_string_lossy()) {
            continue;
        }
        if let Some(typed) = name.to_ascii_uppercase().strip_prefix(PREFIX)
            && let Some(nearest) = nearest(typed, &settings)
        {
            let name = name.escape_debug();
            warnings
                .push(format!("{name} is not a setting, and is ignored. Did you mean {nearest}?"));
        }
    }
    warnings
}

/// Kubernetes makes these for each Service, and one may have this program's name.
fn is_service_link(name: &str, value: &str) -> bool {
    value.starts_with("tcp://") || name.contains("_SERVICE_") || name.contains("_PORT_")
}

/// `typed` is a variable's name without the prefix.
fn nearest<'a>(typed: &str, settings: &[&'a str]) -> Option<&'a str> {
    let edits =
        |setting: &&str| strsim::damerau_levenshtein(typed, setting.trim_start_matches(PREFIX));
    settings.iter().copied().min_by_key(edits)
}
