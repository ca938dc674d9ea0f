//! A look far down one line, for a win that is too long for a search to prove.
//!
//! Both sides play their best moves, each after a short search, until the attacker's win is near enough
//! to be proved. The defender then takes the last move back and tries the next best, and so on
//! back to the start. A review finds wins in much the same way, along the moves that were really played.

use super::{Findings, Search};
use crate::{
    engine::{Seed, Verdict, score::Score},
    rules::{Mark, Position},
};

/// A line is worth playing on only if the attacker has this score, which is an estimate of 0.88.
const FIRST_LEAD: Score = 256;
/// The lead may then dip to this, but must grow with each move, as it does on the way to a win.
const LEAST_LEAD: Score = 100;
const LEAD_A_MOVE: Score = 30;

/// What holds for a whole line.
#[derive(Clone, Copy)]
struct Attack {
    attacker: Mark,
    seed: Seed,
    /// No move is played once the search has spent this many nodes in all its runs.
    node_limit: u32,
}

impl Search {
    /// The verdict on the `attacker`'s best move, given what a search of the `position` has `found`.
    pub fn play_on(
        &mut self,
        position: &Position,
        attacker: Mark,
        found: Findings,
        seed: Seed,
        node_limit: u32,
    ) -> Verdict {
        if found.score < FIRST_LEAD {
            return found.evaluations[0].verdict;
        }
        let attack = Attack { attacker, seed, node_limit };
        self.follow(position, attacker, found, attack, LEAST_LEAD - LEAD_A_MOVE)
    }

    /// Plays the best move on, and the next best each time that one is proved to lose.
    fn follow(
        &mut self,
        position: &Position,
        mover: Mark,
        mut found: Findings,
        attack: Attack,
        least_lead: Score,
    ) -> Verdict {
        let budget = self.effort.nodes_on(position.rules()) / 3;
        loop {
            let best = &mut found.evaluations[0];
            let lead = if mover == attack.attacker { found.score } else { -found.score };
            let is_worthwhile = lead >= least_lead && self.nodes_spent() < attack.node_limit;
            let after = position.play(best.cell).expect("an evaluated move is legal");
            if best.verdict != Verdict::Unknown || !is_worthwhile || after.turn().is_none() {
                return best.verdict;
            }
            let replies = self.run(&after, !mover, &[], budget, &mut attack.seed.dice(&after));
            let reply = self.follow(&after, !mover, replies, attack, least_lead + LEAD_A_MOVE);
            best.verdict = reply.one_ply_earlier();
            if !best.verdict.is_loss() {
                return best.verdict.or_unknown_if_drawn();
            }
            let dice = &mut attack.seed.dice(position);
            found = self.run(position, mover, &found.evaluations, budget, dice);
        }
    }
}
