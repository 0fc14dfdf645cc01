<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.udfkit</groupId>
    <artifactId>udfkit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>udfkit-examples</artifactId>
  <name>udfkit-examples</name>
  <description>Flink SQL functions and pipelines to copy.</description>

  <dependencies>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-common</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
