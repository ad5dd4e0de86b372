//! A solver's error stream and the host's remarks, in bounded memory.

/// The last megabyte or two of a log, with the time on the mouse's clock at which each part came.
#[derive(Clone, Debug, Default)]
pub struct Log {
    text: String,
    /// Where the text of each new clock time begins.
    marks: Vec<(f64, usize)>,
    cut: bool,
}

impl Log {
    const KEPT_BYTES: usize = 1 << 20;

    pub(super) fn push(&mut self, clock: f64, text: &str) {
        if self.marks.last().is_none_or(|&(last, _)| last < clock) {
            self.marks.push((clock, self.text.len()));
        }
        self.text.push_str(text);
        if self.text.len() > 2 * Self::KEPT_BYTES {
            let dropped = self.text.ceil_char_boundary(self.text.len() - Self::KEPT_BYTES);
            self.text.drain(..dropped);
            self.marks.drain(..self.marks.partition_point(|&(_, begins)| begins <= dropped) - 1);
            self.marks.iter_mut().for_each(|(_, begins)| *begins = begins.saturating_sub(dropped));
            self.cut = true;
        }
    }

    /// Everything that is kept. It is the solver's own text, and may hold control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What had been written by a time on the mouse's clock.
    pub fn until(&self, clock: f64) -> &str {
        let later = self.marks.get(self.marks.partition_point(|&(time, _)| time <= clock));
        &self.text[..later.map_or(self.text.len(), |&(_, begins)| begins)]
    }

    /// Whether the beginning has been dropped.
    pub fn is_cut(&self) -> bool {
        self.cut
    }
}
