//! Opening a window, and the ways in which that fails.

mod bailout;
mod desktop;

use std::sync::Arc;

use anyhow::anyhow;
use eframe::egui_wgpu::WgpuSetup;
use eframe::{AppCreator, CreationContext, NativeOptions};

pub(crate) use self::bailout::Bailout;
pub(crate) use self::desktop::{alert, leave_console, take_over_quitting};
use crate::graphics::ADAPTER_ADVICE;

const ICON: &[u8] = include_bytes!("../../../packaging/icon/skywright.png");

/// Shows an application until it is closed. The hint is for one who has no display.
pub(crate) fn show_window(
    mut options: NativeOptions,
    hint: &str,
    create: AppCreator<'_>,
) -> anyhow::Result<()> {
    options.viewport.icon = Some(Arc::new(eframe::icon_data::from_png_bytes(ICON)?));
    // Left alone, eframe asks for more than a weak adapter has, and less than a long animation or a
    // very wide window needs.
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
    }
    let create: AppCreator<'_> = Box::new(|creation| {
        fit_on_screen(creation);
        create(creation)
    });
    eframe::run_native("Skywright", options, create).map_err(|error| explained(error, hint))
}

/// eframe cuts a window down to the screen, but leaves no room for its title bar or for a task bar.
fn fit_on_screen(creation: &CreationContext<'_>) {
    if let Some(window) = creation.winit_window()
        && let Some(screen) = window.current_monitor()
        && f64::from(window.inner_size().height) > 0.97 * f64::from(screen.size().height)
    {
        let context = &creation.egui_ctx;
        context.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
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
