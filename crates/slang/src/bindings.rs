//! The globals behind a shader's resources, and the sets and bindings that they get.

use catalog::{Dim, ImageKind, Memory, Stage, codes};
use ir::{Annotation, Global, GlobalId, Length, Module, TypeId};
use rustc_hash::FxHashSet;
use source::{Position, Symbol};
use spirv::{Decoration, StorageClass};

use crate::code::Code;
use crate::formats::{self, Format};
use crate::types::{Container, Counter, Resource, Ty};
use crate::{Binding, Options, Register, RegisterClass};

/// Where a declaration asks to be.
#[derive(Clone, Copy, Default)]
pub struct Request {
    pub binding: Option<Binding>,
    pub register: Option<Register>,
    /// A space without a register.
    pub set: Option<u32>,
    pub counter: Option<u32>,
    /// For one view of a heap, all of whose views share a binding.
    pub heap: Option<Heap>,
}

/// In Slang, each has its number for a binding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heap {
    Samplers,
    Combined,
    Resources,
}

/// What the declaration of a resource, or of a struct with some, says of them.
#[derive(Clone, Copy)]
pub struct Traits {
    pub name: Symbol,
    pub at: Position,
    pub memory: Memory,
    pub format: Option<Format>,
    pub attachment: Option<u32>,
}

/// The descriptors that get consecutive bindings.
struct Run {
    request: Request,
    /// Whether it is a parameter block, which has a set to itself.
    is_block: bool,
    /// Each with the class whose shift applies to it.
    descriptors: Vec<(GlobalId, Option<RegisterClass>)>,
}

pub struct Bindings<'a> {
    options: &'a Options,
    stage: Stage,
    language: catalog::Language,
    runs: Vec<Run>,
    /// Each with the buffer that it counts for, and the binding that it asks for.
    counters: Vec<(GlobalId, GlobalId, Option<u32>)>,
    /// Those, and the ones that are bound with their buffer. Each has that buffer's name so far.
    pub all_counters: Vec<GlobalId>,
}

impl<'a> Bindings<'a> {
    pub fn new(options: &'a Options, stage: Stage, language: catalog::Language) -> Self {
        Self { options, stage, language, runs: Vec::new(), counters: Vec::new(), all_counters: Vec::new() }
    }

    /// Starts a parameter, and returns what [`Self::add_block`] and [`Self::add_resources`] need to add to it.
    pub fn begin(&mut self, request: Request) -> usize {
        self.runs.push(Run { request, is_block: false, descriptors: Vec::new() });
        self.runs.len() - 1
    }

    pub fn add_block(&mut self, run: usize, id: GlobalId, class: RegisterClass) {
        self.runs[run].descriptors.push((id, Some(class)));
    }

    /// Adds a global for each slot of a type, and returns the number of the first. `field` gives the traits of a field.
    pub fn add_resources(
        &mut self,
        code: &mut Code,
        run: usize,
        ty: Ty,
        traits: Traits,
        field: &dyn Fn(Traits, &crate::types::Field) -> Traits,
    ) -> u32 {
        let first = code.lower.module().globals.len() as u32;
        if code.types.slots(ty) > MOST_SLOTS {
            code.fail(codes::LIMIT, traits.at, format!("this has more resources than the limit of {MOST_SLOTS}"));
            return first;
        }
        let mut waiting = vec![(run, ty, None, traits)];
        while let Some((mut run, ty, length, traits)) = waiting.pop() {
            match (ty, code.types.resource(ty), code.types.record(ty)) {
                _ if code.types.slots(ty) == 0 => {}
                (Ty::Array(element, own), ..) => waiting.push((
                    run,
                    code.types.first(element),
                    Some(flat_length(code, length, own, traits.at)),
                    traits,
                )),
                (_, Some(resource), _) => {
                    if let Resource::Contents(contents, container, _) = resource {
                        run = if container == Container::Parameters { self.begin_block(run) } else { run };
                        waiting.push((run, contents, length, traits));
                    }
                    self.add_resource(code, run, resource, length, traits);
                }
                (.., record) => waiting.extend(
                    record
                        .iter()
                        .flat_map(|record| record.fields.iter().rev())
                        .map(|own| (run, own.ty, length, field(traits, own))),
                ),
            }
        }
        first
    }

    /// A block that is a whole parameter takes over its request.
    fn begin_block(&mut self, outer: usize) -> usize {
        let request = if self.runs[outer].descriptors.is_empty() && !self.runs[outer].is_block {
            std::mem::take(&mut self.runs[outer].request)
        } else {
            Request::default()
        };
        let run = self.begin(request);
        self.runs[run].is_block = true;
        run
    }

