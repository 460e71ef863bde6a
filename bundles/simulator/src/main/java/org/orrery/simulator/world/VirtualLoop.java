package org.orrery.simulator.world;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A state machine's event loop: it hands over all the events that have queued up in one step. */
final class VirtualLoop<E> {
    private final World world;
    private final VirtualNode node;
    private final Consumer<List<E>> machine;
    private List<E> inbox = new ArrayList<>();
    private boolean isDue;
    private boolean isClosed;

    VirtualLoop(World world, VirtualNode node, Consumer<List<E>> machine) {
        this.world = world;
        this.node = node;
        this.machine = machine;
    }

    void post(E event) {
        inbox.add(event);
        if (!isDue) {
            isDue = true;
            world.timetable.after(0, this::step);
        }
    }

    /** Does nothing on a frozen node, whose events wait for its next tick. */
    void step() {
        if (!isClosed && node.isAwake()) {
            List<E> events = inbox;
            inbox = new ArrayList<>();
            isDue = false;
            machine.accept(events);
        }
    }

    boolean isOpen() {
        return !isClosed;
    }

    void close() {
        isClosed = true;
    }
}
