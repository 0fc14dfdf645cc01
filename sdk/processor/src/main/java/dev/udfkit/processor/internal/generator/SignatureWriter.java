package dev.udfkit.processor.internal.generator;

import static dev.udfkit.processor.internal.generator.JavaFile.literal;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.udfkit.processor.internal.methods.MethodFunction;
import dev.udfkit.processor.internal.methods.Parameter;
import dev.udfkit.processor.internal.methods.SqlMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.types.Mapping;
import dev.udfkit.processor.internal.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeMirror;

/** Tells Flink a function's SQL types: by hints, or by type inference if they have variables. */
final class SignatureWriter {
    private static final String CONTINUED = "        ";

    private final JavaFile file;
    private final Mirrors mirrors;

    SignatureWriter(JavaFile file, Mirrors mirrors) {
        this.file = file;
        this.mirrors = mirrors;
    }

    /** Writes the hint of one {@code eval}. */
    void writeHint(SqlMethod overload, List<Parameter> call) {
        StringJoiner names = new StringJoiner(", ", "{", "}");
        StringJoiner inputs = new StringJoiner(", ", "{", "}");
        for (Parameter parameter : call) {
            boolean isAscii = US_ASCII.newEncoder().canEncode(parameter.name());
            // Flink 2 refuses the function if a name has more than ASCII in it.
            names.add(literal(isAscii ? parameter.name() : "arg" + call.indexOf(parameter)));
            inputs.add(hint(parameter.mapping(), parameter.mapping().sqlType()));
        }
        String internal = overload.internalOutputClass();
        String output =
                internal == null
                        ? hint(overload.result(), overload.outputType())
                        : hint(bridge(overload.outputType(), internal));
        file.add(
                "@" + file.name(Names.FUNCTION_HINT) + "(",
                CONTINUED + "argumentNames = " + names + ",",
                CONTINUED + "input = " + inputs + ",",
                CONTINUED + "output = " + output + ")");
    }

    private String hint(Mapping mapping, SqlType type) {
        if (mapping.shape() == Mapping.Shape.OPTIONAL) {
            return hint(mapping.parts().get(0), type);
        }
        String settings = literal(type.typeString());
        if (mapping.shape() == Mapping.Shape.ANY) {
            settings = "inputGroup = " + file.name(Names.HINTS + "InputGroup") + ".ANY";
        } else if (mapping.shape() == Mapping.Shape.BRIDGED) {
            settings = bridge(type, mapping.flinkClass(mirrors));
            TypeMirror serializer = mapping.rawSerializer();
            if (serializer != null) {
                settings +=
                        ", rawSerializer = " + file.erased(mirrors.erase(serializer)) + ".class";
            }
        }
        return hint(settings);
    }

    private String bridge(SqlType type, String javaClass) {
        return "value = "
                + literal(type.typeString())
                + ", bridgedTo = "
                + file.erased(javaClass)
                + ".class";
    }

    private String hint(String settings) {
        return "@" + file.name(Names.DATA_TYPE_HINT) + "(" + settings + ")";
    }

    void writeInference(MethodFunction function) {
        List<String> signatures = new ArrayList<>();
        for (SqlMethod overload : function.overloads()) {
            for (List<Parameter> call : overload.calls()) {
                signatures.add(signature(overload, call));
            }
        }
        file.add(
                "",
                "@Override",
                "public "
                        + file.name("org.apache.flink.table.types.inference.TypeInference")
                        + " getTypeInference("
                        + file.name("org.apache.flink.table.catalog.DataTypeFactory")
                        + " types) {",
                "return " + file.name(Names.SDK_METHODS + "GenericInference") + ".of(");
        for (int i = 0; i < signatures.size(); i++) {
            file.add(CONTINUED + signatures.get(i) + (i + 1 < signatures.size() ? "," : ");"));
        }
        file.add("}");
    }

    private String signature(SqlMethod overload, List<Parameter> call) {
        StringBuilder signature =
                new StringBuilder(file.name(Names.SDK_METHODS + "GenericSignature"));
        signature.append(".returning(" + literal(overload.outputType().typeString()) + ")");
        if (overload.internalOutputClass() != null) {
            signature.append(".withInternalResult()");
        }
        for (Parameter parameter : call) {
            String type = parameter.mapping().sqlType().typeString();
            signature.append(
                    ".parameter(" + literal(parameter.name()) + ", " + literal(type) + ")");
        }
        for (TypeParameterElement variable : overload.method().element().getTypeParameters()) {
            for (TypeMirror bound : variable.getBounds()) {
                String name = mirrors.erase(bound);
                if (!name.equals(Names.OBJECT)) {
                    signature.append(
                            ".bound("
                                    + literal(variable.getSimpleName().toString())
                                    + ", "
                                    + file.erased(name)
                                    + ".class)");
                }
            }
        }
        return signature.toString();
    }
}
