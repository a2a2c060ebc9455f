//! `parlor-host`, once more, since cargo gives a test only the programs of its own package.

fn main() -> std::process::ExitCode {
    // The real program has no way to be made to panic.
    if let Ok(trigger) = std::path::absolute("panic-now") {
        std::thread::spawn(move || {
            while !trigger.exists() {
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
            panic!("a bug on cue");
        });
    }
    parlor_host::main()
}
