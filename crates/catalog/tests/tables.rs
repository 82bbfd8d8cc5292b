//! Checks that hold across all the tables, and samples of what they say.

use std::collections::HashSet;

use glslc_rs_catalog::{Api, Dialect, Extension, ExtensionSet, Profile, SpirvVersion, Stage, Target, Version, Word};

fn dialect(number: u16, stage: Stage, enabled: impl IntoIterator<Item = Extension>) -> Dialect {
    let profile = if matches!(number, 310 | 320) { Profile::Es } else { Profile::Core };
    let mut extensions = ExtensionSet::default();
    enabled.into_iter().for_each(|extension| extensions.set(extension, true));
    let target = Target { api: Api::Vulkan, spirv: SpirvVersion::V1_6 };
    Dialect { version: Version { number, profile }, stage, target, extensions }
}

fn word(name: &str) -> Word {
    Word::find(name.as_bytes()).unwrap_or_else(|| panic!("the tables lack `{name}`"))
}

fn count_overloads(name: &str, dialect: &Dialect) -> usize {
    word(name).overloads().iter().filter(|overload| overload.gate.is_open(dialect)).count()
}

#[test]
fn open_overloads_differ_in_their_parameters() {
    for number in [140, 330, 400, 450, 460, 310, 320] {
        for (stage, ..) in Stage::ALL {
            let dialect = dialect(number, stage, Extension::all());
            for word in Word::all() {
                let mut signatures = HashSet::new();
                for overload in word.overloads().iter().filter(|overload| overload.gate.is_open(&dialect)) {
                    let types: Vec<_> = overload.params.rows().iter().map(|param| param.ty).collect();
                    assert!(
                        signatures.insert(types.clone()),
                        "`{}` repeats {types:?} in {number} {stage:?}",
                        word.name()
                    );
                }
            }
        }
    }
}

#[test]
fn an_extension_adds_its_types_to_core_functions() {
    let floats = word("GL_EXT_shader_atomic_float").extension();
    assert_eq!(count_overloads("atomicAdd", &dialect(450, Stage::Compute, None)), 2);
    assert_eq!(count_overloads("atomicAdd", &dialect(450, Stage::Compute, floats)), 4);
    assert_eq!(count_overloads("atomicMin", &dialect(450, Stage::Compute, floats)), 2);
}

#[test]
fn an_es_precision_holds_only_in_es() {
    let is_relaxed = |number| {
        let dialect = dialect(number, Stage::Fragment, None);
        let row = word("gl_PointCoord").variables().iter().find(|row| row.gate.is_open(&dialect));
        row.map(|row| row.precision.is_relaxed())
    };
    assert_eq!((is_relaxed(310), is_relaxed(450)), (Some(true), Some(false)));
}
