use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{UVec2, Vec2, Vec3};

/// Rows of premultiplied RGBA, top first, with a byte for each channel.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    /// The width and height.
    pub size: UVec2,
    /// Four for each pixel.
    pub bytes: &'a [u8],
}

/// An animation on the graphics adapter, turned to one frame. Clones share the pixels, which are
/// freed with the last, and share a draw call whichever frames they show.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) bind_group: wgpu::BindGroup,
    key: TextureKey,
    size: Vec2,
    frames: u32,
    /// Fewer than its frames, if the adapter cannot hold that many.
    layers: u32,
    frame: f32,
}

/// Tells textures apart, and sorts the larger first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TextureKey {
    area: Reverse<u32>,
    serial: u64,
}

impl Texture {
    /// Its width and height in pixels, or those of the image that it stands for.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.frames as usize
    }

    /// How many pixels the adapter holds for it, without mipmaps.
    pub fn pixels(&self) -> u64 {
        u64::from(self.key.area.0) * u64::from(self.layers)
    }

    /// Turns it to a frame, counted round and round. A fraction fades into the next.
    #[must_use]
    pub fn at_frame(self, frame: f32) -> Self {
        Self { frame, ..self }
    }

    /// Has it stand for an image of another size, of which it is a finer copy.
    #[must_use]
    pub fn standing_for(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    pub(crate) fn key(&self) -> TextureKey {
        self.key
    }

    /// The layer that is shown, the next, and the share of the next.
    pub(crate) fn layers(&self) -> Vec3 {
        let [frames, layers] = [self.frames, self.layers].map(|it| it as f32);
        // `max` also makes a number of what is none.
        let place = (self.frame.rem_euclid(frames) * (layers / frames)).max(0.0);
        let first = place.floor();
        Vec3::new(first % layers, (first + 1.0) % layers, place - first)
    }
}

/// What all textures have in common.
#[derive(Debug)]
pub(crate) struct TextureFactory {
    pub(crate) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    made: AtomicU64,
}

impl TextureFactory {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("image"),
            entries: &[
                entry(0, texture),
                entry(
                    1,
                    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                ),
            ],
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            layout,
            sampler,
            made: AtomicU64::new(0),
        }
    }

    pub(crate) fn create(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frames: &[&[Pixels<'_>]],
    ) -> Texture {
        let size = frames[0][0].size;
        let layers = (frames.len() as u32).min(device.limits().max_texture_array_layers - 1);
        // OpenGL takes one layer for a flat image, and sixes for cubes.
        let needs_spare = device.adapter_info().backend == wgpu::Backend::Gl
            && (layers == 1 || layers.is_multiple_of(6));
        let whole = extent(size, layers + u32::from(needs_spare));
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = create_texture(device, whole, frames[0].len() as u32, usage);
        for layer in 0..layers {
            let levels = frames[layer as usize * frames.len() / layers as usize];
            for (level, mip_level) in levels.iter().zip(0..) {
                let mut target = texture.as_image_copy();
                (target.mip_level, target.origin.z) = (mip_level, layer);
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(level.size.x * 4),
                    ..Default::default()
                };
                queue.write_texture(target, level.bytes, layout, extent(level.size, 1));
            }
        }
        Texture {
            bind_group: self.bind(device, &texture),
            key: TextureKey {
                area: Reverse(size.element_product()),
                serial: self.made.fetch_add(1, Ordering::Relaxed),
            },
            size: size.as_vec2(),
            frames: frames.len() as u32,
            layers,
            frame: 0.0,
        }
    }

    fn bind(&self, device: &wgpu::Device, texture: &wgpu::Texture) -> wgpu::BindGroup {
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            ..Default::default()
        });
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("image"),
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&self.sampler),
                },
            ],
        })
    }
}

/// Not sRGB: the game blends its colours just as they are stored, and so do we.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn create_texture(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    mip_level_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    })
}

pub(crate) fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: layers,
    }
}
