package dev.udfkit.sdk.internal;

/** A value that its type in SQL or in Java cannot hold. The message never quotes the value. */
public final class UnfitValueException extends IllegalArgumentException {
    public UnfitValueException(String message) {
        super(message);
    }

    /** Returns a part of an argument that is about to be unboxed. */
    public static <T> T refuseNull(T value, String place) {
        if (value == null) {
            throw new UnfitValueException(place + " is primitive, and cannot be NULL.");
        }
        return value;
    }
}
