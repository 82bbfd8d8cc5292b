//! Transform feedback and vertex streams.

use std::collections::BTreeMap;

use catalog::{Gates, Limits, Packing, Slot, Stage, codes};
use ir::{Annotation, Arguments, GlobalId, Module, TypeId};
use smallvec::SmallVec;
use source::{Position, Reporter};
use spirv::{Capability, Decoration, ExecutionMode, StorageClass};

use crate::declared::DeclaredMember;
use crate::layout::LayoutList;
use crate::qualifiers::Qualifiers;
use crate::varyings::arrayed_extent;

/// Sizes saturate here, far past any limit, so that sums of them cannot overflow.
const MOST_BYTES: u32 = 1 << 30;

pub(crate) struct Feedback<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    limits: Limits<'a>,
    /// For the outputs that name none.
    default_buffer: u32,
    default_stream: u32,
    is_used: bool,
    has_streams: bool,
    buffers: BTreeMap<u32, Buffer>,
    /// Each output, with its buffer and its stream.
    outputs: SmallVec<[(GlobalId, u32, u32); 8]>,
}

#[derive(Default)]
struct Buffer {
    stride: Option<(u32, Position)>,
    captured: Vec<std::ops::Range<u32>>,
    alignment: u32,
}

impl<'a> Feedback<'a> {
    pub(crate) fn new(gates: &'a Gates<'a>, limits: Limits<'a>) -> Self {
        let (default_buffer, default_stream, is_used, has_streams, buffers, outputs) = Default::default();
        Self {
            report: gates.report(),
            gates,
            limits,
            default_buffer,
            default_stream,
            is_used,
            has_streams,
            buffers,
            outputs,
        }
    }

    pub(crate) fn set_defaults(&mut self, layout: &LayoutList) {
        self.default_buffer = self.buffer_of(layout);
        self.default_stream = layout.get(Slot::Stream).unwrap_or(self.default_stream);
        self.note_feedback_qualifiers(layout, self.default_buffer);
    }

    pub(crate) fn forget_defaults(&mut self) {
        (self.default_buffer, self.default_stream) = (0, 0);
    }

    /// The defaults for buffer and stream do not reach a builtin unless it is redeclared.
    pub(crate) fn add_builtin(&mut self, module: &Module, id: GlobalId) {
        self.outputs.extend((module.globals[id].class == StorageClass::Output).then_some((id, 0, 0)));
    }

    /// Drops an output that is about to be redeclared.
    pub(crate) fn forget(&mut self, id: GlobalId) {
        self.outputs.retain(|output| output.0 != id);
    }

    fn buffer_of(&self, layout: &LayoutList) -> u32 {
        layout.get(Slot::XfbBuffer).unwrap_or(self.default_buffer)
    }

    fn note_feedback_qualifiers(&mut self, layout: &LayoutList, buffer: u32) {
        self.is_used |=
            [Slot::XfbBuffer, Slot::XfbOffset, Slot::XfbStride].iter().any(|&slot| layout.get(slot).is_some());
        self.has_streams |= layout.get(Slot::Stream).is_some_and(|stream| stream > 0);
        if let Some(entry) = layout.entry(Slot::XfbBuffer) {
            self.limits.check(
                i64::from(entry.value) + 1,
                catalog::limit::MaxTransformFeedbackBuffers,
                entry.at,
                "the buffer",
            );
        }
        let Some(entry) = layout.entry(Slot::XfbStride) else { return };
        self.limits.check(
            (entry.value / 4).into(),
            catalog::limit::MaxTransformFeedbackInterleavedComponents,
            entry.at,
            "the stride",
        );
        let (stride, earlier) = *self.buffers.entry(buffer).or_default().stride.get_or_insert((entry.value, entry.at));
        if stride != entry.value {
            self.report.conflict(
                codes::LAYOUT,
                entry.at,
                format!("buffer {buffer} already has the stride {stride}"),
                earlier,
                "set here",
            );
        }
    }

    /// The size and alignment of a captured value.
    fn captured_extent(&self, module: &Module, ty: TypeId) -> (u32, u32) {
        let extent = ir::layout::Layouts::default().extent(
            module,
            ty,
            ir::layout::Rules { packing: Packing::Scalar, row_major: false },
        );
        (extent.size.min(MOST_BYTES.into()).next_multiple_of(extent.alignment) as u32, extent.alignment as u32)
    }

    /// Records captured bytes, and returns where they end.
    fn capture(&mut self, module: &Module, buffer: u32, offset: u32, ty: TypeId, at: Position) -> u32 {
        let (size, alignment) = self.captured_extent(module, ty);
        let (end, state) = (offset.saturating_add(size), self.buffers.entry(buffer).or_default());
        let overlaps = state.captured.iter().any(|other| other.start < end && offset < other.end);
        state.captured.push(offset..end);
        state.alignment = state.alignment.max(alignment);
        self.report.ensure(!overlaps, codes::OVERLAP, at, "the captured bytes overlap those of another output");
        self.report.ensure(
            offset.is_multiple_of(alignment),
            codes::LAYOUT,
            at,
            "`xfb_offset` must be a multiple of the size of the largest component",
        );
        self.report.ensure(!module.types.is_unsized(ty), codes::ARRAY_SIZE, at, "a captured array needs a size");
        end.min(MOST_BYTES)
    }

