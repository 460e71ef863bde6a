package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Blame;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/** An attempt, and what its listener has been told. */
final class Heard implements Adapter.Listener {
    final Handle handle;
    final List<String> standings = new CopyOnWriteArrayList<>();
    private final CompletableFuture<String> end = new CompletableFuture<>();

    Heard(Handle handle) {
        this.handle = handle;
    }

    /** Lays a folder out as a node does. */
    static Handle layOut(Path folder) throws IOException {
        Handle handle = new Handle(folder);
        Files.createDirectories(handle.work().resolve("out"));
        Files.createDirectories(handle.checkpoint());
        return handle;
    }

    static Heard start(Adapter adapter, Handle handle, String script) throws IOException {
        adapter.start(
                handle, new Launch(List.of("sh", "-c", script), Map.of(), Resources.ONE_SLOT));
        return attach(adapter, handle);
    }

    static Heard attach(Adapter adapter, Handle handle) throws IOException {
        Heard heard = new Heard(handle);
        adapter.attach(handle, heard);
        return heard;
    }

    /** Its exit status, {@code none}, or the blame and the cause. */
    String end() throws Exception {
        return end.get(2, TimeUnit.MINUTES);
    }

    void await(String standing) {
        FakeSlurm.await(
                standing, () -> standings.stream().anyMatch(each -> each.contains(standing)));
    }

    /** Waits for a line of its standard output, which is read as the node does. */
    void awaitOutput(String line) {
        FakeSlurm.await(
                line,
                () ->
                        Files.exists(handle.stdout())
                                && Files.readAllLines(handle.stdout()).contains(line));
    }

    @Override
    public void ended(OptionalInt status) {
        end.complete(status.isPresent() ? Integer.toString(status.getAsInt()) : "none");
    }

    @Override
    public void failed(Blame blame, String cause) {
        end.complete(blame + ": " + cause);
    }

    @Override
    public void queued(String reason) {
        standings.add(reason);
    }

    @Override
    public void running() {
        standings.add("running");
    }
}
