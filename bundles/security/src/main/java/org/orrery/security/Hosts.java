package org.orrery.security;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Optional;

/** Names and addresses of machines, in the one form in which they stand in a URL. */
public final class Hosts {
    private Hosts() {}

    /**
     * An address, with no scope. One of IPv6 is in brackets, and its longest run of zeros is left
     * out.
     */
    public static String of(InetAddress address) {
        String text = address.getHostAddress().replaceFirst("%.*", "");
        if (!(address instanceof Inet6Address)) {
            return text;
        }
        String groups = ":" + text + ":";
        for (int zeros = 8; zeros > 1 && !groups.contains("::"); zeros--) {
            groups = groups.replaceFirst(":(0:){" + zeros + "}", "::");
        }
        return "[" + groups.replaceAll("^:(?!:)|(?<!:):$", "") + "]";
    }

    /** A host as a user has typed it, unless it is none. No name is looked up. */
    public static Optional<String> parse(String typed) {
        try {
            if (typed.contains(":")) {
                // In brackets, a text is an IPv6 address or an error.
                InetAddress address =
                        InetAddress.getByName(typed.startsWith("[") ? typed : "[" + typed + "]");
                return Optional.of(address)
                        .filter(each -> !each.isLinkLocalAddress() && !each.isAnyLocalAddress())
                        .map(Hosts::of);
            }
            return Optional.ofNullable(new URI("https://" + typed).getHost())
                    .filter(host -> host.equals(typed) && !host.equals("0.0.0.0"));
        } catch (UnknownHostException | URISyntaxException e) {
            return Optional.empty();
        }
    }
}
