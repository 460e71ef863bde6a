package org.orrery.node.internal.machine;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.orrery.security.Hosts;

/** The hosts by which other machines may reach this one. */
public final class OwnAddresses {
    private OwnAddresses() {}

    /**
     * The likeliest first: what an operator has stated, and then all that the interfaces have now,
     * IPv4 before IPv6. A stated address that none has, which may be a router's or an old one,
     * comes last.
     *
     * @param stated names and addresses; those of IPv6 are in brackets, here and in the result
     */
    public static List<String> of(List<String> stated) {
        List<String> held = held();
        return Stream.of(
                        stated.stream()
                                .filter(
                                        host ->
                                                held.contains(host)
                                                        || !host.matches("[0-9.]+|\\[.*")),
                        held.stream(),
                        stated.stream())
                .flatMap(hosts -> hosts)
                .distinct()
                .toList();
    }

    private static List<String> held() {
        List<InetAddress> addresses = new ArrayList<>();
        try {
            for (NetworkInterface each :
                    Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (each.isUp()) {
                    each.inetAddresses().forEach(addresses::add);
                }
            }
        } catch (SocketException interfaceHasJustGone) {
            // The next look will tell.
            addresses.clear();
        }
        // An IPv6 address that is only link-local means nothing without this machine's own scope.
        return addresses.stream()
                .filter(
                        each ->
                                !each.isLoopbackAddress()
                                        && !(each instanceof Inet6Address
                                                && each.isLinkLocalAddress()))
                .map(Hosts::of)
                .sorted()
                .toList();
    }
}
