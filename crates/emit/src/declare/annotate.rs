//! Names and decorations.

use catalog::{Memory, Packing, Precision, SpirvVersion};
use ir::layout::Rules;
use ir::{Annotation, Arguments, Contents, Type, TypeId, Value};
use source::Symbol;
use spirv::{Decoration, Op};

use super::Declarations;

/// An id, or a member of a struct.
#[derive(Clone, Copy)]
pub enum Target {
    Id(u32),
    Member(u32, u32),
}

impl From<u32> for Target {
    fn from(id: u32) -> Self {
        Self::Id(id)
    }
}

impl Declarations<'_> {
    pub fn name(&mut self, target: impl Into<Target>, name: Symbol) {
        let text = self.names.bytes(name);
        match target.into() {
            _ if !self.keep_names => {}
            Target::Id(id) => self.debug_names.add_with_text(Op::Name, &[id], text),
            Target::Member(id, index) => self.debug_names.add_with_text(Op::MemberName, &[id, index], text),
        }
    }

    pub fn decorate(&mut self, target: impl Into<Target>, decoration: Decoration, operands: &[u32]) {
        self.decorate_with(target.into(), [Op::Decorate, Op::MemberDecorate], decoration as u32, operands);
    }

    fn decorate_with(&mut self, target: Target, [plain, member]: [Op; 2], decoration: u32, operands: &[u32]) {
        match target {
            Target::Id(id) => self.annotations.add_with_tail(plain, &[id, decoration], operands),
            Target::Member(id, index) => self.annotations.add_with_tail(member, &[id, index, decoration], operands),
        }
    }

    pub fn annotate(&mut self, target: impl Into<Target> + Copy, annotations: &[Annotation]) {
        for Annotation { decoration, arguments } in annotations {
            let ops = match arguments {
                Arguments::Ids(_) => [Op::DecorateId, Op::MemberDecorateIdEXT],
                Arguments::Strings(_) => [Op::DecorateString, Op::MemberDecorateString],
                _ => [Op::Decorate, Op::MemberDecorate],
            };
            match arguments {
                Arguments::Word(word) => self.decorate_with(target.into(), ops, decoration.0, &[*word]),
                _ => {
                    let operands = self.argument_words(arguments);
                    self.decorate_with(target.into(), ops, decoration.0, &operands);
                }
            }
        }
    }

    pub fn argument_words(&mut self, arguments: &Arguments) -> Vec<u32> {
        match arguments {
            Arguments::None => Vec::new(),
            Arguments::Word(word) => vec![*word],
            Arguments::Words(words) => words.clone(),
            Arguments::Ids(values) => values.iter().map(|&value| self.outer_value(value)).collect(),
            Arguments::Strings(strings) => {
                let texts = strings.iter().map(|&id| self.module.constants.bytes(id).unwrap_or_default());
                texts.flat_map(|text| ir::string_words(&text).collect::<Vec<_>>()).collect()
            }
        }
    }

    /// The word for an operand that does not belong to a function.
    pub fn outer_value(&mut self, value: Value) -> u32 {
        match value {
            Value::Const(id) => self.constant(id),
            Value::Global(id) => self.global(id),
            Value::Literal(word) => word,
            Value::Type(ty) => self.ty(ty),
            Value::MessageType(ty) => self.message_type(ty),
            Value::Function(id) => self.function(id),
            Value::Inst(_) | Value::Local(_) | Value::Param(_) | Value::ReadAccess | Value::WriteAccess => 0,
            Value::ImageOperands(_) | Value::ByMemoryModel(_) => 0,
        }
    }

    /// The struct of an abort's message, whose first member is its text.
    fn message_type(&mut self, ty: TypeId) -> u32 {
        let packed = Some(Rules { packing: Packing::Scalar, row_major: false });
        for layout in [None, packed] {
            let text = self.physical(self.module.types.part(ty, 0), layout);
            if !self.text_types.contains(&text) {
                self.text_types.push(text);
                self.annotate(text, &[Annotation::flag(catalog::spv::DecorationUTFEncodedKHR)]);
            }
        }
        self.physical(ty, packed)
    }

    #[inline]
    pub fn relax(&mut self, target: impl Into<Target>, precision: Precision) {
        if precision.is_relaxed() {
            self.decorate(target, Decoration::RelaxedPrecision, &[]);
        }
    }

    /// Under the Vulkan memory model, coherence and volatility are operands of each access instead. Without it, the
    /// only coherence is that of the whole device.
    pub fn decorate_memory(&mut self, target: impl Into<Target> + Copy, mut memory: Memory) {
        if memory.is_empty() {
            return;
        }
        if self.module.uses_memory_model() {
            memory -= Memory::ANY_COHERENT | Memory::VOLATILE;
        }
        let rows = [
            (Memory::ANY_COHERENT | Memory::VOLATILE, Decoration::Coherent),
            (Memory::VOLATILE, Decoration::Volatile),
            (Memory::RESTRICT, Decoration::Restrict),
            (Memory::READ_ONLY, Decoration::NonWritable),
            (Memory::WRITE_ONLY, Decoration::NonReadable),
        ];
        for (_, decoration) in rows.into_iter().filter(|row| memory.intersects(row.0)) {
            self.decorate(target, decoration, &[]);
        }
    }

    /// A variable or parameter that holds references must say whether they may alias.
    pub fn decorate_aliasing(&mut self, id: u32, ty: TypeId, memory: Memory, is_place: bool) {
        let types = &self.module.types;
        // An array that is passed by value is no pointer, and cannot be decorated.
        let held = if is_place { types.innermost(ty) } else { ty };
        if types.contents(ty).contains(Contents::REFERENCE) && matches!(types.get(held), Type::Reference(_)) {
            let decoration = match (is_place, memory.contains(Memory::RESTRICT)) {
                (true, true) => Decoration::RestrictPointer,
                (true, false) => Decoration::AliasedPointer,
                (false, true) => Decoration::Restrict,
                (false, false) => Decoration::Aliased,
            };
            self.decorate(id, decoration, &[]);
        }
    }

    pub fn is_at_least(&self, version: SpirvVersion) -> bool {
        self.module.target.spirv >= version
    }
}