    /// An offset on the block captures all its members.
    pub(crate) fn place_captured_members(
        &mut self,
        module: &Module,
        members: &mut [DeclaredMember],
        block: &Qualifiers,
    ) {
        let (buffer, mut next) = (self.buffer_of(&block.layout), block.layout.get(Slot::XfbOffset));
        let stream = block.layout.get(Slot::Stream).unwrap_or(self.default_stream);
        for DeclaredMember { member, qualifiers, at } in members {
            self.note_feedback_qualifiers(&qualifiers.layout, buffer);
            for (slot, own) in [(Slot::XfbBuffer, buffer), (Slot::Stream, stream)] {
                if let Some(entry) = qualifiers.layout.entry(slot).filter(|entry| entry.value != own) {
                    self.report.error(
                        codes::LAYOUT,
                        entry.at,
                        format!("a member's `{}` must be that of its block, {own}", self.report.text(entry.at)),
                    );
                }
            }
            let following = next.map(|next| next.next_multiple_of(self.captured_extent(module, member.ty).1));
            if let Some(offset) = qualifiers.layout.get(Slot::XfbOffset).or(following) {
                member.annotations.push(Annotation::word(Decoration::Offset, offset));
                let end = self.capture(module, buffer, offset, member.ty, *at);
                next = next.and(Some(end));
            }
        }
    }

    pub(crate) fn add_output(
        &mut self,
        module: &mut Module,
        id: GlobalId,
        qualifiers: &Qualifiers,
        members: &[DeclaredMember],
        at: Position,
    ) {
        let (layout, buffer) = (&qualifiers.layout, self.buffer_of(&qualifiers.layout));
        self.note_feedback_qualifiers(layout, buffer);
        if let Some(offset) = layout.get(Slot::XfbOffset).filter(|_| members.is_empty()) {
            self.capture(module, buffer, offset, module.globals[id].ty, at);
            module.globals[id].annotations.push(Annotation::word(Decoration::Offset, offset));
        }
        if arrayed_extent(self.gates.stage(), qualifiers).is_none() {
            self.capture_further_elements(module, module.globals[id].ty, buffer, members);
        }
        let stream = layout.get(Slot::Stream).unwrap_or(self.default_stream);
        self.outputs.push((id, buffer, stream));
    }

    /// Each element of an array of blocks goes to a buffer of its own, from `first` on.
    fn capture_further_elements(&mut self, module: &Module, ty: TypeId, first: u32, members: &[DeclaredMember]) {
        let count = module.types.element_count(ty);
        let buffers = self.limits.get(catalog::limit::MaxTransformFeedbackBuffers).clamp(0, 1024) as u32;
        for buffer in (first.saturating_add(1)..buffers).take(count.saturating_sub(1) as usize) {
            for DeclaredMember { member, at, .. } in members {
                if let Some(offset) = Annotation::find(&member.annotations, Decoration::Offset) {
                    self.capture(module, buffer, offset, member.ty, *at);
                }
            }
        }
    }

    pub(crate) fn finish(self, module: &mut Module) {
        let strides: BTreeMap<u32, u32> =
            self.buffers.iter().map(|(&number, buffer)| (number, self.final_stride(buffer))).collect();
        let names_streams =
            module.intrinsics.values().iter().any(|used| used.opcode == spirv::Op::EmitStreamVertex as u32);
        let has_streams = (self.has_streams || names_streams) && self.gates.stage() == Stage::Geometry;

        if self.is_used {
            module.require(Capability::TransformFeedback, None);
            module.entry.modes.push((ExecutionMode::Xfb.into(), Arguments::None));
        }
        if has_streams {
            module.require(Capability::GeometryStreams, None);
        }
        for &(id, buffer, stream) in &self.outputs {
            let annotations = &mut module.globals[id].annotations;
            annotations.extend(has_streams.then(|| Annotation::word(Decoration::Stream, stream)));
            if self.is_used {
                let stride = strides.get(&buffer).copied().unwrap_or(0);
                annotations.extend([
                    Annotation::word(Decoration::XfbBuffer, buffer),
                    Annotation::word(Decoration::XfbStride, stride),
                ]);
            }
        }
    }

    fn final_stride(&self, buffer: &Buffer) -> u32 {
        let alignment = buffer.alignment.max(1);
        let needed = buffer
            .captured
            .iter()
            .map(|range| range.end.min(MOST_BYTES))
            .max()
            .unwrap_or(0)
            .next_multiple_of(alignment);
        let Some((stride, at)) = buffer.stride else { return needed };
        if stride < needed || stride % alignment != 0 {
            self.report.error(
                codes::LAYOUT,
                at,
                format!("the stride must be at least {needed}, and a multiple of {alignment}"),
            );
        }
        stride
    }
}
