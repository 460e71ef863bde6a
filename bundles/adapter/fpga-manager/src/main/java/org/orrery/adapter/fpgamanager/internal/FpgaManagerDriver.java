package org.orrery.adapter.fpgamanager.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.FpgaDriver;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/**
 * Drives FPGAs through sysfs. {@code state} and {@code status} are as the kernel's {@code
 * sysfs-class-fpga-manager} describes them. Mainline Linux has no file that starts a load: {@code
 * firmware} and {@code flags} are those of vendors' kernels, such as AMD's for the Zynq.
 */
@Component(service = FpgaDriver.class, configurationPid = "org.orrery.adapter.fpgamanager")
@Designate(ocd = FpgaManagerDriver.Settings.class)
@PluginName("fpga-manager")
public final class FpgaManagerDriver implements FpgaDriver {
    @ObjectClassDefinition(
            name = "Orrery FPGA Manager driver",
            description = "A change fails the attempts that are using its devices.")
    @interface Settings {
        @AttributeDefinition(description = "The folder that holds a folder for each manager.")
        String managers() default "/sys/class/fpga_manager";

        @AttributeDefinition(
                description =
                        "A folder in which the kernel looks for firmware, and that the node may write to.")
        String firmware() default "/lib/firmware";
    }

    private static final String OPERATING = "operating";

    /** The flags of a load that replaces the whole configuration. */
    private static final String FULL = "0";

    /**
     * What AMD's kernels give as the status of a ZynqMP whose firmware could not be asked for it.
     * That says nothing of the fabric.
     */
    private static final Set<String> UNASKED = Set.of("firmware request error", "firmware error");

    private final Path managers;
    private final Path firmware;

    @Activate
    public FpgaManagerDriver(Settings settings) {
        this(Path.of(settings.managers()), Path.of(settings.firmware()));
    }

    FpgaManagerDriver(Path managers, Path firmware) {
        this.managers = managers;
        this.firmware = firmware;
    }

    @Override
    public List<Board> devices() throws IOException {
        if (!Files.isDirectory(managers)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(managers)) {
            return entries.filter(manager -> Files.exists(manager.resolve("state")))
                    .sorted()
                    .map(
                            manager ->
                                    new Board(
                                            String.valueOf(manager.getFileName()),
                                            manager.toString(),
                                            whyNotLoadable(manager)))
                    .toList();
        }
    }

    /** The kernel has done all of the loading by the time that the write returns. */
    @Override
    public void load(String device, Path bitstream) throws IOException {
        Path manager = managers.resolve(device);
        Path image = firmware.resolve("orrery-" + device + ".bin");
        Files.copy(bitstream, image, StandardCopyOption.REPLACE_EXISTING);
        try {
            if (Files.exists(manager.resolve("flags"))) {
                write(manager.resolve("flags"), FULL);
            }
            write(manager.resolve("firmware"), String.valueOf(image.getFileName()));
        } catch (IOException e) {
            throw new IOException(
                    "the kernel refused "
                            + bitstream.getFileName()
                            + ": "
                            + check(device).orElse(e.getMessage()),
                    e);
        }
        Optional<String> flaw = check(device);
        if (flaw.isPresent()) {
            throw new IOException(bitstream.getFileName() + " did not load: " + flaw.get());
        }
    }

    @Override
    public Optional<String> check(String device) throws IOException {
        Path manager = managers.resolve(device);
        String state =
                Files.readString(manager.resolve("state"), StandardCharsets.ISO_8859_1).strip();
        List<String> flaws =
                new ArrayList<>(
                        state.equals(OPERATING)
                                ? List.of()
                                : List.of("its state is '" + state + "'"));
        flaws.addAll(errors(manager));
        return flaws.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", flaws));
    }

    private @Nullable String whyNotLoadable(Path manager) {
        if (!Files.exists(manager.resolve("firmware"))) {
            return "this kernel has no " + manager.resolve("firmware") + " to start a load with";
        }
        return Stream.of(manager.resolve("firmware"), firmware)
                .filter(path -> !Files.isWritable(path))
                .findFirst()
                .map(path -> "the node may not write to " + path)
                .orElse(null);
    }

    /**
     * Kernels before 4.19 have no such file, and it cannot be read if the hardware's own driver has
     * nothing to put there.
     */
    private static List<String> errors(Path manager) {
        try {
            return Files.readAllLines(manager.resolve("status"), StandardCharsets.ISO_8859_1)
                    .stream()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !UNASKED.contains(line))
                    .toList();
        } catch (IOException unsupported) {
            return List.of();
        }
    }

    private static void write(Path attribute, String value) throws IOException {
        Files.writeString(
                attribute,
                value + "\n",
                StandardOpenOption.WRITE,
                StandardOpenOption.TRUNCATE_EXISTING);
    }
}
