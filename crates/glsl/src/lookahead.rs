//! Looks ahead for the settings that change the code before them too.

use catalog::{Layout, ModeGroup};
use grammar::ast::{Ast, Decl};
use lower::StageFacts;
use preprocess::Unit;
use spirv::ExecutionMode;

use crate::sites::layout_rows;

pub(crate) fn stage_facts(unit: &Unit, trees: &[Ast]) -> StageFacts {
    let mut facts = StageFacts::default();
    let names = trees.iter().flat_map(|ast| {
        let defaults = |&id| if let Decl::Defaults(list) = ast.decls[id] { Some(list) } else { None };
        let qualifiers = ast.items.iter().filter_map(defaults).flat_map(|list| &ast[list]);
        qualifiers.flat_map(|written| &ast[written.arguments]).filter_map(|argument| argument.name)
    });
    for row in names.flat_map(|name| layout_rows(unit, name)) {
        if let Layout::Mode(_, group, mode) = row.meaning {
            facts.has_derivative_groups |= group == ModeGroup::Derivatives;
            facts.tests_early |= mode == ExecutionMode::EarlyFragmentTests;
        }
    }
    facts
}
