//! Looking back: a game's finished rounds, and the review of one.

use actix_web::{HttpRequest, HttpResponse, web::Data};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    client::Client,
    game::{GameId, NumberedRound},
    http::{
        code::Code,
        fields::from_query,
        json,
        lenient::{Lenient, Within},
        openapi::examples,
        problem::Problem,
        views::{Review, Rounds},
    },
    service::Service,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReviewQuery {
    /// Adds `estimate` to each move.
    #[param(value_type = bool, required = false, default = false)]
    explain: Lenient<bool>,
    /// The number of a finished round, counted from 1. With 0 it is the current round.
    #[param(value_type = u32, required = false, default = 0)]
    round: Lenient<Within<0>>,
}

/// List the finished rounds
///
/// Gives the game's last 20 finished rounds. The current round is listed once it has ended, and leaves
/// the list if an undo reopens it. A round that was restarted before its end is not listed.
#[utoipa::path(
    get, path = "/v1/games/{id}/rounds", tag = "Games", operation_id = "listRounds", params(GameId),
    responses((status = 200, description = "The rounds.", body = Rounds, example = json!(examples::rounds()))),
)]
pub async fn list(id: GameId, service: Data<Service>) -> Result<HttpResponse, Problem> {
    let game = service.read(id).await?;
    Ok(json::uncached(&Rounds::new(&service.finished_rounds(id, &game)?)))
}

/// Review a round
///
/// Sets each move of a round beside the best one. Every outcome is exact on boards of up to 25 cells.
/// On larger ones it says what about a second of search can prove, and `best` is the played move
/// unless another is proved better.
#[utoipa::path(
    get, path = "/v1/games/{id}/review", tag = "Analysis", operation_id = "reviewRound", params(GameId, ReviewQuery),
    responses((status = 200, description = "The review.", body = Review, example = json!(examples::review()))),
    extensions(("x-errors" = json!([Code::EngineBusy]))),
)]
pub async fn review(
    request: HttpRequest,
    id: GameId,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let ReviewQuery { explain, round } = from_query(request.query_string())?;
    let game = service.read(id).await?;
    let numbered = match round.get() {
        None | Some(0) => game.current_round(),
        Some(number) if number == game.round_number() => game.current_round(),
        Some(number) => find(number, service.finished_rounds(id, &game)?, game.round_number())?,
    };
    let moves = service.review(client, &numbered).await?;
    let explain = explain.get().unwrap_or_default();
    Ok(json::uncached(&Review::new(game.version(), &numbered, &moves, explain)))
}

fn find(number: u32, finished: Vec<NumberedRound>, current: u32) -> Result<NumberedRound, Problem> {
    finished.into_iter().find(|numbered| numbered.number == number).ok_or_else(|| {
        let fault = format!(
            "must be the current round, {current}, or one that the game's /rounds lists, not {number}"
        );
        Problem::invalid("round", fault)
    })
}