    fn add_resource(
        &mut self,
        code: &mut Code,
        run: usize,
        resource: Resource,
        length: Option<Length>,
        traits: Traits,
    ) {
        let descriptor = code.descriptor_type(resource);
        let mut global = new_global(code, descriptor.unwrap_or(TypeId::UINT), length, traits);
        match resource {
            Resource::Image(image, _) if image.dim == Dim::Subpass => {
                global
                    .annotations
                    .push(Annotation::word(Decoration::InputAttachmentIndex, traits.attachment.unwrap_or(0)));
            }
            Resource::Image(image, texel) if image.kind == ImageKind::Storage => {
                let (format, scalar, needs) = traits.format.unwrap_or_else(|| formats::of_texel(texel, code.is_hlsl()));
                if scalar.is_some_and(|scalar| scalar != image.sampled) {
                    code.fail(codes::ATTRIBUTE, traits.at, format!("the format does not hold texels of `{texel}`"));
                }
                (global.ty, global.needs) = (code.lower.types_mut().with_format(global.ty, format), needs);
            }
            _ => {}
        }
        let id = code.lower.module_mut().globals.add(global);
        let class = register_class(resource, descriptor.is_some_and(|ty| code.lower.types().is_sampler(ty)));
        let is_combined = matches!(resource, Resource::Image(image, _) if image.kind == ImageKind::Combined);
        self.runs[run].descriptors.extend(descriptor.map(|_| (id, (code.is_hlsl() || !is_combined).then_some(class))));
        if let Resource::Elements { counter: Some(kind), .. } = resource {
            let (ty, request) = (code.counter_type(), self.runs[run].request.counter);
            let global = new_global(code, ty, length, traits);
            let counter = code.lower.module_mut().globals.add(global);
            self.all_counters.push(counter);
            match (kind, request) {
                (Counter::Always, None) if !code.is_hlsl() => self.add_block(run, counter, class),
                (Counter::Always, None) => {
                    let run = self.begin(Request {
                        set: self.explicit(self.runs[run].request).map(|at| at.set),
                        ..Request::default()
                    });
                    self.add_block(run, counter, class);
                }
                _ => self.counters.push((counter, id, request)),
            }
        }
    }

    fn shift(&self, class: RegisterClass, space: u32) -> u32 {
        let applies = |shift: &&crate::Shift| {
            shift.class == class
                && shift.space.is_none_or(|own| own == space)
                && shift.stage.is_none_or(|own| own == self.stage)
        };
        self.options.shifts.iter().rfind(applies).map_or(0, |shift| shift.amount)
    }

    fn explicit(&self, request: Request) -> Option<Binding> {
        request.binding.or_else(|| {
            let register = request.register?;
            let shifted = Binding {
                set: register.space,
                binding: register.number.saturating_add(self.shift(register.class, register.space)),
            };
            let mut placements = self.options.placements.iter().filter(|row| row.1.is_none_or(|own| own == self.stage));
            Some(placements.rfind(|row| row.0 == register).map_or(shifted, |row| row.2))
        })
    }

    /// In HLSL the heaps that are used take the first free bindings. In Slang they have the first free set.
    fn assign_heaps(&self, module: &mut Module, taken: &mut Taken) {
        let views: Vec<(Heap, GlobalId)> =
            self.runs.iter().filter_map(|run| Some((run.request.heap?, run.descriptors.first()?.0))).collect();
        let live = if views.is_empty() { return } else { module.live_globals() };
        let [resources, samplers] = self.options.heap_bindings;
        let set = resources.map(|at| at.set).or_else(|| (0..).find(|set| !taken.sets.contains(set))).unwrap_or(0);
        for (heap, asked) in [(Heap::Resources, resources), (Heap::Samplers, samplers), (Heap::Combined, None)] {
            let mut binding = if self.language == catalog::Language::Hlsl {
                asked
            } else {
                Some(Binding { set, binding: heap as u32 })
            };
            for &(_, id) in views.iter().filter(|view| view.0 == heap && live[view.1.index()]) {
                let at = *binding.get_or_insert_with(|| taken.free(Binding { set: 0, binding: 0 }, 1));
                taken.bind(module, id, at);
            }
        }
    }

