//! The shaders, and the pipeline that each needs.

use wgpu::VertexFormat::{self, Float32, Float32x2, Float32x4};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    Fill,
    Fog,
    Line,
    Outline,
    Pointer,
    Ring,
    Sprite,
    Swizzle,
}

macro_rules! wgsl {
    ($($file:literal),+) => {
        concat!(include_str!("../wgsl/common.wgsl"), $(include_str!(concat!("../wgsl/", $file, ".wgsl"))),+)
    };
}

impl Shader {
    /// In the order of the variants.
    pub(crate) const ALL: [Self; 8] = [
        Self::Fill,
        Self::Fog,
        Self::Line,
        Self::Outline,
        Self::Pointer,
        Self::Ring,
        Self::Sprite,
        Self::Swizzle,
    ];

    fn source(self) -> &'static str {
        match self {
            Self::Fill => wgsl!("fill"),
            Self::Fog => wgsl!("fog"),
            Self::Line => wgsl!("line"),
            Self::Outline => wgsl!("picture", "outline"),
            Self::Pointer => wgsl!("pointer"),
            Self::Ring => wgsl!("ring"),
            Self::Sprite => wgsl!("picture", "sprite"),
            Self::Swizzle => wgsl!("swizzle"),
        }
    }

    /// The fields of the shape that it draws.
    fn fields(self) -> &'static [VertexFormat] {
        match self {
            Self::Fill | Self::Fog => &[Float32x2, Float32x2, Float32x4],
            Self::Line => &[Float32x2, Float32x2, Float32, Float32x4, Float32x4],
            Self::Outline | Self::Sprite => &[Float32x2, Float32x2, Float32x2, Float32x4],
            Self::Pointer => &[Float32x2, Float32x2, Float32, Float32, Float32x4],
            Self::Ring => &[Float32x2, Float32, Float32, Float32, Float32x4],
            Self::Swizzle => &[
                Float32x2, Float32x2, Float32x2, Float32x4, Float32x4, Float32x4, Float32x4,
                Float32x4, Float32,
            ],
        }
    }

    pub(crate) fn pipeline(
        self,
        device: &wgpu::Device,
        [view, image]: [&wgpu::BindGroupLayout; 2],
        target: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let name = format!("{self:?}");
        let label = Some(name.as_str());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(self.source().into()),
        });
        let groups = match self {
            Self::Fog | Self::Outline | Self::Sprite => &[Some(view), Some(image)][..],
            Self::Fill | Self::Line | Self::Pointer | Self::Ring => &[Some(view)],
            Self::Swizzle => &[Some(view), Some(image), Some(image)],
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
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
