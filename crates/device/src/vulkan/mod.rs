//! The Vulkan calls.
//!
//! Safety, for each block in this folder: every handle comes from the one instance and device of a
//! [`Device`], is used on one thread, and is destroyed only by a `Drop`, when the device is idle.

mod instance;
mod job;

use anyhow::{Context, Result, ensure};
use ash::vk;

use self::instance::Instance;
use self::job::Job;
use crate::Inputs;

const MEMORY_BYTES: usize = 1 << 20;

/// An open device, with one buffer that holds all that its shaders read and write.
pub struct Device {
    handle: ash::Device,
    family: u32,
    /// These two are null until they are created, and destroying a null handle does nothing.
    buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    instance: Instance,
}

impl Device {
    pub fn open() -> Result<Self> {
        let instance = Instance::new()?;
        let (physical, family) = instance.choose_device()?;
        let handle = instance.open(physical, family)?;
        let mut device =
            Self { handle, family, buffer: vk::Buffer::null(), memory: vk::DeviceMemory::null(), instance };
        device.create_buffer(physical)?;
        Ok(device)
    }

    /// The address that a shader has for the start of [`Inputs::memory`].
    pub fn address(&self) -> u64 {
        unsafe { self.handle.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(self.buffer)) }
    }

    /// Runs one workgroup, and returns what has become of [`Inputs::memory`].
    ///
    /// Validate the module first: a driver may do anything with an invalid one.
    pub fn dispatch(&mut self, module: &[u32], inputs: &Inputs) -> Result<Vec<u8>> {
        let size = inputs.memory.len();
        ensure!(size <= MEMORY_BYTES, "the input is longer than {MEMORY_BYTES} bytes");
        self.with_bytes(|bytes| bytes[..size].copy_from_slice(&inputs.memory))?;
        Job::run(self, module, inputs)?;
        self.with_bytes(|bytes| bytes[..size].to_vec())
    }

    fn create_buffer(&mut self, physical: vk::PhysicalDevice) -> Result<()> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::UNIFORM_BUFFER
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let info = vk::BufferCreateInfo::default().size(MEMORY_BYTES as u64).usage(usage);
        self.buffer = unsafe { self.handle.create_buffer(&info, None) }?;

        let needs = unsafe { self.handle.get_buffer_memory_requirements(self.buffer) };
        let offered = unsafe { self.instance.handle.get_physical_device_memory_properties(physical) };
        let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let (index, _) = (0..)
            .zip(offered.memory_types_as_slice())
            .find(|(index, kind)| needs.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(mappable))
            .context("the device has no memory that the host can map")?;
        let mut addressable = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        self.memory = unsafe { self.handle.allocate_memory(&info.push_next(&mut addressable), None) }?;
        Ok(unsafe { self.handle.bind_buffer_memory(self.buffer, self.memory, 0) }?)
    }

    fn with_bytes<T>(&mut self, access: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        let start = unsafe { self.handle.map_memory(self.memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty()) }?;
        // Safety: the mapping covers the buffer, and no dispatch is running.
        let result = access(unsafe { std::slice::from_raw_parts_mut(start.cast(), MEMORY_BYTES) });
        unsafe { self.handle.unmap_memory(self.memory) };
        Ok(result)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        unsafe {
            self.handle.destroy_buffer(self.buffer, None);
            self.handle.free_memory(self.memory, None);
            self.handle.destroy_device(None);
        }
    }
}
