package dev.udfkit.processor.internal.generator;

import static dev.udfkit.processor.internal.generator.JavaFile.literal;

import dev.udfkit.processor.internal.methods.Parameter;
import dev.udfkit.processor.internal.methods.SqlMethod;
import dev.udfkit.processor.internal.model.FlinkBase;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.FunctionMethod.OnError;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.types.Mapping;
import java.util.List;
import java.util.StringJoiner;

/** Writes the {@code eval} methods for one overload, and the constants that they use. */
final class EvalWriter {
    private final JavaFile file;
    private final ConversionWriter conversions;
    private final SqlMethod overload;
    private final FunctionMethod method;
    private final FlinkBase kind;
    private final String resultType;
    private final String errorColumn;
    private final String internalForm;

    /** The suffix keeps this overload's constants apart from those of the others. */
    EvalWriter(JavaFile file, ConversionWriter conversions, SqlMethod overload, String suffix) {
        this.file = file;
        this.conversions = conversions;
        this.overload = overload;
        this.method = overload.method();
        this.kind = overload.kind();
        this.resultType = unusedName("RESULT_TYPE" + suffix);
        this.errorColumn = unusedName("ERROR_COLUMN" + suffix);
        this.internalForm = unusedName("INTERNAL_FORM" + suffix);
    }

    SqlMethod overload() {
        return overload;
    }

    /** The class of the value or the row that Flink gets. */
    String outputClass() {
        String internal = overload.internalOutputClass();
        if (internal != null) {
            return file.name(internal);
        }
        return method.onError() == OnError.COLUMN || overload.wrapsValues()
                ? file.name(Names.ROW)
                : conversions.flinkType(overload.result());
    }

    void writeConstants() {
        if (checksResult()) {
            String type = file.name(Names.SDK_METHODS + "ResultColumn");
            file.add(
                    "private static final "
                            + type
                            + " "
                            + resultType
                            + " = "
                            + type
                            + ".of("
                            + literal(overload.result().sqlType().typeString())
                            + ");");
        }
        if (method.onError() == OnError.COLUMN) {
            String type = file.name(Names.SDK_METHODS + "ErrorColumn");
            StringJoiner columns = new StringJoiner(", ", ".after(", ");");
            for (String column : overload.resultColumns()) {
                columns.add(literal(column));
            }
            file.add("private static final " + type + " " + errorColumn + " = " + type + columns);
        }
        if (overload.internalOutputClass() != null) {
            String type = file.name(Names.SDK_METHODS + "InternalForm");
            file.add(
                    "private static final "
                            + type
                            + "<"
                            + outputClass()
                            + "> "
                            + internalForm
                            + " = "
                            + type
                            + ".of("
                            + literal(overload.outputType().typeString())
                            + ", "
                            + outputClass()
                            + ".class);");
        }
    }

    /** A {@code Row} of the user's own may have the wrong fields, whatever their types. */
    private boolean checksResult() {
        Mapping result = overload.result();
        return !result.sqlType().holdsAllValues()
                || (overload.givesRow() && !result.has(Mapping.Shape.STRUCTURE));
    }

    /** Writes the {@code eval} that takes these parameters. */
    void writeEval(List<Parameter> call) {
        String future = unusedName("future");
        StringJoiner parameters = new StringJoiner(", ", " eval(", ") {");
        if (kind.isAsync()) {
            String awaited =
                    kind.isScalar()
                            ? outputClass()
                            : file.name(Names.COLLECTION) + "<" + outputClass() + ">";
            parameters.add(file.name(Names.FUTURE) + "<" + awaited + "> " + future);
        }
        for (Parameter parameter : call) {
            parameters.add(conversions.flinkType(parameter.mapping()) + " " + parameter.name());
        }
        file.add(
                "public "
                        + file.typeParameters(method.element())
                        + (kind == FlinkBase.SCALAR ? outputClass() : "void")
                        + parameters);
        writeNullCheck(call, future);
        if (kind == FlinkBase.SCALAR) {
            writeScalar(invocation(call));
        } else if (kind == FlinkBase.TABLE) {
            writeTable(invocation(call));
        } else {
            writeAsync(invocation(call), future);
        }
        file.add("}");
    }

    private void writeNullCheck(List<Parameter> call, String future) {
        StringJoiner anyNull = new StringJoiner(" || ");
        for (Parameter parameter : call) {
            if (overload.skipsNull(parameter)) {
                anyNull.add(parameter.name() + " == null");
            }
        }
        if (anyNull.length() > 0) {
            file.add("if (" + anyNull + ") {");
            if (kind.isAsync()) {
                file.add(future + ".complete(" + nothing() + ");");
            }
            file.add(kind == FlinkBase.SCALAR ? "return null;" : "return;", "}");
        }
    }

