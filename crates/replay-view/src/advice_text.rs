//! An advisor's marks, in words.

use crate::{Replay, standings};

/// The most turns that are listed for one seat.
const TURNS_LISTED: usize = 10;

impl Replay {
    /// For each advised seat, a sentence on where the advisor would have chosen otherwise. `None`
    /// if no advisor was asked.
    pub fn advice_text(&self) -> Option<String> {
        let advisor = self.header.advisor.as_ref()?;
        let mut sentences = Vec::new();
        for (seat, bot) in standings::seat_names(&self.header).iter().enumerate() {
            let differences = self.differences(seat);
            if differences.is_empty() {
                continue;
            }
            let count = differences.len();
            let turns = if count == 1 { "turn" } else { "turns" };
            let listed = differences[..count.min(TURNS_LISTED)].join("\n  ");
            let more = if count > TURNS_LISTED { "\n  ..." } else { "" };
            sentences.push(format!(
                "{advisor} would have chosen otherwise than {bot} on {count} {turns}:\n  {listed}{more}"
            ));
        }
        if sentences.is_empty() {
            return Some(format!("{advisor} would not have chosen otherwise on any turn."));
        }
        Some(sentences.join("\n"))
    }

    fn differences(&self, seat: usize) -> Vec<String> {
        let mut differences = Vec::new();
        for (turn, frame) in (self.header.first_turn..).zip(&self.frames) {
            let advice = frame.advice.iter().find(|advice| advice.seat == seat);
            if let Some((advice, played)) = advice.zip(frame.actions.get(seat)) {
                differences.push(format!("turn {turn}: {} instead of {played}", advice.action));
            }
        }
        differences
    }
}
