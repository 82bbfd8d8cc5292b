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

/// What to insert next. `terminals` are a grammar's own for [`CLOSERS`], in that order.
pub fn closer<T>(expected: &[&str], terminals: [T; CLOSERS.len()]) -> Option<T> {
    let has = |terminal: &str| expected.contains(&terminal);
    let needs_operand = has("literal") && !has(";") && !has(")") && !has("}");
    let is_next = |name: &str| if needs_operand { name == "identifier" } else { has(name) };
    CLOSERS.into_iter().zip(terminals).find(|pair| is_next(pair.0)).map(|pair| pair.1)
}
