use catalog::{Api, SpirvVersion, Stage, Target, Word};
use source::Diagnostics;

use crate::{Included, Input, Literal, LiteralError, Unit, preprocess, print};

fn run(text: &str) -> (Unit, Vec<String>) {
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_3 };
    let macros = [("FROM_OPTIONS".to_owned(), Some("7".to_owned()))];
    let input = Input { macros: &macros, ..Input::new("main", text.as_bytes(), Stage::Compute, target) };
    let mut diagnostics = Diagnostics::new(100);
    let mut includer = |request: &crate::IncludeRequest| {
        let text = match request.path {
            "once" => "#pragma once\nonly",
            "self" => "#include \"self\"",
            "open" => "#if 1\n",
            _ => return Err("no such file".to_owned()),
        };
        Ok(Included { name: request.path.into(), identity: request.path.into(), text: Vec::from(text).into() })
    };
    let unit = preprocess(&input, &mut includer, &mut diagnostics);
    (unit, diagnostics.into_sorted().into_iter().map(|diagnostic| diagnostic.message).collect())
}

fn spellings(unit: &Unit) -> String {
    (0..unit.tokens.len() as u32 - 1).map(|position| unit.text(position)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn expands(text: &str, expected: &str) {
    let (unit, messages) = run(&format!("#version 450\n{text}"));
    assert_eq!((spellings(&unit).as_str(), &messages[..]), (expected, &[][..]));
}

#[track_caller]
fn refuses(text: &str, expected: &str) {
    let messages = run(&format!("#version 450\n{text}")).1;
    assert!(matches!(&messages[..], [only] if only.contains(expected)), "{messages:?}");
}

#[test]
fn macros_expand_as_in_c() {
    expands("#define A B + 1\n#define B A\nA FROM_OPTIONS", "A + 1 7");
    expands("#define F(x) (x * x)\nF(F(2)) F + F\n(3)", "( ( 2 * 2 ) * ( 2 * 2 ) ) F + ( 3 * 3 )");
    expands("#define v (v + 1)\n#define ID(x) x\nID(ID(v))", "( v + 1 )");
    expands("#define F(a, b) a | b\nF((1, 2), )", "( 1 , 2 ) |");
    expands("#define G F\n#define F() 1\nG()", "1");
    expands("#define S(x) #x\nS(a  + \"b\")", r#""a + \"b\"""#);
}

#[test]
fn pasting_takes_arguments_as_written() {
    expands("#define N 2\n#define P(a, b) a ## b\n#define Q(a, b) P(a, b)\nP(v, N) Q(v, N) P(, x) P(y, )", "vN v2 x y");
    expands("#define T(a, b, c) z a ## b ## c\nT(image, 2D, MS) T(, , <) T(<, , =)", "z image2DMS z < z <=");
    refuses("#define P(a, b) a ## b\nP(+, x)", "not one token");
}

#[test]
fn conditions_follow_precedence_and_short_circuit() {
    expands("#if 1 + 2 * 3 == 7 && !defined X && (0 && 1 / 0) == 0\nyes\n#else\nno\n#endif", "yes");
    expands("#if 0\n#if 1\n'\n#else\n#endif\n/*\n#endif\n*/\n#elif defined(VULKAN)\nyes\n#elif 1 / 0\n#endif", "yes");
    refuses("#if 1 / 0\n#endif", "division by zero");
    refuses("#if 1\n#else\n#else\n#endif", "after `#else`");
    refuses("#include \"open\"", "has no `#endif`");
}

#[test]
fn continued_lines_join_tokens_and_keep_line_numbers() {
    expands("ab\\\ncd \\\r\n __LINE__ \"x \\\ny\"\r__LINE__", "abcd 4 \"x y\" 6");
    expands("#line 40\n__LINE__ __VERSION__", "40 450");
}

#[test]
fn includes_honour_once_and_the_depth_limit() {
    expands("#include \"once\"\n#include <once>\nend", "only end");
    refuses("#include \"self\"", "limit of 200");
    refuses("#include \"other\"", "no such file");
}

#[test]
fn an_extension_is_enabled_from_its_directive_on() {
    let name = "GL_KHR_shader_subgroup_clustered";
    let (unit, _) = run(&format!("#version 450\na\n#extension {name} : enable\nb\n#extension all : disable\nc"));
    let extension = Word::find(name.as_bytes()).and_then(Word::extension).unwrap();
    assert_eq!([0, 1, 2].map(|at| unit.extensions.at(at).enabled.contains(extension)), [false, true, false]);
}

#[test]
fn literals_are_checked_against_their_width() {
    use catalog::Scalar::*;
    assert_eq!(Literal::integer(b"0xFFFFFFFF"), Ok(Literal::Integer(I32, 0xFFFF_FFFF)));
    assert_eq!(Literal::integer(b"017us"), Ok(Literal::Integer(U16, 15)));
    assert_eq!(Literal::integer(b"4294967296"), Err(LiteralError::TooLarge(I32)));
    assert_eq!(Literal::integer(b"09"), Err(LiteralError::OctalDigit));
    assert_eq!(Literal::float(b"1.e2lf"), Ok(Literal::Float(F64, 100.0)));
    expands("0xE+1 1.0.xx 1e+2f", "0xE + 1 1.0 . xx 1e+2f");
}

/// Whatever the input, there is no panic, and text that is accepted prints as text with the same tokens.
#[test]
fn printing_and_preprocessing_again_changes_nothing() {
    let pieces: Vec<&str> = "A|B|F|F(|(|)|,|+|-|<|=|1|.|e| |\n|\\\n|/**/|\n#define A -\n|\n#define B F(\n|\
                             \n#define F(x) x##1+x\n|\n#if A 1\n|\n#endif\n|\n#undef A\n"
        .split('|')
        .collect();
    let (mut state, mut accepted) = (0x2545_F491_u32, 0);
    for _ in 0..3000 {
        let mut text = "#version 450\n".to_owned();
        for _ in 0..12 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            text += pieces[(state >> 16) as usize % pieces.len()];
        }
        let (unit, messages) = run(&text);
        if messages.is_empty() {
            assert_eq!(spellings(&run(&print(&unit)).0), spellings(&unit), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 300, "only {accepted} inputs were valid");
}

#[test]
fn kept_tokens_are_those_that_the_lexer_gives() {
    #[rustfmt::skip]
    const PIECES: [&str; 32] = [
        "\n#if A\n", "\n#ifdef B\n", "\n#else\n", "\n#elif 1\n", "\n#endif\n", "\n#endif", "\n#define A 1\n", "\n#define F(x) x##x\n",
        "\n#include <a//b>\n", "\n#include \"it's\"", "\n#version 100\n", "\n##else\n", "/*", "*/", "//", "\"", "'c'", "\\\n", "\\", "#",
        "\n", "\r\n", " ", "\x0C", "A", "F(", ")", "name", "1.5e+3", "+", "é", "__LINE__",
    ];
    let (target, mut random) = (Target { api: Api::Vulkan, spirv: SpirvVersion::V1_3 }, fastrand::Rng::with_seed(1));
    for case in 0..2000 {
        let [text, header] = [40, 8].map(|count| String::from_iter((0..count).map(|_| PIECES[random.usize(..32)])));
        let (cache, text) = (crate::TokenCache::default(), format!("#version 450\n{text}"));
        let language = [catalog::Language::Glsl, catalog::Language::Hlsl][case % 2];
        let read = |cache, round: usize| {
            let macros = [(["A", "B"][round % 2].to_owned(), Some("1".to_owned()))];
            let plain = Input::new("main", text.as_bytes(), Stage::Compute, target);
            let input = Input { cache, is_file: true, language, macros: &macros, ..plain };
            let header = header.replace("include", "");
            let found = || Included {
                name: "header".into(),
                identity: "header".into(),
                text: Vec::from(header.clone()).into(),
            };
            let mut diagnostics = Diagnostics::new(100);
            let unit = preprocess(&input, &mut |_| Ok(found()), &mut diagnostics);
            format!("{:?} {} {:?}", unit.tokens, spellings(&unit), diagnostics.into_sorted())
        };
        (0..6).for_each(|round| assert_eq!(read(Some(&cache), round), read(None, round), "{text:?} {header:?}"));
    }
}
