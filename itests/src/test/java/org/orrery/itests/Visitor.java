package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.orrery.security.Pem;

/** A program of someone's own that talks to a node's ports. It trusts whatever answers. */
final class Visitor {
    private final SSLSocketFactory sockets;

    /** With the credential in a folder, or with none if that is null. */
    Visitor(Path folder) throws Exception {
        KeyManager[] shown = null;
        if (folder != null) {
            String pem = Files.readString(folder.resolve("credential.pem"));
            KeyStore keys = KeyStore.getInstance("JKS");
            keys.load(null, null);
            keys.setKeyEntry(
                    "own", Pem.key(pem), new char[0], new Certificate[] {Pem.certificate(pem)});
            KeyManagerFactory factory =
                    KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(keys, new char[0]);
            shown = factory.getKeyManagers();
        }
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(shown, new TrustManager[] {new Trusting()}, null);
        sockets = tls.getSocketFactory();
    }

    HttpURLConnection open(String method, String url, String body) throws IOException {
        HttpsURLConnection connection =
                (HttpsURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(sockets);
        connection.setRequestMethod(method);
        if (body != null) {
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setDoOutput(true);
            connection.getOutputStream().write(body.getBytes(UTF_8));
        }
        return connection;
    }

    int status(String method, String url, String body) throws IOException {
        return open(method, url, body).getResponseCode();
    }

    MqttClient logIn(int port) throws MqttException {
        MqttClient client =
                new MqttClient(
                        "ssl://127.0.0.1:" + port,
                        MqttClient.generateClientId(),
                        new MemoryPersistence());
        MqttConnectOptions options = new MqttConnectOptions();
        options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
        options.setSocketFactory(sockets);
        client.connect(options);
        return client;
    }

    /** The first bytes that a broker answers a login with. */
    byte[] knock(int port) throws IOException {
        try (Socket socket = sockets.createSocket(InetAddress.getLoopbackAddress(), port)) {
            return knock(socket);
        }
    }

    static byte[] knock(Socket socket) throws IOException {
        socket.getOutputStream()
                .write(new byte[] {0x10, 13, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, 60, 0, 1, 'x'});
        return socket.getInputStream().readNBytes(4);
    }

    private static final class Trusting implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
