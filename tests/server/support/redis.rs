use std::{
    env, iter,
    process::{Command, Stdio},
};

use redis::{Connection, FromRedisValue, RedisResult};
use rustix::process::Signal;
use tempfile::TempDir;

use super::{distance::distant, eventually, free_port, server::Process};

/// A Redis of the test's own, on loopback. `REDIS_SERVER` names another program, such as Valkey.
pub struct Redis {
    process: Option<Process>,
    flags: Vec<String>,
    pub port: u16,
    pub folder: TempDir,
}

impl Redis {
    pub const PASSWORD: &str = "a-password-for-tests";

    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(flags: &[&str]) -> Self {
        let flags = flags.iter().map(|&flag| flag.into()).collect();
        let mut redis =
            Self { process: None, flags, port: free_port(), folder: TempDir::new().unwrap() };
        redis.restart();
        redis
    }

    pub fn url(&self) -> String {
        format!("redis://:{}@127.0.0.1:{}", Self::PASSWORD, self.port)
    }

    /// The same Redis, 3 ms away.
    pub fn distant_url(&self) -> String {
        format!("redis://:{}@127.0.0.1:{}", Self::PASSWORD, distant(self.port))
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    /// It comes back with what the last `SAVE` held, or empty.
    pub fn restart(&mut self) {
        self.kill();
        let process = Command::new(env::var("REDIS_SERVER").unwrap_or("redis-server".into()))
            .args(["--bind", "127.0.0.1", "--port", &self.port.to_string()])
            .args(["--save", "", "--requirepass", Self::PASSWORD])
            .args(&self.flags)
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .spawn();
        self.process = Some(Process(process.expect("redis-server is not installed")));
        eventually("Redis answers", || self.try_run::<()>(&["DBSIZE"]).is_ok());
    }

    pub fn signal(&self, signal: Signal) {
        self.process.as_ref().unwrap().signal(signal);
    }

    #[track_caller]
    pub fn run<T: FromRedisValue>(&self, words: &[&str]) -> T {
        self.try_run(words).unwrap()
    }

    /// The commands that ran during `action`, as `MONITOR` shows them.
    pub fn monitor(&self, action: impl FnOnce()) -> Vec<String> {
        // Both connect first, so that their own greetings are not seen.
        let [mut connection, mut marker] = [(); 2].map(|()| self.connect().unwrap());
        redis::cmd("MONITOR").exec(&mut connection).unwrap();
        action();
        redis::cmd("ECHO").arg("the end").exec(&mut marker).unwrap();
        iter::repeat_with(|| String::from_redis_value(connection.recv_response().unwrap()).unwrap())
            .take_while(|line| !line.contains("the end"))
            .collect()
    }

    pub fn try_run<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        redis::cmd(words[0]).arg(&words[1..]).query(&mut self.connect()?)
    }

    fn connect(&self) -> RedisResult<Connection> {
        redis::Client::open(self.url())?.get_connection()
    }
}
