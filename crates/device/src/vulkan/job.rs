//! One dispatch, and the objects that live only as long.

use anyhow::Result;
use ash::vk;

use super::Device;
use crate::{Binding, BufferKind, Inputs};

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;

pub struct Job<'a> {
    device: &'a Device,
    inputs: &'a Inputs,
    objects: Objects,
}

/// Each is null until it is created, and destroying a null handle does nothing.
#[derive(Default)]
struct Objects {
    shader: vk::ShaderModule,
    set_layout: vk::DescriptorSetLayout,
    pipeline_layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    descriptor_pool: vk::DescriptorPool,
    command_pool: vk::CommandPool,
}

impl<'a> Job<'a> {
    pub fn run(device: &'a Device, module: &[u32], inputs: &'a Inputs) -> Result<()> {
        let mut job = Self { device, inputs, objects: Objects::default() };
        job.create_layouts()?;
        job.create_pipeline(module)?;
        let descriptors = job.create_descriptors()?;
        let commands = job.record(descriptors)?;
        device.submit(commands)
    }

    fn create_layouts(&mut self) -> Result<()> {
        let (device, objects) = (&self.device.handle, &mut self.objects);
        let binding = |binding: &Binding| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding.number)
                .descriptor_type(descriptor_type(binding.kind))
                .descriptor_count(binding.ranges.len() as u32)
                .stage_flags(COMPUTE)
        };
        let bindings: Vec<_> = self.inputs.bindings.iter().map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        objects.set_layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;

        let size = self.inputs.push_constants.len() as u32;
        let pushed =
            Vec::from_iter((size > 0).then_some(vk::PushConstantRange { stage_flags: COMPUTE, offset: 0, size }));
        let sets = [objects.set_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&pushed);
        objects.pipeline_layout = unsafe { device.create_pipeline_layout(&info, None) }?;
        Ok(())
    }

    fn create_pipeline(&mut self, module: &[u32]) -> Result<()> {
        let (device, objects) = (&self.device.handle, &mut self.objects);
        let info = vk::ShaderModuleCreateInfo::default().code(module);
        objects.shader = unsafe { device.create_shader_module(&info, None) }?;

        let constants = &self.inputs.specialization;
        let entry = |(offset, &(constant_id, _))| vk::SpecializationMapEntry { constant_id, offset, size: 4 };
        let entries: Vec<_> = (0..).step_by(4).zip(constants).map(entry).collect();
        let values: Vec<u8> = constants.iter().flat_map(|(_, value)| value.to_le_bytes()).collect();
        let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&values);
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(COMPUTE)
            .module(objects.shader)
            .name(c"main")
            .specialization_info(&specialization);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(objects.pipeline_layout);
        let pipelines = unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        objects.pipeline = pipelines.map_err(|(_, error)| error)?[0];
        Ok(())
    }

    fn create_descriptors(&mut self) -> Result<vk::DescriptorSet> {
        let (device, objects) = (&self.device.handle, &mut self.objects);
        let size = |binding: &Binding| vk::DescriptorPoolSize {
            ty: descriptor_type(binding.kind),
            descriptor_count: binding.ranges.len() as u32,
        };
        let sizes: Vec<_> = self.inputs.bindings.iter().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        objects.descriptor_pool = unsafe { device.create_descriptor_pool(&info, None) }?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(objects.descriptor_pool)
            .set_layouts(std::slice::from_ref(&objects.set_layout));
        let set = unsafe { device.allocate_descriptor_sets(&info) }?[0];
        for binding in &self.inputs.bindings {
            let part = |range: &std::ops::Range<usize>| vk::DescriptorBufferInfo {
                buffer: self.device.buffer,
                offset: range.start as u64,
                range: range.len() as u64,
            };
            let parts: Vec<_> = binding.ranges.iter().map(part).collect();
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding.number)
                .descriptor_type(descriptor_type(binding.kind))
                .buffer_info(&parts);
            unsafe { device.update_descriptor_sets(&[write], &[]) };
        }
        Ok(set)
    }

    fn record(&mut self, descriptors: vk::DescriptorSet) -> Result<vk::CommandBuffer> {
        let (device, objects) = (&self.device.handle, &mut self.objects);
        let commands = self.device.begin_commands(&mut objects.command_pool)?;
        let compute = vk::PipelineBindPoint::COMPUTE;
        unsafe {
            device.cmd_bind_pipeline(commands, compute, objects.pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, objects.pipeline_layout, 0, &[descriptors], &[]);
            if !self.inputs.push_constants.is_empty() {
                device.cmd_push_constants(commands, objects.pipeline_layout, COMPUTE, 0, &self.inputs.push_constants);
            }
            device.cmd_dispatch(commands, 1, 1, 1);
        }
        Ok(commands)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        let (device, objects) = (&self.device.handle, &self.objects);
        unsafe {
            device.destroy_command_pool(objects.command_pool, None);
            device.destroy_descriptor_pool(objects.descriptor_pool, None);
            device.destroy_pipeline(objects.pipeline, None);
            device.destroy_shader_module(objects.shader, None);
            device.destroy_pipeline_layout(objects.pipeline_layout, None);
            device.destroy_descriptor_set_layout(objects.set_layout, None);
        }
    }
}

fn descriptor_type(kind: BufferKind) -> vk::DescriptorType {
    match kind {
        BufferKind::Uniform => vk::DescriptorType::UNIFORM_BUFFER,
        BufferKind::Storage => vk::DescriptorType::STORAGE_BUFFER,
    }
}
