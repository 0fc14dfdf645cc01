package dev.udfkit.processor.internal.report;

import static javax.tools.Diagnostic.Kind.ERROR;
import static javax.tools.Diagnostic.Kind.WARNING;

import dev.udfkit.processor.internal.model.Location;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/**
 * The catalogue of findings. Users suppress them by name, so a name never changes, and each has a
 * section in {@code docs/findings.md}.
 *
 * <p>An error is something Flink is certain to reject or crash on. A warning is something it runs
 * with wrong results.
 */
public enum FindingKind {
    MISSING_METHOD("MissingMethod", ERROR),
    METHOD_MODIFIERS("MethodModifiers", ERROR),
    WRONG_SIGNATURE("WrongSignature", ERROR),
    RETRACT_MISMATCH("RetractMismatch", ERROR),
    MERGE_MISMATCH("MergeMismatch", ERROR),
    BRIDGE_METHOD("BridgeMethod", ERROR),
    LOST_VARARGS("LostVarargs", WARNING),
    AMBIGUOUS_OVERLOADS("AmbiguousOverloads", ERROR),
    NEAR_MISS("NearMiss", WARNING),

    CLASS_NOT_PUBLIC("ClassNotPublic", ERROR),
    NO_USABLE_CONSTRUCTOR("NoUsableConstructor", ERROR),
    WRONG_IMPORT("WrongImport", ERROR),
    NOT_SERIALIZABLE("NotSerializable", ERROR),
    TRANSIENT_FIELD_NULL("TransientFieldNull", ERROR),
    TRANSIENT_FIELD_RESET("TransientFieldReset", WARNING),
    NOT_THREAD_SAFE("NotThreadSafe", WARNING),

    NO_SQL_TYPE("NoSqlType", ERROR),
    INVALID_STRUCTURED_TYPE("InvalidStructuredType", ERROR),
    INVALID_TYPE_STRING("InvalidTypeString", ERROR),
    INVALID_HINT("InvalidHint", ERROR),
    HINT_MISMATCH("HintMismatch", ERROR),
    TYPE_INFERENCE_MISMATCH("TypeInferenceMismatch", ERROR),
    ROUNDED_DECIMAL("RoundedDecimal", WARNING),
    PROCESS_TABLE_RULE("ProcessTableRule", ERROR),

    MISPLACED_DATA_VIEW("MisplacedDataView", ERROR),
    IMMUTABLE_ACCUMULATOR("ImmutableAccumulator", WARNING),
    LOST_ENTRIES("LostEntries", WARNING),
    LOST_ORDER("LostOrder", WARNING),
    SWAPPED_FIELDS("SwappedFields", WARNING),
    REASSIGNED_ACCUMULATOR("ReassignedAccumulator", WARNING),
    STATE_OUTSIDE_ACCUMULATOR("StateOutsideAccumulator", WARNING),
    STATE_IN_FIELD("StateInField", WARNING),
    WRONG_SEED("WrongSeed", WARNING),
    SKIPPED_FIELD("SkippedField", WARNING),
    MERGE_CHANGES_OTHER("MergeChangesOther", WARNING),
    WRITE_WHILE_EMITTING("WriteWhileEmitting", WARNING),

    VALUE_MISMATCH("ValueMismatch", ERROR),
    DROPPED_FIELD("DroppedField", WARNING),
    NULL_RESULT("NullResult", WARNING),
    NONDETERMINISTIC("Nondeterministic", WARNING),
    SWALLOWED_EXCEPTION("SwallowedException", WARNING),

    HINT_ON_HOOK("HintOnHook", ERROR),
    HOOK_WITHOUT_INTERFACE("HookWithoutInterface", WARNING),
    MISPLACED_TALLY("MisplacedTally", ERROR),
    AMBIGUOUS_RETRACTION("AmbiguousRetraction", ERROR),

    NOT_A_SQL_FUNCTION("NotASqlFunction", ERROR),
    NOT_CREATABLE("NotCreatable", ERROR),
    INVALID_NAME("InvalidName", ERROR),
    DUPLICATE_NAME("DuplicateName", ERROR),
    BUILT_IN_NAME("BuiltInName", ERROR),
    RESERVED_NAME("ReservedName", WARNING),
    IGNORED_ATTRIBUTE("IgnoredAttribute", ERROR),

    INVALID_METHOD("InvalidMethod", ERROR),
    MISPLACED_OPTIONAL("MisplacedOptional", ERROR),
    OVERLOAD_MISMATCH("OverloadMismatch", ERROR),
    UNSUPPORTED_KIND("UnsupportedKind", ERROR),
    NOT_GENERATED("NotGenerated", ERROR),
    ;

    private final String id;
    private final Diagnostic.Kind severity;

    FindingKind(String id, Diagnostic.Kind severity) {
        this.id = id;
        this.severity = severity;
    }

    /** The name that opens the message and that {@code @SuppressWarnings} takes. */
    public String id() {
        return id;
    }

    /** Whether the finding is an error or a warning by default. */
    public Diagnostic.Kind severity() {
        return severity;
    }

    /** An occurrence: what is wrong and what Flink does about it, then how to fix it. */
    public Problem at(Location location, String fault, String fix) {
        return new Problem(this, location, fault, fix);
    }

    /** An occurrence on a declaration. */
    public Problem at(Element element, String fault, String fix) {
        return at(Location.of(element), fault, fix);
    }
}
