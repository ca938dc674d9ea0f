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

/// Follow a game as server-sent events
///
/// The stream does not end, so it cannot be tried from this page. Try it with
/// `curl -N localhost:8080/v1/games/$ID/events`.
///
/// A `game` event has the version as its `id` and a `Game` as its `data`. One comes at once, and
/// one after each change. Within a stream versions only rise, and the first event is always to be
/// believed. A slow reader may skip versions, but always gets the latest. A comment line comes
/// every 15 seconds.
///
/// Deletion or expiry sends a `gone` event and closes the stream, even if another game takes the id
/// at once. If it closes without `gone`, reconnect, as `EventSource` does by itself. It needs no token.
#[utoipa::path(
    get, path = "/v1/games/{id}/events", tag = "Games", operation_id = "watchGame", params(GameId),
    responses((
        status = 200, description = "The stream, which outlives a round.",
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
        Event::KeepAlive => ": keep-alive\n\n".into(),
        Event::Gone => "event: gone\ndata: {}\n\n".into(),
    }
}

fn example() -> String {
    let events = [Event::Game(examples::played(&[0])), Event::KeepAlive, Event::Gone];
    events.map(|event| frame(examples::id(), &event)).concat()
}
