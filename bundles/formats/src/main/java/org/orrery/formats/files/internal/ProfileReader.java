package org.orrery.formats.files.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Profile;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Fields;
import org.orrery.formats.files.internal.syntax.Keys;
import org.orrery.formats.files.internal.syntax.Numbers;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Quoting;
import org.orrery.protocol.history.Lesson;

/** Reads a file of profiles into the model. */
public final class ProfileReader {
    /** The version of the file's format. */
    public static final int FORMAT = 1;

    private static final Keys FILE = new Keys("a file of profiles", List.of("format", "profiles"));
    private static final Keys PROFILE =
            new Keys(
                    "a profile",
                    List.of(
                            "job",
                            "task",
                            "mode",
                            "recipe",
                            "node",
                            "speed",
                            "cores",
                            "runs",
                            "footprints"));
    private static final Keys FOOTPRINT =
            new Keys(
                    "a footprint",
                    List.of(
                            "inputBytes",
                            "seconds",
                            "busySeconds",
                            "cpuSeconds",
                            "threads",
                            "peakMemoryBytes",
                            "outputBytes"));

    private ProfileReader() {}

    /** Reads all the profiles, of which there may be none. */
    public static List<Profile> read(Document document) throws BadInput {
        FileKind.PROFILES.require(document);
        Fields file = FILE.read(document.root());
        Field format = file.optional("format");
        if (format != null && Numbers.count(format, 0) != FORMAT) {
            throw format.refusal("this version reads only format " + FORMAT + " of profiles");
        }
        Field listed = file.required("profiles");
        List<Field> entries = listed.list();
        if (entries.size() > Lesson.MAX_KEPT) {
            throw listed.refusal(
                    "a cluster keeps "
                            + Numbers.grouped(Lesson.MAX_KEPT)
                            + " profiles at most, and these are "
                            + Numbers.grouped(entries.size()));
        }
        Map<String, Place> places = new HashMap<>();
        List<Profile> profiles = new ArrayList<>();
        for (Field written : entries) {
            Profile profile = profile(PROFILE.read(written));
            String subject = Lesson.keyOf(profile);
            document.heap().claim((long) subject.length() * Character.BYTES, written.place());
            Place first = places.putIfAbsent(subject, written.place());
            if (first != null) {
                throw written.place()
                        .duplicate(
                                "profile of "
                                        + Quoting.quote(profile.kind().task())
                                        + " on "
                                        + profile.node(),
                                first);
            }
            profiles.add(profile);
        }
        return profiles;
    }

    private static Profile profile(Fields profile) throws BadInput {
        List<Footprint> footprints = new ArrayList<>();
        for (Field footprint : profile.nonEmptyList("footprints")) {
            if (footprints.size() == Profile.MAX_FOOTPRINTS) {
                throw footprint.refusal(
                        "a profile holds " + Profile.MAX_FOOTPRINTS + " footprints at most");
            }
            footprints.add(footprint(FOOTPRINT.read(footprint)));
        }
        Field recipe = profile.optionalText("recipe");
        return new Profile(
                new Profile.Kind(
                        profile.required("job").text(),
                        profile.required("task").text(),
                        profile.read("mode", field -> Numbers.count(field, 0), 0),
                        recipe == null ? "" : recipe.text()),
                Identifiers.node(profile.required("node")),
                profile.read("speed", Numbers::positive, 1.0),
                profile.read("cores", field -> Numbers.count(field, 1), 1),
                profile.read("runs", Numbers::tally, (long) footprints.size()),
                footprints);
    }

    /** What is not said is as for a guess: one thread that never sleeps. */
    private static Footprint footprint(Fields run) throws BadInput {
        double seconds = Numbers.seconds(run.required("seconds"));
        double busySeconds = run.read("busySeconds", Numbers::seconds, seconds);
        if (busySeconds > seconds) {
            throw run.required("busySeconds").mustBe("no more than 'seconds'");
        }
        return new Footprint(
                run.read("inputBytes", Numbers::bytes, 0L),
                seconds,
                busySeconds,
                run.read("cpuSeconds", Numbers::seconds, busySeconds),
                run.read("threads", field -> Numbers.threads(field, 1), 1.0),
                run.read("peakMemoryBytes", Numbers::bytes, 0L),
                run.read("outputBytes", Numbers::bytes, 0L));
    }
}
