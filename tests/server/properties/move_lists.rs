//! Random records, with their numbers in any layout, give the same moves or are refused.

use proptest::{
    prelude::*,
    sample::{Index, select, subsequence},
};

use super::check;
use crate::support::*;

#[derive(Clone, Copy, Debug)]
struct Layout {
    moves_to_a_number: usize,
    after_number: &'static str,
    /// The numbers run down each column in turn, or else along each line.
    runs_down: bool,
    columns: usize,
    gap: &'static str,
    line_end: &'static str,
    is_upper_case: bool,
}

/// Cells with no line among them, whoever plays which: each has an even row and an even column.
fn moves() -> impl Strategy<Value = Vec<usize>> {
    let apart: Vec<usize> =
        (0..225).filter(|cell| cell / 15 % 2 == 0 && cell % 15 % 2 == 0).collect();
    subsequence(apart, 1..40).prop_shuffle()
}

fn layout() -> impl Strategy<Value = Layout> {
    let parts = (
        1..=2_usize,
        select(&[". ", ".", ") ", " ", ".\t"]),
        any::<bool>(),
        select(&[1, 2, 3, 5, 100]),
        select(&[" ", "   ", "\t", ", ", "; "]),
        select(&["\n", "\r\n", " \n\n"]),
        any::<bool>(),
    );
    parts.prop_map(
        |(moves_to_a_number, after_number, runs_down, columns, gap, line_end, is_upper_case)| {
            Layout {
                moves_to_a_number,
                after_number,
                runs_down,
                columns,
                gap,
                line_end,
                is_upper_case,
            }
        },
    )
}

fn names(moves: &[usize]) -> Vec<String> {
    let name = |cell: &usize| format!("{}{}", &"abcdefghijklmno"[cell % 15..][..1], 15 - cell / 15);
    moves.iter().map(name).collect()
}

impl Layout {
    fn entries(self, names: &[String]) -> Vec<String> {
        let numbered = (1..).zip(names.chunks(self.moves_to_a_number));
        numbered
            .map(|(number, turn)| format!("{number}{}{}", self.after_number, turn.join(" ")))
            .collect()
    }

    fn write(self, entries: &[String]) -> String {
        let height = entries.len().div_ceil(self.columns);
        let mut lines: Vec<Vec<&str>> = vec![Vec::new(); height];
        for (index, entry) in entries.iter().enumerate() {
            lines[if self.runs_down { index % height } else { index / self.columns }].push(entry);
        }
        let lines: Vec<String> = lines.iter().map(|line| line.join(self.gap)).collect();
        let text = lines.join(self.line_end);
        if self.is_upper_case { text.to_uppercase() } else { text }
    }
}

fn create(server: &Server, record: &str) -> Answer {
    server.post("/v1/games", &json!({"mode": "local", "rows": 15, "moves": record}))
}

#[test]
fn a_record_is_played_by_its_numbers_in_any_layout() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    let head = select(&["", "[Event \"?\"]\n[GameType \"61,15\"]\n\n"]);
    let ending = select(&["", "\n", " 1-0", " resign", " *", "\n1/2-1/2\n"]);
    check(400, &(moves(), layout(), head, ending), |(moves, layout, head, ending)| {
        let record = layout.write(&layout.entries(&names(&moves)));
        assert_has!(create(&server, &[head, &record, ending].concat()).ok(), {"moves": moves});
    });
}

#[test]
fn a_record_with_a_turn_missing_or_repeated_is_refused_in_any_layout() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    let long_enough = moves().prop_filter("three entries", |moves| moves.len() >= 6);
    let damage = select(&["", "--", "-", "pass", "...", "no entry", "entry twice"]);
    check(
        400,
        &(long_enough, layout(), damage, any::<Index>()),
        |(moves, layout, damage, place)| {
            // The last entry is spared: without it, the record is that of a shorter game.
            let place = place.index(moves.len() - 2);
            let mut names = names(&moves);
            if !damage.contains("entry") {
                names[place] = damage.into();
            }
            let mut entries = layout.entries(&names);
            let entry = place / layout.moves_to_a_number;
            match damage {
                "no entry" => drop(entries.remove(entry)),
                "entry twice" => entries.push(entries[entry].clone()),
                _ => {}
            }
            create(&server, &layout.write(&entries))
                .refused_saying("invalid_request", "cannot be read at `");
        },
    );
}
