package dev.udfkit.processor.internal.generator;

import static dev.udfkit.processor.internal.generator.JavaFile.literal;

import dev.udfkit.processor.internal.methods.MethodFunction;
import dev.udfkit.processor.internal.methods.Overload;
import dev.udfkit.processor.internal.methods.Parameter;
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

    /** Writes the hints of one {@code eval}. */
    void writeHints(Overload overload, List<Parameter> call) {
        StringJoiner names = new StringJoiner(", ", "{", "}");
        StringJoiner inputs = new StringJoiner(", ", "{", "}");
        StringJoiner inputsOnFlink1 = new StringJoiner(", ", "{", "}");
        for (Parameter parameter : call) {
            SqlType type = parameter.mapping().sqlType();
            names.add(literal(parameter.name()));
            inputs.add(hint(parameter.mapping(), type));
            inputsOnFlink1.add(hint(parameter.mapping(), type.withoutTimePrecision()));
        }
        String output = hint(overload.result(), overload.outputType());
        writeHint(names, inputs, output);
        if (!inputsOnFlink1.toString().equals(inputs.toString())) {
            file.add("// Flink 1.20 plans every time as a TIME(0).");
            writeHint(names, inputsOnFlink1, output);
        }
    }

    private void writeHint(StringJoiner names, StringJoiner inputs, String output) {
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
            settings = "value = " + settings + ", bridgedTo = " + file.erased(mapping.flinkClass(mirrors)) + ".class";
            TypeMirror serializer = mapping.rawSerializer();
            if (serializer != null) {
                settings += ", rawSerializer = " + file.erased(mirrors.erase(serializer)) + ".class";
            }
        }
        return "@" + file.name(Names.DATA_TYPE_HINT) + "(" + settings + ")";
    }

    void writeInference(MethodFunction function) {
        List<String> signatures = new ArrayList<>();
        for (Overload overload : function.overloads()) {
            for (List<Parameter> call : overload.calls()) {
                signatures.add(signature(overload, call));
            }
        }
        file.add(
                "",
                "@Override",
                "public " + file.name("org.apache.flink.table.types.inference.TypeInference") + " getTypeInference(" + file.name("org.apache.flink.table.catalog.DataTypeFactory") + " types) {",
                "return " + file.name(Names.SDK_METHODS + "GenericInference") + ".of(");
        for (int i = 0; i < signatures.size(); i++) {
            file.add(CONTINUED + signatures.get(i) + (i + 1 < signatures.size() ? "," : ");"));
        }
        file.add("}");
    }

    private String signature(Overload overload, List<Parameter> call) {
        StringBuilder signature = new StringBuilder(file.name(Names.SDK_METHODS + "GenericSignature"));
        signature.append(".returning(" + literal(overload.outputType().typeString()) + ")");
        for (Parameter parameter : call) {
            String type = parameter.mapping().sqlType().typeString();
            signature.append(".parameter(" + literal(parameter.name()) + ", " + literal(type) + ")");
        }
        for (TypeParameterElement variable : overload.method().element().getTypeParameters()) {
            for (TypeMirror bound : variable.getBounds()) {
                String name = mirrors.erase(bound);
                if (!name.equals(Names.OBJECT)) {
                    signature.append(".bound(" + literal(variable.getSimpleName().toString()) + ", " + file.erased(name) + ".class)");
                }
            }
        }
        return signature.toString();
    }
}
