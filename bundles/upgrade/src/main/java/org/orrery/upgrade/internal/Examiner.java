package org.orrery.upgrade.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.formats.files.Suggestions;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeInformation;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.ObjectClassDefinition;

/**
 * Looks at what the framework knows of a node's health: its bundles, their components and their
 * settings.
 */
final class Examiner {
    /** Keys that Config Admin, File Install and Karaf add, and filters for references. */
    private static final Pattern BOOKKEEPING =
            Pattern.compile("(service|felix|org\\.apache\\.karaf)\\..*|.*\\.target");

    private final BundleContext framework;
    private final ServiceComponentRuntime components;
    private final MetaTypeService metatypes;
    private final ConfigurationAdmin configurations;

    Examiner(
            BundleContext framework,
            ServiceComponentRuntime components,
            MetaTypeService metatypes,
            ConfigurationAdmin configurations) {
        this.framework = framework;
        this.components = components;
        this.metatypes = metatypes;
        this.configurations = configurations;
    }

    Set<String> revisions() {
        return Stream.of(framework.getBundles())
                .map(Examiner::revision)
                .collect(Collectors.toSet());
    }

    List<Finding> examine(Set<String> known) throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Bundle bundle : framework.getBundles()) {
            if (!Bundles.isFragment(bundle)
                    && bundle.adapt(BundleStartLevel.class).isPersistentlyStarted()
                    && bundle.getState() < Bundle.STARTING) {
                start(bundle).ifPresent(findings::add);
            }
        }
        for (Bundle bundle : framework.getBundles()) {
            for (ComponentDescriptionDTO description :
                    components.getComponentDescriptionDTOs(bundle)) {
                if (!known.contains(revision(bundle))) {
                    activate(description).ifPresent(findings::add);
                }
                components
                        .getComponentConfigurationDTOs(description)
                        .forEach(instance -> fault(instance).ifPresent(findings::add));
            }
            if (bundle.getHeaders("").get("Service-Component") != null) {
                findings.addAll(settingsOf(bundle));
            }
        }
        return findings;
    }

    private static String revision(Bundle bundle) {
        return bundle.getBundleId() + "@" + bundle.getLastModified();
    }

    /** The framework tells only whoever starts a bundle why it does not start. */
    private static Optional<Finding> start(Bundle bundle) {
        try {
            bundle.start(Bundle.START_TRANSIENT);
            return Optional.empty();
        } catch (BundleException e) {
            String cause =
                    e.getCause() != null
                            ? e.getCause().toString()
                            : String.valueOf(e.getMessage())
                                    .replaceFirst("(?s) Unresolved requirements:.*", "")
                                    .replaceAll(
                                            " ?\\[[^]]*]\\(R [\\d.]+\\)]?| \\[[\\w.-]+ \\[\\d+]",
                                            "");
            return Optional.of(
                    new Finding(
                            "bundle " + bundle.getSymbolicName(),
                            Finding.Kind.DEFECT,
                            bundle.getSymbolicName() + " does not start: " + cause));
        }
    }

    /** A component that nothing uses yet would otherwise fail only when something does. */
    private Optional<Finding> activate(ComponentDescriptionDTO description) {
        for (ComponentConfigurationDTO instance :
                components.getComponentConfigurationDTOs(description)) {
            if (instance.state == ComponentConfigurationDTO.SATISFIED
                    && instance.service != null
                    && !isUsable(instance.service.id)) {
                String unknown = "cannot be activated; the node's log says why";
                return components.getComponentConfigurationDTOs(description).stream()
                        .flatMap(again -> fault(again).stream())
                        .findFirst()
                        .or(() -> Optional.of(finding(instance, Finding.Kind.DEFECT, unknown)));
            }
        }
        return Optional.empty();
    }

    private boolean isUsable(long service) {
        try {
            ServiceReference<?>[] found =
                    framework.getAllServiceReferences(
                            null, "(" + Constants.SERVICE_ID + "=" + service + ")");
            if (found == null) {
                return true;
            }
            boolean isUsable = framework.getService(found[0]) != null;
            framework.ungetService(found[0]);
            return isUsable;
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private static Optional<Finding> fault(ComponentConfigurationDTO instance) {
        return switch (instance.state) {
            case ComponentConfigurationDTO.FAILED_ACTIVATION ->
                    Optional.of(
                            finding(
                                    instance,
                                    Finding.Kind.DEFECT,
                                    "failed on activation: " + rootCause(instance.failure)));
            case ComponentConfigurationDTO.UNSATISFIED_REFERENCE ->
                    Optional.of(finding(instance, Finding.Kind.DELAY, "lacks " + lacks(instance)));
            default -> Optional.empty();
        };
    }

    private static String lacks(ComponentConfigurationDTO instance) {
        List<String> names =
                Stream.of(instance.unsatisfiedReferences).map(lack -> lack.name).toList();
        return Stream.of(instance.description.references)
                .filter(reference -> names.contains(reference.name))
                .map(reference -> reference.interfaceName)
                .collect(Collectors.joining(", "));
    }

    private static Finding finding(
            ComponentConfigurationDTO instance, Finding.Kind kind, String fault) {
        return new Finding(
                "component " + instance.description.name,
                kind,
                instance.description.name + " " + fault);
    }

    private static String rootCause(String trace) {
        return trace.replaceFirst("(?s).*\nCaused by: ", "").lines().findFirst().orElse("");
    }

    /** A component reads a setting only when it needs it, which may be long after the trial. */
    private List<Finding> settingsOf(Bundle bundle) throws IOException {
        MetaTypeInformation information = metatypes.getMetaTypeInformation(bundle);
        List<Finding> findings = new ArrayList<>();
        for (String pid : information == null ? new String[0] : information.getPids()) {
            Map<String, AttributeDefinition> described = new TreeMap<>();
            Stream.ofNullable(
                            information
                                    .getObjectClassDefinition(pid, null)
                                    .getAttributeDefinitions(ObjectClassDefinition.ALL))
                    .flatMap(Stream::of)
                    .forEach(setting -> described.put(setting.getID(), setting));
            for (Map.Entry<String, Object> value : valuesOf(pid).entrySet()) {
                String part = "setting " + pid + " " + value.getKey();
                flaw(described, value.getKey(), value.getValue())
                        .map(flaw -> new Finding(part, Finding.Kind.DEFECT, pid + ".cfg: " + flaw))
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    private static Optional<String> flaw(
            Map<String, AttributeDefinition> described, String key, Object value) {
        AttributeDefinition setting = described.get(key);
        if (setting == null) {
            return Optional.of(
                            "there is no setting '"
                                    + key
                                    + "'"
                                    + Suggestions.hint(key, described.keySet()))
                    .filter(any -> !BOOKKEEPING.matcher(key).matches());
        }
        boolean isValid =
                setting.getType() == AttributeDefinition.STRING
                        || !(value instanceof String text)
                        || Objects.toString(setting.validate(text), "").isEmpty();
        return isValid ? Optional.empty() : Optional.of(key + " cannot be '" + value + "'");
    }

    private Map<String, Object> valuesOf(String pid) throws IOException {
        try {
            Configuration[] found =
                    configurations.listConfigurations(
                            "(" + Constants.SERVICE_PID + "=" + pid + ")");
            return found == null ? Map.of() : FrameworkUtil.asMap(found[0].getProperties());
        } catch (InvalidSyntaxException e) {
            throw new IOException("'" + pid + "' cannot name settings", e);
        }
    }
}
