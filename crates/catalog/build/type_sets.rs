//! Type names, sets of types, and the type expressions of signatures.

use std::collections::{BTreeMap, HashMap};

use crate::reader::{Cursor, Statement, of_kind};
use crate::types::{BuiltinType, Dim, Image, ImageKind, Numeric, Opaque, Scalar, Shape};

/// What a generic parameter stands for in one overload.
#[derive(Clone, Copy)]
pub enum Binding {
    Type(BuiltinType),
    Size(u8),
}

pub type Bindings<'a> = HashMap<&'a str, Binding>;

/// A type in a set, with the statements whose gates and needs it brings.
pub type Member<'a> = (BuiltinType, Vec<&'a Statement>);

pub struct TypeSets {
    by_name: HashMap<String, BuiltinType>,
    names: BTreeMap<BuiltinType, String>,
    /// For each set, its declaration and then its extensions.
    sets: HashMap<String, Vec<Statement>>,
}

impl TypeSets {
    pub fn collect(statements: &[Statement]) -> Self {
        let mut names = BTreeMap::from([(BuiltinType::VOID, "void".into()), (BuiltinType::STRING, "string".into())]);
        names.extend(numerics().map(|numeric| (BuiltinType::numeric(numeric), numeric.to_string())));
        names.extend(images().map(|image| (BuiltinType::image(image), image.to_string())));
        for (index, statement) in of_kind(statements, "opaque").enumerate() {
            names.insert(BuiltinType::opaque(Opaque(index as u8)), statement.start().next().to_owned());
        }
        let mut sets: HashMap<String, Vec<Statement>> = HashMap::new();
        for statement in of_kind(statements, "set") {
            if sets.insert(statement.start().next().to_owned(), vec![statement.clone()]).is_some() {
                statement.fail("the set is declared twice");
            }
        }
        for statement in of_kind(statements, "extend") {
            let set = sets.get_mut(statement.start().next()).unwrap_or_else(|| statement.fail("no such set"));
            set.push(statement.clone());
        }
        Self { by_name: names.iter().map(|(&ty, name)| (name.clone(), ty)).collect(), names, sets }
    }

    pub fn name(&self, ty: BuiltinType) -> &str {
        &self.names[&ty]
    }

    /// Reads types, sets and `images(...)` up to the end of the cursor.
    pub fn members<'a>(&'a self, mut cursor: Cursor) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        while !cursor.rest.is_empty() {
            let mut found = if let Some(parts) = self.sets.get(cursor.peek()) {
                cursor.next();
                parts.iter().flat_map(|part| self.set_part(part)).collect()
            } else if cursor.eat("images") {
                images().map(|image| (BuiltinType::image(image), Vec::new())).collect()
            } else if matches!(cursor.peek(), "vectors" | "matrices") {
                let matrices = cursor.next() == "matrices";
                let wanted = numerics().filter(|numeric| numeric.is_matrix() == matrices);
                wanted.map(|numeric| (BuiltinType::numeric(numeric), Vec::new())).collect()
            } else {
                vec![(self.ty(&mut cursor, &Bindings::new()), Vec::new())]
            };
            while cursor.eat("(") {
                let filter = cursor.statement.cursor(cursor.until(&[")"]));
                cursor.expect(")");
                found.retain(|member: &Member| matches_any(&mut { filter }, member.0));
            }
            members.extend(found);
        }
        members
    }

    fn set_part<'a>(&'a self, part: &'a Statement) -> Vec<Member<'a>> {
        let mut members = self.members(part.cursor(&part.head[2..]));
        members.iter_mut().for_each(|member| member.1.push(part));
        members
    }

    pub fn ty(&self, cursor: &mut Cursor, bindings: &Bindings) -> BuiltinType {
        let name = cursor.next();
        if cursor.eat("<") {
            let ty = self.apply(name, cursor, bindings);
            cursor.expect(">");
            return ty;
        }
        match bindings.get(name) {
            Some(Binding::Type(ty)) => *ty,
            _ => *self.by_name.get(name).unwrap_or_else(|| cursor.statement.fail(format!("unknown type `{name}`"))),
        }
    }

    fn apply(&self, function: &str, cursor: &mut Cursor, bindings: &Bindings) -> BuiltinType {
        let first = self.ty(cursor, bindings);
        let scalar = scalar_of(first).unwrap_or_else(|| cursor.statement.fail("the type has no components"));
        let mut size = || {
            cursor.expect(",");
            self.size(cursor, bindings)
        };
        BuiltinType::numeric(match function {
            "vec" => Numeric::vector(scalar, size()),
            "mat" => Numeric { scalar, columns: size(), rows: size() },
            "signed" | "unsigned" => Numeric::vector(Scalar::integer(scalar.bits(), function == "signed"), 1),
            "texel" if matches!(first.shape(), Shape::Image(image) if image.shadow) => Numeric::vector(scalar, 1),
            "texel" => Numeric::vector(scalar, 4),
            _ => cursor.statement.fail(format!("unknown type function `{function}`")),
        })
    }

    fn size(&self, cursor: &mut Cursor, bindings: &Bindings) -> u8 {
        let name = cursor.next();
        let size = match name.split_once('.') {
            Some((image, measure)) => match bindings.get(image) {
                Some(Binding::Type(ty)) => measure_image(*ty, measure),
                _ => None,
            },
            None => match bindings.get(name) {
                Some(Binding::Size(size)) => Some(*size),
                _ => name.parse().ok(),
            },
        };
        let size = size.map(|size| if cursor.eat("+") { size + self.size(cursor, bindings) } else { size });
        size.filter(|size| (1..=4).contains(size))
            .unwrap_or_else(|| cursor.statement.fail(format!("bad size `{name}`")))
    }
}

