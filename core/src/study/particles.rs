//! How often each particle is used.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{Error, Note, Report, Study, limit};
use crate::{
    corpus::{Morpheme, Morphemes},
    job::Job,
    math::Arrange,
    table::{Table, Values},
    text::{Script, hangul},
    tokenize::{ParticleClass, Rule, Tag, Tokenizer, published_particle},
};

/// Rows of `particle`, `class`, `count`, `share` and `examples`; then a table of `class`, `count`
/// and `share`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ParticlesRequest {
    /// Counts each eojeol's longest matching ending, not what the tokenizer calls a particle.
    pub published: bool,
    /// All by default.
    pub top: Option<usize>,
}

const EXAMPLES: usize = 3;

#[derive(Default)]
struct Use {
    count: u64,
    examples: Vec<String>,
}

impl Use {
    fn add_example(&mut self, example: impl FnOnce() -> String) {
        if self.examples.len() < EXAMPLES {
            let new = Some(example()).filter(|new| !self.examples.contains(new));
            self.examples.extend(new);
        }
    }
}

type Uses<'a> = HashMap<(&'a str, ParticleClass), Use>;

impl Study {
    pub(super) async fn particles(
        &mut self,
        request: &ParticlesRequest,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let top = limit(request.top, 0);
        if !request.published {
            return Ok(report(tagged_uses(&*self.morphemes(job).await?), top));
        }
        let mut eojeols = Morphemes::default();
        eojeols
            .read::<Error>(self.source()?, &Tokenizer::new(Rule::Spaces, [].into_iter()), job)
            .await?;
        Ok(report(published_uses(&eojeols), top))
    }
}

fn tagged_uses(Morphemes { forms, sequences }: &Morphemes) -> Uses<'_> {
    let mut uses = Uses::new();
    let mut previous: Option<Morpheme> = None;
    for morpheme in sequences.tokens().iter().copied().map(Morpheme) {
        let before = previous.replace(morpheme);
        if !morpheme.tag().is_particle() {
            continue;
        }
        let particle = &forms[morpheme.form()];
        let Some(class) = ParticleClass::of(particle, morpheme.tag()) else { continue };
        let entry = uses.entry((written_out(particle), class)).or_default();
        entry.count += 1;
        if let Some(noun) = before
            .filter(|before| matches!(before.tag(), Tag::Nng | Tag::Nnp | Tag::Np | Tag::Word))
            && particle.starts_with(hangul::is_syllable)
        {
            entry.add_example(|| format!("{}{particle}", &forms[noun.form()]));
        }
    }
    uses
}

/// 난 and 날 hold 는 and 를 as one letter.
pub(super) fn written_out(particle: &str) -> &str {
    match particle {
        "ㄴ" | "\u{11ab}" => "는",
        "ㄹ" | "\u{11af}" => "를",
        _ => particle,
    }
}

fn published_uses(Morphemes { forms, sequences }: &Morphemes) -> Uses<'_> {
    let mut uses = Uses::new();
    for &token in sequences.tokens() {
        let eojeol =
            forms[Morpheme(token).form()].trim_end_matches(|c| !Script::of(c).is_wordlike());
        if let Some((start, class)) = published_particle(eojeol) {
            let entry = uses.entry((&eojeol[start..], class)).or_default();
            entry.count += 1;
            entry.add_example(|| eojeol.into());
        }
    }
    uses
}

fn report(uses: Uses<'_>, top: usize) -> Report {
    let mut rows = Vec::from_iter(uses);
    rows.arrange_by_key(|(key, entry)| (Reverse(entry.count), *key));
    let mut classes = BTreeMap::<ParticleClass, u64>::new();
    rows.iter().for_each(|((_, class), entry)| *classes.entry(*class).or_default() += entry.count);
    let total = classes.values().sum::<u64>() as f64;
    let with_counts = |table: Table, counts: Vec<(ParticleClass, u64)>| {
        table
            .with_text("class", counts.iter().map(|&(class, _)| <&str>::from(class)))
            .with_integers("count", counts.iter().map(|&(_, count)| count))
            .with_reals("share", counts.iter().map(|&(_, count)| count as f64 / total))
    };
    let note = if rows.is_empty() { Some(Note::NoParticles) } else { Note::cut(top, rows.len()) };
    rows.truncate(top);
    let particles = Table::new("particles")
        .with_text("particle", rows.iter().map(|((particle, _), _)| *particle));
    let particles = with_counts(
        particles,
        rows.iter().map(|((_, class), entry)| (*class, entry.count)).collect(),
    )
    .with("examples", Values::Words(rows.into_iter().map(|(_, entry)| entry.examples).collect()));
    Report::new(particles)
        .with_table(with_counts(Table::new("classes"), Vec::from_iter(classes)))
        .with_note(note)
}
