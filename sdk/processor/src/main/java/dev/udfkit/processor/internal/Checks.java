package dev.udfkit.processor.internal;

import dev.udfkit.processor.internal.bodies.AggregateStateCheck;
import dev.udfkit.processor.internal.bodies.BodyCheck;
import dev.udfkit.processor.internal.bodies.ConstructorCheck;
import dev.udfkit.processor.internal.bodies.DecimalScaleCheck;
import dev.udfkit.processor.internal.bodies.DeterminismCheck;
import dev.udfkit.processor.internal.bodies.ForbiddenWriteCheck;
import dev.udfkit.processor.internal.bodies.ProcessStateCheck;
import dev.udfkit.processor.internal.bodies.ResultCheck;
import dev.udfkit.processor.internal.bodies.SeedCheck;
import dev.udfkit.processor.internal.bodies.SerializationCheck;
import dev.udfkit.processor.internal.bodies.SkippedFieldCheck;
import dev.udfkit.processor.internal.bodies.SwallowedExceptionCheck;
import dev.udfkit.processor.internal.bodies.TallyCheck;
import dev.udfkit.processor.internal.bodies.ThreadSafetyCheck;
import dev.udfkit.processor.internal.bodies.TransientFieldCheck;
import dev.udfkit.processor.internal.bodies.TypeInferenceCheck;
import dev.udfkit.processor.internal.checks.AccumulatorCheck;
import dev.udfkit.processor.internal.checks.Check;
import dev.udfkit.processor.internal.checks.ClassAccessCheck;
import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.checks.ConversionCheck;
import dev.udfkit.processor.internal.checks.EmitCheck;
import dev.udfkit.processor.internal.checks.ExtractionCheck;
import dev.udfkit.processor.internal.checks.HookCheck;
import dev.udfkit.processor.internal.checks.MergeCheck;
import dev.udfkit.processor.internal.checks.NearMissCheck;
import dev.udfkit.processor.internal.checks.OverloadCheck;
import dev.udfkit.processor.internal.checks.ProcessTableCheck;
import dev.udfkit.processor.internal.checks.RebuildCheck;
import dev.udfkit.processor.internal.checks.RequiredMethodsCheck;
import dev.udfkit.processor.internal.checks.RetractCheck;
import dev.udfkit.processor.internal.checks.SignatureCheck;
import dev.udfkit.processor.internal.checks.TallyOverloadCheck;
import dev.udfkit.processor.internal.checks.WrongImportCheck;
import dev.udfkit.processor.internal.methods.MethodCheck;
import dev.udfkit.processor.internal.named.FunctionNameCheck;
import dev.udfkit.processor.internal.named.NamedClassCheck;
import java.util.List;

/**
 * The checks of one compilation. A new check is one class, one line here and its names in {@link
 * Finding}. {@link Triage} must let through the classes that it applies to.
 */
final class Checks {

    /** Checks of a class, whether or not it is a function. */
    final List<ClassCheck> ofEveryClass =
            List.of(
                    new WrongImportCheck(),
                    new NamedClassCheck(),
                    new FunctionNameCheck(),
                    new MethodCheck());

    /** Checks of the declarations of each concrete function. */
    final List<Check> ofDeclarations =
            List.of(
                    new ClassAccessCheck(),
                    new RequiredMethodsCheck(),
                    new NearMissCheck(),
                    new HookCheck(),
                    new ExtractionCheck(),
                    new SignatureCheck(),
                    new RetractCheck(),
                    new MergeCheck(),
                    new EmitCheck(),
                    new ConversionCheck(),
                    new OverloadCheck(),
                    new TallyOverloadCheck(),
                    new ProcessTableCheck(),
                    new AccumulatorCheck(),
                    new RebuildCheck());

    /** Checks of the bodies in each function, concrete or not. */
    final List<BodyCheck> ofBodies =
            List.of(
                    new ConstructorCheck(),
                    new SerializationCheck(),
                    new TransientFieldCheck(),
                    new AggregateStateCheck(),
                    new ProcessStateCheck(),
                    ThreadSafetyCheck::checkClass,
                    new SeedCheck(),
                    new SkippedFieldCheck(),
                    new ForbiddenWriteCheck(),
                    new TallyCheck(),
                    new DecimalScaleCheck(),
                    new ResultCheck(),
                    new DeterminismCheck(),
                    new SwallowedExceptionCheck(),
                    new TypeInferenceCheck());
}
