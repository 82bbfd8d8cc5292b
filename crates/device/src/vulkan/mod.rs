//! The Vulkan calls.
//!
//! Safety, for each block in this folder: every handle comes from the one instance and device of a
//! [`Device`], is used on one thread, and is destroyed only by a `Drop`, when the device is idle.

mod draw;
mod image;
mod instance;
mod job;

use anyhow::{Context, Result, ensure};
use ash::vk;

use self::instance::Instance;
use self::job::Job;
use crate::{Inputs, Scene};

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

    /// Draws one triangle, and returns the four floats of each pixel, row by row. The modules must be valid.
    pub fn draw(&mut self, vertex: &[u32], fragment: &[u32], scene: &Scene) -> Result<Vec<f32>> {
        self.with_bytes(|bytes| draw::upload(scene, bytes))?;
        draw::Draw::run(self, [vertex, fragment], scene)?;
        self.with_bytes(|bytes| draw::download(scene, bytes))
    }

    fn create_buffer(&mut self, physical: vk::PhysicalDevice) -> Result<()> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::UNIFORM_BUFFER
            | vk::BufferUsageFlags::VERTEX_BUFFER
            | vk::BufferUsageFlags::TRANSFER_SRC
            | vk::BufferUsageFlags::TRANSFER_DST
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

    /// The buffer lives as long as the `pool` that this creates.
    fn begin_commands(&self, pool: &mut vk::CommandPool) -> Result<vk::CommandBuffer> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
        *pool = unsafe { self.handle.create_command_pool(&info, None) }?;
        let info = vk::CommandBufferAllocateInfo::default().command_pool(*pool).command_buffer_count(1);
        let commands = unsafe { self.handle.allocate_command_buffers(&info) }?[0];
        unsafe { self.handle.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default()) }?;
        Ok(commands)
    }

    /// Lets all later commands, and the host, see what the commands so far write.
    fn wait_for_writes(&self, commands: vk::CommandBuffer) {
        let barrier = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ)];
        unsafe {
            self.handle.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&barrier))
        };
    }

    /// Ends the commands, runs them, and waits.
    fn submit(&self, commands: vk::CommandBuffer) -> Result<()> {
        self.wait_for_writes(commands);
        let info = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
        unsafe {
            self.handle.end_command_buffer(commands)?;
            let queue = self.handle.get_device_queue(self.family, 0);
            self.handle.queue_submit(queue, &[info], vk::Fence::null())?;
            Ok(self.handle.queue_wait_idle(queue)?)
        }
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
