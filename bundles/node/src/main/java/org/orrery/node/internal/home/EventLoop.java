package org.orrery.node.internal.home;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.orrery.engine.membership.Charter;
import org.orrery.node.internal.guard.Threads;
import org.orrery.protocol.cluster.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that touches a state machine. It hands over all events that have queued up in one
 * step, so a burst costs one pass and one message, and steps without events to let time pass.
 */
public final class EventLoop<E> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventLoop.class);
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);

    /** Past this many queued entries, messages are dropped: their senders repeat them. */
    private static final int MAX_BACKLOG = 2_000;

    /** Takes a step and begins its effects, without blocking. */
    public interface Machine<E> {
        void step(long nowNanos, List<E> events);
    }

    /** Reads a machine's state. */
    public interface Question<T> {
        T at(long nowNanos) throws Refusal;
    }

    private final Set<Consumer<Refusal>> unanswered = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;
    private final BlockingQueue<Consumer<Batch<E>>> queue = new LinkedBlockingQueue<>();
    private final String name;
    private final Thread thread;
    private final Machine<E> machine;
    private final SteadyTime time;
    private final Duration doze;
    private volatile boolean isDozing;

    public EventLoop(String name, Charter charter, Machine<E> machine) {
        this.time = new SteadyTime(System.nanoTime(), charter.lostAfter());
        this.doze = Collections.max(List.of(TICK, Duration.ofNanos(charter.pauseNanos() / 2)));
        this.name = name;
        this.machine = machine;
        this.thread = Threads.named(name).newThread(this::run);
    }

    public void start() {
        thread.start();
    }

    /** A dozing loop lets time pass less often. Events wake it as ever. */
    public void setDozing(boolean dozing) {
        isDozing = dozing;
    }

    public boolean isDozing() {
        return isDozing;
    }

    /** Queues an event that must not be lost. These answer effects, so the machine bounds them. */
    public void post(E event) {
        queue.add(batch -> batch.events().add(event));
    }

    /** Queues an event that stands for a message, unless the loop is far behind. */
    public void offer(E event) {
        if (queue.size() < MAX_BACKLOG) {
            post(event);
        }
    }

    /**
     * Reads the machine's state, given the time, once all that was posted before has been handled.
     */
    public <T> T ask(Question<T> question) throws Refusal {
        CompletableFuture<T> answer = new CompletableFuture<>();
        Consumer<Refusal> refuse = answer::completeExceptionally;
        unanswered.add(refuse);
        queue.add(batch -> batch.questions().add(() -> answer(question, answer)));
        try {
            if (closed) {
                throw stopped();
            }
            return answer.get(ANSWER_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            throw new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "the node is too busy to answer");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopped();
        } finally {
            unanswered.remove(refuse);
        }
    }

    /** Returns once the step under way is over, so that what its effects use can then be closed. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        unanswered.forEach(refuse -> refuse.accept(stopped()));
        try {
            thread.join(ANSWER_LIMIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <T> void answer(Question<T> question, CompletableFuture<T> answer) {
        try {
            answer.complete(question.at(time.at(System.nanoTime())));
        } catch (Refusal | RuntimeException e) {
            answer.completeExceptionally(e);
        }
    }

    private Refusal stopped() {
        return new Refusal(Refusal.Kind.UNAVAILABLE, "the node's " + name + " has stopped");
    }

    private void run() {
        try {
            while (!closed) {
                Batch<E> batch = nextBatch();
                try {
                    machine.step(time.at(System.nanoTime()), batch.events());
                } catch (RuntimeException bug) {
                    LOG.error(
                            "{} failed in a step of {} events",
                            thread.getName(),
                            batch.events().size(),
                            bug);
                }
                batch.questions().forEach(Runnable::run);
            }
        } catch (InterruptedException closing) {
            queue.clear();
        }
    }

    private Batch<E> nextBatch() throws InterruptedException {
        List<Consumer<Batch<E>>> entries = new ArrayList<>();
        Consumer<Batch<E>> first =
                queue.poll((isDozing ? doze : TICK).toMillis(), TimeUnit.MILLISECONDS);
        if (first != null) {
            entries.add(first);
            queue.drainTo(entries);
        }
        Batch<E> batch = new Batch<>(new ArrayList<>(), new ArrayList<>());
        entries.forEach(entry -> entry.accept(batch));
        return batch;
    }

    private record Batch<E>(List<E> events, List<Runnable> questions) {}
}
