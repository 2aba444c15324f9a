use glam::UVec2;

use crate::texture::{FORMAT, create_texture, extent};

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The system offers no adapter.
    #[error("no graphics adapter was found")]
    NoAdapter,
    /// The adapter cannot be used.
    #[error("the graphics adapter cannot be opened")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The adapter failed while drawing.
    #[error("the graphics adapter gave no picture: {0}")]
    NoPicture(String),
}

/// A graphics device that draws into memory, with no window.
#[derive(Debug)]
pub struct Headless {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Headless {
    /// The format of the target in [`Self::capture`].
    pub const FORMAT: wgpu::TextureFormat = FORMAT;

    /// Opens the best adapter, which may be a software one. `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .map_err(|_| GpuError::NoAdapter)?;
        let wanted = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        Ok(Self { device, queue })
    }

    /// The RGBA rows that `paint` draws on opaque black.
    pub fn capture(
        &self,
        size: UVec2,
        paint: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Vec<u8>, GpuError> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = create_texture(&self.device, extent(size, 1), 1, usage);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        };
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        };
        paint(&mut encoder.begin_render_pass(&pass).forget_lifetime());

        let row = size.x * 4;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("capture"),
            size: u64::from(padded_row) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        self.queue.submit([encoder.finish()]);

        // If mapping fails, so does reading the range.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(no_picture)?;
        let mapped = buffer.get_mapped_range(..).map_err(no_picture)?;
        let rows: Vec<_> = mapped
            .chunks(padded_row as usize)
            .map(|it| &it[..row as usize])
            .collect();
        Ok(rows.concat())
    }
}

fn no_picture(error: impl std::error::Error) -> GpuError {
    GpuError::NoPicture(error.to_string())
}
