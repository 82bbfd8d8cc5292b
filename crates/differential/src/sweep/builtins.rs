//! Every builtin function, variable and constant, in every stage, reachable or not.

use catalog::{BuiltinBlock, BuiltinVariable, Direction, Effect, Home, Hook, Overload, Stage, Word};
use fastrand::Rng;

use super::Case;
use super::call::write_call;
use super::draft::{Draft, ES, Reach, stages, targets};

pub fn cases(random: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for word in Word::all() {
        for alike in lowered_alike(word.overloads()) {
            function_cases(word, &alike, random, &mut cases);
        }
        if !word.variables().is_empty() {
            variable_cases(word, random, &mut cases);
        }
        cases.extend(constant_case(word, random));
    }
    cases
}

/// Groups the overloads that differ only in their types.
fn lowered_alike(overloads: &[Overload]) -> Vec<Vec<&Overload>> {
    let roles = |overload: &Overload| overload.params.rows().iter().map(|param| param.role);
    let mut groups: Vec<Vec<&Overload>> = Vec::new();
    for overload in overloads {
        let is_alike = |other: &Overload| other.lowering() == overload.lowering() && roles(other).eq(roles(overload));
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(overload),
            None => groups.push(vec![overload]),
        }
    }
    groups
}

/// Each case draws its own overload and target, so that together they cover many.
fn function_cases(word: Word, alike: &[&Overload], random: &mut Rng, cases: &mut Vec<Case>) {
    let lowering = alike[0].lowering();
    let is_arithmetic = lowering.effect == Effect::Pure && lowering.hook == Hook::None;
    for stage in stages() {
        for reach in [Reach::Main, Reach::Main, Reach::Uncalled] {
            let overload = alike[random.usize(..alike.len())];
            let mut draft = Draft::for_any_target(stage, random).with_reach(reach);
            let is_open = draft.open(&[overload.gate]);
            if random.u8(..if is_open && !is_arithmetic { 1 } else { 4 }) == 0 {
                write_call(&mut draft, word, overload);
                cases.push(draft.finish(word.name(), "call"));
            }
        }
    }
}

fn variable_cases(word: Word, random: &mut Rng, cases: &mut Vec<Case>) {
    for stage in stages() {
        let mut drafts: Vec<Draft> = targets(stage).iter().map(|&target| Draft::new(stage, target)).collect();
        drafts.push(Draft::for_any_target(stage, random).with_reach(Reach::Uncalled));
        drafts.push(Draft::for_any_target(stage, random).with_version(ES));
        for mut draft in drafts {
            let variable = open_variable(&mut draft, word);
            if variable.is_some() || random.u8(..4) == 0 {
                access_cases(&draft, variable.unwrap_or(&word.variables()[0]), cases);
            }
        }
    }
}

/// Enables what the variable needs, and returns the row that then applies.
pub fn open_variable(draft: &mut Draft, word: Word) -> Option<&'static BuiltinVariable> {
    draft.open(&word.variables().iter().map(|row| row.gate).collect::<Vec<_>>());
    draft.open_stage();
    word.variables().iter().find(|row| row.gate.is_open(draft.dialect()))
}

fn access_cases(draft: &Draft, variable: &BuiltinVariable, cases: &mut Vec<Case>) {
    for (direction, path) in paths(draft, variable) {
        let mut reader = draft.clone();
        let ty = reader.type_name(variable.element);
        let mut writer = reader.clone();
        reader.statement(format!("{ty} value = {path};"));
        cases.push(reader.finish(variable.name.name(), "read"));
        if direction == Direction::Out {
            writer.statement(format!("{path} = {ty}(1);"));
            cases.push(writer.finish(variable.name.name(), "write"));
        }
    }
}

/// The expressions that reach one element of the variable: one for each block that has it.
pub fn paths(draft: &Draft, variable: &BuiltinVariable) -> Vec<(Direction, String)> {
    let name = variable.name.name();
    let element = format!("{name}{}", "[0]".repeat(variable.extents.iter().flatten().count()));
    match variable.home {
        Home::Alone(direction) => vec![(direction, element)],
        Home::Uniform => Vec::new(),
        Home::Block(name) => open_blocks(draft)
            .filter(|block| block.name == name)
            .map(|block| (block.direction, block_prefix(block, draft.dialect().stage) + &element))
            .collect(),
    }
}

pub fn open_blocks(draft: &Draft) -> impl Iterator<Item = &'static BuiltinBlock> {
    BuiltinBlock::all().iter().filter(|block| block.gate.is_open(draft.dialect()))
}

/// What goes before the name of a member.
pub fn block_prefix(block: &BuiltinBlock, stage: Stage) -> String {
    let index = match (block.extent, block.direction, stage) {
        (None, ..) => "",
        (_, Direction::Out, Stage::TessControl) => "[gl_InvocationID]",
        _ => "[0]",
    };
    block.instance.map(|instance| format!("{}{index}.", instance.name())).unwrap_or_default()
}

fn constant_case(word: Word, random: &mut Rng) -> Option<Case> {
    let constant = word.constants().first()?;
    let mut draft = Draft::for_any_target(random.choice(Stage::ALL)?.0, random);
    draft.open(&[constant.gate]);
    let ty = draft.type_name(constant.ty);
    draft.statement(format!("{ty} value = {};", word.name()));
    Some(draft.finish(word.name(), "read"))
}
