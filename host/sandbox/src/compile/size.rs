//! Measures the code in a file, which is what an honest module's compiling takes its time and memory for.

use std::time::Duration;

use parlor_model::limits;
use wasmparser::{Parser, Payload};

use super::within;
use crate::LoadError;

/// The totals of all core modules in a file, since each is compiled whether it is used or not.
#[derive(Default)]
pub(super) struct CodeSize {
    file_bytes: usize,
    bytes: usize,
    largest_function: usize,
    functions: usize,
    locals: usize,
}

impl CodeSize {
    pub(super) fn of(file: &[u8]) -> Result<Self, LoadError> {
        let mut size = Self { file_bytes: file.len(), ..Self::default() };
        for payload in Parser::new(0).parse_all(file) {
            match payload? {
                // Each signature is compiled to a function that calls the host.
                Payload::TypeSection(types) => size.functions += types.count() as usize,
                Payload::CodeSectionEntry(body) => {
                    size.functions += 1;
                    size.bytes += body.as_bytes().len();
                    size.largest_function = size.largest_function.max(body.as_bytes().len());
                    for locals in body.get_locals_reader()? {
                        size.locals = size.locals.saturating_add(locals?.0 as usize);
                    }
                }
                _ => {}
            }
        }
        Ok(size)
    }

    pub(super) fn check(&self) -> Result<(), LoadError> {
        within(self.bytes, "bytes of code", "CODE_BYTES", limits::CODE_BYTES)?;
        within(self.largest_function, "bytes in one function", "FUNCTION_BYTES", limits::FUNCTION_BYTES)?;
        within(self.functions, "functions and signatures", "FUNCTIONS", limits::FUNCTIONS)?;
        within(self.locals, "local variables", "LOCALS", limits::LOCALS)
    }

    /// The CPU time that compiling may take.
    pub(super) fn most_time(&self) -> Duration {
        let for_code = (self.bytes as u64 * limits::COMPILE_PER_MIB_MILLIS) >> 20;
        Duration::from_millis(limits::COMPILE_MILLIS + for_code)
    }

    /// The memory that compiling may take. The file is there as the input, and its data a few times more.
    pub(super) fn most_memory(&self) -> u64 {
        let for_code = (self.bytes as u64 * limits::COMPILE_PER_MIB_BYTES as u64) >> 20;
        (limits::COMPILE_BYTES + 4 * self.file_bytes) as u64 + for_code
    }
}
