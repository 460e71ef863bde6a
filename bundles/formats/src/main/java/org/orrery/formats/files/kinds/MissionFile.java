package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Mockup;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.mission.MissionReader;
import org.orrery.protocol.mission.Mission;

/** A valid mission file, with the job files that it names. */
public final class MissionFile implements UserFile {
    private final MissionReader.Result read;
    private final Map<String, JobFile> jobs = new LinkedHashMap<>();

    private MissionFile(MissionReader.Result read) {
        this.read = read;
        read.jobs().forEach((application, job) -> jobs.put(application, new JobFile(job, null)));
    }

    /**
     * Reads a mission file.
     *
     * @param overrides values for declared parameters, from {@code --set}
     */
    public static MissionFile read(Path file, Map<String, String> overrides) throws BadInput {
        return of(Document.read(file), overrides);
    }

    static MissionFile of(Document document, Map<String, String> overrides) throws BadInput {
        return new MissionFile(MissionReader.read(document, overrides));
    }

    /** The mission, whose folders are absolute. */
    public Mission mission() {
        return read.mission();
    }

    /** By application, in the file's order. */
    public Map<String, JobFile> jobs() {
        return Collections.unmodifiableMap(jobs);
    }

    /** How it is simulated. */
    public Mockup mockup() {
        return read.simulation().mockup();
    }

    /** The network file that it is simulated on, if it names one. */
    public Optional<Path> network() {
        return Optional.ofNullable(read.simulation().network());
    }

    /**
     * Refuses a mission whose items arrive at, or are delivered by, a node that is not one of
     * these.
     */
    public void requireNodes(List<String> known) throws BadInput {
        for (String node : mission().nodes()) {
            if (!known.contains(node)) {
                throw read.nodes()
                        .of(node)
                        .refusal(
                                "there is no node '"
                                        + node
                                        + "'; the nodes are "
                                        + String.join(", ", known));
            }
        }
    }
}
