//! Arguments in, tables out.

mod check;
mod convert;
mod generate;
mod handouts;
mod input;
mod kit;
mod mouse;
mod options;
mod output;
#[cfg(feature = "game")]
mod play;
mod progress;
mod report;
mod scen;
mod solve;
mod sweep;
mod your_run;
mod yours;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use crate::platform::{interrupt, windows};

/// What a maze search costs when someone has to walk it. With no command, opens the game.
#[derive(Parser)]
#[command(name = "legwork", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    #[cfg(feature = "game")]
    Play(play::Args),
    Solve(solve::Args),
    Check(check::Args),
    Kit(kit::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Sweep(sweep::Args),
    Report(report::Args),
    Scen(scen::Args),
    Mouse(mouse::Args),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  legwork completions bash > ~/.local/share/bash-completion/completions/legwork")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Options that are each well formed but cannot be met. Like any bad usage, it exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// A check has failed, and its results have said why.
#[derive(Debug, thiserror::Error)]
#[error("the check failed")]
struct Failed;

fn usage(complaint: impl ToString) -> anyhow::Error {
    UsageError(complaint.to_string()).into()
}

/// Runs the command line. The exit status is 0 when done, 1 for a bad input file or a failed check,
/// and 2 for bad usage.
pub fn main() -> ExitCode {
    let arguments = parse().unwrap_or_else(|error| {
        // The complaint may quote an argument.
        if error.use_stderr() {
            output::note(error.render().to_string().trim_end());
            interrupt::exit(2);
        }
        error.exit()
    });
    let outcome = match arguments.command {
        #[cfg(feature = "game")]
        None => play::run(play::Args::default()),
        #[cfg(feature = "game")]
        Some(CliCommand::Play(args)) => play::run(args),
        #[cfg(not(feature = "game"))]
        None => Err(usage("this build has no window; `legwork --help` lists its commands")),
        Some(CliCommand::Solve(args)) => solve::run(args),
        Some(CliCommand::Check(args)) => check::run(args),
        Some(CliCommand::Kit(args)) => kit::run(args),
        Some(CliCommand::Generate(args)) => generate::run(args),
        Some(CliCommand::Convert(args)) => convert::run(args),
        Some(CliCommand::Sweep(args)) => sweep::run(args),
        Some(CliCommand::Report(args)) => report::run(args),
        Some(CliCommand::Scen(args)) => scen::run(args),
        Some(CliCommand::Mouse(args)) => mouse::run(args),
        Some(CliCommand::Completions { shell }) => completions(shell),
    };
    interrupt::exit(match outcome {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) if error.is::<Failed>() => 1,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            if error.is::<UsageError>() { 2 } else { 1 }
        }
    })
}

fn parse() -> Result<Arguments, clap::Error> {
    // The words must make sense as they were typed, or `convert *.txt` would write the first file over the second.
    let typed = Arguments::try_parse()?;
    if cfg!(windows) { Arguments::try_parse_from(windows::expand_wildcards(std::env::args_os())) } else { Ok(typed) }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "legwork", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// A reader such as `head` has all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    kind.or_else(|| error.downcast_ref::<serde_json::Error>()?.io_error_kind()) == Some(io::ErrorKind::BrokenPipe)
}
