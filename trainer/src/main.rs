//! The natmal program: arguments, files and progress round `natmal_core::study`.

mod commands;
mod console;
mod failure;
mod files;
mod input;
mod memory;
mod options;
mod output;
mod tagger;

use std::{num::NonZeroUsize, process::ExitCode};

use clap::Parser;
use natmal_core::compute::Device;

use crate::{commands::Command, console::Console, failure::Failure};

/// Korean-first text mining: tokens, keywords, similarity and word vectors.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Example:\n  natmal keywords news.xlsx --top 30"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Run")]
    threads: Option<NonZeroUsize>,
    /// Seed of the random numbers, where a command draws any
    #[arg(long, global = true, value_name = "N", default_value_t = 1, help_heading = "Run")]
    seed: u64,
    /// Where vectors are trained and searched; auto takes a GPU only for large work
    #[arg(long, global = true, value_name = "NAME", default_value = "auto", value_parser = options::choice::<Device>(), help_heading = "Run")]
    device: Device,
}

/// What every command runs with.
struct Run {
    console: Console,
    seed: u64,
    device: Device,
}

fn main() -> ExitCode {
    let Arguments { command, threads, seed, device } = Arguments::parse();
    let run = Run { console: Console::new(), seed, device };
    match start_threads(threads).and_then(|()| command.run(&run)) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            run.console.failure(&failure);
            failure.exit_code()
        }
    }
}

fn start_threads(threads: Option<NonZeroUsize>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get));
    Ok(pool.use_current_thread().build_global()?)
}
