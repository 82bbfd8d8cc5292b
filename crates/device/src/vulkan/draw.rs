//! One draw of a triangle, and the objects that live only as long.

use anyhow::Result;
use ash::vk;

use super::Device;
use super::image::{FORMAT, Image, WHOLE};
use crate::Scene;

/// Where the parts of a scene are in the device's buffer. The uniforms come first.
const VERTICES: usize = 1 << 17;
const PIXELS: usize = 1 << 18;
const ATTRIBUTE_BYTES: usize = size_of::<[[f32; 4]; 3]>();
const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
const SAMPLER: vk::DescriptorType = vk::DescriptorType::COMBINED_IMAGE_SAMPLER;

pub fn upload(scene: &Scene, memory: &mut [u8]) {
    memory[..scene.uniforms.1.len()].copy_from_slice(&scene.uniforms.1);
    let floats = scene.attributes.iter().flat_map(|attribute| attribute.1.as_flattened());
    memory[VERTICES..].iter_mut().zip(floats.flat_map(|float| float.to_le_bytes())).for_each(|(to, byte)| *to = byte);
}

pub fn download(scene: &Scene, memory: &[u8]) -> Vec<f32> {
    let floats = memory[PIXELS..].as_chunks().0.iter().copied().map(f32::from_le_bytes);
    floats.take(4 * (scene.size * scene.size) as usize).collect()
}

pub struct Draw<'a> {
    device: &'a Device,
    scene: &'a Scene,
    target: Image<'a>,
    /// Those of all bindings in a row.
    textures: Vec<(Image<'a>, [f32; 4])>,
    objects: Objects,
}

/// Each is null until it is created, and destroying a null handle does nothing.
#[derive(Default)]
struct Objects {
    shaders: [vk::ShaderModule; 2],
    sampler: vk::Sampler,
    set_layout: vk::DescriptorSetLayout,
    pipeline_layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    descriptor_pool: vk::DescriptorPool,
    command_pool: vk::CommandPool,
}

