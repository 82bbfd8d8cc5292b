//! Reads table files into statements, with loops unrolled and groups applied.

use std::path::{Path, PathBuf};

pub type Tokens = Vec<String>;

const CLAUSES: [&str; 9] = ["if", "needs", "is", "reserved", "unreserved", "implies", "accept", "exists", "unless"];
const KINDS: &str = "extension feature provides replaced arithmetic stage macro keyword type restrict opaque layout \
                     attribute const var struct implicit block member set extend fn spirv capability let allow";

#[derive(Clone, Default)]
pub struct Statement {
    place: String,
    pub kind: String,
    pub head: Tokens,
    /// With those of the enclosing groups and of the file's extension.
    clauses: Vec<(String, Tokens)>,
}

impl Statement {
    pub fn fail(&self, message: impl std::fmt::Display) -> ! {
        eprintln!("{}: {message}", self.place);
        std::process::exit(1)
    }

    pub fn clauses<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a [String]> {
        self.clauses.iter().filter(move |clause| clause.0 == name).map(|clause| &clause.1[..])
    }

    /// The words of all clauses of one name.
    pub fn words<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.clauses(name).flatten().map(String::as_str)
    }

    pub fn cursor<'a>(&'a self, tokens: &'a [String]) -> Cursor<'a> {
        Cursor { statement: self, rest: tokens }
    }

    pub fn start(&self) -> Cursor<'_> {
        self.cursor(&self.head)
    }
}

pub fn of_kind<'a>(statements: &'a [Statement], kind: &'a str) -> impl Iterator<Item = &'a Statement> {
    statements.iter().filter(move |statement| statement.kind == kind)
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub statement: &'a Statement,
    pub rest: &'a [String],
}

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> &'a str {
        self.rest.first().map_or("", String::as_str)
    }

    pub fn next(&mut self) -> &'a str {
        let Some((first, rest)) = self.rest.split_first() else { self.statement.fail("the statement ends too soon") };
        self.rest = rest;
        first
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.next().is_empty()
    }

    pub fn expect(&mut self, token: &str) {
        if !self.eat(token) {
            self.statement.fail(format!("expected `{token}`, found `{}`", self.peek()));
        }
    }

    pub fn finish(&self) {
        if !self.rest.is_empty() {
            self.statement.fail(format!("unexpected `{}`", self.peek()));
        }
    }

    /// The tokens before the first of `stops` that is outside parentheses.
    pub fn until(&mut self, stops: &[&str]) -> &'a [String] {
        let mut depth = 0;
        let is_stop = |token: &String| {
            let stop = depth == 0 && stops.contains(&token.as_str());
            depth += i32::from(token == "(") - i32::from(token == ")");
            stop
        };
        let (taken, rest) = self.rest.split_at(self.rest.iter().position(is_stop).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn number(&mut self) -> i64 {
        let token = self.next();
        parse_number(token).unwrap_or_else(|| self.statement.fail(format!("`{token}` is not a number")))
    }
}

pub fn parse_number(token: &str) -> Option<i64> {
    token.strip_prefix("0x").map_or_else(|| token.parse().ok(), |digits| i64::from_str_radix(digits, 16).ok())
}

pub fn read_folder(folder: &Path) -> Vec<Statement> {
    let entries = std::fs::read_dir(folder).expect("the tables can be listed");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("the tables can be listed").path()).collect();
    paths.sort();
    let read = |path: PathBuf| match path.extension() {
        None => read_folder(&path),
        Some(extension) if extension == "def" => read_file(&path),
        Some(_) => Vec::new(),
    };
    paths.into_iter().flat_map(read).collect()
}

#[derive(Clone)]
struct Line {
    place: String,
    text: String,
}

fn read_file(path: &Path) -> Vec<Statement> {
    let text = std::fs::read_to_string(path).expect("a table is UTF-8");
    let mut lines: Vec<Line> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let code = line.split("//").next().unwrap_or_default().trim();
        let first = code.split_whitespace().next().unwrap_or_default();
        let starts = KINDS.split(' ').chain(["for", "group", "end", "ungated"]).any(|kind| kind == first);
        match lines.last_mut() {
            _ if code.is_empty() => {}
            Some(last) if !starts && line.starts_with(' ') => last.text += &format!(" {code}"),
            _ => lines.push(Line { place: format!("{}:{}", path.display(), index + 1), text: code.to_owned() }),
        }
    }
    let mut file = File::default();
    file.block(&lines, &[]);
    file.statements
}

#[derive(Default)]
struct File {
    statements: Vec<Statement>,
    /// The gate of the latest run of `extension` statements.
    extensions: Tokens,
}

