package arena;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A JSON value, as much of it as arena's own requests need: they have no spaces and no escapes. The
 * JDK has no reader, and a player must run with nothing else installed.
 */
final class Json {
    /** A number, a word such as true, or a string without its quotes. */
    String text;
    final List<Json> items = new ArrayList<>();
    final Map<String, Json> members = new HashMap<>();
    /** Where it ends in the line. */
    private int end;

    /** The value that starts here. */
    Json(String line, int start) {
        char first = line.charAt(start);
        if (first == '"') {
            end = line.indexOf('"', start + 1) + 1;
            text = line.substring(start + 1, end - 1);
        } else if (first == '[' || first == '{') {
            readContents(line, start);
        } else {
            end = start;
            while (",]}".indexOf(line.charAt(end)) < 0) {
                end++;
            }
            text = line.substring(start, end);
        }
    }

    private void readContents(String line, int start) {
        end = start + 1;
        while ("]}".indexOf(line.charAt(end)) < 0) {
            Json item = new Json(line, line.charAt(end) == ',' ? end + 1 : end);
            if (line.charAt(start) == '{') {
                Json value = new Json(line, item.end + 1);
                members.put(item.text, value);
                end = value.end;
            } else {
                items.add(item);
                end = item.end;
            }
        }
        end++;
    }

    Json get(String key) {
        return members.get(key);
    }

    int number() {
        return Integer.parseInt(text);
    }

    int[] numbers() {
        return items.stream().mapToInt(Json::number).toArray();
    }

    int[][] cells() {
        return items.stream().map(Json::numbers).toArray(int[][]::new);
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
            quoted.append(isPlain ? letter : String.format("\\u%04x", (int) letter));
        }
        return quoted.append('"').toString();
    }
}
