package org.orrery.commands.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;

public class KeptProfilesTest {
    @Rule public final TemporaryFolder home = new TemporaryFolder();

    private final List<String> notes = new ArrayList<>();

    private Path file() {
        return home.getRoot().toPath().resolve(".orrery/profiles.json");
    }

    private KeptProfiles of(String job) {
        return new KeptProfiles(file(), job, notes::add);
    }

    private static List<Profile> learnt(String job, double seconds) {
        return List.of(
                new Profile(
                        new Profile.Kind(job, "t", 0, "ab"),
                        "n1",
                        1,
                        1,
                        1,
                        List.of(new Footprint(0, seconds, 0, 0, 1, 0, 0))));
    }

    @Test
    public void eachJobGetsBackWhatItLastKept() {
        assertThat(of("a").recall()).isEmpty();
        of("a").keep(learnt("a", 1));
        of("b").keep(learnt("b", 2));
        of("a").keep(learnt("a", 3));

        assertThat(of("a").recall()).isEqualTo(learnt("a", 3));
        assertThat(of("b").recall()).isEqualTo(learnt("b", 2));
        assertThat(notes).isEmpty();
    }

    @Test
    public void aDamagedFileIsNamedAndLeftAlone() throws IOException {
        of("a").keep(learnt("a", 1));
        Files.writeString(file(), "{\"profiles\": [");

        assertThat(of("a").recall()).isEmpty();
        of("a").keep(learnt("a", 2));

        assertThat(notes).hasSize(2).allMatch(note -> note.contains(file() + ":1:"));
        assertThat(file()).hasContent("{\"profiles\": [");
    }
}
