package org.orrery.examples.payload;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.complex.Complex;
import org.hipparchus.transform.DftNormalization;
import org.hipparchus.transform.FastFourierTransformer;
import org.hipparchus.transform.TransformType;

/**
 * Synthetic aperture radar. The echoes of point reflectors are computed, and then focused by two
 * matched filters in the frequency domain: along each pulse, and after a corner turn across the
 * pulses. A gang's members share out the rows of either pass, and trade blocks for the turn.
 */
final class Radar {
    /** Pulses, and samples of each. */
    static final int SIZE = 256;

    /** The samples over which one reflector's echo is spread, in either direction. */
    private static final int CHIRP = 64;

    /** The grey of a lone reflector. */
    private static final double GAIN = 200;

    private static final FastFourierTransformer FFT =
            new FastFourierTransformer(DftNormalization.STANDARD);

    private Radar() {}

    static void run(Surroundings task) throws IOException, InterruptedException {
        Set<Reflector> scene = scene(task);
        Complex[] reference = FFT.transform(row(Radar::chirp), TransformType.FORWARD);
        try (Gang gang = new Gang(task)) {
            int first = gang.firstRow(task.rank(), SIZE);
            int end = gang.firstRow(task.rank() + 1, SIZE);
            List<Complex[]> pulses =
                    IntStream.range(first, end)
                            .mapToObj(pulse -> match(echo(scene, pulse), reference))
                            .toList();
            ByteBuffer turned =
                    joined(
                            gang.exchange(
                                    member ->
                                            block(
                                                    pulses,
                                                    gang.firstRow(member, SIZE),
                                                    gang.firstRow(member + 1, SIZE))));
            ByteBuffer parts = ByteBuffer.allocate(2 * SIZE * (end - first));
            for (int range = 0; range < end - first; range++) {
                int column = range;
                Complex[] across = row(pulse -> sample(turned, pulse * (end - first) + column));
                Stream.of(match(across, reference))
                        .forEach(
                                focused ->
                                        parts.put(grey(focused.getReal()))
                                                .put(grey(focused.getImaginary())));
            }
            byte[] strip =
                    task.throughFpga(parts.array()).orElseGet(() -> magnitudes(parts.array()));
            ByteBuffer image = joined(gang.exchange(member -> member == 0 ? strip : new byte[0]));
            if (task.rank() == 0) {
                Frame frame = Frame.black(SIZE, SIZE, 0, 0);
                IntStream.range(0, SIZE * SIZE)
                        .forEach(
                                at ->
                                        frame.set(
                                                at % SIZE,
                                                at / SIZE,
                                                Byte.toUnsignedInt(image.get(at))));
                Files.write(task.out().resolve("radar.pgm"), frame.bytes());
            }
        }
    }

    /** The brightest point of each frame. With no frames, it looks at a cross of five. */
    private static Set<Reflector> scene(Surroundings task) throws IOException {
        Set<Reflector> scene = new LinkedHashSet<>();
        for (Path item : task.items()) {
            Frame frame = Frame.read(item);
            int brightest =
                    IntStream.range(0, frame.width * frame.height)
                            .boxed()
                            .max(
                                    Comparator.comparingInt(
                                            at -> frame.at(at % frame.width, at / frame.width)))
                            .orElseThrow();
            scene.add(
                    new Reflector(
                            brightest % frame.width * SIZE / frame.width,
                            brightest / frame.width * SIZE / frame.height));
        }
        if (scene.isEmpty()) {
            IntStream.of(-20, 0, 20)
                    .forEach(
                            offset ->
                                    scene.addAll(
                                            List.of(
                                                    new Reflector(SIZE / 2 + offset, SIZE / 2),
                                                    new Reflector(SIZE / 2, SIZE / 2 + offset))));
        }
        return scene;
    }

    private static Complex[] echo(Set<Reflector> scene, int pulse) {
        Complex[] samples = row(range -> Complex.ZERO);
        for (Reflector reflector : scene) {
            Complex phase = chirp(Math.floorMod(pulse - reflector.pulse(), SIZE));
            for (int late = 0; late < CHIRP && !phase.isZero(); late++) {
                int range = (reflector.range() + late) % SIZE;
                samples[range] = samples[range].add(phase.multiply(chirp(late)));
            }
        }
        return samples;
    }

    /**
     * A tone that sweeps the whole band. The Doppler history of a reflector in passing has the same
     * form.
     */
    private static Complex chirp(int sample) {
        double phase = Math.PI * Math.pow(sample - CHIRP / 2.0, 2) / CHIRP;
        return sample < CHIRP ? new Complex(Math.cos(phase), Math.sin(phase)) : Complex.ZERO;
    }

    private static Complex[] match(Complex[] samples, Complex[] reference) {
        Complex[] spectrum = FFT.transform(samples, TransformType.FORWARD);
        return FFT.transform(
                row(bin -> spectrum[bin].multiply(reference[bin].conjugate()).divide(CHIRP)),
                TransformType.INVERSE);
    }

    private static byte[] block(List<Complex[]> pulses, int firstRange, int endRange) {
        ByteBuffer block =
                ByteBuffer.allocate(pulses.size() * (endRange - firstRange) * 2 * Double.BYTES);
        pulses.stream()
                .flatMap(pulse -> Arrays.stream(pulse, firstRange, endRange))
                .forEach(
                        sample ->
                                block.putDouble(sample.getReal()).putDouble(sample.getImaginary()));
        return block.array();
    }

    private static Complex sample(ByteBuffer samples, int index) {
        return new Complex(
                samples.getDouble(2 * index * Double.BYTES),
                samples.getDouble((2 * index + 1) * Double.BYTES));
    }

    /** As {@code magnitude.v} has it. */
    private static byte[] magnitudes(byte[] parts) {
        byte[] magnitudes = new byte[parts.length / 2];
        for (int at = 0; at < magnitudes.length; at++) {
            int real = Byte.toUnsignedInt(parts[2 * at]);
            int imaginary = Byte.toUnsignedInt(parts[2 * at + 1]);
            magnitudes[at] =
                    (byte)
                            Math.min(
                                    255,
                                    Math.max(real, imaginary) + 3 * Math.min(real, imaginary) / 8);
        }
        return magnitudes;
    }

    private static byte grey(double part) {
        return (byte) Math.min(255, Math.round(GAIN * Math.abs(part)));
    }

    private static ByteBuffer joined(List<byte[]> parts) {
        ByteBuffer all = ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(all::put);
        return all;
    }

    private static Complex[] row(IntFunction<Complex> sample) {
        return IntStream.range(0, SIZE).mapToObj(sample).toArray(Complex[]::new);
    }

    private record Reflector(int pulse, int range) {}
}
