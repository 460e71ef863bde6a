package org.orrery.adapter.fpga.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.api.model.Device;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.ComponentServiceObjects;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Offers the devices of the installed FPGA drivers, which come and go with them. */
@Component(service = DeviceAdapter.class, configurationPid = "org.orrery.adapter.fpga")
@Designate(ocd = FpgaAdapter.Settings.class)
@PluginName("fpga")
public final class FpgaAdapter implements DeviceAdapter {
    @ObjectClassDefinition(
            name = "Orrery FPGA adapter",
            description = "Loads, checks and scrubs FPGAs.")
    @interface Settings {
        @AttributeDefinition(
                description =
                        "Seconds between checks of each loaded device. One is also checked before and after each use.",
                min = "0.1",
                max = "30")
        double checkSeconds() default 1;
    }

    private static final long SHORTEST_PERIOD_MILLIS = 100;

    private final Path shelves;
    private final Map<ServiceReference<FpgaDriver>, Post> posts = new ConcurrentHashMap<>();
    private volatile long periodMillis;

    @Activate
    public FpgaAdapter(BundleContext context, Settings settings) {
        shelves = context.getDataFile("bitstreams").toPath();
        configure(settings);
    }

    @Modified
    void configure(Settings settings) {
        periodMillis =
                Math.max(
                        SHORTEST_PERIOD_MILLIS,
                        Math.min(
                                Bay.SILENCE.toMillis() / 2,
                                Math.round(settings.checkSeconds() * 1000)));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addDriver(ComponentServiceObjects<FpgaDriver> service) {
        ServiceReference<FpgaDriver> reference = service.getServiceReference();
        String name =
                Objects.toString(
                        reference.getProperty(PluginName.PROPERTY),
                        reference.getBundle().getSymbolicName());
        Bay bay = new Bay(name, service::getService, shelves, System::nanoTime);
        Thread thread = new Thread(() -> tend(bay), "orrery-fpga-" + name);
        thread.setDaemon(true);
        posts.put(reference, new Post(bay, thread));
        thread.start();
    }

    void removeDriver(ServiceReference<FpgaDriver> reference) {
        Post post = posts.remove(reference);
        if (post != null) {
            post.thread().interrupt();
            post.bay().close();
        }
    }

    @Override
    public List<Device> devices() {
        return posts.values().stream()
                .flatMap(post -> post.bay().devices().stream())
                .sorted(Comparator.comparing(Device::name))
                .toList();
    }

    @Override
    public Claim claim(Device device, @Nullable Bitstream bitstream)
            throws IOException, InterruptedException {
        return posts.values().stream()
                .flatMap(post -> post.bay().find(device.name()).stream())
                .findFirst()
                .orElseThrow(() -> new IOException("it has gone"))
                .claim(bitstream);
    }

    private void tend(Bay bay) {
        try {
            while (true) {
                bay.makeRound();
                Thread.sleep(periodMillis);
            }
        } catch (InterruptedException removed) {
            Thread.currentThread().interrupt();
        }
    }

    private record Post(Bay bay, Thread thread) {}
}
