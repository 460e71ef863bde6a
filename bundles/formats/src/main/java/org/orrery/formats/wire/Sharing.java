package org.orrery.formats.wire;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Estimate;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Usage;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.model.Outcome;

/**
 * Has equal values that are read at about the same time be one object. The tasks of a large job are
 * mostly alike, and so are their attempts, so this is most of what they would take of the heap.
 */
final class Sharing extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    /** Immutable, and often repeated. */
    private static final Set<Class<?>> SHARED =
            Set.of(
                    String.class,
                    Content.class,
                    Digest.class,
                    Estimate.class,
                    Member.class,
                    Mode.class,
                    Outcome.class,
                    Peer.class,
                    Usage.class);

    private static final AtomicReferenceArray<@Nullable WeakReference<Object>> RECENT =
            new AtomicReferenceArray<>(1 << 12);

    private Sharing(JsonDeserializer<?> plain) {
        super(plain);
    }

    static Module module() {
        return new SimpleModule().setDeserializerModifier(new Modifier());
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context)
            throws IOException {
        Object value = super.deserialize(parser, context);
        if (value == null) {
            return null;
        }
        int place = Math.floorMod(value.hashCode(), RECENT.length());
        WeakReference<Object> recent = RECENT.get(place);
        Object earlier = recent == null ? null : recent.get();
        if (value.equals(earlier)) {
            return earlier;
        }
        RECENT.set(place, new WeakReference<>(value));
        return value;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
        return new Sharing(plain);
    }

    private static final class Modifier extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> plain) {
            return SHARED.contains(type.getBeanClass()) ? new Sharing(plain) : plain;
        }
    }
}
