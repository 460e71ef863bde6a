package org.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.orrery.store.Fixtures.digest;
import static org.orrery.store.Fixtures.listing;
import static org.orrery.store.Fixtures.serving;
import static org.orrery.store.Fixtures.sh;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Digest;

public class TreesTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path home;
    private Digest tree;
    private BlobSource source;

    @Before
    public void makeAResult() throws Exception {
        home = temporary.getRoot().toPath();
        Parcel result =
                Parcel.of(".", sh(home.resolve("made"), "printf new >a; mkdir d; : >d/empty"));
        tree = result.content().digest();
        source = serving(result);
    }

    @Test
    public void aDownloadCreatesItsFolder() throws Exception {
        Trees.download(tree, source, home.resolve("results/task"));

        assertThat(listing(home.resolve("results/task"))).isEqualTo(listing(home.resolve("made")));
    }

    @Test
    public void aDownloadReplacesNamesakesAndNothingElse() throws Exception {
        Path into = sh(home.resolve("into"), "printf mine >notes; ln -s notes a; ln -s . ../to");

        Trees.download(tree, source, home.resolve("to/into"));

        assertThat(listing(into))
                .isEqualTo(Map.of("a", "new", "notes", "mine", "d/", "", "d/empty", ""));
    }

    @Test
    public void aDownloadGoesThroughNoLinkInThePlaceOfAFolder() throws Exception {
        Path results =
                sh(
                        home.resolve("results"),
                        "mkdir ../mine one; ln -s ../../mine one/d; ln -s ../mine two");

        for (String task : List.of("one", "two")) {
            assertThatIOException()
                    .isThrownBy(() -> Trees.download(tree, source, results.resolve(task)))
                    .withMessageContainingAll(
                            "the symbolic link " + results.resolve(task), "in the way");
        }
        assertThat(home.resolve("mine")).isEmptyDirectory();
    }

    @Test
    public void aDamagedFileNeverAppears() throws Exception {
        Path into = sh(home.resolve("into"), "printf old >a");
        BlobSource faulty =
                (blob, offset, sink) -> {
                    if (blob.equals(digest("new"))) {
                        sink.write(new byte[3]);
                    } else {
                        source.copy(blob, offset, sink);
                    }
                };

        assertThatIOException()
                .isThrownBy(() -> Trees.download(tree, faulty, into))
                .withMessageContainingAll("into/a: ", "arrived damaged");

        assertThat(listing(into)).isEqualTo(Map.of("a", "old"));
    }

    @Test
    public void aFileInTheWayOfAFolderIsKeptAndNamed() throws Exception {
        Path into = sh(home.resolve("into"), "printf mine >d");

        assertThatIOException()
                .isThrownBy(() -> Trees.download(tree, source, into))
                .withMessageEndingWith("into/d: a file of that name is in the way");

        assertThat(into.resolve("d")).hasContent("mine");
    }

    @Test
    public void deletingOpensLockedFoldersAndFollowsNoLinks() throws Exception {
        Path work =
                sh(
                        home.resolve("work"),
                        "mkdir -p a/b; : >a/b/f; ln -s ../made link; chmod 0 a/b; chmod 500 a .");

        Trees.deleteRecursively(work);
        Trees.deleteRecursively(work);

        assertThat(work).doesNotExist();
        assertThat(home.resolve("made/a")).hasContent("new");
    }
}
