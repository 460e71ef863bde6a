package org.orrery.itests;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.server.RMISocketFactory;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Keeps Pax Exam's RMI, which would listen on every interface, to loopback: here, and as an agent
 * in the node.
 */
public final class LoopbackRmi extends RMISocketFactory {
    public static void premain(String arguments) throws IOException {
        if (getSocketFactory() == null) {
            setSocketFactory(new LoopbackRmi());
        }
    }

    static Path writeAgent(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", LoopbackRmi.class.getName());
        String entry = LoopbackRmi.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream self = LoopbackRmi.class.getResourceAsStream("/" + entry)) {
            out.putNextEntry(new JarEntry(entry));
            self.transferTo(out);
        }
        return jar;
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), port);
    }

    @Override
    public ServerSocket createServerSocket(int port) throws IOException {
        return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
    }
}
