//! The intrinsic functions and types, which are written in Slang and parsed only when they are named.

include!(concat!(env!("OUT_DIR"), "/library.rs"));

fn slice(start: u32, end: u32) -> &'static str {
    &TEXT[start as usize..end as usize]
}

pub fn names<'a>() -> impl Iterator<Item = std::borrow::Cow<'a, str>> {
    PIECES.iter().map(|row| slice(row[0], row[1]).into())
}

fn find(name: &[u8]) -> Option<usize> {
    PIECES.binary_search_by(|row| TEXT.as_bytes()[row[0] as usize..row[1] as usize].cmp(name)).ok()
}

/// Whether the library has a function, a type or a method of that name.
pub fn is_intrinsic(word: &[u8]) -> bool {
    let declares =
        |after: &str| after.as_bytes().strip_prefix(word).is_some_and(|rest| matches!(rest, [b'(' | b'<', ..]));
    find(word).is_some() || TEXT.split("func ").any(declares)
}

pub fn whole_text() -> String {
    PIECES.iter().map(|row| slice(row[1], row[2])).collect()
}

/// The declarations of these names, and of all that those name in turn.
pub fn text<'n>(names: impl Iterator<Item = &'n [u8]>) -> String {
    let (mut waiting, mut is_taken): (Vec<usize>, _) = (names.filter_map(find).collect(), vec![false; PIECES.len()]);
    let mut text = String::new();
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut is_taken[index], true) {
            let [_, start, end, first_use, last_use] = PIECES[index];
            text += slice(start, end);
            waiting.extend(USES[first_use as usize..last_use as usize].iter().map(|&index| usize::from(index)));
        }
    }
    text
}
