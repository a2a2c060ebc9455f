use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use parlor_connection::{
    Address, DownloadError, Loading, ModuleCache, ModuleError, Origin, fetch_replay, token_for_closed_host,
};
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
    wait_for(&cache, ModuleHash::of(MODULE), host, &woken)
}

fn wait_for<M: Clone + Send + 'static>(
    cache: &ModuleCache<M>,
    hash: ModuleHash,
    host: Option<&Address>,
    woken: &mpsc::Receiver<()>,
) -> Result<M, ModuleError> {
    loop {
        match cache.get(hash, host.map(|address| Origin { address: address.clone(), token: None }).as_ref()) {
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

/// A cache whose folder has the one-byte modules from 0 to 19.
struct Stocked<M> {
    cache: ModuleCache<M>,
    woken: mpsc::Receiver<()>,
    _folder: tempfile::TempDir,
}

fn hash(number: u8) -> ModuleHash {
    ModuleHash::of(&[number])
}

impl<M: Clone + Send + 'static> Stocked<M> {
    fn new(compile: impl Fn(&[u8]) -> Result<M, String> + Send + Sync + 'static) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let (wake, woken) = mpsc::channel();
        let cache = ModuleCache::new(folder.path().into(), compile, move || wake.send(()).unwrap_or(()));
        (0..20).for_each(|number| cache.keep(&[number]).expect("a writable folder"));
        Self { cache, woken, _folder: folder }
    }

    fn load(&self, number: u8) -> Result<M, ModuleError> {
        wait_for(&self.cache, hash(number), None, &self.woken)
    }
}

#[test]
fn a_module_is_dropped_once_it_is_neither_used_nor_among_the_latest_likely_ones() {
    let stocked = Stocked::new(|file| Ok(Arc::new(file[0])));
    let mut loaded = Vec::new();
    for number in 0..20 {
        loaded.push(Arc::downgrade(&stocked.load(number).unwrap()));
        stocked.load(0).unwrap();
        stocked.cache.sweep(|_| true);
    }
    let alive = || Vec::from_iter(loaded.iter().filter_map(|module| module.upgrade()).map(|number| *number));
    assert_eq!(alive(), [0, 11, 12, 13, 14, 15, 16, 17, 18, 19]);
    assert_eq!(stocked.cache.sweep(|likely| likely == hash(12)).len(), 9);
    assert_eq!(alive(), [12]);
    assert_eq!(*stocked.load(3).unwrap(), 3);
}

#[test]
fn a_compiler_that_panics_is_a_failure_and_a_refusal_is_not_tried_again_unasked() {
    let stocked = Stocked::new(|file| if file == [0] { panic!("planted") } else { Err::<(), _>("harmful".into()) });
    assert_eq!(stocked.load(0).unwrap_err().to_string(), "Parlor has run into a bug of its own (planted)");
    let refusal = stocked.load(1).unwrap_err();
    stocked.cache.forget_failed_downloads();
    (0..2).for_each(|_| assert_eq!(stocked.cache.sweep(|_| true), []));
    assert_eq!(stocked.cache.get(hash(1), None), Loading::Failed(refusal));
}

#[test]
fn modules_that_can_wait_are_loaded_one_at_a_time() {
    let (finish, finishing) = mpsc::channel();
    let finishing = Mutex::new(finishing);
    let stocked = Stocked::new(move |_| finishing.lock().unwrap().recv().map_err(|error| error.to_string()));
    let host = Origin { address: "127.0.0.1:1".parse().unwrap(), token: None };
    assert!(stocked.cache.get_in_turn(hash(0), &host).is_some());
    assert_eq!(stocked.cache.get_in_turn(hash(1), &host), None);
    finish.send(()).unwrap();
    stocked.load(0).unwrap();
    assert!(stocked.cache.get_in_turn(hash(1), &host).is_some());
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

#[test]
fn of_the_tokens_for_an_address_only_that_of_the_closed_host_there_is_chosen() {
    let chosen = |router| token_for_closed_host(&serve(router).1, vec![Token("a.1".into()), Token("b.2".into())]);
    let closed =
        |id| Router::new().fallback(move || async move { (StatusCode::UNAUTHORIZED, [("parlor-host-id", id)]) });
    assert_eq!([closed("b"), closed("c"), Router::new()].map(chosen), [Some(Token("b.2".into())), None, None]);
}