    /// What asks for a place gets it. The rest go round that, in the order of their declarations.
    pub fn assign(&self, module: &mut Module) {
        let (mut taken, runs) = (Taken::default(), || {
            self.runs.iter().filter(|run| !run.descriptors.is_empty() && run.request.heap.is_none())
        });
        for (run, start) in runs().filter_map(|run| Some((run, self.explicit(run.request)?))) {
            taken.place(module, run, start);
        }
        let (blocks, others): (Vec<&Run>, Vec<&Run>) =
            runs().filter(|run| self.explicit(run.request).is_none()).partition(|run| run.is_block);
        for run in others {
            let set = run.request.set.unwrap_or(self.options.default_set);
            let class = run.descriptors[0].1.filter(|_| self.options.shifts_automatic_bindings);
            let least = class.map_or(0, |class| self.shift(class, set));
            let start = taken.free(Binding { set, binding: least }, run.descriptors.len() as u32);
            taken.place(module, run, start);
        }
        for run in blocks {
            let set = run.request.set.or_else(|| (0..).find(|set| !taken.sets.contains(set))).unwrap_or(0);
            taken.place(module, run, Binding { set, binding: 0 });
        }
        self.assign_heaps(module, &mut taken);
        let live = if self.counters.is_empty() { Vec::new() } else { module.live_globals() };
        for &(counter, buffer, request) in self.counters.iter().filter(|counter| live[counter.0.index()]) {
            let set = Annotation::find(&module.globals[buffer].annotations, Decoration::DescriptorSet).unwrap_or(0);
            let binding =
                request.map_or_else(|| taken.free(Binding { set, binding: 0 }, 1), |binding| Binding { set, binding });
            taken.bind(module, counter, binding);
        }
        for &(id, _) in runs().flat_map(|run| &run.descriptors) {
            module.globals[id].is_kept |= self.options.keeps_bindings;
        }
        module.share_bindings();
    }
}

const MOST_SLOTS: u32 = 1 << 16;

#[derive(Default)]
struct Taken {
    bindings: FxHashSet<Binding>,
    sets: FxHashSet<u32>,
    /// For the latest search: where it began, and the first binding from there on that was free.
    hint: Option<(Binding, u32)>,
}

impl Taken {
    /// The first of `count` free bindings in a row, from `least` on.
    fn free(&mut self, least: Binding, count: u32) -> Binding {
        let is_free = |binding| !self.bindings.contains(&Binding { binding, ..least });
        let from = self.hint.filter(|hint| hint.0 == least).map_or(least.binding, |hint| hint.1);
        let lowest = (from..u32::MAX).find(|&binding| is_free(binding)).unwrap_or(from);
        let binding =
            (lowest..u32::MAX).find(|&first| (first..first.saturating_add(count)).all(is_free)).unwrap_or(lowest);
        self.hint = Some((least, lowest));
        Binding { binding, ..least }
    }

    fn place(&mut self, module: &mut Module, run: &Run, start: Binding) {
        for (offset, &(id, _)) in (0..).zip(&run.descriptors) {
            self.bind(module, id, Binding { binding: start.binding.saturating_add(offset), ..start });
        }
    }

    fn bind(&mut self, module: &mut Module, id: GlobalId, at: Binding) {
        self.bindings.insert(at);
        self.sets.insert(at.set);
        let annotations =
            [Annotation::word(Decoration::DescriptorSet, at.set), Annotation::word(Decoration::Binding, at.binding)];
        module.globals[id].annotations.extend(annotations);
    }
}

fn register_class(resource: Resource, is_sampler: bool) -> RegisterClass {
    match resource {
        _ if is_sampler => RegisterClass::Sampler,
        Resource::Image(image, _) if image.kind == ImageKind::Storage && image.dim != Dim::Subpass => {
            RegisterClass::Unordered
        }
        Resource::Elements { is_writable: true, .. } => RegisterClass::Unordered,
        Resource::Contents(_, Container::Constants | Container::Parameters, _) => RegisterClass::ConstantBuffer,
        _ => RegisterClass::Texture,
    }
}

/// Vulkan has no arrays of arrays of descriptors, so all the dimensions around a resource are one.
fn flat_length(code: &Code, outer: Option<Length>, own: Length, at: Position) -> Length {
    match (outer, own) {
        (None, _) => own,
        (Some(Length::Fixed(rows)), Length::Fixed(each)) if rows.checked_mul(each).is_some() => {
            Length::Fixed(rows * each)
        }
        (Some(Length::Runtime), Length::Fixed(_)) => Length::Runtime,
        _ => {
            code.unsupported(at, "arrays of resources with such an inner size");
            own
        }
    }
}

fn new_global(code: &mut Code, descriptor: TypeId, length: Option<Length>, traits: Traits) -> Global {
    let module = code.lower.module_mut();
    let class: StorageClass = module.descriptor_class(descriptor);
    let ty = length.map_or(descriptor, |length| module.types.array(descriptor, length));
    Global { memory: traits.memory, at: traits.at, is_kept: false, ..Global::new(traits.name, ty, class) }
}
