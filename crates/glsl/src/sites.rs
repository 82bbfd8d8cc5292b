//! Which layout qualifier may stand on which kind of declaration.

use catalog::{Feature, Gates, Layout, LayoutFlag, LayoutRow, ModeSite, Slot, Word, codes};
use interface::{LayoutEntry, Qualifiers};
use preprocess::Unit;
use source::Position;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Sites: u32 {
        const IN_VARIABLE = 1;
        const OUT_VARIABLE = 1 << 1;
        const IN_BLOCK = 1 << 2;
        const OUT_BLOCK = 1 << 3;
        const IN_MEMBER = 1 << 4;
        const OUT_MEMBER = 1 << 5;
        const UNIFORM_VARIABLE = 1 << 6;
        const UNIFORM_BLOCK = 1 << 7;
        const BUFFER_BLOCK = 1 << 8;
        const SHARED_BLOCK = 1 << 9;
        const MEMORY_MEMBER = 1 << 10;
        const PIPELINE = 1 << 11;
        const CONSTANT = 1 << 12;
        const PARAMETER = 1 << 13;
        const IN_DEFAULTS = 1 << 14;
        const OUT_DEFAULTS = 1 << 15;
        const MEMORY_DEFAULTS = 1 << 16;
        const BARE_DEFAULTS = 1 << 17;
        const BUILTIN = 1 << 18;
        const OTHER = 1 << 19;
        const HEAP = 1 << 20;
        const HEAP_MEMBER = 1 << 21;
        /// A function's result, or the definition of a struct that declares no variable.
        const TYPE = 1 << 22;
        const SUBROUTINE = 1 << 23;
    }
}

impl Sites {
    const OUTPUT: Self = Self::OUT_VARIABLE.union(Self::OUT_BLOCK).union(Self::OUT_MEMBER);
    const VARYING: Self = Self::IN_VARIABLE.union(Self::IN_BLOCK).union(Self::IN_MEMBER).union(Self::OUTPUT);
    const DESCRIPTOR_BLOCK: Self = Self::UNIFORM_BLOCK.union(Self::BUFFER_BLOCK);
    const MEMORY_BLOCK: Self = Self::DESCRIPTOR_BLOCK.union(Self::SHARED_BLOCK);
    const RESOURCE: Self = Self::DESCRIPTOR_BLOCK.union(Self::UNIFORM_VARIABLE);

    pub fn of(meaning: Layout) -> Self {
        match meaning {
            Layout::Value(slot) => Self::of_slot(slot),
            Layout::Flag(LayoutFlag::PushConstant) => Self::UNIFORM_BLOCK,
            Layout::Flag(LayoutFlag::DescriptorHeap) => Self::RESOURCE,
            Layout::Flag(LayoutFlag::TileAttachment) => Self::UNIFORM_VARIABLE,
            Layout::Flag(LayoutFlag::HandleKind) => {
                Self::UNIFORM_VARIABLE | Self::MEMORY_DEFAULTS | Self::MEMORY_MEMBER | Self::VARYING
            }
            Layout::Flag(LayoutFlag::BufferType) => Self::DESCRIPTOR_BLOCK,
            Layout::Flag(_) => Self::BUFFER_BLOCK,
            Layout::Packing(_) => Self::MEMORY_BLOCK | Self::MEMORY_DEFAULTS,
            Layout::RowMajor(_) => {
                Self::MEMORY_BLOCK | Self::MEMORY_DEFAULTS | Self::MEMORY_MEMBER | Self::HEAP | Self::HEAP_MEMBER
            }
            Layout::Format(..) => Self::UNIFORM_VARIABLE | Self::PARAMETER | Self::HEAP_MEMBER,
            Layout::Decorate(_) | Layout::DecorateValue(_) => Self::VARYING | Self::RESOURCE | Self::BUILTIN,
            Layout::Primitive(site, ..)
            | Layout::Mode(site, ..)
            | Layout::ModeValue(site, ..)
            | Layout::Marker(site) => match site {
                ModeSite::In => Self::IN_DEFAULTS,
                ModeSite::Out => Self::OUT_DEFAULTS,
                ModeSite::Any => Self::IN_DEFAULTS | Self::OUT_DEFAULTS | Self::BARE_DEFAULTS,
                ModeSite::Redeclared(_) => Self::BUILTIN,
            },
        }
    }

