//! What happens within a game: moves, undo, resignation, and the next round.

use serde_json::json;

use crate::{
    game::Action,
    http::{
        answers,
        code::Code,
        doc::{Doc, examples},
        endpoint::Answer,
        inputs::{MoveRequest, RestartRequest},
        request::Request,
    },
};

pub async fn make_move(request: &mut Request) -> Answer {
    let action = request.body::<MoveRequest>().await?.into_action()?;
    act(request, &action).await
}

pub fn move_doc() -> Doc {
    play_doc("makeMove", "Play a move")
        .about(
            "The computer's reply is in the same answer and the same write. Faults are checked in \
             this order: the body's form, the game exists, the token, `If-Match`, waiting or over, \
             the turn, the range, the cell is free.",
        )
        .body::<MoveRequest>([
            ("By cell", json!({"cell": 0})),
            ("By row and column", json!({"row": 0, "col": 0, "mark": "X"})),
        ])
        .answers_game(&examples::against_computer(&[0, 4]))
        .refuses([Code::GameOver, Code::NotYourTurn, Code::CellOutOfRange, Code::CellOccupied])
        .refuses([Code::EngineBusy])
}

pub async fn undo(request: &mut Request) -> Answer {
    request.body::<()>().await?;
    act(request, &Action::Undo).await
}

pub fn undo_doc() -> Doc {
    play_doc("undoMove", "Take a move back")
        .about(
            "Against the computer it goes back to before the person's last move, and in a local game \
             by one move. It reopens a round that ended on the board, and takes it out of `score`. A \
             resigned round stays ended.",
        )
        .empty_body()
        .answers_game(&examples::after(&Action::Undo))
        .refuses([Code::NothingToUndo, Code::GameOver, Code::NotAllowedOnline])
}

pub async fn resign(request: &mut Request) -> Answer {
    request.body::<()>().await?;
    act(request, &Action::Resign).await
}

pub fn resign_doc() -> Doc {
    play_doc("resignRound", "Give up the round")
        .about(
            "Who resigns is the person against the computer, the side to move in a local game, and \
             online the token's seat, on or off its turn.",
        )
        .empty_body()
        .answers_game(&examples::after(&Action::Resign))
        .refuses([Code::GameOver])
}

pub async fn restart(request: &mut Request) -> Answer {
    let action = request.body::<RestartRequest>().await?.into_action();
    act(request, &action).await
}

pub fn restart_doc() -> Doc {
    play_doc("restartGame", "Start the next round")
        .about(
            "The id and the score stay. A computer or local game restarts at any time, and an \
             unfinished round is not scored. An online game restarts once its round has ended: one \
             seat's call sets `restart_requested_by`, and the other's starts the round with the other \
             mark opening.",
        )
        .optional_body::<RestartRequest>([
            ("As before", json!({})),
            ("With changes", json!({"first": "O", "difficulty": "hard"})),
        ])
        .answers_game(&examples::after(&Action::Restart { first: None, difficulty: None }))
        .refuses([Code::RoundInProgress, Code::EngineBusy])
}

async fn act(request: &Request, action: &Action) -> Answer {
    let (caller, id) = (request.caller()?, request.game_id()?);
    let game = request.state.service.act(id, &caller, action).await?;
    Ok(answers::game(&request.http, id, &game))
}

fn play_doc(id: &str, summary: &str) -> Doc {
    Doc::new("Play", id, summary).changes_game().refuses([Code::WaitingForOpponent])
}
