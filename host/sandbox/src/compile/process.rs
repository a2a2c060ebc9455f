//! Compiles in a second process of the same program, which ends itself when it has taken too much.
//!
//! The file goes to its standard input. Its exit status says whether its standard output is the code or a reason.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use cpu_time::ProcessTime;
use parlor_checks::excerpt;
use parlor_model::{RunMode, limits};
use wasmtime::Engine;

use super::compile_here;
use super::functions::Series;
use super::size::CodeSize;
use super::transpile::transpile;
use crate::{LoadError, engine};

const JOBS: [(Job, &str); 3] = [
    (Job::Compile(RunMode::Live), "--compile-new-module"),
    (Job::Compile(RunMode::Rerun), "--compile-stored-module"),
    (Job::Transpile, "--transpile-module"),
];

const INVALID: i32 = 10;
const TOO_COMPLEX: i32 = 11;
const SHORTAGE: i32 = 12;

/// A thread can fill some tens of megabytes in this time.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Compile(RunMode),
    /// The module is a stored one, so it has those limits. But no room waits for it, so it takes a new one's slot.
    Transpile,
}

/// Call this first in `main`. If the process was started to compile a module, it does that and never returns.
///
/// A program that does not call it, such as a test, compiles in its own process with no limit on time or memory.
pub fn compile_if_asked() {
    let argument = env::args_os().nth(1).unwrap_or_default();
    match JOBS.into_iter().find(|(_, flag)| argument == *flag) {
        Some((job, _)) => answer(compile_input(job)),
        None => IS_AVAILABLE.store(true, Ordering::Relaxed),
    }
}

pub(super) fn is_available() -> bool {
    IS_AVAILABLE.load(Ordering::Relaxed)
}

pub(super) fn run(file: &[u8], job: Job, series: Option<&Series>) -> Result<Vec<u8>, LoadError> {
    let _slot = Slot::take(if let Job::Compile(run_mode) = job { run_mode } else { RunMode::Live });
    let output = spawn(file, job, series).map_err(shortage)?;
    let text = |bytes: &[u8]| excerpt(String::from_utf8_lossy(bytes).trim());
    match output.status.code() {
        Some(0) => Ok(output.stdout),
        Some(INVALID) => Err(LoadError::Invalid(text(&output.stdout))),
        Some(TOO_COMPLEX) => Err(LoadError::TooComplex(text(&output.stdout))),
        Some(SHORTAGE) => Err(LoadError::Shortage(text(&output.stdout))),
        _ => Err(LoadError::CompilerStopped(format!("{} {}", output.status, text(&output.stderr)).trim().into())),
    }
}

/// One of the few compilers that may run at once, which bounds the memory of all.
struct Slot(RunMode);

/// A stored module has a slot of its own, so no waking room waits for an install. New ones have two, so a game that a
/// player has joined does not wait for the one whose cover a lobby is loading.
static FREE_SLOTS: Mutex<FreeSlots> = Mutex::new(FreeSlots { new: 2, stored: 1 });
static SLOT_FREED: Condvar = Condvar::new();

struct FreeSlots {
    new: u8,
    stored: u8,
}

impl FreeSlots {
    fn of(&mut self, run_mode: RunMode) -> &mut u8 {
        if run_mode == RunMode::Live { &mut self.new } else { &mut self.stored }
    }
}

impl Slot {
    fn take(run_mode: RunMode) -> Self {
        let free = FREE_SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
        let free = SLOT_FREED.wait_while(free, |free| *free.of(run_mode) == 0);
        *free.unwrap_or_else(PoisonError::into_inner).of(run_mode) -= 1;
        Self(run_mode)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        *FREE_SLOTS.lock().unwrap_or_else(PoisonError::into_inner).of(self.0) += 1;
        SLOT_FREED.notify_all();
    }
}

