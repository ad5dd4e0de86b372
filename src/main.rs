//! The `legwork` command or, in a browser, the game.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    legwork::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    legwork::game::open(legwork::game::Launch::default());
}
