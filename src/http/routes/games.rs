//! A game's life: created, read, joined, deleted.

use std::time::Duration;

use actix_web::{
    HttpRequest, HttpResponse, Responder,
    http::{
        StatusCode,
        header::{HeaderValue, IF_NONE_MATCH, LOCATION},
    },
    web::Data,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    client::Client,
    config::BasePath,
    game::{
        Action, Clock, Game, GameId, ModeKind, Moment, Name, Players, RequestedCell, Token,
        TokenError,
    },
    http::{
        board::{Board, read_setup},
        body::Body,
        code::Code,
        etag::Tags,
        fields::from_query,
        headers::{bearer_token, prefers_text},
        lenient::{Lenient, Within},
        openapi::examples,
        problem::Problem,
        respond::{GameResponse, not_modified},
        views::{Difficulty, GameView, Mark, Mode, SeatedGame},
    },
    service::{Caller, Service},
};

/// Less than the 30 seconds after which many proxies and HTTP clients give up.
const DEFAULT_WAIT_SECONDS: u32 = 25;

/// How to set a game up. A field that the mode has no use for is refused.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// Defaults to `computer`.
    #[schema(value_type = Mode, required = false)]
    mode: Lenient<Mode>,
    /// The person's mark, or online the creator's seat. Defaults to `X`. Not for a local game.
    #[schema(value_type = Mark, required = false)]
    player: Lenient<Mark>,
    /// The mark that moves first. Defaults to the one with fewer on `board`, or else to `player`.
    #[schema(value_type = Mark, required = false)]
    first: Lenient<Mark>,
    /// Defaults to `expert`. Only against the computer.
    #[schema(value_type = Difficulty, required = false)]
    difficulty: Lenient<Difficulty>,
    /// Makes the computer's moves repeatable. Defaults to a random one. Only against the computer.
    #[schema(value_type = u32, required = false, format = Int64, maximum = 4_294_967_295_u32)]
    seed: Lenient<Within<0>>,
    /// Defaults to `cols`, or to 3.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    rows: Lenient<i64>,
    /// Defaults to `rows`, or to 3.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    cols: Lenient<i64>,
    /// How many in a row win: at most the longer side. Defaults to the shorter side, at most 5.
    #[schema(value_type = i32, required = false, minimum = 3, maximum = 15)]
    win_length: Lenient<i64>,
    /// Where each round starts. It may have any numbers of marks, but needs a free cell and no line.
    #[schema(value_type = Board, required = false)]
    board: Lenient<Board>,
    /// Cells that are played in turn at once, and counted in `given_moves`. The server also takes
    /// names such as `"h8"`, objects with `row` and `col`, or one string such as `"h8 i9 h9"`.
    #[schema(value_type = Vec<u16>, required = false, max_items = 225)]
    moves: Lenient<Vec<RequestedCell>>,
    /// The creator's name. Only online.
    #[schema(value_type = String, required = false, min_length = 1, max_length = 40)]
    name: Lenient<Name>,
    /// The time for each move, which must be less than `--game-ttl`.
    #[schema(value_type = i32, required = false, minimum = 1)]
    move_seconds: Lenient<i64>,
    /// With `move_seconds`: the time for each round's first move, from the create, the join or the
    /// restart. Online it defaults to the larger of `move_seconds` and 180, as far as `--game-ttl`
    /// allows. In the other modes that move has no limit by default.
    #[schema(value_type = i32, required = false, minimum = 1)]
    first_move_seconds: Lenient<i64>,
    /// An id of your own, which nobody must be able to guess. Defaults to a random one. It makes the
    /// request safe to repeat: a repeat is `game_exists`, and changes nothing. Only with `id` does an
    /// online game take your own bearer token for your seat, as a join does.
    #[schema(value_type = String, required = false, format = Uuid)]
    id: Lenient<GameId>,
    /// Makes only a run of exactly `win_length` win, which must then be 5 or more.
    #[schema(value_type = bool, required = false)]
    exact: Lenient<bool>,
}

/// Who is joining.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    #[schema(value_type = String, required = false, min_length = 1, max_length = 40)]
    name: Lenient<Name>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LongPoll {
    /// Waits until the game's `version` is not this one. No game has version 0, so 0 does not wait. A
    /// wait counts against the limits on streams.
    #[param(value_type = u32, required = false, format = Int64, default = 0)]
    after: Lenient<Within<0>>,
    /// With `after`: the seconds after which the game is sent unchanged.
    #[param(value_type = u32, required = false, maximum = 60, default = json!(DEFAULT_WAIT_SECONDS))]
    wait: Lenient<Within<0, 60>>,
}

impl NewGame {
    fn into_game(
        self,
        token: Option<Token>,
        moment: Moment,
    ) -> Result<(Game, Option<Token>), Problem> {
        let players = Players {
            kind: self.mode.get(),
            player: self.player.get(),
            difficulty: self.difficulty.get(),
            seed: self.seed.get(),
            name: self.name.get(),
            token,
        };
        let (mode, token) = players.into_mode(&mut rand::rng())?;
        let clock = Clock::new(
            mode.kind(),
            self.move_seconds.get(),
            self.first_move_seconds.get(),
            moment.ttl_seconds,
        )?;
        let sizes = [self.rows, self.cols, self.win_length];
        let setup = read_setup(sizes, self.exact, self.board.get().as_ref(), self.moves.get())?;
        let round = setup.round(self.first.get(), &mode)?;
        Ok((Game::new(mode, round.with_clock(clock), moment), token))
    }
}

