package arena;

import gr.auth.ee.dsproject.pacman.AbstractCreature;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A player's classes, which can be thrown away together with their static fields. */
final class PlayerLoader extends URLClassLoader {
    private final List<Class<?>> loaded = new CopyOnWriteArrayList<>();

    PlayerLoader(Path folder) throws MalformedURLException {
        super(new URL[] {folder.toUri().toURL()});
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = super.findClass(name);
        loaded.add(found);
        return found;
    }

    AbstractCreature newPlayer(String name, boolean isPacman) throws ReflectiveOperationException {
        Class<? extends AbstractCreature> player = loadClass(name).asSubclass(AbstractCreature.class);
        return player.getConstructor(boolean.class).newInstance(isPacman);
    }

    /** Whether one game could leave something behind for the next. */
    boolean keepsState() {
        for (Class<?> type : loaded) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !isConstant(field)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        boolean isValue = type.isPrimitive() || type == String.class || field.isEnumConstant();
        return field.isSynthetic() || Modifier.isFinal(field.getModifiers()) && isValue;
    }
}
