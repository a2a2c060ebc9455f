//! `parlor-host`, built where these tests can be sure to find it.

fn main() -> std::process::ExitCode {
    parlor_host::main()
}
