/// The colour of a player, of an exit or of a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Player 0's.
    Yellow,
    /// Player 1's.
    Red,
    /// Player 2's.
    Blue,
    /// Player 3's.
    Green,
    /// Nobody's: such a hazard harms all four.
    Neutral,
}

impl Colour {
    /// All five, in the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Yellow, Self::Red, Self::Blue, Self::Green, Self::Neutral];

    /// Whether a hazard of this colour harms `player`. It spares only its own.
    pub const fn harms(self, player: usize) -> bool {
        self as usize != player
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["yellow", "red", "blue", "green", "neutral"][self as usize]
    }
}

/// What a cell holds. Players are not tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Nothing.
    Floor,
    /// Stops every player.
    Wall,
    /// Hurts at each entry, and cannot be removed.
    Spikes(Colour),
    /// Hurts once, unless an attack kills it first.
    Monster(Colour),
    /// Has one random effect, when it is entered or attacked.
    Trap(Colour),
    /// The way out for one player, and a wall to the others.
    Exit(Colour),
}

impl Tile {
    /// The tile that the contest writes as `code`, from 100 to 120.
    pub const fn from_code(code: u8) -> Option<Self> {
        Some(match code {
            100 => Self::Floor,
            101 => Self::Wall,
            102..=106 => Self::Spikes(Colour::ALL[code as usize - 102]),
            107..=111 => Self::Monster(Colour::ALL[code as usize - 107]),
            112..=116 => Self::Trap(Colour::ALL[code as usize - 112]),
            117..=120 => Self::Exit(Colour::ALL[code as usize - 117]),
            _ => return None,
        })
    }

    /// The contest's number for this tile.
    pub const fn code(self) -> u8 {
        match self {
            Self::Floor => 100,
            Self::Wall => 101,
            Self::Spikes(colour) => 102 + colour as u8,
            Self::Monster(colour) => 107 + colour as u8,
            Self::Trap(colour) => 112 + colour as u8,
            Self::Exit(colour) => 117 + colour as u8,
        }
    }
}
