package arena;

import gr.auth.ee.dsproject.pacman.PacmanUtilities;
import gr.auth.ee.dsproject.pacman.Room;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes each call that was recorded on the course's platform, and compares the answers. */
public final class RecordedCalls {
    private static final Map<String, Json> WALLS = new HashMap<>();

    private RecordedCalls() {}

    /** Takes the file of calls. */
    public static void main(String[] arguments) throws Exception {
        List<String> lines = Files.readAllLines(Path.of(arguments[0]));
        int wrong = 0;
        for (String line : lines) {
            Json call = new Json(line, 0);
            if (call.get("call").text.equals("walls")) {
                WALLS.put(call.get("board").text, call.get("result"));
                continue;
            }
            String expected = shown(call.members.getOrDefault("throws", call.get("result")));
            String actual = answer(call);
            if (!actual.equals(expected)) {
                System.out.println(line + "\n  gave " + actual);
                wrong++;
            }
        }
        System.out.println(lines.size() - wrong + " of " + lines.size() + " recorded calls match");
        System.exit(wrong == 0 && !lines.isEmpty() ? 0 : 1);
    }

    private static String answer(Json call) throws IllegalAccessException {
        Build.choose(call.get("build").text);
        String name = call.get("call").text;
        Method method = Arrays.stream(PacmanUtilities.class.getMethods())
                .filter(candidate -> candidate.getName().equals(name)).findFirst().orElseThrow();
        Room[][] maze = call.get("board") == null ? null : maze(call);
        Object[] values = new Object[method.getParameterCount()];
        for (int index = 0; index < values.length; index++) {
            Json value = call.get("args").items.get(index);
            values[index] = argument(method.getParameterTypes()[index], value, maze);
        }
        try {
            Object result = method.invoke(null, values);
            return described(result == null ? maze : result, values);
        } catch (InvocationTargetException error) {
            return error.getCause().getClass().getSimpleName();
        }
    }

    private static Object argument(Class<?> type, Json value, Room[][] maze) {
        if (type == int.class) {
            return value.number();
        } else if (type == boolean.class) {
            return value.text.equals("true");
        } else if (type == int[].class) {
            return value.numbers();
        }
        return type == int[][].class ? value.cells() : maze;
    }

    private static Room[][] maze(Json call) {
        Room[][] maze = new Room[20][25];
        for (int row = 0; row < 20; row++) {
            String digits = WALLS.get(call.get("board").text).items.get(row).text;
            for (int column = 0; column < 25; column++) {
                int bits = Character.digit(digits.charAt(column), 16);
                maze[row][column] = new Room();
                Arrays.setAll(maze[row][column].walls, direction -> bits >> direction & 1);
            }
        }
        Json marks = call.get("marks");
        if (marks != null) {
            Arrays.stream(marks.get("pacman").cells()).forEach(at -> maze[at[0]][at[1]].setAsPacman());
            Arrays.stream(marks.get("ghosts").cells()).forEach(at -> maze[at[0]][at[1]].setAsGhost());
            Arrays.stream(marks.get("taken").cells())
                    .forEach(at -> maze[at[0]][at[1]].setAsCapturedFlag());
        }
        return PacmanUtilities.setRandomFlags(maze, 4);
    }

    private static String shown(Json value) {
        if (!value.members.isEmpty()) {
            return shown(value.get("pacman")) + shown(value.get("ghosts")) + shown(value.get("taken"));
        }
        List<String> items = value.items.stream().map(RecordedCalls::shown).collect(Collectors.toList());
        return value.text == null ? items.toString() : value.text;
    }

    private static String described(Object result, Object[] values) {
        if (result instanceof Room[][]) {
            Room[][] maze = (Room[][]) result;
            return marked(maze, Room::isPacman) + marked(maze, Room::isGhost)
                    + marked(maze, Room::isCapturedFlag);
        } else if (result instanceof Room[]) {
            return Arrays.toString(Arrays.stream((Room[]) result).map(RecordedCalls::room).toArray());
        } else if (result instanceof List) {
            return ((List<?>) result).stream().map(move -> directions(move, (int[][]) values[1]))
                    .collect(Collectors.joining(" "));
        }
        return result instanceof int[] ? Arrays.toString((int[]) result) : result.toString();
    }

    private static String marked(Room[][] maze, Predicate<Room> hasMark) {
        List<List<Integer>> cells = new ArrayList<>();
        for (int cell = 0; cell < 20 * 25; cell++) {
            if (hasMark.test(maze[cell / 25][cell % 25])) {
                cells.add(List.of(cell / 25, cell % 25));
            }
        }
        return cells.toString();
    }

    private static String room(Room room) {
        if (room == null) {
            return "null";
        }
        return digits(room.walls) + (room.isPacman() ? "P" : "") + (room.isGhost() ? "G" : "");
    }

    private static String directions(Object move, int[][] ghosts) {
        if (move instanceof int[]) {
            return digits((int[]) move);
        }
        int[] directions = new int[4];
        for (int ghost = 0; ghost < 4; ghost++) {
            for (int way = 0; way < 4; way++) {
                int[] aim = PacmanUtilities.evaluateNextPosition(null, ghosts[ghost], way, false);
                directions[ghost] += Arrays.equals(aim, ((int[][]) move)[ghost]) ? way : 0;
            }
        }
        return digits(directions);
    }

    private static String digits(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(Integer::toString).collect(Collectors.joining());
    }
}
