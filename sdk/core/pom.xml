<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.udfkit</groupId>
    <artifactId>udfkit-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>udfkit-sdk</artifactId>
  <name>udfkit-sdk</name>
  <description>Base classes for Flink SQL functions whose signatures the compiler enforces.</description>

  <properties>
    <!-- Every user's jar holds these classes, and the names of local variables would add a tenth to them. -->
    <maven.compiler.debuglevel>source,lines</maven.compiler.debuglevel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-common</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Flink 1.20 has no ForSt. -->
    <profile>
      <id>forst</id>
      <activation>
        <property>
          <name>flink.runtime</name>
          <value>!1.20.3</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.flink</groupId>
          <artifactId>flink-statebackend-forst</artifactId>
          <version>${flink.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
