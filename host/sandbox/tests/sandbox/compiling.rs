//! Files that are small, and costly to compile or to instantiate.

use std::fs;

use parlor_model::limits;
use parlor_sandbox::{LoadError, Sandbox};
use parlor_test_modules::ECHO;
use parlor_test_modules::nested::{
    doubling_by_arguments, doubling_components, doubling_types, hostile_beside, many_functions,
};

use crate::SANDBOX;

#[test]
fn what_expands_too_far_is_refused_with_the_limit() {
    let globals = "(global i32 (i32.const 0))".repeat(10_000);
    let instances = "(core instance (instantiate 0))".repeat(200);
    for (file, limit) in [
        (doubling_components(40), "INSTANTIATIONS"),
        (doubling_by_arguments(40), "INSTANTIATIONS"),
        (doubling_types(70), "EXPANDED_BYTES"),
        (hostile_beside(&format!("(core module {globals}) {instances}")), "EXPANDED_BYTES"),
        (many_functions(limits::LOCALS / 10_000 + 1, 10_000, 0), "LOCALS"),
        (many_functions(limits::FUNCTIONS, 0, 0), "FUNCTIONS"),
        (many_functions(1, 0, limits::FUNCTION_BYTES), "FUNCTION_BYTES"),
        (many_functions(limits::CODE_BYTES >> 20, 0, 1 << 20), "CODE_BYTES"),
    ] {
        let refusal = SANDBOX.load(&file).unwrap_err();
        assert!(matches!(&refusal, LoadError::TooComplex(cause) if cause.contains(limit)), "{limit}: {refusal}");
    }
}

#[test]
fn nesting_within_the_limits_works_and_a_stored_module_may_pass_them() {
    let sandbox = Sandbox::new(None).unwrap();
    assert_eq!(sandbox.load(&doubling_by_arguments(4)).unwrap().manifest().id, "hostile");
    assert!(sandbox.load(&doubling_components(10)).is_err());
    assert_eq!(sandbox.load_stored(&doubling_components(10)).unwrap().manifest().id, "hostile");
}

#[test]
fn an_instance_that_needs_too_much_is_told_the_limit() {
    let instances =
        |fields: &str, count| format!("(core module {fields}) {}", "(core instance (instantiate 0))".repeat(count));
    let handles = r#"(type $thing (resource (rep i32)))
        (core func $new (canon resource.new $thing))
        (core module $greedy
            (import "things" "new" (func $new (param i32) (result i32)))
            (func $start (loop $again (drop (call $new (i32.const 0))) (br $again)))
            (start $start))
        (core instance (instantiate $greedy (with "things" (instance (export "new" (func $new))))))"#;
    for (fields, limit) in [
        (instances("", limits::CORE_INSTANCES), "CORE_INSTANCES"),
        (instances("(memory 1)", limits::MEMORIES), "MEMORIES"),
        (instances("(table 1 funcref)", limits::TABLES), "TABLES"),
        (instances("(table 60000 funcref)", 2), "TABLE_ELEMENTS"),
        (handles.into(), "HANDLES"),
    ] {
        let refusal = SANDBOX.load(&hostile_beside(&fields)).unwrap_err().to_string();
        assert!(refusal.contains(limit), "{limit}: {refusal}");
    }
}

#[test]
fn damaged_code_in_the_cache_is_compiled_again() {
    let folder = tempfile::tempdir().unwrap();
    let hits_at_a_start = || {
        let sandbox = Sandbox::new(Some(folder.path())).unwrap();
        assert_eq!(sandbox.load(ECHO).unwrap().manifest().id, "echo");
        sandbox.cache_hits()
    };
    assert_eq!(hits_at_a_start(), 0);
    let path = folder.path().join("parlor-code").read_dir().unwrap().next().unwrap().unwrap().path();
    let mut code = fs::read(&path).unwrap();
    let middle = code.len() / 2;
    code[middle] ^= 1;
    fs::write(path, code).unwrap();
    assert_eq!([hits_at_a_start(), hits_at_a_start()], [0, 1]);
}
