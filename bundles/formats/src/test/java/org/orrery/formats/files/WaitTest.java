package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;

public class WaitTest {
    @Rule public final Workspace workspace = new Workspace();

    private static String fusing(String inputs) {
        return "params: {grace: 2.5}\ntasks:\n- {id: a, each: [x, y]}\n- {id: b}\n- id: fuse\n  inputs: "
                + inputs;
    }

    @Test
    public void theItemsOfOneEntryWaitTogether() throws Exception {
        Job job = workspace.job(fusing("[{from: b, wait: 0}, {from: a, wait: '${grace}'}]"));

        assertThat(job.tasks().get(3).inputs())
                .extracting(Input::patience)
                .containsExactly(
                        new Input.Patience(0, 0),
                        new Input.Patience(2.5, 1),
                        new Input.Patience(2.5, 1));
    }

    @Test
    public void refusesWaitsThatAreNoTimeOrDisagree() throws Exception {
        assertThat(workspace.refusal(fusing("[{from: a, wait: -1}]")))
                .startsWith("6:28: 'wait' must be a number of seconds");
        assertThat(workspace.refusal(fusing("[{from: a, wait: 3}, a.x]")))
                .endsWith("'a.x' is an input twice, with different 'wait'");
    }
}
