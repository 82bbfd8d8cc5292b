//! Runs a compute shader, or draws a triangle, on a Vulkan 1.3 device.
//!
//! The loader is the library that `VULKAN_LIB` names, or else the system's.

#[allow(unsafe_code)]
mod vulkan;

use std::ops::Range;

pub use vulkan::Device;

/// The size of each buffer of [`run`].
pub const WORDS: usize = 256;
/// A multiple of any device's alignment for the start of a buffer.
pub const ALIGNMENT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    Uniform,
    Storage,
}

/// A buffer of set 0, or an array of them.
pub struct Binding {
    pub number: u32,
    pub kind: BufferKind,
    /// For each element, its bytes in [`Inputs::memory`]. Each starts at a multiple of [`ALIGNMENT`].
    pub ranges: Vec<Range<usize>>,
}

/// All that a shader can read.
#[derive(Default)]
pub struct Inputs {
    /// What the device's memory starts with. A shader reaches it through bindings, or from [`Device::address`].
    pub memory: Vec<u8>,
    pub bindings: Vec<Binding>,
    pub push_constants: Vec<u8>,
    /// Ids of 32-bit specialization constants, with their values.
    pub specialization: Vec<(u32, u32)>,
}

/// All that a vertex and a fragment shader can read, in set 0.
pub struct Scene {
    /// The width and the height of the picture.
    pub size: u32,
    /// For each location, the values of the three vertices.
    pub attributes: Vec<(u32, [[f32; 4]; 3])>,
    /// The binding of a uniform buffer, and its bytes.
    pub uniforms: (u32, Vec<u8>),
    /// For each binding, an array of combined samplers, each of one colour.
    pub textures: Vec<(u32, Vec<[f32; 4]>)>,
}

/// Dispatches one workgroup, and returns the buffer at binding 0.
///
/// The shader may use three storage buffers in set 0. Binding 1 starts with `input`, and all other words start as
/// zero. The uniform buffer at binding 3 is the memory of binding 1, and the push constants are its first 128 bytes.
pub fn run(module: &[u32], input: &[u32]) -> anyhow::Result<Vec<u32>> {
    const BYTES: usize = WORDS * size_of::<u32>();
    anyhow::ensure!(input.len() <= WORDS, "the input is longer than {WORDS} words");
    testkit::validate(&to_bytes(module), &["--target-env=vulkan1.3"])?;

    let mut memory = vec![0; 3 * BYTES];
    memory[BYTES..][..size_of_val(input)].copy_from_slice(&to_bytes(input));
    let binding = |number: u32| {
        let (kind, place) = if number == 3 { (BufferKind::Uniform, 1) } else { (BufferKind::Storage, number as usize) };
        Binding { number, kind, ranges: std::iter::once(place * BYTES..(place + 1) * BYTES).collect() }
    };
    let push_constants = memory[BYTES..][..128].to_vec();
    let inputs = Inputs { memory, bindings: (0..4).map(binding).collect(), push_constants, ..Inputs::default() };
    let written = Device::open()?.dispatch(module, &inputs)?;
    Ok(written[..BYTES].as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
