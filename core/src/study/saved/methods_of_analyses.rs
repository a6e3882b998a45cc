//! The sentences of the methods paragraph on each analysis.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{
    Analysis,
    methods::{say, series},
};
use crate::{
    job::Job,
    study::{
        Clustering, Error, Measure, NetworkListing, NetworkRequest, Note, RelatedRequest, Study,
        TrainTopicsRequest,
    },
    table::Table,
    weights::{Association, Span, Weighting},
    wording::{Language, grouped},
};

impl Study {
    /// `None` where the analysis has no result, or needs no explaining.
    pub(super) async fn method_of(
        &mut self,
        analysis: &Analysis,
        language: Language,
        job: Job<'_>,
    ) -> Result<Option<String>, Error> {
        let sentence = match analysis {
            Analysis::Words(_) | Analysis::Trends(_) => return Ok(None),
            Analysis::Keywords(request) => Ok(keywords(request.weighting, language)),
            Analysis::Contrast(_) => Ok(say!(
                language,
                "Two sets of documents were contrasted by the z-scores of log-odds ratios with a Dirichlet prior (Monroe, Colaresi and Quinn 2008).",
                "두 문서 집단은 디리클레 사전분포를 둔 로그 오즈비의 z값(Monroe, Colaresi & Quinn, 2008)으로 비교하였다."
            )),
            Analysis::Related(request) => Ok(related(request, language)),
            Analysis::Similar(request) if request.measure == Measure::Words => Ok(say!(
                language,
                "Documents were compared by the cosine of their word weights.",
                "문서 사이의 유사도는 낱말 가중치의 코사인으로 구하였다."
            )),
            Analysis::Similar(_) => self.model_facts().map(|model| say!(
                language,
                "Documents were compared by both shared words and word vectors ({model}).",
                "문서 사이의 유사도는 겹치는 낱말과 낱말 벡터({model})를 함께 써서 구하였다."
            )),
            Analysis::Neighbors(_) => self.model_facts().map(|model| say!(
                language,
                "Words of similar use were found by the cosine of their vectors ({model}).",
                "쓰임이 비슷한 낱말은 낱말 벡터({model})의 코사인으로 찾았다."
            )),
            Analysis::Network(request) => {
                // Ready tokens have no sentences.
                let is_by_document = request.span == Span::Sentence && self.source()?.holds_ready_tokens();
                let span = if is_by_document { Span::Document } else { request.span };
                let request = NetworkRequest { span, listing: NetworkListing::Nodes, ..request.clone() };
                let report = self.network(&request, job).await;
                report.map(|report| network(&request, &report.tables[2], language))
            }
            Analysis::Topics(Some(request)) => self.topic_method(request, language, job).await,
            Analysis::Topics(None) => self.model_facts().map(|model| say!(
                language,
                "Topics were inferred with an LDA model that had been trained before ({model}).",
                "토픽은 미리 학습한 LDA 모형({model})으로 추정하였다."
            )),
            &Analysis::News { published } => {
                let form = if published { language.pick("unweighted ", "가중치 없는 ") } else { "" };
                Ok(say!(
                    language,
                    "Each day's headlines were ranked by weighted degree times {form}eigenvector centrality in the graph of their shared words.",
                    "날마다 낱말이 겹치는 제목끼리 이은 연결망에서 연결 강도와 {form}위세 중심성의 곱으로 제목의 순위를 매겼다."
                ))
            }
        };
        match sentence {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            sentence => Ok(sentence.ok()),
        }
    }

    /// The open model's name and settings, as in “vectors: dim 100, seed 1”.
    fn model_facts(&self) -> Result<String, Error> {
        const TOLD: [&str; 8] =
            ["method", "dim", "window", "negative", "epochs", "topics", "iterations", "seed"];
        let report = self.inspect()?;
        let (fields, values) = (report.table().text("field"), report.table().text("value"));
        let told = fields.iter().zip(values).filter(|(field, _)| TOLD.contains(&field.as_str()));
        let facts = told.map(|(field, value)| format!("{field} {value}"));
        Ok(Vec::from_iter(values.first().cloned().into_iter().chain(facts)).join(", "))
    }

