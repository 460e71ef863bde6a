package org.orrery.node.internal.guard;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.util.List;
import java.util.stream.Stream;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.MessageBus;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.ComponentServiceObjects;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The node's only references to plug-ins. They are dynamic, so one comes or goes without anything
 * else restarting, and lazy, so binding one runs none of its code.
 */
@Component(service = Plugins.class)
public final class Plugins {
    public final PluginSet<Scheduler> schedulers = new PluginSet<>("scheduler");
    public final PluginSet<DurationEstimator> durationEstimators =
            new PluginSet<>("duration-estimator");
    public final PluginSet<LinkEstimator> linkEstimators = new PluginSet<>("link-estimator");
    public final PluginSet<Forecaster> forecasters = new PluginSet<>("forecaster");
    public final PluginSet<Adapter> adapters = new PluginSet<>("adapter");
    public final PluginSet<AnnexAdapter> annexAdapters = new PluginSet<>("annex-adapter");
    public final PluginSet<DeviceAdapter> deviceAdapters = new PluginSet<>("device-adapter");
    public final PluginSet<MessageBus> buses = new PluginSet<>("bus");
    public final PluginSet<DataTransport> transports = new PluginSet<>("transport");

    public List<PluginSet<?>> kinds() {
        return List.of(
                schedulers,
                durationEstimators,
                linkEstimators,
                forecasters,
                adapters,
                annexAdapters,
                deviceAdapters,
                buses,
                transports);
    }

    /** Those who call the other kinds say what their faults lead to. */
    public List<String> notices() {
        return Stream.of(adapters, annexAdapters, buses, transports)
                .flatMap(kind -> kind.notices().stream())
                .toList();
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addScheduler(ComponentServiceObjects<Scheduler> service) {
        add(schedulers, service);
    }

    void removeScheduler(ServiceReference<Scheduler> reference) {
        schedulers.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addDurationEstimator(ComponentServiceObjects<DurationEstimator> service) {
        add(durationEstimators, service);
    }

    void removeDurationEstimator(ServiceReference<DurationEstimator> reference) {
        durationEstimators.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addLinkEstimator(ComponentServiceObjects<LinkEstimator> service) {
        add(linkEstimators, service);
    }

    void removeLinkEstimator(ServiceReference<LinkEstimator> reference) {
        linkEstimators.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addForecaster(ComponentServiceObjects<Forecaster> service) {
        add(forecasters, service);
    }

    void removeForecaster(ServiceReference<Forecaster> reference) {
        forecasters.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addAdapter(ComponentServiceObjects<Adapter> service) {
        add(adapters, service);
    }

    void removeAdapter(ServiceReference<Adapter> reference) {
        adapters.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addAnnexAdapter(ComponentServiceObjects<AnnexAdapter> service) {
        add(annexAdapters, service);
    }

    void removeAnnexAdapter(ServiceReference<AnnexAdapter> reference) {
        annexAdapters.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addDeviceAdapter(ComponentServiceObjects<DeviceAdapter> service) {
        add(deviceAdapters, service);
    }

    void removeDeviceAdapter(ServiceReference<DeviceAdapter> reference) {
        deviceAdapters.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addBus(ComponentServiceObjects<MessageBus> service) {
        add(buses, service);
    }

    void removeBus(ServiceReference<MessageBus> reference) {
        buses.remove(reference);
    }

    @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
    void addTransport(ComponentServiceObjects<DataTransport> service) {
        add(transports, service);
    }

    void removeTransport(ServiceReference<DataTransport> reference) {
        transports.remove(reference);
    }

    private static <T> void add(PluginSet<T> set, ComponentServiceObjects<T> service) {
        ServiceReference<T> reference = service.getServiceReference();
        Object name = reference.getProperty(PluginName.PROPERTY);
        Object ranking = reference.getProperty(Constants.SERVICE_RANKING);
        set.add(
                reference,
                new Plugin<>(
                        name != null ? name.toString() : reference.getBundle().getSymbolicName(),
                        ranking instanceof Integer stated ? stated : 0,
                        service::getService));
    }
}
