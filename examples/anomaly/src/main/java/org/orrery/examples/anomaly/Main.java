package org.orrery.examples.anomaly;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** The command line of {@code anomaly.jar}. Exit status: 0 done, 1 failed, 2 bad input. */
public final class Main {
    private static final String USAGE =
            """
            usage: java -jar anomaly.jar COMMAND
              split DATA OUT                  check a timestamp,value CSV and split it into views
              train MEMBER IN OUT             train one autoencoder on IN/split/
              fuse IN OUT                     fuse IN/train.*/ into anomalies.csv and anomalies.svg
              score ANOMALIES WINDOWS SERIES  compare anomalies.csv with labelled windows
                                              (file,start,end); SERIES is a file beside WINDOWS
            """;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    static int run(List<String> args, PrintStream out, PrintStream err) {
        String command = args.isEmpty() ? "" : args.get(0);
        try {
            if (command.equals("split") && args.size() == 3) {
                out.println(Tasks.split(path(args, 1), path(args, 2)));
            } else if (command.equals("train") && args.size() == 4) {
                out.println(Tasks.train(member(args.get(1)), path(args, 2), path(args, 3)));
            } else if (command.equals("fuse") && args.size() == 3) {
                out.println(Tasks.fuse(path(args, 1), path(args, 2)));
            } else if (command.equals("score") && args.size() == 4) {
                Path windows = path(args, 2);
                out.println(
                        Scorecard.of(path(args, 1), windows, windows.resolveSibling(args.get(3)))
                                .summary());
            } else if (command.equals("--help")) {
                out.print(USAGE);
            } else {
                err.print(USAGE);
                return 2;
            }
            return 0;
        } catch (BadInputException | InvalidPathException e) {
            err.println(e.getMessage());
            return 2;
        } catch (NoSuchFileException e) {
            err.println(e.getFile() + ": no such file");
            return 2;
        } catch (IOException e) {
            err.println(command + " failed: " + e);
            return 1;
        }
    }

    private static Path path(List<String> args, int index) {
        return Path.of(args.get(index));
    }

    private static Member member(String text) {
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1 || number > Member.COUNT) {
            throw new BadInputException(
                    "MEMBER is a number from 1 to "
                            + Member.COUNT
                            + ", not "
                            + BadInputException.quote(text));
        }
        return new Member(number);
    }
}
