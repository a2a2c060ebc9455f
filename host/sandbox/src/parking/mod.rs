//! Chooses the referees that give up their instance, and wait for their next call as a snapshot.
//!
//! An instance shares its module's memory until it writes to a page. A module that was captured from a running
//! interpreter has a heap there, and merely running writes to hundreds of its pages. Only such modules are parked, since
//! an instance of any other is hardly larger than its state.

mod referee;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use wasmparser::{Parser, Payload};

pub(crate) use self::referee::ParkableReferee;
use self::referee::Place;

const TICK: Duration = Duration::from_millis(100);
/// A linker writes a module's data as a few segments. Capturing a memory leaves out each run of zeros, and so makes
/// thousands.
const CAPTURED_SEGMENTS: u64 = 1000;

/// Parks the referees that have rested longest, while too many are warm, which is to have an instance.
pub struct Parking {
    most_warm: usize,
    warm: Mutex<Vec<Weak<Place>>>,
    wake_thread: SyncSender<()>,
}

impl Parking {
    /// It ticks on a thread of its own, so that no call waits for the snapshot of another match.
    pub fn start(most_warm: usize) -> io::Result<Arc<Self>> {
        let (parking, woken) = Self::new(most_warm);
        let weak = Arc::downgrade(&parking);
        thread::Builder::new().name("parking".into()).spawn(move || {
            let mut began = Instant::now();
            while weak.upgrade().is_some_and(|parking| parking.tick() > 0) || woken.recv().is_ok() {
                thread::sleep(TICK.saturating_sub(began.elapsed()));
                began = Instant::now();
            }
        })?;
        Ok(parking)
    }

    /// Its time passes only by [`tick`](Self::tick).
    pub fn simulated(most_warm: usize) -> Arc<Self> {
        Self::new(most_warm).0
    }

    fn new(most_warm: usize) -> (Arc<Self>, Receiver<()>) {
        let (wake_thread, woken) = mpsc::sync_channel(1);
        (Arc::new(Self { most_warm, warm: Mutex::default(), wake_thread }), woken)
    }

    /// Lets a tenth of a second pass, and returns how many referees are still warm.
    pub fn tick(&self) -> usize {
        let listed = mem::take(&mut *lock(&self.warm));
        let mut warm: Vec<_> = listed.iter().filter_map(Weak::upgrade).map(|place| (place.rest(), place)).collect();
        warm.sort_by_key(|(patience, _)| *patience);
        let mut excess = warm.len().saturating_sub(self.most_warm);
        warm.retain(|(_, place)| {
            let is_parked = excess > 0 && place.park();
            excess -= usize::from(is_parked);
            !is_parked
        });
        let mut listed = lock(&self.warm);
        listed.extend(warm.iter().map(|(_, place)| Arc::downgrade(place)));
        listed.len()
    }

    fn add_warm(&self, place: &Arc<Place>) {
        lock(&self.warm).push(Arc::downgrade(place));
        // If the channel is full, the thread has been woken already.
        _ = self.wake_thread.try_send(());
    }
}

/// Whether a module that has compiled holds the memory of a program that was already running.
pub(crate) fn is_captured(file: &[u8]) -> bool {
    let segments = |payload| if let Ok(Payload::DataSection(data)) = payload { u64::from(data.count()) } else { 0 };
    Parser::new(0).parse_all(file).map(segments).sum::<u64>() >= CAPTURED_SEGMENTS
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
