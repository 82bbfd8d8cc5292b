//! A struct of Rust for each layout, in which each byte belongs to a field.

use std::collections::{BTreeMap, BTreeSet};

use super::braced;
use super::names::Names;
use crate::Stage;
use crate::reflect::{ArrayDimension, Member, ProgramReflection, ScalarKind, ScalarType, Struct, Type};

/// What the generated code names besides the shader's structs.
const RESERVED: &str = "bindings fields padded push_constants inputs outputs Specialization From Default bytemuck core \
    u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 usize";

/// A type as the top module spells it.
#[derive(Clone)]
pub struct RustType {
    pub text: String,
    pub size: u64,
    alignment: u64,
}

impl RustType {
    pub fn scalar(scalar: ScalarType) -> Self {
        let (size, letter) = (
            u64::from(scalar.bits.div_ceil(8)),
            match scalar.kind {
                ScalarKind::Int => 'i',
                ScalarKind::Float if scalar.bits >= 32 => 'f',
                _ => 'u',
            },
        );
        Self { text: format!("{letter}{}", size * 8), size, alignment: size }
    }

    fn unsigned(bits: u32) -> Self {
        Self::scalar(ScalarType { kind: ScalarKind::Uint, bits })
    }

    fn array(&self, length: u64) -> Self {
        Self { text: format!("[{}; {length}]", self.text), size: self.size.saturating_mul(length), ..*self }
    }
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: RustType,
    pub doc: String,
}

/// The fields of a struct, with the padding between them.
pub struct Shape {
    /// Each with whether it is padding.
    fields: Vec<(Field, bool)>,
    size: u64,
    alignment: u64,
    is_packed: bool,
}

impl Shape {
    /// `fields` are in the order of their offsets. The size is at least `least`, and if it would pass `room` it is not rounded up.
    pub fn new(fields: Vec<Field>, least: u64, room: u64) -> Self {
        let natural = fields.iter().map(|own| own.ty.alignment).max().unwrap_or(1);
        let exact = fields.last().map_or(0, |last| last.offset.saturating_add(last.ty.size)).max(least);
        let size = exact.checked_next_multiple_of(natural).filter(|&rounded| rounded <= room).unwrap_or(exact);
        let fitting = |at: u64, wanted: u64| if at.is_multiple_of(wanted) { natural } else { 1 << at.trailing_zeros() };
        let alignment =
            fields.iter().map(|own| fitting(own.offset, own.ty.alignment)).fold(fitting(size, natural), u64::min);
        let mut names = Names::new(&fields.iter().map(|own| own.name.as_str()).collect::<Vec<_>>().join(" "));
        let (mut all, mut end) = (Vec::new(), 0);
        for field in fields.into_iter().map(Some).chain([None]) {
            let start = field.as_ref().map_or(size, |own| own.offset);
            if start > end {
                let (name, ty) = (names.claim(&format!("_padding_{end}")), RustType::unsigned(8).array(start - end));
                all.push((Field { name, offset: end, ty, doc: String::new() }, true));
            }
            end = field.as_ref().map_or(size, |own| own.offset.saturating_add(own.ty.size));
            all.extend(field.map(|own| (own, false)));
        }
        Self { fields: all, size, alignment, is_packed: alignment < natural }
    }

