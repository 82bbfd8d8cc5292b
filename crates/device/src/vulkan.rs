//! The Vulkan calls.
//!
//! Safety, for each block here: every handle comes from the one instance and device of a
//! `dispatch`, is used on one thread, and is destroyed only by a `Drop`, when the device is idle.

use anyhow::{Context, Result};
use ash::vk;

use crate::WORDS;

const BINDINGS: u32 = 3;
/// A multiple of any device's alignment for storage buffers, so that one buffer can hold all bindings.
const BYTES: u64 = (WORDS * size_of::<u32>()) as u64;

pub fn dispatch(module: &[u32], input: &[u32]) -> Result<Vec<u32>> {
    let instance = Instance::new()?;
    let mut job = Job::new(&instance)?;
    job.create_buffer()?;
    job.create_pipeline(module)?;
    job.with_words(|words| {
        words.fill(0);
        words[WORDS..][..input.len()].copy_from_slice(input);
    })?;
    let descriptors = job.create_descriptors()?;
    let commands = job.record(descriptors)?;
    job.submit(commands)?;
    job.with_words(|words| words[..WORDS].to_vec())
}

struct Instance {
    handle: ash::Instance,
    /// Keeps the library loaded.
    _entry: ash::Entry,
}

impl Instance {
    fn new() -> Result<Self> {
        let entry = match std::env::var_os("VULKAN_LIB") {
            Some(path) => unsafe { ash::Entry::load_from(path) },
            None => unsafe { ash::Entry::load() },
        };
        let entry = entry.context("cannot load Vulkan; VULKAN_LIB can name the loader")?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        Ok(Self { handle: unsafe { entry.create_instance(&info, None) }?, _entry: entry })
    }

    /// The first device that will do, and a family of its queues that can compute.
    fn choose_device(&self) -> Result<(vk::PhysicalDevice, u32)> {
        let with_family = |device| {
            let version = unsafe { self.handle.get_physical_device_properties(device) }.api_version;
            let families = unsafe { self.handle.get_physical_device_queue_family_properties(device) };
            let family = families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE))?;
            (version >= vk::API_VERSION_1_3).then_some((device, family as u32))
        };
        let devices = unsafe { self.handle.enumerate_physical_devices() }?;
        devices.into_iter().find_map(with_family).context("no device has Vulkan 1.3")
    }

    /// Opens the device with all its core features, robust buffer access among them, and float atomics.
    fn open(&self, device: vk::PhysicalDevice, family: u32) -> Result<ash::Device> {
        let mut vulkan11 = vk::PhysicalDeviceVulkan11Features::default();
        let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default();
        let mut float_atomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut vulkan11)
            .push_next(&mut vulkan12)
            .push_next(&mut vulkan13)
            .push_next(&mut float_atomics);
        unsafe { self.handle.get_physical_device_features2(device, &mut features) };
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let extensions = [ash::ext::shader_atomic_float::NAME.as_ptr()];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut features);
        unsafe { self.handle.create_device(device, &info, None) }
            .context("cannot open the device with VK_EXT_shader_atomic_float")
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        unsafe { self.handle.destroy_instance(None) };
    }
}

struct Job<'a> {
    instance: &'a Instance,
    physical: vk::PhysicalDevice,
    family: u32,
    device: ash::Device,
    objects: Objects,
}

/// Each is null until it is created, and destroying a null handle does nothing.
#[derive(Default)]
struct Objects {
    buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    shader: vk::ShaderModule,
    set_layout: vk::DescriptorSetLayout,
    pipeline_layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    descriptor_pool: vk::DescriptorPool,
    command_pool: vk::CommandPool,
}

impl<'a> Job<'a> {
    fn new(instance: &'a Instance) -> Result<Self> {
        let (physical, family) = instance.choose_device()?;
        Ok(Self { instance, physical, family, device: instance.open(physical, family)?, objects: Objects::default() })
    }

    fn create_buffer(&mut self) -> Result<()> {
        let Self { device, objects, .. } = self;
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        let info = vk::BufferCreateInfo::default().size(BYTES * u64::from(BINDINGS)).usage(usage);
        objects.buffer = unsafe { device.create_buffer(&info, None) }?;

        let needs = unsafe { device.get_buffer_memory_requirements(objects.buffer) };
        let offered = unsafe { self.instance.handle.get_physical_device_memory_properties(self.physical) };
        let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let (index, _) = (0..)
            .zip(offered.memory_types_as_slice())
            .find(|(index, kind)| needs.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(mappable))
            .context("the device has no memory that the host can map")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        objects.memory = unsafe { device.allocate_memory(&info, None) }?;
        Ok(unsafe { device.bind_buffer_memory(objects.buffer, objects.memory, 0) }?)
    }