impl<'a> Draw<'a> {
    pub fn run(device: &'a Device, modules: [&[u32]; 2], scene: &'a Scene) -> Result<()> {
        use vk::ImageUsageFlags as Usage;
        let target = Image::new(&device.handle, scene.size, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;
        let texture = |&color| Ok((Image::new(&device.handle, 1, Usage::SAMPLED | Usage::TRANSFER_DST)?, color));
        let textures = scene.textures.iter().flat_map(|binding| &binding.1).map(texture).collect::<Result<_>>()?;
        let mut draw = Self { device, scene, target, textures, objects: Objects::default() };
        let descriptors = draw.create_descriptors()?;
        draw.write_descriptors(descriptors);
        draw.create_pipeline(modules)?;
        let commands = draw.record(descriptors)?;
        device.submit(commands)
    }

    fn create_descriptors(&mut self) -> Result<vk::DescriptorSet> {
        let (device, objects) = (&self.device.handle, &mut self.objects);
        let samplers = self.scene.textures.iter().map(|(number, colors)| (*number, SAMPLER, colors.len() as u32));
        let all = samplers.chain([(self.scene.uniforms.0, vk::DescriptorType::UNIFORM_BUFFER, 1)]);
        let binding = |(number, ty, count)| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(number).descriptor_type(ty);
            binding.descriptor_count(count).stage_flags(vk::ShaderStageFlags::ALL_GRAPHICS)
        };
        let bindings: Vec<_> = all.clone().map(binding).collect();
        let sizes: Vec<_> =
            all.map(|(_, ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count }).collect();
        unsafe {
            objects.sampler = device.create_sampler(&Default::default(), None)?;
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            objects.set_layout = device.create_descriptor_set_layout(&info, None)?;
            let sets = [objects.set_layout];
            objects.pipeline_layout =
                device.create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&sets), None)?;
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            objects.descriptor_pool = device.create_descriptor_pool(&info, None)?;
            let info =
                vk::DescriptorSetAllocateInfo::default().descriptor_pool(objects.descriptor_pool).set_layouts(&sets);
            Ok(device.allocate_descriptor_sets(&info)?[0])
        }
    }

    fn write_descriptors(&self, set: vk::DescriptorSet) {
        let write = |number, ty| vk::WriteDescriptorSet::default().dst_set(set).dst_binding(number).descriptor_type(ty);
        let (number, bytes) = &self.scene.uniforms;
        let buffer = [vk::DescriptorBufferInfo { buffer: self.device.buffer, offset: 0, range: bytes.len() as u64 }];
        let mut writes = vec![write(*number, vk::DescriptorType::UNIFORM_BUFFER).buffer_info(&buffer)];
        let describe = |(image, _): &(Image, _)| vk::DescriptorImageInfo {
            sampler: self.objects.sampler,
            image_view: image.view,
            image_layout: GENERAL,
        };
        let images: Vec<_> = self.textures.iter().map(describe).collect();
        let mut rest = &images[..];
        for (number, colors) in &self.scene.textures {
            writes.extend(rest.split_off(..colors.len()).map(|own| write(*number, SAMPLER).image_info(own)));
        }
        unsafe { self.device.handle.update_descriptor_sets(&writes, &[]) };
    }

    fn area(&self) -> vk::Rect2D {
        vk::Extent2D { width: self.scene.size, height: self.scene.size }.into()
    }

    fn create_pipeline(&mut self, modules: [&[u32]; 2]) -> Result<()> {
        let (area, size) = ([self.area()], self.scene.size as f32);
        let (device, objects, mut stages) = (&self.device.handle, &mut self.objects, Vec::new());
        for (index, stage) in [vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT].into_iter().enumerate() {
            let info = vk::ShaderModuleCreateInfo::default().code(modules[index]);
            objects.shaders[index] = unsafe { device.create_shader_module(&info, None) }?;
            stages.push(
                vk::PipelineShaderStageCreateInfo::default().stage(stage).module(objects.shaders[index]).name(c"main"),
            );
        }
        let attribute = |(offset, &(location, _))| vk::VertexInputAttributeDescription {
            location,
            binding: 0,
            format: FORMAT,
            offset,
        };
        let attributes: Vec<_> = (0..).step_by(ATTRIBUTE_BYTES).zip(&self.scene.attributes).map(attribute).collect();
        let buffers = [vk::VertexInputBindingDescription::default().stride(16)];
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewports = [vk::Viewport::default().width(size).height(size).max_depth(1.0)];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&area);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let masks = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .layout(objects.pipeline_layout)
            .push_next(&mut rendering);
        let pipelines = unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        objects.pipeline = pipelines.map_err(|(_, error)| error)?[0];
        Ok(())
    }

    fn record(&mut self, descriptors: vk::DescriptorSet) -> Result<vk::CommandBuffer> {
        let (device, commands) = (&self.device.handle, self.device.begin_commands(&mut self.objects.command_pool)?);
        let images = self.textures.iter().map(|texture| &texture.0).chain([&self.target]);
        let first: Vec<_> = images.map(Image::first_barrier).collect();
        let color = vk::RenderingAttachmentInfo::default().image_view(self.target.view).image_layout(GENERAL);
        let colors = [color.load_op(vk::AttachmentLoadOp::CLEAR)];
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(WHOLE.aspect_mask).layer_count(1);
        let copy = vk::BufferImageCopy::default().buffer_offset(PIXELS as u64).image_subresource(layers);
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        unsafe {
            device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&first));
            for &(ref image, float32) in &self.textures {
                device.cmd_clear_color_image(
                    commands,
                    image.handle,
                    GENERAL,
                    &vk::ClearColorValue { float32 },
                    &[WHOLE],
                );
            }
            self.device.wait_for_writes(commands);
            device.cmd_begin_rendering(
                commands,
                &vk::RenderingInfo::default().render_area(self.area()).layer_count(1).color_attachments(&colors),
            );
            device.cmd_bind_pipeline(commands, graphics, self.objects.pipeline);
            device.cmd_bind_descriptor_sets(commands, graphics, self.objects.pipeline_layout, 0, &[descriptors], &[]);
            device.cmd_bind_vertex_buffers(commands, 0, &[self.device.buffer], &[VERTICES as u64]);
            device.cmd_draw(commands, 3, 1, 0, 0);
            device.cmd_end_rendering(commands);
            self.device.wait_for_writes(commands);
            device.cmd_copy_image_to_buffer(
                commands,
                self.target.handle,
                GENERAL,
                self.device.buffer,
                &[copy.image_extent(self.area().extent.into())],
            );
        }
        Ok(commands)
    }
}

impl Drop for Draw<'_> {
    fn drop(&mut self) {
        let (device, objects) = (&self.device.handle, &self.objects);
        unsafe {
            device.destroy_command_pool(objects.command_pool, None);
            device.destroy_descriptor_pool(objects.descriptor_pool, None);
            device.destroy_pipeline(objects.pipeline, None);
            objects.shaders.iter().for_each(|&shader| device.destroy_shader_module(shader, None));
            device.destroy_pipeline_layout(objects.pipeline_layout, None);
            device.destroy_descriptor_set_layout(objects.set_layout, None);
            device.destroy_sampler(objects.sampler, None);
        }
    }
}
