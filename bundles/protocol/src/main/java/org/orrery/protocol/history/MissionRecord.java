package org.orrery.protocol.history;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.MissionState;

/**
 * A mission, as it was last started or stopped. It owns the files that its runs share.
 *
 * @param programs by application
 * @param version rises with each change
 */
public record MissionRecord(
        Mission mission,
        Map<String, Program> programs,
        MissionState state,
        long version,
        @Nullable String warrant)
        implements Warranted {
    private static final Comparator<MissionRecord> PRECEDENCE =
            Comparator.comparingLong(MissionRecord::version)
                    .thenComparing(MissionRecord::state)
                    .thenComparing(record -> record.under(null).toString());

    public MissionRecord {
        programs = Collections.unmodifiableMap(new TreeMap<>(programs));
    }

    /**
     * The key of the record of the mission {@code name}, which also names the owner of its assets.
     */
    public static String keyOf(String name) {
        return "mission/" + name;
    }

    @Override
    public String key() {
        return keyOf(mission.name());
    }

    @Override
    public boolean supersedes(Fact known) {
        return PRECEDENCE.compare(this, (MissionRecord) known) > 0;
    }

    /** Whether items arrive and runs start. */
    public boolean isRunning() {
        return state == MissionState.RUNNING;
    }

    /** The record that follows this one, with another state. */
    public MissionRecord in(MissionState next) {
        return new MissionRecord(mission, programs, next, version + 1, null);
    }

    @Override
    public MissionRecord under(@Nullable String seal) {
        return new MissionRecord(mission, programs, state, version, seal);
    }

    /** The definitions and shipped files that it has a use for. */
    public Stream<Asset> assets() {
        return programs.values().stream()
                .filter(program -> state != MissionState.DISCARDED)
                .flatMap(program -> program.assets(key()));
    }

    /**
     * An application's job.
     *
     * @param definition the blob that holds it
     * @param files the trees that it ships
     */
    public record Program(Digest definition, int tasks, List<Digest> files) {
        public Program {
            files = List.copyOf(files);
        }

        /** The program of a packed job, which is held in the blob {@code definition}. */
        public static Program of(Job job, Digest definition) {
            return new Program(
                    definition,
                    job.tasks().size(),
                    new TreeMap<>(job.files()).values().stream().map(Content::digest).toList());
        }

        /** All that a run needs of it. */
        public Stream<Asset> assets(String owner) {
            return Stream.concat(
                    Stream.of(Asset.document(owner, definition)),
                    files.stream().map(tree -> Asset.files(owner, tree)));
        }
    }
}
