//! What a bot answers.

use crate::{Direction, GhostMoves, Team};

/// One side's decision for a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Pacman's move. A move into a wall is illegal. If it is late a random legal one
    /// is played, and after any other fault Pacman stays.
    Pacman(Direction),
    /// The ghosts' moves, refused ones included. `None` is legal only for a ghost that has no
    /// [free direction](crate::free_directions). If they are late the random team moves, and after any
    /// other fault every ghost stays.
    Ghosts(GhostMoves),
    /// The moves of a built-in team, with draws that the engine makes. This is how a game with a
    /// [platform seed](crate::Pacman::platform_seed) follows the platform's stream, which no bot may see.
    /// It is illegal in any other game.
    PlatformTeam(Team),
}
