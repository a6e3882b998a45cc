//! The program, run as a user runs it.

mod analyses;
mod complete;
mod discovery;
mod formats;
mod graphs;
mod help;
mod input;
mod maps;
mod meaning;
mod models;
mod output;
mod program;
mod related;
mod scope;
mod segment;
mod seq2seq;
mod study;
mod tagger;
mod text;
mod topics;
mod vectors;
mod words;
