//! Reports a syntax error, and edits the terminals so that the item can be parsed again.
//!
//! Recovery stays outside the grammar, where it would slow down valid input. Each edit removes a
//! terminal, settles what one is, or adds one of a bounded number, so the attempts come to an end.

use std::convert::Infallible;

use catalog::{Meaning, codes};
use lalrpop_util::ParseError;
use preprocess::Unit;
use source::{Diagnostics, Position, Severity, TokenRange};

use crate::builder::Builder;
use crate::mending;
use crate::terminal::{Terminal, of_keyword};

/// Each error costs another parse of its item, so their number has a bound of its own.
const MOST_SKIPS: usize = 500;

/// Returns whether parsing should start again.
pub fn recover(
    error: ParseError<Position, Terminal, Infallible>,
    builder: &mut Builder,
    diagnostics: &mut Diagnostics,
) -> bool {
    let (at, expected) = match error {
        ParseError::UnrecognizedToken { token: (at, ..), expected } => (at as usize, expected),
        ParseError::UnrecognizedEof { expected, .. } => (builder.terminals.len(), expected),
        _ => (builder.terminals.len(), Vec::new()),
    };
    let expected: Vec<&str> = expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    let mended_until = builder.inserted.iter().rfind(|own| own.0 as usize <= at).map_or(0, |own| own.0);
    let start = statement_start(&builder.terminals, builder.parsed_until.max(mended_until) as usize, at);
    if promote_keywords(builder, start, at) || mend_at_cursor(builder, start, at, &expected) {
        return true;
    }
    let is_at_end = at == builder.terminals.len();
    let follows_skip = is_at_end && !(builder.skipped.is_empty() && builder.inserted.is_empty())
        || builder.terminals.get(at) == Some(&Terminal::Skipped);
    if !follows_skip {
        report(builder, at, &expected, diagnostics);
    }
    let has_room = !diagnostics.is_full() && builder.skipped.len() < MOST_SKIPS;
    builder.ast.is_incomplete |= is_at_end || !has_room;
    if !has_room {
        return false;
    }
    if is_at_end && (start == at || mending::is_between_items(&expected)) {
        return close(builder, at, &expected);
    } else if is_at_end {
        remove(builder, start, at - 1);
    } else if builder.terminals[at] == Terminal::Reserved {
        builder.terminals[at] = Terminal::Identifier;
        builder.skipped.push((at as Position).into());
    } else if !skip_condition(builder, start, at) {
        skip(builder, start, at, lacks_semicolon(builder.unit, at, &expected));
    }
    true
}

/// Inserts what the parser needs before the token `at`, unless too much stands there already.
fn close(builder: &mut Builder, at: usize, expected: &[&str]) -> bool {
    use Terminal::*;
    let closers =
        [RightParen, RightBracket, RightBrace, Semicolon, LeftBrace, Colon, While, LeftParen, Greater, Identifier];
    let closer = mending::closer(expected, closers).unwrap_or(Identifier);
    insert(builder, at, &[closer]) <= mending::MOST_INSERTED
}

/// Returns how many have been inserted there by now.
fn insert(builder: &mut Builder, before: usize, terminals: &[Terminal]) -> usize {
    let [first, end] = [before, before + 1].map(|at| builder.inserted.partition_point(|own| (own.0 as usize) < at));
    builder.inserted.splice(end..end, terminals.iter().map(|&terminal| (before as Position, terminal)));
    end - first + terminals.len()
}

/// Ends the statement that an editor's cursor is in at that cursor, so that the checker gets there.
fn mend_at_cursor(builder: &mut Builder, start: usize, at: usize, expected: &[&str]) -> bool {
    let Some(recorder) = builder.unit.recorder() else { return false };
    let is_cursor =
        |at: usize| builder.terminals[at] != Terminal::Removed && recorder.question(at as Position).is_some();
    let previous = (0..at).rfind(|&before| builder.terminals[before] != Terminal::Removed);
    if previous.is_some_and(is_cursor) {
        return !mending::is_between_items(expected) && close(builder, at, expected);
    }
    let cursor = (start..at).rfind(|&at| is_cursor(at));
    cursor.inspect(|cursor| builder.terminals[cursor + 1..at].fill(Terminal::Removed)).is_some()
}

/// Keeps the block of a statement whose parentheses have the error.
fn skip_condition(builder: &mut Builder, start: usize, at: usize) -> bool {
    use Terminal::*;
    let (terminals, keyword) = (&builder.terminals, builder.terminals[start]);
    let ends = |&next: &usize| {
        matches!(terminals[next], LeftBrace | RightBrace) || terminals[next] == Semicolon && keyword != For
    };
    let open = (start..terminals.len()).find(ends).filter(|&open| terminals[open] == LeftBrace && open >= at);
    let Some(open) = open.filter(|_| matches!(keyword, If | While | For | Switch)) else { return false };
    remove(builder, start, open - 1);
    insert(builder, open, &[if keyword == For { While } else { keyword }, LeftParen, Identifier, RightParen]);
    true
}

/// A keyword of an extension that is not enabled is an identifier. Taking it for the keyword after
/// all lets the checker name the extension.
fn promote_keywords(builder: &mut Builder, start: usize, at: usize) -> bool {
    let mut promoted = false;
    for position in start..builder.terminals.len().min(at + 1) {
        let keywords = builder.unit.word(position as Position).map_or(&[][..], |word| word.keywords());
        let keyword = keywords.iter().find(|keyword| keyword.meaning != Meaning::Reserved);
        let was_settled = builder.skipped.iter().any(|range| range.first == position as Position);
        if let (Some(keyword), Terminal::Identifier, false) = (keyword, builder.terminals[position], was_settled) {
            builder.terminals[position] = of_keyword(keyword.meaning);
            promoted = true;
        }
    }
    promoted
}

