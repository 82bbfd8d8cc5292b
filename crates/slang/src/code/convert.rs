//! The conversions that need no function of the shader.

use catalog::{Scalar, codes};
use ir::float::{Rounding, decode, encode};
use ir::{TypeId, Value};
use smallvec::SmallVec;
use source::TokenRange;
use spirv::Op as Spv;

use super::records::MOST_PARTS;
use super::{Code, Form, Term};
use crate::shape::{Cost, Dims, Shape, literal_cost, scalar_cost};
use crate::types::{Resource, Ty};

pub type Values = SmallVec<[Value; 4]>;

impl Code<'_> {
    /// What an implicit conversion costs, if there is one.
    pub fn cost(&self, from: Ty, is_literal: bool, to: Ty) -> Option<Cost> {
        match (from, to) {
            _ if from == to || from == Ty::Error || to == Ty::Error => Some(0),
            (Ty::Numeric(from), Ty::Numeric(to)) => {
                let scalar = if is_literal { literal_cost } else { scalar_cost };
                Some(from.dims.cost(to.dims, self.is_hlsl())? + scalar(from.scalar, to.scalar))
            }
            (Ty::Null, Ty::Pointer(_)) => Some(10),
            (Ty::Pointer(_), Ty::Pointer(target)) => (self.types.first(target) == Ty::Void).then_some(100),
            (Ty::Pointer(_), Ty::BOOL) => Some(950),
            (Ty::Array(a, own), Ty::Array(b, length)) if a == b => {
                (length == ir::Length::Runtime || self.default_length(own) == self.default_length(length)).then_some(5)
            }
            (Ty::Array(a, own), Ty::Array(b, length)) if own == length && self.is_hlsl() => {
                let (a, b) = self.types.first(a).shape().zip(self.types.first(b).shape())?;
                (a.dims == b.dims).then(|| scalar_cost(a.scalar, b.scalar))
            }
            (Ty::Nominal(id), _) => match (self.types.enum_scalar(from), self.types.resource(from)) {
                (Some(scalar), _)
                    if self.declarations.is_unscoped(self.types[id].decl)
                        || to == Ty::BOOL
                        || to == Ty::scalar(scalar) =>
                {
                    Some(100 + self.cost(Ty::scalar(scalar), false, to).filter(|_| to.shape().is_some())?)
                }
                (_, Some(Resource::Contents(contents, ..))) => Some(10 + self.cost(contents, false, to)?),
                (_, Some(own @ Resource::Opaque(_))) => (self.types.resource(to) == Some(own)).then_some(900),
                _ => Some(50 + self.cost(self.types.base(from)?, false, to)?),
            },
            _ => None,
        }
    }

    fn default_length(&self, length: ir::Length) -> Option<u32> {
        if let ir::Length::Fixed(count) = length { Some(count) } else { None }
    }

    /// Converts as a cast does, and reports a conversion that there is not.
    pub fn cast(&mut self, term: &Term, to: Ty) -> Term {
        if term.is_error() || to == Ty::Error {
            return Term::error(term.range);
        }
        self.try_cast(term, to).unwrap_or_else(|| {
            let message = format!("`{}` cannot be converted to `{}`", self.name(term.ty), self.name(to));
            self.fail(codes::TYPE_MISMATCH, term.range, message)
        })
    }

    fn try_cast(&mut self, term: &Term, to: Ty) -> Option<Term> {
        let (from, range) = (term.ty, term.range);
        let retyped = |term: Term, ty| if term.is_error() { term } else { Term { ty, is_literal: false, ..term } };
        Some(match (from, to) {
            _ if from == to => retyped(self.read(term), to),
            (_, Ty::Void) => Term::marker(to, range),
            (Ty::Numeric(from), Ty::Numeric(shape)) => {
                let term = self.read(term);
                if term.is_error() { term } else { Term::value(to, self.convert(term.get(), from, shape)?, range) }
            }
            (Ty::Null, Ty::Pointer(_)) => self.zero(to, range),
            (Ty::Pointer(_), _) | (_, Ty::Pointer(_)) => return self.cast_pointer(term, to),
            (Ty::Array(a, _), Ty::Array(b, ir::Length::Runtime)) if a == b && matches!(term.form, Form::Bound(_)) => {
                self.read(&Term { ty: to, ..term.clone() })
            }
            _ => match (self.types.enum_scalar(from), self.types.enum_scalar(to), self.types.resource(from)) {
                (Some(scalar), ..) => return self.try_cast(&retyped(term.clone(), Ty::scalar(scalar)), to),
                (_, Some(scalar), _) if from.shape().is_some() => retyped(self.try_cast(term, Ty::scalar(scalar))?, to),
                (.., Some(Resource::Contents(..))) => {
                    let contents = self.contents(term);
                    return self.try_cast(&contents, to);
                }
                (.., Some(own)) if self.types.resource(to) == Some(own) => retyped(self.read(term), to),
                _ if self.is_transparent(from) && to.shape().is_some() => {
                    let inner = self.part(term, 0, *self.part_types(from)?.first()?);
                    return if to == Ty::scalar(Scalar::U64) && inner.ty.shape().is_some_and(|own| own.dims.count() == 2)
                    {
                        let words = self.read(&inner);
                        Some(self.reinterpret(&words, to, true, range))
                    } else {
                        self.try_cast(&inner, to)
                    };
                }
                _ if self.derives(from, to) => {
                    let base = self.part(term, 0, self.types.base(from)?);
                    return self.try_cast(&base, to);
                }
                _ => return self.cast_flat(term, to),
            },
        })
    }

    pub fn derives(&self, ty: Ty, ancestor: Ty) -> bool {
        std::iter::successors(self.types.base(ty), |&ty| self.types.base(ty)).any(|base| base == ancestor)
    }

    fn cast_pointer(&mut self, term: &Term, to: Ty) -> Option<Term> {
        let (long, pair) = (Shape::scalar(Scalar::U64), Ty::Numeric(Shape::vector(Scalar::U32, 2)));
        let (value, held) = (self.read(term).get(), self.ir(to));
        let address = match term.ty {
            Ty::Pointer(_) => self.lower.pure(Spv::ConvertPtrToU, TypeId::scalar(Scalar::U64), &[value]),
            from if from == pair => self.lower.pure(Spv::Bitcast, TypeId::scalar(Scalar::U64), &[value]),
            from => self.convert(value, from.shape().filter(|shape| shape.scalar.is_integer())?, long)?,
        };
        let value = match to {
            Ty::Pointer(_) => self.lower.pure(Spv::ConvertUToPtr, held, &[address]),
            _ if to == pair => self.lower.pure(Spv::Bitcast, held, &[address]),
            _ => self.convert(address, long, to.shape().filter(|shape| !shape.scalar.is_float())?)?,
        };
        Some(Term::value(to, value, term.range))
    }

    /// A scalar fills any aggregate. In HLSL, so do the scalars of any other that has enough.
    fn cast_flat(&mut self, term: &Term, to: Ty) -> Option<Term> {
        let is_scalar = term.ty.shape().is_some_and(|shape| shape.dims.count() == 1);
        if term.is_constant() && self.known(term) == Some(0) {
            return (self.part_types(to).is_some() || matches!(to, Ty::Array(..))).then(|| self.zero(to, term.range));
        }
        let (wanted, mut leaves) = (self.leaf_count(to)?, Vec::new());
        (self.part_types(to).is_some() || to.shape().is_some() && self.part_types(term.ty).is_some()).then_some(())?;
        (self.is_hlsl() && (is_scalar || self.leaf_count(term.ty)? >= wanted)).then_some(())?;
        self.flatten(term, &mut leaves);
        let mut source = leaves.iter().cycle();
        Some(self.fill(to, &mut source, term.range))
    }

    /// How many scalars, resources and pointers a value has, unless that is too many to take it apart.
    pub fn leaf_count(&self, ty: Ty) -> Option<u32> {
        let count = match (ty, self.types.record(ty)) {
            _ if self.types.is_empty(ty) => 0,
            (Ty::Numeric(shape), _) => shape.dims.count().into(),
            (Ty::Array(element, length), _) => {
                self.default_length(length)?.checked_mul(self.leaf_count(self.types.first(element))?)?
            }
            (_, Some(record)) if self.lower.types().leaves(record.ir) > MOST_PARTS.into() => return None,
            (_, Some(record)) => record.fields.iter().map(|field| self.leaf_count(field.ty)).sum::<Option<u32>>()?,
            _ => 1,
        };
        (count <= MOST_PARTS).then_some(count)
    }

    /// Appends the leaves of a value or a list, in order.
    pub fn flatten(&mut self, term: &Term, leaves: &mut Vec<Term>) {
        match (&term.form, self.part_types(term.ty).filter(|_| self.leaf_count(term.ty).is_some())) {
            (Form::Parts(items), _) if term.ty == Ty::List => items.iter().for_each(|item| self.flatten(item, leaves)),
            (_, Some(types)) => {
                let term = if matches!(term.form, Form::Place(_)) { self.read(term) } else { term.clone() };
                for (index, ty) in types.into_iter().enumerate() {
                    let part = self.part(&term, index, ty);
                    self.flatten(&part, leaves);
                }
            }
            _ => leaves.push(self.read(term)),
        }
    }

    /// A value made of the next leaves, of which there are enough.
    pub fn fill<'t>(&mut self, ty: Ty, leaves: &mut impl Iterator<Item = &'t Term>, range: TokenRange) -> Term {
        if self.types.is_empty(ty) {
            return self.zero(ty, range);
        }
        let Some(types) = self.part_types(ty) else {
            return leaves.next().map_or(Term::error(range), |leaf| self.cast(leaf, ty));
        };
        let parts: Vec<Term> = types.into_iter().map(|part| self.fill(part, leaves, range)).collect();
        self.assemble_terms(ty, &parts, range)
    }

    pub fn assemble_terms(&mut self, ty: Ty, parts: &[Term], range: TokenRange) -> Term {
        if parts.iter().any(Term::is_error) || self.ir(ty).is_error() {
            return Term::error(range);
        }
        let values: Values = parts.iter().map(Term::get).collect();
        Term::value(ty, self.assemble(ty, &values), range)
    }

    /// The vectors that hold a value: the rows of a matrix, or else the value itself.
    pub fn rows(&mut self, value: Value, dims: Dims) -> Values {
        match dims.grid() {
            Some((rows, _)) => (0..rows.into()).map(|row| self.lower.extract(value, row)).collect(),
            None => [value].into_iter().collect(),
        }
    }

    pub fn join_rows(&mut self, shape: Shape, rows: &[Value]) -> Value {
        let ty = self.shape_type(shape);
        if let [only] = *rows { only } else { self.lower.compose(ty, rows) }
    }

    /// The scalars of a value, row by row.
    pub fn components(&mut self, value: Value, dims: Dims) -> Values {
        let length = dims.grid().map_or(dims.count(), |grid| grid.1);
        let mut all = Values::new();
        for row in self.rows(value, dims) {
            all.extend((0..length).map(|index| self.lower.pick(row, &[index])));
        }
        all
    }

    pub fn join_components(&mut self, shape: Shape, components: &[Value]) -> Value {
        let length = shape.dims.grid().map_or(shape.dims.count(), |grid| grid.1);
        let row = |parts: &[Value]| {
            if let [only] = *parts { only } else { self.lower.compose(TypeId::vector(shape.scalar, length), parts) }
        };
        let rows: Values = components.chunks(length.into()).map(row).collect();
        self.join_rows(shape, &rows)
    }

    /// None if the value has too few components, and more than one.
    pub fn convert(&mut self, value: Value, from: Shape, to: Shape) -> Option<Value> {
        const FIRST: [u8; 4] = [0, 1, 2, 3];
        let (count, length) = to.dims.grid().unwrap_or((1, to.dims.count()));
        let rows: Values = match (from.dims, to.dims) {
            _ if from == to => return Some(value),
            _ if from.dims.count() == 1 => {
                let scalar = self.convert_row(value, to.scalar);
                let row = self.lower.pick(scalar, &[0; 4][..length.into()]);
                return Some(self.join_rows(to, &[row; 4][..count.into()]));
            }
            _ if from.dims.count() < to.dims.count() => return None,
            (Dims::Matrix(a, b), Dims::Matrix(c, d)) if c > a || d > b => return None,
            (Dims::Matrix(2.., 2..), Dims::Matrix(2.., 2..)) => {
                self.rows(value, from.dims).into_iter().take(count.into()).collect()
            }
            _ if from.dims.grid().or(to.dims.grid()).is_none() => [value].into_iter().collect(),
            _ => {
                let step =
                    if let (Dims::Matrix(_, columns), Dims::Matrix(_, 1)) = (from.dims, to.dims) { columns } else { 1 };
                let all = self.components(value, from.dims);
                let kept: Values = all.into_iter().step_by(step.into()).take(to.dims.count().into()).collect();
                let value = self.join_components(to.with(from.scalar), &kept);
                self.rows(value, to.dims)
            }
        };
        let convert = |row| {
            let row = self.lower.pick(row, &FIRST[..length.into()]);
            self.convert_row(row, to.scalar)
        };
        let rows: Values = rows.into_iter().map(convert).collect();
        Some(self.join_rows(to, &rows))
    }

    fn convert_row(&mut self, row: Value, to: Scalar) -> Value {
        let converted = self.lower.convert_value(row, to);
        self.rounded(converted)
    }

    /// Constants fold in double precision, so that each result has to be brought back to its type.
    pub fn rounded(&mut self, value: Value) -> Value {
        let constants = &mut self.lower.module_mut().constants;
        let Some((id, components)) = value.as_const().and_then(|id| Some((id, constants.components(id)?))) else {
            return value;
        };
        let ty = constants[id].ty;
        let Some(scalar @ (Scalar::F16 | Scalar::F32)) = ty.numeric().map(|shape| shape.scalar) else { return value };
        let round = |&bits: &u64| decode(encode(f64::from_bits(bits), scalar, Rounding::NearestEven), scalar).to_bits();
        let components: SmallVec<[u64; 4]> = components.iter().map(round).collect();
        constants.numeric(ty, &components).into()
    }
}
