//! The settings. Their doc comments are the text of `--help`.

mod base_path;
mod environment;
mod origin;
mod values;

use std::{
    cmp::Ordering,
    env,
    net::{IpAddr, SocketAddr},
    num::NonZero,
    thread,
    time::Duration,
};

pub use base_path::BasePath;
use clap::{ArgMatches, parser::ValueSource};
pub use environment::{ignore_empty_variables, unknown_variables};
use ipnet::IpNet;
pub use origin::Origin;
pub use values::{LogFormat, RedisUrl, StoreLocation};

pub const DEFAULT_MAX_GAMES: usize = 250_000;

#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None, allow_negative_numbers = true)]
pub struct Settings {
    /// Address to listen on; 0.0.0.0 or :: serves other machines too
    #[arg(long, env = "TICTACTOE_HOST", default_value = "127.0.0.1", global = true)]
    #[arg(value_name = "ADDRESS", value_parser = values::host)]
    host: IpAddr,

    /// Port to listen on; 0 picks a free one
    // Not TICTACTOE_PORT, which Kubernetes sets to a URL for a Service of this name.
    #[arg(long, env = "PORT", default_value_t = 8080, global = true)]
    port: u16,

    /// Threads that serve requests; half as many more run searches [default: the available cores]
    #[arg(long, env = "TICTACTOE_WORKERS", value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    workers: Option<u16>,

    /// A prefix such as /ttt, for a proxy that does not strip it; routes work with and without it
    #[arg(long, env = "TICTACTOE_BASE_PATH", value_name = "PATH", default_value = "/")]
    pub base_path: BasePath,

    /// Browser origins that may call the API, separated by commas, or * for any; a * in place of a
    /// host's first label allows its subdomains
    #[arg(long, env = "TICTACTOE_CORS_ORIGIN", default_value = "*")]
    #[arg(value_name = "ORIGINS", value_delimiter = ',')]
    pub cors_origin: Vec<Origin>,

    /// Proxies whose X-Forwarded-For is believed: addresses or ranges, separated by commas
    #[arg(long, env = "TICTACTOE_TRUSTED_PROXY", value_name = "RANGES")]
    #[arg(value_delimiter = ',', value_parser = values::address_range)]
    pub trusted_proxy: Vec<IpNet>,

    /// How long an idle connection stays open; longer than your load balancer reuses one
    #[arg(long, env = "TICTACTOE_KEEP_ALIVE", default_value = "75s")]
    #[arg(value_name = "DURATION", value_parser = values::at_least_a_second)]
    pub keep_alive: Duration,

    /// How long to keep serving after SIGTERM with /readyz failing, so that a load balancer can let go
    #[arg(long, env = "TICTACTOE_SHUTDOWN_DELAY", default_value = "0s")]
    #[arg(value_name = "DURATION", value_parser = values::duration)]
    pub shutdown_delay: Duration,

    /// Form of the log, which goes to standard output
    #[arg(long, env = "TICTACTOE_LOG_FORMAT", default_value = "text")]
    #[arg(value_name = "FORMAT", ignore_case = true)]
    pub log_format: LogFormat,

    /// Where games are kept: memory, sqlite:PATH, or a redis:, rediss:, valkey: or valkeys: URL
    #[arg(long, env = "TICTACTOE_STORE", default_value = "memory", hide_env_values = true)]
    #[arg(help_heading = "Games")]
    pub store: StoreLocation,

    /// A file that holds the value of --store, as Docker and Kubernetes secrets do
    #[arg(long, env = "TICTACTOE_STORE_FILE", help_heading = "Games")]
    #[arg(value_name = "PATH", value_parser = values::store_in_file)]
    store_file: Option<StoreLocation>,

    /// How long a game lasts after its last change, such as 90s, 30m or 7d
    #[arg(long, env = "TICTACTOE_GAME_TTL", default_value = "24h", help_heading = "Games")]
    #[arg(value_name = "DURATION", value_parser = values::at_least_a_second)]
    pub game_ttl: Duration,

