package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.code.probe.Observation;
import dev.udfkit.testkit.internal.code.probe.Probe;
import dev.udfkit.testkit.internal.code.probe.ProbeTrace;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/** Learns from the calls to a JSON or XML library what the function expects in a document. */
final class Documents {
    private static final Pattern JSON = Pattern.compile("(?i)json|jackson");
    private static final Pattern XML =
            Pattern.compile("org\\.w3c\\.dom|javax\\.xml|dom4j|jdom|org\\.xml|jsoup");
    private static final Pattern READS =
            Pattern.compile("(?i)read\\w*|parse\\w*|fromJson|<init>|getBytes|toJson\\w+");
    private static final Pattern ASKS =
            Pattern.compile(
                    "(get|opt|has|find|element|attribute)\\w*|path|containsKey|required|remove");
    private static final Pattern WALKS =
            Pattern.compile(
                    "iterator|elements|isArray|isJsonArray|\\w*JsonArray|\\w*JSONArray|forEach|stream|size|length");
    private static final Pattern PATH = Pattern.compile("(\\$\\.|//?)[\\w@][^ ]*");
    private static final int BOUND_DEPTH = 3;
    private static final ObjectMapper PARSER = new ObjectMapper();

    private final Texts texts;
    private final Outline json = new Outline();
    private final Outline xml = new Outline();

    private final FunctionCode code;
    private final Map<Probe, List<Class<?>>> casts = new HashMap<>();

    /** The place that the last run has read last, and the kind that it has missed there. */
    private Outline last = json;

    private Optional<JsonKind> missed = Optional.empty();

    Documents(Texts texts, FunctionCode code) {
        this.texts = texts;
        this.code = code;
    }

    int size() {
        return json.size() + xml.size();
    }

    /** A maker of documents, if the call hands text to such a library or to a reader for one. */
    Optional<Function<Random, String>> wantedBy(Probe call, ProbeTrace trace, String text) {
        if (ASKS.matcher(call.name()).matches() && isOfALibrary(call)) {
            // The name comes with the row, so it has to be one of those in the stock documents.
            return Optional.of(random -> random.nextBoolean() ? "a" : "b");
        } else if (!READS.matcher(call.name()).matches()) {
            return Optional.empty();
        } else if (uses(trace, JSON)) {
            Outline place = last;
            Optional<JsonKind> kind = missed;
            return Optional.of(
                    random ->
                            json.size() == 0 && random.nextBoolean()
                                    ? Format.JSON.draw(random)
                                    : random.nextInt(3) == 0
                                            ? json.json(texts, random)
                                            : json.completing(
                                                    parsed(text), place, kind, texts, random));
        }
        return uses(trace, XML)
                ? Optional.of(
                        random ->
                                xml.size() == 0 ? Format.XML.draw(random) : xml.xml(texts, random))
                : Optional.empty();
    }

    /** Follows each node of the document through the calls that lead from it to others. */
    void learn(ProbeTrace trace, Places places) {
        if (!uses(trace, JSON) && !uses(trace, XML)) {
            return;
        }
        Outline root = uses(trace, JSON) ? json : xml;
        texts.words().stream().filter(word -> PATH.matcher(word).matches()).forEach(root::descend);
        IdentityHashMap<Object, Outline> nodes = new IdentityHashMap<>();
        for (Observation seen : trace.observations()) {
            Probe site = seen.site();
            if (site.kind() != Probe.Kind.LIBRARY_CALL) {
                continue;
            }
            Outline node = nodes.get(seen.operands().get(0));
            if (node != null || isOfALibrary(site)) {
                Outline next = step(node == null ? root : node, seen, places, root == xml);
                noteTest(next, seen);
                Object result = seen.result();
                // Calls on a text or a box say nothing about the document.
                if (result != null
                        && !(result instanceof String)
                        && !ClassUtils.isPrimitiveWrapper(result.getClass())) {
                    nodes.put(result, next);
                }
            }
        }
    }

    /** Code tests the kind of a value by a method of its node, or by its class. */
    private void noteTest(Outline place, Observation seen) {
        List<Class<?>> classes = casts.computeIfAbsent(seen.site(), this::classesWantedOf);
        classes.forEach(type -> place.isReadAs(type.getSimpleName()));
        Optional<String> failed =
                Boolean.FALSE.equals(seen.result()) && classes.isEmpty()
                        ? Optional.of(seen.site().name())
                        : classes.stream()
                                .map(Class::getSimpleName)
                                .findFirst()
                                .filter(
                                        name ->
                                                classes.stream()
                                                        .noneMatch(
                                                                type ->
                                                                        type.isInstance(
                                                                                seen.result())));
        last = place;
        missed = failed.flatMap(JsonKind::namedBy);
    }

