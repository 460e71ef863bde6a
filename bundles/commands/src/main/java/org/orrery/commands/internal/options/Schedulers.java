package org.orrery.commands.internal.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.internal.base.Failure;
import picocli.CommandLine.Option;

/** The schedulers of the distribution, and the option that adds a user's own. */
public final class Schedulers {
    public static final String DEFAULT = "search";

    /** How {@link #choose} goes about it, for the help of an option. */
    public static final String USUAL = "that of --plugin, or else " + DEFAULT;

    private static final String KIND = "scheduler";

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            description = "Load a bundle of your own. It needs no signature.")
    private List<Path> files = new ArrayList<>();

    private final List<PluginJar> jars = new ArrayList<>();

    public boolean hasPlugins() {
        return !files.isEmpty();
    }

    /** Those of {@code --plugin}. */
    public List<PluginJar> jars() throws Failure {
        for (int next = jars.size(); next < files.size(); next++) {
            jars.add(PluginJar.open(files.get(next)));
        }
        return jars;
    }

    /** The names of the schedulers in those. */
    public List<String> own() throws Failure {
        return jars().stream().flatMap(jar -> jar.schedulers().keySet().stream()).toList();
    }

    /** For a command that can use no other kind of plug-in. */
    public void requireOneInEachJar() throws Failure {
        for (PluginJar jar : jars()) {
            if (jar.schedulers().isEmpty()) {
                throw Failure.badInput(
                        jar.file()
                                + " lists no scheduler in "
                                + PluginJar.LIST
                                + "; only 'run' loads the other kinds of plug-in");
            }
        }
    }

    /** The one that has been asked for, or else the user's own if there is one. */
    public Optional<String> choose(@Nullable String asked) throws Failure {
        if (asked == null && own().size() > 1) {
            throw Failure.badInput(
                    "--plugin brings " + String.join(", ", own()) + "; name one with --scheduler");
        }
        return asked != null ? Optional.of(asked) : own().stream().findAny();
    }

    public Scheduler named(String name) throws Failure {
        Map<String, ServiceLoader.Provider<Scheduler>> found = Installed.all(Scheduler.class);
        for (PluginJar jar : jars()) {
            for (Map.Entry<String, ServiceLoader.Provider<Scheduler>> each :
                    jar.schedulers().entrySet()) {
                if (found.put(each.getKey(), each.getValue()) != null) {
                    throw Failure.badInput(
                            jar.file()
                                    + ": there is a scheduler named "
                                    + each.getKey()
                                    + " already; give this one another @PluginName");
                }
            }
        }
        Scheduler scheduler = Installed.create(found, KIND, name);
        return own().contains(name) ? new Audition(name, scheduler, Scheduler.LEEWAY) : scheduler;
    }
}