fn spawn(file: &[u8], job: Job, series: Option<&Series>) -> io::Result<process::Output> {
    // On Linux this is still the running program after an upgrade has replaced its file.
    let program = if cfg!(target_os = "linux") { PathBuf::from("/proc/self/exe") } else { env::current_exe()? };
    let mut command = Command::new(program);
    command.args(JOBS.iter().filter(|(known, _)| *known == job).map(|(_, flag)| flag));
    if let Some(Series { cache_dir, name }) = series {
        command.arg(cache_dir).arg(name);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // The write fails only if the process has ended, and its status tells why.
    _ = child.stdin.take().expect("it is piped").write_all(file);
    child.wait_with_output()
}

fn compile_input(job: Job) -> Result<Vec<u8>, LoadError> {
    let parent = parent_id();
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file).map_err(shortage)?;
    let size = CodeSize::of(&file)?;
    let (time, memory) = match job {
        Job::Compile(RunMode::Live) => (size.most_time(), size.most_memory()),
        Job::Compile(RunMode::Rerun) | Job::Transpile => {
            (size.most_time() * limits::RERUN_TIME_FACTOR, size.most_memory() * limits::RERUN_MEMORY_FACTOR as u64)
        }
    };
    thread::Builder::new().spawn(move || answer(Err(watch(time, memory, parent)))).map_err(shortage)?;
    let Job::Compile(run_mode) = job else { return transpile(&file) };
    let compile = |engine: &Engine| compile_here(engine, &file, &size, run_mode);
    match env::args_os().nth(2).zip(env::args_os().nth(3).and_then(|name| name.into_string().ok())) {
        Some((cache_dir, name)) => Series { cache_dir: cache_dir.into(), name }.compile(compile).map_err(shortage)?,
        None => compile(&engine::new().map_err(shortage)?),
    }
}

/// Returns when the process has passed a limit. Only CPU time counts, so a busy or paused machine refuses nothing.
fn watch(most_time: Duration, most_memory: u64, parent: u32) -> LoadError {
    loop {
        thread::sleep(WATCH_INTERVAL);
        if parent_id() != parent {
            return shortage("the program that asked for the code has ended");
        }
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem as u64 > most_memory) {
            return LoadError::TooComplex(format!(
                "compiling it needs more than the {} MiB that COMPILE_BYTES and COMPILE_PER_MIB_BYTES allow",
                most_memory >> 20
            ));
        }
        if ProcessTime::now().as_duration() > most_time {
            return LoadError::TooComplex(format!(
                "compiling it takes more than the {} s that COMPILE_MILLIS and COMPILE_PER_MIB_MILLIS allow",
                most_time.as_secs()
            ));
        }
    }
}

/// It changes when the parent ends. Windows does not tell, so there the compiler finishes its work.
fn parent_id() -> u32 {
    #[cfg(unix)]
    return std::os::unix::process::parent_id();
    #[cfg(not(unix))]
    0
}

fn answer(result: Result<Vec<u8>, LoadError>) -> ! {
    let (status, bytes) = match result {
        Ok(code) => (0, code),
        Err(LoadError::Invalid(cause)) => (INVALID, cause.into()),
        Err(LoadError::TooComplex(cause)) => (TOO_COMPLEX, cause.into()),
        Err(LoadError::Shortage(cause)) => (SHORTAGE, cause.into()),
        Err(other) => (INVALID, other.to_string().into()),
    };
    // The lock is held until the exit, so the compiler and its watcher cannot both answer.
    let mut out = io::stdout().lock();
    let written = out.write_all(&bytes).and_then(|()| out.flush());
    process::exit(if written.is_ok() { status } else { SHORTAGE })
}

fn shortage(error: impl ToString) -> LoadError {
    LoadError::Shortage(error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_long_compile_leaves_a_slot_for_a_new_module_and_one_for_a_stored_one() {
        let slots = [RunMode::Live, RunMode::Live, RunMode::Rerun].map(Slot::take);
        let free = || FREE_SLOTS.lock().map(|free| (free.new, free.stored)).expect("no panic");
        assert_eq!(free(), (0, 0));
        drop(slots);
        assert_eq!(free(), (2, 1));
    }

    #[test]
    fn the_watcher_names_the_limit_that_was_passed() {
        assert!(watch(Duration::ZERO, u64::MAX, parent_id()).to_string().contains("COMPILE_MILLIS"));
        assert!(watch(Duration::MAX, 0, parent_id()).to_string().contains("COMPILE_BYTES"));
        assert!(watch(Duration::MAX, u64::MAX, parent_id() + 1).to_string().contains("has ended"));
    }
}
