package org.orrery.adapter.process.internal;

import org.orrery.api.adapter.Adapter;
import org.orrery.kit.AdapterContract;

public class ProcessAdapterTest extends AdapterContract {
    @Override
    protected Adapter newAdapter() {
        return new ProcessAdapter();
    }

    @Override
    protected void deactivate(Adapter adapter) throws Exception {
        ((ProcessAdapter) adapter).deactivate();
    }
}
