//! Reads the entries of `layout(...)`.

use catalog::{Feature, Layout, Slot, Word, codes};
use grammar::ast::{Argument, ExprId, ExprKind};
use interface::{LayoutEntry, LayoutList};
use source::{List, Position};

use crate::sites::layout_rows;
use crate::walk::Walk;

fn takes_value(meaning: Layout) -> bool {
    matches!(meaning, Layout::Value(_) | Layout::ModeValue(..) | Layout::DecorateValue(_))
}

/// The values that a slot takes, ends included.
fn bounds(slot: Slot) -> (i64, i64) {
    match slot {
        Slot::Location => (0, 4094),
        Slot::Component => (0, 3),
        Slot::Index => (0, 1),
        Slot::XfbOffset => (0, 8190),
        Slot::XfbStride => (0, 16382),
        Slot::InputAttachmentIndex => (0, 254),
        Slot::LocalSizeX | Slot::LocalSizeY | Slot::LocalSizeZ | Slot::Vertices | Slot::Invocations => {
            (1, i32::MAX.into())
        }
        _ => (0, i32::MAX.into()),
    }
}

impl Walk<'_> {
    pub fn layout_qualifier(&mut self, layouts: &mut LayoutList, arguments: List<Argument>) {
        for &Argument { name, value } in &self.ast[arguments] {
            if let Some(entry) = name.and_then(|name| self.layout_entry(name, value)) {
                layouts.push(entry);
            }
        }
    }

    fn layout_entry(&mut self, at: Position, value: Option<ExprId>) -> Option<LayoutEntry> {
        let rows = layout_rows(self.unit, at);
        if rows.is_empty() {
            let (name, known) = (self.report.text(at), Word::all().filter(|word| !word.layouts().is_empty()));
            self.report
                .error(codes::LAYOUT, at, format!("there is no layout qualifier `{name}`"))
                .suggest(source::closest(&name, known.map(Word::name)));
            return None;
        }
        let errors = self.report.error_count();
        let row = self.gates.available(rows, |row| row.gate, at)?;
        let is_stage_wrong =
            self.report.error_count() > errors && self.gates.explain(&[row.gate], at).extensions.is_empty();
        if is_stage_wrong && !matches!(row.meaning, Layout::Value(Slot::Location | Slot::Binding) | Layout::Flag(_)) {
            return None;
        }
        if takes_value(row.meaning) != value.is_some() {
            let problem = if value.is_some() { "takes no value" } else { "needs a value, as in `= 0`" };
            self.report.error(codes::LAYOUT, at, format!("`{}` {problem}", self.report.text(at)));
            return None;
        }
        self.lower.module_mut().need(row.needs, Some(at));
        // Only the offset of a heap need not be constant.
        let constant = value.filter(|_| row.meaning != Layout::Value(Slot::HeapOffset));
        Some(LayoutEntry {
            at,
            meaning: row.meaning,
            value: constant.map_or(0, |value| self.layout_value(row.meaning, value, at)),
        })
    }

    /// A wrong value is replaced by a harmless one, so that the qualifier is not also reported as missing.
    fn layout_value(&mut self, meaning: Layout, expr: ExprId, name: Position) -> u32 {
        let range = self.range(expr);
        let (least, most) = match meaning {
            Layout::Value(Slot::Index) if self.gates.allows(Feature::SubroutineIndices, name) => (0, i32::MAX.into()),
            Layout::Value(slot) => bounds(slot),
            _ => (i32::MIN.into(), u32::MAX.into()),
        };
        let Some(value) = self.known_integer(expr, "the value of a layout qualifier") else { return 1 };
        if !matches!(self.ast.exprs[expr].kind, ExprKind::Literal | ExprKind::Parenthesized(_)) && value >= 0 {
            self.gates.require(Feature::ConstantLayoutValues, range);
        }
        let wants_power = matches!(meaning, Layout::Value(Slot::Align | Slot::ReferenceAlign | Slot::DescriptorStride));
        let problem = match value {
            _ if value < least => format!("at least {least}"),
            _ if value > most => format!("at most {most}"),
            _ if wants_power && value.count_ones() != 1 => "a power of two".to_owned(),
            _ => return value as u32,
        };
        self.report.error(
            codes::LAYOUT,
            range,
            format!("`{}` must be {problem}, but is {value}", self.report.text(name)),
        );
        1
    }
}
