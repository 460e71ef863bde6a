package org.orrery.protocol.mission;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Names;

/**
 * Applications that start by themselves, and the buffers between them.
 *
 * @param scheduler the one that the cluster is to use, if it matters
 */
public record Mission(
        String name,
        @Nullable String scheduler,
        List<Buffer> buffers,
        List<Application> applications) {
    /** The id of a run holds the names of its mission and its application. */
    public static final int MAX_NAME_BYTES = 80;

    /** The most buffers, and the most applications. */
    public static final int MAX_PARTS = 100;

    public Mission {
        requireName(name);
        buffers = List.copyOf(buffers);
        applications = List.copyOf(applications);
        Set<String> ids = buffers.stream().map(Buffer::id).collect(Collectors.toSet());
        if (ids.size() < buffers.size()
                || applications.stream().map(Application::id).distinct().count()
                        < applications.size()
                || Math.max(buffers.size(), applications.size()) > MAX_PARTS) {
            throw new IllegalArgumentException(
                    "a mission has up to "
                            + MAX_PARTS
                            + " buffers and as many applications, each with its own id");
        }
        for (Application application : applications) {
            if (!Stream.of(application.reads(), application.writes())
                    .filter(Objects::nonNull)
                    .allMatch(ids::contains)) {
                throw new IllegalArgumentException(
                        "application "
                                + application.id()
                                + " names a buffer that the mission lacks");
            }
        }
    }

    /** The buffer with this id. */
    public Optional<Buffer> buffer(@Nullable String id) {
        return buffers.stream().filter(each -> each.id().equals(id)).findFirst();
    }

    /** The application with this id. */
    public Optional<Application> application(String id) {
        return applications.stream().filter(each -> each.id().equals(id)).findFirst();
    }

    /** The nodes that its items arrive at or are delivered by, as far as it names them. */
    public List<String> nodes() {
        return Stream.concat(
                        buffers.stream().flatMap(buffer -> buffer.nodes().stream()),
                        applications.stream()
                                .flatMap(each -> Stream.ofNullable(each.deliver()))
                                .flatMap(outlet -> Stream.ofNullable(outlet.node())))
                .distinct()
                .toList();
    }

    /** The events that start an application. */
    public List<String> events() {
        return applications.stream()
                .flatMap(each -> Stream.ofNullable(each.start().event()))
                .distinct()
                .toList();
    }

    static void requireName(String name) {
        if (Names.require(name).getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new IllegalArgumentException(
                    "'" + name + "' is longer than " + MAX_NAME_BYTES + " bytes");
        }
    }
}
