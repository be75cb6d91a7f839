fn main() -> std::process::ExitCode {
    surebound::cli::main()
}