    async fn topic_method(
        &mut self,
        request: &TrainTopicsRequest,
        language: Language,
        job: Job<'_>,
    ) -> Result<String, Error> {
        let is_outdated = self.train_topics(request, job).await?.notes.contains(&Note::Outdated);
        let model = &self.topics.as_ref().ok_or(Error::NoModel)?.model.topics;
        let (topics, words) = (model.topics(), grouped(model.words()));
        let crate::topics::Settings { iterations, min_count, seed, alpha, eta, .. } =
            request.settings;
        let prior = |given: Option<f64>, learnt: f64| match given {
            Some(value) => value.to_string(),
            None => say!(language, "{learnt:.3} (learnt)", "{learnt:.3}(학습값)"),
        };
        let (alpha, eta) = (prior(alpha, model.priors.mean_alpha()), prior(eta, model.priors.eta));
        let mut text = say!(
            language,
            "An LDA model of {topics} topics was fitted by Gibbs sampling to the {words} words that occur at least {min_count} times ({iterations} iterations, mean α = {alpha}, η = {eta}, seed {seed}).",
            "{min_count}회 이상 나온 낱말 {words}종으로 토픽 {topics}개의 LDA 모형을 깁스 표집으로 추정하였다(반복 {iterations}회, 평균 α = {alpha}, η = {eta}, 시드 {seed})."
        );
        if !request.candidates.is_empty() {
            let tried =
                series(&Vec::from_iter(request.candidates.iter().map(usize::to_string)), language);
            text += &say!(
                language,
                " The number of topics was chosen among {tried} by coherence (c_v) and held-out perplexity.",
                " 토픽 수는 {tried}개 가운데 일관성(c_v)과 검증 문서의 혼란도를 보고 정하였다."
            );
        }
        if is_outdated {
            text += language.pick(
                " [These topics were trained before the dictionary, cleaning or filter last changed.]",
                " [이 토픽은 사전, 정제, 필터를 바꾸기 전에 학습한 것이다.]",
            );
        }
        Ok(text)
    }
}

fn keywords(weighting: Weighting, language: Language) -> String {
    let weight = match weighting {
        Weighting::Count => {
            return say!(language, "Keywords were weighed by count.", "키워드는 빈도로 살폈다.");
        }
        Weighting::Tfidf => language.pick(
            "tf × (ln((1 + N) / (1 + df)) + 1), each document scaled to unit length",
            "tf × (ln((1 + N) / (1 + df)) + 1), 문서마다 길이 1로 정규화",
        ),
        Weighting::Published => "tf × ln(N / df)",
    };
    say!(
        language,
        "Keywords were weighed by count and by the sum of TF-IDF over documents ({weight}).",
        "키워드는 빈도와 문서별 TF-IDF({weight})의 합으로 살폈다."
    )
}

fn related(request: &RelatedRequest, language: Language) -> String {
    let RelatedRequest { word, seed, .. } = request;
    let score = match request.is_published {
        true => language.pick("similarity + importance", "유사도 + 중요도"),
        false => language.pick(
            "NPMI + 0.25 × similarity + 0.25 × relative importance",
            "NPMI + 0.25 × 유사도 + 0.25 × 상대 중요도",
        ),
    };
    say!(
        language,
        "Words related to “{word}” were ranked by {score}, where similarity is the cosine of Doc2Vec vectors (seed {seed}) and importance the mean TF-IDF in the documents that hold the word.",
        "‘{word}’의 연관어는 ‘{score}’ 점수로 뽑았다. 유사도는 Doc2Vec 벡터(시드 {seed})의 코사인이고, 중요도는 그 낱말이 든 문서에서의 평균 TF-IDF이다."
    )
}

fn network(request: &NetworkRequest, summary: &Table, language: Language) -> String {
    let [nodes, edges] = ["nodes", "edges"].map(|name| grouped(summary.integers(name)[0]));
    let [threshold, density] = ["threshold", "density"].map(|name| summary.reals(name)[0]);
    let span = match request.span {
        Span::Document => say!(language, "a document", "한 문서"),
        Span::Sentence => say!(language, "a sentence", "한 문장"),
        Span::Window(size) => say!(language, "a window of {size} words", "잇단 {size}낱말"),
    };
    let weight = match request.association {
        Association::Count => {
            say!(language, "co-occurrence count ≥ {threshold}", "동시 출현 빈도 {threshold} 이상")
        }
        Association::Jaccard => {
            say!(language, "Jaccard index ≥ {threshold:.3}", "자카드 계수 {threshold:.3} 이상")
        }
        Association::Npmi => say!(language, "NPMI ≥ {threshold:.3}", "NPMI {threshold:.3} 이상"),
        Association::Correlation => {
            say!(language, "correlation ≥ {threshold:.3}", "상관계수 {threshold:.3} 이상")
        }
    };
    let depth = request.depth;
    let clustering = match request.clustering {
        Clustering::Concor => say!(language, "CONCOR ({depth} splits)", "CONCOR({depth}회 분할)"),
        Clustering::Modularity => say!(language, "maximising modularity", "모듈성 최대화"),
    };
    let chosen = match &request.ego {
        Some(ego) => say!(language, "words around “{ego}”", "‘{ego}’ 중심의 낱말"),
        None if request.words.is_empty() => say!(language, "most frequent words", "빈도 상위 낱말"),
        None => say!(language, "chosen words", "연구자가 고른 낱말"),
    };
    say!(
        language,
        "The network joins the {nodes} {chosen} where they occur within {span} ({weight}; {edges} edges, density {density:.3}), and its clusters were found by {clustering}.",
        "{chosen} {nodes}개를 {span} 안에 함께 나올 때 이어 연결망을 만들고({weight}, 연결 {edges}개, 밀도 {density:.3}), {clustering} 방법으로 군집을 나누었다."
    )
}