    /// Where a qualifier that does not apply is passed over, as in glslang.
    fn ignoring(meaning: Layout) -> Self {
        let defaults = Self::IN_DEFAULTS | Self::OUT_DEFAULTS | Self::MEMORY_DEFAULTS;
        let members = Self::IN_MEMBER | Self::OUT_MEMBER | Self::MEMORY_MEMBER;
        Self::TYPE
            | match meaning {
                Layout::Value(Slot::Set) => defaults | members,
                Layout::Value(Slot::ReferenceAlign) => Self::all(),
                Layout::Format(..) => defaults,
                _ => Self::empty(),
            }
    }

    fn of_slot(slot: Slot) -> Self {
        use Slot::*;
        match slot {
            Location => Self::VARYING | Self::UNIFORM_VARIABLE | Self::PIPELINE,
            Component => Self::VARYING - Self::IN_BLOCK - Self::OUT_BLOCK,
            Index => Self::OUT_VARIABLE,
            Set | Binding | DescriptorStride => Self::RESOURCE,
            DescriptorSize => Self::HEAP_MEMBER,
            HeapOffset => Self::HEAP,
            Offset => Self::MEMORY_MEMBER | Self::UNIFORM_VARIABLE | Self::HEAP_MEMBER,
            Align => Self::MEMORY_BLOCK | Self::MEMORY_MEMBER,
            XfbOffset => Self::OUTPUT,
            XfbBuffer | XfbStride | Stream => Self::OUTPUT | Self::OUT_DEFAULTS,
            ConstantId => Self::CONSTANT,
            InputAttachmentIndex => Self::UNIFORM_VARIABLE,
            ReferenceAlign => Self::BUFFER_BLOCK,
            LocalSizeX | LocalSizeY | LocalSizeZ | LocalSizeXId | LocalSizeYId | LocalSizeZId => Self::IN_DEFAULTS,
            Invocations | NumViews => Self::IN_DEFAULTS,
            Vertices | MaxVertices | MaxPrimitives => Self::OUT_DEFAULTS,
        }
    }

    fn describe(self) -> String {
        const NAMES: [&str; 24] = [
            "an input",
            "an output",
            "an input block",
            "an output block",
            "a member of an input block",
            "a member of an output block",
            "a uniform",
            "a uniform block",
            "a buffer block",
            "a shared block",
            "a member of a uniform or buffer block",
            "a payload or attribute",
            "a global constant",
            "a parameter",
            "`layout(...) in;`",
            "`layout(...) out;`",
            "`layout(...) uniform;` or `buffer;`",
            "`layout(...);`",
            "a redeclared builtin",
            "this declaration",
            "a heap",
            "a member of a heap",
            "a type",
            "a subroutine",
        ];
        self.iter().map(|site| NAMES[site.bits().trailing_zeros() as usize]).collect::<Vec<_>>().join(", or ")
    }
}

/// The meanings of a word in `layout(...)`, which may be written in any case.
pub(crate) fn layout_rows(unit: &Unit, at: Position) -> &'static [LayoutRow] {
    let rows_of = |word: Option<Word>| word.map(Word::layouts).filter(|rows| !rows.is_empty());
    rows_of(unit.word(at)).or_else(|| rows_of(Word::find(&unit.spelling(at).to_ascii_lowercase()))).unwrap_or_default()
}

/// Refuses and removes the layout qualifiers that do not apply at `site`. A word with several meanings takes the
/// one that does.
#[inline]
pub(crate) fn check_layout_site(unit: &Unit, gates: &Gates, qualifiers: &mut Qualifiers, site: Sites) {
    qualifiers.layout.retain(|entry| Sites::of(entry.meaning).intersects(site) || refit(unit, gates, entry, site));
}

fn refit(unit: &Unit, gates: &Gates, entry: &mut LayoutEntry, site: Sites) -> bool {
    let (report, mut rows) = (gates.report(), layout_rows(unit, entry.at).iter());
    if let Some(row) = rows.find(|row| Sites::of(row.meaning).intersects(site) && gates.is_open(row.gate, entry.at)) {
        entry.meaning = row.meaning;
        return true;
    }
    let is_elsewhere = match entry.meaning {
        Layout::Format(..) => gates.allows(Feature::BindlessHandles, entry.at),
        Layout::Value(Slot::Index) => site == Sites::SUBROUTINE && gates.allows(Feature::SubroutineIndices, entry.at),
        _ => false,
    };
    if is_elsewhere {
        return true;
    }
    if Sites::ignoring(entry.meaning).intersects(site) {
        Qualifiers::lint_idle(report, entry.at, &site.describe());
    } else {
        let message = format!("`{}` cannot be used on {}", report.text(entry.at), site.describe());
        report
            .error(codes::LAYOUT, entry.at, message)
            .note(format!("it belongs on {}", Sites::of(entry.meaning).describe()));
    }
    false
}