    private List<Class<?>> classesWantedOf(Probe call) {
        return call.in(code).stream()
                .flatMap(site -> code.flow().spread(site, use -> false).uses.stream())
                .filter(
                        use ->
                                use.site.opcode() == Opcodes.INSTANCEOF
                                        || use.site.opcode() == Opcodes.CHECKCAST)
                .map(use -> ((TypeInsnNode) use.site.instruction).desc)
                .distinct()
                .flatMap(name -> code.load(name).stream())
                .collect(toList());
    }

    private static @Nullable JsonNode parsed(String text) {
        try {
            return PARSER.readTree(text);
        } catch (IOException noJson) {
            return null;
        }
    }

    private static Outline step(Outline node, Observation seen, Places places, boolean inXml) {
        String method = seen.site().name();
        Object argument = seen.operands().get(1);
        Outline next = node;
        if (argument instanceof String && ASKS.matcher(method).matches()) {
            // A name that comes with the row is not the function's own.
            String name = (method.contains("ttribute") ? "@" : "") + argument;
            next = places.holds((String) argument) ? new Outline() : node.child(name);
            if (method.endsWith("Array")) {
                next.element();
            }
        } else if (method.equals("at") && argument instanceof String) {
            next = node.descend((String) argument);
        } else if (!inXml && argument instanceof Integer && ASKS.matcher(method).matches()) {
            next = node.element();
        } else if (!inXml && WALKS.matcher(method).matches()) {
            Outline element = node.element();
            next = method.equals("iterator") || method.equals("elements") ? element : node;
        }
        next.isReadAs(method);
        for (Object operand : seen.operands()) {
            if (operand instanceof Class
                    && !OwnCode.isPlatform(((Class<?>) operand).getName())
                    && !JSON.matcher(((Class<?>) operand).getPackageName()).find()) {
                bind(
                        method.endsWith("Array") ? next.element() : next,
                        (Class<?>) operand,
                        BOUND_DEPTH);
            }
        }
        return next;
    }

    /** For a library that fills the fields of a class. */
    private static void bind(Outline node, Type type, int depth) {
        Class<?> raw = TypeUtils.getRawType(type, null);
        if (raw == null || depth < 0) {
            return;
        } else if (raw.isArray()) {
            bind(node.element(), raw.getComponentType(), depth - 1);
        } else if (Collection.class.isAssignableFrom(raw) && type instanceof ParameterizedType) {
            bind(node.element(), ((ParameterizedType) type).getActualTypeArguments()[0], depth - 1);
        } else if (raw.isEnum()) {
            node.isOneOf(
                    Arrays.stream(raw.getEnumConstants())
                            .map(constant -> ((Enum<?>) constant).name())
                            .collect(toList()));
        } else if (raw.isPrimitive() || OwnCode.isPlatform(raw.getName())) {
            node.isReadAs(raw.getSimpleName());
        } else {
            FieldUtils.getAllFieldsList(raw).stream()
                    .filter(
                            field ->
                                    !Modifier.isStatic(field.getModifiers())
                                            && !Modifier.isTransient(field.getModifiers()))
                    .forEach(
                            field ->
                                    bind(
                                            node.child(nameOf(field)),
                                            field.getGenericType(),
                                            depth - 1));
        }
    }

    /** Jackson, Gson and fastjson each rename a field with an annotation. */
    private static String nameOf(Field field) {
        for (Annotation annotation : field.getAnnotations()) {
            String type = annotation.annotationType().getSimpleName();
            String member =
                    Map.of("JsonProperty", "value", "SerializedName", "value", "JSONField", "name")
                            .get(type);
            try {
                String name =
                        member == null
                                ? ""
                                : (String)
                                        annotation
                                                .annotationType()
                                                .getMethod(member)
                                                .invoke(annotation);
                if (!name.isEmpty()) {
                    return name;
                }
            } catch (ReflectiveOperationException anotherOfThatName) {
                // The field keeps its own name.
            }
        }
        return field.getName();
    }

    private static boolean isOfALibrary(Probe call) {
        return JSON.matcher(call.owner()).find() || XML.matcher(call.owner()).find();
    }

    private static boolean uses(ProbeTrace trace, Pattern library) {
        return trace.owners().stream().anyMatch(owner -> library.matcher(owner).find());
    }
}
