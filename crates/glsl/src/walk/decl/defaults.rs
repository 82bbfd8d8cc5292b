//! Declarations without a name: default precisions and layouts, and the settings of the stage.

use catalog::{Meaning, Packing, Precision, Qualifier, Storage, codes};
use grammar::ast;
use grammar::ast::ExprId;
use ir::Contents;
use lower::StageFacts;
use source::{List, Position};
use spirv::ExecutionMode;

use crate::precision::precision_class;
use crate::sites::Sites;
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
        let settings = self.interface.settings();
        let tests_early = settings.mode(ExecutionMode::EarlyFragmentTests).is_some();
        self.lower.set_stage_facts(StageFacts { has_derivative_groups: settings.has_derivative_groups(), tests_early });
    }
}
