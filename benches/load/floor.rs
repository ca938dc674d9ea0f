//! The least that an actix-web server can do with the same requests: parse the move, and answer
//! with constant bytes. It has no middleware.

use std::env;

use actix_web::{App, HttpResponse, HttpServer, http::header::ContentType, web};

pub const ARGUMENT: &str = "serve-the-floor";

const GAME: &str = r#"{"id":"3b9d52e7-61c4-4f08-a7d3-90e15c2b846f","version":2,"mode":"computer","difficulty":"expert","player":"X","first":"X","rows":3,"cols":3,"win_length":3,"board":["X",null,null,null,"O",null,null,null,null],"status":"in_progress","turn":"X","legal_moves":[1,2,3,5,6,7,8],"moves":[0,4],"computer_move":{"cell":4,"row":1,"col":1},"result":null,"winner":null,"winning_lines":[],"ended_by":null,"round":1,"score":{"X":0,"O":0,"draws":0},"restart_requested_by":null,"expires_at":"2027-01-02T10:00:00Z"}"#;

#[derive(serde::Deserialize)]
struct Move {
    cell: u8,
}

async fn game() -> HttpResponse {
    HttpResponse::Ok().insert_header(ContentType::json()).body(GAME)
}

async fn play(body: web::Json<Move>) -> HttpResponse {
    std::hint::black_box(body.cell);
    game().await
}

#[actix_web::main]
pub async fn serve() {
    let app = || {
        App::new()
            .route("/v1/games/{id}/moves", web::post().to(play))
            .route("/v1/games", web::post().to(game))
            .route("/healthz", web::get().to(game))
    };
    let port: u16 = env::var("PORT").unwrap().parse().unwrap();
    HttpServer::new(app).workers(1).bind(("127.0.0.1", port)).unwrap().run().await.unwrap();
}
