//! Cuts `library/*.slang` into pieces, and lists them by name. `library/README.md` has the rules.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// Text that is parsed only if a shader, or another piece, has its name.
struct Piece {
    name: String,
    text: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let mut paths =
        std::fs::read_dir("library")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let mut pieces = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "slang")) {
        let text = std::fs::read_to_string(path)?;
        let lines: Vec<&str> =
            text.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//")).collect();
        let lines = repeat(&lines);
        cut(&lines.iter().map(String::as_str).collect::<Vec<_>>(), &mut pieces);
    }
    pieces.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("library.rs"), table(&pieces)?)?)
}

/// Expands each `#for A B in a1 b1, a2 b2` ... `#end`.
fn repeat(lines: &[&str]) -> Vec<String> {
    let Some(start) = lines.iter().position(|line| line.trim().starts_with("#for ")) else {
        return lines.iter().map(|&line| line.to_owned()).collect();
    };
    let body = start + 1 + lines[start..].iter().take_while(|line| line.ends_with(',')).count();
    let header = lines[start..body].join(" ");
    let (names, rows) = header.trim()["#for ".len()..].split_once(" in ").expect("a `#for` has an `in`");
    let mut depth = 1;
    let closes = |line: &&str| {
        depth += i32::from(line.trim().starts_with("#for ")) - i32::from(line.trim() == "#end");
        depth == 0
    };
    let end = body + lines[body..].iter().position(closes).expect("a `#for` has an `#end`");
    let mut all = repeat(&lines[..start]);
    for row in split_rows(rows) {
        let pairs = names.split_whitespace().zip(row);
        let text =
            pairs.fold(lines[body..end].join("\n"), |text, (name, value)| text.replace(&format!("{{{name}}}"), &value));
        all.extend(repeat(&text.lines().collect::<Vec<_>>()));
    }
    all.extend(repeat(&lines[end + 1..]));
    all
}

/// Commas part the rows, and spaces their values, except between quotes.
fn split_rows(text: &str) -> Vec<Vec<String>> {
    let mut rows = vec![Vec::new()];
    for (index, piece) in text.split('"').enumerate() {
        for (count, part) in piece.split(|letter| letter == ',' && index % 2 == 0).enumerate() {
            rows.extend((count > 0).then(Vec::new));
            let values: Vec<&str> = if index % 2 == 0 { part.split_whitespace().collect() } else { vec![part] };
            rows.last_mut().into_iter().for_each(|row| row.extend(values.iter().map(|&value| value.to_owned())));
        }
    }
    rows
}

/// The declarations that start at this indentation.
fn declarations<'a>(lines: &'a [&'a str], indent: usize) -> impl Iterator<Item = &'a [&'a str]> {
    let continues =
        move |previous: &&str, line: &&str| line[indent..].starts_with([' ', '}']) || previous.ends_with(']');
    lines.chunk_by(continues)
}

fn name(declaration: &[&str]) -> Option<String> {
    let line = declaration.iter().find(|line| !line.ends_with(']'))?;
    let mut words =
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let keywords = ["func", "struct", "interface", "typealias", "enum", "property", "let"];
    words.find(|word| keywords.contains(word) || *word == "extension").filter(|&word| word != "extension")?;
    words.next().filter(|&word| word != "operator").map(str::to_owned)
}

fn cut(lines: &[&str], pieces: &mut Vec<Piece>) {
    for declaration in declarations(lines, 0) {
        match declaration {
            [head, members @ .., _]
                if head.starts_with("namespace") || head.starts_with("extension") && head.ends_with('{') =>
            {
                if let Some(name) = head.strip_prefix("namespace ") {
                    add(pieces, Some(name.trim_end_matches([' ', '{']).to_owned()), format!("{head}}}\n"));
                }
                for member in declarations(members, 4) {
                    add(pieces, name(member), format!("{head}\n{}\n}}\n", member.join("\n")));
                }
            }
            _ => add(pieces, name(declaration), declaration.join("\n") + "\n"),
        }
    }
}

/// What has no name of its own comes with the piece before it.
fn add(pieces: &mut Vec<Piece>, name: Option<String>, text: String) {
    match (name, pieces.last_mut()) {
        (Some(name), _) => pieces.push(Piece { name, text }),
        (None, Some(last)) => last.text += &text,
        (None, None) => panic!("the library starts with a declaration that has no name"),
    }
}

/// The names that a piece refers to. What it declares itself, and what follows `::`, are none.
fn used_names(text: &str) -> impl Iterator<Item = &str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.split(move |letter| !is_letter(letter)).filter(|word| !word.is_empty()).filter(move |word| {
        let (before, after) = text.split_at(word.as_ptr().addr() - text.as_ptr().addr());
        !before.ends_with("__catalog::") && !before.ends_with("__builtin::") && !after[word.len()..].starts_with(": ")
    })
}

/// Offsets into one text and one list of uses, since pointers would need relocating.
fn table(pieces: &[Piece]) -> Result<String, std::fmt::Error> {
    let groups: Vec<&[Piece]> = pieces.chunk_by(|a, b| a.name == b.name).collect();
    let index = |name: &str| groups.binary_search_by(|group| group[0].name.as_str().cmp(name)).ok();
    let (mut text, mut uses, mut rows) = (String::new(), Vec::new(), String::new());
    for group in &groups {
        let (start, middle, first_use) = (text.len(), text.len() + group[0].name.len(), uses.len());
        text += &group[0].name;
        text.extend(group.iter().flat_map(|piece| piece.text.lines()).flat_map(|line| [line.trim(), "\n"]));
        uses.extend(used_names(&text[middle..]).filter_map(index).collect::<BTreeSet<usize>>());
        write!(rows, "[{start}, {middle}, {}, {first_use}, {}],", text.len(), uses.len())?;
    }
    Ok(format!(
        "static TEXT: &str = {text:?};\nstatic USES: &[u16] = &{uses:?};\nstatic PIECES: &[[u32; 5]] = &[{rows}];\n"
    ))
}
