package dev.udfkit.testkit.internal.laws.threads;

import dev.udfkit.testkit.internal.code.Site;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.io.Writer;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.zip.ZipFile;

/** The JDK's handles on files and sockets, which can be asked whether they are still open. */
final class Handles {
    private static final Pattern OPENS =
            Pattern.compile(
                    "java/io/(File(In|Out)putStream|File(Reader|Writer)|RandomAccessFile)\\.<init>"
                            + "|java/(net/\\w*Socket|util/(zip/Zip|jar/Jar)File)\\.<init>"
                            + "|java/io/Print(Writer|Stream)\\.<init>\\(Ljava/(io/File|lang/String);"
                            + "|java/util/Scanner\\.<init>\\(Ljava/(io/File|nio/file/Path);"
                            + "|java/nio/file/Files\\.(new(InputStream|Buffered|ByteChannel)|lines|list|walk\\(|find)"
                            + "|java/nio/channels/\\w+Channel\\.open|java/sql/DriverManager\\.getConnection");

    private Handles() {}

    static boolean isOpenedBy(Site site) {
        return site.calls(OPENS);
    }

    /** Takes what such a site has just opened. */
    static BooleanSupplier isOpen(Object handle) {
        if (handle instanceof BaseStream) {
            AtomicBoolean open = new AtomicBoolean(true);
            Object unused = ((BaseStream<?, ?>) handle).onClose(() -> open.set(false));
            return open::get;
        }
        return () -> {
            try {
                return answersAsOpen(handle);
            } catch (IOException | SQLException | IllegalStateException closed) {
                return false;
            }
        };
    }

    private static boolean answersAsOpen(Object handle) throws IOException, SQLException {
        if (handle instanceof FileInputStream) {
            return ((FileInputStream) handle).getFD().valid();
        } else if (handle instanceof FileOutputStream) {
            return ((FileOutputStream) handle).getFD().valid();
        } else if (handle instanceof RandomAccessFile) {
            return ((RandomAccessFile) handle).getFD().valid();
        } else if (handle instanceof java.nio.channels.Channel) {
            return ((java.nio.channels.Channel) handle).isOpen();
        } else if (handle instanceof Socket) {
            return !((Socket) handle).isClosed();
        } else if (handle instanceof ServerSocket) {
            return !((ServerSocket) handle).isClosed();
        } else if (handle instanceof DatagramSocket) {
            return !((DatagramSocket) handle).isClosed();
        } else if (handle instanceof Connection) {
            return !((Connection) handle).isClosed();
        } else if (handle instanceof PrintWriter) {
            ((PrintWriter) handle).flush();
            return !((PrintWriter) handle).checkError();
        } else if (handle instanceof PrintStream) {
            ((PrintStream) handle).flush();
            return !((PrintStream) handle).checkError();
        }
        // These throw once they are closed.
        if (handle instanceof ZipFile) {
            int unused = ((ZipFile) handle).size();
        } else if (handle instanceof Scanner) {
            boolean unused = ((Scanner) handle).hasNext();
        } else if (handle instanceof Reader) {
            boolean unused = ((Reader) handle).ready();
        } else if (handle instanceof Writer) {
            ((Writer) handle).flush();
        } else {
            int unused = ((InputStream) handle).available();
        }
        return true;
    }
}
