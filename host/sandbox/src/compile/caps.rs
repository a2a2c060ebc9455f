//! Writes the limits on memory and tables into core modules, since a browser has no other way to hold them.

use parlor_model::limits;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, InstructionSink, MemorySection, Module, RawSection, TableSection};
use wasmparser::{BinaryReader, CodeSectionReader, MemorySectionReader, Operator, Payload, TableSectionReader};

use crate::LoadError;
use crate::file::sections;

const PAGE_BYTES: u64 = 64 * 1024;

/// What the memories and the tables of all of a component's core instances may grow by.
pub(super) struct Caps {
    pages: Shares,
    elements: Shares,
    /// False if a module has a low maximum of its own, and so may expect to hear of a refusal.
    traps_on_refusal: bool,
}

/// What a limit leaves after the initial sizes, in equal shares for all that can grow.
struct Shares {
    left: u64,
    growing: u64,
}

impl Shares {
    fn count(&mut self, initial: u64, maximum: Option<u64>, instances: u64) {
        self.left = self.left.saturating_sub(initial.saturating_mul(instances));
        self.growing += if maximum == Some(initial) { 0 } else { instances };
    }

    fn maximum(&self, initial: u64, own: Option<u64>) -> u64 {
        initial.saturating_add(self.left / self.growing.max(1)).min(own.unwrap_or(u64::MAX))
    }
}

impl Caps {
    /// Each core module comes with the number of its instances.
    pub(super) fn of(cores: &[(&[u8], u64)]) -> Result<Self, LoadError> {
        let most_pages = limits::MEMORY_BYTES as u64 / PAGE_BYTES;
        let mut caps = Self {
            pages: Shares { left: most_pages, growing: 0 },
            elements: Shares { left: limits::TABLE_ELEMENTS as u64, growing: 0 },
            traps_on_refusal: true,
        };
        for &(core, instances) in cores {
            for section in sections(core) {
                match section?.0 {
                    Payload::MemorySection(memories) => {
                        for memory in memories {
                            let memory = memory?;
                            caps.pages.count(memory.initial, memory.maximum, instances);
                            caps.traps_on_refusal &=
                                !memory.memory64 && memory.maximum.is_none_or(|own| own > most_pages);
                        }
                    }
                    Payload::TableSection(tables) => {
                        for table in tables {
                            let table = table?.ty;
                            caps.elements.count(table.initial, table.maximum, instances);
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(caps)
    }

    /// The module with its maximums, and without the custom sections, which no browser needs.
    pub(super) fn apply(&self, core: &[u8]) -> Result<Vec<u8>, LoadError> {
        let mut module = Module::new();
        for section in sections(core) {
            let (payload, contents) = section?;
            let Some((id, _)) = payload.as_section() else { continue };
            match payload {
                Payload::CustomSection(_) => continue,
                Payload::MemorySection(memories) => module.section(&self.memories(memories)?),
                Payload::TableSection(tables) => module.section(&self.tables(tables)?),
                Payload::CodeSectionStart { .. } if self.traps_on_refusal => module.section(&trapping(contents)?),
                _ => module.section(&RawSection { id, data: contents }),
            };
        }
        Ok(module.finish())
    }

    fn memories(&self, memories: MemorySectionReader) -> Result<MemorySection, LoadError> {
        let mut capped = MemorySection::new();
        for memory in memories {
            let mut memory = memory?;
            memory.maximum = Some(self.pages.maximum(memory.initial, memory.maximum));
            capped.memory(memory.into());
        }
        Ok(capped)
    }

    fn tables(&self, tables: TableSectionReader) -> Result<TableSection, LoadError> {
        let mut capped = TableSection::new();
        for table in tables {
            let mut table = table?;
            table.ty.maximum = Some(self.elements.maximum(table.ty.initial, table.ty.maximum));
            RoundtripReencoder
                .parse_table(&mut capped, table)
                .map_err(|error| LoadError::Invalid(error.to_string()))?;
        }
        Ok(capped)
    }
}

/// Makes a refused `memory.grow` trap, as it does under wasmtime, and in a way that tells the browser's sandbox why.
///
/// The answer is taken to a float and back to an unsigned integer. That changes no number of pages, and traps on -1.
fn trapping(code: &[u8]) -> Result<CodeSection, LoadError> {
    let mut section = CodeSection::new();
    for body in CodeSectionReader::new(BinaryReader::new(code, 0))? {
        let body = body?;
        let mut operators = body.get_operators_reader()?;
        let mut changed = Vec::new();
        let mut copied_to = body.range().start as usize;
        while !operators.eof() {
            if let Operator::MemoryGrow { .. } = operators.read()? {
                let end = operators.original_position() as usize;
                changed.extend(&code[copied_to..end]);
                InstructionSink::new(&mut changed).f64_convert_i32_s().i32_trunc_f64_u();
                copied_to = end;
            }
        }
        changed.extend(&code[copied_to..body.range().end as usize]);
        section.raw(&changed);
    }
    Ok(section)
}

#[cfg(test)]
mod tests {
    use wasmtime::{Engine, Instance, Store, Trap};

    use super::*;

    const PAGES: u32 = (limits::MEMORY_BYTES as u64 / PAGE_BYTES) as u32;

    /// What each growth of the memory or the table gives, in one of so many instances.
    fn grow(memory: &str, instances: u64, steps: &[(&str, u32)]) -> Vec<Result<i32, Trap>> {
        let text = format!(
            r#"(module (memory {memory}) (table 10 funcref) (table 5 5 funcref) (@custom "debug" "secret")
                (func (export "memory") (param i32) (result i32) (memory.grow (local.get 0)))
                (func (export "table") (param i32) (result i32) (table.grow (ref.null func) (local.get 0))))"#
        );
        let core = wat::parse_str(text).unwrap();
        let capped = Caps::of(&[(&core, instances)]).unwrap().apply(&core).unwrap();
        assert!(!capped.windows(6).any(|bytes| bytes == b"secret"));
        let mut store = Store::new(&Engine::default(), ());
        let module = wasmtime::Module::new(store.engine(), capped).unwrap();
        let instance = Instance::new(&mut store, &module, &[]).unwrap();
        let call = |&(name, by): &(&str, u32)| {
            let grown = instance.get_typed_func(&mut store, name).unwrap().call(&mut store, by);
            grown.map_err(|error| error.downcast().unwrap())
        };
        steps.iter().map(call).collect()
    }

    #[test]
    fn all_instances_together_grow_to_the_limits_and_no_further() {
        for instances in [1, 4] {
            let elements = limits::TABLE_ELEMENTS as u32 / instances - 15;
            let steps = [("memory", PAGES / instances - 2), ("memory", 1), ("table", elements), ("table", 1)];
            assert_eq!(grow("2", instances.into(), &steps), [Ok(2), Err(Trap::IntegerOverflow), Ok(10), Ok(-1)]);
        }
    }

    #[test]
    fn a_module_hears_of_a_refusal_by_its_own_maximum() {
        assert_eq!(grow("2 3", 1, &[("memory", 1), ("memory", 1)]), [Ok(2), Ok(-1)]);
    }
}
