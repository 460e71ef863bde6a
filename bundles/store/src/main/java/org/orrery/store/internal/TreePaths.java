package org.orrery.store.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Paths within a tree: names joined by slashes. The empty path is the tree itself. */
public final class TreePaths {
    private TreePaths() {}

    /** Whether a path is in its one spelling and names something strictly inside the tree. */
    public static boolean isValid(String path) {
        return path.indexOf('\0') < 0
                && Arrays.stream(path.split("/", -1))
                        .noneMatch(name -> name.isEmpty() || name.equals(".") || name.equals(".."));
    }

    /**
     * Respells a path that a user typed, such as {@code ./data/}. One that leads out still does.
     */
    public static String tidy(String typed) {
        return Arrays.stream(typed.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .collect(Collectors.joining("/", typed.startsWith("/") ? "/" : "", ""));
    }

    /** The folders above a path, outermost first, without the tree itself. */
    public static List<String> ancestors(String path) {
        List<String> folders = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            folders.add(path.substring(0, slash));
        }
        return folders;
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String child(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    /** Whether {@code path} is {@code top} or lies under it. */
    static boolean isWithin(String path, String top) {
        return top.isEmpty() || path.equals(top) || path.startsWith(top + "/");
    }

    /** The order of a manifest: depth first, and by UTF-16 code units within a folder. */
    static int compare(String one, String other) {
        return one.replace('/', '\0').compareTo(other.replace('/', '\0'));
    }
}
