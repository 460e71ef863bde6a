package org.orrery.commands.internal.doctor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Release;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.local.FolderPass;
import org.orrery.commands.internal.local.Outpost;
import org.orrery.commands.internal.shell.Subcommand;
import picocli.CommandLine.Command;

/** The command {@code doctor}. */
@Command(
        name = "doctor",
        description = {
            "Check this machine's nodes and their links, and say what to fix.",
            "The exit status is 1 if something keeps this machine from playing its part."
        })
public final class Doctor extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        ClusterFolder folder = orrery().cluster();
        FolderPass pass = folder.pass(orrery().caller().home());
        List<Outpost.Resident> nodes = new Outpost(folder, orrery().caller().home()).nodes();
        List<Finding> findings = new ArrayList<>(MachineChecks.of(folder.path(), nodes));
        for (Outpost.Resident node : nodes) {
            findings.addAll(NodeChecks.of(node, pass));
        }
        findings.addAll(new LinkChecks(pass).run());
        orrery().answer(
                        new Document(Release.version(), findings),
                        () ->
                                Text.table(
                                        List.of("STATE", "CHECK", "FINDING"),
                                        findings.stream().flatMap(Doctor::rows)));
        return findings.stream().anyMatch(finding -> finding.state() == Finding.State.FAULT)
                ? Failure.FAILED
                : 0;
    }

    private static Stream<List<String>> rows(Finding finding) {
        return Stream.concat(
                Stream.of(List.of(Text.word(finding.state()), finding.subject(), finding.text())),
                Stream.ofNullable(finding.fix()).map(fix -> List.of("", "", "fix: " + fix)));
    }

    /** The version is this command's own. Those of the nodes are among the findings. */
    record Document(String version, List<Finding> findings) {}
}
