//! A plugin's entry in the game's index, which is the repository `endless-sky/endless-sky-plugins`.

use serde::{Deserialize, Serialize};
use skywright_authoring::ManifestField;
use url::Url;

use super::{ICON, Lack, PackError, Release, Result};

/// In an address, the index puts each new tag in the place of this.
const ANY_TAG: &str = "$version";
/// The index asks for a short description of fewer characters than this.
const SHORT: usize = 150;

/// Where a plugin is published, and on what terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    /// Its web page, or its repository.
    pub homepage: String,
    /// An SPDX identifier, or `ALL-RIGHTS-RESERVED`.
    pub license: String,
    /// Where the zip will be. If empty, it is among the releases of a homepage on GitHub.
    pub download: String,
    /// The release's tag. If empty, it is the plugin's version after a `v`.
    pub tag: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: String,
    authors: String,
    homepage: String,
    license: String,
    version: String,
    short_description: String,
    description: String,
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    icon_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    autoupdate: Option<Autoupdate>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Autoupdate {
    r#type: &'static str,
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    icon_url: Option<String>,
}

pub(super) fn text(release: &Release<'_>, hosting: &Hosting, zip_name: &str) -> Result<String> {
    let stated = |text: &str, need| match text.trim() {
        "" => Err(PackError::EntryNeeds(need)),
        text => Ok(text.to_owned()),
    };
    let field = |field, gap: &str, need| stated(&release.field(field).join(gap), need);
    let version = field(ManifestField::Version, "", "")
        .or_else(|_| stated(&hosting.tag, "a version in plugin.txt"))?;
    let description = field(ManifestField::About, "\n", "an `about` in plugin.txt")?;
    let number = version.strip_prefix('v').unwrap_or(&version);
    let tag = match hosting.tag.trim() {
        "" => format!("v{number}"),
        tag => tag.to_owned(),
    };
    let homepage = web_address(&hosting.homepage).ok_or(PackError::EntryNeeds(
        "a homepage that begins with https://",
    ))?;
    let on_github = |path: &[&str]| in_repository(&homepage, path);
    let download = match hosting.download.trim() {
        "" => on_github(&["releases", "download", ANY_TAG, zip_name]),
        address => web_address(address).map(String::from),
    };
    let download = download.ok_or(PackError::EntryNeeds(
        "the web address of the zip, unless the homepage is a repository on GitHub",
    ))?;
    let icon =
        on_github(&["raw", ANY_TAG, ICON]).filter(|_| !release.lacks().contains(&Lack::Icon));

    // The index can follow new tags only if they are all that changes in the address.
    let pattern = on_github(&[])
        .map(|repository| with_any_tag(&download, &repository, &tag))
        .filter(|it| it.contains(ANY_TAG) && !zip_name.replace(&tag, "").contains(number));
    let entry = Entry {
        name: release.name(),
        authors: field(ManifestField::Authors, ", ", "authors in plugin.txt")?,
        license: license(&hosting.license)?,
        short_description: shortened(&description),
        description,
        url: download.replace(ANY_TAG, &tag),
        icon_url: icon.as_ref().map(|it| it.replace(ANY_TAG, &tag)),
        autoupdate: pattern.map(|url| Autoupdate {
            r#type: "tag",
            url,
            icon_url: icon,
        }),
        homepage: homepage.into(),
        version: tag,
    };
    // The index reads YAML 1.1, which takes many more bare words for numbers and dates.
    let options = serde_saphyr::ser_options! { quote_all: true };
    serde_saphyr::to_string_with_options(&entry, options)
        .map_err(|error| PackError::Unpackable("plugin.txt".into(), error.to_string()))
}

fn license(text: &str) -> Result<String> {
    let text = text.trim();
    let is_spdx = spdx::Expression::parse_mode(text, spdx::ParseMode::LAX).is_ok();
    match is_spdx || text == "ALL-RIGHTS-RESERVED" {
        true => Ok(text.to_owned()),
        false => Err(PackError::EntryNeeds(
            "a licence: an SPDX identifier such as GPL-3.0-or-later, or ALL-RIGHTS-RESERVED",
        )),
    }
}

fn web_address(text: &str) -> Option<Url> {
    let address = Url::parse(text.trim()).ok();
    address.filter(|it| matches!(it.scheme(), "https" | "http"))
}

/// An address under `homepage`, if that is a repository on GitHub.
fn in_repository(homepage: &Url, path: &[&str]) -> Option<String> {
    let parts = Vec::from_iter(homepage.path_segments()?.filter(|it| !it.is_empty()));
    let (Some("github.com" | "www.github.com"), [owner, repository]) =
        (homepage.host_str(), &parts[..])
    else {
        return None;
    };
    let mut address = homepage.join("/").ok()?;
    address
        .path_segments_mut()
        .ok()?
        .extend([*owner, repository.trim_end_matches(".git")])
        .extend(path);
    Some(address.into())
}

/// `address` for any tag in the place of this one. The name of the repository stays as it is.
fn with_any_tag(address: &str, repository: &str, tag: &str) -> String {
    match address.strip_prefix(repository) {
        Some(rest) => format!("{repository}{}", rest.replace(tag, ANY_TAG)),
        None => address.replace(tag, ANY_TAG),
    }
}

/// The first paragraph, or as many of its sentences as fit, or else of its words.
fn shortened(description: &str) -> String {
    let paragraph = description.lines().next().unwrap_or_default().trim();
    if paragraph.chars().count() < SHORT {
        return paragraph.to_owned();
    }
    let start = String::from_iter(paragraph.chars().take(SHORT - 2));
    let stops = [". ", "! ", "? "].map(|it| start.rfind(it));
    match stops.into_iter().flatten().max() {
        Some(stop) => start[..=stop].to_owned(),
        None => format!("{}…", start.rsplit_once(' ').map_or(&*start, |it| it.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_within_the_name_of_the_repository_is_not_followed() {
        let repository = "https://github.com/dev2/far-v2";
        let address = format!("{repository}/releases/download/v2/far-v2.zip");
        assert_eq!(
            with_any_tag(&address, repository, "v2"),
            format!("{repository}/releases/download/$version/far-$version.zip")
        );
    }

    #[test]
    fn a_long_description_is_cut_at_a_sentence_or_else_at_a_word() {
        let words = "étoile ".repeat(40);
        assert_eq!(shortened("One. Two.\nThree."), "One. Two.");
        assert_eq!(shortened(&format!("One. Two! {words}")), "One. Two!");
        let cut = shortened(&words);
        assert!(cut.ends_with("étoile…") && cut.chars().count() < SHORT);
        assert!(shortened(&"星".repeat(400)).chars().count() < SHORT);
    }
}
