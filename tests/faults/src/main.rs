//! `parlor-host` once more, since cargo gives a test only the programs of its own package.

fn main() -> std::process::ExitCode {
    parlor_host::main()
}
