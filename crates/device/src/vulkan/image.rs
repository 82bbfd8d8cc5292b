//! A square image of four floats a texel, which stays in the general layout.

use anyhow::Result;
use ash::vk;

pub const FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
pub const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

/// The handles are null until they are created, and destroying a null handle does nothing.
pub struct Image<'a> {
    device: &'a ash::Device,
    memory: vk::DeviceMemory,
    pub handle: vk::Image,
    pub view: vk::ImageView,
}

impl<'a> Image<'a> {
    pub fn new(device: &'a ash::Device, size: u32, usage: vk::ImageUsageFlags) -> Result<Self> {
        let (memory, handle, view) = Default::default();
        let mut image = Self { device, memory, handle, view };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(vk::Extent3D { width: size, height: size, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        image.handle = unsafe { device.create_image(&info, None) }?;
        let needs = unsafe { device.get_image_memory_requirements(image.handle) };
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
        image.memory =
            unsafe { device.allocate_memory(&info.memory_type_index(needs.memory_type_bits.trailing_zeros()), None) }?;
        unsafe { device.bind_image_memory(image.handle, image.memory, 0) }?;
        let info = vk::ImageViewCreateInfo::default().image(image.handle).view_type(vk::ImageViewType::TYPE_2D);
        image.view = unsafe { device.create_image_view(&info.format(FORMAT).subresource_range(WHOLE), None) }?;
        Ok(image)
    }

    pub fn first_barrier(&self) -> vk::ImageMemoryBarrier2<'static> {
        vk::ImageMemoryBarrier2::default()
            .image(self.handle)
            .subresource_range(WHOLE)
            .new_layout(vk::ImageLayout::GENERAL)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_WRITE)
    }
}

impl Drop for Image<'_> {
    fn drop(&mut self) {
        unsafe {
            self.device.destroy_image_view(self.view, None);
            self.device.destroy_image(self.handle, None);
            self.device.free_memory(self.memory, None);
        }
    }
}
