//! Value iteration and its relatives, for any finite Markov decision process.
