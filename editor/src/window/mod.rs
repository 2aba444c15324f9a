//! Opening a window, and the ways in which that fails.

mod bailout;

use std::sync::Arc;

use anyhow::anyhow;
use eframe::egui_wgpu::WgpuSetup;
use eframe::{AppCreator, NativeOptions};

pub(crate) use self::bailout::Bailout;
use crate::graphics::ADAPTER_ADVICE;

/// Shows an application until it is closed. The hint is for one who has no display.
pub(crate) fn show_window(
    mut options: NativeOptions,
    hint: &str,
    create: AppCreator<'_>,
) -> anyhow::Result<()> {
    // Left alone, eframe asks for more than a weak adapter has, and less than a long animation or a
    // very wide window needs.
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
    }
    eframe::run_native("Skywright", options, create).map_err(|error| explained(error, hint))
}

fn explained(error: eframe::Error, hint: &str) -> anyhow::Error {
    match error {
        eframe::Error::Wgpu(error) => {
            anyhow!("{ADAPTER_ADVICE}: no graphics adapter can be used: {error}")
        }
        // Its own message is about the source code of the windowing library.
        eframe::Error::WinitEventLoop(_) => {
            anyhow!("cannot open a window: no display answers{hint}")
        }
        other => anyhow!("cannot open a window{hint}: {other}"),
    }
}
