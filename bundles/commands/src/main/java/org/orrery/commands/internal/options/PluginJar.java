package org.orrery.commands.internal.options;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.orrery.api.plan.Scheduler;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.FileFaults;

/**
 * A user's own bundle, outside any node.
 *
 * @param isBundle whether a node could install it
 * @param schedulers by name
 */
public record PluginJar(
        Path file, boolean isBundle, Map<String, ServiceLoader.Provider<Scheduler>> schedulers) {
    /** The file in which a jar lists its schedulers. */
    static final String LIST = "META-INF/services/" + Scheduler.class.getName();

    /** Loads its schedulers' classes, and runs none of their code. */
    static PluginJar open(Path file) throws Failure {
        try (JarFile jar = new JarFile(file.toFile())) {
            Manifest manifest = jar.getManifest();
            ClassLoader loader =
                    new URLClassLoader(
                            Audition.LOADER, new URL[] {file.toUri().toURL()}, new Exports());
            return new PluginJar(
                    file,
                    manifest != null
                            && manifest.getMainAttributes().getValue("Bundle-SymbolicName") != null,
                    Installed.byName(ServiceLoader.load(Scheduler.class, loader)));
        } catch (ZipException e) {
            throw Failure.badInput(file + " is not a jar, or is cut short");
        } catch (IOException e) {
            throw Failure.badInput("the plug-in cannot be read: " + FileFaults.cause(e));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw Failure.badInput(
                    file + ": a scheduler in its " + LIST + " cannot be loaded: " + e.getMessage());
        }
    }

    /**
     * Shows a plug-in no more than it may use in a node, so that what works here works there, and a
     * changed copy of a shipped class is not taken for that.
     */
    private static final class Exports extends ClassLoader {
        private static final List<String> PACKAGES =
                List.of("org.orrery.api.", "org.orrery.planning.", "org.slf4j.");

        Exports() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (PACKAGES.stream().noneMatch(name::startsWith)) {
                throw new ClassNotFoundException(name);
            }
            return PluginJar.class.getClassLoader().loadClass(name);
        }
    }
}
