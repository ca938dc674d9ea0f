//! Random positions of every shape, written in every style, come back the same or are refused.

use std::cell::Cell;

use proptest::{collection::vec, prelude::*, sample::select};

use super::check;
use crate::support::*;

#[derive(Clone, Debug)]
struct Position {
    rows: usize,
    cols: usize,
    cells: Vec<Option<char>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Free {
    Sign(&'static str),
    NumberFrom(usize),
    /// A blank and each sign, in turn.
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rules {
    None,
    /// `-----`
    Plain,
    /// `-+-+-`
    Crossed,
    /// `-|-|-`
    Barred,
    /// `─┼─┼─`, also above and below.
    Boxed,
    /// Only below the first row.
    Markdown,
    /// `:-:`, only below the first row.
    Aligned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blanks {
    AsDrawn,
    Trimmed,
    Added(usize),
    Indented(usize),
}

#[derive(Clone, Copy, Debug)]
struct Style {
    separator: &'static str,
    padding: &'static str,
    free: Free,
    has_outer_bars: bool,
    rules: Rules,
    blanks: Blanks,
    line_end: &'static str,
    is_list: bool,
}

/// Sparse boards have the empty rows and columns that a reader can mistake for layout.
fn position() -> impl Strategy<Value = Position> {
    let side = || prop_oneof![3..=5_usize, 3..=15_usize];
    let densities = select(&[0.02, 0.1, 0.3, 0.7]);
    let any = (side(), side(), densities).prop_flat_map(|(rows, cols, density)| {
        let cell = proptest::option::weighted(density, select(&['X', 'O']));
        vec(cell, rows * cols).prop_map(move |cells| Position { rows, cols, cells })
    });
    any.prop_filter("a game can start from it", Position::is_in_play)
}

impl Position {
    /// Whether it has a free cell, and no line as long as its longer side.
    fn is_in_play(&self) -> bool {
        let (cols, length) = (self.cols, self.rows.max(self.cols));
        let is_line = |start: usize, step: usize| {
            let first = self.cells[start];
            first.is_some() && (1..length).all(|index| self.cells[start + index * step] == first)
        };
        let across = cols == length && (0..self.rows).any(|row| is_line(row * cols, 1));
        let down = self.rows == length && (0..cols).any(|col| is_line(col, cols));
        let slanted = self.rows == cols && (is_line(0, cols + 1) || is_line(cols - 1, cols - 1));
        self.cells.contains(&None) && !(across || down || slanted)
    }
}

fn style() -> impl Strategy<Value = Style> {
    let separator =
        prop_oneof![select(&["", " ", ",", ", ", ";", "\t"]), select(&["|", " | ", "│"])];
    let free = prop_oneof![
        3 => select(&[" ", " ", ""]).prop_map(Free::Sign),
        3 => select(&[".", "-", "_"]).prop_map(Free::Sign),
        1 => select(&[Free::NumberFrom(0), Free::NumberFrom(1), Free::Mixed]),
    ];
    let rules = select(&[
        Rules::Plain,
        Rules::Crossed,
        Rules::Barred,
        Rules::Boxed,
        Rules::Markdown,
        Rules::Aligned,
    ]);
    let blanks = prop_oneof![
        select(&[Blanks::AsDrawn, Blanks::Trimmed]),
        select(&[Blanks::Added(1), Blanks::Added(2), Blanks::Indented(1), Blanks::Indented(4)]),
    ];
    let parts = (
        separator,
        select(&["", " "]),
        free,
        any::<bool>(),
        prop_oneof![Just(Rules::None), rules],
        blanks,
        select(&["\n", "\r\n", "/"]),
        proptest::bool::weighted(0.1),
    );
    let style = parts.prop_map(
        |(separator, padding, free, has_outer_bars, rules, blanks, line_end, is_list)| Style {
            separator,
            padding,
            free,
            has_outer_bars,
            rules,
            blanks,
            line_end,
            is_list,
        },
    );
    style.prop_map(Style::made_legible)
}

impl Style {
    /// Leaves out what would make its text the very same as a plain drawing of another board.
    fn made_legible(mut self) -> Self {
        let has_bars = self.separator.contains(['|', '│']);
        let has_only_spaces = matches!(self.separator, "" | " ");
        if has_only_spaces {
            self.padding = "";
        }
        if has_only_spaces && matches!(self.free, Free::Sign("" | " ") | Free::Mixed) {
            // Any blank is then a cell.
            self.free = Free::Sign(" ");
            self.blanks = Blanks::AsDrawn;
        }
        if self.separator.is_empty() && matches!(self.free, Free::NumberFrom(_)) {
            self.free = Free::Sign(".");
        }
        if self.rules == Rules::Aligned && !has_bars {
            self.rules = Rules::None;
        }
        self.has_outer_bars &= has_bars || has_only_spaces;
        let rule_is_like_a_row = matches!(self.free, Free::Sign("-") | Free::Mixed)
            && (self.separator.is_empty() || self.padding.is_empty() && self.rules != Rules::Plain);
        if rule_is_like_a_row && self.rules != Rules::Boxed {
            self.rules = Rules::None;
        }
        self
    }

    fn draw(self, position: &Position) -> Value {
        let symbol = |(index, cell): (usize, &Option<char>)| {
            let text = match (cell, self.free) {
                (Some(mark), _) => mark.to_string(),
                (None, Free::Sign(sign)) => sign.into(),
                (None, Free::NumberFrom(start)) => (start + index).to_string(),
                (None, Free::Mixed) => [" ", ".", "-", "_", "."][index % 5].into(),
            };
            [self.padding, &text, self.padding].concat()
        };
        let symbols: Vec<String> = position.cells.iter().enumerate().map(symbol).collect();
        let rows = symbols.chunks(position.cols).map(|row| self.framed(&row.join(self.separator)));

        let rule = self.rule(position.cols);
        let mut lines: Vec<String> = Vec::new();
        for (index, row) in rows.enumerate() {
            let has_rule_above = match self.rules {
                Rules::None => false,
                Rules::Boxed => true,
                Rules::Markdown | Rules::Aligned => index == 1,
                _ => index > 0,
            };
            lines.extend(has_rule_above.then(|| rule.clone()));
            lines.push(row);
        }
        lines.extend((self.rules == Rules::Boxed).then_some(rule));

        let lines = lines.into_iter().map(|line| match self.blanks {
            Blanks::AsDrawn => line,
            Blanks::Trimmed => line.trim_end_matches(' ').into(),
            Blanks::Added(count) => line + &" ".repeat(count),
            Blanks::Indented(count) => " ".repeat(count) + &line,
        });
        let lines: Vec<String> = lines.collect();
        if self.is_list { json!(lines) } else { json!(lines.join(self.line_end)) }
    }

    fn framed(self, row: &str) -> String {
        match self.separator {
            _ if !self.has_outer_bars => row.into(),
            " | " => format!("| {row} |"),
            "│" => format!("│{row}│"),
            _ => format!("|{row}|"),
        }
    }

    fn rule(self, cols: usize) -> String {
        let cell = [self.padding, "X", self.padding].concat();
        let row = self.framed(&vec![cell; cols].join(self.separator));
        let (line, crossing) = match self.rules {
            Rules::None | Rules::Plain => ('-', '-'),
            Rules::Crossed => ('-', '+'),
            Rules::Barred | Rules::Markdown => ('-', '|'),
            Rules::Boxed => ('─', '┼'),
            Rules::Aligned => return "|:-:".repeat(cols) + "|",
        };
        row.chars().map(|sign| if "|│".contains(sign) { crossing } else { line }).collect()
    }
}

/// The response to a create with this board. Only a line along the longer side would end the game.
fn create(server: &Server, board: &Value, position: &Position, has_shape: bool) -> Answer {
    let win_length = position.rows.max(position.cols);
    let mut options = json!({"mode": "local", "board": board, "win_length": win_length});
    if has_shape {
        options["rows"] = json!(position.rows);
        options["cols"] = json!(position.cols);
    }
    server.post("/v1/games", &options)
}

#[track_caller]
fn assert_is(answer: Answer, position: &Position) {
    assert_has!(answer.ok(), {"rows": position.rows, "cols": position.cols, "board": position.cells});
}

#[test]
fn a_drawn_board_comes_back_the_same_with_its_shape_and_never_as_another_without() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    let read_without_shape = Cell::new(0);
    check(1500, &(position(), style()), |(position, style)| {
        let board = style.draw(&position);
        assert_is(create(&server, &board, &position, true), &position);

        let answer = create(&server, &board, &position, false);
        if answer.status == 201 {
            assert_is(answer, &position);
            read_without_shape.update(|count| count + 1);
        } else {
            answer.refused_saying("invalid_request", "send `rows` and `cols`");
        }
    });
    // Refusing every board would be one way never to misread one.
    assert!(read_without_shape.get() > 1200, "{read_without_shape:?}");
}

#[test]
fn rows_that_a_spreadsheet_has_trimmed_come_back_the_same_with_their_shape() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    check(200, &(position(), any::<bool>()), |(position, keeps_last_rows)| {
        let trimmed = |row: &[Option<char>]| -> Vec<String> {
            let used = row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            row[..used].iter().map(|cell| cell.iter().collect()).collect()
        };
        let mut rows: Vec<_> = position.cells.chunks(position.cols).map(trimmed).collect();
        while !keeps_last_rows && rows.pop_if(|row| row.is_empty()).is_some() {}
        assert_is(create(&server, &json!(rows), &position, true), &position);
    });
}

#[test]
fn every_shape_comes_back_the_same_from_each_clean_form_and_from_the_servers_own_text() {
    let server = Server::start(&["--rate-limit", "0", "--create-limit", "0"]);
    for (rows, cols) in (3..=15).flat_map(|rows| (3..=15).map(move |cols| (rows, cols))) {
        let moves = [cols + 1, rows * cols - 2];
        let mut cells = vec![None; rows * cols];
        cells[moves[0]] = Some('X');
        cells[moves[1]] = Some('O');
        let position = Position { rows, cols, cells };

        let game =
            server.create(&json!({"mode": "local", "rows": rows, "cols": cols, "moves": moves}));
        let text = game.with("Accept", "text/plain").get().text;
        let signs: Vec<char> = position.cells.iter().map(|cell| cell.unwrap_or('.')).collect();
        let lines: Vec<String> = signs.chunks(cols).map(String::from_iter).collect();
        let nested: Vec<_> = position.cells.chunks(cols).collect();
        for board in [json!(text), json!(lines.join("/")), json!(nested)] {
            assert_is(create(&server, &board, &position, false), &position);
        }
        for board in [json!(lines), json!(lines.concat()), json!(lines.concat().replace('.', " "))]
        {
            assert_is(create(&server, &board, &position, true), &position);
        }
    }
}