/// Create a game
///
/// Starts a game, and needs no key or token. With no body, you play X against the `expert` on a 3×3
/// board, and you move first. If the computer moves first, its move is in the response. Keep the
/// response's `id` for the other calls.
#[utoipa::path(
    post, path = "/v1/games", tag = "Games", operation_id = "createGame",
    request_body(content = Option<NewGame>, examples(
        ("Against the computer" = (value = json!({"player": "X", "difficulty": "expert", "seed": 1}))),
        ("The computer opens" = (value = json!({"player": "O", "first": "X"}))),
        ("Two people at one client" = (value = json!({"mode": "local"}))),
        ("Two clients" = (value = json!({"mode": "online", "name": "Ada"}))),
        ("With a clock" = (value = json!({"move_seconds": 60, "first_move_seconds": 300}))),
        ("From a position" = (value = json!({"board": "X../.O./..X", "player": "O"}))),
        ("Five in a row" = (value = json!({"rows": 15, "cols": 15, "win_length": 5}))),
    )),
    responses((
        status = 201, description = "The new game, and online your seat in it.", body = SeatedGame,
        headers(("Location" = String, description = "The game's path.")),
        example = json!(examples::created()),
    )),
    extensions(("x-errors" = json!([
        Code::ImpossibleBoard, Code::CellOutOfRange, Code::AtCapacity, Code::StoreUnavailable, Code::EngineBusy,
        Code::GameExists, Code::InvalidToken,
    ]))),
)]
pub async fn create(
    Body(new_game): Body<NewGame>,
    request: HttpRequest,
    client: Client,
    service: Data<Service>,
    base_path: Data<BasePath>,
) -> Result<HttpResponse, Problem> {
    let id: Option<GameId> = new_game.id.get();
    let takes_token = id.is_some() && new_game.mode.get() == Some(ModeKind::Online);
    let token = if takes_token { own_token(&request)? } else { None };
    let (game, token) = new_game.into_game(token, service.moment())?;
    let (id, game) = service.create(client, id, game).await?;
    let mut response = GameResponse::Seated(id, game, token).respond_to(&request);
    let path = HeaderValue::try_from(format!("{}/v1/games/{}", base_path.as_str(), id.expose()));
    response.headers_mut().insert(LOCATION, path.expect("the path is plain ASCII"));
    *response.status_mut() = StatusCode::CREATED;
    Ok(response)
}

/// Read a game
///
/// Gives the game as it stands. To wait for the opponent, send the `version` that you have as `after`.
/// Reading does not put off the game's expiry.
#[utoipa::path(
    get, path = "/v1/games/{id}", tag = "Games", operation_id = "getGame", params(GameId, Tags, LongPoll),
    responses(
        (status = 200, description = "The game.", body = GameView, example = json!(examples::game())),
        (status = 304, description = "The game still has that `ETag`."),
    ),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn read(
    request: HttpRequest,
    id: Result<GameId, Problem>,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let cached = Tags::read(request.headers(), &IF_NONE_MATCH)?;
    let id = id?;
    let LongPoll { after, wait } = from_query(request.query_string())?;
    let wait = Duration::from_secs(wait.get().unwrap_or(DEFAULT_WAIT_SECONDS).into());
    let game = match after.get() {
        Some(seen) => Box::pin(service.wait_for_change(client, id, seen, wait)).await?,
        None => service.read(id).await?,
    };
    if cached.is_some_and(|tags| tags.include(game.revision())) && !prefers_text(&request) {
        return Ok(not_modified(&game));
    }
    Ok(GameResponse::Game(id, game).respond_to(&request))
}

/// Take the free seat of an online game
///
/// Makes you the second player, and gives you `seat.token` for your moves. You may send a bearer token
/// of your own (32 to 128 characters, such as a random UUID), which becomes the seat's. A join with a
/// token that already has a seat gets that seat again, so it is safe to repeat.
#[utoipa::path(
    post, path = "/v1/games/{id}/join", tag = "Games", operation_id = "joinGame", params(Caller),
    request_body(content = Option<Join>, example = json!({"name": "Ben"})),
    responses((
        status = 200, description = "The game, and your seat in it. Of racing joins, exactly one gets the seat.", body = SeatedGame,
        example = json!(examples::joined()),
    )),
    extensions(("x-errors" = json!([Code::GameFull]))),
)]
pub async fn join(
    Body(Join { name }): Body<Join>,
    request: HttpRequest,
    caller: Result<Caller, Problem>,
    service: Data<Service>,
) -> Result<GameResponse, Problem> {
    let caller = caller?;
    let token = own_token(&request)?.unwrap_or_else(|| Token::from_random_bytes(rand::random()));
    let game =
        service.act(&caller, &Action::Join { token: token.clone(), name: name.get() }).await?;
    Ok(GameResponse::Seated(caller.id, game, Some(token)))
}

/// The token that a client brings for the seat that it takes.
fn own_token(request: &HttpRequest) -> Result<Option<Token>, TokenError> {
    match bearer_token(request.headers()) {
        Err(TokenError::Missing) => Ok(None),
        sent => sent.map(Some),
    }
}

/// Delete a game
///
/// Removes the game and its rounds for good. An online game can be deleted only while `waiting`, so
/// that a loser cannot erase it.
#[utoipa::path(
    delete, path = "/v1/games/{id}", tag = "Games", operation_id = "deleteGame", params(Caller),
    responses((status = 204, description = "The game is gone.")),
    extensions(("x-errors" = json!([Code::TokenRequired, Code::NotAllowedOnline]))),
)]
pub async fn delete(caller: Caller, service: Data<Service>) -> Result<HttpResponse, Problem> {
    service.delete(&caller).await?;
    Ok(HttpResponse::NoContent().finish())
}
