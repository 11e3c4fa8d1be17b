use rand::SeedableRng;

/// A bot's own random stream. The generator is named so that a seed keeps its meaning.
pub type BotRng = rand::rngs::Xoshiro256PlusPlus;

/// The stream that [`play`](crate::play) gives to the bot in `seat` on the board `seed`.
pub fn bot_rng(seed: u64, seat: usize) -> BotRng {
    BotRng::seed_from_u64(scramble(scramble(seed).wrapping_add(seat as u64)))
}

/// Turns neighbouring seeds into unrelated ones: one output of SplitMix64 (Steele, Lea and Flood,
/// 2014). No two seeds give the same result.
pub const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::Rng;

    use super::*;

    #[test]
    fn scramble_is_splitmix64() {
        assert_eq!(scramble(0), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn every_board_and_seat_has_its_own_stream() {
        let firsts: HashSet<u64> = (0..100)
            .flat_map(|seed| (0..4).map(move |seat| bot_rng(seed, seat).next_u64()))
            .collect();
        assert_eq!(firsts.len(), 400);
    }
}
