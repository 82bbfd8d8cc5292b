//! Reads the entries of `layout(...)`.

use catalog::{Feature, Layout, LayoutFlag, LayoutRow, Packing, Scalar, Slot, Word, codes};
use grammar::ast::{Argument, ExprId, ExprKind};
use ir::Annotation;
use preprocess::Position;
use smallvec::SmallVec;
use source::List;

use crate::checker::Checker;

#[derive(Clone, Copy)]
pub(crate) struct LayoutEntry {
    pub at: Position,
    pub meaning: Layout,
    pub value: u32,
    /// The value as it is written.
    pub expr: Option<ExprId>,
    /// The other meanings of the word, of which the declaration may pick one.
    pub rows: &'static [LayoutRow],
}

/// Of two entries for one thing, the later one counts.
#[derive(Clone, Default)]
pub(crate) struct Layouts(pub SmallVec<[LayoutEntry; 2]>);

impl Layouts {
    pub fn entry(&self, slot: Slot) -> Option<&LayoutEntry> {
        self.0.iter().rfind(|entry| matches!(entry.meaning, Layout::Value(own) if own == slot))
    }

    pub fn get(&self, slot: Slot) -> Option<u32> {
        self.entry(slot).map(|entry| entry.value)
    }

    pub fn flag(&self, flag: LayoutFlag) -> Option<Position> {
        self.0.iter().find(|entry| matches!(entry.meaning, Layout::Flag(own) if own == flag)).map(|entry| entry.at)
    }

    fn last<T>(&self, pick: impl Fn(Layout) -> Option<T>) -> Option<(T, Position)> {
        self.0.iter().rev().find_map(|entry| Some((pick(entry.meaning)?, entry.at)))
    }

    pub fn packing(&self) -> Option<(Packing, Position)> {
        self.last(|meaning| if let Layout::Packing(packing) = meaning { Some(packing) } else { None })
    }

    pub fn row_major(&self) -> Option<bool> {
        self.last(|meaning| if let Layout::RowMajor(is_set) = meaning { Some(is_set) } else { None })
            .map(|found| found.0)
    }

    pub fn format(&self) -> Option<((spirv::ImageFormat, Scalar), Position)> {
        self.last(|meaning| if let Layout::Format(format, scalar) = meaning { Some((format, scalar)) } else { None })
    }

    pub(super) fn annotations(&self) -> impl Iterator<Item = Annotation> {
        self.0.iter().filter_map(|entry| match entry.meaning {
            Layout::Decorate(decoration) => Some(Annotation::flag(decoration)),
            Layout::DecorateValue(decoration) => Some(Annotation::word(decoration, entry.value)),
            _ => None,
        })
    }
}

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

impl Checker<'_> {
    pub(super) fn layout_qualifier(&mut self, layouts: &mut Layouts, arguments: List<Argument>) {
        for &Argument { name, value } in &self.ast[arguments] {
            if let Some(entry) = name.and_then(|name| self.layout_entry(name, value)) {
                layouts.0.push(entry);
            }
        }
    }

    fn layout_entry(&mut self, at: Position, value: Option<ExprId>) -> Option<LayoutEntry> {
        let rows_of = |word: Option<Word>| word.map(Word::layouts).filter(|rows| !rows.is_empty());
        let rows = rows_of(self.unit.word(at)).or_else(|| rows_of(Word::find(&self.spelling(at).to_ascii_lowercase())));
        let Some(rows) = rows else {
            let (name, known) = (self.text(at), Word::all().filter(|word| !word.layouts().is_empty()));
            self.error(codes::LAYOUT, at, format!("there is no layout qualifier `{name}`"))
                .suggest(source::closest(&name, known.map(Word::name)));
            return None;
        };
        let errors = self.error_count();
        let row = self.available(rows, |row| row.gate, at)?;
        let is_stage_wrong = self.error_count() > errors && self.explain(&[row.gate], at).extensions.is_empty();
        if is_stage_wrong && !matches!(row.meaning, Layout::Value(Slot::Location | Slot::Binding) | Layout::Flag(_)) {
            return None;
        }
        if takes_value(row.meaning) != value.is_some() {
            let problem = if value.is_some() { "takes no value" } else { "needs a value, as in `= 0`" };
            self.error(codes::LAYOUT, at, format!("`{}` {problem}", self.text(at)));
            return None;
        }
        self.ir.module.need(row.needs, Some(at));
        // Only the offset of a heap need not be constant.
        let constant = value.filter(|_| row.meaning != Layout::Value(Slot::HeapOffset));
        Some(LayoutEntry {
            at,
            meaning: row.meaning,
            value: constant.map_or(0, |value| self.layout_value(row.meaning, value, at)),
            expr: value,
            rows,
        })
    }

    /// A wrong value is replaced by a harmless one, so that the qualifier is not also reported as missing.
    fn layout_value(&mut self, meaning: Layout, expr: ExprId, name: Position) -> u32 {
        let range = self.range(expr);
        let (least, most) =
            if let Layout::Value(slot) = meaning { bounds(slot) } else { (i32::MIN.into(), u32::MAX.into()) };
        let Some(value) = self.known_integer(expr, "the value of a layout qualifier") else { return 1 };
        if !matches!(self.ast.exprs[expr].kind, ExprKind::Literal | ExprKind::Parenthesized(_)) && value >= 0 {
            self.require(Feature::ConstantLayoutValues, range);
        }
        let wants_power = matches!(meaning, Layout::Value(Slot::Align | Slot::ReferenceAlign | Slot::DescriptorStride));
        let problem = match value {
            _ if value < least => format!("at least {least}"),
            _ if value > most => format!("at most {most}"),
            _ if wants_power && value.count_ones() != 1 => "a power of two".to_owned(),
            _ => return value as u32,
        };
        self.error(codes::LAYOUT, range, format!("`{}` must be {problem}, but is {value}", self.text(name)));
        1
    }
}
