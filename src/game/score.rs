use super::Ending;
use crate::rules::Mark;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub x: u32,
    pub o: u32,
    pub draws: u32,
}

impl Score {
    /// The score with one more round, if that has ended.
    #[must_use]
    pub fn with(mut self, ending: Option<Ending>) -> Self {
        let Some(ending) = ending else { return self };
        let count = match ending.winner() {
            Some(Mark::X) => &mut self.x,
            Some(Mark::O) => &mut self.o,
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }
}
