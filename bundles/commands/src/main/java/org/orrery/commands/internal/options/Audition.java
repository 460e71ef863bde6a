package org.orrery.commands.internal.options;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.Errands;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.protocol.model.Seconds;

/**
 * A user's scheduler, held to what a mapper asks of it. Where a mapper would go on with another,
 * this throws a {@link Failure} inside an {@link UncheckedIOException}.
 *
 * @param leeway what it may take beyond its budget
 */
record Audition(String name, Scheduler scheduler, Duration leeway) implements Scheduler {
    /** The name of the class loaders of users' jars. */
    static final String LOADER = "plugin";

    @Override
    public void plan(Snapshot snapshot, Budget budget, Consumer<Plan> proposals) {
        Plan plan = lastProposal(snapshot, budget);
        Optional<String> fault = PlanCheck.fault(new Problem(snapshot), plan);
        if (fault.isPresent()) {
            throw failure("its plan was refused: " + fault.get());
        }
        proposals.accept(plan);
    }

    private Plan lastProposal(Snapshot snapshot, Budget budget) {
        AtomicReference<@Nullable Plan> last = new AtomicReference<>();
        Future<Boolean> work =
                Errands.start(
                        () -> {
                            scheduler.plan(snapshot, budget, last::set);
                            return true;
                        });
        Duration limit = budget.time().plus(leeway);
        try {
            work.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw failure("it threw " + describe(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            throw failure("it did not answer within " + Text.seconds(Seconds.in(limit)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("it was interrupted");
        } finally {
            work.cancel(true);
        }
        return Optional.ofNullable(last.get()).orElseThrow(() -> failure("it proposed nothing"));
    }

    /** With the last place in the user's own code. */
    private static String describe(Throwable thrown) {
        return thrown
                + Stream.of(thrown.getStackTrace())
                        .filter(frame -> LOADER.equals(frame.getClassLoaderName()))
                        .findFirst()
                        .map(
                                frame ->
                                        " ("
                                                + frame.getFileName()
                                                + ":"
                                                + frame.getLineNumber()
                                                + ")")
                        .orElse("");
    }

    private UncheckedIOException failure(String cause) {
        return new UncheckedIOException(
                Failure.failed("the scheduler " + name + " failed: " + cause));
    }
}
