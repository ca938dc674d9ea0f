//! A game drawn for people with curl.

use std::fmt::{self, Display, Formatter};

use super::game::date;
use crate::{
    game::{Clock, Ending, Game, GameId, Offers, RoundResult, Score, Seats, Status, Token},
    notation,
    rules::{Cell, Mark, Position, Shape},
};

pub struct GameText<'a> {
    pub id: GameId,
    pub game: &'a Game,
    /// The reader's token, which tells whose mark is theirs in an online game.
    pub token: Option<&'a Token>,
    pub shows_token: bool,
}

impl Display for GameText<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let round = self.game.round();
        let seats = self.game.mode().seats();
        let (position, status) = self.game.position_and_status();
        let Score { x, o, draws } = self.game.history().score().with(status.ending());

        writeln!(out, "{}", notation::draw(&position, round.moves().last().copied()))?;
        writeln!(out, "Game:   {}", self.id.expose())?;
        if let Some(mark) = self.reader() {
            writeln!(out, "You:    {mark}")?;
        }
        writeln!(out, "Status: {}", self.describe(status, &position))?;
        writeln!(out, "Score:  X {x}, O {o}, draws {draws}")?;
        if round.rules().is_exact() {
            writeln!(out, "Rule:   exactly {} in a row", round.rules().win_length())?;
        }
        let names = seats.and_then(Seats::names).unwrap_or_default();
        for mark in Mark::ALL {
            if let Some(name) = names[mark.index()] {
                writeln!(out, "Name {mark}: {name}")?;
            }
        }
        if let Some(clock) = round.clock() {
            write_clock(out, clock)?;
        }
        if let Some(seats) = seats {
            write_offers(out, seats.offers)?;
        }
        if let Some(mark) = seats.and_then(|seats| seats.left) {
            writeln!(out, "Left:   {mark}")?;
        }
        if self.shows_token
            && let Some(token) = self.token
        {
            writeln!(out, "Token:  {}", token.expose())?;
        }
        Ok(())
    }
}

impl GameText<'_> {
    /// The mark of whoever reads this, where the game has such a thing.
    fn reader(&self) -> Option<Mark> {
        match self.game.mode().computer() {
            Some(computer) => Some(computer.player),
            None => self.game.mode().seats()?.held_by(self.token?),
        }
    }

    fn describe(&self, status: Status, position: &Position) -> String {
        match status {
            Status::Waiting => "waiting for an opponent to join".into(),
            Status::ToMove(mark) if self.reader() == Some(mark) => "your move".into(),
            Status::ToMove(mark) => format!("{mark} to move"),
            Status::Ended(ending) => {
                let result = match self.reader().map(|reader| ending.result_for(reader)) {
                    Some(RoundResult::Win) => "you win, ",
                    Some(RoundResult::Lose) => "you lose, ",
                    Some(RoundResult::Draw) | None => "",
                };
                format!("{result}{}", describe_ending(ending, position))
            }
        }
    }
}

fn describe_ending(ending: Ending, position: &Position) -> String {
    match ending {
        Ending::FullBoard => "a draw".into(),
        Ending::Agreement => "a draw by agreement".into(),
        Ending::Resignation { winner } => format!("{winner} won by resignation"),
        Ending::Timeout { winner } => format!("{winner} won on time"),
        Ending::Line { winner } => {
            let lines: Vec<String> =
                position.winning_lines().iter().map(|line| spell(position.shape(), line)).collect();
            format!("{winner} won on {}", lines.join(" and "))
        }
    }
}

fn spell(shape: Shape, line: &[Cell]) -> String {
    let cells: Vec<String> =
        line.iter().map(|&cell| notation::cell_as_drawn(shape, cell)).collect();
    cells.join("-")
}

fn write_offers(
    out: &mut Formatter<'_>,
    Offers { draw, takeback, rematch }: Offers,
) -> fmt::Result {
    let wishes = [
        (draw, "offers a draw"),
        (takeback, "asks for a takeback"),
        (rematch, "asks for a rematch"),
    ];
    for (offering, wish) in wishes {
        if let Some(mark) = offering.by {
            writeln!(out, "Offer:  {mark} {wish}")?;
        }
    }
    Ok(())
}

fn write_clock(out: &mut Formatter<'_>, clock: Clock) -> fmt::Result {
    write!(out, "Clock:  {} s a move", clock.move_seconds)?;
    if let Some(seconds) = clock.first_move_seconds {
        write!(out, ", {seconds} s for the first")?;
    }
    if let Some(deadline) = clock.deadline {
        write!(out, ", until {}", date(deadline))?;
    }
    writeln!(out)
}
