//! Layouts that stand alone, as in `layout(std430) buffer;` or `layout(triangles) in;`.

use catalog::{Packing, Qualifier, Storage, codes};
use grammar::ast;
use source::List;

use crate::sites::Sites;
use crate::walk::Walk;

#[derive(Clone, Copy)]
pub(super) struct BlockDefaults {
    pub packing: Packing,
    /// Whether the shader has chosen that. If not, a driver that gets the text lays blocks out as it likes.
    pub names_packing: bool,
    pub row_major: bool,
}

/// What `layout(...) uniform;` and its kin have set for later declarations.
pub(super) struct Defaults {
    /// For `uniform`, `buffer` and `shared`.
    blocks: [BlockDefaults; 3],
}

impl Default for Defaults {
    fn default() -> Self {
        let blocks = [Packing::Std140, Packing::Std430, Packing::Std430].map(|packing| BlockDefaults {
            packing,
            names_packing: false,
            row_major: false,
        });
        Self { blocks }
    }
}

impl Defaults {
    pub fn for_storage(&mut self, storage: Storage) -> &mut BlockDefaults {
        &mut self.blocks[[Storage::Uniform, Storage::Buffer].iter().position(|known| *known == storage).unwrap_or(2)]
    }
}

impl Walk<'_> {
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
            block.names_packing |= qualifiers.layout.packing().is_some();
            block.row_major = qualifiers.layout.row_major().unwrap_or(block.row_major);
            return;
        }
        self.interface.add_settings(self.lower.module_mut(), &qualifiers.layout, at);
    }
}
