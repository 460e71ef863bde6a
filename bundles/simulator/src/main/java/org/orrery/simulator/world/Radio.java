package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.transport.MessageBus;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Will;

/**
 * The links and the brokers: who reaches whom, who is connected where, and what becomes of each
 * message.
 */
public final class Radio {
    /** Stands for the machine of an external broker in {@link #cut}. */
    public static final String EXTERNAL = "the broker";

    /** The longest pause between a node's tries at connecting, as in the MQTT bus. */
    private static final double RETRY_SECONDS = 2;

    private final World world;

    /** How many cuts block each direction. */
    private final Map<Direction, Integer> cuts = new HashMap<>();

    private final Map<String, Client> clients = new LinkedHashMap<>();
    private boolean externalIsUp = true;
    private int mapsPublished;
    private int reportsPublished;

    Radio(World world) {
        this.world = world;
    }

    /** Blocks all that these nodes send to those, until as many calls have mended it. */
    public void cut(Collection<String> senders, Collection<String> receivers, boolean isCut) {
        for (String sender : senders) {
            for (String receiver : receivers) {
                cuts.merge(
                        new Direction(sender, receiver),
                        isCut ? 1 : -1,
                        (before, change) -> before + change == 0 ? null : before + change);
            }
        }
    }

    /** Stops or starts the external broker. */
    public void setExternalBroker(boolean isUp) {
        externalIsUp = isUp;
        world.chronicle.note(
                Chronicle.Topic.FAULT, isUp ? "the broker is back" : "the broker stops");
        if (!isUp) {
            closeAllAt(EXTERNAL);
        }
    }

    /** How many maps have been sent, repeats included. */
    public int mapsPublished() {
        return mapsPublished;
    }

    /** How many reports have gone to a broker. */
    public int reportsPublished() {
        return reportsPublished;
    }

    boolean passes(String sender, String receiver) {
        return cuts.isEmpty()
                || sender.equals(receiver)
                || !cuts.containsKey(new Direction(sender, receiver));
    }

    /** Whether each of two machines hears the other, as a connection needs. */
    boolean joins(String one, String other) {
        return isAwake(one) && isAwake(other) && passes(one, other) && passes(other, one);
    }

    void plugIn(VirtualNode node) {
        Client client = new Client(node);
        clients.put(node.id(), client);
        client.tend();
    }

    /**
     * A node's process has ended. Brokers learn of that at once unless its machine has gone too.
     */
    void unplug(String node, boolean socketsClose) {
        Client client = requireNonNull(clients.remove(node));
        client.connections
                .keySet()
                .forEach(
                        broker -> {
                            if (socketsClose) {
                                publishWill(node, broker);
                            } else {
                                world.timetable.after(
                                        world.conditions.keepAliveSeconds(),
                                        () -> publishWill(node, broker));
                            }
                        });
        if (socketsClose) {
            closeAllAt(node);
        }
    }

    void tend(String node) {
        requireNonNull(clients.get(node)).tend();
    }

    void prefer(String node, int broker) {
        Client client = requireNonNull(clients.get(node));
        client.current = Math.floorMod(broker, brokers().size());
        client.retryAtSeconds = 0;
        client.tend();
    }

    void publish(Message message, MessageBus.Reach reach) {
        mapsPublished += message instanceof AssignmentMap ? 1 : 0;
        reportsPublished += message instanceof Report ? 1 : 0;
        Client client = requireNonNull(clients.get(message.sender()));
        client.connections.forEach(
                (broker, connection) -> {
                    if ((reach == MessageBus.Reach.EVERY || client.uses(broker))
                            && isLive(broker, connection)
                            && passes(message.sender(), broker)) {
                        distribute(message, broker);
                    }
                });
    }

    private void publishWill(String node, String broker) {
        if (isAwake(broker)) {
            distribute(new Will(node), broker);
        }
    }

