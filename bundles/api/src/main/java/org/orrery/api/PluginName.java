package org.orrery.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * Names a plug-in, for users and for the host.
 *
 * <p>On a Declarative Services component this sets the service property {@value #PROPERTY}. The
 * command line, a plain JVM, reads it from the classes that {@code ServiceLoader} finds.
 */
@ComponentPropertyType
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PluginName {
    /** Declarative Services puts this before the property's name. */
    String PREFIX_ = "orrery.";

    /** The service property that holds the name. */
    String PROPERTY = "orrery.plugin.name";

    /** The name, such as {@code heft}. */
    String value();
}
