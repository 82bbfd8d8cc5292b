//! Reads the text form that [`ir::Text`] writes. Labels and locals may have any names, a label is only
//! needed where it is used, and `;` may stand for a line break. Before the functions may come:
//!
//! ```text
//! struct Pair = int, float
//! global @out: int = Output
//! spec N = 4
//! ```
//!
//! The last function is the entry point.

use catalog::spv::Needs;
use catalog::{Api, BuiltinType, Effect, Memory, Precision, SpirvVersion, Target};
use ir::*;
use rustc_hash::FxHashMap;
use source::Names;
use spirv::{ExecutionModel, GlslStd450Op, StorageClass};

pub fn parse(text: &str) -> (Module, Names) {
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_4 };
    let module = Module::new(target, ExecutionModel::GLCompute);
    let mut parser = Parser { ir: Builder::new(module), names: Names::default(), known: FxHashMap::default() };
    let mut parts =
        text.split("fn ").map(|part| part.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()));
    parts.next().unwrap().for_each(|line| parser.declaration(line));
    parts.for_each(|lines| parser.function(&lines.collect::<Vec<_>>()));
    (parser.ir.module, parser.names)
}

struct Parser<'t> {
    ir: Builder,
    names: Names,
    known: FxHashMap<&'t str, Value>,
}

/// Splits at the commas outside parentheses.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    text.split(separates).map(str::trim).filter(|item| !item.is_empty())
}

fn named<T: std::fmt::Debug>(name: &str, from_number: impl Fn(u32) -> Option<T>) -> T {
    (0..6000)
        .filter_map(from_number)
        .find(|found| format!("{found:?}") == name)
        .unwrap_or_else(|| panic!("no `{name}`"))
}

impl<'t> Parser<'t> {
    fn declaration(&mut self, line: &'t str) {
        let (keyword, rest) = line.split_once(' ').unwrap();
        let (head, definition) = rest.split_once(" = ").unwrap();
        let (name, ty) = head.split_once(": ").unwrap_or((head, "void"));
        let symbol = self.names.intern(name.trim_start_matches('@').as_bytes());
        let value = match keyword {
            "struct" => {
                let members = list(definition).map(|ty| Member::new(symbol, self.ty(ty))).collect();
                Value::Type(self.ir.module.types.add_struct(Struct::new(symbol, members)))
            }
            "global" => {
                let global = Global::new(symbol, self.ty(ty), named(definition, StorageClass::from_u32));
                Value::Global(self.ir.module.globals.add(global))
            }
            _ => {
                let default = self.value(definition).as_const().unwrap();
                self.ir.module.constants.parameter(0, symbol, default).into()
            }
        };
        self.known.insert(name, value);
    }

    fn ty(&mut self, text: &str) -> TypeId {
        if let Some((element, length)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
            let element = self.ty(element);
            return self.ir.module.types.array(element, Length::Fixed(length.parse().unwrap()));
        }
        if let Some(&Value::Type(ty)) = self.known.get(text) {
            return ty;
        }
        let images = catalog::Image::KINDS.map(|kind| {
            let (dim, sampled) = (catalog::Dim::D2, catalog::Scalar::F32);
            BuiltinType::image(catalog::Image {
                kind,
                dim,
                sampled,
                arrayed: false,
                multisampled: false,
                shadow: false,
            })
        });
        let mut builtins = (0..=BuiltinType::VOID.0).map(BuiltinType).chain(images);
        TypeId::builtin(builtins.find(|ty| ty.to_string() == text).unwrap_or_else(|| panic!("no type `{text}`")))
    }

