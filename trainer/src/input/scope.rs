//! The options that clean and filter a text.

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use natmal_core::{
    corpus::scope::{Cleanup, Filter, Scope},
    import::Date,
    study::{Error, Study},
};
use strum::{VariantArray, VariantNames};

use crate::console::Console;

#[derive(Args)]
pub struct ScopeOptions {
    /// Remove these first; `natmal corpus --show cleaning` counts what each would take
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = cleanups())]
    clean: Vec<Vec<Cleanup>>,
    /// Keep only documents of this day or later
    #[arg(long, value_name = "DAY")]
    since: Option<Date>,
    /// Keep only documents of this day or earlier
    #[arg(long, value_name = "DAY")]
    until: Option<Date>,
    /// Keep only documents of these groups
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    only_groups: Vec<String>,
    /// Keep only documents of these outlets
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    only_outlets: Vec<String>,
    /// Keep only documents that hold any of these words
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    holding: Vec<String>,
    /// Keep only documents that hold none of these words
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    lacking: Vec<String>,
}

fn cleanups() -> impl TypedValueParser<Value = Vec<Cleanup>> {
    let names = <Cleanup as VariantNames>::VARIANTS.iter().copied().chain(["all"]);
    let all = || <Cleanup as VariantArray>::VARIANTS.into();
    PossibleValuesParser::new(names)
        .map(move |name| name.parse().map_or_else(|_| all(), |one| vec![one]))
}

impl ScopeOptions {
    pub fn apply(&self, study: &mut Study) -> Result<(), Error> {
        let given =
            |list: &[String]| list.iter().filter(|it| !it.trim().is_empty()).cloned().collect();
        let filter = Filter {
            from: self.since,
            to: self.until,
            groups: given(&self.only_groups),
            outlets: given(&self.only_outlets),
            holding: given(&self.holding),
            lacking: given(&self.lacking),
        };
        let chosen = self.clean.concat();
        let all = <Cleanup as VariantArray>::VARIANTS.iter().copied();
        narrow(study, Scope { cleaning: all.filter(|it| chosen.contains(it)).collect(), filter })
    }
}

/// Sets the study's scope, and says how much that leaves.
pub fn narrow(study: &mut Study, scope: Scope) -> Result<(), Error> {
    let console = Console::new();
    if let Some(kept) = pollster::block_on(study.set_scope(scope, console.job()))? {
        let (kept, total) = (kept.numbers.len(), kept.total);
        console.say(&console.pick(
            format!("Cleaning and the filter leave {kept} of {total} documents."),
            format!("정제와 필터를 거쳐 문서 {total}개 가운데 {kept}개가 남았습니다."),
        ));
    }
    Ok(())
}
