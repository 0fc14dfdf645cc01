<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.udfkit</groupId>
    <artifactId>udfkit-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>udfkit-benchmarks</artifactId>
  <name>udfkit-benchmarks</name>
  <description>Measures the kit against its peers. Not published.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <tests.expected>false</tests.expected>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-api</artifactId>
      <version>0.30.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Once a processor path is set, as for Error Prone, javac looks nowhere else. -->
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.udfkit</groupId>
              <artifactId>udfkit-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
