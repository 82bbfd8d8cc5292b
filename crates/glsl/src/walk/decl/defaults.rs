//! Declarations without a name: default precisions and layouts, and the settings of the stage.

use catalog::{Layout, Meaning, ModeGroup, Packing, Precision, Qualifier, Storage, codes};
use grammar::ast;
use grammar::ast::{Decl, ExprId};
use ir::Contents;
use lower::StageFacts;
use source::{List, Position};
use spirv::ExecutionMode;

use crate::precision::precision_class;
use crate::sites::{Sites, layout_rows};
use crate::walk::Walk;

#[derive(Clone, Copy)]
pub(super) struct BlockDefaults {
    pub packing: Packing,
    pub row_major: bool,
}

/// What `layout(...) uniform;` and its kin have set for later declarations.
pub(super) struct Defaults {
    /// For `uniform`, `buffer` and `shared`.
    blocks: [BlockDefaults; 3],
}

impl Default for Defaults {
    fn default() -> Self {
        let blocks = [Packing::Std140, Packing::Std430, Packing::Std430]
            .map(|packing| BlockDefaults { packing, row_major: false });
        Self { blocks }
    }
}

impl Defaults {
    pub fn for_storage(&mut self, storage: Storage) -> &mut BlockDefaults {
        &mut self.blocks[[Storage::Uniform, Storage::Buffer].iter().position(|known| *known == storage).unwrap_or(2)]
    }
}

impl Walk<'_> {
    pub fn precision_statement(&mut self, qualifier: Position, written: ExprId) {
        let (ty, range) = (self.resolve_type(written), self.range(written));
        let Some(Meaning::Qualifier(Qualifier::Precision(precision))) =
            self.keyword(qualifier).map(|keyword| keyword.meaning)
        else {
            self.report.error(codes::PRECISION, qualifier, "expected `lowp`, `mediump` or `highp`");
            return;
        };
        match precision_class(self.lower.types(), ty)
            .filter(|&class| class == ty || class.numeric().is_none() && !self.lower.types().is_array(ty))
        {
            Some(_)
                if self.lower.types().contents(ty).contains(Contents::ATOMIC_COUNTER)
                    && precision != Precision::High =>
            {
                self.report.error(codes::PRECISION, qualifier, "an atomic counter can only be `highp`");
            }
            Some(class) => self.precisions.set(class, precision),
            None if ty.is_error() => {}
            None => {
                _ = self.report.error(
                    codes::PRECISION,
                    range,
                    "a default precision is for `float`, `int` or an opaque type",
                )
            }
        }
    }

    pub fn defaults(&mut self, written: List<ast::Qualifier>) {
        let (mut qualifiers, at) = (self.qualifiers(written), self.ast[written][0].at);
        let site = match qualifiers.storage {
            Some(Storage::In) => Sites::IN_DEFAULTS,
            Some(Storage::Out) => Sites::OUT_DEFAULTS,
            Some(Storage::Uniform | Storage::Buffer | Storage::Shared) => Sites::MEMORY_DEFAULTS,
            _ => Sites::BARE_DEFAULTS,
        };
        self.report.ensure(
            self.scopes.is_global(),
            codes::QUALIFIER,
            at,
            "a declaration without a type must be global",
        );
        self.check_layout_site(&mut qualifiers, site);
        qualifiers.ignore(self.report, "a declaration without a type", |qualifier| {
            matches!(qualifier, Qualifier::Precision(_) | Qualifier::Precise | Qualifier::NonUniform)
        });
        qualifiers.forbid(self.report, "a declaration without a type", |q| {
            site == Sites::BARE_DEFAULTS || !matches!(q, Qualifier::Storage(_))
        });

        if let Some(storage) = qualifiers.storage.filter(|_| site == Sites::MEMORY_DEFAULTS) {
            let block = self.globals.defaults.for_storage(storage);
            block.packing = qualifiers.layout.packing().map_or(block.packing, |found| found.0);
            block.row_major = qualifiers.layout.row_major().unwrap_or(block.row_major);
            return;
        }
        self.interface.add_settings(&mut self.lower.ir.module, &qualifiers.layout, at);
    }

    /// Looks ahead for the settings that change the code before them too.
    pub fn stage_facts(&self) -> StageFacts {
        let (ast, mut facts) = (self.ast, StageFacts::default());
        let lists =
            ast.items.iter().filter_map(|&id| if let Decl::Defaults(list) = ast.decls[id] { Some(list) } else { None });
        let names = lists
            .flat_map(|list| &ast[list])
            .flat_map(|written| &ast[written.arguments])
            .filter_map(|argument| argument.name);
        for row in names.flat_map(|name| layout_rows(self.unit, name)) {
            if let Layout::Mode(_, group, mode) = row.meaning {
                facts.has_derivative_groups |= group == ModeGroup::Derivatives;
                facts.tests_early |= mode == ExecutionMode::EarlyFragmentTests;
            }
        }
        facts
    }
}
