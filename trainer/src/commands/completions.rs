use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Arguments, failure::Failure, output::standard_output_failure};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  natmal completions bash > ~/.local/share/bash-completion/completions/natmal\n  natmal completions fish > ~/.config/fish/completions/natmal.fish"
)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // The generator panics if it can't write, as when a pipe is closed.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "natmal", &mut script);
        io::stdout().write_all(&script).map_err(standard_output_failure)
    }
}
