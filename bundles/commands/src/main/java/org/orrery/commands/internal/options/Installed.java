package org.orrery.commands.internal.options;

import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.orrery.api.PluginName;
import org.orrery.commands.internal.base.Failure;

/** The plug-ins of the distribution, for commands that need no cluster. */
public final class Installed {
    private Installed() {}

    /**
     * Creates the plug-in of that name, and no other.
     *
     * @param kind what users call a plug-in of this type
     */
    public static <T> T plugin(Class<T> type, String kind, String name) throws Failure {
        return create(all(type), kind, name);
    }

    public static <T> Map<String, ServiceLoader.Provider<T>> all(Class<T> type) {
        return byName(ServiceLoader.load(type));
    }

    /** As {@link #plugin}, from among {@code found}. */
    static <T> T create(Map<String, ServiceLoader.Provider<T>> found, String kind, String name)
            throws Failure {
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

    static <T> Map<String, ServiceLoader.Provider<T>> byName(ServiceLoader<T> loader) {
        Map<String, ServiceLoader.Provider<T>> found = new TreeMap<>();
        for (ServiceLoader.Provider<T> provider : loader.stream().toList()) {
            PluginName name = provider.type().getAnnotation(PluginName.class);
            if (name == null) {
                throw new ServiceConfigurationError(
                        provider.type().getName() + " has no @PluginName");
            }
            if (found.put(name.value(), provider) != null) {
                throw new ServiceConfigurationError("two have the name " + name.value());
            }
        }
        return found;
    }
}
