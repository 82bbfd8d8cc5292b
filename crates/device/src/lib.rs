//! Runs a compute shader on a Vulkan 1.3 device.
//!
//! The loader is the library that `VULKAN_LIB` names, or else the system's.

#[allow(unsafe_code)]
mod vulkan;

/// The size of each buffer.
pub const WORDS: usize = 256;

/// Dispatches one workgroup, and returns the buffer at binding 0.
///
/// The shader may use three storage buffers in set 0, and nothing else. Binding 1 starts with
/// `input`, and all other words start as zero.
pub fn run(module: &[u32], input: &[u32]) -> anyhow::Result<Vec<u32>> {
    anyhow::ensure!(input.len() <= WORDS, "the input is longer than {WORDS} words");
    // A driver may do anything with an invalid module.
    let bytes: Vec<u8> = module.iter().flat_map(|word| word.to_le_bytes()).collect();
    testkit::validate(&bytes, &["--target-env=vulkan1.3"])?;
    vulkan::dispatch(module, input)
}
