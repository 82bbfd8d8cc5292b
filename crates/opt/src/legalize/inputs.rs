//! Reads of a fragment's inputs at another place than usual. They are written as operations on a value, and are moved
//! to the loads of the inputs that the value is made of.

use catalog::Effect;
use ir::{Annotation, Builder, GlobalId, InputRead, InstId, Length, Op, Requirement, Value};
use spirv::{Capability, Decoration, Op as Spv, StorageClass};

use crate::rewrite::{Rewriter, take_body};

/// Vectors and conversions nest no deeper between an input and its use.
const DEEPEST: usize = 16;

fn input(ir: &Builder, function: &ir::Function, place: Value) -> Option<GlobalId> {
    let Value::Global(id) = function.root(place) else { return None };
    let global = &ir.module.globals[id];
    (global.class == StorageClass::Input && Annotation::find(&global.annotations, Decoration::BuiltIn).is_none())
        .then_some(id)
}

/// Whether a value is nothing but parts of inputs, which are added to `found`.
fn gather(ir: &Builder, value: Value, depth: usize, found: &mut Vec<GlobalId>) -> bool {
    use Spv::{Bitcast, CompositeConstruct, CompositeExtract, CopyObject, FConvert, INotEqual, VectorShuffle};
    let Value::Inst(id) = value else { return matches!(value, Value::Const(_) | Value::Literal(_)) };
    let operands = ir.function.operands_of(id);
    match ir.function[id].op {
        Op::Load => input(ir, &ir.function, operands[0]).map(|id| found.push(id)).is_some(),
        Op::Core(
            Bitcast | CompositeConstruct | CompositeExtract | CopyObject | FConvert | INotEqual | VectorShuffle,
        ) => {
            depth < DEEPEST
                && found.len() < 256
                && operands.iter().all(|&operand| gather(ir, operand, depth + 1, found))
        }
        _ => false,
    }
}

/// Those that are of anything else stay.
pub fn settle(ir: &mut Builder) {
    let (mut reads, mut by_vertex) = (Vec::new(), Vec::new());
    for (id, read) in ir.function.insts().filter_map(|(id, inst)| Some((id, InputRead::of(&ir.module, inst.op)?))) {
        let mut found = Vec::new();
        let is_float =
            |id: &GlobalId| ir.module.types.component(ir.module.globals[*id].ty) == Some(catalog::Scalar::F32);
        if gather(ir, ir.function.operands_of(id)[0], 0, &mut found)
            && (read == InputRead::Vertex || found.iter().all(is_float))
        {
            reads.push((id, read));
            by_vertex.extend(found.into_iter().filter(|_| read == InputRead::Vertex));
        }
    }
    if reads.is_empty() {
        return;
    }
    by_vertex.sort_by_key(|id| id.index());
    by_vertex.dedup();
    by_vertex.iter().for_each(|&id| spread_over_vertices(ir, id));
    let old = take_body(ir);
    let mut mover = Mover { out: Rewriter::new(ir, &old), old: &old, by_vertex };
    for (id, _) in old.insts() {
        mover.copy(id, reads.binary_search_by_key(&id.index(), |read| read.0.index()).ok().map(|index| reads[index].1));
    }
}

fn spread_over_vertices(Builder { module, .. }: &mut Builder, id: GlobalId) {
    module.globals[id].ty = module.types.array(module.globals[id].ty, Length::Fixed(3));
    let annotations = &mut module.globals[id].annotations;
    annotations.retain(|own| own.arguments != ir::Arguments::None);
    annotations.push(Annotation::flag(Decoration::PerVertexKHR));
    module.require(Requirement::ListedCapability(Capability::FragmentBarycentricKHR.into()), None);
    module.require(Requirement::Extension("SPV_KHR_fragment_shader_barycentric".to_owned()), None);
}

struct Mover<'a> {
    out: Rewriter<'a>,
    old: &'a ir::Function,
    by_vertex: Vec<GlobalId>,
}

impl Mover<'_> {
    fn is_by_vertex(&self, place: Value) -> bool {
        matches!(self.old.root(place), Value::Global(id) if self.by_vertex.contains(&id))
    }

    /// An ordinary read of an input with a value for each vertex is of the first.
    fn copy(&mut self, id: InstId, read: Option<InputRead>) {
        let operands = self.old.operands_of(id);
        let value = match (read, self.old[id].op) {
            (Some(read), _) => {
                let argument = operands.get(1).map(|&argument| self.out.value(argument));
                self.moved(operands[0], read, argument)
            }
            (_, Op::Access) if self.is_by_vertex(operands[0]) => return,
            (_, Op::Load) if self.is_by_vertex(operands[0]) => self.moved(Value::Inst(id), InputRead::Vertex, None),
            _ => return self.out.copy(id),
        };
        self.out.set(id, value);
    }

    fn moved(&mut self, value: Value, read: InputRead, argument: Option<Value>) -> Value {
        let Value::Inst(id) = value else { return value };
        let (inst, operands) = (self.old[id], self.old.operands_of(id));
        if inst.op != Op::Load {
            let operands: Vec<Value> = operands.iter().map(|&operand| self.moved(operand, read, argument)).collect();
            return self.out.push(inst, &operands);
        }
        let vertex = argument.filter(|_| read == InputRead::Vertex).unwrap_or_else(|| self.out.ir.uint(0));
        let place = self.place(operands[0], vertex);
        let Some(op) = read.instruction().filter(|_| !self.is_by_vertex(operands[0])) else {
            return self.out.push(inst, &[place]);
        };
        let (set, requirements) = (Some("GLSL.std.450".into()), vec![Capability::InterpolationFunction.into()]);
        let intrinsic = ir::Intrinsic {
            set,
            opcode: op as u32,
            effect: Effect::Convergent,
            needs: Default::default(),
            requirements,
        };
        let op = Op::Intrinsic(self.out.ir.module.intrinsic(intrinsic));
        self.out.push(ir::Inst { op, ..inst }, &[place].into_iter().chain(argument).collect::<Vec<_>>())
    }

    fn place(&mut self, place: Value, vertex: Value) -> Value {
        match place {
            _ if !self.is_by_vertex(place) => self.out.value(place),
            Value::Inst(id) => {
                let (whole, index) =
                    (self.place(self.old.operands_of(id)[0], vertex), self.out.value(self.old.operands_of(id)[1]));
                self.out.ir.access(whole, index, self.old[id].ty)
            }
            _ => {
                let ty = self.out.ir.module.types.part(self.out.ir.type_of(place), 0);
                self.out.ir.access(place, vertex, ty)
            }
        }
    }
}
