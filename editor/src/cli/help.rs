//! The examples that end each command's help.

use clap::builder::{StyledStr, Styles};

/// Each is what follows the program's name.
pub(super) fn examples(lines: &[&str]) -> StyledStr {
    let header = *Styles::default().get_header();
    let lines = String::from_iter(lines.iter().map(|it| format!("\n  skywright {it}")));
    format!("{header}Examples:{header:#}{lines}").into()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use clap::CommandFactory;
    use clap::error::ErrorKind;
    use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

    use crate::cli::Cli;

    /// The commands that the lines of a text run.
    fn commands_in(text: &str) -> Vec<String> {
        let text = text.replace("\\\n", "");
        let lines = text.lines().map(|it| it.trim_start_matches([' ', '$']));
        let calls = lines.filter(|it| it.starts_with("skywright "));
        calls.map(command_of).collect()
    }

    /// The command that a line of a shell runs, which is empty for the editor and for help.
    fn command_of(line: &str) -> String {
        let words = shlex::split(line).unwrap().into_iter();
        let words = words.take_while(|it| !matches!(&**it, ">" | "|" | "<"));
        match Cli::command().try_get_matches_from(words) {
            Ok(found) => found.subcommand_name().unwrap_or_default().to_owned(),
            Err(it)
                if matches!(
                    it.kind(),
                    ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
                ) =>
            {
                String::new()
            }
            Err(error) => panic!("{line}\n{error}"),
        }
    }

    #[test]
    fn each_command_has_examples_that_parse() {
        let examples = |command: &clap::Command| {
            let help = command.get_after_help().map(ToString::to_string);
            commands_in(&help.unwrap_or_default())
        };
        let program = Cli::command();
        assert!(examples(&program).contains(&String::new()));
        for command in program.get_subcommands() {
            let name = command.get_name().to_owned();
            assert!(examples(command).contains(&name), "{name} has no example");
        }
    }

    #[test]
    fn the_manual_has_each_command_and_its_examples_parse() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let read = |path: &Path| std::fs::read_to_string(root.join(path)).unwrap();
        let synopsis = read(Path::new("docs/command-line.md"));
        for command in Cli::command().get_subcommands() {
            let call = format!("\nskywright {}", command.get_name());
            assert!(synopsis.contains(&call), "the manual lacks{call}");
        }

        let pages = std::fs::read_dir(root.join("docs")).unwrap();
        let pages = pages
            .map(|it| it.unwrap().path())
            .chain(["README.md".into()]);
        let mut parsed = Vec::new();
        for page in pages.filter(|it| it.extension().is_some_and(|it| it == "md")) {
            let (page, mut is_shell) = (read(&page), false);
            for event in Parser::new(&page) {
                match event {
                    Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                        is_shell = matches!(&*language, "sh" | "console");
                    }
                    Event::Text(text) if is_shell => parsed.extend(commands_in(&text)),
                    _ => is_shell = false,
                }
            }
        }
        assert!(parsed.contains(&"check".to_owned()));
    }
}
