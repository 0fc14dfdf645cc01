package dev.udfkit.processor.oracle;

/** A Java type and the arguments of its {@code @DataTypeHint}, which are empty if it has none. */
record Slot(String java, String hint) {
    Slot(String java) {
        this(java, "");
    }

    String annotation() {
        return hint.isEmpty() ? "" : "@DataTypeHint(" + hint + ") ";
    }

    String declaration() {
        return annotation() + java;
    }

    String boxed() {
        return switch (java) {
            case "int" -> "Integer";
            case "char" -> "Character";
            case "long", "double", "boolean", "byte", "short", "float" ->
                    Character.toUpperCase(java.charAt(0)) + java.substring(1);
            default -> java;
        };
    }

    String erased() {
        return java.replaceAll("<.*>", "");
    }
}
