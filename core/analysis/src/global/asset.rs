//! Images and sounds that no file gives.

use skywright_schema::Symbol;
use skywright_syntax::Token;

use super::Context;
use crate::Code;
use crate::findings::{Findings, Report, quoted};

pub(super) fn check(
    context: &Context<'_>,
    symbol: Symbol,
    token: Token<'_>,
    findings: &mut Findings,
) {
    let exists = |name: &str| match symbol {
        Symbol::Sound => context.sounds.effects.contains(name),
        Symbol::Music => context.sounds.music.contains(name),
        Symbol::Asteroid => context
            .images
            .contains(&["asteroid/", name, "/spin"].concat()),
        _ => context.images.contains(name),
    };
    if token.text.is_empty() || exists(token.text) {
        return;
    }
    let (code, files) = match symbol {
        Symbol::Sound => (Code::MissingSound, ".wav file under sounds/"),
        Symbol::Music => (Code::MissingSound, ".mp3 or .flac file under sounds/"),
        Symbol::Asteroid => (Code::MissingImage, "folder under images/asteroid/"),
        _ => (Code::MissingImage, "file under images/"),
    };
    findings.report(code, token.span, || {
        let message = format!("no {files} gives the {symbol} {}", quoted(token.text));
        let plain = without_trimmings(token.text);
        let near = context.suggestion(symbol, token.text);
        let (reason, name) = match near.as_deref() {
            _ if exists(&plain) => (
                "; a name has only / in it, and no folder, mark or extension around it",
                Some(&*plain),
            ),
            Some(near) if near.to_lowercase() == token.text.to_lowercase() => {
                ("; letter case matters on every system", Some(near))
            }
            near => ("", near),
        };
        Report::from(message + reason).or_maybe(token, name)
    });
}

/// The name that a path to a file stands for.
fn without_trimmings(path: &str) -> String {
    let path = path.replace('\\', "/");
    let name = ["images/", "sounds/", "/"]
        .iter()
        .find_map(|it| path.strip_prefix(it))
        .unwrap_or(&path);
    let name = name
        .rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .trim_end_matches("@2x");
    let unnumbered = name.trim_end_matches(|it: char| it.is_ascii_digit());
    unnumbered
        .strip_suffix(['-', '+', '~', '^', '='])
        .unwrap_or(name)
        .to_owned()
}
