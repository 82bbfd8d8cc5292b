//! `--batch`: runs the command lines of a file in one process. docs/command-line.md describes the format, which users store.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use glslc_rs::Compiler;
use serde::de::IgnoredAny;

use crate::arguments::Arguments;
use crate::job::{self, Status};
use crate::messages::Failure;
use crate::plan::{Request, STREAM};
use crate::run::{self, Call};
use crate::tool::Tool;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the line is not UTF-8")]
    Encoding,
    #[error("a {0} is never closed")]
    Quote(char),
    #[error("a line that starts with `{{` must be a JSON object with `arguments`: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a line cannot start with `[`: write one JSON object on each line, and no array")]
    Array,
    #[error("a carriage return must be followed by a line feed")]
    CarriageReturn,
    #[error("a call in a batch cannot read the standard input")]
    Stream,
    #[error("a call in a batch cannot be another batch")]
    Nested,
    #[error("{0}")]
    Call(Failure),
}

/// A field that was ignored today could never be given a meaning.
#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    /// A compilation database has the other name.
    #[serde(default, alias = "directory")]
    cwd: PathBuf,
    arguments: Vec<String>,
    /// In a compilation database, these two repeat what the arguments say.
    #[serde(default, rename = "file")]
    _file: IgnoredAny,
    #[serde(default, rename = "output")]
    _output: IgnoredAny,
}

pub fn run(file: &Path, threads: Option<NonZeroUsize>) -> Result<Status, Failure> {
    let unreadable = |error| format!("cannot read `{}`: {error}", file.display());
    let (name, bytes) = match file == Path::new(STREAM) {
        true => (job::STDIN_NAME.into(), job::read_stdin()?),
        false => (file.to_string_lossy(), std::fs::read(file).map_err(unreadable)?),
    };
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err(format!("`{name}` is saved as UTF-16; save it as UTF-8"));
    }
    let home = std::env::current_dir().map_err(|error| format!("cannot find the current folder: {error}"))?;
    // All calls start from one compiler, and so share its tokens.
    let compiler = Compiler::new();
    let calls = (1..).zip(bytes.split(|&byte| byte == b'\n').map(trim)).filter(|(_, line)| !is_skipped(line));
    let call = |(number, line): (usize, &[u8])| {
        let call = read_line(line).and_then(|line| plan(line, &home, &compiler));
        call.unwrap_or_else(|problem| Call::Fails(format!("{name}:{number}: {problem}")))
    };
    Ok(run::run_all(&calls.map(call).collect::<Vec<_>>(), threads))
}

/// Where files have been joined, any line may have a byte order mark.
fn trim(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii()
}

fn is_skipped(line: &[u8]) -> bool {
    matches!(line, [] | [b'#', ..]) && !line.contains(&b'\r')
}

fn read_line(line: &[u8]) -> Result<Line, Problem> {
    match str::from_utf8(line).map_err(|_| Problem::Encoding)? {
        // Several calls would pass for one.
        line if line.contains('\r') => Err(Problem::CarriageReturn),
        line if line.starts_with('{') => Ok(serde_json::from_str(line)?),
        // As the name of a file, this could never be given a meaning.
        line if line.starts_with('[') => Err(Problem::Array),
        line => Ok(Line { arguments: split_words(line)?, ..Line::default() }),
    }
}

/// A backslash is no escape, so that the paths of Windows need no care.
fn split_words(line: &str) -> Result<Vec<String>, Problem> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (quote, character) {
            (None, ' ' | '\t') => words.extend(word.take()),
            (None, '"' | '\'') => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
            _ if quote == Some(character) => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.map_or(Ok(words), |open| Err(Problem::Quote(open)))
}

/// Enters the line's folder, since a flag may name a file that is read at once.
fn plan(Line { cwd, arguments, .. }: Line, home: &Path, compiler: &Compiler) -> Result<Call, Problem> {
    let folder = home.join(cwd);
    run::enter(&folder).map_err(Problem::Call)?;
    let named = arguments.first().and_then(|first| Tool::named_exactly(Path::new(first)));
    let arguments = Arguments::new(arguments.into_iter().skip(named.iter().len()).map(OsString::from));
    match named.unwrap_or_default().parse(arguments, compiler.clone()).map_err(Problem::Call)? {
        Request::Compile(plan) if plan.jobs.iter().any(|job| job.input == Path::new(STREAM)) => Err(Problem::Stream),
        Request::Compile(plan) => Ok(Call::Compiles { folder: Some(folder), plan }),
        Request::Print(stdout) => Ok(Call::Prints(stdout)),
        Request::Batch(..) => Err(Problem::Nested),
    }
}