    /// Most games held at once; in memory, a cap above the default also gives them more room; with Redis, its maxmemory is the cap instead
    #[arg(long, env = "TICTACTOE_MAX_GAMES", default_value_t = DEFAULT_MAX_GAMES, help_heading = "Games")]
    #[arg(value_name = "COUNT", value_parser = values::cap)]
    pub max_games: usize,

    /// Most event streams and long polls open at once
    #[arg(long, env = "TICTACTOE_MAX_STREAMS", default_value_t = 10_000, help_heading = "Games")]
    #[arg(value_name = "COUNT", value_parser = values::cap)]
    pub max_streams: usize,

    /// Requests a second, in bursts of ten seconds' worth
    #[arg(long, env = "TICTACTOE_RATE_LIMIT", default_value_t = 1000)]
    #[arg(value_name = "COUNT", help_heading = PER_CLIENT)]
    pub rate_limit: u32,

    /// New games a minute, in bursts of an hour's worth
    #[arg(long, env = "TICTACTOE_CREATE_LIMIT", default_value_t = 120)]
    #[arg(value_name = "COUNT", help_heading = PER_CLIENT)]
    pub create_limit: u32,

    /// Open event streams and long polls
    #[arg(long, env = "TICTACTOE_STREAM_LIMIT", default_value_t = 1000)]
    #[arg(value_name = "COUNT", help_heading = PER_CLIENT)]
    pub stream_limit: usize,

    /// Open connections; a trusted proxy is exempt [default: 200 more than --stream-limit]
    #[arg(long, env = "TICTACTOE_CONNECTION_LIMIT")]
    #[arg(value_name = "COUNT", help_heading = PER_CLIENT)]
    connection_limit: Option<usize>,
}

const PER_CLIENT: &str = "Limits for each client (0 turns one off)";

impl Settings {
    /// Decides between `--store` and `--store-file`. As with any setting, a flag beats a variable.
    pub fn choose_store(&mut self, given: &ArgMatches) -> Result<(), &'static str> {
        let Some(from_file) = self.store_file.take() else { return Ok(()) };
        // clap orders the sources from the weakest: the default, a variable, a flag.
        match given.value_source("store_file").cmp(&given.value_source("store")) {
            Ordering::Greater => self.store = from_file,
            Ordering::Equal => {
                return Err("--store and --store-file are both set: keep one of them");
            }
            Ordering::Less => {}
        }
        Ok(())
    }

    /// For settings that are allowed, but are probably not what was meant.
    pub fn warnings(&self, given: &ArgMatches) -> Vec<String> {
        let mut warnings: Vec<String> = Vec::new();
        // A store from a file has taken the default's place by now, though clap does not know it.
        let is_store_unset = matches!(self.store, StoreLocation::Memory)
            && given.value_source("store") == Some(ValueSource::DefaultValue);
        for name in ["REDIS_URL", "VALKEY_URL"] {
            if is_store_unset && env::var(name).is_ok_and(|url| !url.is_empty()) {
                warnings.push(format!("{name} is ignored. To use it, set TICTACTOE_STORE to it."));
            }
        }
        if self.trusted_proxy.iter().any(|range| range.prefix_len() == 0) {
            let warning = "--trusted-proxy lets anyone forge an address. Name only proxies.";
            warnings.push(warning.into());
        }
        warnings
    }

    /// By default a client has room for all its streams, and for 200 connections besides.
    pub fn connection_limit(&self) -> usize {
        let streams = if self.stream_limit == 0 { self.max_streams } else { self.stream_limit };
        self.connection_limit.unwrap_or(streams.saturating_add(200))
    }

    pub fn address(&self) -> SocketAddr {
        SocketAddr::new(self.host, self.port)
    }

    pub fn workers(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.workers.map_or_else(cores, usize::from)
    }
}
