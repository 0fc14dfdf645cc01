package dev.udfkit.testkit.internal.core.flink.process;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyGroupedInternalPriorityQueue;
import org.apache.flink.runtime.state.Keyed;
import org.apache.flink.runtime.state.KeyedStateCheckpointOutputStream;
import org.apache.flink.runtime.state.PriorityComparable;
import org.apache.flink.runtime.state.PriorityQueueSetFactory;
import org.apache.flink.runtime.state.heap.HeapPriorityQueueElement;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManagerImpl;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.tasks.StreamTaskCancellationContext;

/** Flink's own timer services, with a listener before each timer that fires. */
final class TimerTap implements InternalTimeServiceManager.Provider {
    private static final long serialVersionUID = 1;

    private final transient List<KeyGroupedInternalPriorityQueue<?>> pending = new ArrayList<>();
    private final transient Predicate<InternalTimer<?, ?>> mayFire;

    TimerTap(Predicate<InternalTimer<?, ?>> mayFire) {
        this.mayFire = mayFire;
    }

    OptionalLong earliest() {
        return pending.stream()
                .flatMap(queue -> Stream.ofNullable(queue.peek()))
                .mapToLong(timer -> ((InternalTimer<?, ?>) timer).getTimestamp())
                .min();
    }

    @Override
    public <K> InternalTimeServiceManager<K> create(
            TaskIOMetricGroup metrics,
            PriorityQueueSetFactory queues,
            KeyGroupRange keyGroups,
            ClassLoader loader,
            KeyContext keys,
            ProcessingTimeService clock,
            Iterable<KeyGroupStatePartitionStreamProvider> restored,
            StreamTaskCancellationContext cancellation)
            throws Exception {
        PriorityQueueSetFactory noted =
                new PriorityQueueSetFactory() {
                    @Override
                    public <
                                    T extends
                                            HeapPriorityQueueElement & PriorityComparable<? super T>
                                                    & Keyed<?>>
                            KeyGroupedInternalPriorityQueue<T> create(
                                    String name, TypeSerializer<T> timers) {
                        KeyGroupedInternalPriorityQueue<T> queue = queues.create(name, timers);
                        pending.add(queue);
                        return queue;
                    }
                };
        return new Tapped<>(
                InternalTimeServiceManagerImpl.create(
                        metrics, noted, keyGroups, loader, keys, clock, restored, cancellation));
    }

    private final class Tapped<K> implements InternalTimeServiceManager<K> {
        private final InternalTimeServiceManager<K> real;

        Tapped(InternalTimeServiceManager<K> real) {
            this.real = real;
        }

        @Override
        public <N> InternalTimerService<N> getInternalTimerService(
                String name,
                TypeSerializer<K> keys,
                TypeSerializer<N> names,
                Triggerable<K, N> operator) {
            return real.getInternalTimerService(
                    name,
                    keys,
                    names,
                    new Triggerable<>() {
                        @Override
                        public void onEventTime(InternalTimer<K, N> timer) throws Exception {
                            if (mayFire.test(timer)) {
                                operator.onEventTime(timer);
                            }
                        }

                        @Override
                        public void onProcessingTime(InternalTimer<K, N> timer) throws Exception {
                            operator.onProcessingTime(timer);
                        }
                    });
        }

        @Override
        public void advanceWatermark(Watermark watermark) throws Exception {
            real.advanceWatermark(watermark);
        }

        @Override
        public boolean tryAdvanceWatermark(Watermark watermark, ShouldStopAdvancingFn stop)
                throws Exception {
            return real.tryAdvanceWatermark(watermark, stop);
        }

        @Override
        public void snapshotToRawKeyedState(KeyedStateCheckpointOutputStream out, String operator)
                throws Exception {
            real.snapshotToRawKeyedState(out, operator);
        }
    }
}
