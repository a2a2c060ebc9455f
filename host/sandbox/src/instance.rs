//! One instance of a module, held to its fuel, its time and its memory.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parlor_model::{Fault, ModuleHash, RunMode, limits};
use wasmtime::{Engine, UpdateDeadline};

use crate::Usage;
use crate::bindings::{Game, Linked};
use crate::budget::{Budget, most_memory};
use crate::explain::explain;
use crate::log::Log;
use crate::state::{Call, State, Store};
use crate::timing::{Stopwatch, Ticker};

/// A call that has taken this much is a long one for [`Sandbox::on_long_call`](crate::Sandbox::on_long_call).
const LONG_CALL: Duration = Duration::from_millis(5);

/// What all instances of a module share.
pub(crate) struct Program {
    pub(crate) engine: Engine,
    pub(crate) linked: Linked,
    pub(crate) hash: ModuleHash,
    pub(crate) usage: Arc<Usage>,
    pub(crate) ticker: Arc<Ticker>,
    pub(crate) on_long_call: fn(),
    pub(crate) has_failed_parking: AtomicBool,
}

pub(crate) struct Instance {
    store: Store,
    exports: Box<Game>,
    failed: Option<Fault>,
}

impl Instance {
    /// `part` names the instance in the log.
    pub(crate) fn new(program: &Program, part: &'static str) -> Result<Self, Fault> {
        // This repeats what the first instance did within the limits, and a committed match may depend on it.
        let mut instance = Self::instantiate(program, part, RunMode::Rerun)?;
        instance.set_run_mode(RunMode::Live);
        Ok(instance)
    }

    /// The instance that shows whether the module is within the limits.
    pub(crate) fn first(program: &Program, run_mode: RunMode) -> Result<Self, Fault> {
        Self::instantiate(program, "about", run_mode)
    }

    fn instantiate(program: &Program, part: &'static str, run_mode: RunMode) -> Result<Self, Fault> {
        let state = State {
            log: Log::new(program.hash, part),
            usage: Arc::clone(&program.usage),
            ticker: Arc::clone(&program.ticker),
            run_mode,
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
            deadline.check(spent, fuel - store.get_fuel()?, store.data().run_mode)?;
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
        self.call_and_read(budget, call, |answer, usage| check(&answer, usage).map(|()| answer))
    }

    /// Like [`call`](Self::call), with a check that makes something else of the answer.
    pub(crate) fn call_and_read<T, U>(
        &mut self,
        budget: Budget,
        call: impl FnOnce(&Game, &mut Store) -> wasmtime::Result<T>,
        read: impl FnOnce(T, &Usage) -> Result<U, Fault>,
    ) -> Result<U, Fault> {
        if let Some(fault) = &self.failed {
            return Err(fault.clone());
        }
        metered(&mut self.store, budget, |store| call(&self.exports, store))
            .and_then(|answer| read(answer, &self.store.data().usage))
            .map_err(|fault| self.fail(fault))
    }

    /// Ends the instance, so that every later call gives this fault.
    pub(crate) fn fail(&mut self, fault: Fault) -> Fault {
        self.failed.insert(fault).clone()
    }

    pub(crate) fn set_run_mode(&mut self, run_mode: RunMode) {
        self.store.data_mut().run_mode = run_mode;
    }

    pub(crate) fn allow_memory_for(&mut self, snapshot: &[u8]) {
        self.store.data_mut().restored_bytes = snapshot.len();
    }

    /// Its memory, and the most that it may have while it is live.
    pub(crate) fn memory(&self) -> (usize, usize) {
        let state = self.store.data();
        (state.memory_bytes, most_memory(state.restored_bytes, RunMode::Live))
    }

    pub(crate) fn run_mode(&self) -> RunMode {
        self.store.data().run_mode
    }

    /// Takes the place of another instance, and goes on with its count of fuel and of lines in the log.
    pub(crate) fn succeed(&mut self, earlier: &mut Self) {
        let (state, earlier) = (self.store.data_mut(), earlier.store.data_mut());
        state.fuel_used += earlier.fuel_used;
        std::mem::swap(&mut state.log, &mut earlier.log);
    }

    pub(crate) fn log(&mut self) -> &mut Log {
        &mut self.store.data_mut().log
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
    let fuel = budget.most_fuel(store.data().run_mode);
    store.set_fuel(fuel).expect("the engine counts fuel");
    store.set_hostcall_fuel(budget.answer.bytes);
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
    state.usage.record_share(budget.fuel, used, budget.most_fuel(RunMode::Live));
    answer.map_err(|error| explain(&error, budget, state.log.last_error()))
}
