package dev.udfkit.processor.internal.generator;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** The text of one source file, with its imports and its indentation. */
final class JavaFile {
    private final Mirrors mirrors;
    private final String packageName;
    private final Set<String> hiddenNames;
    private final Map<String, String> classesBySimpleName = new HashMap<>();
    private final Set<String> imports = new TreeSet<>();
    private final StringBuilder body = new StringBuilder();
    private int depth;

    /** A class that has one of the hidden names is spelled in full. */
    JavaFile(String packageName, Set<String> hiddenNames, Mirrors mirrors) {
        this.hiddenNames = hiddenNames;
        this.packageName = packageName;
        this.mirrors = mirrors;
    }

    /**
     * Adds lines. One that ends with an opening brace indents, until one starts with a closing one.
     */
    void add(String... lines) {
        for (String line : lines) {
            depth -= line.startsWith("}") ? 1 : 0;
            body.append(line.isEmpty() ? "" : "    ".repeat(depth)).append(line).append('\n');
            depth += line.endsWith("{") ? 1 : 0;
        }
    }

    /** Spells a top-level class, and imports it unless another has its simple name. */
    String name(String topLevelClass) {
        String simple = Names.simple(topLevelClass);
        String holder = classesBySimpleName.putIfAbsent(simple, topLevelClass);
        if (hiddenNames.contains(simple) || (holder != null && !holder.equals(topLevelClass))) {
            return topLevelClass;
        }
        if (!topLevelClass.equals(simple)
                && !topLevelClass.equals("java.lang." + simple)
                && !topLevelClass.equals(packageName + "." + simple)) {
            imports.add(topLevelClass);
        }
        return simple;
    }

    String name(TypeElement type) {
        Element outer = type.getEnclosingElement();
        return outer instanceof TypeElement
                ? name((TypeElement) outer) + "." + type.getSimpleName()
                : name(Mirrors.nameOf(type));
    }

    /** Spells a class that {@link Mirrors#erase} has named. */
    String erased(String name) {
        if (Names.isArray(name)) {
            return erased(Names.componentOf(name)) + "[]";
        }
        TypeElement type = mirrors.find(name);
        return type == null ? name : name(type);
    }

    /** Spells a type, without its annotations. */
    String type(TypeMirror type) {
        switch (type.getKind()) {
            case DECLARED:
                StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
                for (TypeMirror argument : Mirrors.argumentsOf(type)) {
                    arguments.add(type(argument));
                }
                return name(Mirrors.elementOf(type)) + arguments;
            case ARRAY:
                return type(((ArrayType) type).getComponentType()) + "[]";
            case WILDCARD:
                WildcardType wildcard = (WildcardType) type;
                if (wildcard.getExtendsBound() != null) {
                    return "? extends " + type(wildcard.getExtendsBound());
                }
                return wildcard.getSuperBound() == null
                        ? "?"
                        : "? super " + type(wildcard.getSuperBound());
            default:
                return Mirrors.describe(type);
        }
    }

    /** Declares the type variables of a method, with a space after them if there are any. */
    String typeParameters(ExecutableElement method) {
        StringJoiner variables = new StringJoiner(", ", "<", "> ").setEmptyValue("");
        for (TypeParameterElement variable : method.getTypeParameters()) {
            StringJoiner bounds = new StringJoiner(" & ", " extends ", "").setEmptyValue("");
            List<? extends TypeMirror> declared = variable.getBounds();
            for (TypeMirror bound : declared) {
                if (declared.size() > 1 || !mirrors.erase(bound).equals(Names.OBJECT)) {
                    bounds.add(type(bound));
                }
            }
            variables.add(variable.getSimpleName() + bounds.toString());
        }
        return variables.toString();
    }

    /** A string literal in ASCII, which any text survives in any encoding. */
    static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                literal.append('\\').append(c);
            } else if (c == '\n' || c == '\r') {
                // As Unicode escapes, these two would end the line.
                literal.append(c == '\n' ? "\\n" : "\\r");
            } else if (c < ' ' || c > '~') {
                literal.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                literal.append(c);
            }
        }
        return literal.append('"').toString();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        if (!packageName.isEmpty()) {
            text.append("package ").append(packageName).append(";\n\n");
        }
        for (String imported : imports) {
            text.append("import ").append(imported).append(";\n");
        }
        return text.append('\n').append(body).toString();
    }
}
