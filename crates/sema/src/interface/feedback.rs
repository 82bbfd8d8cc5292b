//! Transform feedback and vertex streams.

use smallvec::SmallVec;
use std::collections::BTreeMap;

use catalog::{Packing, Slot, Stage, codes};
use ir::layout::{Layouts as Extents, Rules};
use ir::{Annotation, Arguments, GlobalId, TypeId};
use preprocess::Position;
use spirv::{Capability, Decoration, ExecutionMode};

use crate::checker::Checker;
use crate::qualifiers::{Layouts, Qualifiers};
use crate::types::DeclaredMember;

/// Sizes saturate here, far past any limit, so that sums of them cannot overflow.
const MOST_BYTES: u32 = 1 << 30;

#[derive(Default)]
pub(super) struct Feedback {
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

impl Feedback {
    /// The defaults for buffer and stream do not reach a builtin unless it is redeclared.
    pub fn add_builtin(&mut self, id: GlobalId) {
        self.outputs.push((id, 0, 0));
    }

    /// Drops an output that is about to be redeclared.
    pub fn forget(&mut self, id: GlobalId) {
        self.outputs.retain(|output| output.0 != id);
    }
}

impl Checker<'_> {
    fn buffer_of(&self, layout: &Layouts) -> u32 {
        layout.get(Slot::XfbBuffer).unwrap_or(self.interface.defaults.xfb_buffer)
    }

    pub(super) fn note_feedback_qualifiers(&mut self, layout: &Layouts, buffer: u32) {
        let feedback = &mut self.interface.feedback;
        feedback.is_used |=
            [Slot::XfbBuffer, Slot::XfbOffset, Slot::XfbStride].iter().any(|&slot| layout.get(slot).is_some());
        feedback.has_streams |= layout.get(Slot::Stream).is_some_and(|stream| stream > 0);
        if let Some(entry) = layout.entry(Slot::XfbBuffer) {
            self.check_limit(
                i64::from(entry.value) + 1,
                catalog::limit::MaxTransformFeedbackBuffers,
                entry.at,
                "the buffer",
            );
        }
        let Some(entry) = layout.entry(Slot::XfbStride) else { return };
        self.check_limit(
            (entry.value / 4).into(),
            catalog::limit::MaxTransformFeedbackInterleavedComponents,
            entry.at,
            "the stride",
        );
        let (stride, earlier) =
            *self.interface.feedback.buffers.entry(buffer).or_default().stride.get_or_insert((entry.value, entry.at));
        if stride != entry.value {
            self.conflict(
                codes::LAYOUT,
                entry.at,
                format!("buffer {buffer} already has the stride {stride}"),
                earlier,
                "set here",
            );
        }
    }

    /// The size and alignment of a captured value.
    fn captured_extent(&self, ty: TypeId) -> (u32, u32) {
        let extent =
            Extents::default().extent(&self.ir.module, ty, Rules { packing: Packing::Scalar, row_major: false });
        (extent.size.min(MOST_BYTES.into()).next_multiple_of(extent.alignment) as u32, extent.alignment as u32)
    }

    /// Records captured bytes, and returns where they end.
    fn capture(&mut self, buffer: u32, offset: u32, ty: TypeId, at: Position) -> u32 {
        let (size, alignment) = self.captured_extent(ty);
        let (end, state) = (offset.saturating_add(size), self.interface.feedback.buffers.entry(buffer).or_default());
        let overlaps = state.captured.iter().any(|other| other.start < end && offset < other.end);
        state.captured.push(offset..end);
        state.alignment = state.alignment.max(alignment);
        self.ensure(!overlaps, codes::OVERLAP, at, "the captured bytes overlap those of another output");
        self.ensure(
            offset.is_multiple_of(alignment),
            codes::LAYOUT,
            at,
            "`xfb_offset` must be a multiple of the size of the largest component",
        );
        self.ensure(!self.is_unsized(ty), codes::ARRAY_SIZE, at, "a captured array needs a size");
        end.min(MOST_BYTES)
    }

