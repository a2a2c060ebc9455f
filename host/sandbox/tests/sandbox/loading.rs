//! Which files load, and what is said of the others.

use parlor_model::{FaultKind, FieldKind, ModuleHash, StartRule, limits};
use parlor_sandbox::{LoadError, Sandbox, SetupError};
use parlor_test_modules::{Flaw, HOSTILE, hostile_with};

use crate::SANDBOX;

fn refusal(bytes: &[u8]) -> LoadError {
    SANDBOX.load(bytes).expect_err("a refusal")
}

fn renamed(old: &str, new: &str) -> Vec<u8> {
    crate::replaced(HOSTILE, old, new)
}

#[test]
fn a_module_has_its_hash_and_its_manifest() {
    let manifest = crate::HOSTILE.manifest();
    assert_eq!(crate::HOSTILE.hash(), ModuleHash::of(HOSTILE));
    assert_eq!((manifest.id.as_str(), manifest.min_seats, manifest.max_seats), ("hostile", 1, 4));
    assert_eq!((manifest.start, manifest.hold_seconds, manifest.rewind), (StartRule::ByOwner, 60, 400));
    assert_eq!(manifest.options[2].field.kind, FieldKind::Integer { min: 1, max: 1_000_000, default: None });
}

#[test]
fn a_restart_compiles_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let hits_at_a_start = || {
        let sandbox = Sandbox::new(Some(&folder.path().join("not/yet/made"))).unwrap();
        assert_eq!(sandbox.load(HOSTILE).unwrap().manifest().id, "hostile");
        sandbox.cache_hits()
    };
    assert_eq!([hits_at_a_start(), hits_at_a_start()], [0, 1]);
}

#[test]
fn the_cache_keeps_to_one_folder_beside_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    Sandbox::new(Some(folder.path())).unwrap().load(HOSTILE).unwrap();
    let mut names: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["notes.txt", "parlor-code"]);
}

#[test]
fn a_cache_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(matches!(Sandbox::new(Some(file.path())), Err(SetupError::Cache { folder, .. }) if folder == file.path()));
}

#[test]
fn a_file_that_is_no_component_is_told_apart() {
    assert_eq!(refusal(b"[package]\nname = \"game\""), LoadError::NotWasm);
    assert_eq!(refusal(b"\0asm\x01\0\0\0"), LoadError::CoreModule);
    assert_eq!(refusal(&vec![0; limits::MODULE_BYTES + 1]), LoadError::TooLarge(limits::MODULE_BYTES + 1));
    assert!(matches!(refusal(b"\0asm\x63\0\x63\0"), LoadError::Invalid(_)));
}

#[test]
fn a_file_that_stops_short_is_called_truncated() {
    for length in [0, 3, 7, 9, 100, HOSTILE.len() / 2, HOSTILE.len() - 1] {
        assert_eq!(refusal(&HOSTILE[..length]), LoadError::Truncated(length));
    }
}

#[test]
fn damaged_code_is_refused() {
    let mut bytes = HOSTILE.to_vec();
    bytes[HOSTILE.len() / 4..][..64].fill(0xff);
    assert!(matches!(refusal(&bytes), LoadError::Invalid(_)));
}

#[test]
fn any_import_but_the_log_is_refused_by_name() {
    let importing = |name| refusal(&renamed("parlor:game/log", name));
    assert_eq!(importing("wasi:clock/wall"), LoadError::NeedsWasi("`wasi:clock/wall@1.0.0`".into()));
    assert_eq!(importing("parlor:game/net"), LoadError::NeedsImport("`parlor:game/net@1.0.0`".into()));
}

#[test]
fn missing_exports_are_named() {
    let without_a_bot = renamed("parlor:game/bot", "parlay:game/bot");
    assert_eq!(refusal(&without_a_bot), LoadError::MissingExports("`parlor:game/bot@1.0.0`".into()));
    assert!(refusal(b"\0asm\x0d\0\x01\0").to_string().contains("does not export `parlor:game/about@1.0.0`, "));
}

#[test]
fn a_later_version_of_the_contract_says_what_to_upgrade() {
    let later = refusal(&renamed("@1.0.0", "@1.2.0")).to_string();
    assert!(later.contains("/bot@1.2.0`") && later.contains("does not know. Upgrade Parlor"), "{later}");
    let unknown = refusal(&renamed("parlor:game/bot", "parlor:game/bat"));
    assert_eq!(unknown, LoadError::UnknownExports("`parlor:game/bat@1.0.0`".into()));
}

#[test]
fn an_edited_contract_is_refused_before_any_match() {
    for (old, new) in [("snapshot", "snapshop"), ("spectators", "bystanders")] {
        let refusal = refusal(&renamed(old, new));
        assert!(matches!(&refusal, LoadError::Mismatch(cause) if cause.contains(old)), "{refusal}");
    }
}

#[test]
fn a_module_without_a_valid_manifest_is_refused() {
    assert!(refusal(&hostile_with(Flaw::BadManifest)).to_string().contains("0 to 4 seats is not a range"));
    let endless = refusal(&hostile_with(Flaw::EndlessManifest));
    assert!(matches!(endless, LoadError::Describe(fault) if fault.kind == FaultKind::Fuel));
}

#[test]
fn enormous_assets_and_a_cyclic_cover_are_faults() {
    assert_eq!((crate::HOSTILE.assets(), crate::HOSTILE.cover()), (Ok(Vec::new()), Ok(None)));
    for (flaw, cause) in [
        (Flaw::HugeImage, "asset \"poster\": 60000 pixels along an image's side"),
        (Flaw::ManyImages, "1600000000 pixels in all images"),
        (Flaw::BadImage, "must be a PNG file"),
        (Flaw::HugeSound, "asset \"drone\": 600000 milliseconds in a sound"),
        (Flaw::CyclicCover, "the view has a cycle"),
    ] {
        let module = SANDBOX.load(&hostile_with(flaw)).unwrap();
        let fault = module.assets().and(module.cover()).unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}
