package gr.auth.ee.dsproject.pacman;

import arena.Build;
import arena.GhostMoves;
import java.util.ArrayList;
import java.util.Arrays;

/** The helpers of every build of the platform, with the names and the quirks that players rely on. */
public class PacmanUtilities {
    public static final int numberOfRows = 20;
    public static final int numberOfColumns = 25;
    public static final int numberOfGhosts = 4;
    public static final int numberOfFlags = 4;
    public static final int stepLimit = 1000;
    public static final int minDistanceFromPrey = 10;
    public static final int maxDistanceFromPrey = 15;
    public static final int smellDistance = 26;
    public static final int timeStep = 100;
    public static final int windowWIDTH = 600;
    public static final int windowHEIGHT = 500;
    public static final boolean colisionDetection = true;
    public static final boolean borders = false;
    public static final boolean boarders = !Build.isTournament();

    /** Pacman's starting cell. */
    public static int[] preyPosition = new int[2];
    /** The ghosts' starting cells. */
    public static int[][] predatorPosition = new int[numberOfGhosts][2];

    private static final int[] ROW_STEPS = {0, 1, 0, -1};
    private static final int[] COLUMN_STEPS = {-1, 0, 1, 0};
    private static final int[][] FLAGS = {{2, 2}, {17, 2}, {2, 22}, {17, 22}};
    private static final int[] SIGHT_ORDER = {Room.NORTH, Room.SOUTH, Room.EAST, Room.WEST};
    /** In the tournament, a game of at most this many steps earns its winner half a point more. */
    private static final int QUICK_GAME = 200;

    /** The next cell that way, wrapped at the edge that it crosses, whatever the walls. */
    public static int[] evaluateNextPosition(Room[][] maze, int[] cell, int direction, boolean rim) {
        int row = cell[0];
        int column = cell[1];
        switch (direction) {
            case Room.WEST:
                return new int[] {row, column <= 0 ? numberOfColumns - 1 : column - 1};
            case Room.SOUTH:
                return new int[] {row >= numberOfRows - 1 ? 0 : row + 1, column};
            case Room.EAST:
                return new int[] {row, column >= numberOfColumns - 1 ? 0 : column + 1};
            case Room.NORTH:
                return new int[] {row <= 0 ? numberOfRows - 1 : row - 1, column};
            default:
                return new int[2];
        }
    }

    /** False for a wall, or for a step across the edge if {@code rim} is set. */
    public static boolean evaluateDirection(Room[][] maze, int[] cell, int direction, boolean rim) {
        if (!isDirection(direction)) {
            return true;
        }
        boolean isOpen = maze[cell[0]][cell[1]].walls[direction] != 0;
        return isOpen && !(rim && roomAt(maze, cell, direction, 1) == null);
    }

    /** Whether the next cell that way, not wrapped, is a flag's. */
    public static boolean flagColision(Room[][] maze, int[] cell, int direction) {
        Room next = isDirection(direction) ? roomAt(maze, cell, direction, 1) : null;
        return next != null && next.isFlag();
    }

    /** True if no other ghost has this one's aim, or exchanges cells with it. */
    public static boolean detectColision(
            int[][] ghosts, int[] directions, Room[][] maze, int ghost, boolean rim) {
        int[][] aims = new int[numberOfGhosts][];
        for (int each = 0; each < numberOfGhosts; each++) {
            int[] next = evaluateNextPosition(maze, ghosts[each], directions[each], rim);
            aims[each] = isDirection(directions[each]) ? next : ghosts[each];
        }
        for (int other = 0; other < numberOfGhosts; other++) {
            if (other != ghost && GhostMoves.clash(ghosts, aims, ghost, other)) {
                return false;
            }
        }
        return true;
    }

    /** True if the four cells all differ. */
    public static boolean detectFutureColision(int[][] ghosts, Room[][] maze, boolean rim) {
        for (int ghost = 0; ghost < numberOfGhosts; ghost++) {
            if (sharesCellWithEarlier(ghosts, ghost)) {
                return false;
            }
        }
        return true;
    }

