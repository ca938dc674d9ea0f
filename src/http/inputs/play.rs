use utoipa::ToSchema;

use crate::{
    game::{Action, Target},
    http::{
        body::{Fields, FromBody},
        code::Code,
        problem::Problem,
        wire::{Difficulty, Mark},
    },
};

/// Where to play: `cell`, or `row` and `col`. All three may be sent if they agree.
#[derive(ToSchema)]
#[schema(as = Move)]
pub struct MoveRequest {
    /// `row * cols + col`, from 0.
    #[schema(nullable = false, format = Int32, minimum = 0, maximum = 224)]
    cell: Option<i64>,
    /// From 0 at the top.
    #[schema(nullable = false, format = Int32, minimum = 0, maximum = 14)]
    row: Option<i64>,
    /// From 0 at the left.
    #[schema(nullable = false, format = Int32, minimum = 0, maximum = 14)]
    col: Option<i64>,
    /// Who the client thinks is moving. A wrong one is `not_your_turn`, so that nobody plays twice.
    #[schema(nullable = false)]
    mark: Option<Mark>,
}

/// What changes for the next round. The rest stays. An online game takes no fields.
#[derive(ToSchema)]
#[schema(as = Restart)]
pub struct RestartRequest {
    /// The mark that opens.
    #[schema(nullable = false)]
    first: Option<Mark>,
    /// Only against the computer.
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
}

impl FromBody for MoveRequest {
    fn from_body(fields: &mut Fields<'_>) -> Result<Self, Problem> {
        Ok(Self {
            cell: fields.whole_number("cell")?,
            row: fields.whole_number("row")?,
            col: fields.whole_number("col")?,
            mark: fields.choice("mark")?,
        })
    }
}

impl MoveRequest {
    pub fn into_action(self) -> Result<Action, Problem> {
        let target = match (self.cell, self.row, self.col) {
            (Some(cell), None, None) => Target::Cell(cell),
            (None, Some(row), Some(col)) => Target::RowCol(row, col),
            (Some(cell), Some(row), Some(col)) => Target::Both { cell, row, col },
            (_, Some(_), None) => return Err(Problem::invalid("col", "`row` needs `col` too.")),
            (_, None, Some(_)) => return Err(Problem::invalid("row", "`col` needs `row` too.")),
            (None, None, None) => {
                let detail = r#"A move needs `cell`, or `row` and `col`, as in {"cell":4}."#;
                return Err(Problem::new(Code::InvalidRequest, detail));
            }
        };
        Ok(Action::Move { target, mark: self.mark.map(Into::into) })
    }
}

impl FromBody for RestartRequest {
    fn from_body(fields: &mut Fields<'_>) -> Result<Self, Problem> {
        Ok(Self { first: fields.choice("first")?, difficulty: fields.choice("difficulty")? })
    }
}

impl RestartRequest {
    pub fn into_action(self) -> Action {
        Action::Restart {
            first: self.first.map(Into::into),
            difficulty: self.difficulty.map(Into::into),
        }
    }
}
