package org.orrery.adapter.slurm.internal;

import java.util.Map;
import org.junit.Rule;
import org.orrery.api.adapter.Adapter;
import org.orrery.kit.AdapterContract;

/** The contract that every adapter has. */
public class ContractTest extends AdapterContract {
    @Rule public final FakeSlurm slurm = new FakeSlurm();

    @Override
    protected Adapter newAdapter() {
        return slurm.adapter(Map.of());
    }

    @Override
    protected void deactivate(Adapter adapter) throws InterruptedException {
        ((SlurmAdapter) adapter).deactivate();
    }
}
