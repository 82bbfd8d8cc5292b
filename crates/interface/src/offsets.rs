//! The rules for a block whose members name their offsets.

use catalog::{Packing, Slot, codes};
use ir::{Module, StructId};
use source::{Reporter, Severity};

use crate::declared::DeclaredMember;

/// `misaligned` says how to report an offset that has to be rounded up.
pub fn check_offsets(
    module: &Module,
    report: Reporter,
    id: StructId,
    packing: Packing,
    members: &[DeclaredMember],
    misaligned: Severity,
) {
    if members.iter().all(|declared| declared.member.offset.is_none()) {
        return;
    }

    let (mut layouts, rules) = (ir::layout::Layouts::default(), ir::layout::Rules { packing, row_major: false });
    let offsets = layouts.of_struct(module, id, rules);
    let mut ranges = Vec::new();
    for (index, declared) in members.iter().enumerate() {
        let ty = declared.member.ty;
        let extent = layouts.member_extent(module, id, index, rules);
        ranges.push((offsets.offsets[index], offsets.offsets[index].saturating_add(extent.size), declared.at));
        if let Some(entry) = declared
            .qualifiers
            .layout
            .entry(Slot::Offset)
            .filter(|entry| u64::from(entry.value) % extent.alignment != 0)
        {
            let message = format!(
                "the offset of a `{}` must be a multiple of {}",
                ir::Text { module, names: report.tokens().names() }.ty(ty),
                extent.alignment
            );
            report.add(misaligned, codes::LAYOUT, entry.at.into(), message);
        }
    }
    ranges.sort_unstable();
    for pair in ranges.windows(2).filter(|pair| pair[1].0 < pair[0].1) {
        let (earlier, later) = (pair[0].2.min(pair[1].2), pair[0].2.max(pair[1].2));
        let message = format!("`{}` overlaps `{}` at offset {}", report.text(later), report.text(earlier), pair[1].0);
        report.conflict(codes::OVERLAP, later, message, earlier, "the other member");
    }
}
