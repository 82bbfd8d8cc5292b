//! Dispatches a compute shader with ash. No binding, offset or size is written here: all come from the shader.
//! The ash calls are in `src/vulkan`.
//!
//! `cargo run --package glslc-rs-device --example dispatch`

use bytemuck::{bytes_of, cast_slice};
use device::{ALIGNMENT, Binding, BufferKind, Device, Inputs};

mod shader {
    glslc_rs_macros::include_program!("examples/shaders/particles.comp", derive = "bytemuck::Pod, bytemuck::Zeroable");
}

/// Appends a buffer to the device's memory, and returns where it starts.
fn bind(inputs: &mut Inputs, binding: shader::bindings::Binding, bytes: &[u8]) -> usize {
    let is_uniform =
        ash::vk::DescriptorType::from_raw(binding.descriptor_type) == ash::vk::DescriptorType::UNIFORM_BUFFER;
    let (kind, start) = (
        if is_uniform { BufferKind::Uniform } else { BufferKind::Storage },
        inputs.memory.len().next_multiple_of(ALIGNMENT),
    );
    inputs.memory.resize(start, 0);
    inputs.memory.extend(bytes);
    inputs.bindings.push(Binding {
        number: binding.binding,
        kind,
        ranges: std::iter::once(start..inputs.memory.len()).collect(),
    });
    start
}

fn main() -> anyhow::Result<()> {
    let wind: shader::Wind = shader::fields::Wind { gust: 1.0, direction: [1.0, -2.0] }.into();
    let frame: shader::Frame = shader::fields::Frame { seconds: 0.5 }.into();
    let particles: [shader::Particle; shader::WORKGROUP_SIZE[0] as usize] =
        [1.0, 3.0].map(|speed| shader::fields::Particle { place: [10.0, 20.0], speed }.into());
    let constants = shader::Specialization { STEPS: 3 };

    let word = |&(id, offset, size): &(u32, u32, usize)| {
        (id, bytemuck::pod_read_unaligned(&bytes_of(&constants)[offset as usize..][..size]))
    };
    let specialization = shader::Specialization::ENTRIES.iter().map(word).collect();
    let mut inputs = Inputs { push_constants: bytes_of(&frame).to_vec(), specialization, ..Inputs::default() };
    bind(&mut inputs, shader::bindings::WIND, bytes_of(&wind));
    let start = bind(&mut inputs, shader::bindings::PARTICLES, cast_slice(&particles));

    let memory = Device::open()?.dispatch(shader::WORDS, &inputs)?;
    let moved: [shader::Particle; 2] = bytemuck::pod_read_unaligned(&memory[start..]);
    println!("{:?}", moved.map(|own| own.place));
    anyhow::ensure!(moved.map(|own| own.place) == [[13.0, 14.0], [16.0, 8.0]], "the device got it wrong");
    Ok(())
}
