<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.udfkit</groupId>
    <artifactId>udfkit-bom</artifactId>
    <version>0.3.0</version>
    <relativePath>../bom/pom.xml</relativePath>
  </parent>

  <artifactId>udfkit-starter</artifactId>
  <packaging>pom</packaging>

  <name>udfkit-starter</name>
  <description>The parent pom of a project of Flink SQL functions: compiles, tests and packages them.</description>

  <properties>
    <flink.version>2.3.0</flink.version>
    <maven.compiler.release>11</maven.compiler.release>
    <!-- For functions.sql: where the cluster finds the jar, and temporary, catalog or system. -->
    <udfkit.jarLocation>${udfkit.jar}</udfkit.jarLocation>
    <udfkit.functionKind>temporary</udfkit.functionKind>
    <!-- Where the tests leave report.html and junit.xml. -->
    <udfkit.reports>${project.build.directory}/udfkit</udfkit.reports>

    <udfkit.jar>${project.build.directory}/${project.build.finalName}.jar</udfkit.jar>
    <!-- The test JVMs that share this value share one page. -->
    <udfkit.build>${maven.build.timestamp}</udfkit.build>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- One date for every entry, so that two builds give the same bytes. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- Flink reads the names of parameters. -->
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <!-- What a cluster's JVMs have, from Flink's config.yaml. Kryo on Flink 1.20 depends on it. -->
    <argLine>
      --add-exports=java.base/sun.net.util=ALL-UNNAMED
      --add-exports=java.rmi/sun.rmi.registry=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED
      --add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED
      --add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED
      --add-opens=java.base/java.lang=ALL-UNNAMED
      --add-opens=java.base/java.net=ALL-UNNAMED
      --add-opens=java.base/java.io=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
      --add-opens=java.base/java.text=ALL-UNNAMED
      --add-opens=java.base/java.time=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
      --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
      --add-opens=java.base/java.util.concurrent.locks=ALL-UNNAMED
    </argLine>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The testkit gets all of Flink from this artifact, so its version picks the Flink that tests run on. -->
      <dependency>
        <groupId>org.apache.flink</groupId>
        <artifactId>flink-table-test-utils</artifactId>
        <version>${flink.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <systemPropertyVariables>
            <udfkit.reports>${udfkit.reports}</udfkit.reports>
            <udfkit.build>${udfkit.build}</udfkit.build>
          </systemPropertyVariables>
          <!-- A law test is then named after its function, and not laws()[3]. -->
          <statelessTestsetReporter implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
            <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
          </statelessTestsetReporter>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <!-- Or the last build's shaded jar is shaded again, with libraries that have since been removed. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For every project with sources: not for this pom, nor for one that only lists modules. -->
    <profile>
      <id>deployable-jar</id>
      <activation>
        <file>
          <exists>${basedir}/src/main</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <version>3.6.2</version>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <!-- The cluster does the logging. -->
                <excludes>
                  <exclude>org.slf4j:slf4j-*</exclude>
                  <exclude>org.apache.logging.log4j:*</exclude>
                  <exclude>log4j:*</exclude>
                  <exclude>ch.qos.logback:*</exclude>
                  <exclude>ch.qos.reload4j:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <!-- These describe the library's own jar, and are wrong for the shaded one. -->
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.EC</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>**/module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- Writes functions.sql and functions.md from the shaded jar, in every build. -->
          <plugin>
            <groupId>dev.udfkit</groupId>
            <artifactId>udfkit-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>deployment-files</id>
                <goals>
                  <goal>deployment-files</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- Runs the tests named *IT or *ITCase, once the jar exists. -->
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.5.4</version>
            <configuration>
              <!-- Tests are compiled against these classes. In the jar, the sdk has another name. -->
              <classesDirectory>${project.build.outputDirectory}</classesDirectory>
              <systemPropertyVariables>
                <udfkit.jar>${udfkit.jar}</udfkit.jar>
                <udfkit.javaVersion>${maven.compiler.release}</udfkit.javaVersion>
                <udfkit.reports>${udfkit.reports}</udfkit.reports>
                <udfkit.build>${udfkit.build}</udfkit.build>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- From JDK 23 on, javac runs the annotation processors on the class path only when told to. -->
    <profile>
      <id>annotation-processing</id>
      <activation>
        <jdk>[23,)</jdk>
      </activation>
      <properties>
        <maven.compiler.proc>full</maven.compiler.proc>
      </properties>
    </profile>
  </profiles>
</project>
