//! How the text of a setting becomes its value. Each error says what was expected.

use std::{
    fmt, fs,
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
    str::FromStr,
    time::Duration,
};

use ipnet::IpNet;

/// The error of a setting's parser: what the value should have been.
pub type Expected = &'static str;

#[derive(Clone)]
pub enum StoreLocation {
    Memory,
    Sqlite(PathBuf),
    Redis(RedisUrl),
}

/// It may hold a password, so it has neither `Debug` nor `Display`.
#[derive(Clone)]
pub struct RedisUrl(String);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl RedisUrl {
    /// `rest` is all that follows the scheme's colon.
    fn new(scheme: &str, rest: &str) -> Result<Self, Expected> {
        // Each of these signs would end the password early, and make the rest of it a host or a path.
        let credentials = rest.rsplit_once('@').map_or("", |(before, _)| before);
        if credentials.strip_prefix("//").unwrap_or(credentials).contains(['/', '?', '#']) {
            return Err("percent-encode the password: write / as %2F, ? as %3F and # as %23");
        }
        Ok(Self(format!("{scheme}:{rest}")))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl FromStr for StoreLocation {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        match text.split_once(':') {
            None if text == "memory" => Ok(Self::Memory),
            Some(("sqlite", path)) if !path.is_empty() => Ok(Self::Sqlite(path.into())),
            Some(("redis" | "valkey", rest)) => RedisUrl::new("redis", rest).map(Self::Redis),
            Some(("rediss" | "valkeys", rest)) => RedisUrl::new("rediss", rest).map(Self::Redis),
            _ => Err("expected memory, sqlite:PATH, redis://HOST or rediss://HOST"),
        }
    }
}

/// For the log, and so with no user or password.
impl fmt::Display for StoreLocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => out.write_str("memory (a restart loses the games)"),
            Self::Sqlite(path) => write!(out, "sqlite:{}", path.display()),
            Self::Redis(RedisUrl(url)) => {
                let (scheme, rest) = url.split_once("://").unwrap_or_default();
                let after_credentials = rest.rsplit('@').next().unwrap_or_default();
                let before_query = after_credentials.split('?').next().unwrap_or_default();
                write!(out, "{scheme}://{before_query}")
            }
        }
    }
}

pub fn store_in_file(path: &str) -> Result<StoreLocation, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    // This also drops the byte-order mark that a Windows editor may have written.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.trim().parse().map_err(|why| format!("in that file: {why}"))
}

pub fn host(text: &str) -> Result<IpAddr, Expected> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "expected an IP address, such as 127.0.0.1, 0.0.0.0 or ::"),
    }
}

pub fn address_range(text: &str) -> Result<IpNet, Expected> {
    let text = text.trim();
    let range = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    range.map_err(|_| "expected an address or a range, such as 10.0.0.0/8")
}

pub fn cap(text: &str) -> Result<usize, Expected> {
    match text.parse() {
        Ok(cap @ 1..) => Ok(cap),
        _ => Err("expected a whole number of at least 1"),
    }
}

pub fn duration(text: &str) -> Result<Duration, Expected> {
    const TEN_YEARS: Duration = Duration::from_hours(3650 * 24);
    match humantime::parse_duration(text) {
        Ok(duration) if duration <= TEN_YEARS => Ok(duration),
        _ => Err("expected a duration with its unit, such as 90s, 30m or 7d, of at most 3650d"),
    }
}

pub fn at_least_a_second(text: &str) -> Result<Duration, Expected> {
    let duration = duration(text)?;
    if duration < Duration::from_secs(1) {
        return Err("expected at least 1s");
    }
    Ok(duration)
}
