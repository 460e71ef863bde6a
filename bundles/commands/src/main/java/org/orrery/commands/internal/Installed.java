package org.orrery.commands.internal;

import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.orrery.api.PluginName;

/** The plug-ins of the distribution, for commands that need no cluster. */
final class Installed {
    private Installed() {}

    /**
     * Creates the plug-in of that name, and no other.
     *
     * @param kind what users call a plug-in of this type
     */
    static <T> T plugin(Class<T> type, String kind, String name) throws Failure {
        Map<String, ServiceLoader.Provider<T>> found = new TreeMap<>();
        ServiceLoader.load(type).stream()
                .forEach(
                        provider ->
                                found.put(
                                        provider.type().getAnnotation(PluginName.class).value(),
                                        provider));
        ServiceLoader.Provider<T> provider = found.get(name);
        if (provider == null) {
            String installed = found.isEmpty() ? "none" : String.join(", ", found.keySet());
            throw Failure.badInput(
                    "there is no %s '%s'; installed: %s".formatted(kind, name, installed));
        }
        try {
            return provider.get();
        } catch (ServiceConfigurationError e) {
            throw Failure.failed(
                    "the %s %s could not start: %s".formatted(kind, name, e.getCause()));
        }
    }
}
