/// The contest's random numbers: a linear congruential generator with 32 bits of state.
///
/// The top bit never reaches a draw, so two states that are 2³¹ apart play alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generator(u32);

impl Generator {
    /// Where the contest's run starts.
    pub const CONTEST: Self = Self(0x00C0_FFEE);

    /// The generator in this state.
    pub const fn new(state: u32) -> Self {
        Self(state)
    }

    /// Its whole state, which is also the seed of the board that it would make next.
    pub const fn state(self) -> u32 {
        self.0
    }

    /// A number below `bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub const fn draw(&mut self, bound: u8) -> u8 {
        self.0 = self.0.wrapping_mul(214_013).wrapping_add(2_531_011);
        ((self.0 >> 16 & 0x7FFF) % bound as u32) as u8
    }
}
