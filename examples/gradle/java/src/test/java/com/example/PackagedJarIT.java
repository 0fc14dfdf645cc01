package com.example;

import static dev.udfkit.testkit.deploy.JarAssert.assertThatPackagedJar;

import org.junit.jupiter.api.Test;

/** Runs once the jar is built. */
class PackagedJarIT {
    @Test
    void loadsAsOnACluster() {
        assertThatPackagedJar().isDeployable();
    }
}
