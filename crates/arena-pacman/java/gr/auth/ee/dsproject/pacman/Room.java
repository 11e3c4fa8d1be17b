package gr.auth.ee.dsproject.pacman;

/** One cell of the maze. The names are those that the course's players call. */
public class Room {
    public static final int WEST = 0;
    public static final int SOUTH = 1;
    public static final int EAST = 2;
    public static final int NORTH = 3;

    /** For each direction, 1 if the way is open and 0 if there is a wall. */
    public int[] walls = new int[4];

    private boolean hasPacman;
    private boolean hasGhost;
    private boolean hasFlag;
    private boolean isTaken;

    /** Whether Pacman is here. */
    public boolean isPacman() {
        return hasPacman;
    }

    /** Whether a ghost is here. */
    public boolean isGhost() {
        return hasGhost;
    }

    /** Whether this is a flag's cell, taken or not. */
    public boolean isFlag() {
        return hasFlag;
    }

    /** Whether its flag has been taken. */
    public boolean isCapturedFlag() {
        return isTaken;
    }

    /** Marks Pacman here. */
    public void setAsPacman() {
        hasPacman = true;
    }

    /** Marks a ghost here. */
    public void setAsGhost() {
        hasGhost = true;
    }

    /** The first build's name for {@link #setAsPacman}. */
    public void setAsPrey() {
        setAsPacman();
    }

    /** The first build's name for {@link #setAsGhost}. */
    public void setAsPredator() {
        setAsGhost();
    }

    /** Marks a flag here. */
    public void setAsFlag() {
        hasFlag = true;
    }

    /** Marks the flag as taken. */
    public void setAsCapturedFlag() {
        isTaken = true;
    }

    /** Marks the flag as not taken. */
    public void resetCapturedFlag() {
        isTaken = false;
    }

    /** Clears Pacman's mark if {@code who} is 1, and otherwise the ghost's. */
    public void setEmpty(int who) {
        if (who == 1) {
            hasPacman = false;
        } else {
            hasGhost = false;
        }
    }

    /** Whether no way is open. */
    public boolean isDungeon() {
        return count(1) == 0;
    }

    /** Whether there are exactly three walls. */
    public boolean DeadEnd() {
        return count(0) == 3;
    }

    private int count(int value) {
        int count = 0;
        for (int wall : walls) {
            count += wall == value ? 1 : 0;
        }
        return count;
    }

    Room withoutFlag() {
        Room copy = new Room();
        System.arraycopy(walls, 0, copy.walls, 0, copy.walls.length);
        copy.hasPacman = hasPacman;
        copy.hasGhost = hasGhost;
        return copy;
    }

    Room duplicate() {
        Room copy = withoutFlag();
        copy.hasFlag = hasFlag;
        copy.isTaken = isTaken;
        return copy;
    }
}
