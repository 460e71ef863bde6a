package org.orrery.web.internal;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import javax.servlet.Filter;
import javax.servlet.FilterChain;
import javax.servlet.FilterConfig;
import javax.servlet.ReadListener;
import javax.servlet.ServletException;
import javax.servlet.ServletInputStream;
import javax.servlet.ServletOutputStream;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;
import javax.servlet.WriteListener;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletRequestWrapper;
import javax.servlet.http.HttpServletResponse;
import javax.servlet.http.HttpServletResponseWrapper;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.orrery.api.host.Identity;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardContextSelect;
import org.osgi.service.http.whiteboard.propertytypes.HttpWhiteboardFilterPattern;

/** Puts every body that passes the port, in either direction, under a {@link Window}. */
@Component(service = Filter.class, configurationPid = WebSettings.PID)
@HttpWhiteboardContextSelect(Identity.HTTP_CONTEXT)
@HttpWhiteboardFilterPattern("/*")
public final class Pacer implements Filter {
    /** DSCP AF11 and "high throughput", which Wi-Fi and most queues serve last. */
    private static final int BULK_TRAFFIC_CLASS = 0x28;

    /** Linux sizes a receive buffer better until it is told one, so that is left for slow links. */
    private static final int UNTOLD_RECEIVE_BYTES = 2 << 20;

    private final double queueSeconds;

    @Activate
    public Pacer(WebSettings settings) {
        queueSeconds = settings.queueSeconds();
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        SocketChannel socket = socketOf(request);
        chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public ServletInputStream getInputStream() throws IOException {
                        return new Inflow(super.getInputStream(), socket, queueSeconds);
                    }
                },
                new HttpServletResponseWrapper((HttpServletResponse) response) {
                    @Override
                    public ServletOutputStream getOutputStream() throws IOException {
                        return new Outflow(super.getOutputStream(), socket, queueSeconds);
                    }
                });
    }

    @Override
    public void init(FilterConfig config) {}

    @Override
    public void destroy() {}

    private static SocketChannel socketOf(ServletRequest request) {
        Object layer =
                ((Connection) request.getAttribute("org.eclipse.jetty.server.HttpConnection"))
                        .getEndPoint();
        while (layer instanceof EndPoint endPoint) {
            layer = endPoint.getTransport();
        }
        return (SocketChannel) layer;
    }

    /** Linux doubles the size that it is given for either buffer. */
    private static int told(int windowBytes) {
        return windowBytes / 2;
    }

    private static final class Outflow extends ServletOutputStream {
        private final ServletOutputStream out;
        private final Window window;

        Outflow(ServletOutputStream out, SocketChannel socket, double queueSeconds)
                throws IOException {
            this.out = out;
            Window.Resize resize =
                    bytes -> socket.setOption(StandardSocketOptions.SO_SNDBUF, told(bytes));
            int firstBytes =
                    Window.firstBytes(
                            socket.socket().getLocalAddress(), socket.socket().getInetAddress());
            resize.to(firstBytes);
            window = new Window(firstBytes, queueSeconds, System::nanoTime, resize);
            socket.setOption(StandardSocketOptions.IP_TOS, BULK_TRAFFIC_CLASS);
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                int count = Math.min(length - done, window.bytes());
                out.write(bytes, offset + done, count);
                window.passed(count);
                done += count;
            }
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }

        @Override
        public boolean isReady() {
            return out.isReady();
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            out.setWriteListener(listener);
        }
    }

    private static final class Inflow extends ServletInputStream {
        private final ServletInputStream in;
        private final SocketChannel socket;
        private final Window window;
        private boolean isTold;

        Inflow(ServletInputStream in, SocketChannel socket, double queueSeconds) {
            this.in = in;
            this.socket = socket;
            window = new Window(UNTOLD_RECEIVE_BYTES, queueSeconds, System::nanoTime, this::resize);
        }

        @Override
        public int read() throws IOException {
            return in.read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            window.passed(Math.max(0, count));
            return count;
        }

        @Override
        public boolean isFinished() {
            return in.isFinished();
        }

        @Override
        public boolean isReady() {
            return in.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            in.setReadListener(listener);
        }

        private void resize(int bytes) throws IOException {
            isTold |= bytes < UNTOLD_RECEIVE_BYTES;
            if (isTold) {
                socket.setOption(StandardSocketOptions.SO_RCVBUF, told(bytes));
            }
        }
    }
}
