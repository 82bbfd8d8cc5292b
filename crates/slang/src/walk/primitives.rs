//! What the library cannot say in Slang, as `__builtin::name`, and the few functions that take types or any arguments.

use catalog::{Meaning as Keyword, Role, Scalar, codes};
use grammar::slang::ast::{ExprId, ExprKind};
use ir::{Annotation, InputRead, Value};
use lower::{ImageAccess, Jump, Operator, Site};
use spirv::{Decoration, StorageClass};

use super::Walk;
use crate::code::{Form, Term};
use crate::types::{Resource, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// The size or the alignment of a type, or of an expression's.
    Extent(usize),
    Count,
    Tuple,
    Print,
    Assert,
    Mode {
        takes_ids: bool,
    },
    Heap,
    Elements,
    Stride,
    Counter,
    Raw,
    Load,
    Store,
    Image(ImageAccess),
    Levels,
    Atomic,
    Reinterpret {
        must_agree: bool,
    },
    Product,
    Transpose,
    Select,
    Reduce(Operator),
    NonUniform,
    Derivatives,
    Input(InputRead),
    WorkgroupSize,
    Emit,
    MeshCounts,
    Outgoing(StorageClass),
    Location,
    TaskPayload,
    Jump,
    IsHlsl,
}

#[rustfmt::skip]
const NAMES: [(&str, Primitive); 39] = {
    use Primitive::*;
    [
        ("heap", Heap), ("elements", Elements), ("stride", Stride), ("counter", Counter), ("raw", Raw), ("load", Load),
        ("store", Store), ("filter", Image(ImageAccess::Sample)), ("gather", Image(ImageAccess::Gather)),
        ("fetch", Image(ImageAccess::Fetch)), ("read", Image(ImageAccess::Read)), ("write", Image(ImageAccess::Write)),
        ("levels", Levels), ("atomic", Atomic), ("bits", Reinterpret { must_agree: true }),
        ("bytes", Reinterpret { must_agree: false }), ("product", Product), ("transpose", Transpose), ("select", Select),
        ("every", Reduce(Operator::BitAnd)), ("some", Reduce(Operator::BitOr)), ("sum", Reduce(Operator::Add)),
        ("divergent", NonUniform), ("derivatives", Derivatives), ("workgroup", WorkgroupSize), ("emit", Emit),
        ("ray_payload", Outgoing(StorageClass::RayPayloadKHR)), ("callable_data", Outgoing(StorageClass::CallableDataKHR)),
        ("attributes", Outgoing(StorageClass::HitAttributeKHR)), ("location", Location), ("task_payload", TaskPayload),
        ("jump", Jump), ("is_hlsl", IsHlsl), ("count", Count),
        ("at_centroid", Input(InputRead::Centroid)), ("at_sample", Input(InputRead::Sample)),
        ("at_offset", Input(InputRead::Offset)), ("at_vertex", Input(InputRead::Vertex)), ("mesh_counts", MeshCounts),
    ]
};

#[rustfmt::skip]
const ROLES: [(&str, Role); 11] = [
    ("coord", Role::Coord), ("compare", Role::Compare), ("lod", Role::Lod), ("bias", Role::Bias), ("dx", Role::Dx),
    ("dy", Role::Dy), ("offset", Role::Offset), ("index", Role::Sample), ("channel", Role::Component),
    ("least", Role::Clamp), ("status", Role::Texel),
];

impl Primitive {
    pub fn named(name: &[u8]) -> Option<Self> {
        NAMES.iter().find(|row| row.0.as_bytes() == name).map(|row| row.1)
    }

    /// Those that a shader can name.
    pub fn public(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"sizeof" => Self::Extent(0),
            b"alignof" => Self::Extent(1),
            b"countof" => Self::Count,
            b"makeTuple" => Self::Tuple,
            b"printf" => Self::Print,
            b"ext_execution_mode" => Self::Mode { takes_ids: false },
            b"ext_execution_mode_id" => Self::Mode { takes_ids: true },
            b"static_assert" | b"_Static_assert" => Self::Assert,
            _ => return None,
        })
    }
}

