//! The program, run as a user runs it.

mod analyses;
mod output;
mod program;
mod words;
