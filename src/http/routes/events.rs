//! Server-sent events.

use std::convert::Infallible;

use actix_web::{
    HttpResponse,
    http::header::CACHE_CONTROL,
    web::{Bytes, Data},
};
use futures_util::stream;

use crate::{
    client::Client,
    game::GameId,
    http::{code::Code, openapi::examples, problem::Problem, views::game_json},
    service::{Event, Events, Service},
};

const STREAM_DESCRIPTION: &str = "The stream, which goes on from round to round.

A `game` event has the version as its `id` and a `Game` as its `data`. Believe the first event of each \
stream, whatever you held before. After it, versions only rise. A slow reader may skip versions, but \
always gets the latest. A comment line comes every 15 seconds.

When the game is deleted or expires, a `gone` event closes the stream, even if another game takes the \
id at once. If it closes without `gone`, connect again, as `EventSource` does by itself.";

/// Follow a game as server-sent events
///
/// Sends the game at once, and again after each change. The stream does not end, so a tool that waits
/// for a whole response, such as this page or a model, should read the game with `after` instead. Try
/// it with `curl -N localhost:8080/v1/games/$ID/events`.
#[utoipa::path(
    get, path = "/v1/games/{id}/events", tag = "Games", operation_id = "watchGame", params(GameId),
    responses((
        status = 200, description = STREAM_DESCRIPTION,
        content((String = "text/event-stream", example = json!(example()))),
        headers(("X-Accel-Buffering" = String, description = "`no`, so that nginx passes each event on at once.")),
    )),
    extensions(("x-errors" = json!([Code::AtCapacity]))),
)]
pub async fn watch(
    id: GameId,
    client: Client,
    service: Data<Service>,
) -> Result<HttpResponse, Problem> {
    let events = service.watch(client, id).await?;
    let frames = stream::unfold(events, move |mut events: Events| async move {
        let frame = Bytes::from(frame(id, &events.next().await?));
        Some((Ok::<Bytes, Infallible>(frame), events))
    });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream; charset=utf-8")
        // Both keep a proxy from holding events back, to buffer or to compress them.
        .insert_header((CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames))
}

fn frame(id: GameId, event: &Event) -> String {
    match event {
        Event::Game(game) => {
            format!("event: game\nid: {}\ndata: {}\n\n", game.version(), game_json(id, game))
        }
        // No blank line follows, because some libraries would make an empty event of it.
        Event::KeepAlive => ": keep-alive\n".into(),
        Event::Gone => "event: gone\ndata: {}\n\n".into(),
    }
}

fn example() -> String {
    let events = [Event::Game(examples::played(&[0])), Event::KeepAlive, Event::Gone];
    events.map(|event| frame(examples::id(), &event)).concat()
}
