<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Sets up the compiler, the tests, the shaded jar and functions.sql. -->
  <parent>
    <groupId>dev.udfkit</groupId>
    <artifactId>udfkit-starter</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>

  <groupId>${groupId}</groupId>
  <artifactId>${artifactId}</artifactId>
  <version>${version}</version>
  <description>Functions for Flink SQL.</description>
  <!-- Empty, so that the parent's licence is not inherited. -->
  <licenses><license/></licenses>

  <properties>
    <!-- The Flink and the Java of your cluster. -->
    <flink.version>${flinkVersion}</flink.version>
    <maven.compiler.release>${javaVersion}</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-common</artifactId>
      <version>#[[${flink.version}]]#</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <relocations>
            <!-- The jar's own copy of the sdk, which cannot clash with another jar's.
                 Savepoints hold this name: keep it, even if you rename the project. -->
            <relocation>
              <pattern>dev.udfkit.sdk</pattern>
              <shadedPattern>dev.udfkit.shaded.${groupId.replaceAll('\W', '_').replaceAll('^(?=\d)', '_')}_${artifactId.replaceAll('\W', '_')}</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
