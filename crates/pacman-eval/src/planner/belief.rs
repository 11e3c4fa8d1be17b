//! Which team Pacman faces, and which ghost has which number, by Bayes' rule.

use pacman_rules::{Board, Position, Team};

use super::foe::Foe;
use super::graph::Situation;
use super::numbering::Numberings;

/// How many turns of aimless moves it takes to call a team random.
const TURNS_TO_JUDGE: u32 = 4;

/// One account of all that has been seen.
#[derive(Clone, Copy, Debug)]
struct Guess {
    team: Team,
    /// With the ghosts in order of their supposed numbers.
    position: Position,
    chance: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    /// Every account by `chase` or `greedy` that still fits, the likeliest first.
    guesses: Vec<Guess>,
    seen: Position,
    turns: u32,
    /// How many steps the ghosts have gained on the cell where Pacman stood, all told.
    approach: i64,
}

impl Belief {
    /// Either team, with the ghosts in any order.
    pub(super) fn new(seen: Position) -> Self {
        let mut numberings = vec![seen];
        for last in 1..seen.ghosts().len() {
            for (index, other) in (0..numberings.len()).flat_map(|n| (0..last).map(move |m| (n, m)))
            {
                let mut swapped = numberings[index];
                swapped.ghosts_mut().swap(other, last);
                numberings.push(swapped);
            }
        }
        let chance = 0.5 / numberings.len() as f64;
        let guesses = [Team::Chase, Team::Greedy]
            .into_iter()
            .flat_map(|team| {
                numberings.iter().map(move |&position| Guess { team, position, chance })
            })
            .collect();
        Self { guesses, seen, turns: 0, approach: 0 }
    }

    /// Whether `seen` comes one turn after the last position seen.
    pub(super) fn leads_to(&self, seen: &Position) -> bool {
        self.seen.turn.checked_add(1) == Some(seen.turn)
    }

    /// Takes in the position one turn later.
    pub(super) fn observe(&mut self, board: &Board, seen: Position) {
        let mut fitting: Vec<Guess> = Vec::new();
        for &Guess { team, position: before, chance } in &self.guesses {
            team.for_each_choice(board, &before, |moves, likelihood| {
                let mut position = seen;
                let arrivals = before.ghosts_after(board, moves);
                position.ghosts_mut().copy_from_slice(&arrivals[..seen.ghosts().len()]);
                if position.sorted() != seen {
                    return;
                }
                let chance = chance * likelihood;
                match fitting.iter_mut().find(|old| old.team == team && old.position == position) {
                    Some(old) => old.chance += chance,
                    None => fitting.push(Guess { team, position, chance }),
                }
            });
        }
        let total: f64 = fitting.iter().map(|guess| guess.chance).sum();
        fitting.iter_mut().for_each(|guess| guess.chance /= total);
        fitting.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        self.guesses = fitting;

        let gap = |position: &Position| -> i64 {
            let steps = |&ghost| i64::from(board.distances().between(ghost, self.seen.pacman));
            position.ghosts().iter().map(steps).sum()
        };
        self.approach += gap(&self.seen) - gap(&seen);
        self.turns += 1;
        self.seen = seen;
    }

    /// What is seen, with the numberings that fit the likeliest team.
    pub(super) fn situation(&self) -> Situation {
        let fitting = self.guesses.iter().filter(|guess| guess.team == self.guesses[0].team);
        let numberings =
            fitting.map(|guess| Numberings::of(&guess.position)).reduce(Numberings::union);
        Situation { seen: self.seen, numberings: numberings.unwrap_or(Numberings::of(&self.seen)) }
    }

    pub(super) fn foe(&self) -> Foe {
        // Any legal move fits `random`, so it is told from a stranger by getting nowhere.
        let moves = i64::from(self.turns) * self.seen.ghosts().len() as i64;
        match self.guesses.first() {
            Some(guess) => Foe::Known(guess.team),
            None if self.turns >= TURNS_TO_JUDGE && 3 * self.approach < moves => Foe::Aimless,
            None => Foe::Stranger,
        }
    }

    /// Whether one team alone has explained the moves, and for long enough to rely on it.
    pub(super) fn is_sure_of_team(&self) -> bool {
        let Some(first) = self.guesses.first() else { return false };
        self.turns >= TURNS_TO_JUDGE && self.guesses.iter().all(|guess| guess.team == first.team)
    }

    /// The belief in words.
    pub(super) fn describe(&self) -> String {
        match self.foe() {
            Foe::Known(team) => {
                let fitting = self.guesses.iter().filter(|guess| guess.team == team);
                let percent = 100.0 * fitting.clone().map(|guess| guess.chance).sum::<f64>();
                format!("{} ({percent:.0}%), numberings left: {}", team.name(), fitting.count())
            }
            Foe::Aimless => "random, it seems".to_owned(),
            Foe::Stranger => "an unknown team, so playing safe".to_owned(),
        }
    }
}
