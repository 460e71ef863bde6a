package org.orrery.itests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.karaf.features.FeaturesService;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.ops4j.pax.exam.util.Filter;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.Forecaster;
import org.orrery.protocol.cluster.Control;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleWiring;

/** TensorFlow inside a node that is never restarted. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class BiLstmNodeIT {
    private static final String FEATURE = "orrery-estimator-bilstm";
    private static final long PATIENCE_MILLIS = 300_000;

    /**
     * Idle for five values and busy for five. It ends busy, so the last value is as wrong as can
     * be.
     */
    private static final double[] CYCLE =
            IntStream.range(0, 600).mapToDouble(i -> i / 5 % 2).toArray();

    @Inject private BundleContext context;
    @Inject private FeaturesService features;

    @Inject
    @Filter(timeout = PATIENCE_MILLIS)
    private Control control;

    private Map<Bundle, BundleWiring> wirings;

    @Configuration
    public Option[] configuration() throws Exception {
        return ExamNode.configuration();
    }

    @Before
    public void install() throws Exception {
        assertEquals("linear", chosen().getProperty(PluginName.PROPERTY));
        wirings =
                Stream.of(context.getBundles())
                        .collect(Collectors.toMap(bundle -> bundle, BiLstmNodeIT::wiring));
        features.installFeature(FEATURE);
    }

    @After
    public void uninstallAndSeeThatNothingElseRestarted() throws Exception {
        features.uninstallFeature(FEATURE);
        wirings.forEach((bundle, wiring) -> assertSame(bundle.toString(), wiring, wiring(bundle)));
        assertSame(control, context.getService(context.getServiceReference(Control.class)));
    }

    @Test
    public void itForecastsBeforeAndAfterItsBundleIsUpdated() throws Exception {
        Forecaster.Model before = learnTheCycle();
        Bundle tensorFlow = bundle("org.orrery.estimator.tensorflow");
        BundleWiring runtime = wiring(tensorFlow);

        bundle("org.orrery.estimator.bilstm").update();

        assertNotSame(before.getClass(), learnTheCycle().getClass());
        assertSame(runtime, wiring(tensorFlow));
        assertThrows(IllegalStateException.class, () -> next(before));
    }

    /** A JVM gives a native library to one class loader only, and this makes a second. */
    @Test
    public void itForecastsAfterTensorFlowItselfHasGoneAndComeBack() throws Exception {
        learnTheCycle();
        Bundle tensorFlow = bundle("org.orrery.estimator.tensorflow");

        features.uninstallFeature(FEATURE);
        assertFalse(List.of(context.getBundles()).contains(tensorFlow));
        System.gc();
        features.installFeature(FEATURE);

        learnTheCycle();
    }

    private Forecaster.Model learnTheCycle() throws InterruptedException {
        assertEquals("bilstm", chosen().getProperty(PluginName.PROPERTY));
        Forecaster.Model model = context.getService(chosen()).train(List.of(CYCLE), 1);
        assertEquals(0, next(model), 0.2);
        return model;
    }

    private static double next(Forecaster.Model model) {
        return model.forecast(
                        List.of(
                                Arrays.copyOfRange(
                                        CYCLE, CYCLE.length - model.lookback(), CYCLE.length)))[0];
    }

    /** The one of highest rank. */
    private ServiceReference<Forecaster> chosen() {
        return context.getServiceReference(Forecaster.class);
    }

    private Bundle bundle(String name) {
        return Stream.of(context.getBundles())
                .filter(bundle -> name.equals(bundle.getSymbolicName()))
                .findAny()
                .orElseThrow();
    }

    /** An update or a refresh replaces it. */
    private static BundleWiring wiring(Bundle bundle) {
        return bundle.adapt(BundleWiring.class);
    }
}
