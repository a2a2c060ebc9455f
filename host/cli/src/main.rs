//! The entry point of `parlor-host`.

fn main() -> std::process::ExitCode {
    parlor_host::main()
}
