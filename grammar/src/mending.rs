//! Finishes text that has been cut off, with the terminals that the parser asks for.

/// More than any real nesting needs at one place.
pub const MOST_INSERTED: usize = 64;

/// By the names that both grammars have for them, the terminals that lead to an end soonest. A name comes last, and
/// stands for a wrong expression or type.
const CLOSERS: [&str; 10] = [")", "]", "}", ";", "{", ":", "while", "(", ">", "identifier"];

/// Whether the parser is between two statements or declarations.
pub fn is_between_items(expected: &[&str]) -> bool {
    expected.contains(&"skipped") && expected.contains(&"identifier")
}

/// What to insert next.
pub fn closer(expected: &[&str]) -> Option<&'static str> {
    let has = |terminal: &&str| expected.contains(terminal);
    let needs_operand = has(&"literal") && !has(&";") && !has(&")") && !has(&"}");
    if needs_operand { Some("identifier") } else { CLOSERS.into_iter().find(has) }
}
