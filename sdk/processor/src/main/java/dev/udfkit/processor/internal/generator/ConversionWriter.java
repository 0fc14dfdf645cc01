package dev.udfkit.processor.internal.generator;

import static dev.udfkit.processor.internal.generator.JavaFile.literal;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.types.FieldAccess;
import dev.udfkit.processor.internal.types.Mapping;
import dev.udfkit.processor.internal.types.Mapping.Shape;
import dev.udfkit.processor.internal.types.Root;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;

/** Writes the private methods that convert between Flink's classes and the user's. */
final class ConversionWriter {
    private final JavaFile file;
    private final Mirrors mirrors;
    private final String className;
    private final Map<List<Object>, String> namesByPurpose = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final List<Conversion> conversions = new ArrayList<>();

    ConversionWriter(JavaFile file, Mirrors mirrors, String className) {
        this.file = file;
        this.mirrors = mirrors;
        this.className = className;
    }

    /** The type in which Flink passes or takes a value. */
    String flinkType(Mapping mapping) {
        if (!mapping.needsConversion()) {
            return mapping.isPrimitive()
                    ? file.erased(mapping.flinkClass(mirrors))
                    : file.type(mapping.javaType());
        }
        List<Mapping> parts = mapping.parts();
        switch (mapping.shape()) {
            case OPTIONAL:
                return flinkType(parts.get(0));
            case ARRAY:
            case LIST:
                return mapping.isGeneric()
                        ? file.name(Names.LIST) + "<" + flinkType(parts.get(0)) + ">"
                        : flinkType(parts.get(0)) + "[]";
            case MAP:
                return file.name(Names.MAP)
                        + "<"
                        + flinkType(parts.get(0))
                        + ", "
                        + flinkType(parts.get(1))
                        + ">";
            default:
                return file.name(mapping.flinkClass(mirrors));
        }
    }

    /** An expression that turns Flink's value into the method's. */
    String toJava(Mapping mapping, String value, ExecutableElement method) {
        if (mapping.shape() == Shape.OPTIONAL) {
            return file.name(Names.OPTIONAL)
                    + ".ofNullable("
                    + toJava(mapping.parts().get(0), value, method)
                    + ")";
        }
        return call(mapping, true, value, method);
    }

    /** An expression that turns the method's value into Flink's. */
    String toFlink(Mapping mapping, String value, ExecutableElement method) {
        return call(mapping, false, value, method);
    }

    private String call(Mapping mapping, boolean toJava, String value, ExecutableElement method) {
        if (!mapping.needsConversion()) {
            return value;
        }
        List<Object> purpose =
                List.of(
                        toJava,
                        Mirrors.identify(mapping.javaType()),
                        mapping.sqlType().typeString());
        String name = namesByPurpose.get(purpose);
        if (name == null) {
            String stem =
                    (toJava ? "to" : "from")
                            + Names.simple(mirrors.erase(mapping.javaType()))
                                    .replace("[]", "Array");
            name = stem;
            for (int i = 2; !names.add(name); i++) {
                name = stem + i;
            }
            namesByPurpose.put(purpose, name);
            conversions.add(new Conversion(name, mapping, toJava, method));
        }
        if (!mapping.isGeneric()) {
            return name + "(" + value + ")";
        }
        // A Row says nothing from which Java could infer the variables.
        StringJoiner variables = new StringJoiner(", ", className + ".<", ">");
        for (TypeParameterElement variable : method.getTypeParameters()) {
            variables.add(variable.getSimpleName());
        }
        return variables + name + "(" + value + ")";
    }

    /** Writes the methods that the expressions so far call, and those that these call. */
    void writeAll() {
        for (int i = 0; i < conversions.size(); i++) {
            conversions.get(i).write();
        }
    }

    /** One method, for one type and one direction. */
    private final class Conversion {
        private final String name;
        private final Mapping mapping;
        private final boolean toJava;
        private final ExecutableElement method;

        Conversion(String name, Mapping mapping, boolean toJava, ExecutableElement method) {
            this.name = name;
            this.mapping = mapping;
            this.toJava = toJava;
            this.method = method;
        }

        void write() {
            file.add(
                    "",
                    "private static "
                            + (mapping.isGeneric() ? file.typeParameters(method) : "")
                            + target(mapping)
                            + " "
                            + name
                            + "("
                            + source(mapping)
                            + " value) throws Exception {",
                    "if (value == null) {",
                    "return null;",
                    "}");
            switch (mapping.shape()) {
                case OPTIONAL:
                    file.add(
                            "return "
                                    + convert(mapping.parts().get(0), "value.orElse(null)", "")
                                    + ";");
                    break;
                case JDBC:
                    writeJdbc();
                    break;
                case MAP:
                    writeMap();
                    break;
                case STRUCTURE:
                    if (toJava) {
                        writeStructure();
                    } else {
                        writeRow();
                    }
                    break;
                default:
                    writeElements();
            }
            file.add("}");
        }

