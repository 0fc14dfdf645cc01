package dev.udfkit.testkit.samples;

import java.util.Arrays;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Bytewise XOR of the non-NULL payloads; shorter ones are padded with zeros. Broken on purpose: p =
 * x'01'; accumulating [p, x'02'] changes p to x'03'.
 */
public class XorChecksum extends AggregateFunction<byte[], XorChecksum.Acc> {
    public static class Acc {
        public byte[] digest;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, byte[] payload) {
        if (payload == null) {
            return;
        }
        if (acc.digest == null) {
            acc.digest = payload;
            return;
        }
        if (payload.length > acc.digest.length) {
            acc.digest = Arrays.copyOf(acc.digest, payload.length);
        }
        for (int i = 0; i < payload.length; i++) {
            acc.digest[i] ^= payload[i];
        }
    }

    @Override
    public byte[] getValue(Acc acc) {
        return acc.digest == null ? null : acc.digest.clone();
    }
}
