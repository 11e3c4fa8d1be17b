//! The gambler's problem (Sutton and Barto, *Reinforcement Learning*, example 4.3).
//!
//! A gambler bets on an unfair coin until ruined or rich. The only reward is 1 for getting rich, so
//! the value of a capital is the chance of that.

use finite_mdp::{Mdp, Model, Outcome, Solver};

const GOAL: usize = 100;
const HEADS: f64 = 0.4;

struct Gambler;

impl Mdp for Gambler {
    fn states(&self) -> usize {
        GOAL + 1
    }

    fn actions(&self, capital: usize) -> impl Iterator<Item = usize> {
        1..=capital.min(GOAL - capital)
    }

    fn reward(&self, capital: usize, stake: usize) -> f64 {
        if capital + stake == GOAL { HEADS } else { 0.0 }
    }

    fn outcomes(&self, capital: usize, stake: usize) -> impl Iterator<Item = Outcome> {
        [Outcome::to(capital + stake, HEADS), Outcome::to(capital - stake, 1.0 - HEADS)].into_iter()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solution = Solver::new(1.0).tolerance(1e-12).solve(&Model::from_mdp(&Gambler)?)?;
    for (capital, stake) in solution.policy.iter().enumerate().step_by(5) {
        if let Some(stake) = stake {
            println!("with {capital:2}, stake {stake:2}: chance {:.4}", solution.values[capital]);
        }
    }
    Ok(())
}