/// Whether the statement before `at` would be complete, and `at` starts a new line.
fn lacks_semicolon(unit: &Unit, at: usize, expected: &[&str]) -> bool {
    at > 0 && expected.contains(&";") && unit.line(at as Position - 1) != unit.line(at as Position)
}

fn report(builder: &Builder, at: usize, expected: &[&str], diagnostics: &mut Diagnostics) {
    let (unit, position) = (builder.unit, at as Position);
    let text = unit.text(position);
    let found = match builder.terminals.get(at) {
        None => "the end of the file".to_owned(),
        Some(Terminal::Reserved) => {
            let message = format!("`{text}` is a reserved word");
            diagnostics.add(unit.diagnostic(Severity::Error, codes::RESERVED, position.into(), message));
            return;
        }
        Some(Terminal::Identifier | Terminal::Literal) => format!("`{text}`"),
        Some(_) if text.starts_with(char::is_alphabetic) => format!("the keyword `{text}`"),
        Some(_) => format!("`{text}`"),
    };
    let message = format!("expected {}, found {found}", describe(expected));
    let error = diagnostics.add(unit.diagnostic(Severity::Error, codes::SYNTAX, position.into(), message));
    if lacks_semicolon(unit, at, expected) {
        error.label(unit.span((position - 1).into()), "a `;` may be missing after this");
    }
}

fn describe(expected: &[&str]) -> String {
    let has = |terminal| expected.contains(&terminal);
    let closers: Vec<String> = [";", ")", "]", "}", ":"].iter().filter(|t| has(t)).map(|t| format!("`{t}`")).collect();
    let wanted = match () {
        _ if has("if") => "a statement",
        _ if has("literal") => "an expression",
        _ if has("precision") => "a declaration",
        _ if has("type") => "a type",
        _ if has("operator") && !closers.is_empty() => return format!("{} or an operator", closers.join(", ")),
        _ if has("identifier") => "a name",
        _ => return expected.iter().map(|terminal| format!("`{terminal}`")).collect::<Vec<_>>().join(" or "),
    };
    wanted.to_owned()
}

/// Whether the `{` at `at` opens statements, and not members or an initializer.
fn opens_statements(terminals: &[Terminal], at: usize) -> bool {
    use Terminal::*;
    let before = terminals[..at].iter().rfind(|terminal| **terminal != Removed);
    !matches!(before, Some(Identifier | Struct | Assign | Comma | Type | Qualifier))
}

/// The first token of the innermost statement or declaration that holds `at`.
fn statement_start(terminals: &[Terminal], item_start: usize, at: usize) -> usize {
    // Brackets whose insides belong to the statement, counted since it began.
    let (mut start, mut parentheses, mut braces) = (item_start, 0_u32, 0_u32);
    let mut is_for = false;
    for position in item_start..at {
        match terminals[position] {
            Terminal::For => is_for = true,
            Terminal::LeftParen => parentheses += 1,
            Terminal::RightParen => parentheses = parentheses.saturating_sub(1),
            Terminal::LeftBrace if braces > 0 || !opens_statements(terminals, position) => braces += 1,
            Terminal::RightBrace if braces > 0 => braces -= 1,
            Terminal::Semicolon | Terminal::Skipped if braces > 0 || is_for && parentheses > 0 => {}
            Terminal::Semicolon | Terminal::LeftBrace | Terminal::RightBrace | Terminal::Skipped => {
                (start, parentheses, is_for) = (position + 1, 0, false);
            }
            Terminal::Removed | Terminal::Else if start == position => start += 1,
            _ => {}
        }
    }
    start
}

/// The last token of the statement that starts at `start` and has an error at `at`.
fn statement_end(terminals: &[Terminal], start: usize, at: usize) -> usize {
    let (mut braces, mut parentheses, mut has_body) = (0, 0, false);
    let is_for = terminals[start] == Terminal::For;
    for position in start..terminals.len() {
        let ends = match terminals[position] {
            Terminal::LeftParen | Terminal::RightParen => {
                parentheses += if terminals[position] == Terminal::LeftParen { 1 } else { -1 };
                false
            }
            Terminal::LeftBrace => {
                has_body |= braces == 0 && opens_statements(terminals, position);
                braces += 1;
                false
            }
            Terminal::RightBrace if braces == 0 => return position.saturating_sub(1).max(start),
            Terminal::RightBrace => {
                braces -= 1;
                braces == 0 && has_body
            }
            Terminal::Semicolon => braces == 0 && !(is_for && parentheses > 0),
            _ => false,
        };
        if ends && position >= at && terminals.get(position + 1) != Some(&Terminal::Else) {
            return position;
        }
    }
    terminals.len() - 1
}

fn skip(builder: &mut Builder, start: usize, at: usize, lacks_semicolon: bool) {
    let terminals = &mut builder.terminals;
    if terminals[at] == Terminal::Skipped {
        terminals[at] = Terminal::Removed;
        return builder.skipped.push((at as Position).into());
    }
    let is_flat = start < at && !terminals[start..at].contains(&Terminal::LeftBrace);
    let end = if lacks_semicolon && is_flat { at - 1 } else { statement_end(terminals, start, at) };
    remove(builder, start, end);
}

fn remove(builder: &mut Builder, start: usize, end: usize) {
    builder.terminals[start..=end].fill(Terminal::Removed);
    builder.terminals[start] = Terminal::Skipped;
    builder.inserted.retain(|own| !(start + 1..=end).contains(&(own.0 as usize)));
    builder.skipped.push(TokenRange { first: start as Position, last: end as Position });
}
