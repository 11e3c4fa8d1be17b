package arena;

import gr.auth.ee.dsproject.pacman.PacmanUtilities;
import gr.auth.ee.dsproject.pacman.Room;
import java.util.ArrayList;
import java.util.Arrays;

/** The joint moves of four ghosts, each as four directions. */
public final class GhostMoves {
    private static final int GHOSTS = PacmanUtilities.numberOfGhosts;
    private static final int DIRECTIONS = 4;

    private final Room[][] maze;
    private final int[][] ghosts;
    /** Those in which no ghost meets a wall or a flag, in rising order. */
    private final ArrayList<int[]> candidates = new ArrayList<>();

    /** The moves from these cells. */
    public GhostMoves(Room[][] maze, int[][] ghosts) {
        this.maze = maze;
        this.ghosts = ghosts;
        addCandidates(new int[GHOSTS], 0);
    }

    private void addCandidates(int[] directions, int ghost) {
        if (ghost == GHOSTS) {
            candidates.add(directions.clone());
            return;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (PacmanUtilities.evaluateDirection(maze, ghosts[ghost], direction, false)
                    && !PacmanUtilities.flagColision(maze, ghosts[ghost], direction)) {
                directions[ghost] = direction;
                addCandidates(directions, ghost + 1);
            }
        }
    }

    /** The candidates in which no two ghosts clash. */
    public ArrayList<int[]> legal() {
        ArrayList<int[]> legal = new ArrayList<>(candidates);
        legal.removeIf(directions -> clashingGhosts(directions) > 0);
        return legal;
    }

    /**
     * What the third build gives, against which most players were tuned. It drops one candidate for
     * each ghost that clashes, keeps the next one untested, and fails if it runs off the list.
     */
    public ArrayList<int[]> wronglyFiltered() {
        ArrayList<int[]> kept = new ArrayList<>();
        for (int index = 0; index < candidates.size(); index++) {
            index += clashingGhosts(candidates.get(index));
            if (index > candidates.size()) {
                throw new IndexOutOfBoundsException("allGhostMoves fails here, as on the platform");
            }
            if (index < candidates.size()) {
                kept.add(candidates.get(index));
            }
        }
        return kept;
    }

    /** The cell at which each ghost aims. */
    public int[][] aims(int[] directions) {
        int[][] aims = new int[GHOSTS][];
        for (int ghost = 0; ghost < GHOSTS; ghost++) {
            int direction = directions[ghost];
            aims[ghost] = PacmanUtilities.evaluateNextPosition(maze, ghosts[ghost], direction, false);
        }
        return aims;
    }

    /** Whether two ghosts have one aim, or exchange cells. */
    public static boolean clash(int[][] cells, int[][] aims, int one, int other) {
        return Arrays.equals(aims[one], aims[other])
                || Arrays.equals(aims[one], cells[other]) && Arrays.equals(aims[other], cells[one]);
    }

    /** How many ghosts clash with one of a higher number. */
    private int clashingGhosts(int[] directions) {
        int[][] aims = aims(directions);
        int count = 0;
        for (int ghost = 0; ghost < GHOSTS; ghost++) {
            boolean clashes = false;
            for (int other = ghost + 1; other < GHOSTS; other++) {
                clashes |= clash(ghosts, aims, ghost, other);
            }
            count += clashes ? 1 : 0;
        }
        return count;
    }
}
