package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The living processes of the machine. */
final class Census {
    /** How often to list the processes, at most, while some end before they can be looked at. */
    private static final int MAX_LISTINGS = 16;

    private final Map<Long, Sighting> byPid;

    private Census(Map<Long, Sighting> byPid) {
        this.byPid = byPid;
    }

    static Census take() throws IOException {
        return take(Proc::pids);
    }

    /** Looks at the processes that a listing names. */
    static Census take(Listing listing) throws IOException {
        Map<Long, Sighting> living = new HashMap<>();
        Set<Long> listed = new HashSet<>();
        // One that ended after the listing may have left a child, as a daemon does when it starts.
        boolean someEnded = true;
        for (int listings = 0; someEnded && listings < MAX_LISTINGS; listings++) {
            someEnded = false;
            for (long pid : listing.pids()) {
                if (listed.add(pid)) {
                    Optional<Sighting> process = Proc.sight(pid);
                    process.ifPresent(found -> living.put(pid, found));
                    someEnded |= process.isEmpty();
                }
            }
        }
        return new Census(living);
    }

    List<Sighting> carrying(long mark) {
        return byPid.values().stream().filter(process -> process.carries(mark)).toList();
    }

    /** The processes that pass a test, and all their descendants. */
    List<Sighting> families(Predicate<Sighting> founder) {
        List<Sighting> members = new ArrayList<>();
        for (Sighting process : byPid.values()) {
            if (founder.test(process) || hasAncestor(process, founder)) {
                members.add(process);
            }
        }
        return members;
    }

    boolean hasAncestor(Sighting process, Predicate<Sighting> test) {
        // The sightings are not of one instant, so a reused pid could close a circle.
        return Stream.iterate(parent(process), Objects::nonNull, this::parent)
                .limit(byPid.size())
                .anyMatch(test);
    }

    private @Nullable Sighting parent(Sighting child) {
        Sighting parent = byPid.get(child.parentPid());
        return parent != null && parent.id().startTicks() <= child.id().startTicks()
                ? parent
                : null;
    }

    /** Names processes as they are at each call, and perhaps some that are no more. */
    interface Listing {
        long[] pids() throws IOException;
    }
}
