//! Turns the browser client's panics into bare traps. What they would have said does not fit into a first visit.
//! `start.js` tells the player of a trap, and `PARLOR_WEB_PANICS=1` builds a client that still names its panics.

use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module, ir};

pub(crate) fn in_place_of_panics(module: &mut Module) {
    let throws = |name: &Option<String>| name.as_ref().is_some_and(|name| name.contains("throw"));
    let kept = module.funcs.iter().filter(|function| throws(&function.name)).map(|function| function.id());
    let mut cutter = Cutter { kept: kept.collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut cutter, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
    for id in Vec::from_iter(module.data.iter().map(|segment| segment.id())) {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(ir::Value::I32(start)), .. } = segment.kind {
            forget_locations(&mut segment.value, start as usize);
        }
    }
}

struct Cutter {
    /// These never return either, but raise an exception that JavaScript may catch.
    kept: Vec<FunctionId>,
}

impl VisitorMut for Cutter {
    /// A call that never returns is followed by `unreachable`. It goes, with the code that prepares its arguments.
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let Some(trap) = block.iter().position(|(instruction, _)| instruction.is_unreachable()) else { return };
        let Some(((Instr::Call(call), _), before)) = block[..trap].split_last() else { return };
        if !self.kept.contains(&call.func) {
            let first = before.iter().rposition(|(instruction, _)| !only_prepares(instruction)).map_or(0, |at| at + 1);
            block.drain(first..trap);
        }
    }
}

fn only_prepares(instruction: &Instr) -> bool {
    use Instr::*;
    matches!(instruction, Const(_) | LocalGet(_) | LocalSet(_) | LocalTee(_) | Load(_) | Store(_) | Binop(_) | Unop(_))
}

/// Clears each `core::panic::Location` and its file's name, which only a panic reads. One is four words: the name's
/// address and length, the line and the column.
fn forget_locations(data: &mut [u8], start: usize) {
    let word = |at: usize| u32::from_le_bytes([data[at], data[at + 1], data[at + 2], data[at + 3]]) as usize;
    let location = |at: usize| {
        let name = word(at).checked_sub(start)?;
        let name = name..name.checked_add(word(at + 4))?;
        // The compiler ends the name with a NUL, which no other text has.
        data.get(name.start..=name.end)?.ends_with(b".rs\0").then_some([at..at + 16, name])
    };
    let found = Vec::from_iter((0..data.len().saturating_sub(15)).step_by(4).filter_map(location).flatten());
    found.into_iter().for_each(|bytes| data[bytes].fill(0));
}
