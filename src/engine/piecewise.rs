/// Work that goes in pieces of a few searches at most, so that other searches can run in between.
pub trait Piecewise: Sized {
    type Answer;

    /// Does the next piece, and says whether there may be more.
    fn advance(&mut self) -> bool;

    /// The answer, once there are no more pieces.
    fn finish(self) -> Self::Answer;

    /// Does all the pieces at once.
    fn complete(mut self) -> Self::Answer {
        while self.advance() {}
        self.finish()
    }
}
