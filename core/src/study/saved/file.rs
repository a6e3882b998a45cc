//! The `.natmal-study` file: a [container](crate::container) with the setup in its manifest.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::{
    container::{Container, ContainerWriter, Kind, Manifest, ModelError},
    import::Listed,
    study::train::to_json,
    wording::Worded,
};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
const PARTS: [&str; 3] = ["text", "learnt", "model"];

/// A part that the study lacks is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StudyFile {
    pub setup: Setup,
    /// The inputs as they were given, one after another.
    pub text: Vec<u8>,
    /// From [`Study::learnt`](crate::study::Study::learnt).
    pub learnt: Vec<u8>,
    /// The open model's file.
    pub model: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum StudyFileError {
    #[error("this is not a study that natmal saved")]
    NotAStudy,
    #[error("the study is cut short: it ends after {bytes} bytes")]
    CutShort { bytes: u64 },
    #[error("the study has been altered or damaged since it was saved")]
    Damaged,
    #[error(
        "the study was saved by a newer natmal than this one, {VERSION}; update natmal to open it"
    )]
    Newer,
}

impl Worded for StudyFileError {
    fn korean(&self) -> String {
        match self {
            Self::NotAStudy => "natmal에서 저장한 연구 파일이 아닙니다".into(),
            Self::CutShort { bytes } => {
                format!("연구 파일이 잘렸습니다: {bytes}바이트에서 끝납니다")
            }
            Self::Damaged => "연구 파일이 저장된 뒤에 바뀌었거나 손상되었습니다".into(),
            Self::Newer => format!(
                "지금 쓰는 natmal {VERSION}보다 새로운 판에서 저장한 연구입니다. natmal을 새 판으로 올려 주세요"
            ),
        }
    }
}

impl From<ModelError> for StudyFileError {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::NotAModel | ModelError::WebPage | ModelError::OtherKind { .. } => {
                Self::NotAStudy
            }
            ModelError::CutShort { bytes } => Self::CutShort { bytes },
            ModelError::NewerFormat { .. } | ModelError::NewerKind { .. } => Self::Newer,
            _ => Self::Damaged,
        }
    }
}

impl StudyFile {
    pub const ENDING: &str = ".natmal-study";

    pub fn to_bytes(&self) -> Result<Vec<u8>, StudyFileError> {
        let manifest =
            Manifest { settings: to_json(&self.setup)?, ..Manifest::new(Kind::Study, VERSION) };
        let parts = PARTS.into_iter().zip([&self.text, &self.learnt, &self.model]);
        let writer =
            parts.fold(ContainerWriter::default(), |writer, (name, part)| writer.list(name, part));
        Ok(writer.finish(&manifest)?)
    }

    /// With the version of natmal that saved it, if that is another.
    pub fn read(file: &[u8]) -> Result<(Self, Option<String>), StudyFileError> {
        let file = Container::open_as(file, Kind::Study)?;
        let version = Some(file.manifest.name.clone()).filter(|version| version != VERSION);
        // The checksum holds, so a setup that makes no sense is probably a later release's.
        let unknown =
            if version.is_some() { StudyFileError::Newer } else { StudyFileError::Damaged };
        let setup = Setup::deserialize(&file.manifest.settings).map_err(|_| unknown)?;
        let [text, learnt, model] = PARTS.map(|name| file.list::<u8>(name));
        Ok((Self { setup, text: text?, learnt: learnt?, model: model? }, version))
    }

    /// Each input with its bytes.
    pub fn inputs(&self) -> Result<Vec<(&Listed, &[u8])>, StudyFileError> {
        let mut rest = &self.text[..];
        let next = |listed| {
            let &Listed { bytes, .. } = listed;
            Some((listed, rest.split_off(..usize::try_from(bytes).ok()?)?))
        };
        let inputs: Option<Vec<_>> = self.setup.inputs.iter().map(next).collect();
        inputs.filter(|inputs| rest.is_empty() && !inputs.is_empty()).ok_or(StudyFileError::Damaged)
    }
}
