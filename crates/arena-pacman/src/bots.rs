//! The built-in bots of both sides.

use arena_cli::BotKind;
use pacman_rules::{Pacman, Team};

/// The bots that play Pacman.
pub(crate) fn pacmen() -> Vec<BotKind<Pacman>> {
    vec![]
}

/// The bots that play the ghosts.
pub(crate) fn ghost_teams() -> Vec<BotKind<Pacman>> {
    vec![
        team(Team::Chase, "Heads for Pacman's column, then its row; draws a move when blocked"),
        team(Team::Greedy, "The course's flawed attempt to get nearer to Pacman; draws nothing"),
        team(Team::Random, "Any free direction"),
    ]
}

fn team(team: Team, about: &'static str) -> BotKind<Pacman> {
    BotKind::new(team.name(), about, move |arguments, _| Ok(arguments.entrant(move || team)))
}