    /** Rows plus columns apart. */
    public static int findDistanceToPoint(int[] from, int[] to) {
        return Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]);
    }

    /** A deep copy. */
    public static Room[][] copy(Room[][] maze) {
        Room[][] copy = new Room[numberOfRows][numberOfColumns];
        for (int row = 0; row < numberOfRows; row++) {
            for (int column = 0; column < numberOfColumns; column++) {
                copy[row][column] = maze[row][column].duplicate();
            }
        }
        return copy;
    }

    /** Moves Pacman's mark. It takes no flag. */
    public static void movePacman(Room[][] maze, int[] from, int[] to) {
        maze[from[0]][from[1]].setEmpty(1);
        maze[to[0]][to[1]].setAsPacman();
    }

    /** Clears the four ghosts' marks, and then sets the four new ones. */
    public static void moveGhosts(Room[][] maze, int[][] from, int[][] to) {
        for (int ghost = 0; ghost < numberOfGhosts; ghost++) {
            maze[from[ghost][0]][from[ghost][1]].setEmpty(0);
        }
        for (int ghost = 0; ghost < numberOfGhosts; ghost++) {
            maze[to[ghost][0]][to[ghost][1]].setAsGhost();
        }
    }

    /** Each joint move of the ghosts, as four new cells. Before the tournament, the list is flawed. */
    public static ArrayList<int[][]> allGhostMoves(Room[][] maze, int[][] ghosts) {
        GhostMoves moves = new GhostMoves(maze, ghosts);
        ArrayList<int[][]> cells = new ArrayList<>();
        for (int[] directions : Build.isTournament() ? moves.legal() : moves.wronglyFiltered()) {
            cells.add(moves.aims(directions));
        }
        return cells;
    }

    /** Each legal joint move of the ghosts, as four directions. */
    public static ArrayList<int[]> allGhostDirections(Room[][] maze, int[][] ghosts) {
        return new GhostMoves(maze, ghosts).legal();
    }

    /** The cell, and the two cells north, south, east and west of it; null behind a wall. */
    public static Room[] returnVisionVector(Room[][] maze, int[] cell, int size, boolean isPrey) {
        Room[] seen = new Room[4 * size + 1];
        int next = 0;
        seen[next++] = maze[cell[0]][cell[1]].withoutFlag();
        for (int direction : SIGHT_ORDER) {
            Room room = maze[cell[0]][cell[1]];
            for (int steps = 1; steps <= 2; steps++) {
                boolean isOpen = room != null && room.walls[direction] != 0;
                room = isOpen ? roomAt(maze, cell, direction, steps) : null;
                seen[next++] = room == null ? null : room.withoutFlag();
            }
        }
        return seen;
    }

    /** One side's score in the tournament. */
    public static double calculateScore(boolean isPacman, int flags, int steps) {
        double winner = steps <= QUICK_GAME ? 4.5 : 4;
        if (flags == 0) {
            return isPacman ? 0 : winner;
        }
        if (flags == numberOfFlags) {
            return isPacman ? winner : 0;
        }
        double survival = steps / (2.0 * stepLimit);
        return isPacman ? flags + survival : numberOfFlags - flags + (0.5 - survival);
    }

    /** Marks the four fixed flags. */
    public static Room[][] setRandomFlags(Room[][] maze, int count) {
        for (int[] flag : FLAGS) {
            maze[flag[0]][flag[1]].setAsFlag();
        }
        return maze;
    }

    /** Draws a start, and gives the ghosts' cells and then Pacman's. */
    public static int[][] setRandomInitialPositions(Room[][] maze, int min, int max, int ghosts) {
        int[][] cells = new int[ghosts + 1][];
        cells[ghosts] = randomCell();
        for (int ghost = 0; ghost < ghosts; ghost++) {
            cells[ghost] = randomCell();
        }
        for (int ghost = 0; ghost < ghosts; ghost++) {
            int distance = findDistanceToPoint(cells[ghost], cells[ghosts]);
            while (distance < min || distance > max || sharesCellWithEarlier(cells, ghost)) {
                cells[ghost] = randomCell();
                distance = findDistanceToPoint(cells[ghost], cells[ghosts]);
            }
        }
        preyPosition = cells[ghosts];
        predatorPosition = Arrays.copyOf(cells, ghosts);
        return cells;
    }

    private static int[] randomCell() {
        int row = (int) (numberOfRows * Math.random());
        return new int[] {row, (int) (numberOfColumns * Math.random())};
    }

    private static boolean sharesCellWithEarlier(int[][] cells, int index) {
        return Arrays.stream(cells, 0, index).anyMatch(cell -> Arrays.equals(cell, cells[index]));
    }

    private static boolean isDirection(int direction) {
        return direction >= Room.WEST && direction <= Room.NORTH;
    }

    /** The room so many steps away, or null beyond the edge. */
    private static Room roomAt(Room[][] maze, int[] cell, int direction, int steps) {
        int row = cell[0] + steps * ROW_STEPS[direction];
        int column = cell[1] + steps * COLUMN_STEPS[direction];
        boolean isInside = row >= 0 && row < numberOfRows && column >= 0 && column < numberOfColumns;
        return isInside ? maze[row][column] : null;
    }
}
