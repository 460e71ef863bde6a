package org.orrery.commands.internal.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Properties;

/** Bundles that a node is to start with, as a feature in that node's own repository. */
record PluginFeature(List<Path> bundles) {
    static final PluginFeature NONE = new PluginFeature(List.of());

    private static final String NAME = "orrery-plugins";
    private static final String GROUP = "local";

    /** Before the shipped plug-ins, so that a node which is ready has these too. */
    private static final int START_LEVEL = 70;

    /** Puts them into a node's folder, and adds them to its settings. */
    void addTo(Path base, Properties settings) throws IOException {
        if (bundles.isEmpty()) {
            return;
        }
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < bundles.size(); i++) {
            String artifact = "plugin" + (i + 1);
            Files.copy(
                    bundles.get(i),
                    fileOf(base, artifact, "jar"),
                    StandardCopyOption.REPLACE_EXISTING);
            lines.append(
                    "<bundle start-level=\"%s\">%s</bundle>"
                            .formatted(START_LEVEL, urlOf(artifact, "jar")));
        }
        Files.writeString(
                fileOf(base, NAME, "xml"),
                """
                <features name="%1$s" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
                  <feature name="%1$s">%2$s</feature>
                </features>
                """
                        .formatted(NAME, lines));
        settings.setProperty("orrery.repositories", urlOf(NAME, "xml"));
        settings.setProperty(
                "orrery.features", settings.getProperty("orrery.features") + "," + NAME);
    }

    private static Path fileOf(Path base, String artifact, String type) throws IOException {
        return Files.createDirectories(base.resolve(Path.of("system", GROUP, artifact, "1")))
                .resolve(artifact + "-1." + type);
    }

    private static String urlOf(String artifact, String type) {
        return "mvn:" + GROUP + "/" + artifact + "/1/" + type;
    }
}
