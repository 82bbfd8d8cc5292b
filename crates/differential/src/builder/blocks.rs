//! Blocks, in every storage class and layout.

use super::types::Home;
use super::{Builder, Kind};
use crate::program::{Item, Length, Member, Record, RecordId, Type};

/// With 8 bytes for each and as much padding, this many fit in the push constants of any device.
const MOST_PUSHED_COMPONENTS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Uniform,
    PushConstant,
    ReadOnlyBuffer,
    Buffer,
    Reference,
}

impl Builder {
    pub(super) fn declare_reference(&mut self) {
        let members = self.block_members(Storage::Reference);
        let id = self.add_block(Storage::Reference, members, String::new());
        self.scope.references.push(id);
    }

    /// Declares the variables that [`Record::address_name`] promises.
    pub(super) fn declare_addresses(&mut self) {
        let address =
            |&id| Member { qualifiers: String::new(), ty: Type::Reference(id), name: self.records[id].address_name() };
        let members: Vec<Member> = self.scope.references.iter().map(address).collect();
        if !members.is_empty() {
            let storage = self.pick(&[Storage::Uniform, Storage::ReadOnlyBuffer]);
            self.declare_nameless(storage, members);
        }
    }

    pub(super) fn declare_block(&mut self, storage: Storage) {
        let members = self.block_members(storage);
        if self.random.bool() {
            return self.declare_nameless(storage, members);
        }
        let name = self.name("b");
        let is_array = storage != Storage::PushConstant && self.one_in(if self.features.nonuniform { 2 } else { 6 });
        let instance = if is_array { format!("{name}[{}]", Length::LEAST) } else { name.clone() };
        let ty = Type::Block(self.add_block(storage, members, instance));
        self.declare(&name, &if is_array { ty.array(Length::Fixed(Length::LEAST)) } else { ty }, kind(storage));
    }

    pub(super) fn declare_nameless(&mut self, storage: Storage, members: Vec<Member>) {
        members.iter().for_each(|member| self.declare(&member.name, &member.ty, kind(storage)));
        self.add_block(storage, members, String::new());
    }

    pub(super) fn add_block(&mut self, storage: Storage, members: Vec<Member>, instance: String) -> RecordId {
        let name = self.name(if storage == Storage::Reference { "R" } else { "B" });
        let record = self.records.add(Record { name, members });
        // glslang refuses to pass a function a reference that is read from `readonly` memory.
        let is_plain = storage == Storage::ReadOnlyBuffer && self.records.holds_reference(&Type::Block(record));
        let qualifiers = self.block_qualifiers(if is_plain { Storage::Buffer } else { storage });
        self.items.push(Item::Block { qualifiers, record, instance });
        record
    }

    fn block_members(&mut self, storage: Storage) -> Vec<Member> {
        let mut types: Vec<Type> = (0..self.random.u8(1..=3)).map(|_| self.new_type(Home::Block)).collect();
        if storage == Storage::PushConstant {
            let components: u32 = types.iter().map(|ty| self.records.components(ty)).sum();
            if components > MOST_PUSHED_COMPONENTS {
                return self.block_members(storage);
            }
        } else if storage != Storage::Reference && self.one_in(3) {
            let specialized = self.random.choice(&self.scope.lengths).cloned().map(Length::Specialized);
            let runtime = (storage != Storage::Uniform).then_some(Length::Runtime);
            let length = self.pick(&[specialized, runtime]);
            types.extend(length.map(|length| self.new_type(Home::Block).array(length)));
        }
        let qualified = |ty: Type| Member { qualifiers: self.member_qualifiers(storage, &ty), ..self.member(ty) };
        types.into_iter().map(qualified).collect()
    }

    fn member_qualifiers(&mut self, storage: Storage, ty: &Type) -> String {
        let has_matrix = self.records.any_part(ty, &|part| part.numeric().is_some_and(|it| it.is_matrix()));
        let order = if has_matrix { self.pick(&["", "layout(row_major) ", "layout(column_major) "]) } else { "" };
        let is_in_memory = matches!(storage, Storage::Buffer | Storage::Reference);
        format!("{order}{}", if is_in_memory && self.one_in(6) { self.memory_qualifier() } else { "" })
            .trim()
            .to_owned()
    }

    fn memory_qualifier(&mut self) -> &'static str {
        if self.features.memory_model && self.random.bool() {
            return self.pick(&["devicecoherent", "queuefamilycoherent", "workgroupcoherent", "nonprivate"]);
        }
        self.pick(&["coherent", "volatile"])
    }

    fn block_qualifiers(&mut self, storage: Storage) -> String {
        let mut layout = vec![match storage {
            Storage::PushConstant => "push_constant".to_owned(),
            Storage::Reference => {
                self.pick(&["buffer_reference", "buffer_reference, buffer_reference_align = 8"]).into()
            }
            _ => format!("binding = {}", self.items.len()),
        }];
        layout.push(self.packing(storage).to_owned());
        layout.extend(self.one_in(4).then(|| "row_major".to_owned()));
        let keywords = match storage {
            Storage::Uniform | Storage::PushConstant => "uniform".to_owned(),
            Storage::ReadOnlyBuffer => "readonly buffer".to_owned(),
            Storage::Buffer if self.one_in(6) => "restrict buffer".to_owned(),
            _ if self.one_in(4) => format!("{} buffer", self.pick(&["coherent", "volatile"])),
            _ => "buffer".to_owned(),
        };
        format!("layout({}) {keywords}", layout.join(", "))
    }

    fn packing(&mut self, storage: Storage) -> &'static str {
        match (storage, self.features.scalar_layout) {
            (Storage::PushConstant, true) => self.pick(&["std430", "scalar"]),
            (Storage::PushConstant, false) => "std430",
            (_, true) => self.pick(&["std140", "std430", "scalar", "scalar"]),
            (Storage::Uniform, false) => "std140",
            (_, false) => self.pick(&["std140", "std430"]),
        }
    }
}

fn kind(storage: Storage) -> Kind {
    if storage == Storage::Buffer { Kind::Buffer } else { Kind::ReadOnly }
}
