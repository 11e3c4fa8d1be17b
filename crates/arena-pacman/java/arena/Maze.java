package arena;

import gr.auth.ee.dsproject.pacman.PacmanUtilities;
import gr.auth.ee.dsproject.pacman.Room;
import java.util.Arrays;
import java.util.List;

/** The rooms of one game, which are the same objects on every turn, as on the platform. */
final class Maze {
    static final List<String> DIRECTIONS = List.of("west", "south", "east", "north");
    private static final int ROWS = PacmanUtilities.numberOfRows;
    private static final int COLUMNS = PacmanUtilities.numberOfColumns;

    final Room[][] rooms = new Room[ROWS][COLUMNS];
    private final int[][] flags;

    Maze(Json board) {
        if (board.get("height").number() != ROWS || board.get("width").number() != COLUMNS) {
            throw new IllegalArgumentException("a Java player needs 20 rows and 25 columns");
        }
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                rooms[row][column] = new Room();
                Json exits = board.get("exits").items.get(row).items.get(column);
                for (String direction : exits.members.keySet()) {
                    rooms[row][column].walls[DIRECTIONS.indexOf(direction)] = 1;
                }
            }
        }
        flags = board.get("flags").cells();
    }

    /** Makes the marks those of this turn. */
    void show(Json view) {
        for (Room[] row : rooms) {
            for (Room room : row) {
                room.setEmpty(1);
                room.setEmpty(0);
                room.resetCapturedFlag();
            }
        }
        at(view.get("pacman").numbers()).setAsPacman();
        for (int[] ghost : view.get("ghosts").cells()) {
            at(ghost).setAsGhost();
        }
        int[][] left = view.get("flags").cells();
        for (int[] flag : flags) {
            at(flag).setAsFlag();
            if (Arrays.stream(left).noneMatch(cell -> Arrays.equals(cell, flag))) {
                at(flag).setAsCapturedFlag();
            }
        }
    }

    private Room at(int[] cell) {
        return rooms[cell[0]][cell[1]];
    }
}
