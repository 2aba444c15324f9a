//! A directed game on a plugin that is edited while it runs.

use std::path::{Path, PathBuf};

use skywright_campaign::{Passage, Talk};
use skywright_playtest::{
    Allegiance, Contact, Director, Input, Intervention, Key, Screen, Steering,
};
use skywright_workspace::{Change, Sources, Workspace};
use tempfile::TempDir;

use crate::{HEAD, WREN, resumed};

pub(crate) struct Rig {
    pub(crate) director: Director,
    folder: TempDir,
    workspace: Workspace,
    text: String,
}

impl Rig {
    /// A pilot on Slip with a Wren and 5,000 credits, who has been made no offers.
    pub(crate) fn new(text: &str) -> Self {
        Self::with_ship(text, WREN)
    }

    pub(crate) fn with_ship(text: &str, ship: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        std::fs::write(folder.path().join("data/more.txt"), text).unwrap();
        let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/scripts");
        let workspace = Workspace::open(&Sources {
            plugins: vec![scripts, folder.path().into()],
            ..Sources::default()
        });
        let game = resumed(
            &workspace.snapshot(),
            &format!("{HEAD}{ship}account\n credits 5000\n"),
        );
        Self {
            director: Director::new(game),
            folder,
            workspace,
            text: text.to_owned(),
        }
    }

    /// Likewise, but the pilot has just landed there.
    pub(crate) fn landed(text: &str) -> Self {
        let mut rig = Self::new(text);
        rig.meddle(Intervention::Land("Slip".into()));
        rig
    }

    pub(crate) fn aloft(text: &str) -> Self {
        let mut rig = Self::new(text);
        rig.press("d");
        rig.wait(90);
        rig
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    #[track_caller]
    pub(crate) fn edit(&mut self, old: &str, new: &str) {
        assert!(self.text.contains(old), "{old}");
        self.text = self.text.replacen(old, new, 1);
        self.write("data/more.txt", self.text.clone());
    }

    pub(crate) fn write(&mut self, relative: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        self.workspace.apply([Change::Disk(path)]);
        assert!(self.director.reload(&self.workspace.snapshot()));
    }

    /// Presses a key for each letter, with `\n` for Return and `v` for Down.
    pub(crate) fn press(&mut self, keys: &str) {
        for letter in keys.chars() {
            self.director.send(Input::Press(match letter {
                '\n' => Key::Return.into(),
                'v' => Key::Down.into(),
                _ => letter.into(),
            }));
            self.wait(3);
        }
    }

    pub(crate) fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.director.step(Steering::default()));
    }

    #[track_caller]
    pub(crate) fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let has_come = (0..20_000).any(|_| {
            self.wait(1);
            holds(self)
        });
        assert!(has_come, "{:?}", self.log());
    }

    /// Jumps as a player would, and waits until the flagship flies or a screen opens.
    #[track_caller]
    pub(crate) fn jump(&mut self, system: &str) {
        self.wait_until(Self::is_free);
        self.press("m");
        self.director.send(Input::Plot(system.into(), false));
        self.press("dj");
        self.wait_until(|it| *it.director.game().pilot().here().system == *system && it.is_free());
        self.wait(2);
    }

    #[track_caller]
    pub(crate) fn land(&mut self, planet: &str) {
        self.wait_until(Self::is_free);
        self.press("l");
        while *self
            .director
            .game()
            .space()
            .unwrap()
            .berth()
            .unwrap()
            .planet
            != *planet
        {
            self.press("l");
        }
        self.wait_until(|it| it.director.game().space().is_none());
        self.wait(3);
    }

    #[track_caller]
    pub(crate) fn meddle(&mut self, intervention: Intervention) {
        self.director.intervene(&intervention).unwrap();
        self.wait(3);
    }

    pub(crate) fn value(&self, condition: &str) -> i64 {
        crate::value(self.director.game(), condition)
    }

    pub(crate) fn flagship(&self) -> Contact<'_> {
        self.director.game().space().unwrap().flagship()
    }

    pub(crate) fn strangers(&self) -> Vec<Contact<'_>> {
        let contacts = self.director.game().space().unwrap().contacts();
        contacts
            .filter(|it| it.body.allegiance == Allegiance::Stranger)
            .collect()
    }

    #[track_caller]
    pub(crate) fn talk(&self) -> &Talk {
        match self.director.game().screens().last() {
            Some(Screen::Talk(view)) => &view.talk,
            other => panic!("no conversation is open, but {:?}", other.map(Screen::name)),
        }
    }

    #[track_caller]
    pub(crate) fn transcript(&self) -> Vec<&str> {
        let passages = self.talk().transcript.iter().map(|it| match it {
            Passage::Text(text) | Passage::Answer(text) => text.trim(),
            Passage::Scene(image) => image,
        });
        passages.collect()
    }

    pub(crate) fn snags(&self) -> Vec<&str> {
        self.director.game().snags().map(|it| &*it.text).collect()
    }

    pub(crate) fn log(&self) -> Vec<&str> {
        self.director.log().map(|it| &*it.text).collect()
    }

    fn is_free(&self) -> bool {
        !self.director.game().screens().is_empty() || self.flagship().is_flying()
    }
}
