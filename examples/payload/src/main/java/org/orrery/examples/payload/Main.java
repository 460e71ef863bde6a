package org.orrery.examples.payload;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The command line of {@code payload.jar}. Exit status: 0 done, 1 failed, 2 bad input. */
public final class Main {
    private static final String USAGE =
            """
        usage: java -jar payload.jar COMMAND
          camera FOLDER FIRST LAST RATE  draw the frames FIRST to LAST, RATE each second
          filter IN OUT                  find the edges of each frame, and raise 'target' for one with an object
          sar IN OUT                     focus a radar image of the frames' brightest points
          compress IN OUT                pack the items into a zip file
          detect IN OUT                  list the objects of each frame
          fuse IN OUT                    join such lists into one map
        """;

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        System.exit(run(List.of(args), System.getenv(), System.err));
    }

    static int run(List<String> args, Map<String, String> environment, PrintStream err)
            throws InterruptedException {
        String command = args.isEmpty() ? "" : args.get(0);
        try {
            if (command.equals("camera") && args.size() == 5) {
                Camera.shoot(
                        Path.of(args.get(1)),
                        Integer.parseInt(args.get(2)),
                        Integer.parseInt(args.get(3)),
                        Double.parseDouble(args.get(4)));
                return 0;
            }
            Program program =
                    Map.<String, Program>of(
                                    "filter",
                                    Filter::run,
                                    "sar",
                                    Radar::run,
                                    "compress",
                                    Compression::run,
                                    "detect",
                                    Survey::detect,
                                    "fuse",
                                    Survey::fuse)
                            .get(command);
            if (program == null || args.size() != 3) {
                err.print(USAGE);
                return 2;
            }
            program.run(new Surroundings(Path.of(args.get(1)), Path.of(args.get(2)), environment));
            return 0;
        } catch (IllegalArgumentException e) {
            err.println(command + ": " + e.getMessage());
            return 2;
        } catch (IOException e) {
            err.println(command + " failed: " + e);
            return 1;
        }
    }

    private interface Program {
        void run(Surroundings task) throws IOException, InterruptedException;
    }
}
