//! Collects rows as Rust expressions, shares equal runs of them, and prints the tables.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use crate::gates::Gate;
use crate::hash::{SLOTS, slot_and_tag};

/// The fields of a word's row, with the table that each refers to.
const WORD_FIELDS: [(&str, &str); 7] = [
    ("keywords", "Keyword"),
    ("overloads", "Overload"),
    ("variables", "BuiltinVariable"),
    ("constants", "BuiltinConstant"),
    ("layouts", "LayoutRow"),
    ("attributes", "AttributeRow"),
    ("macros", "PredefinedMacro"),
];
const OTHER_TABLES: &str = "Term Extension ExtensionRow Need CapabilityRow OpaqueRow StageModel BuiltinBlock Param \
                            BuiltinStruct BuiltinField Lowering Step Output WordRow TargetRule";
const PRELUDE: &str = "use crate::{extension::*, gate::*, rule::*, spv::*, table::*, word::*, *};\n";

#[derive(Default)]
struct Table {
    rows: Vec<String>,
    runs: HashMap<Vec<String>, usize>,
}

#[derive(Default)]
struct Word {
    name: String,
    rows: HashMap<&'static str, Vec<String>>,
    extension: Option<usize>,
}

#[derive(Default)]
pub struct Output {
    text: String,
    texts: HashMap<String, usize>,
    tables: BTreeMap<&'static str, Table>,
    gates: HashMap<Gate, String>,
    constants: HashMap<String, usize>,
    words: Vec<Word>,
    word_ids: HashMap<String, usize>,
    /// Items that are not rows of a table.
    pub items: String,
}

impl Output {
    pub fn new() -> Self {
        let mut output = Self::default();
        for name in OTHER_TABLES.split(' ').chain(WORD_FIELDS.map(|field| field.1)) {
            output.tables.insert(name, Table::default());
        }
        output.gate(&Gate::always());
        output
    }

    pub fn text(&mut self, text: &str) -> String {
        let start = *self.texts.entry(text.to_owned()).or_insert_with(|| {
            self.text += text;
            self.text.len() - text.len()
        });
        format!("Text({start},{})", text.len())
    }

    /// Names an expression that many rows have. rustc then checks it only once.
    pub fn constant(&mut self, ty: &str, expression: String) -> String {
        let next = self.constants.len();
        let number = self.constants.entry(expression).or_insert_with_key(|expression| {
            writeln!(self.items, "const SHARED_{next}: {ty} = {expression};").unwrap();
            next
        });
        format!("SHARED_{number}")
    }

    pub fn push(&mut self, table: &'static str, row: String) {
        self.tables.entry(table).or_default().rows.push(row);
    }

    pub fn run(&mut self, table: &'static str, rows: Vec<String>) -> String {
        let (table, length) = (self.tables.entry(table).or_default(), rows.len());
        let start = *table.runs.entry(rows).or_insert_with_key(|rows| {
            table.rows.extend_from_slice(rows);
            if length == 0 { 0 } else { table.rows.len() - length }
        });
        format!("run({start},{length})")
    }

    pub fn extensions(&mut self, extensions: impl IntoIterator<Item = usize>) -> String {
        self.run("Extension", extensions.into_iter().map(|index| format!("Extension({index})")).collect())
    }

    pub fn gate(&mut self, gate: &Gate) -> String {
        if let Some(known) = self.gates.get(gate) {
            return known.clone();
        }
        let mut terms = gate.0.clone();
        // The terms that need no extension are the likeliest to hold.
        terms.sort_by_key(|term| term.with.len());
        let rows = terms.into_iter().map(|term| {
            let (with, without) = (self.extensions(term.with), self.extensions(term.without));
            let versions = format!("desktop:{:?},es:{:?},spirv:{:?}", term.desktop, term.es, term.spirv);
            let sets = format!("stages:{},apis:{},profiles:{}", term.stages, term.apis, term.profiles);
            format!("Term{{{versions},{sets},with:{with},without:{without}}}")
        });
        let rows = rows.collect();
        let text = format!("Gate({})", self.run("Term", rows));
        self.gates.insert(gate.clone(), text.clone());
        text
    }

    fn word_index(&mut self, name: &str) -> usize {
        *self.word_ids.entry(name.to_owned()).or_insert_with(|| {
            self.words.push(Word { name: name.to_owned(), ..Word::default() });
            self.words.len() - 1
        })
    }

    pub fn word(&mut self, name: &str) -> String {
        format!("Word({})", self.word_index(name))
    }

    /// Gives a word one more meaning.
    pub fn define(&mut self, name: &str, table: &'static str, row: String) {
        let index = self.word_index(name);
        self.words[index].rows.entry(table).or_default().push(row);
    }

    pub fn define_extension(&mut self, name: &str, extension: usize) {
        let index = self.word_index(name);
        self.words[index].extension = Some(extension);
    }

    pub fn finish(mut self) -> String {
        let slots = self.write_words();
        let mut code = format!("pub(crate) static TEXT: &str = {:?};\n", self.text);
        writeln!(code, "pub(crate) static WORD_SLOTS: [(u16, u16); {SLOTS}] = {slots:?};").unwrap();
        for (name, table) in std::mem::take(&mut self.tables) {
            let (length, rows) = (table.rows.len(), self.with_repeats_named(name, &table.rows));
            let body = format!("static ROWS: [{name}; {length}] = [\n{rows}];\n&ROWS");
            writeln!(code, "impl Row for {name} {{ #[inline] fn table() -> &'static [Self] {{ {body} }} }}").unwrap();
        }
        format!("{PRELUDE}{}{code}", self.items)
    }

    fn with_repeats_named(&mut self, table: &str, rows: &[String]) -> String {
        let mut uses = HashMap::<&str, usize>::new();
        rows.iter().for_each(|row| *uses.entry(row).or_default() += 1);
        let spell = |row: &String| if uses[row.as_str()] > 2 { self.constant(table, row.clone()) } else { row.clone() };
        rows.iter().map(spell).collect::<Vec<_>>().join(",\n")
    }

    fn write_words(&mut self) -> Vec<(usize, u16)> {
        assert!(self.words.len() < SLOTS * 2 / 3, "the word table needs more slots");
        let mut slots = vec![(0, 0); SLOTS];
        for (index, mut word) in std::mem::take(&mut self.words).into_iter().enumerate() {
            let (first, tag) = slot_and_tag(source::Spelling::new(word.name.as_bytes()).hash);
            let mut probes = (first..).map(|slot| slot % SLOTS);
            let free = probes.find(|&slot| slots[slot].0 == 0).expect("the table is never full");
            slots[free] = (index + 1, tag);
            let mut row = format!("WordRow{{name:{}", self.text(&word.name));
            for (field, table) in WORD_FIELDS {
                if let Some(rows) = word.rows.remove(table) {
                    write!(row, ",{field}:{}", self.run(table, rows)).unwrap();
                }
            }
            row.extend(word.extension.map(|index| format!(",extension:Some(Extension({index}))")));
            self.push("WordRow", format!("{row},..WordRow::MEANINGLESS}}"));
        }
        slots
    }
}

pub fn option(value: Option<String>) -> String {
    value.map_or("None".to_owned(), |value| format!("Some({value})"))
}

/// A constant expression for the union of a `bitflags` type's flags.
pub fn flags<'a>(ty: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().fold(format!("{ty}::empty()"), |all, name| format!("{all}.union({ty}::{})", name.to_uppercase()))
}

pub fn camel_case(name: &str) -> String {
    name.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).collect()
}
