//! Draws one pixel with two GLSL shaders, and draws it again whenever one of their files changes.
//!
//! `cargo run --manifest-path crates/wgpu-example/Cargo.toml [FOLDER]`

use std::path::PathBuf;
use std::time::Duration;

use glslc_rs::reflect::DescriptorKind;
use glslc_rs::{Compiler, Linker, Program, Target};
use wgpu::util::DeviceExt;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> anyhow::Result<()> {
    let folder =
        std::env::args_os().nth(1).map_or(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders").into(), PathBuf::from);
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let compiler = Compiler::new().target(Target::WebGpu);
    loop {
        let linked =
            Linker::new().file(&compiler, folder.join("pixel.vert")).file(&compiler, folder.join("pixel.frag")).link();
        // An error also knows the files that it has come from, with their includes.
        let files = linked.as_ref().map_or_else(|error| error.files(), |program| program.files());
        let contents = || Vec::from_iter(files.iter().map(|file| std::fs::read(file).ok()));
        let before = contents();
        match &linked {
            Ok(program) => println!("{:?}", draw(&device, &queue, program)?),
            Err(error) => println!("{error}"),
        }
        while contents() == before {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

fn pipeline(device: &wgpu::Device, program: &Program) -> wgpu::RenderPipeline {
    let [vertex, fragment] = [0, 1].map(|index| {
        let source = wgpu::ShaderSource::SpirV(program.modules()[index].words().into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &fragment,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions { constants: &[("0", 4.0)], ..Default::default() },
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn pixel(device: &wgpu::Device, queue: &wgpu::Queue, color: [u8; 4]) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: Default::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device.create_texture_with_data(queue, &descriptor, Default::default(), &color)
}

/// Reflection says where the two halves of each `sampler2D` have gone.
fn bind_group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    program: &Program,
    picture: &wgpu::Texture,
) -> wgpu::BindGroup {
    let (view, sampler) = (picture.create_view(&Default::default()), device.create_sampler(&Default::default()));
    let used = program.reflection().bindings.iter().map(|shared| &shared.binding).filter(|own| own.is_used);
    let entries = used.map(|own| wgpu::BindGroupEntry {
        binding: own.binding,
        resource: match own.kind {
            DescriptorKind::Sampler => wgpu::BindingResource::Sampler(&sampler),
            _ => wgpu::BindingResource::TextureView(&view),
        },
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &Vec::from_iter(entries) })
}

fn draw(device: &wgpu::Device, queue: &wgpu::Queue, program: &Program) -> anyhow::Result<Vec<u8>> {
    let (pipeline, [picture, target]) =
        (pipeline(device, program), [[10, 20, 40, 50], [0; 4]].map(|color| pixel(device, queue, color)));
    let (view, mut commands) =
        (target.create_view(&Default::default()), device.create_command_encoder(&Default::default()));
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind_group(device, &pipeline.get_bind_group_layout(0), program, &picture), &[]);
    pass.draw(0..3, 0..1);
    drop(pass);

    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false });
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    commands.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    queue.submit([commands.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(buffer.get_mapped_range(..)?.to_vec())
}
