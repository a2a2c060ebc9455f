//! What Parlor's tests share. Everything blocks, stays on loopback, and panics when a wait goes unanswered.
//!
//! The feature `host` adds a host in the test's own process, and clients for its socket and its HTTP routes. The
//! feature `database` adds a PostgreSQL. A crate whose tests need neither builds and installs neither.

#[cfg(feature = "host")]
pub mod certificates;
#[cfg(feature = "host")]
mod client;
#[cfg(feature = "database")]
pub mod database;
mod host_process;
#[cfg(feature = "host")]
mod http;
mod process;
pub mod proxy;
#[cfg(feature = "host")]
mod served;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use self::host_process::HostProcess;
pub use self::process::{Ran, ServerProcess};
#[cfg(feature = "host")]
pub use self::{
    client::Client,
    http::{Answer, request, request_with},
    served::Served,
};

/// How long a wait may take on a slow and busy machine. No test passes by waiting it out.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(90);

pub static RUNTIME: LazyLock<tokio::runtime::Runtime> =
    LazyLock::new(|| tokio::runtime::Runtime::new().expect("threads"));

/// Asks until there is an answer, for what sends no word when it happens.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + WAIT_TIMEOUT;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "waited in vain: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

/// One folder of compiled code for all tests, in the target folder, so that each module is compiled once.
pub fn code_cache() -> PathBuf {
    let test = std::env::current_exe().expect("the test's own path");
    test.ancestors().nth(2).expect("a test is in target/PROFILE/deps").join("test-code-cache")
}

/// Finds a program that `./x test` may have put into the user's cache folder. If it is nowhere, this is its bare name.
pub fn tool(name: &str) -> PathBuf {
    let cache = directories::BaseDirs::new().expect("a home folder").cache_dir().join("parlor");
    let path = std::env::var_os("PATH").unwrap_or_default();
    let places = [
        cache.join("python/bin"),
        cache.join(name).join("usr/bin"),
        cache.join(name).join("usr/sbin"),
        "/usr/sbin".into(),
    ];
    let mut programs = places.into_iter().chain(std::env::split_paths(&path)).map(|place| place.join(name));
    programs.find(|program| program.is_file()).unwrap_or(name.into())
}
