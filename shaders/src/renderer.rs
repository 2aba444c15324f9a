use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use glam::Vec2;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::batch::Batch;
use crate::shader::Shader;
use crate::texture::TextureFactory;
use crate::{DrawList, Pixels, ShaderError, Texture};

#[derive(Clone, Debug)]
struct Compiled {
    source: String,
    pipeline: wgpu::RenderPipeline,
}

type Pipelines = [Compiled; Shader::ALL.len()];

/// The compiled shaders, for one device and one format of target.
#[derive(Debug)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    view_layout: wgpu::BindGroupLayout,
    textures: TextureFactory,
    target: wgpu::TextureFormat,
    pipelines: RwLock<Arc<Pipelines>>,
}

impl Renderer {
    /// Compiles the shaders that are built in.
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
        let pipelines = Shader::ALL.map(|shader| {
            let source = shader.built_in_source();
            let pipeline =
                shader.pipeline(&source, device, [&view_layout, &textures.layout], target);
            Compiled { source, pipeline }
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            view_layout,
            textures,
            target,
            pipelines: RwLock::new(Arc::new(pipelines)),
        }
    }

    /// Compiles again each shader whose files in `folder` have changed. One that fails stays as it
    /// was, and its error is among those given.
    pub fn reload(&self, folder: &Path) -> Vec<ShaderError> {
        let mut pipelines = self
            .pipelines
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        let mut errors = Vec::new();
        for (shader, compiled) in Shader::ALL.into_iter().zip(Arc::make_mut(&mut pipelines)) {
            let source = shader.source_in(folder);
            errors.extend(
                source
                    .and_then(|it| self.update(shader, compiled, it))
                    .err(),
            );
        }
        // A fault in a file that all share is one fault.
        errors.dedup();
        errors
    }

    fn update(
        &self,
        shader: Shader,
        compiled: &mut Compiled,
        source: String,
    ) -> Result<(), ShaderError> {
        if source == compiled.source {
            return Ok(());
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let layouts = [&self.view_layout, &self.textures.layout];
        let pipeline = shader.pipeline(&source, &self.device, layouts, self.target);
        if let Some(error) = pollster::block_on(scope.pop()) {
            return Err(shader.error(error.to_string()));
        }
        *compiled = Compiled { source, pipeline };
        Ok(())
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
        self.upload_animation(&[levels])
    }

    /// Likewise, for each frame. If the adapter cannot hold so many, some are left out evenly.
    ///
    /// # Panics
    ///
    /// As [`Self::upload`] does, and if there are no frames or they differ in size.
    pub fn upload_animation(&self, frames: &[&[Pixels<'_>]]) -> Texture {
        self.textures.create(&self.device, &self.queue, frames)
    }

    /// Readies a list for a view of `size` points. Draw calls whose shapes do not fit into the
    /// adapter's largest buffer are left out.
    pub fn prepare(&self, mut list: DrawList, size: Vec2, pixels_per_point: f32) -> Frame {
        let mut room = self.device.limits().max_buffer_size;
        list.batches.retain(|batch| {
            let left = room.checked_sub(batch.instances.len() as u64);
            room = left.unwrap_or(room);
            left.is_some()
        });
        let buffer = |contents: &[u8], usage| {
            self.device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let view = [size.x, size.y, pixels_per_point, 0.0];
        let view = buffer(bytemuck::bytes_of(&view), wgpu::BufferUsages::UNIFORM);
        let instances = Vec::from_iter(list.batches.iter().map(|it| &*it.instances)).concat();
        let pipelines = self
            .pipelines
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        Frame {
            view: self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("view"),
                layout: &self.view_layout,
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: view.as_entire_binding(),
                }],
            }),
            instances: buffer(&instances, wgpu::BufferUsages::VERTEX),
            batches: list.batches,
            pipelines: Arc::clone(&pipelines),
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
        let mut first_byte = 0;
        for batch in &self.batches {
            pass.set_pipeline(&self.pipelines[batch.shader as usize].pipeline);
            for (texture, group) in batch.textures.iter().zip(1..) {
                pass.set_bind_group(group, &texture.bind_group, &[]);
            }
            pass.set_vertex_buffer(0, self.instances.slice(first_byte..));
            pass.draw(0..batch.shader.geometry().0, 0..batch.count);
            first_byte += batch.instances.len() as u64;
        }
    }
}
