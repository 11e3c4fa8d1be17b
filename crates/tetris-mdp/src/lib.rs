//! Small-board Tetris solved by value iteration, and its policy file.
