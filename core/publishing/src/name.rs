//! A plugin's name, and that of its folder.

pub(crate) fn words(name: &str) -> Vec<&str> {
    let pieces = name.split(|it: char| !it.is_alphanumeric());
    pieces.filter(|it| !it.is_empty()).collect()
}

/// The words of a name, which every file system takes and which cannot lead to another folder.
pub fn folder_name(name: &str) -> String {
    words(name).join("-").to_lowercase()
}

/// The name that a folder suggests: `Far Light` for `far-light`.
pub fn title_of(folder_name: &str) -> String {
    let capitalised = words(folder_name).into_iter().map(|word| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    });
    Vec::from_iter(capitalised).join(" ")
}
