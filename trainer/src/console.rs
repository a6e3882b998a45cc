//! Standard error: progress, notes and failures, in the user's language.

use std::{
    cell::RefCell,
    future,
    io::{self, Write},
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use natmal_core::{
    job::{Job, Monitor, Progress, Resume, Stage, Unit},
    study::Note,
    wording::{Language, Worded},
};

use crate::failure::Failure;

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(200);

pub struct Console {
    pub language: Language,
    started: Instant,
    bar: RefCell<Option<(Stage, ProgressBar)>>,
}

impl Console {
    pub fn new() -> Self {
        let language = Language::from_locale(&sys_locale::get_locale().unwrap_or_default());
        Self { language, started: Instant::now(), bar: RefCell::default() }
    }

    pub fn job(&self) -> Job<'_> {
        Job::new(self)
    }

    pub fn pick<T>(&self, english: T, korean: T) -> T {
        self.language.pick(english, korean)
    }

    pub fn say(&self, line: &str) {
        self.clear();
        // Messages quote users' text, which must not drive the terminal.
        let line = line.replace(|c: char| c.is_control() && c != '\n', " ");
        // With standard error closed there is no one left to tell.
        let _ = writeln!(io::stderr(), "{line}");
    }

    pub fn note(&self, note: &Note) {
        let way_out = match note {
            Note::Cut { .. } => self.pick(" --top 0 lists all.", " 모두 보려면 --top 0을 쓰세요."),
            Note::LittleToLearnFrom { .. } => {
                self.pick(" Add more text with --learn.", " --learn 옵션으로 글을 더해 주세요.")
            }
            Note::NearestAmongTest => self.pick(
                " --earlier FILE takes them from there.",
                " --earlier FILE을 쓰면 그 파일에서 가져옵니다.",
            ),
            _ => "",
        };
        self.say(&(note.worded(self.language) + way_out));
    }

    /// Says that a model was written, and how long the command took.
    pub fn wrote(&self, path: &Path) {
        let (path, seconds) = (path.display(), self.started.elapsed().as_secs_f64());
        self.say(&self.pick(
            format!("Wrote {path} in {seconds:.1} s."),
            format!("{seconds:.1}초 만에 {path} 파일을 만들었습니다."),
        ));
    }

    pub fn failure(&self, failure: &Failure) {
        self.say(&format!("{}: {}", self.pick("error", "오류"), failure.worded(self.language)));
        if let Some(hint) = failure.hint(self.language) {
            self.say(&hint);
        }
    }

    /// Takes the progress bar off the screen.
    pub fn clear(&self) {
        if let Some((_, bar)) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn new_bar(&self, Progress { stage, done, total }: Progress) -> ProgressBar {
        let unit = match stage.unit() {
            Unit::Bytes => "B",
            Unit::Documents => self.pick(" docs", " 문서"),
            Unit::Words => self.pick(" words", " 낱말"),
            Unit::Steps => self.pick(" steps", " 단계"),
        };
        let speed = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let scales = [(1e6, "M"), (1e3, "k")].into_iter();
            let (scale, prefix) =
                { scales }.find(|&(scale, _)| state.per_sec() >= scale).unwrap_or((1.0, ""));
            let _ = write!(out, "{:.1}{prefix}{unit}/s", state.per_sec() / scale);
        };
        let template = match total {
            0 => "{spinner} {msg} {speed}",
            _ => self.pick(
                "{msg} {bar:28} {percent:>3}%  {speed}  {eta} left",
                "{msg} {bar:28} {percent:>3}%  {speed}  {eta} 남음",
            ),
        };
        let style = ProgressStyle::with_template(template)
            .expect("a valid template")
            .with_key("speed", speed);
        let bar = ProgressBar::new(total).with_style(style).with_position(done);
        bar.reset_eta();
        bar.with_message(stage.worded(self.language))
    }
}

impl Monitor for Console {
    fn progress(&self, progress: Progress) -> Resume<'_> {
        let is_same_work = |(stage, bar): &(Stage, ProgressBar)| {
            *stage == progress.stage && bar.position() <= progress.done
        };
        if let Some((_, bar)) = self.bar.borrow().as_ref().filter(|shown| is_same_work(shown)) {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        } else if self.started.elapsed() > QUIET_START {
            self.clear();
            self.bar.replace(Some((progress.stage, self.new_bar(progress))));
        }
        Box::pin(future::ready(ControlFlow::Continue(())))
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear();
    }
}
