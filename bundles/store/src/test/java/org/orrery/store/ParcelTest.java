package org.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.store.Fixtures.digest;
import static org.orrery.store.Fixtures.listing;
import static org.orrery.store.Fixtures.sh;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Digest;

public class ParcelTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path home;

    @Before
    public void makeFiles() throws Exception {
        home =
                sh(
                        temporary.newFolder().toPath(),
                        "printf run >tool; chmod +x tool; mkdir lib; ln -s ../tool lib/link");
    }

    @Test
    public void aFileLiesAtItsName() throws Exception {
        Parcel parcel = Parcel.of("./target/bin/t", home.resolve("tool"));

        assertThat(parcel.content().bytes()).isEqualTo(3);
        assertThat(parcel.blobs()).containsExactly(digest("run"), parcel.content().digest());
        assertThat(deliver(parcel))
                .isEqualTo(Map.of("target/", "", "target/bin/", "", "target/bin/t*", "run"));
    }

    @Test
    public void linksAreFollowedOutOfAFolder() throws Exception {
        assertThat(deliver(Parcel.of("lib/", home.resolve("lib"))))
                .isEqualTo(Map.of("lib/", "", "lib/link*", "run"));
        assertThat(deliver(Parcel.of(".", home.resolve("lib")))).isEqualTo(Map.of("link*", "run"));
    }

    @Test
    public void aNameMustStayInsideTheTree() {
        for (String name : List.of("../tool", "/tool", "a/../../tool", ".", "")) {
            assertThatIOException()
                    .isThrownBy(() -> Parcel.of(name, home.resolve("tool")))
                    .withMessage("'%s' is not a path inside the task's folder", name);
        }
    }

    @Test
    public void aLoopOrAMissingFileIsNamed() throws Exception {
        sh(home, "ln -s . lib/self");

        assertThatIOException()
                .isThrownBy(() -> Parcel.of("lib", home.resolve("lib")))
                .withMessageContainingAll("lib/self: ", "loop");
        assertThatIOException()
                .isThrownBy(() -> Parcel.of("gone", home.resolve("gone")))
                .withMessage("%s/gone: no such file or folder", home);
    }

    @Test
    public void aFileThatChangedAfterHashingIsNamed() throws Exception {
        Parcel parcel = Parcel.of("tool", home.resolve("tool"));
        Files.writeString(home.resolve("tool"), "r");

        try (InputStream in = parcel.open(digest("run"))) {
            assertThatIOException()
                    .isThrownBy(in::readAllBytes)
                    .withMessageEndingWith("tool changed while it was being sent");
        }
    }

    private Map<String, String> deliver(Parcel parcel) throws Exception {
        FileStore store = new FileStore(temporary.newFolder().toPath());
        for (Digest blob : parcel.blobs()) {
            try (InputStream in = parcel.open(blob)) {
                store.put(blob, in);
            }
            assertThat(store.size(blob)).hasValue(parcel.size(blob));
        }
        Path into = temporary.newFolder().toPath();
        store.checkOut(parcel.content().digest(), null, into);
        return listing(into);
    }
}
