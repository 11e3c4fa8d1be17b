package arena;

import gr.auth.ee.dsproject.pacman.AbstractCreature;
import gr.auth.ee.dsproject.pacman.PacmanUtilities;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Speaks arena's protocol for one player, game after game. */
public final class Server {
    private static final int MOST_FRAMES = 20;

    private final boolean isPacman;
    private final Path classes;
    private final String className;
    private PlayerLoader loader;
    private AbstractCreature player;
    private Maze maze;

    private Server(String side, String classes, String className) {
        this.isPacman = side.equals("pacman");
        this.classes = Path.of(classes);
        this.className = className;
    }

    /** Takes the side, the folder of the player's classes, its class, and the platform's build. */
    public static void main(String[] arguments) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        final PrintStream replies = System.out;
        // What the player prints goes to standard error, and its standard input is empty.
        var printed = new PrintStream(new BufferedOutputStream(System.err), false, "UTF-8");
        System.setOut(printed);
        System.setErr(printed);
        System.setIn(InputStream.nullInputStream());

        Build.choose(arguments[3]);
        Server server = new Server(arguments[0], arguments[1], arguments[2]);
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            Json request = new Json(line, 0);
            String reply = "{\"id\":" + request.get("id").text + server.answer(request) + "}\n";
            printed.flush();
            replies.print(reply);
            replies.flush();
        }
        // The player's own threads must not keep the process alive.
        Runtime.getRuntime().halt(0);
    }

    /** The reply's keys after its id. */
    private String answer(Json request) {
        try {
            switch (request.get("type").text) {
                case "hello":
                    newGame(Long.parseLong(request.get("seed").text));
                    return ",\"again\":true,\"pid\":" + ProcessHandle.current().pid();
                case "start":
                    start(request.get("board"), request.get("view"));
                    return "";
                case "turn":
                    return ",\"action\":" + turn(request.get("view"));
                default:
                    return "";
            }
        } catch (Throwable error) {
            // On the platform, this ends the game.
            return ",\"out\":true,\"error\":" + Json.quoted(describe(error));
        }
    }

    private void newGame(long seed) throws IOException, ReflectiveOperationException {
        Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
        Field generator = holder.getDeclaredField("randomNumberGenerator");
        generator.setAccessible(true);
        ((Random) generator.get(null)).setSeed(seed);

        // Classes that are kept are already compiled to machine code, so only those with state go.
        if (loader == null || loader.keepsState()) {
            loader = new PlayerLoader(classes);
        }
        player = loader.newPlayer(className, isPacman);
    }

    private void start(Json board, Json view) {
        maze = new Maze(board);
        PacmanUtilities.preyPosition = view.get("pacman").numbers();
        PacmanUtilities.predatorPosition = view.get("ghosts").cells();
    }

    private String turn(Json view) {
        maze.show(view);
        try {
            if (isPacman) {
                int[] cell = view.get("pacman").numbers();
                return Integer.toString(player.calculateNextPacmanPosition(maze.rooms, cell));
            }
            int[][] cells = view.get("ghosts").cells();
            return fourDirections(player.calculateNextGhostPosition(maze.rooms, cells));
        } catch (RuntimeException | StackOverflowError error) {
            if (!Build.isTournament()) {
                throw error;
            }
            System.err.println(describe(error));
            return randomMove(view);
        }
    }

    private static String fourDirections(int[] directions) {
        if (directions == null || directions.length < PacmanUtilities.numberOfGhosts) {
            throw new AssertionError("the ghosts must answer with four directions");
        }
        return Arrays.toString(Arrays.copyOf(directions, PacmanUtilities.numberOfGhosts));
    }

    private String randomMove(Json view) {
        if (isPacman) {
            return Json.quoted(anyOf(view.get("moves").items).text);
        }
        List<int[]> moves = PacmanUtilities.allGhostDirections(maze.rooms, view.get("ghosts").cells());
        return fourDirections(moves.isEmpty() ? new int[PacmanUtilities.numberOfGhosts] : anyOf(moves));
    }

    private static <T> T anyOf(List<T> options) {
        return options.get((int) (options.size() * Math.random()));
    }

    /** The exception as the player's author needs it: without our own frames. */
    private static String describe(Throwable thrown) {
        boolean isWrapped = thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError;
        if (isWrapped && thrown.getCause() != null) {
            return describe(thrown.getCause());
        }
        StringBuilder text = new StringBuilder(thrown.toString());
        Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .filter(frame -> !frame.getClassName().startsWith("arena."))
                .limit(MOST_FRAMES)
                .forEach(frame -> text.append("\n    at ").append(frame));
        return text.toString();
    }
}
