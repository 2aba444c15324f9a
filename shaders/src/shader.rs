//! The shaders, and the pipeline that each needs.

use wgpu::VertexFormat;

use crate::source::File;
use crate::starfield::STARS_IN_CLUSTER;

/// A row is: the WGSL files, how many textures it samples, and the fields of the shape that it draws.
macro_rules! shaders {
    ($($shader:ident [$($file:literal),+] $textures:literal [$($field:ident),+],)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Shader {
            $($shader,)+
        }

        impl Shader {
            /// In the order of the variants.
            pub(crate) const ALL: [Self; [$($textures),+].len()] = [$(Self::$shader),+];

            /// Its own comes first, so that the compiler's line numbers are those of that file.
            pub(crate) fn files(self) -> &'static [File] {
                match self {
                    $(Self::$shader => &[$(File {
                        name: concat!($file, ".wgsl"),
                        built_in: include_str!(concat!("../wgsl/", $file, ".wgsl")),
                    }),+],)+
                }
            }

            fn inputs(self) -> (usize, &'static [VertexFormat]) {
                match self {
                    $(Self::$shader => ($textures, &[$(VertexFormat::$field),+]),)+
                }
            }
        }
    };
}

shaders! {
    Batch ["batch", "picture", "common"] 1
        [Float32x2, Float32x2, Float32x2, Float32x4, Float32x3, Float32],
    Fill ["fill", "common"] 0 [Float32x2, Float32x2, Float32x4],
    Fog ["fog", "common"] 1 [Float32x2, Float32x2, Float32x4],
    Line ["line", "common"] 0 [Float32x2, Float32x2, Float32, Float32x4, Float32x4],
    Outline ["outline", "picture", "common"] 1
        [Float32x2, Float32x2, Float32x2, Float32x4, Float32x3, Float32],
    Pointer ["pointer", "common"] 0 [Float32x2, Float32x2, Float32, Float32, Float32x4],
    Ring ["ring", "common"] 0 [Float32x2, Float32, Float32, Float32, Float32x4],
    Sprite ["sprite", "picture", "common"] 2 [
        Float32x2, Float32x2, Float32x2, Float32x4, Float32x3, Float32x2, Float32x4, Float32x4,
        Float32x4, Float32x4, Float32
    ],
    Starfield ["starfield", "common"] 0 [Float32x2, Float32, Uint32, Float32x2, Float32, Float32],
}

impl Shader {
    /// How many vertices an instance has, and how they make triangles.
    pub(crate) fn geometry(self) -> (u32, wgpu::PrimitiveTopology) {
        match self {
            Self::Starfield => (STARS_IN_CLUSTER * 6, wgpu::PrimitiveTopology::TriangleList),
            _ => (4, wgpu::PrimitiveTopology::TriangleStrip),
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
        let (textures, fields) = self.inputs();
        let mut groups = vec![Some(view)];
        groups.resize(1 + textures, Some(image));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let mut stride = 0;
        let mut attributes = Vec::new();
        for (&format, shader_location) in fields.iter().zip(0..) {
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
