package org.orrery.commands.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.commands.internal.base.RandomHex;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.UpgradeView;

/** A cluster's rollouts, through the HTTP API of its mapper. */
public final class UpgradeClient {
    private static final String UPGRADES = "/v1/upgrades";

    private final Http http;
    private final MapperLine line;

    UpgradeClient(Http http, MapperLine line) {
        this.http = http;
        this.line = line;
    }

    /**
     * Begins a rollout, and returns once it is safe.
     *
     * @param file where the order's file is, if it has one
     */
    public UpgradeView order(ApiBodies.UpgradeOrder order, @Nullable Path file)
            throws IOException, InterruptedException {
        // It is short, since every report of every node names the latest.
        String id = RandomHex.of(Integer.BYTES);
        return line.ask(
                mapper -> {
                    if (file != null) {
                        Content content = requireNonNull(order.file());
                        String url = mapper + Http.blobPath(content.digest());
                        if (!http.send("HEAD", url).isSuccess()) {
                            http.send("PUT", url, Files.newInputStream(file), content.bytes())
                                    .body()
                                    .close();
                        }
                    }
                    return http.send("PUT", mapper + UPGRADES + "/" + id, Json.bytes(order))
                            .json(UpgradeView.class);
                });
    }

    /** Has a rollout fail, unless it has ended. */
    public UpgradeView cancel(UpgradeView rollout) throws IOException, InterruptedException {
        return line.ask(
                mapper ->
                        http.send(
                                        "POST",
                                        mapper
                                                + UPGRADES
                                                + "/"
                                                + URLEncoder.encode(rollout.id(), UTF_8)
                                                + "/cancel",
                                        new byte[0])
                                .json(UpgradeView.class));
    }

    /** Every rollout, oldest first. */
    public List<UpgradeView> all() throws IOException, InterruptedException {
        return line.ask(
                        mapper ->
                                http.send("GET", mapper + UPGRADES).json(ApiBodies.Upgrades.class))
                .upgrades();
    }
}
