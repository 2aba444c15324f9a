//! The shaders, and the pipeline that each needs.

use wgpu::VertexFormat::{self, Float32, Float32x2, Float32x3, Float32x4, Uint32};

use crate::starfield::STARS_IN_CLUSTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shader {
    Batch,
    Fill,
    Fog,
    Line,
    Outline,
    Pointer,
    Ring,
    Sprite,
    Starfield,
}

impl Shader {
    /// In the order of the variants.
    pub(crate) const ALL: [Self; 9] = [
        Self::Batch,
        Self::Fill,
        Self::Fog,
        Self::Line,
        Self::Outline,
        Self::Pointer,
        Self::Ring,
        Self::Sprite,
        Self::Starfield,
    ];

    /// How many vertices an instance has, and how they make triangles.
    pub(crate) fn geometry(self) -> (u32, wgpu::PrimitiveTopology) {
        match self {
            Self::Starfield => (STARS_IN_CLUSTER * 6, wgpu::PrimitiveTopology::TriangleList),
            _ => (4, wgpu::PrimitiveTopology::TriangleStrip),
        }
    }

    /// The fields of the shape that it draws.
    fn fields(self) -> &'static [VertexFormat] {
        match self {
            Self::Batch | Self::Outline => &[
                Float32x2, Float32x2, Float32x2, Float32x4, Float32x3, Float32,
            ],
            Self::Fill | Self::Fog => &[Float32x2, Float32x2, Float32x4],
            Self::Line => &[Float32x2, Float32x2, Float32, Float32x4, Float32x4],
            Self::Pointer => &[Float32x2, Float32x2, Float32, Float32, Float32x4],
            Self::Ring => &[Float32x2, Float32, Float32, Float32, Float32x4],
            Self::Sprite => &[
                Float32x2, Float32x2, Float32x2, Float32x4, Float32x3, Float32x2, Float32x4,
                Float32x4, Float32x4, Float32x4, Float32,
            ],
            Self::Starfield => &[Float32x2, Float32, Uint32, Float32x2, Float32, Float32],
        }
    }

    pub(crate) fn pipeline(
        self,
        source: &str,
        device: &wgpu::Device,
        [view, image]: [&wgpu::BindGroupLayout; 2],
        target: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let name = format!("{self:?}");
        let label = Some(name.as_str());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let groups = match self {
            Self::Batch | Self::Fog | Self::Outline => &[Some(view), Some(image)][..],
            Self::Fill | Self::Line | Self::Pointer | Self::Ring | Self::Starfield => &[Some(view)],
            Self::Sprite => &[Some(view), Some(image), Some(image)],
        };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: groups,
            immediate_size: 0,
        });
        let mut stride = 0;
        let mut attributes = Vec::new();
        for (&format, shader_location) in self.fields().iter().zip(0..) {
            attributes.push(wgpu::VertexAttribute {
                format,
                offset: stride,
                shader_location,
            });
            stride += format.size();
        }
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: stride,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &attributes,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: target,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.geometry().1,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
