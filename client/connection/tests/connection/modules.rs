use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use parlor_connection::{Address, DownloadError, Loading, ModuleCache, ModuleError, fetch_replay};
use parlor_model::{MatchId, ModuleHash, limits};
use parlor_protocol::Token;

use crate::sockets::serve;

const MODULE: &[u8] = b"a module";

fn modules(body: fn() -> Body) -> Router {
    Router::new().route("/modules/{file}", get(move || async move { body() }))
}

/// Loads `MODULE` with a fresh cache, whose compiler gives the file back.
fn load(folder: &Path, host: Option<&Address>) -> Result<Vec<u8>, ModuleError> {
    let (wake, woken) = mpsc::channel();
    let cache = ModuleCache::new(folder.into(), |file| Ok(file.to_vec()), move || wake.send(()).unwrap_or(()));
    loop {
        match cache.get(ModuleHash::of(MODULE), host) {
            Loading::Ready(module) => return Ok(module),
            Loading::Failed(error) => return Err(error),
            _ => woken.recv_timeout(Duration::from_secs(60)).expect("progress"),
        }
    }
}

#[test]
fn a_fetched_module_is_kept_and_a_damaged_one_is_fetched_again() {
    let (_runtime, host) = serve(modules(|| MODULE.into()));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(load(folder.path(), Some(&host)).unwrap(), MODULE);
    assert_eq!(load(folder.path(), None).unwrap(), MODULE);

    std::fs::write(folder.path().join(format!("{}.wasm", ModuleHash::of(MODULE))), "a mod").unwrap();
    assert_eq!(load(folder.path(), None), Err(ModuleError::Missing));
    assert_eq!(load(folder.path(), Some(&host)).unwrap(), MODULE);
    assert_eq!(load(folder.path(), None).unwrap(), MODULE);
}

#[test]
fn a_file_with_another_hash_is_neither_run_nor_kept() {
    let (_runtime, host) = serve(modules(|| "something else".into()));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(load(folder.path(), Some(&host)), Err(ModuleError::WrongHash));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_endless_file_is_cut_off() {
    static CHUNK: [u8; 1 << 20] = [0; 1 << 20];
    let endless = || Body::from_stream(futures_util::stream::repeat_with(|| Ok::<_, std::io::Error>(&CHUNK[..])));
    let (_runtime, host) = serve(modules(endless));
    let error = DownloadError::TooLarge(limits::MODULE_BYTES as u64);
    assert_eq!(load(tempfile::tempdir().unwrap().path(), Some(&host)), Err(error.into()));
}

#[test]
fn a_cache_that_cannot_be_written_does_not_stop_the_game() {
    let (_runtime, host) = serve(modules(|| MODULE.into()));
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(load(not_a_folder.path(), Some(&host)).unwrap(), MODULE);
}

#[test]
fn a_replay_is_asked_for_with_the_token_and_a_refusal_gives_the_hosts_words() {
    let replay = async |headers: HeaderMap| match headers.get("authorization") {
        Some(value) if value == "Bearer secret" => (StatusCode::OK, "{}"),
        _ => (StatusCode::NOT_FOUND, "that match is not over"),
    };
    let (_runtime, host) = serve(Router::new().route("/replays/0101010101010101.json", get(replay)));
    assert_eq!(fetch_replay(&host, MatchId([1; 8]), Some(&Token("secret".into()))).unwrap(), b"{}");
    let error = fetch_replay(&host, MatchId([1; 8]), None).unwrap_err();
    assert_eq!(error.to_string(), "the host answered 404: that match is not over");
}
