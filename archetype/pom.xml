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

  <artifactId>udfkit-archetype</artifactId>
  <packaging>maven-archetype</packaging>

  <name>udfkit-archetype</name>
  <description>Generates a project for Flink SQL functions, with the checks and the testkit wired in.</description>

  <properties>
    <archetype.version>3.4.1</archetype.version>
  </properties>

  <dependencies>
    <!-- What a generated project needs, so that the reactor builds it first. -->
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-starter</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-sdk</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.udfkit</groupId>
      <artifactId>udfkit-maven-plugin</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>

    <!-- For the standalone cluster. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-json</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-sql-gateway</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <extensions>
      <extension>
        <groupId>org.apache.maven.archetype</groupId>
        <artifactId>archetype-packaging</artifactId>
        <version>${archetype.version}</version>
      </extension>
    </extensions>

    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <excludes>
          <exclude>archetype-resources/pom.xml</exclude>
        </excludes>
      </resource>
      <resource>
        <directory>src/main/resources</directory>
        <includes>
          <include>archetype-resources/pom.xml</include>
        </includes>
        <filtering>true</filtering>
      </resource>
    </resources>

    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <configuration>
          <!-- Keeps .gitignore. -->
          <addDefaultExcludes>false</addDefaultExcludes>
          <!-- Dollar expressions are for the archetype to fill in. -->
          <useDefaultDelimiters>false</useDefaultDelimiters>
          <delimiters>
            <delimiter>@</delimiter>
          </delimiters>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-archetype-plugin</artifactId>
        <version>${archetype.version}</version>
        <configuration>
          <useDefaultExcludes>false</useDefaultExcludes>
          <!-- Its integration-test goal needs the kit installed. The tests below do not. -->
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <phase>test-compile</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <systemPropertyVariables>
            <flink.version>${flink.version}</flink.version>
            <udfkit.version>${project.version}</udfkit.version>
            <maven.home>${maven.home}</maven.home>
          </systemPropertyVariables>
          <environmentVariables>
            <MAVEN_REPOSITORY>${settings.localRepository}</MAVEN_REPOSITORY>
          </environmentVariables>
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

  <profiles>
    <!-- Most of the tests do not depend on Flink. .ci/checks runs those that do. -->
    <profile>
      <id>other-flink</id>
      <activation>
        <property>
          <name>flink.runtime</name>
        </property>
      </activation>
      <properties>
        <skipITs>true</skipITs>
      </properties>
    </profile>
  </profiles>
</project>
