package gr.auth.ee.dsproject.pacman;

/** A player. Its constructor takes true for Pacman, and false for the ghosts. */
public interface AbstractCreature {
    /** A label, which arena does not use. */
    String getName();

    /** The direction in which Pacman goes from its row and column. */
    int calculateNextPacmanPosition(Room[][] maze, int[] pacman);

    /** A direction for each ghost. */
    int[] calculateNextGhostPosition(Room[][] maze, int[][] ghosts);
}
