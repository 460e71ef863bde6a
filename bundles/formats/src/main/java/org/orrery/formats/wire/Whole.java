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
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a record that has null in a component which is not {@link Nullable}, so that what is read
 * is as its types say. It looks once the record is built, so a constructor may fill in a default.
 */
final class Whole extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    private final transient Method[] required;

    private Whole(JsonDeserializer<?> plain, Method[] required) {
        super(plain);
        this.required = required;
    }

    static Module module() {
        return new SimpleModule().setDeserializerModifier(new Modifier());
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
            throws IOException {
        Object value = super.deserialize(parser, context);
        for (Method accessor : required) {
            if (isNull(accessor, value)) {
                context.reportInputMismatch(this, "the field '%s' is missing", accessor.getName());
            }
        }
        return value;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
        return new Whole(plain, required);
    }

    private static boolean isNull(Method accessor, Object value) {
        try {
            return accessor.invoke(value) == null;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + accessor, e);
        }
    }

    private static final class Modifier extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> plain) {
            Class<?> type = bean.getBeanClass();
            if (!type.isRecord() || !type.getPackage().isAnnotationPresent(NullMarked.class)) {
                return plain;
            }
            Method[] required =
                    Arrays.stream(type.getRecordComponents())
                            .filter(part -> !part.getType().isPrimitive())
                            .filter(
                                    part ->
                                            !part.getAnnotatedType()
                                                    .isAnnotationPresent(Nullable.class))
                            .map(RecordComponent::getAccessor)
                            .toArray(Method[]::new);
            AccessibleObject.setAccessible(required, true);
            return new Whole(plain, required);
        }
    }
}
