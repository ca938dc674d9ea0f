//! How fast one client may send requests and create games.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZero,
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use super::Error;
use crate::client::Client;

/// Clients are hashed into this many allowances, which bounds a limiter's memory at about 9 MB
/// however many addresses come. The hash is keyed, so nobody can choose whose allowance to share.
const ALLOWANCES: u64 = 1 << 18;

pub struct RateLimit {
    /// `None` when the limit is off.
    limiter: Option<DefaultKeyedRateLimiter<u64>>,
    hasher: RandomState,
    detail: String,
}

impl RateLimit {
    pub fn of_requests(rate: u32) -> Self {
        let detail =
            format!("Too many requests: `--rate-limit` allows each client {rate} a second.");
        Self::new(NonZero::new(rate).map(Quota::per_second), rate.saturating_mul(10), detail)
    }

    pub fn of_creates(rate: u32) -> Self {
        let detail =
            format!("Too many new games: `--create-limit` allows each client {rate} a minute.");
        Self::new(NonZero::new(rate).map(Quota::per_minute), rate.saturating_mul(60), detail)
    }

    fn new(quota: Option<Quota>, burst: u32, detail: String) -> Self {
        let limiter = match (quota, NonZero::new(burst)) {
            (Some(quota), Some(burst)) => Some(RateLimiter::keyed(quota.allow_burst(burst))),
            _ => None,
        };
        Self { limiter, hasher: RandomState::new(), detail }
    }

    /// Drops the clients whose allowance is whole again.
    pub fn sweep(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    pub fn admit(&self, client: Client) -> Result<(), Error> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        let allowance = self.hasher.hash_one(client) % ALLOWANCES;
        limiter.check_key(&allowance).map_err(|refusal| {
            let seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Error::TooFast { detail: self.detail.clone(), seconds }
        })
    }
}
