//! Request bodies as people send them: bytes, then text, then fields, then values.

mod board;
mod fields;
mod text;
mod values;

use std::time::Duration;

use actix_web::{HttpRequest, web::Payload};
pub use board::Board;
pub use fields::Fields;
use futures_util::StreamExt;

use super::{code::Code, problem::Problem};

const MAX_BYTES: usize = 16 * 1024;
const DEADLINE: Duration = Duration::from_secs(10);

pub trait FromBody: Sized {
    /// Asks for every field that the body may have. Any other that was sent is then refused.
    fn from_body(fields: &mut Fields<'_>) -> Result<Self, Problem>;
}

/// A body with no fields.
impl FromBody for () {
    fn from_body(_: &mut Fields<'_>) -> Result<Self, Problem> {
        Ok(())
    }
}

/// `Content-Type` is ignored, because `curl -d` and a bare `fetch` both send a wrong one.
pub async fn read<T: FromBody>(request: &HttpRequest, payload: &mut Payload) -> Result<T, Problem> {
    let bytes = tokio::select! {
        biased;
        bytes = collect(payload) => bytes?,
        problem = deadline() => return Err(problem),
    };
    let text = text::decode(&bytes)?;
    let mut fields = Fields::parse(&text)?;
    let body = T::from_body(&mut fields)?;
    fields.finish(request.query_string())?;
    Ok(body)
}

async fn deadline() -> Problem {
    // A body that came with its head is ready at the second poll, and need not pay for a timer.
    tokio::task::yield_now().await;
    tokio::time::sleep(DEADLINE).await;
    Problem::new(Code::RequestTimeout, "The body was not complete after 10 seconds.")
}

async fn collect(payload: &mut Payload) -> Result<Vec<u8>, Problem> {
    let mut bytes: Vec<u8> = Vec::new();
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(|error| {
            Problem::new(Code::BadRequest, format!("The body could not be read: {error}."))
        })?;
        if bytes.len() + chunk.len() > MAX_BYTES {
            return Err(Problem::new(Code::BodyTooLarge, "The body is over 16 KiB."));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
