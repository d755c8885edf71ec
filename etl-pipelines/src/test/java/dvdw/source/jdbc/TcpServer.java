package dvdw.source.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Listens on a free loopback port, and handles each connection on its own thread. */
final class TcpServer implements AutoCloseable {
    interface Handler {
        void handle(Socket client) throws Exception;
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));

    TcpServer(Handler handler) throws IOException {
        startThread(null, _ -> {
            while (true) {
                startThread(listener.accept(), handler);
            }
        });
    }

    /** Closes the socket when the handler ends. */
    static void startThread(Socket socket, Handler handler) {
        Thread.startVirtualThread(() -> {
            try (socket) {
                handler.handle(socket);
            } catch (Exception e) {
                // The peer or the listener was closed. Tests assert on what the client observes.
            }
        });
    }

    int getPort() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
