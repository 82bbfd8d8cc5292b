//! Changes a few tokens of a shader, mostly in ways that still parse, so that the checker is reached.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Number,
    Space,
    Other,
}

#[rustfmt::skip]
const TYPES: [&str; 20] = [
    "void", "bool", "int", "uint", "float", "half", "double", "int2", "int3", "uint2", "uint3", "bool2", "float1",
    "float2", "float3", "float4", "float2x2", "int2x3", "uint16_t", "int64_t",
];
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "&&"];
const NUMBERS: [&str; 9] = ["0", "1", "2", "5", "-1", "64", "0.5", "0x7fffffff", "0xffffffffffffffffull"];
const QUALIFIERS: [&str; 8] =
    ["static ", "const ", "out ", "inout ", "uniform ", "groupshared ", "row_major ", "precise "];

pub fn mutate(source: &str, random: &mut Rng) -> String {
    let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    let lines = Vec::from_iter(code.filter(|line| !line.trim().is_empty()));
    let text = if random.u8(..4) == 0 { move_line(lines, random) } else { lines }.join("\n");
    let mut tokens = split(&text);
    for _ in 0..random.usize(1..=2) {
        change_token(&mut tokens, random);
    }
    tokens.concat()
}

/// Removes a line, or puts it or a copy of it elsewhere.
fn move_line<'a>(mut lines: Vec<&'a str>, random: &mut Rng) -> Vec<&'a str> {
    let from = random.usize(..lines.len());
    let line = if random.bool() || lines.len() == 1 { lines[from] } else { lines.remove(from) };
    if random.u8(..4) > 0 {
        lines.insert(random.usize(..=lines.len()), line);
    }
    lines
}

fn change_token(tokens: &mut Vec<&str>, random: &mut Rng) {
    let solid = Vec::from_iter((0..tokens.len()).filter(|&at| class(tokens[at]) != Class::Space));
    let Some(&at) = random.choice(&solid) else { return };
    let (token, kind) = (tokens[at], class(tokens[at]));
    let alike = Vec::from_iter(tokens.iter().copied().filter(|other| class(other) == kind));
    let choices = match random.u8(..8) {
        0 => &[""][..],
        1 if kind == Class::Word => return tokens.insert(at, QUALIFIERS[random.usize(..QUALIFIERS.len())]),
        2 if kind == Class::Number => &tokens.clone(),
        3.. if kind == Class::Number => &NUMBERS,
        3.. if TYPES.contains(&token) => &TYPES,
        3.. if OPERATORS.contains(&token) => &OPERATORS,
        _ => &alike,
    };
    tokens[at] = choices[random.usize(..choices.len())];
}

fn class(token: &str) -> Class {
    match token.chars().next() {
        Some('0'..='9') => Class::Number,
        Some(first) if is_in_word(first) => Class::Word,
        Some(first) if !first.is_whitespace() => Class::Other,
        _ => Class::Space,
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words and numbers, and each other character by itself.
fn split(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()).max(first.len_utf8());
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}
