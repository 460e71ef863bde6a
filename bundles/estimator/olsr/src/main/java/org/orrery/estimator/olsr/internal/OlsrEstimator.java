package org.orrery.estimator.olsr.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.model.Link;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.propertytypes.ServiceRanking;
import org.osgi.service.metatype.annotations.Designate;

/**
 * Tactical Jupiter's estimator of available bandwidth (section II-D), for a mesh of CSMA radios.
 *
 * <p>The paper spreads the idle probabilities in OLSRv2's own messages. Here they travel in the
 * nodes' reports, so the routing daemon needs no change.
 */
@Component(configurationPid = OlsrEstimator.PID)
@Designate(ocd = OlsrSettings.class)
@PluginName("olsr")
@ServiceRanking(0)
public final class OlsrEstimator implements LinkEstimator {
    static final String PID = "org.orrery.estimator.olsr";

    private volatile Lookout lookout;

    @Activate
    public OlsrEstimator(OlsrSettings settings) {
        lookout = new Lookout(settings);
    }

    @Modified
    public void configure(OlsrSettings settings) {
        lookout = new Lookout(settings);
    }

    @Override
    public Map<String, Double> measure(List<Transfer> transfers)
            throws IOException, InterruptedException {
        return lookout.look().measures();
    }

    /** Works from the topology that {@link #measure} last read, so it waits for no source. */
    @Override
    public List<Link> estimate(Map<String, Map<String, Double>> measures) {
        SortedMap<String, Station> stations = new TreeMap<>();
        measures.forEach((node, its) -> stations.put(node, Station.of(its)));
        Lookout current = lookout;
        return Bandwidth.links(current.meshes(), stations, current.carrierSenseHops());
    }
}
