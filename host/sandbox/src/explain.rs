//! Turns wasmtime's errors into faults that name the limit.

use parlor_checks::excerpt;
use parlor_model::{Fault, FaultKind, RunMode, limits};
use wasmtime::{Error, Trap};

use crate::budget::Budget;

/// `last_error` is what the module logged before it failed, which is a panic's message in Rust.
pub(crate) fn explain(error: &Error, budget: Budget, last_error: Option<&str>) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    let cause = excerpt(&error.root_cause().to_string());
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => {
            let most = budget.most_fuel(RunMode::Live);
            let raised = if most > budget.fuel.most() { " with FUEL_PER_BYTE" } else { "" };
            let cause = format!("one call needed more than the {most} fuel that {} allows{raised}", budget.fuel.name());
            Fault::new(FaultKind::Fuel, cause)
        }
        Some(Trap::StackOverflow) => Fault::new(
            FaultKind::Trap,
            format!(
                "{cause}: a stack overflow, past the {} bytes that STACK_BYTES allows. Recurse less deeply",
                limits::STACK_BYTES
            ),
        ),
        // A stack in linear memory has no check of its own. It grows down, and off the start of the memory.
        Some(Trap::MemoryOutOfBounds) if last_error.is_none() => Fault::new(
            FaultKind::Trap,
            format!(
                "{cause}. In safe Rust that is a stack overflow, past the stack size that the module was linked with \
                 (1 MiB by default). Recurse less deeply, or keep large values on the heap"
            ),
        ),
        Some(_) => Fault::new(FaultKind::Trap, last_error.map_or(cause, str::to_owned)),
        None => explain_by_text(error, cause, budget),
    }
}

/// wasmtime has no public type for these errors.
fn explain_by_text(error: &Error, cause: String, budget: Budget) -> Fault {
    if cause.contains("fuel allocated for hostcalls") {
        return budget.answer.fault();
    }
    let counts = [
        ("instance count too high", "CORE_INSTANCES", limits::CORE_INSTANCES),
        ("memory count too high", "MEMORIES", limits::MEMORIES),
        ("table count too high", "TABLES", limits::TABLES),
        ("handle limit exceeded", "HANDLES", limits::HANDLES),
    ];
    match counts.into_iter().find(|(text, ..)| cause.contains(text)) {
        Some((_, name, most)) => Fault::new(FaultKind::Memory, format!("{cause}, where {name} allows {most}")),
        None => Fault::new(if is_system_error(error) { FaultKind::Shortage } else { FaultKind::Invalid }, cause),
    }
}

/// wasmtime passes on the errors of its system calls in types of several crates, which all print the same way.
pub(crate) fn is_system_error(error: &Error) -> bool {
    error.is::<wasmtime::OutOfMemory>() || error.root_cause().to_string().contains("(os error ")
}
