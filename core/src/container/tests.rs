use alloc::{vec, vec::Vec};

use super::*;
use crate::text::Strings;

fn words() -> Strings {
    ["서울", "", "LG"].into_iter().collect()
}

fn file_with(weights: &[f32; 4]) -> Vec<u8> {
    let writer = ContainerWriter::default().strings("words", &words()).list("z", &[7_u8, 8]);
    writer.tensor("weights", &[2, 2], weights).finish(&Manifest::new(Kind::Tagger, "시험")).unwrap()
}

fn file() -> Vec<u8> {
    file_with(&[1.0, 2.0, 3.0, 4.0])
}

fn edited(old: &str, new: &str) -> Vec<u8> {
    let mut file = file();
    let at = memchr::memmem::find(&file, old.as_bytes()).unwrap();
    file[at..at + old.len()].copy_from_slice(new.as_bytes());
    file
}

fn fault(file: &[u8]) -> ModelError {
    Container::open(file).unwrap_err()
}

#[test]
fn what_is_written_is_read() {
    let file = file();
    let model = Container::open_as(&file, Kind::Tagger).unwrap();
    assert_eq!(model.manifest, Manifest::new(Kind::Tagger, "시험"));
    assert_eq!(model.strings("words"), Ok(words()));
    assert_eq!(model.list("z"), Ok(vec![7_u8, 8]));
    let weights = Tensor { shape: [2, 2], values: vec![1.0_f32, 2.0, 3.0, 4.0] };
    assert_eq!(model.tensor("weights"), Ok(weights));
}

#[test]
fn a_file_cut_anywhere_says_so() {
    let file = file();
    for bytes in 9..file.len() {
        assert_eq!(fault(&file[..bytes]), ModelError::CutShort { bytes: bytes as u64 });
    }
}

#[test]
fn no_changed_bit_goes_unnoticed() {
    let whole = file();
    for bit in 0..whole.len() * 8 {
        let mut file = whole.clone();
        file[bit / 8] ^= 1 << (bit % 8);
        let fault = fault(&file);
        assert!(bit / 8 < whole.len() - 64 || fault == ModelError::Altered, "{fault}");
    }
    assert_eq!(fault(&edited("시험", "실험")), ModelError::Altered);
    assert_eq!(fault(&[&whole[..], b"\n"].concat()), ModelError::Altered);
}

#[test]
fn other_formats_kinds_and_files_are_told_apart() {
    let newer = edited(r#"format\":1"#, r#"format\":2"#);
    assert_eq!(fault(&newer), ModelError::NewerFormat { format: 2 });
    let mut unknown = edited("tagger", "parser");
    let (body, checksum) = unknown.split_last_chunk_mut::<CHECKSUM_BYTES>().unwrap();
    checksum.copy_from_slice(&Sha256::digest(body));
    assert_eq!(fault(&unknown), ModelError::NewerKind { kind: "parser".into() });
    assert_eq!(
        Container::open_as(&file(), Kind::Embeddings).unwrap_err(),
        ModelError::OtherKind { expected: Kind::Embeddings, found: Kind::Tagger }
    );
    assert_eq!(fault(b"\n<!DOCTYPE html><title>404</title>"), ModelError::WebPage);
    assert_eq!(fault(b"404: Not Found"), ModelError::NotAModel);
    assert_eq!(fault(b""), ModelError::NotAModel);
}

#[test]
fn tensors_are_checked_for_type_rank_and_finiteness() {
    let file = file_with(&[1.0, f32::NAN, 3.0, 4.0]);
    let model = Container::open(&file).unwrap();
    assert_eq!(model.tensor::<f32, 2>("weights"), Err(ModelError::invalid("weights")));
    assert_eq!(model.tensor::<u8, 2>("z"), Err(ModelError::invalid("z")));
    assert_eq!(model.list::<i8>("z"), Err(ModelError::invalid("z")));
    assert_eq!(model.list::<u8>("absent"), Err(ModelError::invalid("absent")));
}