    private void distribute(Message message, String broker) {
        boolean isHeardAtEvery =
                message instanceof Beacon || message instanceof Report || message instanceof Will;
        for (Client client : clients.values()) {
            String id = client.node.id();
            Connection connection = client.connections.get(broker);
            boolean isSubscribed =
                    message.addressee()
                            .map(id::equals)
                            .orElse(
                                    !(message instanceof Report)
                                            || client.node.mapper().isPresent());
            if (connection != null
                    && isSubscribed
                    && !id.equals(message.sender())
                    && (isHeardAtEvery || client.uses(broker))
                    && isLive(broker, connection)
                    && passes(broker, id)) {
                deliver(message, client);
            }
        }
    }

    private void deliver(Message message, Client client) {
        Conditions conditions = world.conditions;
        int copies =
                world.happens(conditions.loss())
                        ? 0
                        : world.happens(conditions.duplication()) ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
            double seconds =
                    world.happens(conditions.straggling())
                            ? world.random.nextDouble() * Conditions.STRAGGLER_SECONDS
                            : world.delaySeconds();
            world.timetable.after(seconds, () -> client.node.receive(message));
        }
    }

    private void closeAllAt(String broker) {
        for (Client client : clients.values()) {
            if (passes(broker, client.node.id()) && client.connections.remove(broker) != null) {
                client.retryAtSeconds = 0;
            }
        }
    }

    private List<String> brokers() {
        return world.setup.hasExternalBroker() ? List.of(EXTERNAL) : world.charter.candidates();
    }

    private boolean isAwake(String machine) {
        return machine.equals(EXTERNAL) ? externalIsUp : world.node(machine).isAwake();
    }

    /** A broker that has started again knows nothing of its old connections. */
    private boolean isLive(String broker, Connection connection) {
        return isAwake(broker) && connection.brokerBoot == bootOf(broker);
    }

    private long bootOf(String broker) {
        return broker.equals(EXTERNAL) ? 0 : world.node(broker).boots();
    }

    /** One node's bus, which behaves as the MQTT bus does. */
    private final class Client {
        final VirtualNode node;
        final Map<String, Connection> connections = new LinkedHashMap<>();
        int current;
        double retryAtSeconds;
        private boolean wasConnected;

        Client(VirtualNode node) {
            this.node = node;
        }

        boolean uses(String broker) {
            return brokers().get(current).equals(broker);
        }

        void tend() {
            double now = world.timetable.nowSeconds();
            boolean isCandidate = world.charter.isCandidate(node.id());
            connections
                    .entrySet()
                    .removeIf(
                            each ->
                                    !(isCandidate || uses(each.getKey()))
                                            || hasBroken(each.getKey(), each.getValue(), now));
            boolean hasConnected = false;
            if (now >= retryAtSeconds) {
                retryAtSeconds = now + world.random.nextDouble() * RETRY_SECONDS;
                for (String broker : brokers()) {
                    if ((isCandidate || uses(broker))
                            && !connections.containsKey(broker)
                            && joins(node.id(), broker)) {
                        connections.put(broker, new Connection(bootOf(broker), now));
                        hasConnected = true;
                    }
                }
                if (!connections.containsKey(brokers().get(current))) {
                    current = (current + 1) % brokers().size();
                    retryAtSeconds = now + (retryAtSeconds - now) / brokers().size();
                }
            }
            if (hasConnected || (wasConnected && connections.isEmpty())) {
                wasConnected = hasConnected;
                node.setConnected(hasConnected);
            }
        }

        private boolean hasBroken(String broker, Connection connection, double now) {
            double keepAlive =
                    world.conditions.keepAliveSeconds() * world.setup.tuning().slowness();
            if (joins(node.id(), broker) && now - connection.aliveAtSeconds < keepAlive) {
                connection.aliveAtSeconds = now;
                return connection.brokerBoot != bootOf(broker);
            }
            if (now - connection.aliveAtSeconds < keepAlive) {
                return false;
            }
            publishWill(node.id(), broker);
            return true;
        }
    }

    private static final class Connection {
        final long brokerBoot;
        double aliveAtSeconds;

        Connection(long brokerBoot, double aliveAtSeconds) {
            this.brokerBoot = brokerBoot;
            this.aliveAtSeconds = aliveAtSeconds;
        }
    }

    private record Direction(String sender, String receiver) {}
}