    fn with_words<T>(&mut self, access: impl FnOnce(&mut [u32]) -> T) -> Result<T> {
        let memory = self.objects.memory;
        let start = unsafe { self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty()) }?;
        // Safety: a mapping is aligned, this one covers the buffer, and no dispatch is running.
        let result = access(unsafe { std::slice::from_raw_parts_mut(start.cast(), WORDS * BINDINGS as usize) });
        unsafe { self.device.unmap_memory(memory) };
        Ok(result)
    }

    fn create_pipeline(&mut self, module: &[u32]) -> Result<()> {
        let Self { device, objects, .. } = self;
        let binding = |number| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(number)
                .descriptor_type(vk::DescriptorType::STORAGE_BUFFER)
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::COMPUTE)
        };
        let bindings: Vec<_> = (0..BINDINGS).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        objects.set_layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(std::slice::from_ref(&objects.set_layout));
        objects.pipeline_layout = unsafe { device.create_pipeline_layout(&info, None) }?;
        let info = vk::ShaderModuleCreateInfo::default().code(module);
        objects.shader = unsafe { device.create_shader_module(&info, None) }?;

        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(objects.shader)
            .name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(objects.pipeline_layout);
        let pipelines = unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        objects.pipeline = pipelines.map_err(|(_, error)| error)?[0];
        Ok(())
    }

    fn create_descriptors(&mut self) -> Result<vk::DescriptorSet> {
        let Self { device, objects, .. } = self;
        let sizes = [vk::DescriptorPoolSize { ty: vk::DescriptorType::STORAGE_BUFFER, descriptor_count: BINDINGS }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        objects.descriptor_pool = unsafe { device.create_descriptor_pool(&info, None) }?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(objects.descriptor_pool)
            .set_layouts(std::slice::from_ref(&objects.set_layout));
        let set = unsafe { device.allocate_descriptor_sets(&info) }?[0];
        for binding in 0..BINDINGS {
            let offset = BYTES * u64::from(binding);
            let part = [vk::DescriptorBufferInfo { buffer: objects.buffer, offset, range: BYTES }];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding)
                .descriptor_type(vk::DescriptorType::STORAGE_BUFFER)
                .buffer_info(&part);
            unsafe { device.update_descriptor_sets(&[write], &[]) };
        }
        Ok(set)
    }

    fn record(&mut self, descriptors: vk::DescriptorSet) -> Result<vk::CommandBuffer> {
        let Self { device, objects, .. } = self;
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
        objects.command_pool = unsafe { device.create_command_pool(&info, None) }?;
        let info = vk::CommandBufferAllocateInfo::default().command_pool(objects.command_pool).command_buffer_count(1);
        let to_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::COMPUTE_SHADER)
            .src_access_mask(vk::AccessFlags2::SHADER_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        let compute = vk::PipelineBindPoint::COMPUTE;
        unsafe {
            let commands = device.allocate_command_buffers(&info)?[0];
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            device.cmd_bind_pipeline(commands, compute, objects.pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, objects.pipeline_layout, 0, &[descriptors], &[]);
            device.cmd_dispatch(commands, 1, 1, 1);
            device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&to_host));
            device.end_command_buffer(commands)?;
            Ok(commands)
        }
    }

    fn submit(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        let info = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
        unsafe {
            let queue = self.device.get_device_queue(self.family, 0);
            self.device.queue_submit(queue, &[info], vk::Fence::null())?;
            Ok(self.device.queue_wait_idle(queue)?)
        }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        let Self { device, objects, .. } = self;
        unsafe {
            device.destroy_command_pool(objects.command_pool, None);
            device.destroy_descriptor_pool(objects.descriptor_pool, None);
            device.destroy_pipeline(objects.pipeline, None);
            device.destroy_shader_module(objects.shader, None);
            device.destroy_pipeline_layout(objects.pipeline_layout, None);
            device.destroy_descriptor_set_layout(objects.set_layout, None);
            device.destroy_buffer(objects.buffer, None);
            device.free_memory(objects.memory, None);
            device.destroy_device(None);
        }
    }
}
