package arena;

/** The build of the course's platform that a player was written for. */
public final class Build {
    private static boolean isTournament;

    private Build() {}

    static void choose(String name) {
        isTournament = name.equals("T");
    }

    /** Whether it is the tournament's, which repairs the ghosts' moves and forgives an exception. */
    public static boolean isTournament() {
        return isTournament;
    }
}
