//! One instance of a module: its fuel, its memory, and why a call failed.

use std::sync::Arc;

use parlor_model::{Allowance, Fault, FaultKind, ModuleHash, limits};
use wasmtime::{Engine, ResourceLimiter, Trap};

use crate::contract::{Exports, Linked};
use crate::log::{Log, excerpt};
use crate::{Limit, Usage};

/// A component links core instances together. One from componentize-py has dozens.
const CORE_INSTANCES: usize = 256;
const TABLES: usize = 64;
const MEMORIES: usize = 4;
const TABLE_ELEMENTS: usize = 100_000;
/// The contract has no resources, but a component may use some inside.
const HANDLES: usize = 1000;

pub(crate) type Store = wasmtime::Store<State>;

/// What all instances of a module share.
pub(crate) struct Program {
    pub(crate) engine: Engine,
    pub(crate) linked: Box<dyn Linked>,
    pub(crate) hash: ModuleHash,
    pub(crate) usage: Arc<Usage>,
}

/// What a call may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    fuel: Limit,
    /// What the host will allocate for the answer. The exact limits are checked once it is read.
    answer_bytes: usize,
}

impl Budget {
    pub(crate) const EVENT: Self = Self { fuel: Limit::EventFuel, answer_bytes: 4 * limits::STEP_BYTES };
    pub(crate) const CALL: Self = Self { fuel: Limit::CallFuel, answer_bytes: 2 * limits::SNAPSHOT_BYTES };
    pub(crate) const ASSETS: Self = Self { fuel: Limit::AssetFuel, answer_bytes: 2 * limits::ASSET_BYTES };
}

pub(crate) struct Instance {
    store: Store,
    exports: Box<dyn Exports>,
    failed: Option<Fault>,
}

pub(crate) struct State {
    pub(crate) log: Log,
    usage: Arc<Usage>,
    allowance: Allowance,
    fuel_used: u64,
    memory_bytes: usize,
    table_elements: usize,
}

impl Instance {
    /// `part` names the instance in the log.
    pub(crate) fn new(program: &Program, part: &'static str) -> Result<Self, Fault> {
        let state = State {
            log: Log::new(program.hash, part),
            usage: Arc::clone(&program.usage),
            allowance: Allowance::Live,
            fuel_used: 0,
            memory_bytes: 0,
            table_elements: 0,
        };
        let mut store = Store::new(&program.engine, state);
        store.limiter(|state| state);
        store.set_max_component_handles(HANDLES);
        let exports = metered(&mut store, Budget::CALL, |store| program.linked.instantiate(store))?;
        Ok(Self { store, exports, failed: None })
    }

    /// Makes a call and checks its answer. A failure of either is the end of the instance.
    pub(crate) fn call<T>(
        &mut self,
        budget: Budget,
        call: impl FnOnce(&dyn Exports, &mut Store) -> wasmtime::Result<T>,
        check: impl FnOnce(&T, &Usage) -> Result<(), Fault>,
    ) -> Result<T, Fault> {
        if let Some(fault) = &self.failed {
            return Err(fault.clone());
        }
        metered(&mut self.store, budget, |store| call(&*self.exports, store))
            .and_then(|answer| check(&answer, &self.store.data().usage).map(|()| answer))
            .inspect_err(|fault| self.failed = Some(fault.clone()))
    }

    pub(crate) fn set_allowance(&mut self, allowance: Allowance) {
        self.store.data_mut().allowance = allowance;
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
    let fuel = match store.data().allowance {
        Allowance::Live => budget.fuel.most(),
        Allowance::Rerun => budget.fuel.most() * limits::RERUN_FUEL_FACTOR,
    };
    store.set_fuel(fuel).expect("the engine counts fuel");
    store.set_hostcall_fuel(budget.answer_bytes);
    store.data_mut().log.begin_call();
    let answer = call(store);
    let used = fuel - store.get_fuel().expect("the engine counts fuel");
    let state = store.data_mut();
    state.fuel_used += used;
    state.usage.record(budget.fuel, used);
    answer.map_err(|error| explain(&error, budget, state.log.last_error()))
}

fn explain(error: &wasmtime::Error, budget: Budget, last_error: Option<&str>) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    let cause = excerpt(&error.root_cause().to_string());
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => {
            let (limit, most) = (budget.fuel.name(), budget.fuel.most());
            Fault::new(FaultKind::Fuel, format!("one call needed more than the {most} fuel that {limit} allows"))
        }
        Some(_) => Fault::new(FaultKind::Trap, last_error.map_or(cause, str::to_owned)),
        // wasmtime has no public type for these two errors.
        None if cause.contains("fuel allocated for hostcalls") => {
            Fault::new(FaultKind::TooLarge, format!("an answer of more than {} bytes", budget.answer_bytes))
        }
        None if cause.starts_with("resource limit exceeded") => Fault::new(FaultKind::Memory, cause),
        None => Fault::new(if is_the_systems(error) { FaultKind::Shortage } else { FaultKind::Invalid }, cause),
    }
}

/// wasmtime passes on the errors of its system calls in types of several crates, which all print the same way.
fn is_the_systems(error: &wasmtime::Error) -> bool {
    error.is::<wasmtime::OutOfMemory>() || error.root_cause().to_string().contains("(os error ")
}

/// Growth past a limit traps. A refusal that the module could see would make its behaviour depend on the limit.
impl ResourceLimiter for State {
    fn memory_growing(&mut self, current: usize, desired: usize, own_maximum: Option<usize>) -> wasmtime::Result<bool> {
        if own_maximum.is_some_and(|maximum| desired > maximum) {
            return Ok(false);
        }
        let most = match self.allowance {
            Allowance::Live => limits::MEMORY_BYTES,
            Allowance::Rerun => limits::MEMORY_BYTES * limits::RERUN_MEMORY_FACTOR,
        };
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        self.usage.record(Limit::Memory, self.memory_bytes as u64);
        if self.memory_bytes > most {
            let cause = format!("it asked for {} bytes, where MEMORY_BYTES allows {most}", self.memory_bytes);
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
        if self.table_elements > TABLE_ELEMENTS {
            let cause = format!("its tables have more than {TABLE_ELEMENTS} elements");
            return Err(Fault::new(FaultKind::Memory, cause).into());
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        CORE_INSTANCES
    }

    fn tables(&self) -> usize {
        TABLES
    }

    fn memories(&self) -> usize {
        MEMORIES
    }
}
