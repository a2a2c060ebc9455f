//! What the sandbox keeps beside an instance, and how that holds its memory and its log to the limits.

use std::sync::Arc;
use std::time::Instant;

use parlor_model::{Fault, FaultKind, RunMode, limits};
use tracing::Level;
use wasmtime::{ResourceLimiter, StoreContextMut, Trap};

use crate::budget::{Deadline, most_memory};
use crate::explain::is_system_error;
use crate::log::Log;
use crate::timing::{Stopwatch, Ticker};
use crate::{Limit, Usage};

/// The host's work on a line is charged as this much fuel, and one more for each byte.
const LINE_FUEL: u64 = 200;

pub(crate) type Store = wasmtime::Store<State>;

pub(crate) struct State {
    pub(crate) log: Log,
    pub(crate) usage: Arc<Usage>,
    pub(crate) ticker: Arc<Ticker>,
    pub(crate) run_mode: RunMode,
    pub(crate) call: Option<Call>,
    pub(crate) fuel_used: u64,
    pub(crate) memory_bytes: usize,
    /// The size of the snapshot that it was restored from.
    pub(crate) restored_bytes: usize,
    pub(crate) table_elements: usize,
}

/// The call that is running.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(crate) stopwatch: Stopwatch,
    pub(crate) deadline: Deadline,
    /// The fuel that it began with.
    pub(crate) fuel: u64,
}

pub(crate) fn write_log(mut store: StoreContextMut<'_, State>, level: Level, text: &str) -> wasmtime::Result<()> {
    let fuel = store.get_fuel()?.checked_sub(LINE_FUEL + text.len() as u64);
    store.set_fuel(fuel.unwrap_or(0))?;
    fuel.ok_or(Trap::OutOfFuel)?;
    store.data_mut().log.write(level, text, Instant::now());
    Ok(())
}

/// Growth past a limit traps. A refusal that the module could see would make its behaviour depend on the limit.
impl ResourceLimiter for State {
    fn memory_growing(&mut self, current: usize, desired: usize, own_maximum: Option<usize>) -> wasmtime::Result<bool> {
        if own_maximum.is_some_and(|maximum| desired > maximum) {
            return Ok(false);
        }
        let most = most_memory(self.restored_bytes, self.run_mode);
        let live = most_memory(self.restored_bytes, RunMode::Live);
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        self.usage.record_share(Limit::Memory, self.memory_bytes as u64, live as u64);
        if self.memory_bytes > most {
            let raised = if live > limits::MEMORY_BYTES { " with MEMORY_PER_BYTE" } else { "" };
            let cause = format!("it asked for {} bytes, where MEMORY_BYTES allows {most}{raised}", self.memory_bytes);
            return Err(Fault::new(FaultKind::Memory, cause).into());
        }
        Ok(true)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        let kind = if is_system_error(&error) { FaultKind::Shortage } else { FaultKind::Memory };
        Err(Fault::new(kind, format!("{error:#}")).into())
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.table_elements = self.table_elements.saturating_add(desired - current);
        if self.table_elements > limits::TABLE_ELEMENTS {
            let cause =
                format!("its tables have more than the {} elements that TABLE_ELEMENTS allows", limits::TABLE_ELEMENTS);
            return Err(Fault::new(FaultKind::Memory, cause).into());
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        limits::CORE_INSTANCES
    }

    fn tables(&self) -> usize {
        limits::TABLES
    }

    fn memories(&self) -> usize {
        limits::MEMORIES
    }
}
