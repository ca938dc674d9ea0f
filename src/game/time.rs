use std::{num::NonZero, time::Duration};

/// Whole seconds since 1970. Four bytes last until 2106, and keep a stored game small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub u32);

/// Milliseconds since 1970, where a whole second is too coarse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Millis(pub NonZero<u64>);

/// When a change is made, and for how long the game is then kept.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Rounded up, so that nobody gets less than their time.
    pub now: Timestamp,
    pub ttl_seconds: u32,
}

impl Timestamp {
    #[must_use]
    pub fn plus(self, seconds: u32) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    #[must_use]
    pub fn minus(self, seconds: u32) -> Self {
        Self(self.0.saturating_sub(seconds))
    }
}

impl Millis {
    pub fn since_1970(time: Duration) -> Self {
        let millis = time.as_millis().try_into().unwrap_or(u64::MAX);
        Self(NonZero::new(millis).unwrap_or(NonZero::<u64>::MIN))
    }

    /// Zero if `earlier` is later, as it can be when another replica's clock gave it.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.get().saturating_sub(earlier.0.get()))
    }
}
