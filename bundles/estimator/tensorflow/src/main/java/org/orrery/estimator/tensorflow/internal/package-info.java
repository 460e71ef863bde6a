/** TensorFlow's native libraries and threads. */
@NullMarked
package org.orrery.estimator.tensorflow.internal;

import org.jspecify.annotations.NullMarked;
