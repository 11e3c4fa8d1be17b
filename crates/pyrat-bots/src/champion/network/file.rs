//! The weights as bytes: a line that names the format, then little-endian 32-bit floats.

use std::sync::LazyLock;

use super::Network;
use super::rows::WIDTH;

const NAME: &[u8] = b"arena-pyrat-network 1\n";

impl Network {
    /// The weights that `cargo xtask policies` trains.
    pub(in crate::champion) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("weights.bin")).expect("the weights fit the network")
        });
        &TRAINED
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let floats =
            bytes.strip_prefix(NAME).filter(|rest| rest.len() == Self::ROWS * WIDTH * 4)?;
        let mut network = Self::zero();
        let weights = network.rows.iter_mut().flat_map(|row| &mut row.0);
        weights.zip(floats.as_chunks().0).for_each(|(to, &from)| *to = f32::from_le_bytes(from));
        Some(network)
    }

    pub(in crate::champion) fn to_bytes(&self) -> Vec<u8> {
        let floats = self.rows.iter().flat_map(|row| row.0).flat_map(f32::to_le_bytes);
        NAME.iter().copied().chain(floats).collect()
    }
}
