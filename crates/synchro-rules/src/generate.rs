//! Making a board. The order of the draws is part of the rules.

use crate::{Board, CELLS, Colour, EXITS, Generator, HEIGHT, STARTS, Tile, WIDTH};

/// A set of cells, one bit each.
type Cells = u128;

impl Board {
    /// The next board of `generator`. Every player can reach its exit.
    pub fn generate(generator: &mut Generator) -> Self {
        let mut board = Self([Tile::Wall; CELLS]);
        for ((start, exit), colour) in STARTS.into_iter().zip(EXITS).zip(Colour::ALL) {
            board[start] = Tile::Floor;
            board[exit] = Tile::Exit(colour);
        }
        board.dig(generator);
        board.scatter_hazards(generator);
        board
    }

    /// Opens random cells until each start is joined to its exit.
    fn dig(&mut self, generator: &mut Generator) {
        let mut open = STARTS.iter().chain(&EXITS).fold(0, |open: Cells, cell| open | 1 << cell);
        // Digging never parts what is joined, so the players can be served one after another.
        for (start, exit) in STARTS.into_iter().zip(EXITS) {
            let mut reached = flood(1 << start, open);
            while reached & 1 << exit == 0 {
                let row = 1 + generator.draw(HEIGHT - 2);
                let cell = WIDTH * row + 1 + generator.draw(WIDTH - 2);
                // A wall with floor on all four sides stays, as a pillar.
                if self[cell] == Tile::Wall && self.around(cell).any(|tile| tile != Tile::Floor) {
                    self[cell] = Tile::Floor;
                    open |= 1 << cell;
                    reached = flood(reached, open);
                }
            }
        }
    }

    fn scatter_hazards(&mut self, generator: &mut Generator) {
        for tile in &mut self.0 {
            if *tile == Tile::Floor && generator.draw(16) < 2 {
                let hazard = match generator.draw(4) {
                    0 | 1 => Tile::Monster,
                    2 => Tile::Spikes,
                    _ => Tile::Trap,
                };
                *tile = hazard(Colour::ALL[usize::from(generator.draw(5))]);
            }
        }
    }
}

/// All the `open` cells that can be walked to from `reached`.
fn flood(mut reached: Cells, open: Cells) -> Cells {
    loop {
        let beside = reached << 1 | reached >> 1 | reached << WIDTH | reached >> WIDTH;
        let grown = reached | beside & open;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}
