package dvdw.source.jdbc;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Optional;
import javax.crypto.Cipher;

/**
 * One connection to a MySQL 8 server whose password cache is empty, up to the end of caching_sha2_password's full
 * authentication. It then reports the password and the transport in an error packet.
 */
final class MySql8LoginMock {
    private static final String NONCE = "0123456789abcdefghij";
    private static final int CLIENT_SSL = 0x800;
    /** LONG_PASSWORD, CONNECT_WITH_DB, PROTOCOL_41, SECURE_CONNECTION and PLUGIN_AUTH. */
    private static final int CAPABILITIES = 0x1 | 0x8 | 0x200 | 0x8000 | 0x80000;

    private static final byte AUTH_MORE_DATA = 1;
    private static final byte PERFORM_FULL_AUTHENTICATION = 4;

    private Socket socket;
    private int sequenceId;

    MySql8LoginMock(Socket socket) {
        this.socket = socket;
    }

    void authenticate(Optional<TestCertificate> certificate) throws IOException, GeneralSecurityException {
        writeHandshake(CAPABILITIES | (certificate.isPresent() ? CLIENT_SSL : 0));
        boolean isTls = (ByteBuffer.wrap(readPacket()).order(LITTLE_ENDIAN).getInt() & CLIENT_SSL) != 0;
        if (isTls) {
            socket = certificate.orElseThrow().startTls(socket);
            readPacket();
        }
        writePacket(0xFE, "caching_sha2_password\0" + NONCE + "\0");
        readPacket();
        writePacket(AUTH_MORE_DATA, Character.toString(PERFORM_FULL_AUTHENTICATION));
        byte[] response = readPacket();
        byte[] password = isTls ? response : readEncryptedPassword();
        String report = "received <" + new String(password, 0, password.length - 1, UTF_8) + "> over "
                + (isTls ? "TLS" : "RSA");
        // Error 1045, little-endian.
        writePacket(0xFF, "\u0015\u0004#28000" + report);
    }

    private byte[] readEncryptedPassword() throws IOException, GeneralSecurityException {
        var generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair keys = generator.generateKeyPair();
        writePacket(
                AUTH_MORE_DATA,
                TestCertificate.formatPem("PUBLIC KEY", keys.getPublic().getEncoded()));
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-1AndMGF1Padding");
        cipher.init(Cipher.DECRYPT_MODE, keys.getPrivate());
        byte[] password = cipher.doFinal(readPacket());
        for (int index = 0; index < password.length; index++) {
            password[index] ^= (byte) NONCE.charAt(index % NONCE.length());
        }
        return password;
    }

    private void writeHandshake(int capabilities) throws IOException {
        writePacket(ByteBuffer.allocate(200)
                .order(LITTLE_ENDIAN)
                .put("\n8.4.0\0".getBytes(UTF_8)) // protocol 10, server version
                .putInt(1) // connection id
                .put((NONCE.substring(0, 8) + "\0").getBytes(UTF_8))
                .putShort((short) capabilities)
                .put((byte) 255) // collation
                .putShort((short) 2) // status
                .putShort((short) (capabilities >> 16))
                .put((byte) (NONCE.length() + 1))
                .put(new byte[10])
                .put((NONCE.substring(8) + "\0caching_sha2_password\0").getBytes(UTF_8)));
    }

    private void writePacket(int type, String text) throws IOException {
        writePacket(ByteBuffer.allocate(1000).put((byte) type).put(text.getBytes(UTF_8)));
    }

    private void writePacket(ByteBuffer payload) throws IOException {
        payload.flip();
        socket.getOutputStream()
                .write(ByteBuffer.allocate(4 + payload.limit())
                        .order(LITTLE_ENDIAN)
                        .putInt(payload.limit() | sequenceId++ << 24)
                        .put(payload)
                        .array());
    }

    private byte[] readPacket() throws IOException {
        int header = ByteBuffer.wrap(socket.getInputStream().readNBytes(4))
                .order(LITTLE_ENDIAN)
                .getInt();
        sequenceId = (header >>> 24) + 1;
        return socket.getInputStream().readNBytes(header & 0xFFFFFF);
    }
}
