//! You may roll a die three times, and you win the last face that you rolled. When should you stop?

use finite_mdp::{Mdp, Model, Outcome, Solver};

const ROLLS: usize = 3;
const STOP: usize = 0;
const ROLL: usize = 1;

/// A state is the number of rolls left and the face that shows, which is 0 before the first roll.
fn state(rolls_left: usize, face: usize) -> usize {
    7 * rolls_left + face
}

struct Dice;

impl Mdp for Dice {
    fn states(&self) -> usize {
        7 * (ROLLS + 1)
    }

    fn actions(&self, now: usize) -> impl Iterator<Item = usize> {
        if now / 7 == 0 { STOP..=STOP } else { STOP..=ROLL }
    }

    fn reward(&self, now: usize, action: usize) -> f64 {
        if action == STOP { (now % 7) as f64 } else { 0.0 }
    }

    fn outcomes(&self, now: usize, action: usize) -> impl Iterator<Item = Outcome> {
        let outcomes = match action {
            STOP => vec![Outcome::end(1.0)],
            _ => (1..=6).map(|face| Outcome::to(state(now / 7 - 1, face), 1.0 / 6.0)).collect(),
        };
        outcomes.into_iter()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solution = Solver::new(1.0).solve(&Model::from_mdp(&Dice)?)?;
    println!("The game is worth {:.4}.", solution.values[state(ROLLS, 0)]);
    for roll in 1..ROLLS {
        let stops = |&face: &usize| solution.policy[state(ROLLS - roll, face)] == Some(STOP);
        println!("After roll {roll}, stop on {:?}.", (1..=6).filter(stops).collect::<Vec<_>>());
    }
    Ok(())
}