    /// An offset on the block captures all its members.
    pub(super) fn place_captured_members(&mut self, members: &mut [DeclaredMember], block: &Qualifiers) {
        let (buffer, mut next) = (self.buffer_of(&block.layout), block.layout.get(Slot::XfbOffset));
        let stream = block.layout.get(Slot::Stream).unwrap_or(self.interface.defaults.stream);
        for DeclaredMember { member, qualifiers, at } in members {
            self.note_feedback_qualifiers(&qualifiers.layout, buffer);
            for (slot, own) in [(Slot::XfbBuffer, buffer), (Slot::Stream, stream)] {
                if let Some(entry) = qualifiers.layout.entry(slot).filter(|entry| entry.value != own) {
                    self.error(
                        codes::LAYOUT,
                        entry.at,
                        format!("a member's `{}` must be that of its block, {own}", self.text(entry.at)),
                    );
                }
            }
            let following = next.map(|next| next.next_multiple_of(self.captured_extent(member.ty).1));
            if let Some(offset) = qualifiers.layout.get(Slot::XfbOffset).or(following) {
                member.annotations.push(Annotation::word(Decoration::Offset, offset));
                let end = self.capture(buffer, offset, member.ty, *at);
                next = next.and(Some(end));
            }
        }
    }

    pub(super) fn add_output(
        &mut self,
        id: GlobalId,
        qualifiers: &Qualifiers,
        members: &[DeclaredMember],
        at: Position,
    ) {
        let (layout, buffer) = (&qualifiers.layout, self.buffer_of(&qualifiers.layout));
        self.note_feedback_qualifiers(layout, buffer);
        if let Some(offset) = layout.get(Slot::XfbOffset).filter(|_| members.is_empty()) {
            self.capture(buffer, offset, self.ir.module.globals[id].ty, at);
            self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::Offset, offset));
        }
        if self.arrayed_extent(qualifiers).is_none() {
            self.capture_further_elements(self.ir.module.globals[id].ty, buffer, members);
        }
        let stream = layout.get(Slot::Stream).unwrap_or(self.interface.defaults.stream);
        self.interface.feedback.outputs.push((id, buffer, stream));
    }

    /// Each element of an array of blocks goes to a buffer of its own, from `first` on.
    fn capture_further_elements(&mut self, ty: TypeId, first: u32, members: &[DeclaredMember]) {
        let count = self.types().leaves(ty) / self.types().leaves(self.types().innermost(ty)).max(1);
        let buffers = self.limit(catalog::limit::MaxTransformFeedbackBuffers).clamp(0, 1024) as u32;
        for buffer in (first.saturating_add(1)..buffers).take(count.saturating_sub(1) as usize) {
            for DeclaredMember { member, at, .. } in members {
                if let Some(offset) = Annotation::find(&member.annotations, Decoration::Offset) {
                    self.capture(buffer, offset, member.ty, *at);
                }
            }
        }
    }

    pub(super) fn finish_feedback(&mut self) {
        let feedback = std::mem::take(&mut self.interface.feedback);
        let strides: BTreeMap<u32, u32> =
            feedback.buffers.iter().map(|(&number, buffer)| (number, self.final_stride(buffer))).collect();
        let names_streams =
            self.ir.module.intrinsics.values().iter().any(|used| used.opcode == spirv::Op::EmitStreamVertex as u32);
        let has_streams = (feedback.has_streams || names_streams) && self.stage() == Stage::Geometry;
        let module = &mut self.ir.module;
        if feedback.is_used {
            module.require(Capability::TransformFeedback, None);
            module.entry.modes.push((ExecutionMode::Xfb.into(), Arguments::None));
        }
        if has_streams {
            module.require(Capability::GeometryStreams, None);
        }
        for &(id, buffer, stream) in &feedback.outputs {
            let annotations = &mut module.globals[id].annotations;
            annotations.extend(has_streams.then(|| Annotation::word(Decoration::Stream, stream)));
            if feedback.is_used {
                let stride = strides.get(&buffer).copied().unwrap_or(0);
                annotations.extend([
                    Annotation::word(Decoration::XfbBuffer, buffer),
                    Annotation::word(Decoration::XfbStride, stride),
                ]);
            }
        }
    }

    fn final_stride(&mut self, buffer: &Buffer) -> u32 {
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
            self.error(
                codes::LAYOUT,
                at,
                format!("the stride must be at least {needed}, and a multiple of {alignment}"),
            );
        }
        stride
    }
}
