//! Korean-first text mining. All of natmal's logic is here; the page and the program only send
//! requests to [`study`] and show its reports.
//!
//! The modules stand in layers, one to a paragraph below, and import only from earlier ones.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod wording;

pub mod job;

pub mod math;

pub mod container;
pub mod table;
pub mod text;

pub mod compute;
#[cfg(feature = "export")]
pub mod export;
pub mod import;

pub mod discover;

pub mod tokenize;

pub mod corpus;

pub mod weights;

pub mod embedding;
pub mod graph;
pub mod keywords;
pub mod topics;

pub mod complete;
pub mod evaluate;
pub mod map;
pub mod news;
pub mod related;
pub mod seq2seq;
pub mod similarity;

pub mod study;
