//! A bitboard Tetris engine for any board, and the published feature controllers.
