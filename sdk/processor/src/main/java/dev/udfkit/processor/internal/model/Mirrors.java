package dev.udfkit.processor.internal.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Answers reflection's questions about classes from the compiler's mirrors. A class is named by its
 * canonical name, as in {@code int}, {@code java.util.Map.Entry} or {@code byte[]}.
 */
public final class Mirrors {
    private final FlinkVersion flink = new FlinkVersion(this);
    private final Elements elements;
    private final Types types;
    private final Map<String, Optional<TypeElement>> classes = new HashMap<>();
    private final Map<TypeElement, String> names = new HashMap<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();

    public Mirrors(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    public Elements elements() {
        return elements;
    }

    public Types types() {
        return types;
    }

    /** Whether the mirrors come from javac. */
    public static boolean isJavac(Elements elements) {
        return elements.getClass().getName().startsWith("com.sun.tools.javac.");
    }

    /** The Flink on the class path of the compilation. */
    public FlinkVersion flink() {
        return flink;
    }

    /** The class or interface of that name, or null. */
    public @Nullable TypeElement find(String name) {
        Optional<TypeElement> found = classes.get(name);
        if (found == null) {
            found =
                    Optional.ofNullable(
                            Names.isArray(name) || Names.isPrimitive(name)
                                    ? null
                                    : elements.getTypeElement(name));
            classes.put(name, found);
        }
        return found.orElse(null);
    }

    /** The name of an element's package, which is empty for the unnamed one. */
    public String packageOf(Element element) {
        return elements.getPackageOf(element).getQualifiedName().toString();
    }

    /** Whether code in the package of {@code user} can name a class or a member. */
    public boolean isVisible(Element element, Element user) {
        Set<Modifier> modifiers = element.getModifiers();
        return (modifiers.contains(Modifier.PUBLIC)
                        || (!modifiers.contains(Modifier.PRIVATE)
                                && packageOf(element).equals(packageOf(user))))
                && !(element instanceof TypeElement
                        && element.getEnclosingElement() instanceof TypeElement
                        && !isVisible(ownerOf(element), user));
    }

    /** The name of the class that the type erases to. */
    public String erase(TypeMirror type) {
        switch (type.getKind()) {
            case DECLARED:
                TypeElement element = elementOf(type);
                String name = names.get(element);
                return name == null ? register(element) : name;
            case ARRAY:
                return erase(((ArrayType) type).getComponentType()) + "[]";
            case TYPEVAR:
                return erase(firstBound((TypeVariable) type));
            case INTERSECTION:
                return erase(((IntersectionType) type).getBounds().get(0));
            case WILDCARD:
                TypeMirror bound = ((WildcardType) type).getExtendsBound();
                return bound == null ? Names.OBJECT : erase(bound);
            case ERROR:
                throw new UnresolvedException();
            default:
                return type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID
                        ? type.getKind().name().toLowerCase(Locale.ROOT)
                        : Names.OBJECT;
        }
    }

    /** Ecj gives a variable with several bounds as its own upper bound. */
    private static TypeMirror firstBound(TypeVariable variable) {
        TypeMirror bound = variable.getUpperBound();
        return bound.getKind() == TypeKind.TYPEVAR
                        && ((TypeVariable) bound).asElement().equals(variable.asElement())
                ? ((TypeParameterElement) variable.asElement()).getBounds().get(0)
                : bound;
    }

    private String register(TypeElement element) {
        boolean local =
                element.getNestingKind() == NestingKind.LOCAL
                        || element.getNestingKind() == NestingKind.ANONYMOUS;
        String name = local ? elements.getBinaryName(element).toString() : nameOf(element);
        classes.putIfAbsent(name, Optional.of(element));
        names.put(element, name);
        return name;
    }

    /** Whether a value of the first class is an instance of the second. Nothing is boxed. */
    public boolean isSubclass(String sub, String sup) {
        if (sub.equals(sup)) {
            return true;
        }
        if (Names.isPrimitive(sub) || sub.equals("void")) {
            return false;
        }
        if (sup.equals(Names.OBJECT)) {
            return true;
        }
        if (Names.isArray(sub)) {
            return Names.isArray(sup)
                    ? isSubclass(Names.componentOf(sub), Names.componentOf(sup))
                    : sup.equals(Names.SERIALIZABLE) || sup.equals("java.lang.Cloneable");
        }
        Set<String> known = supertypes.get(sub);
        if (known == null) {
            known = new HashSet<>();
            TypeElement element = find(sub);
            for (TypeElement supertype :
                    element == null ? Set.<TypeElement>of() : supertypes(element)) {
                known.add(erase(supertype.asType()));
            }
            supertypes.put(sub, known);
        }
        return known.contains(sup);
    }

    /** Whether no value that a program would really use is an instance of both classes. */
    public boolean areDisjoint(String first, String second) {
        if (first.equals(second)) {
            return false;
        }
        String a = Names.boxed(first);
        String b = Names.boxed(second);
        if (isSubclass(a, b) || isSubclass(b, a)) {
            return false;
        }
        if (Names.isArray(a)
                && Names.isArray(b)
                && !Names.isPrimitive(Names.componentOf(a))
                && !Names.isPrimitive(Names.componentOf(b))) {
            return areDisjoint(Names.componentOf(a), Names.componentOf(b));
        }
        return !(mayShareSubclass(a, b) || mayShareSubclass(b, a));
    }

    private boolean mayShareSubclass(String anInterface, String other) {
        TypeElement first = find(anInterface);
        TypeElement second = find(other);
        return first != null
                && second != null
                && first.getKind().isInterface()
                && !second.getModifiers().contains(Modifier.FINAL)
                && !(isLibraryClass(anInterface) && isLibraryClass(other))
                && !isSubclass(anInterface, Names.COLLECTION)
                && !isSubclass(anInterface, Names.MAP);
    }

    /** Whether the class belongs to the JDK or to Flink, whose behaviour the rules know. */
    public static boolean isLibraryClass(String name) {
        return name.startsWith("java.") || name.startsWith("org.apache.flink.");
    }

    public static String nameOf(TypeElement type) {
        return type.getQualifiedName().toString();
    }

    /** The class that declares a field, a method or a member class. */
    public static TypeElement ownerOf(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    /** Whether the class is declared in a body, or inside a class that is. */
    public static boolean isLocal(TypeElement type) {
        NestingKind nesting = type.getNestingKind();
        return nesting == NestingKind.MEMBER
                ? isLocal(ownerOf(type))
                : nesting != NestingKind.TOP_LEVEL;
    }

    /** The declaration of a class or interface type. */
    public static TypeElement elementOf(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            throw new UnresolvedException();
        }
        return (TypeElement) ((DeclaredType) type).asElement();
    }

    /** The bound of {@code ? extends X}, and any other type unchanged. */
    public static TypeMirror withoutWildcard(TypeMirror type) {
        return type.getKind() == TypeKind.WILDCARD
                ? Objects.requireNonNullElse(((WildcardType) type).getExtendsBound(), type)
                : type;
    }

    /** The type arguments of a class type; none for a raw type or any other kind. */
    public static List<? extends TypeMirror> argumentsOf(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                ? ((DeclaredType) type).getTypeArguments()
                : List.of();
    }

    /** The class and its superclasses, nearest first, without {@code Object}. */
    public static List<TypeElement> superclasses(TypeElement type) {
        List<TypeElement> chain = new ArrayList<>();
        TypeElement current = type;
        while (current.getSuperclass().getKind() != TypeKind.NONE && !chain.contains(current)) {
            chain.add(current);
            current = elementOf(current.getSuperclass());
        }
        return chain;
    }

    /** The class and its superclasses, nearest first, followed by all their interfaces. */
    public static Set<TypeElement> supertypes(TypeElement type) {
        Set<TypeElement> all = new LinkedHashSet<>(List.of(type));
        all.addAll(superclasses(type));
        Deque<TypeElement> open = new ArrayDeque<>(all);
        while (!open.isEmpty()) {
            for (TypeMirror implemented : open.remove().getInterfaces()) {
                if (all.add(elementOf(implemented))) {
                    open.add(elementOf(implemented));
                }
            }
        }
        return all;
    }

    /** Whether the field is part of an object's stored state. */
    public static boolean isStored(Element field) {
        return !field.getModifiers().contains(Modifier.STATIC)
                && !field.getModifiers().contains(Modifier.TRANSIENT);
    }

    /** The type as source code would spell it after imports, without type annotations. */
    public static String describe(TypeMirror type) {
        return spell(type, false);
    }

    /** A text that is equal for two types exactly when reflection finds them equal. */
    public static String identify(TypeMirror type) {
        return spell(type, true);
    }

    private static String spell(TypeMirror type, boolean qualified) {
        switch (type.getKind()) {
            case DECLARED:
                StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
                for (TypeMirror argument : argumentsOf(type)) {
                    arguments.add(spell(argument, qualified));
                }
                TypeElement element = elementOf(type);
                return (qualified ? element.getQualifiedName() : element.getSimpleName())
                        + arguments.toString();
            case ARRAY:
                return spell(((ArrayType) type).getComponentType(), qualified) + "[]";
            case TYPEVAR:
                Element variable = ((TypeVariable) type).asElement();
                return variable.getSimpleName()
                        + (qualified ? " of " + variable.getEnclosingElement() : "");
            case WILDCARD:
                TypeMirror upper = ((WildcardType) type).getExtendsBound();
                TypeMirror lower = ((WildcardType) type).getSuperBound();
                if (upper != null) {
                    return "? extends " + spell(upper, qualified);
                }
                return lower == null ? "?" : "? super " + spell(lower, qualified);
            case ERROR:
                throw new UnresolvedException();
            default:
                return type.getKind().name().toLowerCase(Locale.ROOT);
        }
    }
}
