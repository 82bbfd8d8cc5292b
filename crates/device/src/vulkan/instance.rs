//! Finding and opening a device.

use anyhow::{Context, Result};
use ash::vk;

pub struct Instance {
    pub handle: ash::Instance,
    /// Keeps the library loaded.
    _entry: ash::Entry,
}

impl Instance {
    pub fn new() -> Result<Self> {
        let entry = match std::env::var_os("VULKAN_LIB") {
            Some(path) => unsafe { ash::Entry::load_from(path) },
            None => unsafe { ash::Entry::load() },
        };
        let entry = entry.context("cannot load Vulkan; VULKAN_LIB can name the loader")?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        Ok(Self { handle: unsafe { entry.create_instance(&info, None) }?, _entry: entry })
    }

    /// The first device that will do, and a family of its queues that can compute and draw.
    pub fn choose_device(&self) -> Result<(vk::PhysicalDevice, u32)> {
        let with_family = |device| {
            let version = unsafe { self.handle.get_physical_device_properties(device) }.api_version;
            let families = unsafe { self.handle.get_physical_device_queue_family_properties(device) };
            let family = families
                .iter()
                .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE | vk::QueueFlags::GRAPHICS))?;
            (version >= vk::API_VERSION_1_3).then_some((device, family as u32))
        };
        let devices = unsafe { self.handle.enumerate_physical_devices() }?;
        devices.into_iter().find_map(with_family).context("no device has Vulkan 1.3")
    }

    /// Opens the device with all its core features, robust buffer access among them, and float atomics.
    pub fn open(&self, device: vk::PhysicalDevice, family: u32) -> Result<ash::Device> {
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
