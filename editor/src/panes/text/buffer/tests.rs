use proptest::prelude::*;

use super::*;

/// A buffer with its cursor where the `|` was.
fn at_bar(text: &str) -> Buffer {
    let mut buffer = Buffer::new(text.replace('|', ""));
    buffer.move_to(text.find('|').unwrap(), false);
    buffer
}

#[test]
fn new_lines_take_the_endings_and_indentation_of_the_file() {
    let mut buffer = at_bar("ship A\r\n  mass 1|\r\n");
    buffer.break_line();
    buffer.indent();
    buffer.insert("a\nb\r\nc");
    assert_eq!(buffer.text(), "ship A\r\n  mass 1\r\n    a\r\nb\r\nc\r\n");
}

#[test]
fn a_line_ending_goes_whole_and_a_byte_order_mark_stays() {
    let mut buffer = at_bar("\u{feff}é\r\n|b");
    (0..4).for_each(|_| buffer.delete(Motion::Left));
    assert_eq!(buffer.text(), "\u{feff}b");
    buffer.select(0..usize::MAX);
    buffer.insert("c");
    assert_eq!(buffer.text(), "\u{feff}c");
}

#[test]
fn undo_takes_back_a_word_at_a_time() {
    let mut buffer = at_bar("|");
    "to offer"
        .chars()
        .for_each(|key| buffer.type_text(&key.to_string()));
    buffer.undo();
    assert_eq!(buffer.text(), "to");
}

#[test]
fn undo_passes_over_another_programs_change() {
    let mut buffer = at_bar("a\nb|\nc\n");
    buffer.insert("1");
    buffer.follow("é\na\nb1\nc\n");
    buffer.follow("é\na\nb1\nc\nd\n");
    (0..3).for_each(|_| buffer.undo());
    assert_eq!(buffer.text(), "é\na\nb\nc\nd\n");
    buffer.redo();
    buffer.follow("é\na\nb2\nc\nd\n");
    buffer.undo();
    assert_eq!(buffer.text(), "é\na\nb2\nc\nd\n");
}

#[test]
fn selected_lines_are_indented_together() {
    let mut buffer = at_bar("|a\n\n\tb\nc\n");
    buffer.move_to(6, true);
    buffer.indent();
    assert_eq!(buffer.text(), "\ta\n\n\t\tb\nc\n");
    buffer.outdent();
    buffer.outdent();
    assert_eq!(buffer.text(), "a\n\nb\nc\n");
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn any_edits_can_be_undone_and_redone_to_the_byte(
        original in "[\u{feff}ab星 \t\r\n]{0,24}",
        steps in prop::collection::vec((0..9_u8, 0..40_usize, "[x星 \r\n]{1,3}"), 0..24),
    ) {
        use Motion::*;
        let mut buffer = Buffer::new(original.clone());
        for (step, number, text) in steps {
            let motion = [Left, Right, WordLeft, WordRight, LineStart, LineEnd][number % 6];
            match step {
                0 => buffer.move_to(number, number % 2 == 0),
                1 => buffer.move_to(buffer.destination(motion), true),
                2 => buffer.delete(motion),
                3 => buffer.insert(&text),
                4 => text.matches(['x', '星', ' ']).for_each(|key| buffer.type_text(key)),
                5 => buffer.break_line(),
                6 => buffer.indent(),
                7 => buffer.outdent(),
                _ => buffer.reload(&text),
            }
        }
        let edited = buffer.text().to_owned();
        (0..80).for_each(|_| buffer.undo());
        prop_assert_eq!(buffer.text(), original);
        (0..80).for_each(|_| buffer.redo());
        prop_assert_eq!(buffer.text(), edited);
    }
}
