package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.TypeScope;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Compares a SQL type with a Java type at every depth. Flink compares only the outermost classes,
 * and not even those for a type argument of the function, so the rest fails in the running job.
 */
public final class TypeFit {
    private TypeFit() {}

    /** Describes the first place where no value fits both types, or returns null. */
    public static @Nullable String mismatch(
            SqlType sql, TypeMirror declared, TypeScope scope, Mirrors mirrors) {
        TypeMirror type = scope.resolve(declared);
        if (type.getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) type).getExtendsBound();
            return bound == null ? null : mismatch(sql, bound, scope, mirrors);
        }
        String converted = sql.javaClass();
        if (converted == null || sql.root() == Root.UNKNOWN || type.getKind() == TypeKind.TYPEVAR) {
            return null;
        }
        String javaClass = mirrors.erase(type);
        if (mirrors.areDisjoint(converted, javaClass)) {
            return sql
                    + " is "
                    + Names.simple(converted)
                    + " in Java, not "
                    + Mirrors.describe(type);
        }
        if (sql.children().isEmpty()) {
            return null;
        }
        List<SqlType> children =
                sql.isDataView() ? sql.children().get(0).children() : sql.children();
        List<? extends TypeMirror> parts = Mirrors.argumentsOf(type);
        TypeScope inner = scope;
        if (type.getKind() == TypeKind.ARRAY) {
            parts = List.of(((ArrayType) type).getComponentType());
        } else if (sql.root() == Root.STRUCTURED
                && !sql.isDataView()
                && javaClass.equals(converted)
                && !javaClass.startsWith("org.apache.flink.table.")
                && !javaClass.equals(Names.ROW)) {
            List<TypeMirror> fields = new ArrayList<>();
            for (Element field : new Structure(Mirrors.elementOf(type), mirrors).fields()) {
                fields.add(field.asType());
            }
            parts = fields;
            inner = scope.enter(type);
        } else if (!sql.isDataView() && !javaClass.startsWith("java.util.")) {
            return null;
        }
        for (int i = 0; i < Math.min(children.size(), parts.size()); i++) {
            String mismatch = mismatch(children.get(i), parts.get(i), inner, mirrors);
            if (mismatch != null) {
                return mismatch;
            }
        }
        return null;
    }
}
