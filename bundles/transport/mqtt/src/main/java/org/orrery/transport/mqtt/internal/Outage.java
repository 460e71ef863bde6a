package org.orrery.transport.mqtt.internal;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.eclipse.paho.client.mqttv3.MqttException;

/** Why there is no connection. The message is for users. */
final class Outage extends Exception {
    private static final long serialVersionUID = 1L;

    Outage(String reason) {
        super(reason);
    }

    /** Puts a failure of the connection to {@code url} in plain words. */
    Outage(String url, Throwable failure) {
        super(explain(url, failure), failure);
    }

    /** Whether the try never got as far as a broker. */
    boolean foundPortClosed() {
        return getCause() != null && getCause().getCause() instanceof ConnectException;
    }

    private static String explain(String url, Throwable failure) {
        String broker = "the broker at " + url;
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        if (cause instanceof ConnectException) {
            return "nothing is listening at " + url;
        }
        if (cause instanceof UnknownHostException) {
            return "the host name in " + url + " is not known";
        }
        if (cause instanceof TimeoutException || cause instanceof SocketTimeoutException) {
            return broker + " does not answer";
        }
        if (cause instanceof NoRouteToHostException) {
            return "there is no route to " + url;
        }
        if (cause instanceof SSLPeerUnverifiedException) {
            return broker + " is not to be trusted: " + cause.getMessage();
        }
        if (cause instanceof SSLException
                && String.valueOf(cause.getMessage()).contains("fatal alert")) {
            return broker + " refused this node's credential";
        }
        if (cause instanceof SSLHandshakeException) {
            return broker + " is not this cluster's";
        }
        int code = failure instanceof MqttException paho ? paho.getReasonCode() : -1;
        return switch (code) {
            case MqttException.REASON_CODE_FAILED_AUTHENTICATION,
                    MqttException.REASON_CODE_NOT_AUTHORIZED ->
                    broker
                            + " refused this node's "
                            + (url.startsWith("tcp:") ? "login" : "credential");
            case MqttException.REASON_CODE_CLIENT_TIMEOUT,
                    MqttException.REASON_CODE_WRITE_TIMEOUT ->
                    broker + " has gone silent";
            case MqttException.REASON_CODE_CONNECTION_LOST -> broker + " closed the connection";
            default -> "cannot use " + broker + ": " + cause.getMessage();
        };
    }
}
