package org.orrery.console.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.orrery.commands.Commands;
import org.orrery.commands.Session;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the command line's own commands with Karaf's console, as {@code orrery:NAME}. */
@Component(
        immediate = true,
        configurationPid = "org.orrery.cluster",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ConsoleBridge {
    /** The one setting of the node's that the bridge reads. */
    @interface Membership {
        String folder();
    }

    private final Registry registry;
    private final List<ConsoleCommand> commands = new ArrayList<>();

    @Activate
    public ConsoleBridge(Membership membership, @Reference SessionFactory sessions) {
        registry = sessions.getRegistry();
        Path home = Path.of(System.getProperty("karaf.home"));
        Path cluster = Path.of(membership.folder()).normalize();
        // Karaf gives each thread its own standard streams, those of the command that it runs.
        IntFunction<Commands> inTerminal =
                columns ->
                        new Commands(new Session(System.out, System.err, columns, home, cluster));
        inTerminal
                .apply(0)
                .aboutCluster()
                .forEach(
                        (name, description) ->
                                commands.add(new ConsoleCommand(name, description, inTerminal)));
        commands.forEach(registry::register);
    }

    @Deactivate
    void deactivate() {
        commands.forEach(registry::unregister);
    }
}
