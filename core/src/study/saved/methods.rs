//! The paragraph that tells a paper's readers how its text was prepared and analysed.

use alloc::{format, string::String, vec::Vec};

use strum::VariantArray;

use super::{Setup, file::VERSION};
use crate::{
    corpus::scope::{Cleanup, Filter, Selection},
    import::Origin,
    job::Job,
    study::{Error, Report, Study, overview::tally},
    table::Table,
    tokenize::{Dictionary, TokenizerKind},
    wording::{Language, grouped},
};

/// Formats the English or the Korean. Each may name variables in braces.
macro_rules! say {
    ($language:expr, $english:literal, $korean:literal $(,)?) => {
        alloc::fmt::format($language.pick(format_args!($english), format_args!($korean)))
    };
}
pub(super) use say;

/// “a, b and c”, or in Korean with commas alone.
pub(super) fn series(items: &[impl AsRef<str>], language: Language) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref));
    match items.split_last() {
        Some((last, rest @ [_, ..])) if language == Language::English => {
            format!("{} and {last}", rest.join(", "))
        }
        _ => items.join(", "),
    }
}

pub(super) fn quoted(words: &[String], language: Language) -> String {
    Vec::from_iter(words.iter().map(|word| say!(language, "“{word}”", "‘{word}’"))).join(", ")
}

impl Study {
    pub(in crate::study) async fn methods(
        &mut self,
        setup: &Setup,
        language: Language,
        job: Job<'_>,
    ) -> Result<Report, Error> {
        let (text, mut sentences) = (self.text()?, Vec::new());
        let total = tally(&*text.whole)?.documents;
        sentences.push(inputs(setup, total, language));
        if let Some(selection) = &text.selection {
            sentences.extend(cleaning(selection, &text.scope.cleaning, language));
            sentences.extend(filtering(&text.scope.filter, selection.filtered, language));
        }
        sentences.push(self.material(language)?);
        sentences.push(self.tokenizing(language, job).await?);
        sentences.push(self.counting(language, job).await?);
        for analysis in setup.all_analyses() {
            let sentence = self.method_of(&analysis, language, job).await?;
            sentences.extend(sentence.filter(|sentence| !sentences.contains(sentence)));
        }
        Ok(Report::new(Table::new("methods").with_text("text", [sentences.join(" ")])))
    }

    fn material(&self, language: Language) -> Result<String, Error> {
        let tally = tally(self.source()?)?;
        let (documents, outlets) = (grouped(tally.documents), tally.outlets.len());
        let outlets =
            (outlets > 1).then(|| say!(language, " from {outlets} outlets", "{outlets}개 매체의 "));
        let span = tally.span().map(|(first, last)| match first == last {
            true => say!(language, ", dated {first}", "{first} 하루 동안 나온 "),
            false => say!(language, ", dated {first} to {last}", "{first}부터 {last}까지 나온 "),
        });
        let (outlets, span) = (outlets.unwrap_or_default(), span.unwrap_or_default());
        Ok(say!(
            language,
            "The corpus consists of {documents} documents{outlets}{span}.",
            "분석 대상은 {span}{outlets}문서 {documents}건이다."
        ))
    }

    async fn tokenizing(&mut self, language: Language, job: Job<'_>) -> Result<String, Error> {
        let lexicon = self.lexicon(job).await?;
        let (reading, found) =
            (self.reading(), lexicon.firm_words.len() + lexicon.other_words.len());
        let tags = Vec::from_iter(
            reading.tags.iter().map(|tag| format!("{}({})", tag.meaning(language), tag.name())),
        );
        let tags = series(&tags, language).replace('(', language.pick(" (", "("));
        let found = (found > 0).then(|| grouped(found)).map(|found| {
            say!(
                language,
                ", keeping whole {found} words that were discovered in the corpus",
                "말뭉치에서 찾은 새 낱말 {found}개는 나누지 않았으며, "
            )
        });
        let found = found.unwrap_or_default();
        Ok(match reading.tokenizer {
            _ if self.source()?.holds_ready_tokens() => say!(
                language,
                "The words were taken as given in the input's column of extracted keywords.",
                "낱말은 자료에 이미 추출되어 있는 키워드 열의 것을 그대로 썼다."
            ),
            TokenizerKind::Tagger => say!(
                language,
                "The text was split into morphemes by natmal's tagger (Sejong tags){found}, and these parts of speech were counted: {tags}.",
                "natmal의 형태소 분석기(세종 품사 체계)로 형태소를 나누고, {found}{tags} 품사만 세었다."
            ),
            TokenizerKind::Particles => say!(
                language,
                "Words are eojeols without their final particles.",
                "어절에서 조사를 뗀 것을 낱말로 삼았다."
            ),
            TokenizerKind::Cohesion => say!(
                language,
                "Each eojeol was cut after its most cohesive left part.",
                "어절마다 응집도가 가장 높은 앞부분을 낱말로 삼았다."
            ),
            TokenizerKind::Prefix => say!(
                language,
                "Each eojeol was cut to its first three syllables.",
                "어절의 앞 세 음절을 낱말로 삼았다."
            ),
            TokenizerKind::Spaces => say!(
                language,
                "Words were taken as given between spaces.",
                "띄어쓰기 단위를 그대로 낱말로 삼았다."
            ),
        })
    }