    private void writeScalar(String invocation) {
        String error = unusedName("e");
        file.add(
                "try {",
                "return " + output(invocation) + ";",
                "} catch (Exception " + error + ") {");
        writeBadRecord(error, "return ");
        file.add("}");
    }

    private void writeTable(String invocation) {
        String rows = unusedName("rows");
        String error = unusedName("e");
        String row = unusedName("row");
        file.add(
                file.name(Names.LIST) + "<" + outputClass() + "> " + rows + ";",
                "try {",
                rows + " = " + output(invocation) + ";",
                "} catch (Exception " + error + ") {");
        writeBadRecord(error, rows + " = ");
        file.add(
                "}",
                "for (" + outputClass() + " " + row + " : " + rows + ") {",
                "collect(" + row + ");",
                "}");
    }

    private void writeAsync(String invocation, String future) {
        String result = unusedName("result");
        String error = unusedName("e");
        file.add(
                file.name(Names.SDK_METHODS + "AsyncCall")
                        + ".complete("
                        + future
                        + ", () -> "
                        + invocation
                        + ", "
                        + result
                        + " -> {",
                "return " + output(result) + ";",
                "}, " + error + " -> {");
        writeBadRecord(error, "return ");
        file.add("});");
    }

    /** Writes what a bad record does. {@code give} opens a statement that gives a result for it. */
    private void writeBadRecord(String error, String give) {
        if (method.onError() == OnError.FAIL) {
            file.add(
                    "throw "
                            + file.name(Names.BAD_RECORDS)
                            + ".failure("
                            + literal(method.toString())
                            + ", "
                            + error
                            + ");");
        } else if (method.onError() == OnError.SKIP) {
            file.add("this.badRecords.skip(" + error + ");", give + nothing() + ";");
        } else {
            String row = internal(errorColumn + ".ofError(" + error + ")");
            file.add(
                    give
                            + (kind.isScalar() ? row : file.name(Names.LIST) + ".of(" + row + ")")
                            + ";");
        }
    }

    private String nothing() {
        return kind.isScalar() ? "null" : file.name(Names.LIST) + ".of()";
    }

    /** Each argument has its parameter's exact type, so that Java calls no other overload. */
    private String invocation(List<Parameter> call) {
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        for (Parameter parameter : overload.parameters()) {
            Mapping mapping = parameter.mapping();
            if (!call.contains(parameter)) {
                arguments.add(file.name(Names.OPTIONAL) + ".empty()");
            } else if (mapping.isPrimitive()) {
                arguments.add(parameter.name() + "." + file.type(mapping.javaType()) + "Value()");
            } else {
                arguments.add(conversions.toJava(mapping, parameter.name(), method.element()));
            }
        }
        return (method.isStatic() ? file.name(method.owner()) : "this.instance")
                + "."
                + method.javaName()
                + arguments;
    }

    /** What Flink gets for the method's value, or for its stream of rows. */
    private String output(String result) {
        if (kind.isScalar()) {
            return outputValue(result);
        }
        String tableRows = file.name(Names.SDK_METHODS + "TableRows");
        String row = unusedName("row");
        String value = outputValue(row);
        return tableRows
                + ".of("
                + result
                + ", "
                + row
                + " -> "
                + (overload.givesRow() ? tableRows + ".refuseNull(" + value + ")" : value)
                + ")";
    }

    private String outputValue(String javaValue) {
        String value = conversions.toFlink(overload.result(), javaValue, method.element());
        if (checksResult()) {
            value = resultType + ".check(" + value + ")";
        }
        if (method.onError() == OnError.COLUMN) {
            value = errorColumn + (overload.givesRow() ? ".ofRow(" : ".ofValue(") + value + ")";
        } else if (overload.wrapsValues()) {
            value = file.name(Names.ROW) + ".of((Object) " + value + ")";
        }
        return internal(value);
    }

    private String internal(String value) {
        return overload.internalOutputClass() == null
                ? value
                : internalForm + ".convert(" + value + ")";
    }

    private String unusedName(String wanted) {
        for (Parameter parameter : overload.parameters()) {
            if (parameter.name().equals(wanted)) {
                return unusedName(wanted + "_");
            }
        }
        return wanted;
    }
}
