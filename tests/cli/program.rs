//! A scratch folder in which to run the program.

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

pub struct Desk(TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk whose `in.txt` holds the text.
    pub fn with_text(text: &str) -> Self {
        Self::new().with("in.txt", text)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program with these arguments, which are split at plain spaces, speaking English.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_natmal"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("LANGUAGE", "en");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The rows of a run that must succeed.
    pub fn rows(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.run(&format!("{arguments} --format jsonl"));
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The given columns of each row, as `a b; a b`, with numbers to three places.
    pub fn columns(&self, arguments: &str, names: &[&str]) -> String {
        let cell = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Number(number) if number.is_f64() => format!("{:.3}", number.as_f64().unwrap()),
            other => other.to_string(),
        };
        let row =
            |row: &Value| names.iter().map(|name| cell(&row[name])).collect::<Vec<_>>().join(" ");
        self.rows(arguments).iter().map(row).collect::<Vec<_>>().join("; ")
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn assert_says(&self, code: i32, words: &str) {
        assert!(self.code == code && self.err.contains(words), "exit {}: {}", self.code, self.err);
    }
}
