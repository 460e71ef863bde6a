package org.orrery.upgrade.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.felix.fileinstall.ArtifactInstaller;
import org.apache.felix.utils.properties.Properties;
import org.orrery.security.PrivateFiles;

/**
 * The {@code .cfg} files of a node. They are edited as text, since the values that Config Admin has
 * no longer say which of them follow the node's own properties or its link profile.
 */
final class SettingFiles {
    private final Path etc;
    private final List<ArtifactInstaller> loaders;

    /**
     * One of {@code loaders} passes a file on to Config Admin at once, as its watcher would later.
     */
    SettingFiles(Path etc, List<ArtifactInstaller> loaders) {
        this.etc = etc;
        this.loaders = loaders;
    }

    boolean exists(String pid) {
        return Files.exists(fileOf(pid));
    }

    /** What the files have in the places of these. */
    synchronized List<Setting> present(List<Setting> settings) throws IOException {
        List<Setting> present = new ArrayList<>();
        for (Setting setting : settings) {
            present.add(
                    new Setting(
                            setting.pid(), setting.key(), read(setting.pid()).get(setting.key())));
        }
        return present;
    }

    /**
     * Leaves the other lines of each file as they are. A file that loses its last setting is
     * deleted.
     */
    synchronized void write(List<Setting> settings) throws IOException {
        for (Map.Entry<String, List<Setting>> file :
                settings.stream().collect(Collectors.groupingBy(Setting::pid)).entrySet()) {
            Properties lines = read(file.getKey());
            for (Setting setting : file.getValue()) {
                if (setting.value() == null) {
                    lines.remove(setting.key());
                } else {
                    lines.put(setting.key(), setting.value());
                }
            }
            save(fileOf(file.getKey()), lines);
        }
    }

    private void save(Path file, Properties lines) throws IOException {
        if (lines.isEmpty()) {
            Files.deleteIfExists(file);
        } else {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            lines.save(text);
            PrivateFiles.write(file, text.toByteArray());
        }
        for (ArtifactInstaller loader : loaders) {
            if (loader.canHandle(file.toFile())) {
                try {
                    if (lines.isEmpty()) {
                        loader.uninstall(file.toFile());
                    } else {
                        loader.update(file.toFile());
                    }
                } catch (Exception e) {
                    throw new IOException(
                            file.getFileName() + " cannot be loaded: " + e.getMessage(), e);
                }
            }
        }
    }

    private Properties read(String pid) throws IOException {
        Properties lines = new Properties(/* substitute= */ false);
        if (exists(pid)) {
            lines.load(fileOf(pid).toFile());
        }
        return lines;
    }

    private Path fileOf(String pid) {
        return etc.resolve(pid + ".cfg");
    }
}
