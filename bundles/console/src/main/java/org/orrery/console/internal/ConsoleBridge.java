package org.orrery.console.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;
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
        // Karaf gives each thread its own standard streams, those of the command that it runs.
        Caller caller =
                new Caller(
                        System.out,
                        System.err,
                        0,
                        Path.of(System.getProperty("karaf.home")),
                        Path.of("").toAbsolutePath(),
                        Path.of(membership.folder()).normalize());
        new Commands(caller)
                .aboutCluster()
                .forEach(
                        (name, description) ->
                                commands.add(new ConsoleCommand(name, description, caller)));
        commands.forEach(registry::register);
    }

    @Deactivate
    void deactivate() {
        commands.forEach(registry::unregister);
    }
}
