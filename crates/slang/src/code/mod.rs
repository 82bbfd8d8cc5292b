//! The languages' values as IR: how each type is held, and what converting, combining, reading and writing it takes.
//! Nothing here looks at the syntax tree, or calls a function of the shader.
//!
//! - A row of a matrix is a column in the IR. A matrix of integers or `bool`s is an array of its rows.
//! - A resource is a handle: a `uint2` of a global's number and an index into it. The resources of a struct, and the
//!   counter of a buffer, have consecutive numbers.

mod atomics;
mod bytes;
mod convert;
mod operators;
mod parts;
mod records;
mod resources;
mod rows;
mod term;

use catalog::{Language, Numeric, Packing, Scalar, codes};
use ir::{Length, StructId, Type, TypeId, Value};
use lower::Lowerer;
use rustc_hash::FxHashMap;
use source::{Reporter, Symbol, TokenRange};

pub use self::operators::{RULES, operator};
pub use self::parts::Step;
pub use self::resources::Scatter;
pub use self::term::{Accessor, Bound, Deferred, Form, Term};
use crate::declarations::Declarations;
use crate::shape::Shape;
use crate::types::{Repr, Ty, Types};

const HANDLE: TypeId = TypeId::vector(Scalar::U32, 2);

/// What the options and the shader as a whole decide about its code.
#[derive(Clone, Copy)]
pub struct Settings {
    pub language: Language,
    /// The order of the matrices that no declaration has a say in.
    pub is_row_major: bool,
    /// Whether any index of a descriptor may be marked as differing between invocations.
    pub has_divergent_indices: bool,
    pub pointer_packing: Packing,
}

pub struct Code<'a> {
    pub lower: Lowerer<'a>,
    pub types: Types,
    report: Reporter<'a>,
    declarations: &'a Declarations<'a>,
    settings: Settings,
    /// The block behind each type of pointer, and those that have no member yet.
    pointees: FxHashMap<Ty, StructId>,
    unfinished_pointees: Vec<Ty>,
    blocks: FxHashMap<resources::BlockKey, TypeId>,
    builtins: Vec<(catalog::spv::BuiltIn, catalog::Direction, ir::GlobalId)>,
    needs_legalizing: bool,
    /// How many parts all values have been taken apart into.
    parts_spent: std::cell::Cell<usize>,
}

impl<'a> Code<'a> {
    pub fn new(mut lower: Lowerer<'a>, declarations: &'a Declarations<'a>, settings: Settings) -> Self {
        let (pointees, unfinished_pointees, blocks, builtins, needs_legalizing, parts_spent) = Default::default();
        let (report, types) = (lower.report(), Types::new());
        // No handle has the number 0.
        let nothing = ir::Global::new(Symbol::EMPTY, TypeId::UINT, spirv::StorageClass::Private);
        lower.module_mut().globals.add(ir::Global { is_kept: false, ..nothing });
        Self {
            lower,
            types,
            report,
            declarations,
            settings,
            pointees,
            unfinished_pointees,
            blocks,
            builtins,
            needs_legalizing,
            parts_spent,
        }
    }

    pub fn finish(mut self) -> ir::Module {
        self.finish_pointees();
        self.lower.finish()
    }

    /// Whether the code so far is only valid after `opt::legalize`.
    pub fn needs_legalizing(&self) -> bool {
        self.needs_legalizing
    }

    pub fn ask_for_legalizing(&mut self) {
        self.needs_legalizing = true;
    }

    pub fn is_hlsl(&self) -> bool {
        self.settings.language == Language::Hlsl
    }

    pub fn symbol(&self, text: &'static str) -> Symbol {
        self.report.tokens().names().constant(text)
    }

    #[cold]
    pub fn name(&self, ty: Ty) -> String {
        self.types.name(ty, self.declarations, self.report.tokens().names())
    }

    #[cold]
    pub fn fail(&self, code: source::Code, at: impl Into<TokenRange> + Copy, message: impl Into<String>) -> Term {
        self.report.error(code, at, message);
        Term::error(at.into())
    }

    /// `what` is a plural.
    #[cold]
    pub fn unsupported(&self, at: impl Into<TokenRange> + Copy, what: &str) -> Term {
        self.fail(codes::NOT_SUPPORTED, at, format!("{what} are not supported"))
    }

    pub fn shape_type(&mut self, shape: Shape) -> TypeId {
        match shape.dims.grid() {
            None => TypeId::vector(shape.scalar, shape.dims.count()),
            Some((columns, rows)) if shape.scalar.is_float() => {
                TypeId::of(Numeric { scalar: shape.scalar, columns, rows })
            }
            Some((rows, columns)) => {
                self.lower.types_mut().array(TypeId::vector(shape.scalar, columns), Length::Fixed(rows.into()))
            }
        }
    }