        private String source(Mapping part) {
            return toJava ? flinkType(part) : file.type(part.javaType());
        }

        private String target(Mapping part) {
            return toJava ? file.type(part.javaType()) : flinkType(part);
        }

        private String convert(Mapping part, String value, String place) {
            if (!toJava) {
                return toFlink(part, value, method);
            }
            return part.isPrimitive()
                    ? file.name(Names.SDK + "internal.UnfitValueException")
                            + ".refuseNull("
                            + value
                            + ", "
                            + literal(place)
                            + ")."
                            + target(part)
                            + "Value()"
                    : toJava(part, value, method);
        }

        private void writeJdbc() {
            boolean isInstant = mapping.sqlType().root() == Root.TIMESTAMP_LTZ;
            file.add(
                    toJava
                            ? "return "
                                    + target(mapping)
                                    + (isInstant ? ".from" : ".valueOf")
                                    + "(value);"
                            : "return value.to"
                                    + Names.simple(mapping.flinkClass(mirrors))
                                    + "();");
        }

        private void writeElements() {
            Mapping element = mapping.parts().get(0);
            boolean isListInJava = mapping.shape() == Shape.LIST;
            boolean fromList = toJava ? mapping.isGeneric() : isListInJava;
            boolean toList = toJava ? isListInJava : mapping.isGeneric();
            String size = fromList ? "value.size()" : "value.length";
            String converted =
                    convert(
                            element,
                            "element",
                            "an element of " + Mirrors.describe(mapping.javaType()));
            if (toList) {
                file.add(
                        file.name(Names.LIST)
                                + "<"
                                + target(element)
                                + "> result = new "
                                + file.name("java.util.ArrayList")
                                + "<>("
                                + size
                                + ");");
            } else {
                String erased =
                        file.erased(
                                toJava
                                        ? mirrors.erase(mapping.javaType())
                                        : mapping.flinkClass(mirrors));
                String cast = erased.equals(target(mapping)) ? "" : "(" + target(mapping) + ") ";
                int brackets = erased.indexOf('[') + 1;
                file.add(
                        target(mapping)
                                + " result = "
                                + cast
                                + "new "
                                + erased.substring(0, brackets)
                                + size
                                + erased.substring(brackets)
                                + ";",
                        "int position = 0;");
            }
            file.add(
                    "for (" + source(element) + " element : value) {",
                    toList
                            ? "result.add(" + converted + ");"
                            : "result[position++] = " + converted + ";",
                    "}",
                    "return result;");
        }

        private void writeMap() {
            Mapping key = mapping.parts().get(0);
            Mapping value = mapping.parts().get(1);
            String map = file.name(Names.MAP);
            file.add(
                    map
                            + "<"
                            + target(key)
                            + ", "
                            + target(value)
                            + "> result = new "
                            + file.name("java.util.LinkedHashMap")
                            + "<>();",
                    "for ("
                            + map
                            + ".Entry<? extends "
                            + source(key)
                            + ", ? extends "
                            + source(value)
                            + "> entry : value.entrySet()) {",
                    "result.put("
                            + convert(key, "entry.getKey()", "")
                            + ", "
                            + convert(value, "entry.getValue()", "")
                            + ");",
                    "}",
                    "return result;");
        }

        private void writeRow() {
            FieldAccess access = mapping.access();
            String row = file.name(Names.ROW);
            file.add(row + " row = new " + row + "(" + access.fields().size() + ");");
            for (int i = 0; i < access.fields().size(); i++) {
                String read = "value." + access.reader(access.fields().get(i));
                file.add(
                        "row.setField("
                                + i
                                + ", "
                                + convert(mapping.parts().get(i), read, "")
                                + ");");
            }
            file.add("return row;");
        }

        private void writeStructure() {
            FieldAccess access = mapping.access();
            StringJoiner arguments = new StringJoiner(", ", "(", ")");
            for (VariableElement field : access.constructorFields()) {
                arguments.add(fromColumn(field));
            }
            file.add(target(mapping) + " result = new " + target(mapping) + arguments + ";");
            if (access.constructorFields().isEmpty()) {
                for (VariableElement field : access.fields()) {
                    ExecutableElement setter = access.setter(field);
                    file.add(
                            setter == null
                                    ? "result."
                                            + field.getSimpleName()
                                            + " = "
                                            + fromColumn(field)
                                            + ";"
                                    : "result."
                                            + setter.getSimpleName()
                                            + "("
                                            + fromColumn(field)
                                            + ");");
                }
            }
            file.add("return result;");
        }

        private String fromColumn(VariableElement field) {
            int position = mapping.access().fields().indexOf(field);
            Mapping part = mapping.parts().get(position);
            return convert(
                    part,
                    "value.<" + source(part) + ">getFieldAs(" + position + ")",
                    "the field '"
                            + field.getSimpleName()
                            + "' of "
                            + Mirrors.describe(mapping.javaType()));
        }
    }
}
