package org.orrery.adapter.icarus.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.FpgaDriver;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Offers emulated boards, each a folder. A bitstream for one is Verilog source. */
@Component(service = FpgaDriver.class, configurationPid = "org.orrery.adapter.icarus")
@Designate(ocd = IcarusDriver.Settings.class)
@PluginName("icarus")
public final class IcarusDriver implements FpgaDriver {
    @ObjectClassDefinition(
            name = "Orrery emulated FPGA boards",
            description = "A change fails the attempts that are using them.")
    @interface Settings {
        @AttributeDefinition(description = "How many boards the node has.", min = "0", max = "64")
        int boards() default 1;

        @AttributeDefinition(description = "The folder that holds them.")
        String folder();
    }

    private static final List<String> TOOLS = List.of("iverilog", "vvp");

    private final Map<String, EmulatedBoard> boards = new LinkedHashMap<>();

    @Activate
    public IcarusDriver(Settings settings) throws IOException {
        this(Path.of(settings.folder()), settings.boards());
    }

    IcarusDriver(Path folder, int count) throws IOException {
        for (int number = 0; number < count; number++) {
            String name = "board" + number;
            boards.put(name, new EmulatedBoard(folder.toAbsolutePath().resolve(name)));
        }
    }

    @Override
    public List<Board> devices() {
        String fault =
                TOOLS.stream()
                        .filter(tool -> !isInstalled(tool))
                        .findFirst()
                        .map(tool -> tool + " is not installed; Debian's package is iverilog")
                        .orElse(null);
        return boards.entrySet().stream()
                .map(each -> new Board(each.getKey(), each.getValue().port().toString(), fault))
                .toList();
    }

    @Override
    public void load(String device, Path bitstream) throws IOException, InterruptedException {
        requireNonNull(boards.get(device)).load(bitstream);
    }

    @Override
    public Optional<String> check(String device) throws IOException {
        return requireNonNull(boards.get(device)).readBack();
    }

    private static boolean isInstalled(String tool) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool)));
    }
}
