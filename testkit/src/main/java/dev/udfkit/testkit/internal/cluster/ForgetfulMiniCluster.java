package dev.udfkit.testkit.internal.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/**
 * A MiniCluster that can drop its archive of finished jobs, which Flink lets grow without limit.
 */
@SuppressWarnings("try") // The close method is Flink's.
final class ForgetfulMiniCluster extends MiniCluster {
    private final List<Closeable> archives = new CopyOnWriteArrayList<>();

    ForgetfulMiniCluster(MiniClusterConfiguration configuration) {
        super(configuration);
    }

    /** Closing an archive in memory empties it, and leaves it usable. */
    void forgetFinishedJobs() {
        for (Closeable archive : archives) {
            try {
                archive.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /**
     * Picks the archive out of the factory's arguments, since its type differs between versions.
     */
    @Override
    protected DispatcherResourceManagerComponentFactory
            createDispatcherResourceManagerComponentFactory() {
        DispatcherResourceManagerComponentFactory factory =
                super.createDispatcherResourceManagerComponentFactory();
        return (DispatcherResourceManagerComponentFactory)
                Proxy.newProxyInstance(
                        MiniCluster.class.getClassLoader(),
                        new Class<?>[] {DispatcherResourceManagerComponentFactory.class},
                        (proxy, method, arguments) -> {
                            for (Object argument : arguments) {
                                if (argument instanceof Closeable
                                        && argument.getClass()
                                                .getSimpleName()
                                                .matches("Memory.*Store")) {
                                    archives.add((Closeable) argument);
                                }
                            }
                            return method.invoke(factory, arguments);
                        });
    }
}