    async fn counting(&mut self, language: Language, job: Job<'_>) -> Result<String, Error> {
        let (corpus, as_given) =
            (self.corpus(job).await?, self.tokenizer(job).await?.takes_tokens_as_given());
        let Dictionary { whole, synonyms, stopwords, default_stopwords, .. } =
            &self.reading().dictionary;
        let (own, sets, phrases) = (stopwords.len(), synonyms.len(), whole.len());
        let (usual, length) =
            (if as_given { 0 } else { default_stopwords.len() }, self.reading().min_length);
        let steps = [
            (
                phrases,
                say!(
                    language,
                    "keeping expressions whole ({phrases})",
                    "나누지 않을 표현 {phrases}개"
                ),
            ),
            (sets, say!(language, "merging sets of synonyms ({sets})", "동의어 {sets}묶음")),
            (
                usual,
                say!(language, "removing the default stopwords ({usual})", "기본 불용어 {usual}개"),
            ),
            (
                own,
                say!(
                    language,
                    "removing stopwords of our own ({own})",
                    "연구자가 정한 불용어 {own}개"
                ),
            ),
            (
                length.saturating_sub(1),
                say!(
                    language,
                    "removing words of fewer than {length} characters",
                    "최소 {length}글자 기준"
                ),
            ),
        ];
        let steps =
            Vec::from_iter(steps.into_iter().filter(|&(count, _)| count > 0).map(|(_, step)| step));
        let steps = series(&steps, language);
        let after = (!steps.is_empty())
            .then(|| say!(language, "After {steps}, the corpus", "{steps} 적용 후 "));
        let after = after.unwrap_or_else(|| language.pick("The corpus", "").into());
        let (tokens, words) =
            (grouped(corpus.sequences.tokens().len()), grouped(corpus.words.len()));
        Ok(say!(
            language,
            "{after} holds {tokens} tokens of {words} distinct words.",
            "{after}낱말은 모두 {tokens}개, {words}종이었다."
        ))
    }
}

fn inputs(setup: &Setup, total: usize, language: Language) -> String {
    let (files, total) = (setup.inputs.len(), grouped(total));
    let origin = match &setup.inputs[..] {
        [only] if only.origin != Origin::Pasted => {
            let name = &only.name;
            say!(language, " from {name}", "{name} 파일의 ")
        }
        [_, _, ..] => say!(language, " from {files} files", "파일 {files}개의 "),
        _ => String::new(),
    };
    say!(
        language,
        "We read {total} documents{origin} into natmal {VERSION}.",
        "{origin}문서 {total}건을 텍스트 분석 도구 natmal {VERSION}에 불러왔다."
    )
}

fn cleaning(selection: &Selection, chosen: &[Cleanup], language: Language) -> Vec<String> {
    let sentence = |drops: bool| {
        let is_meant =
            |cleanup: &&Cleanup| chosen.contains(cleanup) && cleanup.drops_documents() == drops;
        let counted = |&cleanup: &Cleanup| {
            let (name, count) = (cleanup.name(language), grouped(selection.cleaned(cleanup)));
            match cleanup {
                Cleanup::NearDuplicates => say!(
                    language,
                    "{name} ({count}; estimated Jaccard similarity of 0.8 or more)",
                    "{name}(추정 자카드 유사도 0.8 이상) {count}건"
                ),
                _ if drops => say!(language, "{name} ({count})", "{name} {count}건"),
                _ => say!(language, "{name} (in {count} documents)", "{name}({count}건)"),
            }
        };
        let list = series(
            &Vec::from_iter(Cleanup::VARIANTS.iter().filter(is_meant).map(counted)),
            language,
        );
        (!list.is_empty()).then(|| match drops {
            true => say!(language, "We removed {list}.", "{list}을 제외하였다."),
            false => {
                say!(language, "From the text we deleted {list}.", "글에서 {list} 부분을 지웠다.")
            }
        })
    };
    [true, false].into_iter().filter_map(sentence).collect()
}

fn filtering(filter: &Filter, left_out: usize, language: Language) -> Option<String> {
    let Filter { from, to, groups, outlets, holding, lacking } = filter;
    let mut terms = Vec::new();
    terms.extend(from.map(|day| say!(language, "dated from {day}", "{day} 이후")));
    terms.extend(to.map(|day| say!(language, "dated up to {day}", "{day} 이전")));
    let [groups, outlets, holding, lacking] = [groups, outlets, holding, lacking]
        .map(|list| (!list.is_empty()).then(|| quoted(list, language)));
    terms.extend(groups.map(|list| say!(language, "in the groups {list}", "분류 {list}")));
    terms.extend(outlets.map(|list| say!(language, "from the outlets {list}", "매체 {list}")));
    terms.extend(holding.map(|list| say!(language, "containing any of {list}", "{list} 포함")));
    terms.extend(lacking.map(|list| say!(language, "containing none of {list}", "{list} 미포함")));
    let (terms, left_out) = (terms.join("; "), grouped(left_out));
    (!terms.is_empty()).then(|| {
        say!(
            language,
            "We kept only documents {terms}, which left out {left_out}.",
            "선정 조건({terms})에 맞지 않는 {left_out}건은 뺐다."
        )
    })
}
