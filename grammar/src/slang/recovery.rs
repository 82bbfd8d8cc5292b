//! Reports a syntax error, and takes its item out of the terminals so that the rest can be parsed.

use catalog::codes;
use preprocess::{Kind, Unit};
use source::index::Question;
use source::{Diagnostics, Position, Severity};

use super::terminal::Terminal;
use crate::mending;

/// The words of Slang that start syntax which the grammar lacks, with what they are for.
const UNSUPPORTED: [(&str, &str); 14] = [
    ("each", "variadic generics"),
    ("expand", "variadic generics"),
    ("functype", "function types"),
    ("try", "exceptions"),
    ("throw", "exceptions"),
    ("throws", "exceptions"),
    ("catch", "exceptions"),
    ("spirv_asm", "blocks of SPIR-V assembly"),
    ("__intrinsic_asm", "intrinsics for other targets"),
    ("dyn", "dynamically dispatched types"),
    ("some", "opaque types"),
    ("no_diff", "derivatives of functions"),
    ("new", "classes"),
    ("type_param", "global generic parameters"),
];

/// `index` is that of the terminal which no rule takes, or their number at the end of the part.
pub fn report(
    unit: &Unit,
    terminals: &[(Position, Terminal)],
    index: usize,
    expected: &[String],
    end: Position,
    diagnostics: &mut Diagnostics,
) {
    let at = terminals.get(index).map_or(end, |found| found.0);
    if let Some((at, feature)) = unsupported(unit, at) {
        let message = format!("{feature} are not supported");
        diagnostics.add(unit.diagnostic(Severity::Error, codes::NOT_SUPPORTED, at.into(), message));
        return;
    }
    let expected: Vec<&str> = expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    let found = if at == end { "the end of the file".to_owned() } else { format!("`{}`", unit.text(at)) };
    let message = format!("expected {}, found {found}", describe(&expected));
    let error = diagnostics.add(unit.diagnostic(Severity::Error, codes::SYNTAX, at.into(), message));
    if index > 0 && expected.contains(&";") && unit.line(at - 1) != unit.line(at) {
        error.label(unit.span((at - 1).into()), "a `;` may be missing after this");
    }
}

fn unsupported(unit: &Unit, at: Position) -> Option<(Position, &'static str)> {
    let is_boundary = |at: &Position| matches!(unit.kind(*at), Kind::Semicolon | Kind::LeftBrace | Kind::End);
    let mut ahead = (at.saturating_sub(1)..unit.end()).take(64).take_while(|next| *next < at || !is_boundary(next));
    let arrow = ahead.find(|&next| unit.kind(next) == Kind::Assign && unit.kind(next + 1) == Kind::Greater);
    let word = (at.saturating_sub(2)..=at).find_map(|near| {
        UNSUPPORTED.iter().find(|row| row.0.as_bytes() == unit.spelling(near)).map(|row| (near, row.1))
    });
    arrow.map(|at| (at, "lambdas")).or(word).or((unit.kind(at) == Kind::Ellipsis).then_some((at, "variadic generics")))
}

fn describe(expected: &[&str]) -> String {
    let closers = [";", ")", "]", ">", "}", ":", "{"].into_iter().filter(|closer| expected.contains(closer));
    let closers: Vec<String> = closers.map(|closer| format!("`{closer}`")).collect();
    match expected {
        _ if expected.contains(&"if") => "a declaration or a statement".to_owned(),
        _ if expected.contains(&"literal") => "an expression".to_owned(),
        _ if !closers.is_empty() => closers.join(" or "),
        _ if expected.contains(&"identifier") => "a name".to_owned(),
        _ => expected.iter().map(|terminal| format!("`{terminal}`")).collect::<Vec<_>>().join(" or "),
    }
}

/// A line that ends with the name being completed must not join the next, which would make a declaration of the two. So it gets
/// an error for [`mend`] to start from.
pub fn stop_at_cursor(unit: &Unit, terminals: &mut Vec<(Position, Terminal)>, end: Position) {
    let Some(recorder) = unit.recorder() else { return };
    let ends_line =
        |at: Position| recorder.question(at) == Some(Question::Candidates) && unit.line(at) != unit.line(at + 1);
    if let Some(index) = terminals.iter().position(|found| ends_line(found.0)) {
        terminals.insert(index + 1, (end, Terminal::Stray));
    }
}

/// For an editor, finishes the item that its cursor is in, or the part. What is inserted is at `end`, which has no spelling.
pub fn mend(
    unit: &Unit,
    terminals: &mut Vec<(Position, Terminal)>,
    index: usize,
    expected: &[String],
    end: Position,
) -> bool {
    use Terminal::*;
    let expected: Vec<&str> = expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    let inserted = terminals[..index].iter().rev().take_while(|found| found.0 == end).count();
    let is_cursor = |at| unit.recorder().is_some_and(|recorder| recorder.question(at).is_some());
    let is_finished =
        mending::is_between_items(&expected) && matches!(terminals[..index].last(), Some((_, Semicolon | RightBrace)));
    let item = terminals[..index - inserted].iter().rev();
    let mut item = item.take_while(|found| !matches!(found.1, Semicolon | LeftBrace | RightBrace | Skipped));
    match item.position(|found| is_cursor(found.0)) {
        Some(after @ 1..) if inserted == 0 => return terminals.drain(index - after..index).len() > 0,
        Some(_) if !is_finished => {}
        Some(_) if terminals.get(index) == Some(&(end, Stray)) => return terminals.drain(index..=index).len() > 0,
        _ if index == terminals.len() => {}
        _ => return false,
    }
    let closers =
        [RightParen, RightBracket, RightBrace, Semicolon, LeftBrace, Colon, While, LeftParen, Close, Identifier];
    let Some(closer) = mending::closer(&expected, closers).filter(|_| inserted < mending::MOST_INSERTED) else {
        return false;
    };
    terminals.insert(index, (end, closer));
    true
}

/// Replaces the item around `index` with one terminal. Returns false if that cannot help.
pub fn skip(terminals: &mut Vec<(Position, Terminal)>, index: usize) -> bool {
    use Terminal::*;
    let is_end = |terminal: Terminal| matches!(terminal, Semicolon | LeftBrace | RightBrace | Skipped);
    let start = terminals[..index].iter().rposition(|found| is_end(found.1)).map_or(0, |before| before + 1);
    let (mut depth, mut end) = (0, start);
    while let Some(&(_, terminal)) = terminals.get(end) {
        depth += i32::from(terminal == LeftBrace) - i32::from(matches!(terminal, RightBrace | BraceBeforeNames));
        end += usize::from(depth >= 0);
        if depth < 0 || depth == 0 && matches!(terminal, Semicolon | RightBrace) {
            break;
        }
    }
    // An item that lacks its semicolon may end just before the error, at a closing brace.
    let can_help = end >= index
        && end > start
        && terminals.get(index).is_some_and(|found| found.1 != Skipped)
        && terminals[start].1 != Skipped;
    if can_help {
        terminals.splice(start..end, [(terminals[start].0, Skipped)]);
    }
    can_help
}
