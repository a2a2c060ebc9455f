//! One instance of a module, held to its fuel, its time and its memory.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Allowance, Fault, FaultKind, ModuleHash, limits};
use wasmtime::{Engine, ResourceLimiter, UpdateDeadline};

use crate::bindings::Linked;
use crate::bindings::generated::Game;
use crate::budget::{Budget, Deadline, most_memory};
use crate::explain::{explain, is_the_systems};
use crate::log::Log;
use crate::timing::{Stopwatch, Ticker};
use crate::{Limit, Usage};

/// A call that has taken this much is a long one for [`Sandbox::on_long_call`](crate::Sandbox::on_long_call).
const LONG_CALL: Duration = Duration::from_millis(5);

pub(crate) type Store = wasmtime::Store<State>;

/// What all instances of a module share.
pub(crate) struct Program {
    pub(crate) engine: Engine,
    pub(crate) linked: Linked,
    pub(crate) hash: ModuleHash,
    pub(crate) usage: Arc<Usage>,
    pub(crate) ticker: Arc<Ticker>,
    pub(crate) on_long_call: fn(),
}

pub(crate) struct Instance {
    store: Store,
    exports: Box<Game>,
    failed: Option<Fault>,
}

pub(crate) struct State {
    pub(crate) log: Log,
    usage: Arc<Usage>,
    ticker: Arc<Ticker>,
    allowance: Allowance,
    call: Option<Call>,
    fuel_used: u64,
    memory_bytes: usize,
    /// The size of the snapshot that it was restored from.
    restored_bytes: usize,
    table_elements: usize,
}

/// The call that is running.
#[derive(Clone, Copy)]
struct Call {
    stopwatch: Stopwatch,
    deadline: Deadline,
    /// What it began with.
    fuel: u64,
}

impl Instance {
    /// `part` names the instance in the log.
    pub(crate) fn new(program: &Program, part: &'static str) -> Result<Self, Fault> {
        // This repeats what the first instance did within the limits, and a committed match may depend on it.
        let mut instance = Self::instantiate(program, part, Allowance::Rerun)?;
        instance.set_allowance(Allowance::Live);
        Ok(instance)
    }

    /// The instance that shows whether the module is within the limits.
    pub(crate) fn first(program: &Program, allowance: Allowance) -> Result<Self, Fault> {
        Self::instantiate(program, "about", allowance)
    }

    fn instantiate(program: &Program, part: &'static str, allowance: Allowance) -> Result<Self, Fault> {
        let state = State {
            log: Log::new(program.hash, part),
            usage: Arc::clone(&program.usage),
            ticker: Arc::clone(&program.ticker),
            allowance,
            call: None,
            fuel_used: 0,
            memory_bytes: 0,
            restored_bytes: 0,
            table_elements: 0,
        };
        let mut store = Store::new(&program.engine, state);
        store.limiter(|state| state);
        store.set_max_component_handles(limits::HANDLES);
        let on_long_call = program.on_long_call;
        store.epoch_deadline_callback(move |store| {
            let Call { stopwatch, deadline, fuel } = store.data().call.expect("a module runs only in a metered call");
            let spent = stopwatch.elapsed();
            deadline.check(spent, fuel - store.get_fuel()?, store.data().allowance)?;
            if spent >= LONG_CALL {
                on_long_call();
            }
            Ok(UpdateDeadline::Continue(1))
        });
        let exports = metered(&mut store, Budget::INSTANCE, |store| program.linked.instantiate(store))?;
        Ok(Self { store, exports: Box::new(exports), failed: None })
    }

    /// Makes a call and checks its answer. A failure of either is the end of the instance.
    pub(crate) fn call<T>(
        &mut self,
        budget: Budget,
        call: impl FnOnce(&Game, &mut Store) -> wasmtime::Result<T>,
        check: impl FnOnce(&T, &Usage) -> Result<(), Fault>,
    ) -> Result<T, Fault> {
        if let Some(fault) = &self.failed {
            return Err(fault.clone());
        }
        metered(&mut self.store, budget, |store| call(&self.exports, store))
            .and_then(|answer| check(&answer, &self.store.data().usage).map(|()| answer))
            .map_err(|fault| self.fail(fault))
    }

    /// Ends the instance, so that every later call gives this fault.
    pub(crate) fn fail(&mut self, fault: Fault) -> Fault {
        self.failed.insert(fault).clone()
    }

    pub(crate) fn set_allowance(&mut self, allowance: Allowance) {
        self.store.data_mut().allowance = allowance;
    }

    pub(crate) fn allow_memory_for(&mut self, snapshot: &[u8]) {
        self.store.data_mut().restored_bytes = snapshot.len();
    }

    pub(crate) fn fuel_used(&self) -> u64 {
        self.store.data().fuel_used
    }
}

fn metered<T>(
    store: &mut Store,
    budget: Budget,
    call: impl FnOnce(&mut Store) -> wasmtime::Result<T>,
) -> Result<T, Fault> {
    let fuel = budget.most_fuel(store.data().allowance);
    store.set_fuel(fuel).expect("the engine counts fuel");
    store.set_hostcall_fuel(budget.answer_bytes);
    store.set_epoch_deadline(1);
    store.data_mut().log.begin_call();
    let _ticking = store.data().ticker.keep_ticking();
    let stopwatch = Stopwatch::start();
    store.data_mut().call = Some(Call { stopwatch, deadline: budget.deadline, fuel });
    let answer = call(store);
    stopwatch.stop();
    let used = fuel - store.get_fuel().expect("the engine counts fuel");
    let state = store.data_mut();
    state.fuel_used += used;
    state.usage.record_share(budget.fuel, used, budget.most_fuel(Allowance::Live));
    answer.map_err(|error| explain(&error, budget, state.log.last_error()))
}

/// Growth past a limit traps. A refusal that the module could see would make its behaviour depend on the limit.
impl ResourceLimiter for State {
    fn memory_growing(&mut self, current: usize, desired: usize, own_maximum: Option<usize>) -> wasmtime::Result<bool> {
        if own_maximum.is_some_and(|maximum| desired > maximum) {
            return Ok(false);
        }
        let most = most_memory(self.restored_bytes, self.allowance);
        let live = most_memory(self.restored_bytes, Allowance::Live);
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
        let kind = if is_the_systems(&error) { FaultKind::Shortage } else { FaultKind::Memory };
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
