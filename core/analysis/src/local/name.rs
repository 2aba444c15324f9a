//! Names that the game refuses.

use skywright_schema::tables::{RootKey, SubstitutionKey};
use skywright_schema::{Statement, placeholder};
use skywright_script::is_condition_name;
use skywright_syntax::{Edit, quote};

use crate::Code;
use crate::findings::{Findings, Report};

pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) {
    let can_name = line.key::<RootKey>().is_some() || line.is(SubstitutionKey::Substitution);
    let Some(name) = can_name.then(|| line.argument(0)).flatten() else {
        return;
    };
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " _-".contains(it);
    let report = match line.key::<RootKey>() {
        Some(RootKey::Mission | RootKey::Event) if !is_condition_name(name.text) => {
            "conditions are named after this, so it must start with a letter from A to Z".into()
        }
        Some(RootKey::Phrase) if name.text.contains("${") || name.text.contains('}') => {
            "the game drops a phrase whose name holds `${` or `}`".into()
        }
        Some(RootKey::Test) if !name.text.chars().all(is_plain) => {
            "the game drops a test whose name holds more than letters, digits, spaces, - and _"
                .into()
        }
        _ if !line.is(SubstitutionKey::Substitution) => return,
        _ if placeholder::source(name.text) == Some(placeholder::Source::Pilot) => {
            "the game keeps this placeholder for itself; pick another name".into()
        }
        _ if name.text.starts_with('<') && name.text.ends_with('>') => return,
        _ => {
            let mended = quote(
                &format!("<{}>", name.text.trim_matches(['<', '>'])),
                Some('"'),
            );
            Report::from("the name of a placeholder stands between < and >")
                .fix(mended.map(|text| Edit::replace(name.span, text)))
        }
    };
    findings.report(Code::InvalidName, name.span, || report);
}
