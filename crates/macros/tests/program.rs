//! The offsets here follow from the specification's layout rules, and the numbers from Vulkan's.

use std::mem::offset_of;

mod kernel {
    glslc_rs_macros::include_program!(
        "tests/shaders/layouts.comp",
        target = "vulkan1.2",
        derive = "bytemuck::Pod, bytemuck::Zeroable"
    );
}

#[test]
fn a_block_is_filled_by_name_and_has_the_shaders_bytes() {
    let scene: kernel::Scene = kernel::fields::Scene {
        type_: 1.0,
        sun: [2.0, 3.0, 4.0],
        weights: [5.0, 6.0].map(Into::into),
        turn: [[7.0, 0.0, 0.0, 0.0], [0.0; 4], [0.0, 0.0, 8.0, 0.0]],
        light: kernel::fields::Light_in_Scene { range: 9.0, power: 10.0 }.into(),
    }
    .into();
    let floats: &[f32] = bytemuck::cast_slice(bytemuck::bytes_of(&scene));
    let offsets = (1..=10).map(|value| 4 * floats.iter().position(|&own| own == value as f32).unwrap());
    assert_eq!((Vec::from_iter(offsets), floats.len()), (vec![0, 16, 20, 24, 32, 48, 64, 104, 112, 116], 32));
}

#[test]
fn open_arrays_references_and_tight_structs_keep_their_places() {
    use kernel::*;
    assert_eq!((size_of::<Lights>(), offset_of!(Lights, lights), size_of::<Light_in_Lights>()), (4, 4, 8));
    assert_eq!((size_of::<Wide>(), offset_of!(Tight, after)), (12, 12));
    assert_eq!((offset_of!(Node, value), offset_of!(Push, first), size_of::<Push>()), (8, 8, 20));
}

#[test]
fn constants_describe_the_pipeline() {
    use kernel::bindings::{ALL, Binding, LIGHTS, MAIN_SCENE};
    assert_eq!(MAIN_SCENE, Binding { set: 1, binding: 2, count: Some(1), descriptor_type: 6, stages: 0x20 });
    assert_eq!((ALL, kernel::WORKGROUP_SIZE), (&[LIGHTS, MAIN_SCENE][..], [1, 2, 1]));
    assert_eq!(kernel::push_constants::RANGES, [kernel::push_constants::Range { offset: 8, size: 12, stages: 0x20 }]);
    let kernel::Specialization { isFast: is_fast, gain, workgroup_size_x, .. } = kernel::Specialization::default();
    assert_eq!((is_fast, gain, workgroup_size_x), (1, -0.5, 1));
    assert_eq!(kernel::Specialization::ENTRIES, [(1, 0, 4), (2, 8, 8), (7, 16, 4)]);
}

#[cfg(feature = "slang")]
#[test]
fn each_stage_has_a_module() {
    mod scene {
        glslc_rs_macros::include_program!(
            ("tests/shaders/scene.slang", entry_point = "place"),
            ("tests/shaders/scene.slang", entry_point = "shade")
        );
    }
    let inputs = [scene::vert::inputs::IN_POS, scene::vert::inputs::IDS].map(|own| (own.location, own.format));
    assert_eq!((inputs, scene::bindings::MAP.stages), ([(0, 106), (1, 101)], scene::frag::STAGE));
    assert_eq!((scene::vert::ENTRY_POINT, scene::frag::ENTRY_POINT), (c"place", c"shade"));
}
