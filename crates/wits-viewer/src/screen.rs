//! The window, or for a screenshot a surface with none.

use std::panic;
use std::path::Path;

use kiss3d::egui;
use kiss3d::pollster::block_on;
use kiss3d::window::{CanvasSetup, NumSamples, Window};
use wits::{Error, ErrorKind};

use crate::flags::Flags;
use crate::panels;
use crate::render::{Picture, Renderer};

pub(crate) struct Screen {
    /// Before the window, which takes the adapter with it when it is dropped.
    renderer: Renderer,
    window: Window,
    title: String,
}

impl Screen {
    pub(crate) fn open(flags: &Flags) -> Result<Self, Error> {
        let ([width, height], name) = (flags.size, name_in(flags));
        let no_window = |cause: &str| {
            let help = format!(
                "with no window, `wits-viewer {name} --screenshot FILE.png --tick N` draws a picture, and `{}` \
                 needs no graphics at all",
                without_graphics(flags)
            );
            Error::new(ErrorKind::Unsupported, format!("cannot open a window: {cause}"))
                .with_help(help)
        };
        let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|it| !it.is_empty());
        let needs_server = cfg!(all(unix, not(target_vendor = "apple")));
        if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
        {
            return Err(no_window("there is no display"));
        }
        // With no GPU, smooth edges cost more frames than they are worth.
        let is_software = adapter(flags)?.device_type == wgpu::DeviceType::Cpu;
        let samples = if is_software { NumSamples::One } else { NumSamples::Four };
        let setup = CanvasSetup { samples, ..CanvasSetup::default() };
        let window = caught(|| block_on(Window::new_with_setup("Wits", width, height, setup)));
        window
            .map(Self::new)
            .map_err(|cause| no_window(&format!("the display cannot be used ({cause})")))
    }

    pub(crate) fn headless(flags: &Flags) -> Result<Self, Error> {
        adapter(flags)?;
        let setup = CanvasSetup { samples: NumSamples::Four, ..CanvasSetup::default() };
        let window = caught(|| {
            block_on(Window::new_headless_with_setup(flags.size[0], flags.size[1], setup))
        });
        window.map(Self::new).map_err(|cause| no_adapter(flags, &format!(" ({cause})")))
    }

    fn new(mut window: Window) -> Self {
        // The pass has shadows of its own, and Escape has other uses.
        window.set_shadows_enabled(false);
        window.set_shadow_resolution(16);
        window.rebind_close_key(None);
        window.set_tonemap(kiss3d::post_processing::Tonemap::None);
        panels::apply_theme(window.egui_context());
        Self { renderer: Renderer::new(window.samples()), window, title: String::new() }
    }

    /// Runs the panels, which give the picture to go behind them. Gives whether the window is still open.
    pub(crate) fn frame(&mut self, run: impl FnOnce(&mut egui::Ui) -> Picture) -> bool {
        let mut picture = None;
        self.window.draw_ui(|context| {
            let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background());
            let whole = whole.max_rect(context.viewport_rect());
            picture =
                Some(run(&mut egui::Ui::new(context.clone(), egui::Id::new("screen"), whole)));
        });
        let Some(picture) = picture else { return true };
        let mut prepared = self.renderer.prepare(&picture);
        block_on(self.window.render(None, None, None, None, Some(&mut prepared), None))
    }

    pub(crate) fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub(crate) fn dropped_file(&self) -> Option<std::path::PathBuf> {
        self.window.dropped_files().pop()
    }

    /// Writes the last frame.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Error> {
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        let mut bytes = Vec::new();
        let encoder = PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Default,
            FilterType::Adaptive,
        );
        let encoded = self.window.snap_image().write_with_encoder(encoder);
        encoded.map_err(|cause| Error::invalid(format!("cannot encode the picture: {cause}")))?;
        wits::files::write_atomically(path, &bytes)
    }
}

fn adapter(flags: &Flags) -> Result<wgpu::AdapterInfo, Error> {
    let found = caught(|| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        block_on(instance.request_adapter(&Default::default()))
            .ok()
            .map(|adapter| adapter.get_info())
    });
    found.ok().flatten().ok_or_else(|| no_adapter(flags, ""))
}

fn no_adapter(flags: &Flags, cause: &str) -> Error {
    let help = format!(
        "`{}` needs none; for the window or --screenshot, install your GPU's driver, or a software one such as \
         Mesa's lavapipe",
        without_graphics(flags)
    );
    Error::new(ErrorKind::Unsupported, format!("there is no usable graphics adapter{cause}"))
        .with_help(help)
}

fn name_in(flags: &Flags) -> String {
    flags.name.as_ref().map_or("siege".to_owned(), |name| name.display().to_string())
}

fn without_graphics(flags: &Flags) -> String {
    match flags.name.as_deref().is_some_and(crate::reel::Reel::is_recording) {
        true => format!("wits explain {}", name_in(flags)),
        false => format!("wits run {} --picture FILE.png", name_in(flags)),
    }
}

/// kiss3d panics where it cannot have a display or an adapter. This gives the gist of that instead.
fn caught<T>(attempt: impl FnOnce() -> T + panic::UnwindSafe) -> Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(attempt);
    panic::set_hook(hook);
    result.map_err(|cause| {
        let text = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(cause.downcast_ref::<&str>().copied());
        text.unwrap_or("it failed").split([':', '\n']).next().unwrap_or_default().to_lowercase()
    })
}
