//! Server-sent events.

use std::convert::Infallible;

use actix_web::{HttpResponse, http::header::CACHE_CONTROL, web::Bytes};
use futures_util::stream;

use crate::{
    game::GameId,
    http::{
        answers::game_json,
        code::Code,
        doc::{Doc, examples},
        endpoint::Answer,
        request::Request,
    },
    service::{Event, Events},
};

const CONTENT_TYPE: &str = "text/event-stream";

pub async fn watch(request: &mut Request) -> Answer {
    let id = request.game_id()?;
    let events = request.state.service.watch(request.client, id).await?;
    let frames = stream::unfold(events, move |mut events: Events| async move {
        let frame = Bytes::from(frame(id, &events.next().await?));
        Some((Ok::<Bytes, Infallible>(frame), events))
    });
    Ok(HttpResponse::Ok()
        .content_type(CONTENT_TYPE)
        // Both keep a proxy from holding events back, to buffer or to compress them.
        .insert_header((CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames))
}

pub fn doc() -> Doc {
    let game = examples::against_computer(&[0, 4]);
    let frames = [Event::Game(game), Event::Heartbeat, Event::Gone]
        .map(|event| frame(examples::id(), &event));
    Doc::new("Games", "watchGame", "Follow a game as server-sent events")
        .about(
            "A `game` event has the version as its `id` and a `Game` as its `data`. One comes at once, \
             and one after each change. Within a stream versions only rise, and the first event is \
             always to be believed. A slow reader may skip versions, but always gets the latest. A \
             comment line comes every 15 seconds.\n\nDeletion or expiry sends a `gone` event and closes \
             the stream. If it closes without `gone`, reconnect, as `EventSource` does by itself. It \
             needs no token.",
        )
        .reads_game()
        .answers_text("The stream, which outlives a round.", CONTENT_TYPE, &String::from_utf8_lossy(&frames.concat()))
        .with_header("X-Accel-Buffering", "`no`, so that nginx passes each event on at once.")
        .refuses([Code::AtCapacity])
}

fn frame(id: GameId, event: &Event) -> Vec<u8> {
    match event {
        Event::Game(game) => {
            let head = format!("event: game\nid: {}\ndata: ", game.version);
            [head.as_bytes(), &game_json(id, game), b"\n\n"].concat()
        }
        Event::Heartbeat => b": keep-alive\n\n".into(),
        Event::Gone => b"event: gone\ndata: {}\n\n".into(),
    }
}
