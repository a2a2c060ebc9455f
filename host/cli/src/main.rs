fn main() -> std::process::ExitCode {
    parlor_host::main()
}
