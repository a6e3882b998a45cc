//! Why something that the user asked for didn't happen, and the way out.

use natmal_core::{
    import::ImportError,
    study::{Error, SelectionError, StudyFileError},
};
use natmal_frontend::Refusal;
use yew::AttrValue;

use crate::{
    browser::download::DownloadError,
    wording::{file_size, worded},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Study(Error),
    Download { url: String, error: DownloadError },
    LinkCutShort,
    LinkNotWeb,
    OtherDigest,
    UnreadableFolder,
    NoPicture,
    Store(Refusal),
    OpenElsewhere,
    WorkerStopped,
}

impl Failure {
    pub fn is_worth_retrying(&self) -> bool {
        matches!(self, Self::Study(Error::Cancelled) | Self::Download { .. } | Self::WorkerStopped)
    }

    pub fn message(&self) -> AttrValue {
        match self {
            Self::Study(Error::Cancelled) => t!("Cancelled.", "취소했습니다."),
            Self::Study(Error::Import(error)) => import_message(error),
            Self::Study(error) => format!("{} {}", sentence(&worded(error)), way_out(error)).into(),
            Self::Download { url, error } => download_message(url, *error),
            Self::LinkCutShort => t!(
                "The model's link is cut short, as messengers sometimes cut long links: it should end in sha256= and 64 characters. Ask for the whole link.",
                "모델 링크가 중간에 잘렸습니다. 메신저가 긴 링크를 자르곤 합니다. 링크는 sha256= 뒤에 64글자가 있어야 하니, 전체 링크를 다시 받아 주세요."
            ),
            Self::LinkNotWeb => t!(
                "The link doesn't give a web address for its model.",
                "링크에 적힌 모델 주소가 웹 주소가 아닙니다."
            ),
            Self::OtherDigest => t!(
                "The file at that address is not the model that the link was made for: its SHA-256 differs. It was not opened.",
                "그 주소의 파일은 링크를 만들 때의 모델과 다릅니다(SHA-256 불일치). 열지 않았습니다."
            ),
            Self::UnreadableFolder => t!(
                "The browser couldn't read that folder. Choose its files with the button instead.",
                "브라우저가 폴더를 읽지 못했습니다. 파일 열기 단추로 안의 파일을 골라 주세요."
            ),
            Self::NoPicture => t!(
                "This browser couldn't make the PNG. Download the SVG instead.",
                "이 브라우저에서는 PNG를 만들지 못했습니다. SVG로 내려받아 주세요."
            ),
            Self::Store(Refusal::Full) => t!(
                "The browser has no room to save this study, so a reload would lose the latest changes. Save it to a file, or delete other studies.",
                "브라우저에 공간이 모자라 이 연구를 저장하지 못했습니다. 새로 고치면 최근 작업이 사라지니, 파일로 저장하거나 다른 연구를 지워 주세요."
            ),
            Self::Store(Refusal::Denied) => t!(
                "This browser doesn't let the page keep studies, so a reload would lose this one. Save it to a file.",
                "브라우저가 저장을 허용하지 않아, 새로 고치면 이 연구가 사라집니다. 파일로 저장해 주세요."
            ),
            Self::Store(Refusal::Missing) => t!(
                "The browser no longer has that study. If you saved it to a file, drop that here.",
                "그 연구는 이제 브라우저에 없습니다. 저장해 둔 연구 파일이 있으면 여기에 끌어다 놓으세요."
            ),
            Self::OpenElsewhere => t!(
                "That study is open in another tab. Delete it there, or close that tab first.",
                "다른 탭에서 열려 있는 연구입니다. 그 탭에서 지우거나, 그 탭을 먼저 닫아 주세요."
            ),
            Self::WorkerStopped => t!(
                "This analysis stopped, perhaps for lack of memory. The study is intact: try smaller settings, a filter, or the natmal program.",
                "이 분석이 멈췄습니다. 메모리가 모자랐을 수 있습니다. 연구는 그대로이니 설정을 줄이거나 필터를 걸어 보고, 그래도 안 되면 natmal 프로그램을 써 주세요."
            ),
        }
    }
}

fn sentence(clause: &str) -> String {
    format!("{}.", clause.trim_end_matches('.'))
}

