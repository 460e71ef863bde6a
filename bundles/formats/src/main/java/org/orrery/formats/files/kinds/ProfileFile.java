package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.ProfileReader;
import org.orrery.formats.wire.Json;

/** Profiles as users carry them from one cluster to another. */
public record ProfileFile(List<Profile> profiles) implements UserFile {
    public ProfileFile {
        profiles = List.copyOf(profiles);
    }

    /** Reads a file of profiles. */
    public static ProfileFile read(Path file) throws BadInput {
        return new ProfileFile(ProfileReader.read(Document.read(file)));
    }

    /** What to write as JSON, in order of job, task and node. */
    public Contents contents() {
        return new Contents(
                ProfileReader.FORMAT,
                profiles.stream()
                        .map(Entry::of)
                        .sorted(
                                Comparator.comparing(Entry::job)
                                        .thenComparing(Entry::task)
                                        .thenComparing(Entry::node))
                        .toList());
    }

    /** The whole file, which is also the body of {@code /v1/profiles}. */
    public record Contents(int format, List<Entry> profiles) {
        public Contents {
            Json.requireFormat(format, ProfileReader.FORMAT);
            profiles = List.copyOf(profiles);
        }

        /** What it holds. */
        public ProfileFile file() {
            return new ProfileFile(profiles.stream().map(Entry::profile).toList());
        }
    }

    /** One {@link Profile}, flat so that it is easy to type and to filter. */
    public record Entry(
            String job,
            String task,
            int mode,
            String recipe,
            String node,
            double speed,
            int cores,
            long runs,
            List<Footprint> footprints) {
        public Entry {
            // So an entry that makes no profile is refused as it is read.
            footprints =
                    new Profile(
                                    new Profile.Kind(job, task, mode, recipe),
                                    node,
                                    speed,
                                    cores,
                                    runs,
                                    footprints)
                            .footprints();
        }

        private Profile profile() {
            return new Profile(
                    new Profile.Kind(job, task, mode, recipe),
                    node,
                    speed,
                    cores,
                    runs,
                    footprints);
        }

        private static Entry of(Profile profile) {
            Profile.Kind kind = profile.kind();
            return new Entry(
                    kind.job(),
                    kind.task(),
                    kind.mode(),
                    kind.recipe(),
                    profile.node(),
                    profile.speed(),
                    profile.cores(),
                    profile.runs(),
                    profile.footprints());
        }
    }
}
