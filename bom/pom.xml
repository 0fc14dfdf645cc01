<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: what the kit's own build manages and lints must not reach users. -->
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-bom</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>

  <name>udfkit-bom</name>
  <description>Keeps udfkit's artifacts at one version.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <!-- Not project.version: in a project that inherits this pom, that is the project's own. -->
    <udfkit.version>0.3.0</udfkit.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.udfkit</groupId>
        <artifactId>udfkit-sdk</artifactId>
        <version>${udfkit.version}</version>
      </dependency>
      <!-- The sdk brings it to the compiler. The scope keeps it out of shaded jars. -->
      <dependency>
        <groupId>dev.udfkit</groupId>
        <artifactId>udfkit-processor</artifactId>
        <version>${udfkit.version}</version>
        <scope>provided</scope>
      </dependency>
      <dependency>
        <groupId>dev.udfkit</groupId>
        <artifactId>udfkit-testkit</artifactId>
        <version>${udfkit.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>dev.udfkit</groupId>
          <artifactId>udfkit-maven-plugin</artifactId>
          <version>${udfkit.version}</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
