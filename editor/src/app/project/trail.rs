//! What has been selected, for Back and Forward.

use crate::selection::Subject;

#[derive(Default)]
pub(super) struct Trail {
    subjects: Vec<Subject>,
    current: usize,
}

impl Trail {
    /// Notes what is selected. Anything new takes the place of the way forward.
    pub(super) fn visit(&mut self, subject: &Subject) {
        if self.subjects.get(self.current) != Some(subject) {
            self.subjects.truncate(self.current + 1);
            self.current = self.subjects.len();
            self.subjects.push(subject.clone());
        }
    }

    /// Moves to the subject after or before this one, if there is one.
    pub(super) fn step(&mut self, is_forward: bool) -> Option<&Subject> {
        let way = if is_forward { 1 } else { -1 };
        let next = self.current.checked_add_signed(way)?;
        let subject = self.subjects.get(next)?;
        self.current = next;
        Some(subject)
    }
}
