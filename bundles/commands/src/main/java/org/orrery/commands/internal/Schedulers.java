package org.orrery.commands.internal;

import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.orrery.api.PluginName;
import org.orrery.api.plan.Scheduler;

/** The schedulers of the distribution, for commands that need no cluster. */
final class Schedulers {
    static final String DEFAULT = "heft";

    private Schedulers() {}

    static Scheduler named(String name) throws Failure {
        Map<String, ServiceLoader.Provider<Scheduler>> found = new TreeMap<>();
        ServiceLoader.load(Scheduler.class).stream()
                .forEach(
                        provider ->
                                found.put(
                                        provider.type().getAnnotation(PluginName.class).value(),
                                        provider));
        ServiceLoader.Provider<Scheduler> provider = found.get(name);
        if (provider == null) {
            throw Failure.badInput(
                    "there is no scheduler '"
                            + name
                            + "'; installed: "
                            + String.join(", ", found.keySet()));
        }
        return provider.get();
    }
}