impl Walk<'_> {
    pub(super) fn primitive(&mut self, primitive: Primitive, ty: Option<Ty>, list: &[ExprId], site: Site) -> Term {
        let result = match (primitive, list) {
            (Primitive::Extent(which), [operand, layout @ ..]) => {
                Some(self.extent(which, *operand, layout.first(), site))
            }
            (Primitive::Assert, [condition, message @ ..]) => {
                Some(self.static_assert(*condition, message.first(), site))
            }
            (Primitive::Image(access), _) => self.image(access, list, site),
            (Primitive::Atomic, [name, rest @ ..]) => {
                let operands: Vec<Term> = rest.iter().map(|&id| self.term(id)).collect();
                self.atomic(&self.report.text(self.range(*name).first), &operands, site)
            }
            (Primitive::Jump, [keyword]) => self.stop_ray(*keyword, site),
            _ => {
                let operands: Vec<Term> = list.iter().map(|&id| self.term(id)).collect();
                let ty = ty.map(|ty| self.complete(ty, site.name));
                let is_sound = ty != Some(Ty::Error) && !operands.iter().any(Term::is_error);
                if is_sound { self.on_terms(primitive, ty, &operands, site) } else { Some(Term::error(site.range)) }
            }
        };
        result.unwrap_or_else(|| {
            self.code.fail(
                codes::NO_OVERLOAD,
                site.name,
                format!("`{}` does not take these arguments", self.report.text(site.name)),
            )
        })
    }

    fn on_terms(&mut self, primitive: Primitive, ty: Option<Ty>, terms: &[Term], site: Site) -> Option<Term> {
        let (range, nothing) = (site.range, Term::marker(Ty::Void, site.range));
        Some(match (primitive, terms) {
            (Primitive::Count, [array]) => self.count(array, site)?,
            (Primitive::Elements, [buffer]) => self.code.elements(buffer, None),
            (Primitive::Counter, [buffer]) => self.code.counter(buffer),
            (Primitive::Stride, [buffer]) => {
                let Resource::Elements { element, packing, .. } = self.code.types.resource(buffer.ty)? else {
                    return None;
                };
                let (size, alignment) = self.code.extent(element, packing);
                self.code.integer(Scalar::U32, size.next_multiple_of(alignment.max(1)) as i64, range)
            }
            (Primitive::Raw, [buffer, address]) => self.code.raw_place(buffer, address.get(), ty?),
            (Primitive::Load, [buffer, address]) => self.code.load_raw(buffer, address.get(), ty?, range),
            (Primitive::Outgoing(class), [value]) => self.outgoing(class, value.ty, site.name),
            (Primitive::Location, [place]) => {
                let Value::Global(id) = place.place()?.value else { return None };
                let location =
                    Annotation::find(&self.code.lower.module().globals[id].annotations, Decoration::Location)?;
                self.code.integer(Scalar::I32, location.into(), range)
            }
            (Primitive::TaskPayload, [payload]) => {
                self.task_payload(payload, site.name);
                nothing
            }
            (Primitive::Derivatives, []) => {
                self.need_derivatives(site);
                nothing
            }
            (Primitive::WorkgroupSize, []) => self.workgroup_size(site),
            (Primitive::IsHlsl, []) => self.code.boolean(self.code.is_hlsl(), range),
            (Primitive::Levels, [texture, sampler @ .., coord]) => {
                self.need_derivatives(site);
                let (image, coord) = (self.code.sampled_image(texture, sampler.first()), self.code.operand(coord));
                self.code.call_on_operands(catalog::Word::find(b"textureQueryLod")?, vec![image, coord], site)?
            }
            _ => {
                let values: Vec<Term> = terms.iter().map(|term| self.read(term)).collect();
                return if values.iter().any(Term::is_error) {
                    Some(Term::error(range))
                } else {
                    self.on_values(primitive, ty, &values, site)
                };
            }
        })
    }

    fn on_values(&mut self, primitive: Primitive, ty: Option<Ty>, values: &[Term], site: Site) -> Option<Term> {
        let range = site.range;
        match (primitive, values) {
            (Primitive::Tuple, _) => {
                let ty = self.tuple_type(values, range);
                Some(self.code.assemble_terms(ty, values, range))
            }
            (Primitive::Print, [Term { ty: Ty::String, .. }, ..]) => {
                Some(self.call_catalog("debugPrintfEXT", values, site.name))
            }
            (Primitive::Store, [buffer, address, value]) => {
                self.code.store_raw(buffer, address.get(), value);
                Some(Term::marker(Ty::Void, range))
            }
            (Primitive::Mode { takes_ids }, _) => self.execution_mode(values, takes_ids, site),
            (Primitive::Heap, [index]) => Some(self.heap_resource(ty?, index, site)),
            (Primitive::Reinterpret { must_agree }, [value]) => {
                Some(self.code.reinterpret(value, ty?, must_agree, range))
            }
            (Primitive::Product, [left, right]) => self.code.product(left, right, range),
            (Primitive::Transpose, [matrix]) => self.code.transpose(matrix),
            (Primitive::Select, [condition, yes, no]) => self.code.select(condition, yes, no, range),
            (Primitive::Reduce(operator), [value]) => self.code.reduce(operator, value),
            (Primitive::Input(read), [input, ..]) => {
                self.report.ensure(
                    self.stage() == catalog::Stage::Fragment,
                    codes::WRONG_STAGE,
                    range,
                    "only a fragment's inputs can be read like this",
                );
                let (held, operands) = (self.code.ir(input.ty), values.iter().map(Term::get).collect::<Vec<_>>());
                self.code.ask_for_legalizing();
                Some(Term::value(
                    input.ty,
                    self.code.lower.instruction(read.intrinsic(), held, &operands, site.name),
                    range,
                ))
            }
            (Primitive::MeshCounts, _) => Some(self.set_mesh_counts(values, site)),
            (Primitive::Emit, [vertex]) => Some(self.emit_vertex(vertex, site)),
            (Primitive::NonUniform, [value]) => {
                let operand = self.code.operand(value);
                self.code.ask_for_legalizing();
                Some(Term::of(value.ty, self.code.lower.non_uniform(operand, range)))
            }
            _ => None,
        }
    }

    fn count(&mut self, array: &Term, site: Site) -> Option<Term> {
        match array.ty {
            Ty::Array(_, ir::Length::Fixed(count)) => Some(self.code.integer(Scalar::I32, count.into(), site.range)),
            Ty::Array(..) if self.code.types.slots(array.ty) == 0 => {
                let operand = self.code.operand(array);
                Some(Term::of(Ty::INT, self.code.lower.length(&operand, Scalar::I32, false, site.range)))
            }
            ty => self.code.part_types(ty).map(|parts| self.code.integer(Scalar::I32, parts.len() as i64, site.range)),
        }
    }

    fn extent(&mut self, which: usize, operand: ExprId, layout: Option<&ExprId>, site: Site) -> Term {
        let ty = self.type_of(operand);
        let (ty, layout) = (self.complete(ty, site.name), layout.map(|&layout| self.named_type(layout)));
        let ty = if ty == Ty::Null {
            Ty::scalar(Scalar::U64)
        } else if ty == Ty::Void {
            ty
        } else {
            self.value_type(ty, site.name)
        };
        let (size, alignment) = match layout.and_then(|layout| self.named_packing(layout)) {
            _ if ty == Ty::Error => return Term::error(site.range),
            _ if ty == Ty::Void => (0, 1),
            Some(packing) => (self.code.unpadded_size(ty, packing), self.code.extent(ty, self.rules(layout, false)).1),
            None if self.code.is_hlsl() => self.code.natural_extent(ty),
            None => self.code.slang_extent(ty),
        };
        let size = if self.code.is_hlsl() { size.next_multiple_of(alignment.max(1)) } else { size };
        self.code.integer(
            if self.code.is_hlsl() { Scalar::U32 } else { Scalar::I32 },
            [size, alignment][which] as i64,
            site.range,
        )
    }

    fn static_assert(&mut self, condition: ExprId, message: Option<&ExprId>, site: Site) -> Term {
        if self.known_integer(condition) == Some(0) {
            let text = message.and_then(|&message| self.text(self.range(message))).unwrap_or_default();
            self.report.error(
                codes::USER_ERROR,
                site.range,
                format!("the assertion fails: {}", String::from_utf8_lossy(&text)),
            );
        }
        Term::marker(Ty::Void, site.range)
    }

    /// The image and any sampler come first, and then `role = value`.
    fn image(&mut self, access: ImageAccess, list: &[ExprId], site: Site) -> Option<Term> {
        let (mut resources, mut others) = (Vec::new(), Vec::new());
        for &id in list {
            match self.ast.exprs[id].kind {
                ExprKind::Assign(role, _, value) => {
                    let name = self.unit.spelling(self.range(role).first);
                    let role = ROLES.iter().find(|row| row.0.as_bytes() == name).map_or(Role::Data, |row| row.1);
                    others.push((role, self.term(value)));
                }
                _ => resources.push(self.term(id)),
            }
        }
        let is_implicit =
            access == ImageAccess::Sample && others.iter().all(|own| !matches!(own.0, Role::Lod | Role::Dx));
        if is_implicit && (self.stage().has_workgroups() || others.iter().any(|own| own.0 == Role::Bias)) {
            self.need_derivatives(site);
        }
        Some(self.code.access_image(access, resources.first()?, resources.get(1), &others, site))
    }

    /// The operands are the place, a `MemoryOrder`, and the values.
    fn atomic(&mut self, name: &str, operands: &[Term], site: Site) -> Option<Term> {
        let [place, order, values @ ..] = operands else { return None };
        if operands.iter().any(Term::is_error) {
            return Some(Term::error(site.range));
        }
        let Some(order) = self.code.known(order) else {
            return Some(self.code.fail(codes::NOT_CONSTANT, site.range, "the memory order must be a known constant"));
        };
        let texel = match &place.form {
            Form::Deferred(deferred) => Some(&deferred.accessor).zip(deferred.accessor.receiver.as_ref()),
            _ => None,
        };
        let target = match texel.filter(|(_, image)| self.code.types.resource(image.ty).is_some()) {
            Some((accessor, image)) => {
                let signed = |coord: &Term| {
                    self.cast(coord, coord.ty.shape().map_or(Ty::Error, |shape| Ty::Numeric(shape.with(Scalar::I32))))
                };
                std::iter::once(image.clone()).chain(accessor.arguments.iter().map(signed)).collect()
            }
            None => vec![place.clone()],
        };
        self.code.atomic(name, target, order, values, site)
    }

    fn stop_ray(&mut self, keyword: ExprId, site: Site) -> Option<Term> {
        let row = self.unit.word(self.range(keyword).first)?.keywords().first()?;
        let Keyword::Jump(op) = row.meaning else { return None };
        if self.code.lower.gates().pass_word(row.gate, site.name) {
            self.code.lower.jump(Jump::Instruction(op, row.needs));
        }
        Some(Term::marker(Ty::Void, site.range))
    }
}