    fn value(&mut self, text: &str) -> Value {
        if let Some(&known) = self.known.get(text) {
            return known;
        } else if let Some(word) = text.strip_prefix('#') {
            return Value::Literal(word.parse().unwrap());
        } else if let Some(index) = text.strip_prefix("param") {
            return Value::Param(index.parse().unwrap());
        }
        let (ty, components) = match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((ty, components)) => (self.ty(ty), components),
            None if text.parse::<bool>().is_ok() => (TypeId::BOOL, text),
            None => (if text.contains('.') { TypeId::FLOAT } else { TypeId::INT }, text),
        };
        if components == "undefined" {
            return self.ir.module.constants.undefined(ty).into();
        }
        let scalar = ty.numeric().unwrap().scalar;
        let bits = |text: &str| match text.parse::<bool>() {
            Ok(truth) => truth.into(),
            _ if scalar.is_float() => text.parse::<f64>().unwrap().to_bits(),
            _ => {
                text.parse::<i64>().unwrap_or_else(|_| panic!("no value `{text}`")) as u64
                    & u64::MAX >> (64 - scalar.bits())
            }
        };
        self.ir.module.constants.numeric(ty, &list(components).map(bits).collect::<Vec<_>>()).into()
    }

    fn function(&mut self, lines: &[&'t str]) {
        let (head, result) = lines[0].split_once(" -> ").unwrap_or((lines[0], "void"));
        let (name, params) = head.trim_end_matches(')').split_once('(').unwrap();
        self.ir.function = Function::new(self.names.intern(name.as_bytes()), self.ty(result));
        for text in list(params) {
            let (ty, class) =
                (self.ty(text.trim_start_matches('&')), text.starts_with('&').then_some(StorageClass::Function.into()));
            let param =
                Param { name: Default::default(), ty, class, precision: Precision::None, memory: Memory::empty() };
            self.ir.function.params.push(param);
        }
        let (locals, body) =
            lines[1..].split_at(lines[1..].iter().take_while(|line| line.starts_with("local ")).count());
        locals.iter().for_each(|line| self.local(&line["local ".len()..]));
        for (index, line) in body.iter().enumerate() {
            self.known.insert(line.split([':', ' ']).next().unwrap(), Value::Inst(InstId::new(index)));
        }
        body.iter().for_each(|line| self.inst(line));
        self.ir.module.entry.function = self.ir.module.functions.add(self.ir.function.clone());
        self.known.insert(name, Value::Function(self.ir.module.entry.function));
    }

    fn local(&mut self, text: &'t str) {
        let (head, initializer) =
            text.split_once(" = ").map_or((text, None), |(head, value)| (head, self.value(value).as_const()));
        let (name, ty) = head.split_once(": ").unwrap();
        let (ty, id) = (self.ty(ty), self.ir.function.locals.next_id());
        self.known.insert(name, self.ir.temporary(ty, Precision::None));
        self.ir.function.locals[id].initializer = initializer;
    }

    fn inst(&mut self, line: &str) {
        let mut pieces = line.split(" !");
        let line = pieces.next().unwrap();
        let (label, rest) = line.split_once(" = ").unwrap_or(("", line));
        let ty = label.split_once(": ").map_or(TypeId::VOID, |(_, ty)| self.ty(ty));
        let (op, operands) = rest.split_once(' ').unwrap_or((rest, ""));
        let (op, operands) = (self.op(op), list(operands).map(|text| self.value(text)).collect::<Vec<_>>());
        let id = self.ir.push(op, ty, &operands);
        let inst = &mut self.ir.function[id];
        for flag in pieces {
            match InstFlags::from_name(flag) {
                Some(flag) => inst.flags |= flag,
                None if flag == "RELAXED" => inst.precision = Precision::Medium,
                None => inst.memory |= Memory::from_name(flag).unwrap(),
            }
        }
    }

    fn op(&mut self, text: &str) -> Op {
        use Op::*;
        let (name, detail) = text.split_once('.').unwrap_or((text, "0"));
        let plain = [
            Access,
            Load,
            Store,
            Phi,
            Else,
            EndIf,
            BreakUnless,
            Continuing,
            EndLoop,
            Case,
            EndSwitch,
            Break,
            Continue,
            Return,
        ];
        let effects = [Effect::Pure, Effect::Reads, Effect::Convergent, Effect::Writes, Effect::Terminates];
        if let Some(effect) = effects.into_iter().find(|effect| format!("{effect:?}") == name) {
            return self.ir.intrinsic(named(detail, spirv::Op::from_u32) as u32, effect, Needs::EMPTY, Vec::new());
        }
        match (name, detail.parse(), self.known.get(detail)) {
            ("If", Ok(control), _) => If(control),
            ("Switch", Ok(control), _) => Switch(control),
            ("Loop", Ok(mask), _) => {
                Loop((mask != 0).then(|| self.ir.module.loop_hints.add(LoopHints { mask, operands: Vec::new() })))
            }
            ("Call", _, Some(&Value::Function(callee))) => Call(callee),
            ("std", ..) => Math(named(detail, GlslStd450Op::from_u32)),
            _ => plain
                .into_iter()
                .find(|op| format!("{op:?}") == name)
                .unwrap_or_else(|| Core(named(name, spirv::Op::from_u32))),
        }
    }
}
