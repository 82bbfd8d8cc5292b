//! Each `#extension` alone, and all of them together.

use catalog::{Extension, Stage};
use fastrand::Rng;

use super::Case;
use super::draft::{DESKTOP, Draft, ES, stages};
use crate::shader::Target;

pub fn cases(random: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for stage in stages() {
        for extension in Extension::all() {
            for mut draft in drafts_for_one(stage, random) {
                draft.enable(extension);
                cases.push(finish(draft, extension.name()));
            }
        }
        for target in Target::ALL {
            for version in [DESKTOP, ES] {
                cases.extend(together(&Draft::new(stage, target).with_version(version), random));
            }
        }
    }
    cases
}

/// The oldest targets are where an extension most often asks for too much.
fn drafts_for_one(stage: Stage, random: &mut Rng) -> [Draft; 4] {
    [
        Draft::new(stage, Target::OpenGl),
        Draft::new(stage, Target::Vulkan1_0),
        Draft::new(stage, Target::ALL[random.usize(Target::Vulkan1_1 as usize..Target::ALL.len())]),
        Draft::for_any_target(stage, random).with_version(ES),
    ]
}

/// Some extensions exclude each other, so random subsets stand beside the whole set.
fn together(empty: &Draft, random: &mut Rng) -> Vec<Case> {
    let subsets = [("all", 1), ("a half", 2), ("a tenth", 10), ("a tenth", 10)];
    let case = |(name, odds): (&str, u8)| {
        let mut draft = empty.clone();
        let accepted = Extension::all().filter(|extension| extension.accepted().is_open(empty.dialect()));
        accepted.filter(|_| random.u8(..odds) == 0).for_each(|extension| draft.enable(extension));
        finish(draft, name)
    };
    subsets.map(case).into()
}

fn finish(mut draft: Draft, subject: &str) -> Case {
    draft.statement("int sum = 1; sum += 2;");
    draft.finish(subject, "enabled")
}
