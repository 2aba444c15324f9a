//! A small plugin for the starter universe, in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use image::{Rgba, RgbaImage};
use skywright_workspace::Sources;
use tempfile::TempDir;

pub(crate) const MAP: &str = "government Keepers\n\tcolor 1 0 1\n\
    system Haven\n\tpos 900 0\n\tgovernment Keepers\n\tlink Outpost\n\
    system Outpost\n\tpos 1000 0\n\tlink Haven\n";

pub(crate) const SHIPS: &str = "ship Kite\n\tsprite ship/kite\n\tattributes\n\
    \t\tmass 100\n\t\tdrag 5\n\t\tthrust 10\n\t\tturn 300\n\t\thyperdrive 1\n\
    \t\t\"outfit space\" 20\n\t\t\"weapon capacity\" 10\n\t\t\"energy generation\" 1\n\
    \t\t\"energy capacity\" 100\n\
    \tgun 0 -30\n\tengine 0 30\n\
    ship Kite \"Kite (Armed)\" # skywright: allow unused-definition\n\toutfits\n\t\t\"Flint Gun\"\n";

pub(crate) const STORY: &str = "conversation greeting # skywright: allow unused-definition\n\
    \t`Hello.`\n\tchoice\n\
    \t\t`Stay.`\n\t\t\tgoto stay\n\t\t`Leave.`\n\t\t\tdecline\n\
    \tlabel stay\n\t`Good.`\n\t\taccept\n";

pub(crate) const MISSIONS: &str = "mission Errand\n\tdescription Go.\n\tsource Wick\n\tdestination Vigil\n\
    mission Sequel\n\tdescription Go.\n\tsource Wick\n\tdestination Vigil\n\tto offer\n\t\thas \"Errand: done\"\n";

pub(crate) const LIME: [u8; 3] = [0, 255, 0];
pub(crate) const MAGENTA: [u8; 3] = [255, 0, 255];
pub(crate) const SPRITE: &str = "images/ship/kite.png";

pub(crate) struct Plugin(TempDir);

impl Plugin {
    pub(crate) fn new() -> Self {
        let plugin = Self(TempDir::new().unwrap());
        plugin.write("data/map.txt", MAP);
        plugin.write("data/ships.txt", SHIPS);
        plugin.write("data/story.txt", STORY);
        plugin.paint_sprite(LIME);
        plugin
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join("plugin").join(relative)
    }

    pub(crate) fn sources(&self) -> Sources {
        Sources {
            plugins: vec![self.path("")],
            ..Sources::default()
        }
    }

    pub(crate) fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Saves as most editors do: to a new file, which is renamed over the old.
    pub(crate) fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let (path, draft) = (self.path(relative), self.0.path().join("draft"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, contents).unwrap();
        fs::rename(draft, path).unwrap();
    }

    pub(crate) fn paint_sprite(&self, [red, green, blue]: [u8; 3]) {
        let mut png = std::io::Cursor::new(Vec::new());
        let image = RgbaImage::from_pixel(40, 80, Rgba([red, green, blue, 255]));
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.write(SPRITE, png.into_inner());
    }

    /// The program, in the folder that holds `plugin`. Arguments are separated by spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skywright"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path());
        command
            .env("SKYWRIGHT_GAME", "starter")
            .env("XDG_CACHE_HOME", self.0.path().join("cache"))
            .env("XDG_DATA_HOME", self.0.path().join("data"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let killed = || {
            panic!(
                "{}: {}",
                output.status,
                String::from_utf8_lossy(&output.stderr)
            )
        };
        Self {
            status: output.status.code().unwrap_or_else(killed),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub(crate) fn assert_says(&self, status: i32, note: &str) {
        assert!(
            self.status == status && self.stderr.contains(note),
            "{self:#?}"
        );
    }
}

pub(crate) fn count_pixels(image: &RgbaImage, color: [u8; 3]) -> usize {
    let is_near = |pixel: &&Rgba<u8>| color.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) < 12);
    image.pixels().filter(is_near).count()
}
