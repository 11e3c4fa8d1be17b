"""Player files that both arena and pyrat-game run."""
