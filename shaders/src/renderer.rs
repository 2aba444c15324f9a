use std::sync::Arc;

use glam::Vec2;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::draw_list::Batch;
use crate::shader::Shader;
use crate::texture::TextureFactory;
use crate::{DrawList, Pixels, Texture};

type Pipelines = [wgpu::RenderPipeline; Shader::ALL.len()];

/// The compiled shaders, for one device and one format of target.
#[derive(Debug)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view_layout: wgpu::BindGroupLayout,
    textures: TextureFactory,
    pipelines: Arc<Pipelines>,
}

impl Renderer {
    /// Compiles the shaders.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: wgpu::TextureFormat) -> Self {
        let view_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("view"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let textures = TextureFactory::new(device);
        let pipelines =
            Shader::ALL.map(|it| it.pipeline(device, [&view_layout, &textures.layout], target));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            view_layout,
            textures,
            pipelines: Arc::new(pipelines),
        }
    }

    /// The most pixels that a texture may be wide or high.
    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Sends an image to the adapter: the full size first, then any mipmaps.
    ///
    /// # Panics
    ///
    /// If there are no levels, or the first is larger than [`Self::max_texture_side`].
    pub fn upload(&self, levels: &[Pixels<'_>]) -> Texture {
        self.textures.create(&self.device, &self.queue, levels)
    }

    /// Readies a list for a view of `size` points.
    pub fn prepare(&self, list: DrawList, size: Vec2, pixels_per_point: f32) -> Frame {
        let buffer = |contents: &[u8], usage| {
            self.device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let view = [size.x, size.y, pixels_per_point, 0.0];
        let view = buffer(bytemuck::bytes_of(&view), wgpu::BufferUsages::UNIFORM);
        Frame {
            view: self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("view"),
                layout: &self.view_layout,
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: view.as_entire_binding(),
                }],
            }),
            instances: buffer(&list.instances, wgpu::BufferUsages::VERTEX),
            batches: list.batches,
            pipelines: Arc::clone(&self.pipelines),
        }
    }
}

/// A list that is ready to paint. It owns its buffers, so views cannot overwrite each other.
#[derive(Debug)]
pub struct Frame {
    view: wgpu::BindGroup,
    instances: wgpu::Buffer,
    batches: Vec<Batch>,
    pipelines: Arc<Pipelines>,
}

impl Frame {
    /// Paints over the viewport of `pass`.
    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.view, &[]);
        for batch in &self.batches {
            pass.set_pipeline(&self.pipelines[batch.shader as usize]);
            for (texture, group) in batch.textures.iter().zip(1..) {
                pass.set_bind_group(group, &texture.bind_group, &[]);
            }
            pass.set_vertex_buffer(0, self.instances.slice(batch.first_byte..));
            pass.draw(0..4, 0..batch.count);
        }
    }
}