    fn real_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|own| !own.1).map(|own| &own.0)
    }

    fn declarations<'a>(fields: impl Iterator<Item = &'a Field>) -> impl Iterator<Item = String> {
        let doc = |own: &Field| if own.doc.is_empty() { String::new() } else { format!("/// {}\n", own.doc) };
        fields.map(move |own| format!("{}pub {}: {},", doc(own), own.name, own.ty.text.replace("self::", "")))
    }

    /// The struct, and the assertions that Rust lays it out as the shader does.
    pub fn define(&self, name: &str, derives: &str) -> [String; 2] {
        let packing = if self.is_packed { format!(", packed({})", self.alignment) } else { String::new() };
        let head = format!("#[repr(C{packing})]\n#[derive({derives})]\npub struct {name}");
        let offsets = self
            .real_fields()
            .map(|own| format!("assert!(::core::mem::offset_of!({name}, {}) == {});", own.name, own.offset));
        let assertions = braced(
            "const _: () =",
            offsets.chain([format!("assert!(::core::mem::size_of::<{name}>() == {});", self.size)]),
        );
        [
            braced(&head, Self::declarations(self.fields.iter().map(|own| &own.0))),
            format!("{};\n", assertions.trim_end()),
        ]
    }

    /// An expression of the struct, with `value` for each field that is no padding.
    pub fn literal(&self, value: impl Fn(&Field) -> String) -> String {
        let entry = |(own, is_padding): &(Field, bool)| {
            format!("{}: {},", own.name, if *is_padding { format!("[0; {}]", own.ty.size) } else { value(own) })
        };
        braced("Self", self.fields.iter().map(entry))
    }

    fn conversion(&self, name: &str, from: &str, value: impl Fn(&Field) -> String) -> String {
        braced(
            &format!("impl From<{from}> for {name}"),
            [braced(&format!("fn from(value: {from}) -> Self"), [self.literal(value)])],
        )
    }
}

struct Writer<'a> {
    derives: &'a str,
    names: Names,
    /// The shader's names that have several layouts. Those are only known from an earlier run.
    ambiguous: BTreeSet<String>,
    /// By the shader's name, and then by the text of the definition.
    known: BTreeMap<String, BTreeMap<String, RustType>>,
    /// The items of the top module, of `fields`, and of `padded`.
    top: Vec<String>,
    plain: Vec<String>,
    padded: BTreeMap<String, Vec<String>>,
}

pub fn items(program: &ProgramReflection, derives: &str) -> Vec<String> {
    let stages: Vec<_> = program.stages.iter().map(|own| own.stage).map(Stage::extension).collect();
    let run = |ambiguous| {
        let (names, (known, top, plain, padded)) =
            (Names::new(&format!("{RESERVED} {}", stages.join(" "))), Default::default());
        let mut writer = Writer { derives, names, ambiguous, known, top, plain, padded };
        writer.blocks(program);
        writer
    };
    let writer = run(run(BTreeSet::new()).known.into_iter().filter(|own| own.1.len() > 1).map(|own| own.0).collect());
    let padded = braced("pub mod padded", writer.padded.into_values().flatten());
    writer.top.into_iter().chain([braced("pub mod fields", writer.plain), padded]).collect()
}

