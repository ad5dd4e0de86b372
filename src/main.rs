//! The `legwork` command.

fn main() -> std::process::ExitCode {
    legwork::cli::main()
}
