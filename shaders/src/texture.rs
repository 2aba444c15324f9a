use glam::{UVec2, Vec2};

/// Rows of premultiplied RGBA, top first, with a byte for each channel.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    /// The width and height.
    pub size: UVec2,
    /// Four for each pixel.
    pub bytes: &'a [u8],
}

/// An image on the graphics adapter. Clones share it, and it is freed with the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) bind_group: wgpu::BindGroup,
    size: UVec2,
}

impl Texture {
    /// Its width and height in pixels.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }
}

/// What all textures have in common.
#[derive(Debug)]
pub(crate) struct TextureFactory {
    pub(crate) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl TextureFactory {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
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
        Self { layout, sampler }
    }

    pub(crate) fn create(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        levels: &[Pixels<'_>],
    ) -> Texture {
        let size = levels[0].size;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = create_texture(device, size, levels.len() as u32, usage);
        for (level, mip_level) in levels.iter().zip(0..) {
            let target = wgpu::TexelCopyTextureInfo {
                mip_level,
                ..texture.as_image_copy()
            };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(level.size.x * 4),
                ..Default::default()
            };
            queue.write_texture(target, level.bytes, layout, extent(level.size));
        }
        let view = texture.create_view(&Default::default());
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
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
        });
        Texture { bind_group, size }
    }
}

/// Not sRGB: the game blends its colours just as they are stored, and so do we.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn create_texture(
    device: &wgpu::Device,
    size: UVec2,
    mip_level_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    })
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}
