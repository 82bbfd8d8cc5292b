//! Constructors of scalars, vectors and matrices.

use catalog::{Feature, Numeric, Scalar};
use ir::{Contents, TypeId, Value};
use source::TokenRange;

use crate::construct::Built;
use crate::lowerer::Lowerer;
use crate::operand::Operand;

impl Lowerer<'_> {
    /// How many scalars an argument of a vector's or matrix's constructor gives.
    pub(crate) fn component_count(&self, ty: TypeId) -> Result<u32, String> {
        let count = ty.numeric().map(Numeric::components).or_else(|| self.ir.module.long_vector_length(ty));
        count.ok_or_else(|| format!("`{}` is not made of a known number of components", self.type_name(ty)))
    }

    pub(crate) fn construct_numeric(&mut self, shape: Numeric, arguments: &[Operand], range: TokenRange) -> Built {
        let ty = TypeId::of(shape);
        if shape.is_matrix() && arguments[0].ty.numeric().is_some_and(Numeric::is_matrix) {
            self.gates.require(Feature::MatrixConversions, range);
        }
        self.check_stored_conversion(shape, arguments, range)?;
        self.check_encoded_conversion(shape.scalar, arguments)?;
        if !shape.scalar.is_encoded() && !self.gates.has_arithmetic(shape.scalar, range.first) && arguments[0].ty != ty
        {
            let wide = shape.with(shape.scalar.widened());
            let value = self.assemble_numeric(wide, arguments)?;
            return Ok(self.cast(Operand::value(value, TypeId::of(wide), range), shape.scalar).value);
        }
        self.assemble_numeric(shape, arguments)
    }

    fn assemble_numeric(&mut self, shape: Numeric, arguments: &[Operand]) -> Built {
        let ty = TypeId::of(shape);
        match (arguments, arguments[0].ty.numeric()) {
            ([only], Some(from)) if from.with(shape.scalar) == shape => {
                return Ok(self.cast(*only, shape.scalar).value);
            }
            ([only], Some(from)) if from.is_scalar() || from.is_matrix() && shape.is_matrix() => {
                let value = self.cast(*only, shape.scalar).value;
                return Ok(if shape.is_matrix() {
                    self.resize_matrix(shape, value, from)
                } else {
                    self.ir.splat(value, ty)
                });
            }
            _ if shape.is_matrix()
                && arguments.iter().any(|argument| argument.ty.numeric().is_some_and(Numeric::is_matrix)) =>
            {
                return Err("a matrix must be the only argument of a matrix's constructor".to_owned());
            }
            _ => {}
        }
        let mut parts = [Value::Literal(0); 16];
        let is_column =
            |argument: &Operand| argument.ty.numeric().is_some_and(|from| from.is_vector() && from.rows == shape.rows);
        let by_columns = shape.is_matrix() && arguments.iter().all(is_column);
        let count =
            self.gather(shape.scalar, shape.components(), arguments, !shape.is_matrix() || by_columns, &mut parts)?;
        Ok(match parts[..count] {
            [only] => only,
            _ if shape.is_vector() || by_columns => self.ir.construct(ty, &parts[..count]),
            _ => {
                let column = self.types().part(ty, 0);
                let columns: Vec<Value> =
                    parts[..count].chunks(shape.rows.into()).map(|part| self.ir.construct(column, part)).collect();
                self.ir.construct(ty, &columns)
            }
        })
    }

    fn check_encoded_conversion(&self, to: Scalar, arguments: &[Operand]) -> Result<(), String> {
        let is_storage_only = to.bits() < 8 || matches!(to, Scalar::Ue8M0 | Scalar::MxInt8);
        for (argument, from) in
            arguments.iter().filter_map(|argument| Some((argument, self.types().component(argument.ty)?)))
        {
            if from.is_encoded() && to == Scalar::Bool || from == Scalar::Bool && to.is_encoded() {
                return Err("this float does not convert to or from `bool`".to_owned());
            }
            if is_storage_only && from != to && self.ir.known(argument.value).is_none() {
                return Err("only a known constant converts to this type".to_owned());
            }
        }
        Ok(())
    }

    /// Where a type can only be stored, it converts only to and from its own kind and shape.
    fn check_stored_conversion(&self, shape: Numeric, arguments: &[Operand], range: TokenRange) -> Result<(), String> {
        let contents =
            arguments.iter().fold(Contents::of(shape.scalar), |all, argument| all | self.types().contents(argument.ty));
        if !contents.intersects(Contents::NARROW) {
            return Ok(());
        }
        let is_like = |from: Numeric| from.scalar.is_float() == shape.scalar.is_float() && from.scalar != Scalar::Bool;
        let is_plain = match arguments {
            [only] => only
                .ty
                .numeric()
                .is_some_and(|from| from.rows == shape.rows && is_like(from) || shape.scalar.bits() < 32),
            _ => false,
        };
        let only_widens = shape.scalar.bits() >= 32 && arguments.iter().all(|argument| argument.ty.numeric().is_some());
        let is_allowed = is_plain || only_widens || self.require_arithmetic(contents, range, "this constructor with");
        if is_allowed { Ok(()) } else { Err(String::new()) }
    }

    /// Fills `parts` with `wanted` components in order, and returns how many parts that took.
    pub(crate) fn gather(
        &mut self,
        scalar: Scalar,
        wanted: u32,
        arguments: &[Operand],
        keeps_vectors: bool,
        parts: &mut [Value],
    ) -> Result<usize, String> {
        let (mut have, mut count) = (0, 0);
        for &argument in arguments {
            // What can only be stored cannot be taken apart either.
            let stored = self
                .types()
                .component(argument.ty)
                .filter(|&from| !self.gates.has_arithmetic(from, argument.range.first));
            let argument = stored.map_or(argument, |from| self.cast(argument, from.widened()));
            let available = self.component_count(argument.ty)?;
            if have == wanted {
                return Err(format!("the first {wanted} component(s) already fill it"));
            }
            let (taken, shape) = (available.min(wanted - have), argument.ty.numeric());
            let converted = |this: &mut Self, value| {
                this.cast(Operand { value, ty: this.ir.type_of(value), ..argument }, scalar).value
            };
            match shape {
                Some(shape) if shape.is_scalar() || keeps_vectors && shape.is_vector() => {
                    let part = self.ir.swizzle(argument.value, &[0, 1, 2, 3][..taken as usize]);
                    parts[count] = converted(self, part);
                    count += 1;
                }
                _ => {
                    for index in 0..taken {
                        let part = self.nth_component(argument.value, shape, index);
                        parts[count] = converted(self, part);
                        count += 1;
                    }
                }
            }
            have += taken;
        }
        if have < wanted { Err(format!("it needs {wanted} components, but gets {have}")) } else { Ok(count) }
    }

    fn nth_component(&mut self, value: Value, shape: Option<Numeric>, index: u32) -> Value {
        match shape.filter(|shape| shape.is_matrix()).map(|shape| u32::from(shape.rows)) {
            Some(rows) => {
                let column = self.ir.extract(value, index / rows);
                self.ir.extract(column, index % rows)
            }
            None => self.ir.extract(value, index),
        }
    }

    /// A scalar fills the diagonal. What a smaller matrix lacks comes from the identity.
    fn resize_matrix(&mut self, shape: Numeric, source: Value, from: Numeric) -> Value {
        let [zero, one] = [0, 1].map(|number| Value::from(self.ir.module.constants.small(shape.scalar, number)));
        let (diagonal, column_type) =
            (if from.is_scalar() { source } else { one }, TypeId::vector(shape.scalar, shape.rows));
        let mut columns = Vec::new();
        for index in 0..shape.columns {
            let kept = if from.is_matrix() && index < from.columns { from.rows.min(shape.rows) } else { 0 };
            let mut parts = Vec::new();
            if kept > 0 {
                let column = self.ir.extract(source, index.into());
                parts.push(self.ir.swizzle(column, &[0, 1, 2, 3][..kept.into()]));
            }
            parts.extend((kept..shape.rows).map(|row| if row == index { diagonal } else { zero }));
            columns.push(if kept == shape.rows { parts[0] } else { self.ir.construct(column_type, &parts) });
        }
        self.ir.construct(TypeId::of(shape), &columns)
    }
}
