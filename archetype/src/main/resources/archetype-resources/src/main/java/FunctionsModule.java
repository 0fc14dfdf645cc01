package ${package};

import dev.udfkit.sdk.SqlFunctionModuleFactory;

/** Lets LOAD MODULE give every function in the jar. A file in META-INF/services names this class. */
public class FunctionsModule extends SqlFunctionModuleFactory {
    public FunctionsModule() {
        super("${artifactId.replaceAll('\W', '_')}");
    }
}
