//! A game's `ETag`, and the headers that send it back.
//!
//! The tag is the version, as in `"3"`. A game with a chosen id adds its incarnation, as in
//! `"3-5f1c09aa"`, so that it is never taken for an earlier game with that id.

use std::num::NonZero;

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

use super::{code::Code, lenient::parse_whole, problem::Problem};
use crate::game::{Incarnation, Revision};

/// Apache and Caddy turn `2` into `2-gzip` when they compress, and Jetty into `2--gzip`.
const CODINGS: [&str; 4] = ["gzip", "br", "zstd", "deflate"];

/// The length of `4294967295-5f1c09aa`. A longer tag is none of ours, and could be slow to read.
const MAX_TAG_BYTES: usize = 19;

pub fn of(Revision { version, incarnation }: Revision) -> String {
    match incarnation {
        Some(Incarnation(number)) => format!(r#""{version}-{number:08x}""#),
        None => format!(r#""{version}""#),
    }
}

/// What `If-Match` or `If-None-Match` names.
pub enum Tags {
    Any,
    Revisions(Vec<Revision>),
}

impl Tags {
    /// Takes the standard forms, a tag without its quotes, and what a compressing proxy makes of one.
    pub fn read(headers: &HeaderMap, name: &HeaderName) -> Result<Option<Self>, Problem> {
        // Tools send an empty header for one that is not used.
        if headers.get_all(name).all(HeaderValue::is_empty) {
            return Ok(None);
        }
        let malformed = || {
            let detail = format!(r#"The `{name}` header must hold a game's ETag, such as "3"."#);
            Problem::new(Code::BadRequest, detail)
        };
        let mut tags: Vec<&str> = Vec::new();
        for line in headers.get_all(name) {
            let line = line.to_str().map_err(|_| malformed())?;
            tags.extend(line.split(',').map(str::trim).filter(|tag| !tag.is_empty()));
        }
        if tags.is_empty() {
            return Err(malformed());
        }
        let mut revisions: Vec<Revision> = Vec::new();
        for tag in tags {
            let tag = tag.strip_prefix("W/").unwrap_or(tag);
            match tag.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                // Anything in quotes is well formed. If it is not ours, it just matches no game.
                Some(quoted) => revisions.extend(revision(quoted)),
                None if tag == "*" => return Ok(Some(Self::Any)),
                None => revisions.push(revision(tag).ok_or_else(malformed)?),
            }
        }
        Ok(Some(Self::Revisions(revisions)))
    }

    /// Whether one of the tags is this revision's own. A version alone will not do for a game with
    /// a chosen id, since the client's copy could be of another game.
    pub fn include(&self, revision: Revision) -> bool {
        match self {
            Self::Any => true,
            Self::Revisions(revisions) => revisions.contains(&revision),
        }
    }
}

fn revision(tag: &str) -> Option<Revision> {
    let tag = Some(without_coding(tag)).filter(|tag| tag.len() <= MAX_TAG_BYTES)?;
    let (version, incarnation) = match tag.split_once('-') {
        Some((version, hex)) if hex.len() == 8 => {
            let number = NonZero::new(u32::from_str_radix(hex, 16).ok()?)?;
            (version, Some(Incarnation(number)))
        }
        _ => (tag, None),
    };
    Some(Revision { version: parse_whole(version)?.try_into().ok()?, incarnation })
}

fn without_coding(tag: &str) -> &str {
    match CODINGS.iter().find_map(|coding| tag.strip_suffix(coding)) {
        Some(rest) => rest.trim_end_matches(['-', ';']),
        None => tag,
    }
}
