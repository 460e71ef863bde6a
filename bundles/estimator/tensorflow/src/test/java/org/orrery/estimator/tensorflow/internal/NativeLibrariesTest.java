package org.orrery.estimator.tensorflow.internal;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.Test;

public class NativeLibrariesTest {
    @Test
    public void anX86WithoutAvxIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(
                        () ->
                                NativeLibraries.requireAvx(
                                        "processor\t: 0\nflags\t\t: fpu sse4_2 aes\n"))
                .withMessageContaining("AVX");
    }

    @Test
    public void anX86WithAvxAndAnArmAreNot() {
        assertThatNoException()
                .isThrownBy(
                        () ->
                                NativeLibraries.requireAvx(
                                        "flags\t\t: fpu sse4_2 avx\nvmx flags\t: vnmi ept\n"));
        assertThatNoException()
                .isThrownBy(
                        () -> NativeLibraries.requireAvx("processor\t: 0\nFeatures\t: fp asimd\n"));
    }
}