pub fn scalar_of(ty: BuiltinType) -> Option<Scalar> {
    match ty.shape() {
        Shape::Numeric(numeric) => Some(numeric.scalar),
        Shape::Image(image) => Some(image.sampled),
        _ => None,
    }
}

fn measure_image(ty: BuiltinType, measure: &str) -> Option<u8> {
    let Shape::Image(image) = ty.shape() else { return None };
    let is_cube = image.dim == Dim::Cube;
    match measure {
        "dims" => Some(image.dimensions()),
        "coords" => Some(image.coordinates()),
        "packed" if image.shadow => Some((image.coordinates() + 1).clamp(3, 4)),
        "padded" if image.shadow => Some(image.coordinates().max(2)),
        "packed" | "padded" => Some(image.coordinates()),
        "texels" => Some(if is_cube { 3 } else { image.coordinates() }),
        "size" => Some(image.coordinates() - u8::from(is_cube)),
        _ => None,
    }
}

fn matches_any(cursor: &mut Cursor, ty: BuiltinType) -> bool {
    let mut all = matches_one(cursor, ty);
    while cursor.eat("&") {
        all &= matches_one(cursor, ty);
    }
    if cursor.eat("|") { matches_any(cursor, ty) | all } else { all }
}

fn matches_one(cursor: &mut Cursor, ty: BuiltinType) -> bool {
    match cursor.next() {
        "!" => !matches_one(cursor, ty),
        "(" => {
            let inner = matches_any(cursor, ty);
            cursor.expect(")");
            inner
        }
        name => has_trait(ty, name).unwrap_or_else(|| cursor.statement.fail(format!("unknown trait `{name}`"))),
    }
}

fn has_trait(ty: BuiltinType, name: &str) -> Option<bool> {
    let position = |names: &str| names.split(' ').position(|known| known == name);
    if let Some(&(scalar, _)) = Scalar::ALL.iter().find(|row| row.0.names().0 == name) {
        return Some(scalar_of(ty) == Some(scalar));
    }
    let Shape::Image(image) = ty.shape() else { return None };
    position("sampler texture image")
        .map(|kind| kind == image.kind as usize)
        .or_else(|| Some(position("1D 2D 3D cube rect buffer subpass tile external yuv")? == image.dim as usize))
        .or_else(|| Some([image.arrayed, image.multisampled, image.shadow][position("array ms shadow")?]))
}

fn numerics() -> impl Iterator<Item = Numeric> {
    let all = (0..BuiltinType::NUMERIC_END).filter_map(|id| BuiltinType(id).as_numeric());
    all.filter(|numeric| numeric.columns == 1 || numeric.rows > 1)
}

/// The combinations of traits that GLSL has a name for.
fn images() -> impl Iterator<Item = Image> {
    let mut all = Vec::new();
    for sampled in Image::SAMPLED {
        for (kind, dim) in Image::KINDS.into_iter().flat_map(|kind| Image::DIMS.map(|dim| (kind, dim))) {
            for bits in 0..8 {
                let (arrayed, multisampled, shadow) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
                all.push(Image { kind, dim, sampled, arrayed, multisampled, shadow });
            }
        }
    }
    all.into_iter().filter(exists)
}

fn exists(image: &Image) -> bool {
    use Dim::*;
    let kind_fits = match image.dim {
        Subpass => image.kind == ImageKind::Storage && image.sampled.bits() <= 32,
        Tile => image.kind == ImageKind::Storage && image.sampled.bits() == 32,
        External | Yuv => image.kind == ImageKind::Combined && image.sampled == Scalar::F32,
        _ => image.kind == ImageKind::Storage || image.sampled.bits() <= 32,
    };
    let can_compare = image.kind == ImageKind::Combined && image.sampled.is_float() && !image.multisampled;
    kind_fits
        && (!image.arrayed || matches!(image.dim, D1 | D2 | Cube))
        && (!image.multisampled || matches!(image.dim, D2 | Subpass))
        && (!image.shadow || can_compare && matches!(image.dim, D1 | D2 | Cube | Rect))
}