impl Writer<'_> {
    fn blocks(&mut self, program: &ProgramReflection) {
        for stage in &program.stages {
            let buffers = stage.bindings.iter().filter_map(|own| Some((own.block.as_deref()?, &own.name)));
            let rounded = |block: &Struct| block.size.checked_next_multiple_of(block.alignment).unwrap_or(0);
            for (block, owner) in buffers.chain(stage.unbound_blocks.iter().map(|own| (&**own, &own.name))) {
                self.structure(block, owner, rounded(block), u64::MAX);
            }
            // A slice of these has the step of the shader's arithmetic on references.
            for block in &stage.references {
                self.structure(block, &block.name, rounded(block), rounded(block));
            }
            for own in &stage.push_constants {
                let size = own.block.size.checked_next_multiple_of(4).unwrap_or(0);
                self.structure(&own.block, stage.stage.extension(), size, size);
            }
        }
    }

    fn structure(&mut self, structure: &Struct, owner: &str, least: u64, room: u64) -> RustType {
        let mut members: Vec<&Member> = structure.members.iter().collect();
        members.sort_by_key(|own| own.offset);
        let is_open = members.last().and_then(|last| last.array.first()).is_some_and(|outer| outer.length.is_none());
        let (least, room) = if is_open { (0, structure.size) } else { (least, room) };
        let wanted = if self.ambiguous.contains(&structure.name) {
            format!("{}_in_{owner}", structure.name)
        } else {
            structure.name.clone()
        };
        let (mut names, ends) = (Names::new(""), members.iter().skip(1).map(|next| next.offset).chain([room]));
        let field = |(own, end): (&&Member, u64)| {
            let ty = self.member(own, &wanted, end.saturating_sub(own.offset));
            Field { name: names.claim(&own.name), offset: own.offset, ty, doc: describe(own) }
        };
        let shape = Shape::new(members.iter().zip(ends).map(field).collect(), least, room);
        let [text, _] = shape.define("", "");
        if let Some(known) = self.known.get(&structure.name).and_then(|layouts| layouts.get(&text)) {
            return known.clone();
        }
        let name = self.names.claim(&wanted);
        self.top.extend(shape.define(&name, self.derives));
        self.top.push(shape.conversion(&name, &format!("fields::{name}"), |own| format!("value.{}", own.name)));
        let outer: Vec<Field> = shape.real_fields().map(from_inner_module).collect();
        self.plain.push(braced(
            &format!("#[derive(Clone, Copy, Debug, PartialEq)]\npub struct {name}"),
            Shape::declarations(outer.iter()),
        ));
        let ty = RustType { text: format!("self::{name}"), size: shape.size, alignment: shape.alignment };
        self.known.entry(structure.name.clone()).or_default().insert(text, ty.clone());
        ty
    }

    /// `room` reaches to the next member.
    fn member(&mut self, member: &Member, owner: &str, room: u64) -> RustType {
        let stride = member.array.last().map(|inner| inner.stride);
        let scalar = member.ty.column().map_or(RustType::unsigned(8), |column| RustType::scalar(column.0));
        let element = match (member.ty, &member.structure, member.matrix) {
            (_, Some(structure), _) => {
                self.structure(structure, owner, stride.unwrap_or(member.size.min(room)), stride.unwrap_or(room))
            }
            (Type::Matrix(shape), _, Some(layout)) => scalar
                .array(layout.stride / scalar.size)
                .array(if layout.is_row_major { shape.rows } else { shape.columns }.into()),
            (Type::Vector(_, length), ..) => scalar.array(length.into()),
            (Type::Scalar(_), ..) => scalar.clone(),
            (Type::Reference(_), ..) => RustType::unsigned(64),
            _ => scalar.array(stride.unwrap_or(member.size)),
        };
        let whole = member.array.iter().rev().try_fold(element, |element, &ArrayDimension { length, stride }| {
            Some(self.padded_to(element, stride)?.array(length.unwrap_or(0).into()))
        });
        whole.filter(|own| own.size <= room).unwrap_or_else(|| scalar.array(member.size.min(room) / scalar.size))
    }

    fn padded_to(&mut self, element: RustType, stride: u64) -> Option<RustType> {
        if element.size >= stride {
            return (element.size == stride).then_some(element);
        }
        let name = Names::new("")
            .claim(&format!("{}_in_{stride}", element.text.replace("self::", "").replace("; ", "x").replace(']', "")));
        let field = from_inner_module(&Field { name: "value".to_owned(), offset: 0, ty: element, doc: String::new() });
        let (from, shape) = (field.ty.text.clone(), Shape::new(vec![field], stride, stride));
        let items = shape
            .define(&name, self.derives)
            .into_iter()
            .chain([shape.conversion(&name, &from, |_| "value".to_owned())]);
        self.padded.insert(name.clone(), items.collect());
        Some(RustType { text: format!("self::padded::{name}"), size: stride, alignment: shape.alignment })
    }
}

fn from_inner_module(field: &Field) -> Field {
    Field { ty: RustType { text: field.ty.text.replace("self::", "super::"), ..field.ty }, ..field.clone() }
}

fn describe(member: &Member) -> String {
    let sizes: String =
        member.array.iter().map(|own| own.length.map_or("[]".to_owned(), |length| format!("[{length}]"))).collect();
    let order = member.matrix.map_or("", |own| if own.is_row_major { ", by rows" } else { ", by columns" });
    format!("`{}{sizes}`{order}", member.type_name)
}
