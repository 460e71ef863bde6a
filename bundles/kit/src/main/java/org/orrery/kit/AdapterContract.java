package org.orrery.kit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.After;
import org.junit.Test;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/**
 * What a node relies on in an {@link Adapter}. The attempts are scripts for {@code sh}. Those of an
 * annex's adapter must see this machine's temporary folder, and its instances must know what they
 * offer.
 */
public abstract class AdapterContract extends Contract {
    private static final String HOLD = "until [ -e \"$SIGNS/go\" ]; do sleep 0.05; done; ";

    private final List<Handle> handles = new ArrayList<>();

    /** A new instance, as an update or a restart of the node makes one. */
    protected abstract Adapter newAdapter() throws Exception;

    /** Does to an instance what the removal of its bundle would. */
    protected void deactivate(Adapter adapter) throws Exception {}

    @After
    public void stopAttempts() throws Exception {
        Adapter adapter = newAdapter();
        for (Handle handle : handles) {
            adapter.stop(handle, Duration.ZERO);
        }
    }

    @Test
    public void itHasANameAndOffersASlot() throws Exception {
        Adapter adapter = newAdapter();
        assertNamed(adapter);
        assertTrue(adapter.resources().slots() > 0);
    }

    @Test
    public void aProgramLeavesItsLogsAndStatus() throws Exception {
        Adapter adapter = newAdapter();
        Handle handle = start(adapter, "printf %s \"$WORDS\"; echo err >&2; exit 7");
        assertEquals(OptionalInt.of(7), end(adapter, handle));
        assertEquals("it's $a \"test\"", Files.readString(handle.stdout()));
        assertEquals("err\n", Files.readString(handle.stderr()));
        assertEquals("asked again", OptionalInt.of(7), end(newAdapter(), handle));
    }

    @Test
    public void aProgramFindsItsFilesAndItsOutputIsThereAtTheEnd() throws Exception {
        Adapter adapter = newAdapter();
        Handle handle = start(adapter, "cp given out/made");

        assertEquals(OptionalInt.of(0), end(adapter, handle));
        assertEquals("a file", Files.readString(handle.work().resolve("out/made")));
    }

    @Test
    public void anAttemptOutlivesItsAdapterAndRunsOnce() throws Exception {
        Adapter first = newAdapter();
        Handle handle = start(first, "echo ran >> \"$SIGNS/count\"; " + HOLD + "exit 3");
        deactivate(first);
        Files.createFile(sign("go"));
        assertEquals(OptionalInt.of(3), end(newAdapter(), handle));
        assertEquals("ran\n", Files.readString(sign("count")));
    }

    @Test
    public void anotherInstanceStopsAProgramThatIgnoresThePoliteRequest() throws Exception {
        Handle handle = start(newAdapter(), "trap '' TERM; : > \"$SIGNS/deaf\"; " + HOLD);
        while (!Files.exists(sign("deaf"))) {
            Thread.sleep(10);
        }
        Adapter second = newAdapter();
        second.stop(handle, Duration.ofMillis(100));
        assertFalse("it counts as a success", end(second, handle).equals(OptionalInt.of(0)));
    }

    @Test
    public void anAttemptThatNeverStartedHasEndedWithNoStatus() throws Exception {
        Adapter adapter = newAdapter();
        Handle handle = newHandle();
        adapter.stop(handle, Duration.ZERO);
        assertEquals(OptionalInt.empty(), end(adapter, handle));
    }

    private Handle start(Adapter adapter, String script) throws IOException {
        Handle handle = newHandle();
        adapter.start(
                handle,
                new Launch(
                        List.of("sh", "-c", script),
                        Map.of("SIGNS", folders.getRoot().toString(), "WORDS", "it's $a \"test\""),
                        Resources.ONE_SLOT));
        return handle;
    }

    /** A file by which a test and its program tell each other how far they are. */
    private Path sign(String name) {
        return folders.getRoot().toPath().resolve(name);
    }

    private Handle newHandle() throws IOException {
        Handle handle = new Handle(folders.newFolder("an attempt " + handles.size()).toPath());
        Files.createDirectories(handle.work().resolve("out"));
        Files.writeString(handle.work().resolve("given"), "a file");
        Files.createDirectory(handle.checkpoint());
        handles.add(handle);
        return handle;
    }

    private static OptionalInt end(Adapter adapter, Handle handle) throws Exception {
        CompletableFuture<OptionalInt> end = new CompletableFuture<>();
        adapter.attach(handle, end::complete);
        return end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }
}
