/**
 * From a packaged jar to a cluster: {@link dev.udfkit.testkit.deploy.DeploymentFiles} writes its
 * script and its reference, and {@link dev.udfkit.testkit.deploy.JarAssert} checks it.
 */
@NullMarked
package dev.udfkit.testkit.deploy;

import org.jspecify.annotations.NullMarked;
