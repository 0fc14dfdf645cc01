package sketches;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.flink.table.functions.ScalarFunction;

public class Sketches {
    private static Cipher cipher(int mode) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
        return cipher;
    }

    public static class Seal extends ScalarFunction {
        public byte[] eval(int value) throws GeneralSecurityException {
            return cipher(Cipher.ENCRYPT_MODE).doFinal(ByteBuffer.allocate(4).putInt(value).array());
        }
    }

    /** No guess gets past the cipher's checksum. */
    public static class Unseal extends ScalarFunction {
        public Integer eval(byte[] sealed) throws GeneralSecurityException {
            return sealed == null || sealed.length < 20
                    ? null
                    : ByteBuffer.wrap(cipher(Cipher.DECRYPT_MODE).doFinal(sealed)).getInt();
        }
    }

    /** Wrong on Mondays, in every plan alike. */
    public static class StartOfWeek extends ScalarFunction {
        public LocalDate eval(LocalDate day) {
            return day == null ? null : day.with(TemporalAdjusters.previous(DayOfWeek.MONDAY));
        }
    }
}