impl File {
    fn block(&mut self, mut lines: &[Line], inherited: &[(String, Tokens)]) {
        while let Some((line, rest)) = lines.split_first() {
            let statement = parse(line);
            lines = rest;
            if statement.kind == "for" || statement.kind == "group" {
                let length = body_length(rest).unwrap_or_else(|| statement.fail("this block has no `end`"));
                let inherited = [inherited, &statement.clauses].concat();
                for body in unroll(&statement, &rest[..length]) {
                    self.block(&body, &inherited);
                }
                lines = &rest[length + 1..];
            } else {
                self.add(statement, inherited);
            }
        }
    }

    fn add(&mut self, mut statement: Statement, inherited: &[(String, Tokens)]) {
        statement.clauses.splice(..0, inherited.iter().cloned());
        match statement.kind.as_str() {
            "ungated" => return self.extensions.clear(),
            "extension" if self.statements.last().is_some_and(|last| last.kind == "extension") => {
                self.extensions.extend(["|".to_owned(), statement.start().next().to_owned()]);
            }
            "extension" => self.extensions = vec![statement.start().next().to_owned()],
            kind if !KINDS.split(' ').any(|known| known == kind) => statement.fail(format!("unknown `{kind}`")),
            _ if self.extensions.is_empty() => {}
            _ => statement.clauses.push(("if".to_owned(), self.extensions.clone())),
        }
        self.statements.extend(split_by_profile(statement));
    }
}

/// A statement with precisions such as `es.mediump` stands for two: one for ES, and one without them.
fn split_by_profile(statement: Statement) -> Vec<Statement> {
    if !statement.head.iter().any(|token| token.starts_with("es.")) {
        return vec![statement];
    }
    let (mut desktop, mut es) = (statement.clone(), statement);
    desktop.head.retain(|token| !token.starts_with("es."));
    desktop.clauses.push(("if".to_owned(), vec!["desktop".to_owned()]));
    es.head = es.head.iter().map(|token| token.strip_prefix("es.").unwrap_or(token).to_owned()).collect();
    es.clauses.push(("if".to_owned(), vec!["es".to_owned()]));
    vec![desktop, es]
}

fn body_length(lines: &[Line]) -> Option<usize> {
    let mut depth = 1;
    lines.iter().position(|line| {
        let first = line.text.split(' ').next().unwrap_or_default();
        depth += i32::from(first == "for" || first == "group") - i32::from(first == "end");
        depth == 0
    })
}

/// The copies of a block's body: one for a group, and one for each row of a loop.
fn unroll(header: &Statement, body: &[Line]) -> Vec<Vec<Line>> {
    if header.kind == "group" {
        return vec![body.to_vec()];
    }
    let mut cursor = header.start();
    let names = cursor.until(&["in"]);
    cursor.expect("in");
    let values: Vec<&str> = cursor.rest.iter().filter(|token| *token != ",").map(|v| v.trim_matches('"')).collect();
    if names.is_empty() || !values.len().is_multiple_of(names.len()) {
        header.fail("each row needs one value for each name");
    }
    let substitute = |line: &Line, row: &[&str]| {
        let replace = |text: String, (name, value): (&String, &&str)| text.replace(&format!("{{{name}}}"), value);
        Line { place: line.place.clone(), text: names.iter().zip(row).fold(line.text.clone(), replace) }
    };
    values.chunks(names.len()).map(|row| body.iter().map(|line| substitute(line, row)).collect()).collect()
}

fn parse(line: &Line) -> Statement {
    let mut tokens = tokenize(&line.text).into_iter();
    let kind = tokens.next().unwrap_or_default();
    let mut statement = Statement { place: line.place.clone(), kind, ..Statement::default() };
    let mut depth = 0;
    for token in tokens {
        depth += i32::from(token == "(" || token == "[") - i32::from(token == ")" || token == "]");
        if depth == 0 && CLAUSES.contains(&token.as_str()) {
            statement.clauses.push((token, Vec::new()));
        } else {
            statement.clauses.last_mut().map_or(&mut statement.head, |clause| &mut clause.1).push(token);
        }
    }
    statement
}

fn tokenize(mut text: &str) -> Tokens {
    let in_word = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '"' => text[1..].find('"').map_or(text.len(), |end| end + 2),
            _ if text.starts_with("->") || text.starts_with("+=") => 2,
            _ if in_word(first) => text.find(|c| !in_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        tokens.push(text[..length].to_owned());
        text = text[length..].trim_start();
    }
    tokens
}
