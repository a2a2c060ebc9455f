//! Modules that are [`HOSTILE`] with a second component beside it.

use wasm_encoder::{
    Alias, CodeSection, Component, ComponentAliasSection, ComponentExportKind, ComponentExportSection,
    ComponentInstanceSection, ComponentSectionId, Function, FunctionSection, Module, ModuleSection, RawSection,
    TypeSection, ValType,
};
use wasmparser::{Parser, Payload};

use crate::HOSTILE;

const LOG: &str = "parlor:game/log@1.0.0";
const EXPORTS: [&str; 4] = ["about", "referee", "screen", "bot"];

/// The game, with an instance of a component that has these fields, in the text format.
pub fn hostile_beside(fields: &str) -> Vec<u8> {
    compose(&parse(fields), false)
}

/// Each level instantiates the one below twice.
pub fn doubling_components(levels: usize) -> Vec<u8> {
    let level = |n: usize| {
        let below = n - 1;
        format!("(component $c{n} (instance (instantiate $c{below})) (instance (instantiate $c{below})))")
    };
    let upper: String = (1..=levels).map(level).collect();
    hostile_beside(&format!("(component $c0) {upper} (instance (instantiate $c{levels}))"))
}

/// The same, but each level is made by a component that is handed the one below.
pub fn doubling_by_arguments(levels: usize) -> Vec<u8> {
    let level = |n: usize| {
        let below = n - 1;
        format!(
            r#"(instance $i{n} (instantiate $double (with "once" (component $c{below}))))
            (alias export $i{n} "twice" (component $c{n}))"#
        )
    };
    let upper: String = (1..=levels).map(level).collect();
    hostile_beside(&format!(
        r#"(component $double
            (import "once" (component $once))
            (component $twice (instance (instantiate $once)) (instance (instantiate $once)))
            (export "twice" (component $twice)))
        (component $c0) {upper} (instance (instantiate $c{levels}))"#
    ))
}

/// Each type is a pair of the one before.
pub fn doubling_types(levels: usize) -> Vec<u8> {
    let upper: String = (0..levels).map(|below| format!("(type (tuple {below} {below}))")).collect();
    hostile_beside(&format!("(type (list u8)) {upper}"))
}

/// Unused core modules with two bytes of data each, so far apart that each compiles to 15 MB.
pub fn sparse_memories(count: usize) -> Vec<u8> {
    let module = r#"(core module (memory 256) (data (i32.const 0) "a") (data (i32.const 15000000) "z"))"#;
    hostile_beside(&module.repeat(count))
}

/// The game, with unused data in as many pieces as the memory of a running interpreter has. So a host may park it.
pub fn as_if_captured(game: &[u8]) -> Vec<u8> {
    let unused = parse(&format!("(core module {})", r#"(data "a")"#.repeat(2000)));
    [game, &unused[Component::HEADER.len()..]].concat()
}

/// Unused functions, each with this many local variables and instructions.
pub fn many_functions(count: usize, locals: u32, instructions: usize) -> Vec<u8> {
    const NOP: u8 = 1;
    let mut body = Function::new([(locals, ValType::I32)]);
    body.raw(vec![NOP; instructions]).instructions().end();
    let mut types = TypeSection::new();
    types.ty().function([], []);
    let mut functions = FunctionSection::new();
    let mut code = CodeSection::new();
    for _ in 0..count {
        functions.function(0);
        code.function(&body);
    }
    let mut module = Module::new();
    module.section(&types).section(&functions).section(&code);
    let mut component = Component::new();
    component.section(&ModuleSection(&module));
    compose(&component.finish(), false)
}

/// Making an instance takes minutes, and little fuel.
pub fn slow_to_instantiate() -> Vec<u8> {
    hostile_beside(&long_strings("(func $start (loop $again (call $send) (br $again))) (start $start)"))
}

/// Each line that the game logs takes much time and little fuel. So `log` is slow, and `log_loop` passes a deadline.
pub fn slow_to_log() -> Vec<u8> {
    let exports = r#"(export $level "level" (type $sender "level"))
        (export "write" (func $sender "write") (func (param "level" $level) (param "text" string)))"#;
    compose(&parse(&(long_strings("") + exports)), true)
}

/// Two components, of which one passes a string of 1 MB to the other whenever its `$send` or `write` is called.
fn long_strings(more_core_fields: &str) -> String {
    let buffer = r#"
        (core module $buffer
            (memory (export "memory") 16)
            (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 0))
            (func (export "ignore") (param i32 i32)))
        (core instance $buffer (instantiate $buffer))"#;
    let options = r#"(memory (core memory $buffer "memory")) (realloc (core func $buffer "realloc"))"#;
    format!(
        r#"(component $receiver {buffer}
            (func (export "take") (param "text" string) (canon lift (core func $buffer "ignore") {options})))
        (component $sender
            (import "take" (func $take (param "text" string)))
            {buffer}
            (core func $lowered (canon lower (func $take) {options}))
            (core module $code
                (import "receiver" "take" (func $take (param i32 i32)))
                (func $send (call $take (i32.const 0) (i32.const 1000000)))
                (func (export "write") (param i32 i32 i32) (call $send))
                {more_core_fields})
            (core instance $code (instantiate $code (with "receiver" (instance (export "take" (func $lowered))))))
            (type $levels (enum "debug" "info" "warn" "error"))
            (export $level "level" (type $levels))
            (func (export "write") (param "level" $level) (param "text" string)
                (canon lift (core func $code "write") {options})))
        (instance $receiver (instantiate $receiver))
        (instance $sender (instantiate $sender (with "take" (func $receiver "take"))))"#
    )
}

fn parse(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(component {fields})")).expect("valid text")
}

/// With `is_log`, the second component takes the place of the host's log.
fn compose(second: &[u8], is_log: bool) -> Vec<u8> {
    let mut outer = Component::new();
    let imports = copy_imports(&mut outer);
    for data in [second, HOSTILE] {
        outer.section(&RawSection { id: ComponentSectionId::Component.into(), data });
    }
    let kind = ComponentExportKind::Instance;
    let second_index = imports.len() as u32;
    let game_index = second_index + 1;
    let source = |(name, index)| (name, kind, if is_log && name == LOG { second_index } else { index });
    let arguments: Vec<_> = imports.into_iter().zip(0..).map(source).collect();
    let mut instances = ComponentInstanceSection::new();
    instances.instantiate(0, arguments[..0].to_vec()).instantiate(1, arguments);

    let mut aliases = ComponentAliasSection::new();
    let mut exports = ComponentExportSection::new();
    for (interface, index) in EXPORTS.into_iter().zip(game_index + 1..) {
        let name = format!("parlor:game/{interface}@1.0.0");
        aliases.alias(Alias::InstanceExport { instance: game_index, kind, name: &name });
        exports.export(name.as_str(), kind, index, None);
    }
    outer.section(&instances).section(&aliases).section(&exports);
    outer.finish()
}

/// Gives `outer` the game's imports, which come before its first core module. Returns their names.
fn copy_imports(outer: &mut Component) -> Vec<&'static str> {
    let mut names = Vec::new();
    let payloads = Parser::new(0).parse_all(HOSTILE).map(|payload| payload.expect("a valid component"));
    for payload in payloads.take_while(|payload| !matches!(payload, Payload::ModuleSection { .. })) {
        if let Some((id, at)) = payload.as_section() {
            outer.section(&RawSection { id, data: &HOSTILE[at.start as usize..at.end as usize] });
        }
        if let Payload::ComponentImportSection(imports) = payload {
            names.extend(imports.into_iter().map(|import| import.expect("a valid import").name.name));
        }
    }
    names
}
