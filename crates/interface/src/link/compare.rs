//! Compares the types that two stages give to one name.

use ir::{Annotation, Contents, Length, Module, Struct, Type, TypeId};
use rustc_hash::FxHashSet;
use source::Position;
use spirv::Decoration;

use super::Member;

/// How the later declaration differs from the earlier one.
pub struct Difference {
    /// What each of the two has, as in "the type `vec3`".
    pub sides: [String; 2],
    /// The members that differ, if the difference lies in one.
    pub members: [Option<Position>; 2],
}

impl Difference {
    pub fn unless_equal(sides: [String; 2]) -> Option<Self> {
        (sides[0] != sides[1]).then_some(Self { sides, members: [None; 2] })
    }
}

pub struct Comparer<'a> {
    stages: [&'a Member<'a>; 2],
    /// Structs can hold each other many times over, and references can be cyclic.
    seen: FxHashSet<[TypeId; 2]>,
}

impl<'a> Comparer<'a> {
    pub fn new(stages: [&'a Member<'a>; 2]) -> Self {
        Self { stages, seen: FxHashSet::default() }
    }

    pub fn types(&mut self, types: [TypeId; 2]) -> Option<Difference> {
        let stages = self.stages;
        let names = || {
            Difference::unless_equal([0, 1].map(|side| format!("the type `{}`", stages[side].text().ty(types[side]))))
        };
        match [0, 1].map(|side| stages[side].module.types.get(types[side])) {
            [Type::Array(a, first), Type::Array(b, second)] => {
                let lengths = [stages[0].module.default_length(first), stages[1].module.default_length(second)];
                let counts = lengths[0].zip(lengths[1]).map(|(a, b)| [a, b].map(|count| counted(count, "element")));
                counts.and_then(Difference::unless_equal).or_else(|| self.types([a, b]))
            }
            [Type::Struct(a), Type::Struct(b)] if self.seen.insert(types) => names()
                .or_else(|| self.structs([&stages[0].module.types.structs[a], &stages[1].module.types.structs[b]])),
            _ => names(),
        }
    }

    fn structs(&mut self, structs: [&Struct; 2]) -> Option<Difference> {
        let counts = Difference::unless_equal(structs.map(|own| counted(own.members.len() as u32, "member")));
        let mut pairs = structs[0].members.iter().zip(&structs[1].members);
        let in_members = pairs.find_map(|(a, b)| {
            let found = self.members([a, b])?;
            Some(Difference { members: [found.members[0].or(a.at), found.members[1].or(b.at)], ..found })
        });
        in_members.or(counts)
    }

    fn members(&mut self, members: [&ir::Member; 2]) -> Option<Difference> {
        let stages = self.stages;
        let by = |describe: &dyn Fn(&Member, &ir::Member) -> String| {
            Difference::unless_equal([0, 1].map(|side| describe(stages[side], members[side])))
        };
        let order = |stage: &Member, member: &ir::Member| {
            let is_by_rows = member.row_major && stage.module.types.contents(member.ty).contains(Contents::MATRIX);
            if is_by_rows { "row-major matrices" } else { "column-major matrices" }.to_owned()
        };
        by(&|stage, member| format!("the member `{}`", stage.names.text(member.name)))
            .or_else(|| self.types(members.map(|member| member.ty)))
            .or_else(|| by(&order))
            .or_else(|| by(&|_, member| numbered("offset", member.offset)))
            .or_else(|| by(&|_, member| numbered("alignment", member.align)))
            .or_else(|| {
                by(&|_, member| {
                    located(Annotation::find(&member.annotations, Decoration::Location), &member.annotations)
                })
            })
    }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn numbered(what: &str, number: Option<u32>) -> String {
    number.map_or(format!("no {what}"), |number| format!("the {what} {number}"))
}

/// A location, with the component that `annotations` have.
pub fn located(location: Option<u32>, annotations: &[Annotation]) -> String {
    let component = Annotation::find(annotations, Decoration::Component).filter(|&first| first > 0);
    numbered("location", location) + &component.map_or(String::new(), |first| format!(" and the component {first}"))
}

/// Lets an array whose uses give its size be as long as its namesake. This reaches the members of blocks too.
pub fn share_lengths([first, second]: [&mut Module; 2], types: [TypeId; 2]) {
    match [first.types.get(types[0]), second.types.get(types[1])] {
        [Type::Array(a, one), Type::Array(b, other)] => {
            let longest = first.default_length(one).max(second.default_length(other)).unwrap_or(0);
            for (module, length) in [(&mut *first, one), (&mut *second, other)] {
                if let Length::Open(id) = length {
                    module.types.open_lengths[id].at_least = longest;
                }
            }
            share_lengths([first, second], [a, b]);
        }
        [Type::Struct(a), Type::Struct(b)] if first.types.structs[a].block.is_some() => {
            for index in 0..first.types.structs[a].members.len().min(second.types.structs[b].members.len()) as u32 {
                let members = [first.types.part(types[0], index), second.types.part(types[1], index)];
                share_lengths([first, second], members);
            }
        }
        _ => {}
    }
}
