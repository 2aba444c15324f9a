//! A plugin's name, and that of its folder.

/// Its letters and digits. An apostrophe does not end a word.
pub(crate) fn words(name: &str) -> Vec<String> {
    let name = name.replace(['\'', '’'], "");
    let pieces = name.split(|it: char| !it.is_alphanumeric());
    Vec::from_iter(pieces.filter(|it| !it.is_empty()).map(str::to_owned))
}

/// The words of a name, which every file system takes and which cannot lead to another folder.
pub fn folder_name(name: &str) -> String {
    words(name).join("-").to_lowercase()
}

/// The name that a folder suggests: `Far Light` for `far-light`.
pub fn title_of(folder_name: &str) -> String {
    let spaced = folder_name.replace(['-', '_'], " ");
    let capitalised = spaced.split_whitespace().map(|word| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    });
    Vec::from_iter(capitalised).join(" ")
}
