package org.orrery.itests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;

/** The arrows of {@code docs/architecture.md}. */
public class ArchitectureIT {
    private static final JavaClasses ORRERY =
            new ClassFileImporter()
                    .withImportOption(new ImportOption.DoNotIncludeTests())
                    .importPackages("org.orrery");

    private static final List<String> PLUG_INS =
            List.of(
                    "scheduler.heft",
                    "scheduler.gang",
                    "scheduler.search",
                    "adapter.fpga",
                    "adapter.fpgamanager",
                    "adapter.icarus",
                    "adapter.slurm",
                    "estimator.profile",
                    "estimator.jupiter",
                    "estimator.linear",
                    "estimator.transfers",
                    "estimator.olsr",
                    "transport.mqtt",
                    "transport.broker",
                    "transport.http",
                    "transport.chunks",
                    "adapter.process");

    /** In the build only with {@code -Pbilstm}. */
    private static final List<String> OPTIONAL =
            List.of("estimator.tensorflow", "estimator.bilstm");

    /** What plug-ins are built against. */
    private static final List<String> PUBLIC = List.of("api", "planning", "kit");

    /** What each bundle may use besides {@code api} and, unless it is public, {@code protocol}. */
    private static final Map<String, List<String>> ARROWS =
            Map.ofEntries(
                    Map.entry("api", List.of()),
                    Map.entry("planning", List.of()),
                    Map.entry("protocol", List.of()),
                    Map.entry("engine", List.of("planning")),
                    Map.entry("kit", List.of("planning")),
                    Map.entry("upgrade", List.of("formats", "store", "security")),
                    Map.entry("formats", List.of()),
                    Map.entry("store", List.of()),
                    Map.entry("security", List.of("formats")),
                    Map.entry("authority", List.of("formats", "security")),
                    Map.entry(
                            "node", List.of("planning", "engine", "formats", "store", "security")),
                    Map.entry("simulator", List.of("engine", "planning", "formats")),
                    Map.entry("dashboard", List.of("formats")),
                    Map.entry("web", List.of("formats", "store", "dashboard")),
                    Map.entry(
                            "commands",
                            List.of(
                                    "planning",
                                    "engine",
                                    "formats",
                                    "store",
                                    "security",
                                    "authority",
                                    "simulator",
                                    "dashboard")),
                    Map.entry("console", List.of("commands")));

    private static String[] packages(Stream<String> bundles) {
        return bundles.map(bundle -> "org.orrery." + bundle + "..").toArray(String[]::new);
    }

    private static void mayUseOnly(String bundle, List<String> others) {
        String[] allowed = packages(Stream.concat(Stream.of("api", bundle), others.stream()));
        noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(bundle)))
                .should()
                .dependOnClassesThat(
                        JavaClass.Predicates.resideInAPackage("org.orrery..")
                                .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
                .check(ORRERY);
    }

    @Test
    public void everyClassIsInABundleThatHasItsArrows() {
        classes()
                .should()
                .resideInAnyPackage(
                        packages(
                                Stream.of(ARROWS.keySet(), PLUG_INS, OPTIONAL)
                                        .flatMap(Collection::stream)))
                .check(ORRERY);
    }

    @Test
    public void bundlesFollowTheArrows() {
        ARROWS.forEach(
                (bundle, others) ->
                        mayUseOnly(
                                bundle,
                                PUBLIC.contains(bundle)
                                        ? others
                                        : Stream.concat(others.stream(), Stream.of("protocol"))
                                                .toList()));
        if (ORRERY.containPackage("org.orrery.estimator.bilstm")) {
            mayUseOnly("estimator.tensorflow", List.of());
            mayUseOnly("estimator.bilstm", List.of("estimator.tensorflow"));
        }
    }

    @Test
    public void ourPluginsHaveNoPrivilege() {
        PLUG_INS.forEach(plugin -> mayUseOnly(plugin, List.of("planning")));
        classes()
                .that()
                .resideInAnyPackage(packages(PLUG_INS.stream()))
                .should()
                .resideInAPackage("..internal..")
                .check(ORRERY);
    }

    @Test
    public void noBundleButItsOwnKnowsOfSlurm() throws IOException {
        try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("bundles"))) {
            for (Path file :
                    files.filter(
                                    each ->
                                            Files.isRegularFile(each)
                                                    && each.toString().contains("/src/")
                                                    && !each.toString().contains("/adapter/slurm/"))
                            .toList()) {
                assertThat(
                                Files.readString(file, ISO_8859_1)
                                        .toLowerCase(Locale.ROOT)
                                        .contains("slurm"))
                        .as("whether %s names Slurm", file)
                        .isFalse();
            }
        }
    }

    @Test
    public void packagesFormNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("org.orrery.(**)")
                .should()
                .beFreeOfCycles()
                .check(ORRERY);
    }

    @Test
    public void stateMachinesKnowNoThreadFileClockOrFramework() {
        Set<String> outsideWorld =
                Set.of(
                        "java.lang.Thread",
                        "java.lang.System",
                        "java.lang.Runtime",
                        "java.lang.ProcessBuilder",
                        "java.util.Random");
        classes()
                .that()
                .resideInAnyPackage(packages(Stream.of("engine", "planning", "simulator")))
                .and()
                .doNotHaveSimpleName("package-info")
                .and()
                .doNotHaveSimpleName("Timeline") // System.arraycopy
                .should()
                .onlyDependOnClassesThat(
                        JavaClass.Predicates.resideInAnyPackage(
                                        "org.orrery..",
                                        "org.jspecify..",
                                        "java.lang..",
                                        "java.math",
                                        "java.nio.charset",
                                        "java.util",
                                        "java.util.function",
                                        "java.util.regex",
                                        "java.util.stream")
                                .and(
                                        DescribedPredicate.describe(
                                                "are pure",
                                                type -> !outsideWorld.contains(type.getName())))
                                .or(JavaClass.Predicates.equivalentTo(Duration.class))
                                .or(
                                        DescribedPredicate.describe(
                                                "are primitive",
                                                type -> type.getBaseComponentType().isPrimitive())))
                .check(ORRERY);
    }
}
