package org.orrery.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.Completion;
import org.orrery.commands.internal.Orrery;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs and completes Orrery's commands for a caller. */
public final class Commands {
    private final Caller caller;

    private final boolean isInNode;

    public Commands(Caller caller) {
        this(caller, false);
    }

    private Commands(Caller caller, boolean isInNode) {
        this.caller = caller;
        this.isInNode = isInNode;
    }

    /** Those of a node's console. */
    public static Commands inNode(Caller caller) {
        return new Commands(caller, true);
    }

    /** The commands that concern a cluster, each with a line on what it does. */
    public Map<String, String> aboutCluster() {
        Map<String, String> descriptions = new LinkedHashMap<>();
        for (CommandLine command :
                new Orrery(caller, isInNode).parser().getSubcommands().values()) {
            CommandSpec spec = command.getCommandSpec();
            if (Orrery.concernsCluster(spec)) {
                descriptions.put(spec.name(), spec.usageMessage().description()[0]);
            }
        }
        return descriptions;
    }

    /** Runs a command, given as its name and arguments, and returns its exit status. */
    public int execute(List<String> words) {
        return new Orrery(caller, isInNode).execute(words);
    }

    /**
     * What could come next.
     *
     * @param words a command's name and the arguments that are complete
     * @param typed the start of the next
     */
    public List<String> complete(List<String> words, String typed) {
        return Completion.of(caller, words, typed);
    }
}
