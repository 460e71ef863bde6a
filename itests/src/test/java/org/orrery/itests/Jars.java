package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.orrery.api.plan.Scheduler;

/**
 * Makes the files that a user might roll out, in that user's folder. Each method returns the file's
 * name.
 */
record Jars(User user) {
    private static final String IMPORTS =
            "org.orrery.api.plan, org.orrery.api.model, org.osgi.framework";

    /** A jar of text files, with these lines in its manifest. */
    String of(String name, String headers, Map<String, String> files) throws IOException {
        Manifest manifest =
                new Manifest(
                        new ByteArrayInputStream(
                                ("Manifest-Version: 1.0\n" + headers + "\n").getBytes(UTF_8)));
        new JarOutputStream(Files.newOutputStream(user.path(name)), manifest).close();
        for (Map.Entry<String, String> file : files.entrySet()) {
            put(name, file.getKey(), file.getValue().getBytes(UTF_8));
        }
        return name;
    }

    String settings(String name, String pid, String lines) throws IOException {
        return of(name, "", Map.of(pid + ".cfg", lines));
    }

    static String headers(String symbolicName, String version) {
        return "Bundle-ManifestVersion: 2\nBundle-SymbolicName: "
                + symbolicName
                + "\nBundle-Version: "
                + version
                + "\n";
    }

    /** A bundle whose scheduler runs some statements as it is activated, and others as it plans. */
    String scheduler(String name, String version, String onActivation, String onPlan)
            throws IOException {
        String jar =
                of(
                        name + "-" + version + ".jar",
                        headers("test." + name, version)
                                + "Import-Package: "
                                + IMPORTS
                                + "\nService-Component: own.xml",
                        Map.of(
                                "META-INF/services/" + Scheduler.class.getName(),
                                name + ".Own",
                                "own.xml",
                                """
                                <component xmlns="http://www.osgi.org/xmlns/scr/v1.3.0" name="%1$s">
                                  <implementation class="%1$s.Own"/>
                                  <property name="orrery.plugin.name" value="%1$s"/>
                                  <service><provide interface="org.orrery.api.plan.Scheduler"/></service>
                                </component>
                                """
                                        .formatted(name)));
        Path source =
                Files.writeString(
                        user.newFolder().toPath().resolve("Own.java"),
                        """
                        package %1$s;
                        import org.orrery.api.plan.*;
                        @org.orrery.api.PluginName("%1$s")
                        public class Own implements Scheduler {
                            public Own() throws Exception { %2$s }
                            public void plan(Snapshot snapshot, org.orrery.api.plan.Budget budget, java.util.function.Consumer<Plan> proposals) { %3$s }
                        }
                        """
                                .formatted(name, onActivation, onPlan));
        assertThat(
                        ToolProvider.getSystemJavaCompiler()
                                .run(
                                        null,
                                        null,
                                        null,
                                        "-proc:none",
                                        "-nowarn",
                                        "-cp",
                                        Checkout.DISTRIBUTION
                                                .resolve("lib/kit/orrery-api.jar")
                                                .toString(),
                                        source.toString()))
                .isZero();
        return put(
                jar, name + "/Own.class", Files.readAllBytes(source.resolveSibling("Own.class")));
    }

    /** A KAR with one feature of one bundle. */
    String kar(String name, String version, String bundle) throws IOException {
        String stem = "repository/test/%1$s/%2$s/%1$s-%2$s".formatted(name, version);
        String features =
                """
                <features name="%1$s" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
                  <feature name="%1$s" version="%2$s"><bundle>mvn:test/%1$s/%2$s</bundle></feature>
                </features>
                """
                        .formatted(name, version);
        return put(
                of(name + "-" + version + ".kar", "", Map.of(stem + "-features.xml", features)),
                stem + ".jar",
                Files.readAllBytes(user.path(bundle)));
    }

    /** One of the distribution's bundles, as a later version of it. */
    String later(String artifact) throws IOException {
        String name = artifact + ".jar";
        try (Stream<Path> files =
                Files.walk(Checkout.DISTRIBUTION.resolve("system/org/orrery/" + artifact))) {
            Files.copy(
                    files.filter(file -> file.toString().endsWith(".jar")).findAny().orElseThrow(),
                    user.path(name));
        }
        try (FileSystem jar = FileSystems.newFileSystem(user.path(name))) {
            Path manifest = jar.getPath(JarFile.MANIFEST_NAME);
            Files.writeString(
                    manifest,
                    Files.readString(manifest)
                            .replaceFirst("Bundle-Version: \\S+", "Bundle-Version: 99.0.0"));
        }
        return name;
    }

    /** Adds a file to a jar, or replaces one. */
    String put(String name, String path, byte[] content) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(user.path(name))) {
            Files.createDirectories(jar.getPath("/" + path).getParent());
            Files.write(jar.getPath(path), content);
        }
        return name;
    }

    String signed(String name) {
        user.call("sign", name).expect(0);
        return name;
    }
}
