//! The letters of a swizzle.

use catalog::codes;
use ir::TypeId;
use lower::{Lowerer, Swizzle};
use source::Position;

pub(crate) fn swizzle_letters(
    lower: &Lowerer,
    letters: &[u8],
    ty: TypeId,
    length: u32,
    at: Position,
) -> Option<Swizzle> {
    let find = |letter: &u8| b"xyzwrgbastpq".iter().position(|known| known == letter);
    let (mut components, set) = ([0; 4], find(&letters[0]).map(|index| index / 4));
    let mut problem = (letters.len() > 4).then_some("a swizzle has at most 4 components");
    for (slot, letter) in components.iter_mut().zip(letters) {
        match find(letter) {
            None => problem = Some("components are named `xyzw`, `rgba` or `stpq`"),
            Some(index) if Some(index / 4) != set => {
                problem = problem.or(Some("a swizzle cannot mix `xyzw`, `rgba` and `stpq`"))
            }
            Some(index) if index as u32 % 4 >= length => {
                problem = problem.or(Some("it does not have that many components"))
            }
            Some(index) => *slot = index as u8 % 4,
        }
    }
    let Some(problem) = problem else {
        return Some(Swizzle { components, count: (letters.len() as u8).try_into().ok()? });
    };
    lower.report().error(
        codes::NO_MEMBER,
        at,
        format!("`{}` has no `.{}`: {problem}", lower.type_name(ty), lower.report().text(at)),
    );
    None
}
