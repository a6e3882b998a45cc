//! What the page calls the columns of reports, and how it draws their cells.

use yew::AttrValue;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    /// Opens its sentences.
    Word,
    Particle,
    ParticleClass,
    /// A number that opens its document.
    Document,
    Passage,
    Share,
    Badge,
}

pub fn describe(column: &str) -> (AttrValue, Look) {
    use Look::*;
    match column {
        "doc" => (t!("Document", "문서"), Document),
        "other" => (t!("Similar document", "비슷한 문서"), Document),
        "title" => (t!("Title", "제목"), Passage),
        "text" => (t!("Text", "본문"), Passage),
        "date" => (t!("Date", "날짜"), Plain),
        "group" => (t!("Group", "분류"), Plain),
        "outlet" => (t!("Outlet", "언론사"), Plain),
        "word" => (t!("Word", "낱말"), Word),
        "near" => (t!("Near to", "가까운 낱말"), Plain),
        "count" => (t!("Count", "빈도"), Plain),
        "docs" => (t!("Docs", "문서 수"), Plain),
        "tfidf" => ("TF-IDF".into(), Plain),
        "share" => (t!("Share", "비율"), Share),
        "particle" => (t!("Particle", "조사"), Particle),
        "class" => (t!("Class", "갈래"), ParticleClass),
        "examples" => (t!("Examples", "쓰인 예"), Passage),
        "left_variety" => (t!("Left variety", "왼쪽 다양도"), Plain),
        "right_variety" => (t!("Right variety", "오른쪽 다양도"), Plain),
        "left_entropy" => (t!("Left entropy", "왼쪽 엔트로피"), Plain),
        "right_entropy" => (t!("Right entropy", "오른쪽 엔트로피"), Plain),
        "cohesion" => (t!("Cohesion", "응집도"), Plain),
        "tagger_split" => (t!("The tagger's cut", "형태소 분석 결과"), Passage),
        "particles" => (t!("Followed by", "뒤따른 조사"), Passage),
        "score" => (t!("Score", "점수"), Plain),
        "cosine" => (t!("Cosine", "코사인"), Plain),
        "euclidean" => (t!("Euclidean", "유클리드 거리"), Plain),
        "jaccard" => (t!("Jaccard", "자카드"), Plain),
        "similarity" => (t!("Similarity", "유사도"), Plain),
        "importance" => (t!("Importance", "중요도"), Plain),
        "combined" => (t!("Combined", "결합 유사도"), Plain),
        "pmi" => ("PMI".into(), Plain),
        "npmi" => ("NPMI".into(), Plain),
        "topics" => (t!("Topics", "토픽 수"), Plain),
        "c_v" => (t!("Coherence (c_v)", "일관성(c_v)"), Plain),
        "perplexity" => (t!("Perplexity", "혼란도"), Plain),
        "page" => (t!("Page", "지면"), Plain),
        "mark" => (t!("Mark", "표시"), Badge),
        "degree" => (t!("Degree", "연결 중심성"), Plain),
        "strength" => (t!("Strength", "연결 강도"), Plain),
        "closeness" => (t!("Closeness", "근접 중심성"), Plain),
        "betweenness" => (t!("Betweenness", "매개 중심성"), Plain),
        "eigenvector" => (t!("Eigenvector", "위세 중심성"), Plain),
        "cluster" => (t!("Cluster", "군집"), Plain),
        "cluster_name" => (t!("Cluster name", "군집 이름"), Plain),
        _ => (column.to_owned().into(), Plain),
    }
}