    /// The IR's type for the values of a type.
    pub fn ir(&mut self, ty: Ty) -> TypeId {
        match ty {
            Ty::Numeric(shape) => self.shape_type(shape),
            Ty::Void => TypeId::VOID,
            Ty::String => TypeId::STRING,
            Ty::Array(_, Length::Runtime) if self.types.slots(ty) > 0 => HANDLE,
            Ty::Array(element, length) => {
                let element = self.ir(self.types.first(element));
                self.lower.types_mut().array(element, length)
            }
            Ty::Pointer(target) => {
                let block = self.pointee(self.types.first(target));
                self.lower.types_mut().intern(Type::Reference(block))
            }
            _ => match self.types.repr(ty) {
                Some(Repr::Struct(record)) => record.ir,
                Some(&Repr::Enum(scalar)) => TypeId::scalar(scalar),
                Some(Repr::Resource(_)) => HANDLE,
                Some(&Repr::Object(object)) => object,
                _ => TypeId::ERROR,
            },
        }
    }

    /// The same for what a buffer holds of a type, which is all but its resources.
    pub fn stored(&mut self, ty: Ty) -> Option<TypeId> {
        match ty {
            _ if self.types.is_empty(ty) => None,
            _ if self.types.slots(ty) == 0 => Some(self.ir(ty)),
            Ty::Array(element, length) => {
                let element = self.stored(self.types.first(element))?;
                Some(self.lower.types_mut().array(element, length))
            }
            _ => self.types.record(ty)?.stored,
        }
    }

    /// The target may still be incomplete, so its block is filled in later.
    fn pointee(&mut self, target: Ty) -> StructId {
        let name = self.symbol("Pointee");
        *self.pointees.entry(target).or_insert_with(|| {
            self.unfinished_pointees.push(target);
            self.lower.types_mut().structs.add(ir::Struct::new(name, Vec::new()))
        })
    }

    /// A struct that ends in an array without a size has to be the block itself.
    fn open_struct(&self, ty: Ty) -> Option<&ir::Struct> {
        let held = self.types.record(ty)?.ir;
        self.lower.types().as_struct(held).filter(|_| self.lower.types().contents(held).contains(ir::Contents::UNSIZED))
    }

    fn finish_pointees(&mut self) {
        while let Some(target) = self.unfinished_pointees.pop() {
            let (id, ty) = (self.pointees[&target], if target == Ty::Void { TypeId::UINT } else { self.ir(target) });
            let only = vec![self.member(self.symbol("value"), ty, self.settings.is_row_major)];
            let members = self.open_struct(target).map_or(only, |definition| definition.members.clone());
            let packing = self.settings.pointer_packing;
            let types = self.lower.types_mut();
            let alignment = types.contents(ty).largest_scalar();
            types.structs[id].members = members;
            types.structs[id].block = Some(ir::Block { alignment, ..block(packing, true) });
            types.intern(Type::Struct(id));
        }
    }

    /// What the source calls row-major is column-major in the IR.
    fn member(&self, name: Symbol, ty: TypeId, is_row_major: bool) -> ir::Member {
        ir::Member { row_major: !is_row_major, ..ir::Member::new(name, ty) }
    }

    pub fn uint(&mut self, number: u32) -> Value {
        self.lower.module_mut().constants.uint(number).into()
    }

    pub fn integer(&mut self, scalar: Scalar, number: i64, range: TokenRange) -> Term {
        let wide = self.lower.module_mut().constants.scalar(Scalar::I64, number as u64).into();
        Term::value(Ty::scalar(scalar), self.lower.convert_value(wide, scalar), range)
    }

    pub fn boolean(&mut self, holds: bool, range: TokenRange) -> Term {
        self.integer(Scalar::Bool, holds.into(), range)
    }

    /// The value of an integer, a `bool` or an enum that specialization cannot change.
    pub fn known(&self, term: &Term) -> Option<i64> {
        let Form::Value(value) = term.form else { return None };
        self.known_value(value)
    }

    pub fn known_value(&self, value: Value) -> Option<i64> {
        self.lower.module().constants.integer(value.as_const()?)
    }
}

fn block(packing: Packing, is_storage: bool) -> ir::Block {
    ir::Block { packing: Some(packing), names_packing: true, is_storage, is_inline: false, alignment: 0 }
}
