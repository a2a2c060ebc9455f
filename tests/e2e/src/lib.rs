//! Hosts and wire clients for tests. Everything blocks, stays on loopback, and panics when a wait goes unanswered.

mod client;
mod http;
mod process;
mod served;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use self::client::Client;
pub use self::http::{Answer, request, request_with};
pub use self::process::{HostProcess, Ran};
pub use self::served::Served;

/// How long a wait may take on a slow and busy machine. No test passes by waiting it out.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub static RUNTIME: LazyLock<tokio::runtime::Runtime> =
    LazyLock::new(|| tokio::runtime::Runtime::new().expect("threads"));

/// Asks until there is an answer, for what sends no word when it happens.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// One folder of compiled code for all tests, in the target folder, so that each module is compiled once.
pub fn code_cache() -> PathBuf {
    let test = std::env::current_exe().expect("the test's own path");
    test.ancestors().nth(2).expect("a test is in target/PROFILE/deps").join("test-code-cache")
}
