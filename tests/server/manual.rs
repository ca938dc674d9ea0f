//! The README and the docs say what the server does.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use regex::Regex;

use crate::support::*;

/// Turns what differs from run to run into constants, and evens out white space.
fn normalised(text: &str) -> String {
    let varying = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{48}|\d{4}-\d\d-\d\dT[\d:]+Z";
    Regex::new(varying).unwrap().replace_all(text, "…").split_whitespace().collect()
}

/// Runs the `console` blocks of a page in one shell, and answers how many commands they had.
fn run_examples(page: &str) -> usize {
    let server = Server::start(&[]);
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let (commands, shown): (Vec<_>, Vec<_>) = blocks
        .flat_map(str::lines)
        .partition(|line| line.starts_with("$ ") || line.starts_with("> "));
    let script: Vec<_> = commands.iter().map(|line| &line[2..]).collect();
    let script = script.join("\n").replace("localhost:8080", &server.address.to_string());

    let output = Command::new("sh").args(["-ec", &script]).output().unwrap();
    assert!(output.status.success(), "{page}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(
        normalised(&printed) == normalised(&shown.concat()),
        "{page} really prints:\n{printed}"
    );
    commands.len()
}

fn pages() -> Vec<String> {
    let docs =
        fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    docs.filter(|path| path.rsplit('.').next() == Some("md")).chain(["README.md".into()]).collect()
}

#[test]
#[ignore = "needs curl, jq and openssl"]
fn every_example_prints_what_its_page_shows() {
    assert!(pages().iter().map(|page| run_examples(page)).sum::<usize>() >= 15);
}

/// A page without its code blocks, in which `#` starts no heading and brackets make no link.
#[test]
fn the_commands_that_start_a_server_keep_its_games_in_a_file() {
    let starts = Regex::new(r"(?m)^(TICTACTOE_\S+ )*tictactoe( .*)?$").unwrap();
    let manual: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let lines: Vec<_> = starts.find_iter(&manual).map(|line| line.as_str()).collect();
    assert_eq!(lines.len(), 3);
    for line in lines {
        let folder = tempfile::TempDir::new().unwrap();
        let line = line.replace("0.0.0.0", "127.0.0.1");
        let (variables, flags) = line.split_once("tictactoe").unwrap();
        let mut command = command(&flags.split_whitespace().collect::<Vec<_>>());
        let variables = variables.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        command.envs(variables).current_dir(&folder);
        let game = Server::spawn(&mut command).local();
        assert_eq!(game.via(&Server::spawn(&mut command)).read()["id"], game.id());
    }
}

fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages().iter().map(Path::new).chain([Path::new("CHANGELOG.md")]) {
        for found in link.captures_iter(&prose(page)) {
            let file = if found[1].is_empty() { page } else { &page.with_file_name(&found[1]) };
            let has_heading = |anchor: &str| anchors(file).iter().any(|known| known == anchor);
            if !file.exists() || found.get(2).is_some_and(|anchor| !has_heading(anchor.as_str())) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "of {count} links, these are broken: {broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = fs::read_to_string("README.md").unwrap();
    for page in pages().iter().filter(|page| page.starts_with("docs")) {
        assert!(readme.contains(&format!("]({page})")), "{page}");
    }
}

#[test]
fn the_settings_page_has_every_flag_with_its_default() {
    let help = String::from_utf8(command(&["--help"]).output().unwrap().stdout).unwrap();
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = fs::read_to_string("docs/settings.md").unwrap();
    let pattern =
        Regex::new(r"(--[a-z-]+) <.*?\[env: ([A-Z_]+)[^\]]*\](?: \[default: ([^\]]+)\])?").unwrap();
    assert_eq!(pattern.find_iter(&help).count(), page.matches("\n| `--").count());
    for setting in pattern.captures_iter(&help) {
        let default =
            setting.get(3).map(|default| format!(" `{}` |", default.as_str())).unwrap_or_default();
        let row = format!("| `{}` | `{}` |{default}", &setting[1], &setting[2]);
        assert!(page.contains(&row), "docs/settings.md lacks {row}");
    }
}

/// Everything in backticks in one column of the table that has this header line.
fn quoted_in_column(page: &str, header: &str, column: usize) -> Vec<String> {
    let table = page.split_once(header).expect(header).1;
    let rows = table.lines().skip(1).take_while(|line| line.starts_with('|'));
    let cells = rows.map(|row| row.split('|').nth(1 + column).unwrap());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

#[test]
fn the_api_page_has_a_row_for_every_operation_and_for_no_other() {
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    let mut operations = BTreeSet::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        let methods = ["GET", "POST", "PUT", "PATCH", "DELETE"].into_iter();
        let methods = methods.filter(|method| item.get(method.to_lowercase()).is_some());
        operations.extend(methods.map(|method| format!("{method} {path}")));
    }
    let page = fs::read_to_string("docs/api.md").unwrap();
    // A row may list more paths after its first, and they are all read with `GET`.
    let with_method =
        |route: String| if route.starts_with('/') { format!("GET {route}") } else { route };
    let listed = quoted_in_column(&page, "| Route | Does |", 0).into_iter().map(with_method);
    assert_eq!(listed.collect::<BTreeSet<_>>(), operations);
}

#[test]
fn the_api_page_has_a_row_for_every_error_code_and_for_no_other() {
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    let codes = spec["components"]["schemas"]["ErrorCode"]["enum"].clone();
    let codes: BTreeSet<String> = serde_json::from_value(codes).unwrap();
    let page = fs::read_to_string("docs/api.md").unwrap();
    let listed = quoted_in_column(&page, "| Status | `code` | When |", 1);
    assert_eq!(BTreeSet::from_iter(listed), codes);
}

#[test]
fn the_api_page_explains_every_field_of_a_game_and_of_a_create() {
    let spec: Value = serde_json::from_str(SPEC).unwrap();
    let schemas = &spec["components"]["schemas"];
    let fields = |schema: &str| -> BTreeSet<_> {
        schemas[schema]["properties"].as_object().unwrap().keys().cloned().collect()
    };
    let page = fs::read_to_string("docs/api.md").unwrap();
    let listed = |header| BTreeSet::from_iter(quoted_in_column(&page, header, 0));

    let always: BTreeSet<_> = serde_json::from_value(schemas["Game"]["required"].clone()).unwrap();
    assert_eq!(listed("| Field | Holds |"), always);
    assert_eq!(listed("| Optional field | Holds | Is there |"), &fields("Game") - &always);
    assert_eq!(listed("| Setting | Values | Default |"), fields("NewGame"));
}

#[test]
fn the_forms_of_a_board_or_of_a_move_list_all_give_the_same_position() {
    let server = Server::start(&[]);
    let page = fs::read_to_string("docs/input.md").unwrap().replace(r"\|", r"\u007c");
    for (header, field, rows) in
        [("| Form | Board |", "board", 3), ("| Form | Moves |", "moves", 15)]
    {
        let position = |form: &String| {
            let form: Value = serde_json::from_str(form).unwrap();
            let body = json!({ "mode": "local", "rows": rows, field: form });
            server.post("/v1/games", &body).ok()["board"].to_string()
        };
        let forms = quoted_in_column(&page, header, 1);
        assert!(forms.len() > 5);
        assert_eq!(forms.iter().map(position).collect::<BTreeSet<_>>().len(), 1, "{field}");
    }
}
