//! Sweeps and the report, as libraries and as commands.

mod report;
mod statistics;
mod sweep_command;