fn way_out(error: &Error) -> AttrValue {
    use SelectionError::*;
    match error {
        Error::Selection(NoDates | NoValues { .. } | NothingToContrast) => t!(
            "Open a table that has such a column, and choose the column in the Text view.",
            "그런 열이 있는 표를 열고 ‘글’ 화면에서 열을 골라 주세요."
        ),
        Error::Selection(NotCounted { .. }) => t!(
            "Try another word, or change which words count in the Dictionary.",
            "다른 낱말로 찾거나 ‘사전’에서 셀 낱말의 범위를 바꿔 보세요."
        ),
        Error::Selection(NotInHeadlines { .. }) | Error::EmptyQuery => {
            t!("Type another word.", "다른 낱말을 적어 보세요.")
        }
        Error::Selection(TooManyNodes { .. }) => {
            t!("Choose fewer words.", "낱말 수를 줄여 주세요.")
        }
        Error::Selection(NothingLeft | NoSuchValue { .. }) => {
            t!("Loosen the filter, or undo.", "필터 조건을 줄이거나 되돌려 주세요.")
        }
        Error::StudyFile(StudyFileError::CutShort { .. } | StudyFileError::Damaged) => {
            t!("Get another copy of the file.", "파일을 다시 받아 주세요.")
        }
        Error::OutOfRange { .. } => t!("Change it under Settings.", "‘설정’에서 값을 바꿔 주세요."),
        Error::NoModel => t!("Open one in the Models view.", "‘모델’ 화면에서 모델을 열어 주세요."),
        _ => AttrValue::default(),
    }
}

fn import_message(error: &ImportError) -> AttrValue {
    let way_out = match error {
        ImportError::NoTextColumn { .. } | ImportError::UnknownColumn { .. } => {
            return t!("Choose the column that holds the text.", "본문이 든 열을 골라 주세요.");
        }
        ImportError::AmbiguousDate { .. } => {
            t!("Choose the order of dates below.", "아래에서 날짜 순서를 골라 주세요.")
        }
        ImportError::Malformed { .. } => {
            t!("Choose the encoding below.", "아래에서 인코딩을 골라 주세요.")
        }
        ImportError::TooMuchText { .. } | ImportError::WorkbookTooLarge { .. } => {
            t!(
                "Split the file, or use the natmal program.",
                "파일을 나누거나 natmal 프로그램을 써 주세요."
            )
        }
        _ => AttrValue::default(),
    };
    format!("{} {way_out}", sentence(&worded(error))).into()
}

fn download_message(url: &str, error: DownloadError) -> AttrValue {
    match error {
        DownloadError::Refused if url.starts_with("https://github.com/") => t!(
            "github.com, its Releases included, doesn't let other pages read its files. Download the file and drop it here, or host it on GitHub Pages, raw.githubusercontent.com or Hugging Face.",
            "github.com은 Releases를 포함해 다른 페이지가 파일을 읽지 못하게 합니다. 파일을 내려받아 여기에 끌어다 놓거나, GitHub Pages, raw.githubusercontent.com, Hugging Face에 올려 주세요."
        ),
        DownloadError::Refused => t!(
            "{url} can't be fetched: its host can't be reached, or refuses reads from other sites (CORS). You can download the file and drop it here.",
            "{url} 파일을 받지 못했습니다. 서버에 닿지 않거나, 서버가 다른 사이트의 읽기(CORS)를 막고 있습니다. 파일을 직접 내려받아 여기에 끌어다 놓아도 됩니다."
        ),
        DownloadError::Status(404) => {
            t!("There is no file at {url} (404).", "{url} 주소에 파일이 없습니다(404).")
        }
        DownloadError::Status(status) => t!(
            "The host of {url} answered with the error {status}.",
            "{url} 서버가 오류 {status} 응답을 보냈습니다."
        ),
        DownloadError::WebPage => t!(
            "{url} is a web page, not the file. The address must lead straight to the file.",
            "{url} 주소는 파일이 아니라 웹 페이지입니다. 파일로 바로 이어지는 주소여야 합니다."
        ),
        DownloadError::Offline => t!(
            "This needs {url}, which isn't on this device yet. Connect to the network once and try again; from then on it works offline.",
            "이 기능에 필요한 {url} 파일을 아직 받지 않았습니다. 인터넷에 연결하고 다시 해 주세요. 한 번 받아 두면 연결 없이도 쓸 수 있습니다."
        ),
        DownloadError::Replaced => t!(
            "{url} is no longer on the page's host (404), perhaps because the page was updated. Reload the page.",
            "{url} 파일이 서버에 없습니다(404). 그사이 새 버전이 나왔을 수 있으니 페이지를 새로 고쳐 주세요."
        ),
        DownloadError::Interrupted => {
            t!("The download of {url} broke off.", "{url} 파일을 받다가 연결이 끊겼습니다.")
        }
        DownloadError::TooLarge { bytes, limit } => {
            let (size, limit) = (file_size(bytes), file_size(limit));
            t!(
                "The file takes {size} or more, and the page's limit is {limit}. The natmal program can open it.",
                "파일이 {size} 이상인데 페이지에서는 {limit}까지 열 수 있습니다. natmal 프로그램으로 열어 주세요."
            )
        }
    }
}
