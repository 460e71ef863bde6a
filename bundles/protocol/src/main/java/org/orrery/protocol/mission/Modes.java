package org.orrery.protocol.mission;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.orrery.api.model.Mode;

/** Fits the modes of an application's tasks to one of its runs. */
public final class Modes {
    private Modes() {}

    /** A mode with so much added to each of its guesses. */
    public static Mode longerBy(Mode mode, double seconds) {
        return changed(mode, mode.files(), seconds, mode.secondsPerItem());
    }

    /** A mode in a run that has so many items, and finds these files in its folder as well. */
    public static Mode inRun(Mode mode, int items, List<String> moreFiles) {
        return changed(
                mode,
                Stream.concat(mode.files().stream(), moreFiles.stream()).toList(),
                items * mode.secondsPerItem(),
                0);
    }

    private static Mode changed(Mode mode, List<String> files, double moreSeconds, double perItem) {
        Map<String, Double> longerOn = new HashMap<>(mode.secondsOn());
        longerOn.replaceAll((node, own) -> own + moreSeconds);
        Double longer =
                moreSeconds > 0
                        ? Double.valueOf(
                                Objects.requireNonNullElse(mode.seconds(), 0.0) + moreSeconds)
                        : mode.seconds();
        return new Mode(
                mode.name(),
                mode.members(),
                mode.fpgas(),
                mode.bitstream(),
                mode.command(),
                files,
                mode.needs(),
                mode.demand(),
                longer,
                longerOn,
                perItem);
    }
}
