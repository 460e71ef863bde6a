package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Ports;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.client.Gateway;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.formats.files.FileFaults;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command {@code ui}. */
@Command(
        name = "ui",
        description = {
            "Open the cluster's dashboard in a browser on this machine.",
            "The page works until Ctrl-C, whichever node is the mapper."
        })
public final class Ui extends Subcommand {

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port on this machine's loopback. Default: any that is free.")
    private int port;

    @Option(names = "--no-browser", description = "Only print the address.")
    private boolean onlyPrint;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > Ports.LAST) {
            throw Failure.badInput("--port must be from 1 to " + Ports.LAST + ", not " + port);
        }
        ClusterClient cluster = orrery().connect();
        Path springboard = Files.createTempFile("orrery-ui", ".html");
        try (Gateway gateway = cluster.gateway(port)) {
            orrery().answer(new Document(gateway.url()), gateway::url);
            orrery().note("whoever has this address can use your credential; Ctrl-C ends that");
            if (!onlyPrint && !orrery().wantsJson()) {
                browse(gateway.url(), springboard);
            }
            new CountDownLatch(1).await();
            return 0;
        } catch (BindException e) {
            throw Failure.badInput("--port " + port + " cannot be used: " + FileFaults.cause(e));
        } finally {
            Files.delete(springboard);
        }
    }

    /**
     * Other users can read a command line, so the browser gets the address from a file that only
     * its owner can read.
     */
    private void browse(String url, Path springboard) throws IOException {
        if (System.getenv("DISPLAY") == null && System.getenv("WAYLAND_DISPLAY") == null) {
            return;
        }
        Files.writeString(
                springboard,
                "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=" + url + "\">");
        try {
            // In a session of its own, a browser that this starts outlasts Ctrl-C.
            new ProcessBuilder("setsid", "xdg-open", springboard.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            orrery().note("no browser was started: " + FileFaults.cause(e));
        }
    }

    record Document(String url) {}
}
