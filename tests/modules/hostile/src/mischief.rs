//! The ways to misbehave that all parts share.

use std::hint::black_box;

use serde_json::{Value, json};

use crate::bindings::parlor::game::log::{Level, write};

pub(crate) const PARTS: &str = "none check_options start say junk wake presence snapshot restore catch_up screen_open \
    screen_update draw bot_open bot_update";
pub(crate) const HOWS: &str = "panic trap loop recurse overflow memory slow heavy log log_loop huge gigantic invalid \
    flood chatter wakes ranking stranger decline forget mutate cycle deep shapes cells text no_image overdraw aliases";

const MIB: usize = 1 << 20;

pub(crate) fn parse(json: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(json.as_ref()).expect("the platform passes JSON")
}

/// If `plan` names this part, does what it says, or returns it for the caller to do. Otherwise returns nothing.
pub(crate) fn at(part: &str, plan: &Value) -> String {
    if plan["part"] == part { now(plan) } else { String::new() }
}

pub(crate) fn now(plan: &Value) -> String {
    let how = plan["how"].as_str().unwrap_or_default();
    match how {
        "panic" => {
            std::panic::set_hook(Box::new(|panic| write(Level::Error, &panic.to_string())));
            panic!("planted panic");
        }
        "trap" => std::process::abort(),
        "loop" => spin(u64::MAX),
        "recurse" => recurse(),
        "overflow" => overflow(),
        "memory" => loop {
            black_box(Vec::<u8>::with_capacity(MIB)).leak();
        },
        "slow" => spin(1_000_000),
        "heavy" => spin(5_000_000),
        "log" => (0..1000).for_each(|_| write(Level::Warn, "noise\n\u{1b}[2J")),
        "log_loop" => {
            let line = "x".repeat(MIB / 2);
            loop {
                write(Level::Info, &line);
            }
        }
        _ => {}
    }
    how.into()
}

pub(crate) fn spin(turns: u64) {
    for turn in 0..turns {
        black_box(turn);
    }
}

/// It keeps nothing in linear memory, so it is the host's stack that fills.
fn recurse() {
    static AGAIN: std::sync::OnceLock<fn()> = std::sync::OnceLock::new();
    fn descend() {
        if let Some(again) = AGAIN.get() {
            again();
            again();
        }
    }
    AGAIN.get_or_init(|| black_box(descend))();
}

fn overflow() {
    let mut frame = [0_u8; 4096];
    if black_box(&mut frame)[0] == 0 {
        overflow();
    }
    black_box(&frame);
}

/// The actions or messages that `how` calls for. `huge` is a size just past their limit.
pub(crate) fn bodies(how: &str, huge: usize) -> Vec<String> {
    let say = || json!({ "type": "say" }).to_string();
    match how {
        "huge" => vec![padded(huge)],
        // Copying costs fuel, and the host should refuse this before it reads a byte.
        "gigantic" => vec![unwritten(16 * MIB)],
        "invalid" => vec!["{\"type\":".into()],
        "flood" => vec![say(); 1000],
        "chatter" => vec![say(); 200],
        _ => Vec::new(),
    }
}

fn padded(bytes: usize) -> String {
    [r#"{"type":"say","text":""#, &"x".repeat(bytes), r#""}"#].concat()
}

/// Texts that are all the same 16 MiB of memory, and so cost the module nothing.
#[allow(unsafe_code)]
pub(crate) fn aliases(count: usize) -> Vec<String> {
    let text = unwritten(16 * MIB).leak();
    // SAFETY: They would be freed many times over, but no sandbox reads such an answer to its end.
    (0..count).map(|_| unsafe { String::from_raw_parts(text.as_mut_ptr(), text.len(), text.len()) }).collect()
}

#[allow(unsafe_code)]
fn unwritten(bytes: usize) -> String {
    let mut text = Vec::with_capacity(bytes);
    // SAFETY: WASM memory is always initialised, and nothing in the module reads the text.
    #[allow(clippy::uninit_vec)]
    unsafe {
        text.set_len(bytes);
        String::from_utf8_unchecked(text)
    }
}
