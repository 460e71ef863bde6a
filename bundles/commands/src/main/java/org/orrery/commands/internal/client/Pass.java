package org.orrery.commands.internal.client;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import org.orrery.api.host.Badge;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;

/** A command's way into one cluster: its credential, its roll, and where it looks for a mapper. */
public interface Pass {
    /** Opens the connection of a request, and says who is at the other end. */
    Badge connect(HttpURLConnection request) throws IOException;

    /** The candidates' addresses as they are at each call, since a restart may move a node. */
    List<String> candidateUrls() throws Failure;

    /** How many times longer everything may take than on a LAN. */
    double slowness();

    /** The version of its roll. */
    long rollVersion();

    /** That roll. */
    String signedRoll();

    /** Keeps a node's roll, if that is newer. */
    void adopt(String signedRoll) throws IOException;

    /** Keeps where some nodes say that they are. */
    void locate(List<Peer> nodes) throws IOException;

    /** A wait that suits a LAN, made to suit this cluster's links. */
    default Duration scale(Duration onLan) {
        return Duration.ofNanos((long) (onLan.toNanos() * slowness()));
    }
}
