use natmal_core::{
    compute::{Device, GpuError, Processor, dense::Cell, gpu::Gpu},
    container::{Kind, Manifest},
    embedding::Precision,
    import::{Document, Documents},
    job::Job,
    seq2seq::{
        Choices, Encoder, Seq2seq, Settings,
        train::{Pairs, State, Stop, Text, Trainer, learn_vocabulary},
    },
    study::{Error, GenerateRequest, Note, Request, Study},
    tokenize::Tagger,
};
use pollster::block_on;

use crate::any_gpu;

/// Bodies of many lengths, each titled by its first and last words.
fn documents() -> Vec<Documents> {
    let words = ["서울", "부산에", "봄비", "3곳", "‘축제’", "개막", "똠얌", "산불", "예방", "AI"];
    let body = |n: usize| Vec::from_iter((0..2 + n % 6).map(|at| words[(n + at * at) % 10]));
    let texts = (0..12)
        .map(body)
        .map(|body| [format!("{} {}", body[0], body[body.len() - 1]), body.join(" ")]);
    let texts = Vec::from_iter(texts);
    vec![
        texts.iter().map(|[title, body]| Document { title, body, ..Document::default() }).collect(),
    ]
}

fn trained(choices: &Choices, steps: u64, gpu: Option<&Gpu>) -> Result<Seq2seq, Stop> {
    let base = Settings {
        vocab: 24,
        hidden: 34,
        batch: 6,
        dropout: 0.0,
        rate: 0.2,
        ..Settings::default()
    };
    let (settings, source, job) = (choices.over(&base).unwrap(), documents(), Job::unwatched());
    let vocabulary = block_on(learn_vocabulary::<Error>(&source, &settings, job)).unwrap();
    let pairs = || block_on(Pairs::read::<Error>(&source, &vocabulary, &settings, job)).unwrap();
    let text = Text { training: pairs(), validation: pairs() };
    let manifest = Manifest {
        settings: serde_json::to_value(&settings).unwrap(),
        ..Manifest::new(Kind::Seq2seq, "test")
    };
    let mut trainer =
        Trainer::new(State::new(manifest, settings, vocabulary, u64::MAX).unwrap(), text, gpu);
    assert_eq!(trainer.processor() != Processor::Cpu, gpu.is_some());
    while trainer.step() < steps {
        block_on(trainer.advance(steps))?;
    }
    block_on(trainer.finish()).map(|(model, _)| model)
}

#[test]
fn the_gpu_trains_as_the_cpu_does() {
    let (gpu, off) = (any_gpu(), Some(false));
    let lstm =
        Choices { cell: Some(Cell::Lstm), layers: Some(2), hidden: Some(10), ..Choices::default() };
    let cases = [
        Choices { dropout: Some(0.2), sampled: Some(8), ..Choices::default() },
        Choices { tied: off, copy: off, ..lstm },
        Choices {
            encoder: Some(Encoder::Reversed),
            attention: off,
            hidden: Some(7),
            ..Choices::default()
        },
    ];
    for choices in cases {
        let [on_cpu, on_gpu] = [None, Some(&gpu)].map(|gpu| trained(&choices, 10, gpu).unwrap());
        let losses = |model: &Seq2seq| [model.manifest.curve[0], model.manifest.validation[0]];
        let ([loss, validation], [gpu_loss, gpu_validation]) = (losses(&on_cpu), losses(&on_gpu));
        assert!(validation < loss, "nothing was learnt with {choices:?}");
        assert!((loss - gpu_loss).abs() < 1e-3 && (validation - gpu_validation).abs() < 1e-3);
        let tables = on_cpu.weights[0].values().iter().zip(on_gpu.weights[0].values());
        assert!(tables.into_iter().all(|(cpu, gpu)| (cpu - gpu).abs() < 1e-3));
    }
}

#[test]
fn a_batch_beyond_the_binding_limit_is_learnt_in_parts() {
    let narrow = any_gpu().with_binding_limit(16_384);
    let loss = |gpu| trained(&Choices::default(), 2, gpu).unwrap().manifest.validation[0];
    assert!((loss(None) - loss(Some(&narrow))).abs() < 1e-3);
}

#[test]
fn a_lost_gpu_gives_an_error_and_no_model() {
    let lost = any_gpu();
    lost.destroy();
    assert!(matches!(
        trained(&Choices::default(), 1, Some(&lost)),
        Err(Stop::Gpu(GpuError::Failed { .. }))
    ));
}

#[test]
fn the_gpu_writes_what_the_cpu_does() {
    let mut study = Study::default();
    study
        .open_model(
            &trained(&Choices::default(), 30, None).unwrap().to_file(Precision::Int8).unwrap(),
        )
        .unwrap();
    study.set_tagger(
        Tagger::from_bytes(include_bytes!("../../trainer/assets/ko-tagger.natmal")).unwrap(),
    );
    study.set_source(Box::new(documents()));
    let [on_cpu, on_gpu] = [Device::Cpu, Device::Gpu].map(|device| {
        let request = Request::Generate(GenerateRequest { device, ..GenerateRequest::default() });
        block_on(study.run(&request, Job::unwatched())).unwrap()
    });
    assert!(matches!(on_gpu.notes[..], [Note::RanOn(Processor::Gpu { .. })]));
    assert_eq!(on_cpu.table().text("text"), on_gpu.table().text("text"));
    let mut both =
        on_cpu.table().reals("probability").iter().zip(on_gpu.table().reals("probability"));
    assert!(both.all(|(cpu, gpu)| *cpu > 0.0 && (cpu - gpu).abs() < 1e-4));
}
