//! The policy file, whole and damaged.

use tetris_mdp::{FileError, Policy, exact, simplified};
use tetris_rules::{PieceSet, Tetris};

const HEADER: usize = 35;

fn exact_file() -> Vec<u8> {
    Policy::from(exact::Solver::new(&Tetris::course(4).unwrap()).solve(|_| {}).unwrap()).to_bytes()
}

#[test]
fn either_model_reads_back_to_the_same_bytes() {
    let model = simplified::Model::new(4, PieceSet::Standard).unwrap();
    for file in [exact_file(), Policy::from(model.solve(0.9, |_| {}).unwrap()).to_bytes()] {
        assert_eq!(Policy::read(&file[..]).unwrap().to_bytes(), file);
    }
}

#[test]
fn the_layout_is_as_documented() {
    let file = exact_file();
    assert_eq!(&file[..23], b"arena-tetris-policy\x01\0\0\0");
    assert_eq!(file[23..31], ((file.len() - HEADER) as u64).to_le_bytes());
    assert_eq!(file[31..HEADER], crc32fast::hash(&file[HEADER..]).to_le_bytes());
    assert_eq!(file[HEADER..HEADER + 8], [4, 3, 0, 1, 0, 0, 0, 0]);
}

#[test]
fn every_cut_and_every_changed_byte_is_named() {
    let file = exact_file();
    for at in 0..file.len() {
        assert!(matches!(Policy::read(&file[..at]), Err(FileError::Truncated { .. })), "{at}");
        let mut changed = file.clone();
        changed[at] ^= 0x40;
        match (at, Policy::read(&changed[..]).unwrap_err()) {
            (..19, FileError::Foreign) | (19..23, FileError::Version(_)) => {}
            (23.., FileError::Altered(_)) => {}
            (_, error) => panic!("byte {at}: {error}"),
        }
    }
    let longer = [&file[..], b"\n"].concat();
    assert!(matches!(Policy::read(&longer[..]), Err(FileError::Altered(_))));
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_sizes() {
    let file = exact_file();
    // The width, the height, the model, and the top byte of the first list's length.
    for (at, byte) in [(0, 16), (0, 5), (1, 28), (1, 0), (3, 7), (27, 0x7F)] {
        let mut changed = file.clone();
        changed[HEADER + at] = byte;
        let checksum = crc32fast::hash(&changed[HEADER..]);
        changed[31..HEADER].copy_from_slice(&checksum.to_le_bytes());
        assert!(matches!(Policy::read(&changed[..]), Err(FileError::Altered(_))), "{at}");
    }
}
