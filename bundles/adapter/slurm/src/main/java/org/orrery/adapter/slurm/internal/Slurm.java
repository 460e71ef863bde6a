package org.orrery.adapter.slurm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commands that reach one Slurm cluster.
 *
 * @param commands the folder that holds them, or empty for the PATH
 * @param conf their slurm.conf, or empty for the one that they find
 */
record Slurm(String commands, String conf) {
    /**
     * They give up on a controller by themselves, but {@code sbatch} retries a full queue for
     * minutes.
     */
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private static final int MAX_WORDS_LENGTH = 500;

    /**
     * A job inherits the rest of the node's environment. Slurm's own variables would add options to
     * these commands, or describe a job that the node itself runs in.
     */
    private static final Pattern WITHHELD =
            Pattern.compile(
                    "(ORRERY|KARAF|SBATCH|SQUEUE|SCANCEL|SCONTROL)_.*|SLURM_(?!CONF|JWT).*|_|OLDPWD|SHLVL");

    static Slurm of(Settings settings) {
        return new Slurm(settings.commands().strip(), settings.conf().strip());
    }

    /**
     * Runs one of them, and returns what it has printed.
     *
     * @throws Refused if it has ended with a failure
     */
    String run(String command, List<String> arguments) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(
                        Stream.concat(
                                        Stream.of(Path.of(commands).resolve(command).toString()),
                                        arguments.stream())
                                .toList());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(WITHHELD.asMatchPredicate());
        environment.merge(
                "PATH",
                Path.of(System.getProperty("java.home"), "bin").toString(),
                (path, java) -> java + ":" + path);
        if (!conf.isEmpty()) {
            environment.put("SLURM_CONF", conf);
        }
        // A file, since a read from a pipe can be neither interrupted nor timed.
        Path output = Files.createTempFile("orrery-" + command, ".out");
        try {
            Process process =
                    builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
            try {
                process.getOutputStream().close();
                boolean hasEnded = process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS);
                String text = new String(Files.readAllBytes(output), UTF_8);
                if (!hasEnded) {
                    throw new IOException(
                            inOneLine(
                                    text
                                            + "\n"
                                            + command
                                            + " did not end within "
                                            + LIMIT.toSeconds()
                                            + " s"));
                }
                if (process.exitValue() != 0) {
                    throw new Refused(
                            text.isBlank()
                                    ? command + " ended with status " + process.exitValue()
                                    : inOneLine(text));
                }
                return text;
            } finally {
                process.destroyForcibly();
            }
        } finally {
            Files.deleteIfExists(output);
        }
    }

    /** The end says most, where there is too much. */
    private static String inOneLine(String text) {
        String line =
                text.lines()
                        .map(String::strip)
                        .filter(each -> !each.isEmpty())
                        .distinct()
                        .collect(Collectors.joining("; "));
        return line.substring(Math.max(0, line.length() - MAX_WORDS_LENGTH));
    }

    /** A command's failure, in its own words. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        /** {@code sbatch} ends with 1 whatever is wrong, so only its words tell these from a no. */
        private static final Pattern NOT_NOW =
                Pattern.compile(
                        "Unable to contact slurm controller|Socket timed out|Zero Bytes were transmitted"
                                + "|Communication \\w+ failure|Connection (refused|reset)|Transport endpoint|Broken pipe"
                                + "|Unexpected message received|in standby mode|Protocol authentication error"
                                + "|temporarily|Submit\\w*Limit|System submissions disabled|ended with status 1\\d\\d"
                                + "|Required partition not available|MaxSubmitJobs|Rate limit exceeded"
                                + "|missing socket|Connection timed out|No route to host|Network is unreachable"
                                + "|establish a configuration source|I/O error writing script");

        Refused(String words) {
            super(words);
        }

        /**
         * Whether the same request would be refused again. If not, this one may even have been
         * taken.
         */
        boolean isFinal() {
            return !NOT_NOW.matcher(String.valueOf(getMessage())).find();
        }
    }
}
