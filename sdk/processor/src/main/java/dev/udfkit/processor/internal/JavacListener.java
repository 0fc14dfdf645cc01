package dev.udfkit.processor.internal;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.report.Mode;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks inside javac.
 *
 * <p>Declarations are checked as analysis starts: annotation processors such as Lombok have
 * finished, every source still has its tree, and no class file has been written that could make a
 * failed build look up to date. Bodies are checked as each top-level class has been analysed.
 */
public final class JavacListener implements TaskListener {
    /** Lets the plugin and the processor, which both start in one compilation, share a listener. */
    private static final Map<Elements, WeakReference<JavacListener>> INSTALLED =
            new WeakHashMap<>();

    private final JavacTask task;
    private final Set<CompilationUnitTree> entered = new LinkedHashSet<>();
    private final Map<Element, TreePath> unanalysed = new HashMap<>();
    private @Nullable String mode;
    private @Nullable Checker checker;

    private JavacListener(JavacTask task) {
        this.task = task;
    }

    /** Installs the listener from an annotation processor. */
    public static void install(ProcessingEnvironment environment, @Nullable String mode) {
        JavacTask task;
        try {
            task = JavacTask.instance(environment);
        } catch (IllegalArgumentException wrappedByBuildTool) {
            // Gradle and IntelliJ hide the task. The plugin has installed the listener.
            setMode(installed(environment.getElementUtils()), mode);
            return;
        }
        install(task, mode);
    }

    /** Installs the listener unless the compilation already has it. */
    public static synchronized void install(JavacTask task, @Nullable String mode) {
        JavacListener listener = installed(task.getElements());
        if (listener == null) {
            listener = new JavacListener(task);
            INSTALLED.put(task.getElements(), new WeakReference<>(listener));
            task.addTaskListener(listener);
        }
        setMode(listener, mode);
    }

    private static synchronized @Nullable JavacListener installed(Elements compilation) {
        WeakReference<JavacListener> reference = INSTALLED.get(compilation);
        return reference == null ? null : reference.get();
    }

    private static void setMode(@Nullable JavacListener listener, @Nullable String mode) {
        if (listener != null && mode != null) {
            listener.mode = mode;
        }
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE && !entered.isEmpty()) {
            Trees trees = Trees.instance(task);
            List<TypeElement> classes = new ArrayList<>();
            List<CompilationUnitTree> units = new ArrayList<>(entered);
            entered.clear();
            for (CompilationUnitTree unit : units) {
                for (Tree declaration : unit.getTypeDecls()) {
                    if (declaration instanceof ClassTree) {
                        TreePath path = new TreePath(new TreePath(unit), declaration);
                        Element element = trees.getElement(path);
                        if (element instanceof TypeElement) {
                            unanalysed.put(element, path);
                            classes.add((TypeElement) element);
                        }
                    }
                }
            }
            checker(event).checkDeclarations(classes);
        }
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ENTER) {
            entered.add(event.getCompilationUnit());
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            TreePath path = unanalysed.remove(event.getTypeElement());
            if (path != null) {
                checker(event).checkBodies(event.getTypeElement(), path);
            }
        }
    }

    private Checker checker(TaskEvent event) {
        if (checker == null) {
            Trees trees = Trees.instance(task);
            CompilationUnitTree unit = event.getCompilationUnit();
            Mode chosen =
                    Mode.parse(
                            mode,
                            error -> trees.printMessage(Diagnostic.Kind.ERROR, error, unit, unit));
            checker =
                    new Checker(
                            task.getElements(), task.getTypes(), new JavacSources(trees), chosen);
        }
        return checker;
    }
}
